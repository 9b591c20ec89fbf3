/* Draws that read a texture texel by texel. glGenerateMipmap leaves its filter to the driver, and both
 * it and a blit need a format that filters. */
#include "renderers/gl/gl.h"

#include <stdio.h>

static const char cover_viewport[] =
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }\n";

/* p.z is the face or the slice. */
static const char *const fetches[] = {
    [XN_TEXTURE_2D] = "uniform highp sampler2D xn_texture0;\n"
                      "vec4 fetch(ivec3 p) { return texelFetch(xn_texture0, min(p.xy, "
                      "textureSize(xn_texture0, 0) - 1), 0); }\n",
    [XN_TEXTURE_CUBE] = "uniform highp samplerCube xn_texture0;\n"
                        "vec4 fetch(ivec3 p) {\n"
                        "    vec2 a = (2.0 * vec2(p.xy) + 1.0) / vec2(textureSize(xn_texture0, 0)) - 1.0;\n"
                        "    float s = p.z % 2 == 0 ? 1.0 : -1.0;\n"
                        "    vec3 d = p.z < 2 ? vec3(s, -a.y, -s * a.x) : p.z < 4 ? vec3(a.x, s, s * a.y) : "
                        "vec3(s * a.x, -a.y, s);\n"
                        "    return textureLod(xn_texture0, d, 0.0);\n"
                        "}\n",
    [XN_TEXTURE_VOLUME] = "#define VOLUME\n"
                          "uniform highp sampler3D xn_texture0;\n"
                          "vec4 fetch(ivec3 p) { return texelFetch(xn_texture0, min(p, "
                          "textureSize(xn_texture0, 0) - 1), 0); }\n"};

/* `place` is the corner, the face or slice, and whether the texture is an Alpha8 one. */
static const char *const bodies[XN_GL_TEXEL_PASSES] = {
    [XN_GL_TEXEL_BITS] =
        "out uvec4 bits;\n"
        "void main() { bits = floatBitsToUint(fetch(place.xyz + ivec3(gl_FragCoord.xy, 0))); }\n",
    [XN_GL_TEXEL_AVERAGES] =
        "out vec4 color;\n"
        "vec4 average(int z) {\n"
        "    ivec3 p = ivec3(2 * ivec2(gl_FragCoord.xy), z), e = ivec3(0, 1, 0);\n"
        "    return 0.25 * ((fetch(p) + fetch(p + e.yxx)) + (fetch(p + e) + fetch(p + e.yyx)));\n"
        "}\n"
        "void main() {\n"
        "#ifdef VOLUME\n"
        "    color = 0.5 * (average(2 * place.z) + average(2 * place.z + 1));\n"
        "#else\n"
        "    color = average(place.z);\n"
        "#endif\n"
        "    if (place.w != 0) color.r = color.a;\n"
        "}\n"};

/* The program dies with the context. */
static xn_result make_program(xn_gl *gl, xn_gl_texel_pass pass, xn_texture_kind kind, GLuint *program) {
    const char *version =
        gl->es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n" : "#version 330\n";
    char vertex[256], fragment[1536];
    snprintf(vertex, sizeof vertex, "%s%s", version, cover_viewport);
    snprintf(fragment, sizeof fragment, "%suniform ivec4 place;\n%s%s", version, fetches[kind], bodies[pass]);
    return xn_gl_make_program(gl,
                              &(xn_shader_desc){.name = "a texel pass",
                                                .vertex = {.code = vertex},
                                                .fragment = {.code = fragment, .texture_slots = 1}},
                              false, program);
}

static void bind_point_sampler(xn_gl *gl) {
    if (!gl->point_sampler) {
        gl->api.GenSamplers(1, &gl->point_sampler);
        gl->api.SamplerParameteri(gl->point_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->api.SamplerParameteri(gl->point_sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    gl->api.BindSampler(0, gl->point_sampler);
}

xn_result xn_gl_draw_texels(xn_gl *gl, xn_gl_texel_pass pass, const xn_gl_texture *texture, int level,
                            int layer, xn_rect area) {
    const xn_gl_api *api = &gl->api;
    GLuint *program = &gl->texel_programs[pass][texture->desc.kind];
    if (!*program) XN_TRY(make_program(gl, pass, texture->desc.kind, program));
    xn_gl_set_state(gl, &(xn_gl_state){.program = *program, .write_channels = XN_GL_ALL_CHANNELS});
    xn_gl_enable_attributes(gl, 0);
    api->Uniform4i(api->GetUniformLocation(*program, "place"), area.x, area.y, layer,
                   texture->desc.format == XN_FORMAT_ALPHA8);
    api->Viewport(0, 0, area.width, area.height);
    api->ActiveTexture(GL_TEXTURE0);
    api->BindTexture(texture->target, texture->name);
    bind_point_sampler(gl);
    /* With only this level in reach, drawing into the next is no feedback loop. */
    api->TexParameteri(texture->target, GL_TEXTURE_BASE_LEVEL, level);
    if (XN_GL_IS_WEB) api->TexParameteri(texture->target, GL_TEXTURE_MAX_LEVEL, level);
    api->DrawArraysInstanced(GL_TRIANGLES, 0, 3, 1);
    api->TexParameteri(texture->target, GL_TEXTURE_BASE_LEVEL, 0);
    if (XN_GL_IS_WEB) api->TexParameteri(texture->target, GL_TEXTURE_MAX_LEVEL, texture->desc.levels - 1);
    return XN_OK;
}

xn_result xn_gl_generate_mips(xn_gl *gl, const xn_gl_texture *texture) {
    xn_result result = XN_OK;
    for (int level = 1; level < texture->desc.levels; level++) {
        xn_texture_region all = xn_whole_level(&texture->desc, level, 0);
        for (int layer = 0; layer < xn_faces_of(&texture->desc) * all.depth && result == XN_OK; layer++) {
            xn_gl_attach(gl, GL_DRAW_FRAMEBUFFER, texture, level, layer);
            result = xn_gl_draw_texels(gl, XN_GL_TEXEL_AVERAGES, texture, level - 1, layer, all.rect);
        }
    }
    xn_gl_detach(gl, GL_DRAW_FRAMEBUFFER);
    return result;
}

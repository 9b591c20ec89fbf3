/* Compiling and linking programs, and tying their resources to slots. */
#include "renderers/gl/gl.h"

#include <stdio.h>
#include <string.h>

enum { LOG_SIZE = 2048 };

/* The wireframe program draws lines, one instance at a time, so it is told what GL no longer knows. */
static const char wire_vertex_prelude[] = "uniform highp int xn_first_instance;\n"
                                          "#define gl_InstanceID (gl_InstanceID + xn_first_instance)\n";
static const char wire_fragment_prelude[] = "uniform bool xn_front_facing;\n"
                                            "#define gl_FrontFacing xn_front_facing\n";

/* Mesa 22 moves a load of shared memory past a bare barrier, but not past a call. */
static const char compute_prelude[] = "void xn_barrier() { memoryBarrierShared(); barrier(); }\n"
                                      "#define barrier() xn_barrier()\n";

static const char *next_line(const char *text) {
    const char *end = strchr(text, '\n');
    return end ? end + 1 : text + strlen(text);
}

/* Compiles `code` under the version line that `versioned` starts with, and attaches it. */
static xn_result attach_stage(xn_gl *gl, GLuint program, GLenum kind, const char *name, const char *versioned,
                              const char *prelude, const char *code) {
    const xn_gl_api *api = &gl->api;
    const char *extensions = next_line(code), *body = extensions;
    /* No code may come before an #extension, which can stand in an #if. */
    while (*body == '#') body = next_line(body);
    const char *parts[] = {versioned, extensions, prelude, body};
    const GLint lengths[] = {(GLint)(next_line(versioned) - versioned), (GLint)(body - extensions), -1, -1};

    GLuint stage = api->CreateShader(kind);
    GLint compiled = 0;
    char log[LOG_SIZE] = "";
    api->ShaderSource(stage, XN_COUNT_OF(parts), parts, lengths);
    api->CompileShader(stage);
    api->GetShaderiv(stage, GL_COMPILE_STATUS, &compiled);
    api->GetShaderInfoLog(stage, sizeof log, NULL, log);
    api->AttachShader(program, stage);
    api->DeleteShader(stage);
    if (compiled) return XN_OK;
    XN_TRY(xn_gl_check_reset(gl));
    return XN_FAIL(&gl->context, XN_NOT_SUPPORTED, "the GL driver rejects the %s stage of %s: %s",
                   kind == GL_VERTEX_SHADER    ? "vertex"
                   : kind == GL_COMPUTE_SHADER ? "compute"
                                               : "pixel",
                   name, log);
}

/* A resource that the driver optimised away has no index or location, and needs no slot. */
static void assign_slots(xn_gl *gl, GLuint program, const xn_shader_desc *desc) {
    const xn_gl_api *api = &gl->api;
    uint32_t blocks = desc->vertex.uniform_slots | desc->fragment.uniform_slots | desc->compute.uniform_slots;
    uint32_t textures =
        desc->vertex.texture_slots | desc->fragment.texture_slots | desc->compute.texture_slots;
    char name[32];
    api->UseProgram(program);
    gl->state.program = program;
    for (int slot = 0; slot < XN_MAX_UNIFORM_SLOTS; slot++) {
        if (!(blocks >> slot & 1)) continue;
        snprintf(name, sizeof name, "xn_uniforms%d", slot);
        GLuint block = api->GetUniformBlockIndex(program, name);
        if (block != GL_INVALID_INDEX) api->UniformBlockBinding(program, block, (GLuint)slot);
    }
    for (int slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++) {
        if (!(textures >> slot & 1)) continue;
        snprintf(name, sizeof name, "xn_texture%d", slot);
        api->Uniform1i(api->GetUniformLocation(program, name), slot);
    }
}

static xn_result attach_stages(xn_gl *gl, GLuint program, const xn_shader_desc *desc, bool wire) {
    const char *compute = desc->compute.code;
    if (compute)
        return attach_stage(gl, program, GL_COMPUTE_SHADER, desc->name, compute, compute_prelude, compute);
    /* ES links only stages of one version, and a stage with storage blocks has the higher. */
    const char *versioned = desc->fragment.storage_slots ? desc->fragment.code : desc->vertex.code;
    XN_TRY(attach_stage(gl, program, GL_VERTEX_SHADER, desc->name, versioned, wire ? wire_vertex_prelude : "",
                        desc->vertex.code));
    XN_TRY(attach_stage(gl, program, GL_FRAGMENT_SHADER, desc->name, versioned,
                        wire ? wire_fragment_prelude : "", desc->fragment.code));
    return XN_OK;
}

static xn_result build(xn_gl *gl, GLuint program, const xn_shader_desc *desc, bool wire) {
    const xn_gl_api *api = &gl->api;
    XN_TRY(attach_stages(gl, program, desc, wire));
    if (wire)
        api->TransformFeedbackVaryings(program, 1, (const char *[]){"gl_Position"}, GL_INTERLEAVED_ATTRIBS);

    GLint linked = 0;
    api->LinkProgram(program);
    api->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        XN_TRY(xn_gl_check_reset(gl));
        char log[LOG_SIZE] = "";
        api->GetProgramInfoLog(program, sizeof log, NULL, log);
        return XN_FAIL(&gl->context, XN_NOT_SUPPORTED, "the GL driver cannot link %s: %s", desc->name, log);
    }
    assign_slots(gl, program, desc);
    return xn_gl_check(gl, "making a shader");
}

xn_result xn_gl_make_program(xn_gl *gl, const xn_shader_desc *desc, bool wire, GLuint *program) {
    GLuint made = gl->api.CreateProgram();
    xn_result result = build(gl, made, desc, wire);
    if (result == XN_OK)
        *program = made;
    else
        gl->api.DeleteProgram(made);
    return result;
}

static const char *keep_text(char **space, const char *text) {
    char *copy = *space;
    *space = mempcpy(copy, text, strlen(text) + 1);
    return copy;
}

/* The source's text follows the struct, in the same block. */
static xn_gl_shader *allocate_with_source(xn_gl *gl, const xn_shader_desc *desc) {
    size_t text_size = strlen(desc->name) + strlen(desc->vertex.code) + strlen(desc->fragment.code) + 3;
    xn_gl_shader *shader = xn_allocate(&gl->context, sizeof *shader + text_size);
    if (!shader) return NULL;
    char *space = (char *)(shader + 1);
    *shader = (xn_gl_shader){.source = *desc};
    shader->source.name = keep_text(&space, desc->name);
    shader->source.vertex.code = keep_text(&space, desc->vertex.code);
    shader->source.fragment.code = keep_text(&space, desc->fragment.code);
    return shader;
}

xn_result xn_gl_create_shader(void *renderer, const xn_shader_desc *desc, void **shader) {
    xn_gl *gl = renderer;
    XN_TRY(xn_gl_enter(gl));
    xn_gl_shader *made = gl->es && desc->vertex.code ? allocate_with_source(gl, desc)
                                                     : xn_allocate_zeroed(&gl->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    made->pixel_uniform_slots = desc->fragment.uniform_slots;
    xn_result result = xn_gl_make_program(gl, desc, false, &made->program);
    if (result == XN_OK)
        *shader = made;
    else
        xn_release(&gl->context, made);
    return result;
}

void xn_gl_destroy_shader(void *renderer, void *shader) {
    xn_gl *gl = renderer;
    xn_gl_shader *dying = shader;
    bool has_context = xn_gl_enter(gl) == XN_OK;
    if (has_context) {
        gl->api.UseProgram(gl->state.program = 0); /* GL keeps a program for as long as it is in use */
        gl->api.DeleteProgram(dying->program);
    }
    for (xn_gl_variant *variant = dying->variants, *next; variant; variant = next) {
        next = variant->next;
        if (has_context) gl->api.DeleteProgram(variant->program);
        xn_release(&gl->context, variant);
    }
    xn_release(&gl->context, dying);
}

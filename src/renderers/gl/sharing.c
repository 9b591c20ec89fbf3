/* GL's starting state, which a context that is shared with the program must be given again and again. */
#include "renderers/gl/gl.h"

static void reset_switches(xn_gl *gl) {
    static const GLenum everywhere[] = {GL_BLEND,
                                        GL_CULL_FACE,
                                        GL_DEPTH_TEST,
                                        GL_DITHER,
                                        GL_POLYGON_OFFSET_FILL,
                                        GL_RASTERIZER_DISCARD,
                                        GL_SAMPLE_ALPHA_TO_COVERAGE,
                                        GL_SAMPLE_COVERAGE,
                                        GL_SCISSOR_TEST,
                                        GL_STENCIL_TEST};
    const xn_gl_api *api = &gl->api;
    if (api->SampleMaski) api->Disable(GL_SAMPLE_MASK);
    if (gl->version >= (gl->es ? 32 : 40)) api->Disable(GL_SAMPLE_SHADING);
    for (size_t i = 0; i < XN_COUNT_OF(everywhere); i++) api->Disable(everywhere[i]);
}

static void reset_desktop_state(const xn_gl_api *api) {
    enum { CLIP_DISTANCES = 8 };
    static const GLenum switches[] = {GL_COLOR_LOGIC_OP,    GL_DEPTH_CLAMP,         GL_FRAMEBUFFER_SRGB,
                                      GL_LINE_SMOOTH,       GL_POLYGON_OFFSET_LINE, GL_POLYGON_SMOOTH,
                                      GL_PRIMITIVE_RESTART, GL_SAMPLE_ALPHA_TO_ONE};
    static const GLenum row_settings[] = {GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES,
                                          GL_UNPACK_SWAP_BYTES};
    for (size_t i = 0; i < XN_COUNT_OF(switches); i++) api->Disable(switches[i]);
    for (size_t i = 0; i < XN_COUNT_OF(row_settings); i++) api->PixelStorei(row_settings[i], 0);
    for (GLenum i = 0; i < CLIP_DISTANCES; i++) api->Disable(GL_CLIP_DISTANCE0 + i);
    if (api->ClipControl) api->ClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    api->ProvokingVertex(GL_LAST_VERTEX_CONVENTION);
    api->PointSize(1);
    api->Enable(GL_MULTISAMPLE);
    api->Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS); /* as ES always is */
    api->PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

static void reset_state(xn_gl *gl, GLuint vertex_array, GLint row_alignment) {
    static const GLenum row_settings[] = {GL_PACK_ROW_LENGTH,     GL_PACK_SKIP_PIXELS,  GL_PACK_SKIP_ROWS,
                                          GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_IMAGES,
                                          GL_UNPACK_SKIP_PIXELS,  GL_UNPACK_SKIP_ROWS};
    const xn_gl_api *api = &gl->api;
    reset_switches(gl);
    if (!gl->es) reset_desktop_state(api);
    for (size_t i = 0; i < XN_COUNT_OF(row_settings); i++) api->PixelStorei(row_settings[i], 0);
    api->PixelStorei(GL_PACK_ALIGNMENT, row_alignment);
    api->PixelStorei(GL_UNPACK_ALIGNMENT, row_alignment);
    api->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    api->BindVertexArray(vertex_array);
    api->UseProgram(0);
    api->FrontFace(GL_CCW);
    api->LineWidth(1);
    api->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    api->DepthMask(GL_TRUE);
    api->StencilMask(0xff);
    api->BlendColor(0, 0, 0, 0);
    api->PolygonOffset(0, 0);
    gl->state =
        (xn_gl_state){.depth_write = true, .stencil_write_mask = 0xff, .write_channels = XN_GL_ALL_CHANNELS};
    gl->scissor_test = false;
}

void xn_gl_take_over_state(xn_gl *gl) {
    /* The program's errors are not the renderer's. A lost context reports itself again. */
    xn_gl_clear_errors(gl);
    reset_state(gl, gl->vertex_array, 1);
}

void xn_gl_hand_back_state(xn_gl *gl) {
    reset_state(gl, 0, 4);
    for (GLuint slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++) gl->api.BindSampler(slot, 0);
    gl->api.ActiveTexture(GL_TEXTURE0);
    gl->api.BindBuffer(GL_ARRAY_BUFFER, 0);
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl->api.Viewport(0, 0, gl->window->width, gl->window->height);
}

void xn_gl_leave_borrowed_context(xn_gl *gl) {
    const xn_gl_api *api = &gl->api;
    xn_gl_hand_back_state(gl);
    api->DeleteVertexArrays(1, &gl->vertex_array);
    api->DeleteFramebuffers(
        3, (GLuint[]){gl->read_framebuffer, gl->draw_framebuffer, gl->list_framebuffer.name});
    api->DeleteBuffers(3, (GLuint[]){gl->wire_capture, gl->wire_indices, gl->uniform_copies.name});
    api->DeleteSamplers(1, &gl->point_sampler);
    for (size_t pass = 0; pass < XN_COUNT_OF(gl->texel_programs); pass++)
        for (size_t kind = 0; kind < XN_COUNT_OF(*gl->texel_programs); kind++)
            api->DeleteProgram(gl->texel_programs[pass][kind]);
}

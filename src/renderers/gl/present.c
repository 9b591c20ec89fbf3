/* Copying the back buffer to the window. */
#include "renderers/gl/gl.h"
#include "renderers/showing.h"

xn_result xn_gl_present(void *renderer, const xn_presentation *presentation) {
    xn_gl *gl = renderer;
    XN_TRY(xn_gl_enter(gl));
    const xn_renderer_texture_desc *from = &((const xn_gl_texture *)presentation->texture)->desc;
    xn_rect to = presentation->destination;
    int top = presentation->window_height - to.y;
    xn_gl_attach(gl, GL_READ_FRAMEBUFFER, presentation->texture, 0, 0);
    gl->api.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    if (!xn_plan_showing(presentation, from, presentation->window_width, presentation->window_height)
             .covers_window) {
        xn_gl_state state = gl->state;
        state.write_channels = XN_GL_ALL_CHANNELS;
        xn_gl_set_state(gl, &state);
        /* Mesa's ClearBuffer misses a surface that has only one buffer. */
        gl->api.ClearColor(0, 0, 0, 1);
        gl->api.Clear(GL_COLOR_BUFFER_BIT);
    }
    gl->api.BlitFramebuffer(0, 0, from->width, from->height, to.x, top, to.x + to.width, top - to.height,
                            GL_COLOR_BUFFER_BIT, presentation->linear ? GL_LINEAR : GL_NEAREST);
    xn_gl_detach(gl, GL_READ_FRAMEBUFFER);
    /* Asking WebGL for errors waits for another process. */
    const char *doing =
        !XN_GL_IS_WEB && gl->is_borrowed && xn_gl_integer(gl, GL_SAMPLE_BUFFERS)
            ? "copying to a multisampled window: make it without samples, and ask the device for them"
            : "presenting";
    XN_TRY(XN_GL_IS_WEB ? xn_gl_check_reset(gl) : xn_gl_check(gl, doing));
    if (gl->is_borrowed) xn_gl_hand_back_state(gl);
    if (!gl->surface.gl->swap || gl->surface.gl->swap(gl->surface.user)) return XN_OK;
    return XN_FAIL(&gl->context, XN_DEVICE_LOST, "the window cannot swap its buffers");
}

/* GL's functions and extensions in a browser. Naming each function keeps Emscripten's others out of the page.
 */
#include "renderers/gl/gl.h"

#include <emscripten/em_js.h>
#include <emscripten/html5_webgl.h>
#include <string.h>

/* clang-format off */
EM_JS(void, xn_js_set_color_mask, (GLuint target, int red, int green, int blue, int alpha), {
    GLctx.getExtension("OES_draw_buffers_indexed")["colorMaskiOES"](target, !!red, !!green, !!blue, !!alpha);
})
/* clang-format on */

static void set_color_mask(GLuint target, GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha) {
    xn_js_set_color_mask(target, red, green, blue, alpha);
}

static GLenum get_reset_status(void) {
    bool is_lost = emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context());
    return is_lost ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR;
}

xn_gl_function xn_webgl_find_function(const char *name) {
    static const struct {
        const char *name;
        xn_gl_function function;
    } functions[] = {{"glColorMaskiOES", (xn_gl_function)set_color_mask},
                     {"glGetGraphicsResetStatus", (xn_gl_function)get_reset_status},
#define ENTRY(name) {"gl" #name, (xn_gl_function)gl##name},
                     XN_GL_COMMON_FUNCTIONS(ENTRY) XN_GL_ES_FUNCTIONS(ENTRY) XN_GL_WEB_FUNCTIONS(ENTRY)
#undef ENTRY
    };
    for (size_t i = 0; i < XN_COUNT_OF(functions); i++)
        if (!strcmp(functions[i].name, name)) return functions[i].function;
    return NULL;
}

bool xn_webgl_enable_extension(const char *name) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
}

xn_result xn_webgl_check_alive(xn_gl *gl) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    if (glCheckFramebufferStatus(GL_READ_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return XN_OK;
    return XN_FAIL(&gl->context, XN_DEVICE_LOST, "the browser has lost the WebGL context");
}

/* WebGL contexts, on a canvas of the page or on one of their own, offered as the service that a window gives.
 */
#include "renderers/gl/gl.h"

#include <emscripten/em_js.h>
#include <emscripten/html5_webgl.h>
#include <string.h>

/* Emscripten's own functions for this need a canvas in the page, and remove its input handlers at the end. */
/* clang-format off */
EM_JS(void *, xn_js_create_context, (const char *selector), {
    const canvas = selector ? document.querySelector(UTF8ToString(selector)) : document.createElement("canvas");
    if (!(canvas instanceof HTMLCanvasElement)) return 0;
    if (!selector) canvas.width = canvas.height = 1;
    const context = canvas.getContext("webgl2", {"alpha": false, "antialias": false, "depth": false});
    if (!context || context.isContextLost()) return 0;

    /* A context comes back only if its loss is answered so, and then without its objects. */
    if (canvas.xnLosses === undefined) {
        canvas.xnLosses = 0;
        canvas.addEventListener("webglcontextlost", event => {
            canvas.xnLosses++;
            if (selector) event.preventDefault();
        });
    }
    const handle = GL.registerContext(context, {majorVersion: 2, enableExtensionsByDefault: false});
    GL.getContext(handle).xnLosses = canvas.xnLosses;
    return handle;
})

EM_JS(bool, xn_js_is_intact, (void *handle), {
    const record = GL.getContext(handle);
    return !record.GLctx.isContextLost() && record.xnLosses == record.GLctx.canvas.xnLosses;
})

EM_JS(bool, xn_js_is_emulated, (void *handle), {
    const context = GL.getContext(handle).GLctx;
    const extension = context.getExtension("WEBGL_debug_renderer_info");
    const name = extension ? extension["UNMASKED_RENDERER_WEBGL"] : context.RENDERER;
    return new RegExp("SwiftShader|llvmpipe|Basic Render").test(context.getParameter(name));
})

/* A page may have only about 16 contexts, so an unseen one is not left to the garbage collector. */
EM_JS(void, xn_js_destroy_context, (void *handle, bool is_in_page), {
    const record = GL.getContext(handle);
    const extension = !is_in_page && record.GLctx.getExtension("WEBGL_lose_context");
    if (extension) extension.loseContext();
    record.GLctx = {};
    GL.deleteContext(handle);
})
/* clang-format on */

static bool make_current(void *user, void *context) {
    (void)user;
    if (context && !xn_js_is_intact(context)) return false;
    return emscripten_webgl_make_context_current((EMSCRIPTEN_WEBGL_CONTEXT_HANDLE)(uintptr_t)context) ==
           EMSCRIPTEN_RESULT_SUCCESS;
}

static void *create_context(void *selector, bool es, int major, int minor) {
    void *context = es && major == 3 && !minor ? xn_js_create_context(selector) : NULL;
    if (context) make_current(selector, context);
    return context;
}

static void destroy_context(void *selector, void *context) { xn_js_destroy_context(context, selector); }

xn_availability xn_gl_probe(void) {
    void *context = xn_js_create_context(NULL);
    if (!context) return (xn_availability){.reason = "the browser gives no WebGL 2 context"};
    xn_availability found = {.available = true, .emulated = xn_js_is_emulated(context)};
    destroy_context(NULL, context);
    return found;
}

xn_result xn_gl_open_surface(xn_context *context, const xn_surface *window, xn_surface *surface) {
    static const xn_gl_service service = {
        .create_context = create_context, .destroy_context = destroy_context, .make_current = make_current};
    *surface = (xn_surface){.gl = &service};
    if (!window) return XN_OK;
    const char *selector = window->native.display;
    XN_REQUIRE(context, window->native.display);
    surface->user = xn_duplicate(context, selector, strlen(selector) + 1);
    return surface->user ? XN_OK : XN_OUT_OF_MEMORY;
}

void xn_gl_close_surface(xn_context *context, const xn_surface *surface) {
    xn_release(context, surface->user);
}

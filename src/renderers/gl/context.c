/* Making the GL context, keeping it current, and hearing of its errors. */
#include "base/current_gl.h"
#include "renderers/gl/gl.h"

#include <string.h>

xn_result xn_gl_enter(xn_gl *gl) {
    if (xn_current_gl != &gl->surface) xn_release_current_gl();
    /* Asked each time, since the program may have made a context of its own current. */
    if (!gl->surface.gl->make_current(gl->surface.user, gl->gl_context))
        return XN_FAIL(&gl->context, XN_DEVICE_LOST, "the GL context cannot be made current");
    xn_current_gl = &gl->surface;
    if (gl->is_borrowed && gl->vertex_array) xn_gl_take_over_state(gl);
    return XN_OK;
}

xn_result xn_gl_check_reset(xn_gl *gl) {
    if (gl->api.GetGraphicsResetStatus && gl->api.GetGraphicsResetStatus() != GL_NO_ERROR)
        gl->was_reset = true;
    if (!gl->was_reset) return XN_OK;
    return XN_FAIL(&gl->context, XN_DEVICE_LOST, "the GPU was reset, and the GL context is lost");
}

/* A lost context may report errors without end. */
void xn_gl_clear_errors(xn_gl *gl) {
    enum { ERROR_KINDS = 8 };
    for (int i = 0; i < ERROR_KINDS && gl->api.GetError() != GL_NO_ERROR; i++) continue;
}

xn_result xn_gl_check(xn_gl *gl, const char *doing) {
    GLenum error = gl->api.GetError();
    if (error == GL_NO_ERROR) return XN_OK;
    xn_gl_clear_errors(gl);
    XN_TRY(xn_gl_check_reset(gl)); /* before GL 4.5, a reset may show as any error */
    if (error == GL_OUT_OF_MEMORY)
        return XN_FAIL(&gl->context, XN_OUT_OF_MEMORY, "GL ran out of memory while %s", doing);
    if (error == GL_CONTEXT_LOST)
        return XN_FAIL(&gl->context, XN_DEVICE_LOST, "the GL context was lost while %s", doing);
    return XN_FAIL(&gl->context, XN_NOT_SUPPORTED, "GL gave error 0x%04x while %s", error, doing);
}

xn_result xn_gl_check_new(xn_gl *gl, uint64_t size, const char *doing) {
    enum { LARGE = 1 << 20 };
    return XN_GL_IS_WEB && size < LARGE ? xn_gl_check_reset(gl) : xn_gl_check(gl, doing);
}

/* Some drivers give exactly the version asked for, so the one with storage buffers comes first. */
static xn_result create_context(xn_gl *gl) {
    const xn_gl_service *service = gl->surface.gl;
    gl->gl_context = gl->surface.gl_context;
    gl->is_borrowed = gl->gl_context;
    if (gl->is_borrowed ? !service->make_current || !service->get_function : !service->create_context)
        return XN_FAIL(
            &gl->context, XN_INVALID_ARGUMENT,
            "the GL service needs create_context, or make_current and get_function with a gl_context");
    if (gl->is_borrowed) return xn_gl_enter(gl);
    xn_release_current_gl();
    gl->gl_context = service->create_context(gl->surface.user, gl->es, gl->es ? 3 : 4, gl->es ? 1 : 3);
    if (!gl->gl_context)
        gl->gl_context = service->create_context(gl->surface.user, gl->es, 3, gl->es ? 0 : 3);
    if (!gl->gl_context && XN_GL_IS_WEB)
        return XN_FAIL(&gl->context, XN_NOT_SUPPORTED,
                       "there is no WebGL 2 context: it is lost for now, the browser has none, or the canvas "
                       "is missing or of another kind");
    if (!gl->gl_context)
        return XN_FAIL(&gl->context, XN_NOT_SUPPORTED, "the driver gives no %s context",
                       gl->es ? "OpenGL ES 3.0" : "OpenGL 3.3 core");
    xn_current_gl = &gl->surface;
    return XN_OK;
}

xn_gl_function xn_gl_find_function(xn_gl *gl, const char *name) {
    return XN_GL_IS_WEB ? xn_webgl_find_function(name) : gl->surface.gl->get_function(gl->surface.user, name);
}

static xn_gl_function require_function(xn_gl *gl, const char *name, const char **missing) {
    xn_gl_function function = xn_gl_find_function(gl, name);
    if (!function) *missing = name;
    return function;
}

static xn_result load_functions(xn_gl *gl) {
    const char *missing = NULL;
#define LOAD(name) gl->api.name = (__typeof__(gl->api.name))require_function(gl, "gl" #name, &missing);
    XN_GL_COMMON_FUNCTIONS(LOAD)
    if (gl->es) {
        XN_GL_ES_FUNCTIONS(LOAD)
    } else {
        XN_GL_DESKTOP_FUNCTIONS(LOAD)
    }
    if (XN_GL_IS_WEB) {
        XN_GL_WEB_FUNCTIONS(LOAD)
    } else {
        XN_GL_NATIVE_FUNCTIONS(LOAD)
    }
#undef LOAD
    return missing ? XN_FAIL(&gl->context, XN_NOT_SUPPORTED, "the GL driver lacks %s", missing) : XN_OK;
}

/* A context of the program's own can be of any kind. */
static xn_result check_version(xn_gl *gl) {
    const char *version = (const char *)gl->api.GetString(GL_VERSION);
    if (!version) return XN_FAIL(&gl->context, XN_DEVICE_LOST, "the GL context does not answer");
    gl->version = xn_gl_integer(gl, GL_MAJOR_VERSION) * 10 + xn_gl_integer(gl, GL_MINOR_VERSION);
    if (!strncmp(version, "OpenGL ES", 9) == gl->es && gl->version >= (gl->es ? 30 : 33)) return XN_OK;
    return XN_FAIL(&gl->context, XN_NOT_SUPPORTED, "the context is '%s', but this renderer needs %s", version,
                   gl->es ? "OpenGL ES 3.0" : "OpenGL 3.3");
}

static void set_up(xn_gl *gl, xn_renderer_caps *caps) {
    const xn_gl_api *api = &gl->api;
    api->GenVertexArrays(1, &gl->vertex_array);
    api->GenFramebuffers(1, &gl->read_framebuffer);
    api->GenFramebuffers(1, &gl->draw_framebuffer);
    if (strstr((const char *)api->GetString(GL_RENDERER), "llvmpipe")) {
        xn_gl_set_up_copied_uniforms(gl);
        caps->wants_whole_passes = true;
    }
    api->GenBuffers(1, &gl->wire_capture);
    api->GenBuffers(1, &gl->wire_indices);
    xn_gl_take_over_state(gl);
}

xn_result xn_gl_open_context(void *renderer, const xn_surface *window, xn_renderer_caps *caps) {
    xn_gl *gl = renderer;
    gl->window = window;
    gl->owns_surface = !window || !window->gl;
    gl->swap_interval = XN_GL_IS_WEB; /* a page is always shown in step with the display */
    if (gl->owns_surface)
        XN_TRY(xn_gl_open_surface(&gl->context, window, &gl->surface));
    else
        gl->surface = *window;

    XN_TRY(create_context(gl));
    XN_TRY(load_functions(gl));
    XN_TRY(check_version(gl));
    xn_gl_load_extensions(gl);
    set_up(gl, caps);
    xn_gl_report_caps(gl, caps);
    XN_TRY(xn_gl_check_reset(gl));
    return xn_gl_check(gl, "starting");
}

int xn_gl_set_swap_interval(void *renderer, int interval) {
    xn_gl *gl = renderer;
    const xn_gl_service *service = gl->surface.gl;
    if (!service->set_swap_interval || xn_gl_enter(gl) != XN_OK) return gl->swap_interval;
    if (service->set_swap_interval(gl->surface.user, interval))
        gl->swap_interval = interval;
    else if (interval > 1 && service->set_swap_interval(gl->surface.user, 1))
        gl->swap_interval = 1;
    return gl->swap_interval;
}

void xn_gl_surface_changed(void *renderer, unsigned changes) {
    xn_gl *gl = renderer;
    if (!(changes & XN_SURFACE_INVALIDATED) || gl->owns_surface) return;
    /* The old window may be gone, so its service is not called. */
    if (xn_current_gl == &gl->surface) xn_current_gl = NULL;
    gl->surface = *gl->window;
    xn_gl_set_swap_interval(gl, gl->swap_interval);
}

void xn_gl_close_context(xn_gl *gl) {
    bool outlives_renderer = gl->is_borrowed || (XN_GL_IS_WEB && gl->window); /* a canvas keeps its context */
    if (outlives_renderer && gl->vertex_array && xn_gl_enter(gl) == XN_OK) xn_gl_leave_borrowed_context(gl);
    if (gl->is_borrowed) {
        if (xn_current_gl == &gl->surface) xn_current_gl = NULL;
        return;
    }
    if (xn_current_gl == &gl->surface) xn_release_current_gl();
    if (gl->gl_context) gl->surface.gl->destroy_context(gl->surface.user, gl->gl_context);
    if (gl->owns_surface) xn_gl_close_surface(&gl->context, &gl->surface);
}

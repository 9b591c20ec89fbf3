/* Making the GL context, learning what it can do, and keeping it current. */
#include "base/current_gl.h"
#include "renderers/claims.h"
#include "renderers/gl/gl.h"

#include <stdio.h>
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
    if (!gl->api.GetGraphicsResetStatus || gl->api.GetGraphicsResetStatus() == GL_NO_ERROR) return XN_OK;
    return XN_FAIL(&gl->context, XN_DEVICE_LOST, "the GPU was reset, and the GL context is lost");
}

xn_result xn_gl_check(xn_gl *gl, const char *doing) {
    enum { ERROR_KINDS = 8 };
    GLenum error = gl->api.GetError();
    if (error == GL_NO_ERROR) return XN_OK;
    for (int i = 0; i < ERROR_KINDS && gl->api.GetError() != GL_NO_ERROR; i++) continue;
    if (error == GL_OUT_OF_MEMORY)
        return XN_FAIL(&gl->context, XN_OUT_OF_MEMORY, "GL ran out of memory while %s", doing);
    if (XN_GL_IS_WEB) XN_TRY(xn_gl_check_reset(gl));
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

static GLint get_integer(xn_gl *gl, GLenum name) {
    GLint value = 0;
    gl->api.GetIntegerv(name, &value);
    return value;
}

bool xn_gl_has_extension(xn_gl *gl, const char *name) {
    if (XN_GL_IS_WEB) return xn_webgl_enable_extension(name);
    GLuint count = (GLuint)get_integer(gl, GL_NUM_EXTENSIONS);
    for (GLuint i = 0; i < count; i++)
        if (!strcmp((const char *)gl->api.GetStringi(GL_EXTENSIONS, i), name)) return true;
    return false;
}

static int get_version(xn_gl *gl) {
    return get_integer(gl, GL_MAJOR_VERSION) * 10 + get_integer(gl, GL_MINOR_VERSION);
}

/* A context of the program's own can be of any kind. */
static xn_result check_version(xn_gl *gl) {
    const char *version = (const char *)gl->api.GetString(GL_VERSION);
    if (!version) return XN_FAIL(&gl->context, XN_DEVICE_LOST, "the GL context does not answer");
    if (!strncmp(version, "OpenGL ES", 9) == gl->es && get_version(gl) >= (gl->es ? 30 : 33)) return XN_OK;
    return XN_FAIL(&gl->context, XN_NOT_SUPPORTED, "the context is '%s', but this renderer needs %s", version,
                   gl->es ? "OpenGL ES 3.0" : "OpenGL 3.3");
}

static const char *name_reset_status(xn_gl *gl) {
    if (XN_GL_IS_WEB || get_version(gl) >= (gl->es ? 32 : 45)) return "glGetGraphicsResetStatus";
    if (!xn_gl_has_extension(gl, gl->es ? "GL_EXT_robustness" : "GL_ARB_robustness")) return NULL;
    return gl->es ? "glGetGraphicsResetStatusEXT" : "glGetGraphicsResetStatusARB";
}

static void load_extensions(xn_gl *gl) {
    const char *reset_status = name_reset_status(gl);
    if (reset_status) XN_GL_LOAD_AS(gl, GetGraphicsResetStatus, reset_status);
    if (get_version(gl) >= 31) XN_GL_LOAD_AS(gl, SampleMaski, "glSampleMaski");
    if (get_version(gl) >= 32)
        XN_GL_LOAD_AS(gl, ColorMaski, "glColorMaski");
    else if (xn_gl_has_extension(gl, "GL_OES_draw_buffers_indexed"))
        XN_GL_LOAD_AS(gl, ColorMaski, "glColorMaskiOES");
    if (xn_gl_has_extension(gl, gl->es ? "GL_EXT_buffer_storage" : "GL_ARB_buffer_storage"))
        XN_GL_LOAD_AS(gl, BufferStorage, gl->es ? "glBufferStorageEXT" : "glBufferStorage");
    if (xn_gl_has_extension(gl, "GL_EXT_texture_filter_anisotropic"))
        gl->max_anisotropy = get_integer(gl, GL_MAX_TEXTURE_MAX_ANISOTROPY);
}

static void report_limits(xn_gl *gl, int64_t *limits) {
    GLint side = get_integer(gl, GL_MAX_TEXTURE_SIZE), cube = get_integer(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE);
    GLint target = get_integer(gl, GL_MAX_RENDERBUFFER_SIZE);
    limits[XN_LIMIT_TEXTURE_SIDE] = XN_MIN(side, XN_MIN(cube, target));
    xn_claim_all_slots(limits); /* GL's own minimums */
    limits[XN_LIMIT_UNIFORM_BUFFER_SIZE] = get_integer(gl, GL_MAX_UNIFORM_BLOCK_SIZE);
    limits[XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT] = get_integer(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    if (get_version(gl) >= (gl->es ? 31 : 43)) {
        GLint blocks = get_integer(gl, GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS);
        limits[XN_LIMIT_VERTEX_STORAGE_BINDINGS] = XN_MIN(blocks, XN_MAX_STORAGE_SLOTS);
    }
}

static void report_caps(xn_gl *gl, xn_renderer_caps *caps) {
    enum { UNMASKED_RENDERER = 0x9246 };
    GLenum adapter =
        xn_gl_has_extension(gl, "GL_WEBGL_debug_renderer_info") ? UNMASKED_RENDERER : GL_RENDERER;
    snprintf(caps->adapter, sizeof caps->adapter, "%s, %s", (const char *)gl->api.GetString(adapter),
             (const char *)gl->api.GetString(GL_VERSION));
    caps->dialect = gl->es ? XN_DIALECT_GLSL_ES : XN_DIALECT_GLSL;
    caps->can_lose_context = true;
    if (XN_GL_IS_WEB)
        caps->caveats = "A vertex stride is at most 255 bytes.";
    else if (!gl->api.GetGraphicsResetStatus ||
             get_integer(gl, GL_RESET_NOTIFICATION_STRATEGY) != GL_LOSE_CONTEXT_ON_RESET)
        caps->caveats = "This context does not report GPU resets, so the device cannot recover from one.";
    xn_claim_usual_3d(caps);
    caps->capabilities[XN_CAP_ANISOTROPIC_FILTERING] = gl->max_anisotropy > 1;
    caps->capabilities[XN_CAP_OCCLUSION_QUERY] = !gl->es; /* ES tells only whether any sample passed */
    report_limits(gl, caps->limits);
    xn_gl_report_formats(gl, caps);
    xn_gl_report_timers(gl, caps);
    xn_gl_report_compute(gl, get_version(gl), caps);
    /* A blit to the window converts these as they are, with no swizzle or sRGB curve in the way. */
    static const xn_format presentable[] = {XN_FORMAT_BGR565, XN_FORMAT_RGBA1010102, XN_FORMAT_HALF_VECTOR4};
    for (size_t i = 0; i < XN_COUNT_OF(presentable); i++)
        if (caps->formats[presentable[i]] & XN_USE_TARGET) caps->present_formats |= 1u << presentable[i];
}

static void set_up(xn_gl *gl) {
    const xn_gl_api *api = &gl->api;
    api->GenVertexArrays(1, &gl->vertex_array);
    api->GenFramebuffers(1, &gl->read_framebuffer);
    api->GenFramebuffers(1, &gl->draw_framebuffer);
    xn_gl_set_up_copied_uniforms(gl);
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
    set_up(gl);
    load_extensions(gl);
    report_caps(gl, caps);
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

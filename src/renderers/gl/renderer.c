/* The descriptors: `opengl` and `gles`, or `webgl` in a browser. */
#include "renderers/gl/gl.h"
#include "renderers/lifetime.h"

static void destroy(void *renderer) {
    xn_gl *gl = renderer;
    xn_gl_drop_fences(gl);
    xn_gl_close_context(gl);
    XN_ARRAY_FREE(&gl->context, &gl->fences);
    XN_ARRAY_FREE(&gl->context, &gl->wire_corners);
    XN_ARRAY_FREE(&gl->context, &gl->wire_edges);
    XN_ARRAY_FREE(&gl->context, &gl->wire_fronts);
    xn_free_renderer(gl);
}

static xn_result start_gles(void *renderer, const xn_surface *surface, xn_renderer_caps *caps) {
    ((xn_gl *)renderer)->es = true;
    return xn_gl_open_context(renderer, surface, caps);
}

static xn_result create_gles(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    return xn_make_renderer(sizeof(xn_gl), start_gles, destroy, args, caps, renderer);
}

static const xn_renderer_functions functions = {
    .destroy = destroy,
    .create_texture = xn_gl_create_texture,
    .destroy_texture = xn_gl_destroy_texture,
    .create_buffer = xn_gl_create_buffer,
    .destroy_buffer = xn_gl_destroy_buffer,
    .read_buffer = xn_gl_read_buffer,
    .create_sampler = xn_gl_create_sampler,
    .destroy_sampler = xn_gl_destroy_sampler,
    .create_shader = xn_gl_create_shader,
    .destroy_shader = xn_gl_destroy_shader,
    .create_pipeline = xn_gl_create_pipeline,
    .destroy_pipeline = xn_destroy_plain_resource,
    .create_query = xn_gl_create_query,
    .destroy_query = xn_gl_destroy_query,
    .create_timestamp = xn_gl_create_query,
    .read_query = xn_gl_read_query,
    .submit = xn_gl_submit,
    .wait = xn_gl_wait,
    .present = xn_gl_present,
    .set_swap_interval = xn_gl_set_swap_interval,
    .surface_changed = xn_gl_surface_changed,
};

#ifdef __EMSCRIPTEN__
const xn_renderer_desc xn_webgl_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 10,
    .name = "webgl",
    .summary = "WebGL 2",
    .window_kind = XN_WINDOW_OPENGL,
    .maturity = XN_MATURITY_SUPPORTED,
    .category = XN_CATEGORY_WEB,
    .probe = xn_gl_probe,
    .create = create_gles,
    .functions = &functions,
};
#else
static xn_result create_opengl(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    return xn_make_renderer(sizeof(xn_gl), xn_gl_open_context, destroy, args, caps, renderer);
}

const xn_renderer_desc xn_opengl_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 4,
    .name = "opengl",
    .summary = "OpenGL 3.3 or later",
    .window_kind = XN_WINDOW_OPENGL,
    .maturity = XN_MATURITY_PRODUCTION,
    .category = XN_CATEGORY_NATIVE,
    .probe = xn_gl_probe,
    .create = create_opengl,
    .functions = &functions,
};

const xn_renderer_desc xn_gles_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 5,
    .name = "gles",
    .summary = "OpenGL ES 3.0 or later",
    .window_kind = XN_WINDOW_OPENGL,
    .maturity = XN_MATURITY_PRODUCTION,
    .category = XN_CATEGORY_NATIVE,
    .probe = xn_gl_probe,
    .create = create_gles,
    .functions = &functions,
};
#endif

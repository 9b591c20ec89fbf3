/* The `d3d9` descriptor. */
#include "renderers/d3d9/d9.h"
#include "renderers/lifetime.h"

static void destroy(void *renderer) {
    xn_d9 *d9 = renderer;
    void *const held[] = {d9->swapchain, d9->staging, d9->fill_code, d9->copy_code};
    for (size_t i = 0; i < XN_COUNT_OF(held); i++) xn_com_release(held[i]);
    for (size_t i = 0; i < XN_POLLED_EVENTS; i++) xn_com_release(d9->queries.events[i]);
    for (size_t i = 0; i < XN_COUNT_OF(d9->counters); i++) xn_d9_destroy_buffer(d9, d9->counters[i]);
    xn_d9_close_device(d9);
    xn_free_renderer(d9);
}

static xn_result start(void *renderer, const xn_surface *surface, xn_renderer_caps *caps) {
    xn_d9 *d9 = renderer;
    d9->surface = surface;
    if (d9->surface && d9->surface->native.kind != XN_NATIVE_WIN32)
        return XN_FAIL(&d9->context, XN_NOT_SUPPORTED, "d3d9 needs a surface whose native window is an HWND");
    XN_TRY(xn_d9_open_device(d9));
    XN_TRY(xn_d9_start_queries(d9));
    xn_d9_report_caps(d9, caps);
    return xn_d9_make_quad_code(d9);
}

static xn_result create(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    return xn_make_renderer(sizeof(xn_d9), start, destroy, args, caps, renderer);
}

static const xn_renderer_functions functions = {
    .destroy = destroy,
    .create_texture = xn_d9_create_texture,
    .destroy_texture = xn_d9_destroy_texture,
    .create_buffer = xn_d9_create_buffer,
    .destroy_buffer = xn_d9_destroy_buffer,
    .read_buffer = xn_d9_read_buffer,
    .create_sampler = xn_create_plain_sampler,
    .destroy_sampler = xn_d9_destroy_sampler,
    .create_shader = xn_d9_create_shader,
    .destroy_shader = xn_d9_destroy_shader,
    .create_pipeline = xn_d9_create_pipeline,
    .destroy_pipeline = xn_d9_destroy_pipeline,
    .create_query = xn_d9_create_query,
    .destroy_query = xn_d9_destroy_query,
    .read_query = xn_d9_read_query,
    .submit = xn_d9_submit,
    .wait = xn_d9_wait,
    .present = xn_d9_present,
    .set_swap_interval = xn_d9_set_swap_interval,
    .surface_changed = xn_d9_surface_changed,
    .create_timestamp = xn_d9_create_timestamp,
};

const xn_renderer_desc xn_d3d9_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 12,
    .name = "d3d9",
    .summary = "Direct3D 9, with shader model 3",
    .window_kind = XN_WINDOW_NATIVE,
    .maturity = XN_MATURITY_EXPERIMENTAL,
    .category = XN_CATEGORY_NATIVE,
    .probe = xn_d9_probe,
    .create = create,
    .functions = &functions,
};

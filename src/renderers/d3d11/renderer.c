/* The `d3d11` descriptor. */
#include "renderers/d3d11/d11.h"
#include "renderers/lifetime.h"

static void destroy(void *renderer) {
    xn_d11 *d11 = renderer;
    if (d11->commands) ID3D11DeviceContext1_ClearState(d11->commands);
    xn_d11_close_swapchain(d11);
    xn_d11_free_own_draws(d11);
    xn_d11_drop_states(d11);
    for (int i = 0; i < XN_POLLED_EVENTS; i++) xn_com_release(d11->queries.events[i]);
    xn_d11_close_adapter(&d11->adapter);
    xn_free_renderer(d11);
}

static xn_result start(void *renderer, const xn_surface *surface, xn_renderer_caps *caps) {
    xn_d11 *d11 = renderer;
    d11->surface = surface;
    const char *reason = xn_d11_open_adapter(&d11->adapter);
    if (reason) return XN_FAIL(&d11->context, XN_NOT_SUPPORTED, "%s", reason);
    d11->device = d11->adapter.device;
    d11->commands = d11->adapter.commands;
    XN_TRY(xn_d11_make_events(d11));
    if (d11->surface) XN_TRY(xn_d11_open_swapchain(d11));
    return xn_d11_report_caps(d11, caps);
}

static xn_result create(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    return xn_make_renderer(sizeof(xn_d11), start, destroy, args, caps, renderer);
}

static const xn_renderer_functions functions = {
    .destroy = destroy,
    .create_texture = xn_d11_create_texture,
    .destroy_texture = xn_d11_destroy_texture,
    .create_buffer = xn_d11_create_buffer,
    .destroy_buffer = xn_d11_destroy_buffer,
    .read_buffer = xn_d11_read_buffer,
    .create_sampler = xn_d11_create_sampler,
    .destroy_sampler = xn_destroy_plain_resource,
    .create_shader = xn_d11_create_shader,
    .destroy_shader = xn_d11_destroy_shader,
    .create_pipeline = xn_d11_create_pipeline,
    .destroy_pipeline = xn_d11_destroy_pipeline,
    .create_query = xn_d11_create_query,
    .destroy_query = xn_d11_destroy_query,
    .read_query = xn_d11_read_query,
    .submit = xn_d11_submit,
    .wait = xn_d11_wait,
    .present = xn_d11_present,
    .set_swap_interval = xn_d11_set_swap_interval,
    .surface_changed = xn_d11_surface_changed,
    .create_timestamp = xn_d11_create_timestamp,
};

const xn_renderer_desc xn_d3d11_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 11,
    .name = "d3d11",
    .summary = "Direct3D 11",
    .window_kind = XN_WINDOW_NATIVE,
    .maturity = XN_MATURITY_SUPPORTED,
    .category = XN_CATEGORY_NATIVE,
    .probe = xn_d11_probe,
    .create = create,
    .functions = &functions,
};

/* The `webgpu` descriptor. */
#include "renderers/lifetime.h"
#include "renderers/webgpu/wg.h"

static void destroy(void *renderer) {
    xn_wg *wg = renderer;
    xn_wg_close_window(wg);
    xn_wg_drop_groups(wg);
    xn_wg_free_layouts(wg);
    xn_wg_free_blitter(wg);
    xn_wg_free_queries(wg);
    XN_WG_RELEASE(wg, Queue, wg->queue);
    XN_WG_RELEASE(wg, Device, wg->device);
    XN_WG_RELEASE(wg, Adapter, wg->adapter);
    xn_free_renderer(wg);
}

static xn_result start(void *renderer, const xn_surface *surface, xn_renderer_caps *caps) {
    xn_wg *wg = renderer;
    wg->surface = surface;
    wg->generation = wg->batch = 1;
    const char *reason = xn_wg_get_library(&wg->api, &wg->instance);
    /* With no driver at all, making a surface would abort. */
    if (!reason && wg->surface) reason = xn_wg_probe().reason;
    if (reason) return XN_FAIL(&wg->context, XN_NOT_SUPPORTED, "%s", reason);
    if (wg->surface) XN_TRY(xn_wg_open_window(wg));
    XN_TRY(xn_wg_open_device(wg));
    XN_TRY(xn_wg_open_blitter(wg));
    XN_TRY(xn_wg_open_queries(wg));
    return xn_wg_report_caps(wg, caps);
}

static xn_result create(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    return xn_make_renderer(sizeof(xn_wg), start, destroy, args, caps, renderer);
}

static const xn_renderer_functions functions = {
    .destroy = destroy,
    .create_texture = xn_wg_create_texture,
    .destroy_texture = xn_wg_destroy_texture,
    .create_buffer = xn_wg_create_buffer,
    .destroy_buffer = xn_wg_destroy_buffer,
    .read_buffer = xn_wg_read_buffer,
    .create_sampler = xn_wg_create_sampler,
    .destroy_sampler = xn_wg_destroy_sampler,
    .create_shader = xn_wg_create_shader,
    .destroy_shader = xn_wg_destroy_shader,
    .create_pipeline = xn_wg_create_pipeline,
    .destroy_pipeline = xn_wg_destroy_pipeline,
    .create_query = xn_wg_create_query,
    .destroy_query = xn_wg_destroy_query,
    .read_query = xn_wg_read_query,
    .submit = xn_wg_submit,
    .wait = xn_wg_wait,
    .present = xn_wg_present,
    .set_swap_interval = xn_wg_set_swap_interval,
    .surface_changed = xn_wg_surface_changed,
    .create_timestamp = xn_wg_create_timestamp,
};

const xn_renderer_desc xn_webgpu_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 9,
    .name = "webgpu",
    .summary = "WebGPU, on wgpu-native",
    .window_kind = XN_WINDOW_NATIVE,
    .maturity = XN_MATURITY_SUPPORTED,
    .category = XN_CATEGORY_TRANSLATION_LAYER,
    .probe = xn_wg_probe,
    .create = create,
    .functions = &functions,
};

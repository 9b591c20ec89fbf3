/* The `vulkan` descriptor. */
#include "renderers/lifetime.h"
#include "renderers/vulkan/vk.h"

static void destroy(void *renderer) {
    xn_vk *vk = renderer;
    xn_vk_close_surface(vk);
    if (vk->device) {
        vk->api.vkDeviceWaitIdle(vk->device);
        xn_vk_free_frames(vk);
        xn_vk_free_layouts(vk);
        xn_vk_free_slabs(vk);
        vk->api.vkDestroyPipelineCache(vk->device, vk->pipeline_cache, NULL);
        vk->api.vkDestroyDevice(vk->device, NULL);
    }
    xn_free_renderer(vk);
}

static xn_result start(void *renderer, const xn_surface *surface, xn_renderer_caps *caps) {
    xn_vk *vk = renderer;
    vk->surface = surface;
    vk->span = 1;
    const char *reason = xn_vk_get_instance(&vk->instance);
    if (reason) return XN_FAIL(&vk->context, XN_NOT_SUPPORTED, "%s", reason);
    if (vk->surface) XN_TRY(xn_vk_open_surface(vk));
    XN_TRY(xn_vk_open_device(vk));
    XN_TRY(xn_vk_make_frames(vk));
    xn_vk_report_caps(vk, caps);
    return XN_OK;
}

static xn_result create(const xn_renderer_args *args, xn_renderer_caps *caps, void **renderer) {
    return xn_make_renderer(sizeof(xn_vk), start, destroy, args, caps, renderer);
}

static const xn_renderer_functions functions = {
    .destroy = destroy,
    .create_texture = xn_vk_create_texture,
    .destroy_texture = xn_vk_destroy_texture,

    .create_buffer = xn_vk_create_buffer,
    .destroy_buffer = xn_vk_destroy_buffer,
    .read_buffer = xn_vk_read_buffer,
    .create_sampler = xn_vk_create_sampler,
    .destroy_sampler = xn_vk_destroy_sampler,
    .create_shader = xn_vk_create_shader,
    .destroy_shader = xn_vk_destroy_shader,
    .create_pipeline = xn_vk_create_pipeline,
    .destroy_pipeline = xn_vk_destroy_pipeline,
    .create_query = xn_vk_create_query,
    .destroy_query = xn_vk_destroy_query,
    .read_query = xn_vk_read_query,
    .submit = xn_vk_submit,
    .wait = xn_vk_wait,
    .present = xn_vk_present,
    .set_swap_interval = xn_vk_set_swap_interval,
    .surface_changed = xn_vk_surface_changed,
    .create_timestamp = xn_vk_create_timestamp,
};

const xn_renderer_desc xn_vulkan_renderer = {
    .interface_version = XN_RENDERER_INTERFACE,
    .id = 6,
    .name = "vulkan",
    .summary = "Vulkan 1.3",
    .window_kind = XN_WINDOW_VULKAN,
    .maturity = XN_MATURITY_PRODUCTION,
    .category = XN_CATEGORY_NATIVE,
    .probe = xn_vk_probe,
    .create = create,
    .functions = &functions,
};

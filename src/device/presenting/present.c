/* The end of a frame, and the way between logical units and pixels. */
#include "device/device.h"
#include "device/presenting/layout.h"

xn_rect xn_logical_bounds(const xn_device *device) {
    const xn_presentation_info *info = &device->presentation;
    const xn_texture_object *target = device->target;
    if (target == device->back_buffer) return (xn_rect){0, 0, info->logical_width, info->logical_height};
    return target->logical_width ? (xn_rect){0, 0, target->logical_width, target->logical_height}
                                 : xn_level_rect(&target->info, 0);
}

void xn_reset_viewport(xn_device *device) {
    xn_rect all = xn_logical_bounds(device);
    device->states.viewport = (xn_viewport){0, 0, all.width, all.height, 0, 1};
    device->states.scissor = all;
    xn_states_changed(device);
}

static bool is_scaled(const xn_device *device) {
    xn_rect logical = xn_logical_bounds(device);
    return logical.width != device->target->info.width || logical.height != device->target->info.height;
}

xn_rect xn_to_target_pixels(const xn_device *device, xn_rect rect) {
    if (!is_scaled(device)) return rect;
    return xn_logical_to_pixels(xn_logical_bounds(device), xn_level_rect(&device->target->info, 0), rect);
}

xn_viewport xn_physical_viewport(const xn_device *device) {
    xn_viewport area = device->states.viewport;
    if (!is_scaled(device)) return area;
    xn_rect rect = xn_to_target_pixels(device, (xn_rect){area.x, area.y, area.width, area.height});
    return (xn_viewport){rect.x,         rect.y,        XN_MAX(rect.width, 1), XN_MAX(rect.height, 1),
                         area.min_depth, area.max_depth};
}

xn_presentation_info xn_device_get_presentation(xn_device *device) {
    return XN_ENTER_EVEN_IF_LOST(device) == XN_OK ? device->presentation : (xn_presentation_info){0};
}

xn_vec2 xn_window_to_logical(xn_device *device, xn_vec2 point) {
    if (XN_ENTER_EVEN_IF_LOST(device) != XN_OK) return (xn_vec2){0};
    const xn_presentation_info *info = &device->presentation;
    xn_rect area = info->destination;
    return (xn_vec2){(float)(((double)point.x - area.x) * info->logical_width / area.width),
                     (float)(((double)point.y - area.y) * info->logical_height / area.height)};
}

xn_vec2 xn_logical_to_window(xn_device *device, xn_vec2 point) {
    if (XN_ENTER_EVEN_IF_LOST(device) != XN_OK) return (xn_vec2){0};
    const xn_presentation_info *info = &device->presentation;
    xn_rect area = info->destination;
    return (xn_vec2){(float)(area.x + (double)point.x * area.width / info->logical_width),
                     (float)(area.y + (double)point.y * area.height / info->logical_height)};
}

void xn_apply_swap_interval(xn_device *device) {
    if (device->has_surface && device->functions->set_swap_interval)
        device->presentation.swap_interval =
            device->functions->set_swap_interval(device->renderer, device->wanted_swap_interval);
}

xn_result xn_device_set_swap_interval(xn_device *device, int interval) {
    XN_TRY(XN_ENTER(device));
    if (interval < 0 || interval > 2)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "the swap interval is %d, outside 0 to 2",
                       interval);
    device->wanted_swap_interval = interval;
    xn_apply_swap_interval(device);
    return XN_OK;
}

xn_result xn_device_set_full_screen(xn_device *device, bool full_screen) {
    XN_TRY(XN_ENTER(device));
    xn_surface *surface = &device->surface;
    if (surface->set_full_screen && surface->full_screen != full_screen &&
        surface->set_full_screen(surface->user, full_screen))
        device->presentation.full_screen = surface->full_screen = full_screen;
    return XN_OK;
}

static xn_result show(xn_device *device) {
    const xn_presentation_info *info = &device->presentation;
    xn_rect area = info->destination;
    xn_presentation presentation = {.texture = device->back_buffer->native,
                                    .window_width = info->window_width,
                                    .window_height = info->window_height,
                                    .destination = area,
                                    .linear = area.width % info->back_buffer_width ||
                                              area.height % info->back_buffer_height};
    device->back_buffer->resource.last_use = device->list.serial;
    return device->functions->present(device->renderer, &presentation);
}

static void count_frame(xn_device *device) {
    xn_device_stats *stats = &device->stats;
    xn_frame_stats before = device->counted_before_frame, now = {stats->passes, stats->draws, stats->sprites,
                                                                 stats->state_changes, stats->bytes_uploaded};
    stats->last_frame = (xn_frame_stats){
        now.passes - before.passes, now.draws - before.draws, now.sprites - before.sprites,
        now.state_changes - before.state_changes, now.bytes_uploaded - before.bytes_uploaded};
    device->counted_before_frame = now;
    stats->frames++;
}

static xn_result end_frame(xn_device *device) {
    XN_TRY(xn_texture_settle(device, device->back_buffer));
    XN_TRY(xn_submit(device));
    device->list.is_waited_for = false;
    count_frame(device);
    if (device->has_surface && !device->presentation.minimized && !device->recovery.has_seen_loss)
        XN_TRY(show(device));
    return xn_take_deferred_error(device);
}

xn_result xn_present(xn_device *device) {
    XN_TRY(XN_ENTER_EVEN_IF_LOST(device));
    if (device->target != device->back_buffer && !device->recovery.is_lost)
        return XN_FAIL(&device->context, XN_INVALID_OPERATION,
                       "a render target is bound: bind XN_BACK_BUFFER first");
    return xn_run_and_recover(device, end_frame);
}

static xn_result finish(xn_device *device) {
    XN_TRY(xn_texture_settle(device, device->target));
    return xn_finish(device);
}

xn_result xn_device_finish(xn_device *device) {
    XN_TRY(XN_ENTER_EVEN_IF_LOST(device));
    return xn_run_and_recover(device, finish);
}

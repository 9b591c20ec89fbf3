/* Keeps the back buffer in step with the window and with what the program asks for. */
#include "device/device.h"
#include "device/presenting/layout.h"

static xn_result check_size(xn_device *device, const char *what, int width, int height) {
    long long limit = device->caps.limits[XN_LIMIT_TEXTURE_SIDE];
    if (width < 1 || height < 1)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT,
                       "the %s width and height must be at least 1, not %dx%d", what, width, height);
    if (width > limit || height > limit)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                       "the %s size %dx%d is over the limit of %lld a side", what, width, height, limit);
    return XN_OK;
}

static xn_result check_scale(xn_device *device, float scale) {
    if (scale >= 0.25f && scale <= 16) return XN_OK;
    return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "the display scale is %g, outside 0.25 to 16",
                   (double)scale);
}

static xn_result check_request(xn_device *device, const xn_presentation_info *wanted) {
    XN_TRY(check_size(device, "window's", wanted->window_width, wanted->window_height));
    if (wanted->virtual_width || wanted->virtual_height)
        XN_TRY(check_size(device, "virtual", wanted->virtual_width, wanted->virtual_height));
    if ((unsigned)wanted->mode > XN_PRESENT_INTEGER_SCALE)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "mode %d is not an xn_presentation_mode",
                       (int)wanted->mode);
    return check_scale(device, wanted->display_scale);
}

/* A value outside its enum passes through, for the target's own checks. */
static xn_target_desc describe_back_buffer(const xn_device *device, const xn_presentation_info *wanted) {
    const bool *has = device->caps.capabilities;
    xn_target_desc desc = {.width = wanted->back_buffer_width,
                           .height = wanted->back_buffer_height,
                           .format = wanted->format,
                           .depth_format = wanted->depth_format,
                           .usage = device->back_buffer_usage,
                           .samples = wanted->samples,
                           .allow_fallback = true};
    if (xn_format_name(desc.format) && device->has_surface &&
        !(device->caps.present_formats >> desc.format & 1))
        desc.format = XN_FORMAT_COLOR;
    if (desc.depth_format == XN_DEPTH_FORMAT_24_STENCIL_8 && !has[XN_CAP_STENCIL_BUFFER])
        desc.depth_format = XN_DEPTH_FORMAT_24;
    if ((unsigned)desc.depth_format <= XN_DEPTH_FORMAT_24_STENCIL_8 && !has[XN_CAP_DEPTH_STENCIL_BUFFER])
        desc.depth_format = XN_DEPTH_FORMAT_NONE;
    return desc;
}

/* Changes nothing if it fails. */
static xn_result apply(xn_device *device, xn_presentation_info wanted) {
    const xn_presentation_info old = device->presentation;
    XN_TRY(check_request(device, &wanted));
    xn_lay_out(&wanted, (int)device->caps.limits[XN_LIMIT_TEXTURE_SIDE]);
    bool resized = wanted.back_buffer_width != old.back_buffer_width ||
                   wanted.back_buffer_height != old.back_buffer_height;
    bool rescaled = wanted.logical_width != old.logical_width || wanted.logical_height != old.logical_height;
    if (resized || wanted.format != old.format || wanted.depth_format != old.depth_format ||
        wanted.samples != old.samples) {
        xn_target_desc desc = describe_back_buffer(device, &wanted);
        xn_states kept = device->states;
        XN_TRY(xn_replace_back_buffer(device, &desc));
        device->states = kept;
        wanted.format = device->back_buffer->info.format;
        wanted.depth_format = device->back_buffer->info.depth_format;
        wanted.samples = device->back_buffer->info.samples;
    }
    device->presentation = wanted;
    if ((resized || rescaled) && device->target == device->back_buffer) xn_reset_viewport(device);
    return XN_OK;
}

/* The renderer reads `device->surface`, which always holds the last size that was not 0x0. */
static xn_result follow_window(xn_device *device, xn_surface surface) {
    xn_presentation_info wanted = device->presentation;
    wanted.minimized = !surface.width && !surface.height;
    if (wanted.minimized) surface.width = wanted.window_width, surface.height = wanted.window_height;
    wanted.window_width = surface.width;
    wanted.window_height = surface.height;
    wanted.display_scale = surface.display_scale;
    wanted.full_screen = surface.full_screen;
    /* A lost device has no back buffer to change, so xn_present catches up once it is back. */
    XN_TRY(device->recovery.is_lost ? check_request(device, &wanted) : apply(device, wanted));

    const xn_surface old = device->surface;
    unsigned changes = 0;
    if (surface.width != old.width || surface.height != old.height) changes |= XN_SURFACE_RESIZED;
    if (surface.display_scale != old.display_scale) changes |= XN_SURFACE_RESCALED;
    if (surface.window_id != old.window_id || surface.user != old.user ||
        surface.native.display != old.native.display || surface.native.window != old.native.window)
        changes |= XN_SURFACE_INVALIDATED;
    device->surface = surface;
    device->presentation.minimized = wanted.minimized;
    if (changes && device->has_surface && device->functions->surface_changed)
        device->functions->surface_changed(device->renderer, changes);
    return XN_OK;
}

/* The surface as the window's owner would describe it now. */
static xn_surface current_surface(const xn_device *device) {
    xn_surface surface = device->surface;
    if (device->presentation.minimized) surface.width = surface.height = 0;
    return surface;
}

xn_result xn_catch_up_with_window(xn_device *device) {
    return follow_window(device, current_surface(device));
}

static int physical_side(int side, float scale) {
    return side < 1 ? side : (int)XN_CLAMP(side * (double)scale + 0.5, 1, INT32_MAX);
}

xn_result xn_describe_window(xn_device *device, const xn_device_desc *desc) {
    xn_surface *surface = &device->surface;
    device->has_surface = desc->surface;
    if (desc->surface) *surface = *desc->surface;
    if (surface->display_scale == 0)
        surface->display_scale = desc->display_scale != 0 ? desc->display_scale : 1;
    XN_TRY(check_scale(device, surface->display_scale));
    if (surface->width || surface->height) return XN_OK;
    int width, height;
    xn_default_window_size(desc, &width, &height);
    surface->width = physical_side(width, surface->display_scale);
    surface->height = physical_side(height, surface->display_scale);
    return XN_OK;
}

void xn_default_window_size(const xn_device_desc *desc, int *width, int *height) {
    bool has_size = desc->width || desc->height,
         has_virtual_size = desc->virtual_width > 0 && desc->virtual_height > 0;
    *width = has_size ? desc->width : has_virtual_size ? desc->virtual_width : 800;
    *height = has_size ? desc->height : has_virtual_size ? desc->virtual_height : 480;
}

xn_result xn_start_presenting(xn_device *device, const xn_device_desc *desc) {
    device->back_buffer_usage = desc->discard_back_buffer ? XN_DISCARD_CONTENTS : XN_PRESERVE_CONTENTS;
    XN_TRY(apply(device, (xn_presentation_info){.mode = desc->presentation_mode,
                                                .virtual_width = desc->virtual_width,
                                                .virtual_height = desc->virtual_height,
                                                .window_width = device->surface.width,
                                                .window_height = device->surface.height,
                                                .display_scale = device->surface.display_scale,
                                                .format = desc->format,
                                                .depth_format = desc->depth_format,
                                                .samples = desc->samples,
                                                .full_screen = device->surface.full_screen}));
    XN_TRY(xn_device_set_swap_interval(device, desc->swap_interval ? desc->swap_interval : !desc->no_vsync));
    return desc->full_screen ? xn_device_set_full_screen(device, true) : XN_OK;
}

xn_result xn_device_resize(xn_device *device, int width, int height) {
    XN_TRY(XN_ENTER_EVEN_IF_LOST(device));
    xn_surface surface = device->surface;
    surface.width = width;
    surface.height = height;
    return follow_window(device, surface);
}

xn_result xn_device_set_display_scale(xn_device *device, float scale) {
    XN_TRY(XN_ENTER_EVEN_IF_LOST(device));
    xn_surface surface = current_surface(device);
    surface.display_scale = scale;
    return follow_window(device, surface);
}

xn_result xn_device_set_surface(xn_device *device, const xn_surface *surface) {
    XN_TRY(XN_ENTER_EVEN_IF_LOST(device));
    XN_REQUIRE(&device->context, surface);
    if (!device->has_surface)
        return XN_FAIL(&device->context, XN_INVALID_OPERATION, "the device was made without a surface");
    XN_TRY(xn_check_surface(&device->context, device->renderer_desc, surface));
    if (surface->gl_context != device->surface.gl_context && !device->recovery.is_lost)
        return XN_FAIL(&device->context, XN_INVALID_OPERATION,
                       "gl_context can change only while the device is lost");
    xn_surface complete = *surface;
    if (complete.display_scale == 0) complete.display_scale = 1;
    return follow_window(device, complete);
}

xn_result xn_device_set_virtual_size(xn_device *device, int width, int height, xn_presentation_mode mode) {
    XN_TRY(XN_ENTER(device));
    xn_presentation_info wanted = device->presentation;
    wanted.virtual_width = width;
    wanted.virtual_height = height;
    wanted.mode = mode;
    return apply(device, wanted);
}

xn_result xn_device_set_back_buffer_format(xn_device *device, xn_format format, xn_depth_format depth_format,
                                           int samples) {
    XN_TRY(XN_ENTER(device));
    xn_presentation_info wanted = device->presentation;
    wanted.format = format;
    wanted.depth_format = depth_format;
    wanted.samples = samples;
    return apply(device, wanted);
}

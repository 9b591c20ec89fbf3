/* What every system's window shares. */
#include "game/window.h"

#include "device/presenting/present.h"

#include <xenna/renderer.h>

xn_result xn_window_choose_size(xn_context *context, const xn_game_desc *desc, int *width, int *height) {
    enum { MAX_SIDE = 16384 };
    xn_default_window_size(&desc->device, width, height);
    if (*width >= 1 && *height >= 1 && *width <= MAX_SIDE && *height <= MAX_SIDE) return XN_OK;
    return XN_FAIL(context, XN_INVALID_ARGUMENT, "the window is %dx%d, outside 1 to %d a side", *width,
                   *height, MAX_SIDE);
}

xn_device *xn_window_make_device(const xn_game_desc *desc, const xn_renderer_desc *renderer,
                                 xn_surface surface) {
    xn_device_desc device = desc->device;
    device.renderer = NULL;
    device.custom_renderer = renderer;
    device.surface = renderer->window_kind == XN_WINDOW_NONE ? NULL : &surface;
    return xn_device_create(&device);
}

xn_result xn_window_refuse(xn_context *context, const char *reason, bool optional) {
    xn_result result = optional ? XN_OK : XN_NOT_SUPPORTED;
    xn_report(context, result, "no window can open: %s%s", reason,
              optional ? "" : "; XN_CAPTURE=FILE.png draws a frame without one");
    return result;
}

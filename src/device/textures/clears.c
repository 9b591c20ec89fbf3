/* Clearing targets. */
#include "base/float_mode.h"
#include "base/texels.h"
#include "device/device.h"

#include <math.h>

/* Rounding here gives every renderer the same texel, and fills the channels that the format lacks. */
static xn_vec4 as_stored(xn_format format, xn_vec4 color) {
    uint8_t texel[sizeof color];
    xn_float_mode callers = xn_enter_standard_float_mode();
    xn_encode_texels(format, &color, 1, texel);
    xn_decode_texels(format, texel, 1, &color);
    xn_leave_standard_float_mode(callers);
    return color;
}

static xn_vec4 as_shader_output(xn_format format, xn_color color) {
    xn_vec4 value;
    xn_float_mode callers = xn_enter_standard_float_mode();
    xn_decode_texels(xn_format_layouts[format].is_srgb ? XN_FORMAT_COLOR_SRGB : XN_FORMAT_COLOR, &color, 1,
                     &value);
    xn_leave_standard_float_mode(callers);
    return value;
}

static void schedule(xn_texture_object *target, int face, xn_pending_clear clear) {
    xn_pending_clear *pending = &target->faces[face].clear;
    if (!target->info.depth_format) clear.planes &= XN_CLEAR_COLOR;
    if (target->info.depth_format != XN_DEPTH_FORMAT_24_STENCIL_8)
        clear.planes &= ~(unsigned)XN_CLEAR_STENCIL;
    pending->planes |= clear.planes;
    if (clear.planes & XN_CLEAR_COLOR) pending->color = as_stored(target->info.format, clear.color);
    if (clear.planes & XN_CLEAR_DEPTH) pending->depth = clear.depth;
    if (clear.planes & XN_CLEAR_STENCIL) pending->stencil = clear.stencil;
    target->has_pending_work = true;
}

void xn_clear_every_face(xn_texture_object *target, xn_color color) {
    for (int face = 0; face < xn_face_count(&target->info); face++)
        schedule(target, face,
                 (xn_pending_clear){XN_CLEAR_ALL, as_shader_output(target->info.format, color), 1, 0});
    target->has_stale_mips = target->info.levels > 1;
}

/* `bytes`, if given, stands for the clear's colour. */
static void schedule_for_bound(xn_device *device, xn_pending_clear clear, const xn_color *bytes) {
    for (int i = 0; i < device->targets.count; i++) {
        xn_texture_object *target = device->targets.items[i].target;
        if (bytes) clear.color = as_shader_output(target->info.format, *bytes);
        schedule(target, device->targets.items[i].face, clear);
        clear.planes &= XN_CLEAR_COLOR; /* only the first one's depth buffer is bound */
    }
}

void xn_clear_bound_targets(xn_device *device, unsigned planes, xn_color color, float depth,
                            uint8_t stencil) {
    schedule_for_bound(device, (xn_pending_clear){.planes = planes, .depth = depth, .stencil = stencil},
                       &color);
}

static xn_result prepare(xn_device *device, unsigned planes, float depth) {
    if (planes > XN_CLEAR_ALL)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT,
                       "planes is %u, which is not a mix of XN_CLEAR_ flags", planes);
    if ((planes & XN_CLEAR_DEPTH) && !(depth >= 0 && depth <= 1))
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "depth is %g, outside 0 to 1", (double)depth);
    return xn_close_pass(device);
}

xn_result xn_clear(xn_device *device, xn_color color) {
    XN_TRY(XN_ENTER(device));
    XN_TRY(xn_close_pass(device));
    xn_clear_bound_targets(device, XN_CLEAR_ALL, color, 1, 0);
    return XN_OK;
}

xn_result xn_clear_ex(xn_device *device, unsigned planes, xn_color color, float depth, uint8_t stencil) {
    XN_TRY(XN_ENTER(device));
    XN_TRY(prepare(device, planes, depth));
    xn_clear_bound_targets(device, planes, color, depth, stencil);
    return XN_OK;
}

xn_result xn_clear_vec4(xn_device *device, unsigned planes, xn_vec4 color, float depth, uint8_t stencil) {
    XN_TRY(XN_ENTER(device));
    if ((planes & XN_CLEAR_COLOR) && (isnan(color.x) || isnan(color.y) || isnan(color.z) || isnan(color.w)))
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "color holds a NaN");
    XN_TRY(prepare(device, planes, depth));
    schedule_for_bound(device, (xn_pending_clear){planes, color, depth, stencil}, NULL);
    return XN_OK;
}

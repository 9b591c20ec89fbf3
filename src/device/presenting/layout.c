#include "device/presenting/layout.h"

#include "base/common.h"

static int scaled(int value, int numerator, int denominator) {
    return (int)((2 * (int64_t)value * numerator + denominator) / (2 * (int64_t)denominator));
}

static int scaled_side(int side, int numerator, int denominator) {
    return XN_MAX(scaled(side, numerator, denominator), 1);
}

static xn_rect centred(const xn_presentation_info *info, int width, int height) {
    return (xn_rect){(info->window_width - width) / 2, (info->window_height - height) / 2, width, height};
}

/* Keeps the virtual size's shape, inside the window or around it. */
static xn_rect fitted(const xn_presentation_info *info, bool inside) {
    int width = info->virtual_width, height = info->virtual_height;
    bool window_is_wider = (int64_t)info->window_width * height > (int64_t)info->window_height * width;
    return window_is_wider == inside
               ? centred(info, scaled_side(width, info->window_height, height), info->window_height)
               : centred(info, info->window_width, scaled_side(height, info->window_width, width));
}

static xn_rect destination_of(const xn_presentation_info *info) {
    int width = info->virtual_width, height = info->virtual_height;
    int times = XN_MIN(info->window_width / width, info->window_height / height);
    switch (info->mode) {
    case XN_PRESENT_LETTERBOX: return fitted(info, true);
    case XN_PRESENT_OVERSCAN: return fitted(info, false);
    case XN_PRESENT_NATIVE_BACK_BUFFER: return (xn_rect){0, 0, width, height};
    case XN_PRESENT_INTEGER_SCALE:
        return times ? centred(info, width * times, height * times) : fitted(info, true);
    default: return (xn_rect){0, 0, info->window_width, info->window_height};
    }
}

static int logical_side(int pixels, float scale) { return XN_MAX((int)(pixels / (double)scale + 0.5), 1); }

void xn_lay_out(xn_presentation_info *info, int largest_side) {
    bool is_virtual = info->virtual_width;
    if (is_virtual) {
        info->destination = destination_of(info);
        info->logical_height = info->virtual_height;
        info->logical_width = info->mode == XN_PRESENT_FIXED_HEIGHT
                                  ? scaled_side(info->window_width, info->virtual_height, info->window_height)
                                  : info->virtual_width;
    } else {
        info->destination = (xn_rect){0, 0, info->window_width, info->window_height};
        info->logical_width = logical_side(info->window_width, info->display_scale);
        info->logical_height = logical_side(info->window_height, info->display_scale);
    }
    bool keeps_pixels = is_virtual && info->mode == XN_PRESENT_INTEGER_SCALE;
    info->back_buffer_width =
        keeps_pixels ? info->virtual_width : XN_MIN(info->destination.width, largest_side);
    info->back_buffer_height =
        keeps_pixels ? info->virtual_height : XN_MIN(info->destination.height, largest_side);
}

xn_rect xn_logical_to_pixels(xn_rect logical, xn_rect pixels, xn_rect rect) {
    int left = scaled(rect.x, pixels.width, logical.width);
    int top = scaled(rect.y, pixels.height, logical.height);
    int right = scaled(rect.x + rect.width, pixels.width, logical.width);
    int bottom = scaled(rect.y + rect.height, pixels.height, logical.height);
    return left < right && top < bottom ? (xn_rect){left, top, right - left, bottom - top} : (xn_rect){0};
}

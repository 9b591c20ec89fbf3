#include "device/textures/blank_textures.h"

#include "device/capabilities/formats.h"
#include "device/device.h"

static xn_result make_black_texture(xn_device *device, xn_texture_kind kind, xn_texture_object **texture) {
    XN_TRY(xn_check_format(device, XN_FORMAT_COLOR, xn_kind_uses(kind, false)));
    xn_texture_info info = {.width = 1, .height = 1, .depth = 1, .levels = 1, .kind = kind};
    XN_TRY(xn_texture_object_create(device, &info, false, texture));
    xn_result result = XN_OK;
    for (int face = 0; face < xn_face_count(&info) && result == XN_OK; face++)
        result = xn_texture_write(device, *texture, &(xn_texture_region){0, face, {0, 0, 1, 1}, 0, 1},
                                  &(xn_color){0, 0, 0, 255});
    if (result != XN_OK) xn_resource_destroy(device, *texture);
    return result;
}

xn_result xn_get_blank_texture(xn_device *device, xn_texture_kind kind, bool compares,
                               xn_texture_object **texture) {
    static const xn_object_type types[] = {{.name = "black texture", .destroy = xn_resource_destroy},
                                           {.name = "black cube", .destroy = xn_resource_destroy},
                                           {.name = "black volume", .destroy = xn_resource_destroy},
                                           {.name = "far depth buffer", .destroy = xn_resource_destroy}};
    static const xn_target_desc far = {
        .width = 1, .height = 1, .depth_format = XN_DEPTH_FORMAT_16, .sampled_depth = true};
    const xn_object_type *type = &types[compares ? XN_COUNT_OF(types) - 1 : kind];
    if ((*texture = xn_device_get_shared(device, type))) return XN_OK;
    XN_TRY(compares ? xn_target_object_create(device, &far, (xn_color){0}, texture)
                    : make_black_texture(device, kind, texture));
    return xn_device_set_shared(device, type, *texture);
}

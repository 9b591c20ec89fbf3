/* For the tests that lower a driver's largest index. */
#ifndef SUPPORT_HIGH_INDEX_H
#define SUPPORT_HIGH_INDEX_H

#include "support/picture.h"

static inline void draw_up_to_index_11(xn_device *device) {
    static const xn_vertex_format corner = {.elements = {{.usage = XN_USAGE_POSITION, .components = 4}}};
    static const xn_vec4 corners[12] = {0};
    static const uint16_t indices[] = {0, 1, 11};
    xn_effect_apply(device, xn_stock_effect_create(device, XN_BASIC_EFFECT), 0);
    xn_draw_instanced(
        device,
        &(xn_draw_desc){.count = 1,
                        .streams = {{.vertices = corners, .format = &corner, .count = COUNT_OF(corners)}},
                        .indices = {.indices = indices, .count = COUNT_OF(indices)}},
        1);
}

#endif

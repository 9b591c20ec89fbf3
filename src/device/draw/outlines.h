/* Lines and wireframe as triangles, where the API leaves the pixels of its own lines to the driver. */
#ifndef XN_DEVICE_DRAW_OUTLINES_H
#define XN_DEVICE_DRAW_OUTLINES_H

#include "device/buffers/index_range.h"
#include "device/draw/pipeline.h"
#include "device/textures/textures.h"

typedef struct xn_outline_draw {
    size_t primitives;
    uint32_t instances;
    const void *indices; /* from the draw's first on, or NULL */
    xn_index_type index_type;
    bool is_last_first; /* each triangle of the list starts with its last vertex */
    xn_index_range used;
    const uint8_t *items[XN_MAX_VERTEX_STREAMS]; /* of the lowest index that is used, or the first instance */
} xn_outline_draw;

static inline bool xn_has_faces(xn_primitive primitive) {
    return primitive == XN_TRIANGLE_LIST || primitive == XN_TRIANGLE_STRIP;
}

/* Under the device's states and target. */
bool xn_is_drawn_as_outline(const xn_device *device, xn_primitive primitive);

/* The same for a draw of primitives, whose program may have flat varyings. */
bool xn_is_shape_drawn_as_outline(const xn_device *device, const xn_draw_shape *shape);

/* As xn_prepare_draw, with the outline form of the shape's program. */
xn_result xn_prepare_outline(xn_device *device, const xn_draw_shape *shape,
                             xn_texture_object *sprite_texture);

xn_result xn_record_outline(xn_device *device, const xn_draw_shape *shape, const xn_outline_draw *draw);

#endif

/* What is bound for drawing. */
#ifndef XN_DEVICE_TEXTURES_TARGETS_H
#define XN_DEVICE_TEXTURES_TARGETS_H

#include "device/textures/textures.h"

typedef struct xn_target_list {
    int count;
    struct {
        xn_texture_object *target;
        int face;
    } items[XN_MAX_TARGETS];
} xn_target_list;

/* Makes a target that has no handle, and clears it to `color`, depth 1 and stencil 0. */
xn_result xn_target_object_create(xn_device *device, const xn_target_desc *desc, xn_color color,
                                  xn_texture_object **target);

/* Makes a back buffer of this size in place of the device's, if it has one. */
xn_result xn_replace_back_buffer(xn_device *device, const xn_target_desc *desc);

/* Binds without applying any usage, and resets the viewport and scissor. No pass may be open. */
void xn_bind_targets(xn_device *device, const xn_target_list *targets);

/* Clears become the load actions of the next pass on each face. No pass may be open on those. */
void xn_clear_every_face(xn_texture_object *target, xn_color color);
void xn_clear_bound_targets(xn_device *device, unsigned planes, xn_color color, float depth, uint8_t stencil);

#endif

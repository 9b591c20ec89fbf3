/* What draws need of the device's states. It is worked out once, and kept while they stay the same. */
#ifndef XN_DEVICE_DRAW_DERIVED_H
#define XN_DEVICE_DRAW_DERIVED_H

#include "device/draw/pipeline.h"
#include "device/textures/textures.h"

typedef struct xn_derived_state {
    bool is_current;
    xn_viewport viewport;    /* in the target's pixels, as is the next */
    xn_rect clip;            /* the viewport, cut by the scissor rectangle; may be empty */
    uint32_t known_samplers; /* a bit for each entry below that is set */
    void
        *samplers[2 * XN_MAX_TEXTURE_SLOTS]; /* for each slot's state: all that read, then all that compare */
    /* Of the textures that are bound; see xn_system_uniforms and xn_size_uniforms. */
    uint16_t missing_channels[2];
    uint32_t texture_sizes[XN_MAX_TEXTURE_SLOTS][4];
    xn_draw_shape shape; /* what `pipeline` was found for; its program is NULL if there is none */
    xn_pipeline pipeline;
} xn_derived_state;

/* Brings it up to date for the shape, and sets the system uniforms. */
xn_result xn_derive(xn_device *device, const xn_draw_shape *shape);

/* For the dialects that cannot ask a texture for its size or its channels. */
void xn_note_texture(xn_device *device, int slot, const xn_texture_object *texture);
xn_vec2 xn_missing_channels(const xn_device *device);

#endif

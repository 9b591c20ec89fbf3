/* What effects hand to the device to run a compute program, or to feed a draw's storage slots. */
#ifndef XN_DEVICE_DRAW_DISPATCH_H
#define XN_DEVICE_DRAW_DISPATCH_H

#include "device/draw/program.h"

typedef struct xn_uniform_data {
    const void *data;
    size_t size;
} xn_uniform_data;

typedef struct xn_dispatch_desc {
    xn_program *program;
    int groups[3];
    xn_uniform_data uniforms[XN_MAX_UNIFORM_SLOTS];
    xn_texture textures[XN_MAX_TEXTURE_SLOTS]; /* a zero handle takes the device's texture of that slot */
    xn_storage_buffer storage[XN_MAX_COMPUTE_STORAGE_SLOTS];
    xn_texture images[XN_MAX_IMAGE_SLOTS];
} xn_dispatch_desc;

xn_result xn_device_dispatch(xn_device *device, const xn_dispatch_desc *desc);

/* For later draws. */
void xn_device_set_storage(xn_device *device, int slot, xn_storage_buffer buffer);

#endif

/* Reading texels without stalling the frame: ask now, and fetch them a frame or two later. */
#ifndef XENNA_READBACK_H
#define XENNA_READBACK_H

#include <xenna/texture.h>

XN_BEGIN_DECLS

typedef struct xn_readback {
    uint64_t id;
} xn_readback;

/* Asks for what xn_texture_get_data would give at this moment, and returns without waiting. The texture
 * may then be changed or destroyed. */
XN_API xn_readback xn_readback_begin(xn_device *device, xn_texture texture, const xn_region *region);

/* Whether xn_readback_get_data would return without waiting. */
XN_API bool xn_readback_is_complete(xn_device *device, xn_readback readback);

/* Waits if need be, and copies the texels, as often as it is called. `size` must be their exact size. */
XN_API xn_result xn_readback_get_data(xn_device *device, xn_readback readback, void *data, size_t size);

/* Destroys a readback, complete or not. A zero handle is ignored. */
XN_API xn_result xn_readback_destroy(xn_device *device, xn_readback readback);

XN_END_DECLS

#endif

/* What an empty texture slot reads: opaque black, or a depth of 1. */
#ifndef XN_DEVICE_TEXTURES_BLANK_TEXTURES_H
#define XN_DEVICE_TEXTURES_BLANK_TEXTURES_H

#include "device/textures/textures.h"

/* Made on first use. The device keeps the reference. */
xn_result xn_get_blank_texture(xn_device *device, xn_texture_kind kind, bool compares,
                               xn_texture_object **texture);

#endif

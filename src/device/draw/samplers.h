/* The renderer's samplers, one for each state that was used. */
#ifndef XN_DEVICE_DRAW_SAMPLERS_H
#define XN_DEVICE_DRAW_SAMPLERS_H

#include <xenna/device.h>

/* Finds or makes that entry of the derived state's `samplers`. */
xn_result xn_derive_sampler(xn_device *device, int entry);

void xn_drop_samplers(xn_device *device);

#endif

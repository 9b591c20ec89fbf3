/* What the walks over capabilities and limits share. A case returns the first failure at once, and otherwise
 * checks its result. */
#ifndef CONFORMANCE_CLAIMS_H
#define CONFORMANCE_CLAIMS_H

#include "support/picture.h"

#define TRY(call)                                                                                            \
    do {                                                                                                     \
        xn_result tried = (call);                                                                            \
        if (tried != XN_OK) return tried;                                                                    \
    } while (0)

#define TRY_TO_MAKE(handle) TRY((handle).id ? XN_OK : xn_device_last_error(test_device()))

void start_afresh(xn_device *device, const xn_states *states);

xn_result draw_to_targets(xn_device *device, xn_sprite_batch *batch, int count);
xn_result shade_green(xn_device *device, xn_sprite_batch *batch, const char *source);
xn_result draw_from_streams(xn_device *device, int count);

/* In claimed_compute.c. */
xn_result paint_by_compute(xn_device *device, xn_sprite_batch *batch);
xn_result paint_indirectly(xn_device *device, xn_sprite_batch *batch);
bool is_compute_limit(xn_limit limit);
xn_result use_compute_limit(xn_limit limit, int amount);

#endif

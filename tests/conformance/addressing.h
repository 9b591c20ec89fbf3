/* The address modes, for the tests that sample a texture in C. */
#ifndef CONFORMANCE_ADDRESSING_H
#define CONFORMANCE_ADDRESSING_H

#include <xenna/states.h>

/* The texel that a sampler reads for one that may lie outside. */
static inline int addressed(int at, int size, xn_address_mode mode) {
    if (mode == XN_ADDRESS_CLAMP) return at < 0 ? 0 : at >= size ? size - 1 : at;
    int within = (at % (2 * size) + 2 * size) % (2 * size);
    return mode == XN_ADDRESS_MIRROR && within >= size ? 2 * size - 1 - within : within % size;
}

#endif

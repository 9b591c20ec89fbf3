/* Limits that GL and Vulkan both leave to the driver. */
#ifndef XN_RENDERERS_DRIVER_LIMITS_H
#define XN_RENDERERS_DRIVER_LIMITS_H

#include "base/common.h"
#include "base/context.h"
#include <xenna/renderer.h>

/* A driver may take as few as 24 bits of an index. Indices in a storage buffer cannot be checked. */
static inline xn_result xn_check_indices(xn_context *context, const xn_draw_command *draw, uint32_t largest) {
    uint32_t last = draw->first_vertex + draw->vertex_count - 1;
    if (!draw->indexed || !draw->vertex_count || last <= largest) return XN_OK;
    return XN_FAIL(context, XN_NOT_SUPPORTED, "the index %u is over this driver's limit of %u", last,
                   largest);
}

/* A clock of few bits goes round within a minute. So each reading is taken as the nearest one, before or
 * after, to `*latest`, which starts as 0. */
static inline uint64_t xn_unwrap_clock(uint64_t *latest, uint64_t ticks, uint32_t bits) {
    const uint64_t start = (uint64_t)1 << 48; /* leaves room to go back */
    uint32_t spare_bits = 64 - bits;
    if (!spare_bits) return ticks;
    if (!*latest) *latest = (bits <= 48 ? start : 0) + ticks;
    return *latest += (uint64_t)((int64_t)((ticks - *latest) << spare_bits) >> spare_bits);
}

#endif

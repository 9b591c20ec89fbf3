/* The lowest and highest of some indices. */
#ifndef XN_DEVICE_BUFFERS_INDEX_RANGE_H
#define XN_DEVICE_BUFFERS_INDEX_RANGE_H

#include "base/indices.h"

typedef struct xn_index_range {
    uint32_t lowest, highest;
} xn_index_range;

/* A summary holds the range of each chunk of this many indices, so that a draw need not read them all. */
enum { XN_INDEX_CHUNK = 256 };

static inline void xn_set_index(xn_index_type type, void *indices, size_t at, uint32_t index) {
    if (type == XN_INDEX_32)
        ((uint32_t *)indices)[at] = index;
    else
        ((uint16_t *)indices)[at] = (uint16_t)index;
}

/* Of the indices [first, end). `summary` may be NULL. */
xn_index_range xn_find_index_range(xn_index_type type, const void *indices, const xn_index_range *summary,
                                   size_t first, size_t end);

/* Updates the chunks that [first, end) touches, of `count` indices in all. */
void xn_summarize_indices(xn_index_type type, const void *indices, size_t count, size_t first, size_t end,
                          xn_index_range *summary);

#endif

/* Indices of either width. */
#ifndef XN_BASE_INDICES_H
#define XN_BASE_INDICES_H

#include <xenna/buffers.h>

static inline size_t xn_index_size(xn_index_type type) { return type == XN_INDEX_32 ? 4 : 2; }

static inline uint32_t xn_index_at(xn_index_type type, const void *indices, size_t at) {
    return type == XN_INDEX_32 ? ((const uint32_t *)indices)[at] : ((const uint16_t *)indices)[at];
}

#endif

/* Sizes that may not fit a 32-bit size_t. */
#ifndef XN_BASE_SIZES_H
#define XN_BASE_SIZES_H

#include "base/common.h"

/* One that is too large becomes a size that every allocation refuses, also after small additions. */
static inline size_t xn_fit_size(uint64_t size) { return (size_t)XN_MIN(size, (uint64_t)PTRDIFF_MAX + 1); }

#endif

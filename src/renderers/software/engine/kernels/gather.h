/* Loads from a different place in each lane. Plain loads beat the gather instructions. */
#ifndef XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_GATHER_H
#define XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_GATHER_H

#include "renderers/software/records.h"

/* Lanes in memory, where single ones are cheaper to read than from a vector. */
typedef union xn_lanes {
    xn_u32 vector;
    uint32_t at[XN_WIDTH];
} xn_lanes;

/* Words that need no alignment, by index. */
XN_INLINE xn_u32 xn_gather_at(const void *words, const xn_lanes *index) {
    xn_u32 result = {0};
#pragma GCC unroll 16
    for (int i = 0; i < XN_WIDTH; i++) {
        uint32_t word;
        memcpy(&word, (const char *)words + (size_t)index->at[i] * 4, sizeof word);
#if defined(XN_SIMD_AVX512)
        result = (xn_u32)_mm512_mask_set1_epi32((__m512i)result, (__mmask16)(1 << i), (int)word);
#else
        result[i] = word;
#endif
    }
    return result;
}

XN_INLINE xn_u32 xn_gather_words(const void *words, xn_u32 indices) {
    xn_lanes index = {indices};
    __asm__("" : "+m"(index));
    return xn_gather_at(words, &index);
}

typedef uint64_t xn_u64 __attribute__((vector_size(XN_WIDTH * 4), may_alias));

/* The pairs for lanes `first` and `first` + 1 of each four. */
XN_INLINE xn_u32 xn_gather_half(const uint32_t *words, const xn_lanes *index, int first) {
    xn_u64 result = {0};
#pragma GCC unroll 8
    for (int i = 0; i < XN_WIDTH / 2; i++) {
        uint64_t pair;
        memcpy(&pair, words + index->at[i / 2 * 4 + first + i % 2], sizeof pair);
#if defined(XN_SIMD_AVX512)
        result = (xn_u64)(i ? _mm512_mask_set1_epi64((__m512i)result, (__mmask8)(1 << i), (long long)pair)
                            : _mm512_set1_epi64((long long)pair));
#else
        result[i] = pair;
#endif
    }
    return (xn_u32)result;
}

/* Each lane's word and the one after it, in one load. */
XN_INLINE void xn_gather_neighbours(const uint32_t *words, const xn_lanes *index, xn_u32 *first,
                                    xn_u32 *second) {
    xn_f32 some = (xn_f32)xn_gather_half(words, index, 0), others = (xn_f32)xn_gather_half(words, index, 2);
    *first = (xn_u32)__builtin_shufflevector(some, others, XN_IN_FOURS(0, 2, 4, 6));
    *second = (xn_u32)__builtin_shufflevector(some, others, XN_IN_FOURS(1, 3, 5, 7));
}

/* The same, but `lows` gets the low halves of both. */
XN_INLINE void xn_gather_pairs(const uint32_t *words, const xn_lanes *index, xn_u32 *lows, xn_u32 *highs) {
    xn_u32 first, second;
    xn_gather_neighbours(words, index, &first, &second);
    *lows = (first & 0xffffu) | second << 16;
    *highs = first >> 16 | (second & 0xffff0000);
}

#endif

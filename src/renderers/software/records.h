/* Moves four words at a time between memory and groups of four lanes. */
#ifndef XN_RENDERERS_SOFTWARE_RECORDS_H
#define XN_RENDERERS_SOFTWARE_RECORDS_H

#include "renderers/software/simd.h"

typedef uint32_t xn_four_words __attribute__((vector_size(16), may_alias, aligned(1)));

/* Shuffle indices that repeat in each group of four lanes. 4 to 7 name the second vector's lanes. */
#define XN_PICK(lane, group) ((lane) % 4 + (lane) / 4 * XN_WIDTH + 4 * (group))
#define XN_GROUP(group, a, b, c, d) XN_PICK(a, group), XN_PICK(b, group), XN_PICK(c, group), XN_PICK(d, group)
#if XN_WIDTH == 16
#define XN_IN_FOURS(...)                                                                                     \
    XN_GROUP(0, __VA_ARGS__), XN_GROUP(1, __VA_ARGS__), XN_GROUP(2, __VA_ARGS__), XN_GROUP(3, __VA_ARGS__)
#elif XN_WIDTH == 8
#define XN_IN_FOURS(...) XN_GROUP(0, __VA_ARGS__), XN_GROUP(1, __VA_ARGS__)
#else
#define XN_IN_FOURS(...) XN_GROUP(0, __VA_ARGS__)
#endif

/* Transposes the 4x4 matrix in each group of four lanes. */
XN_INLINE void xn_transpose_fours(xn_u32 rows[4]) {
    xn_u32 low01 = __builtin_shufflevector(rows[0], rows[1], XN_IN_FOURS(0, 4, 1, 5));
    xn_u32 high01 = __builtin_shufflevector(rows[0], rows[1], XN_IN_FOURS(2, 6, 3, 7));
    xn_u32 low23 = __builtin_shufflevector(rows[2], rows[3], XN_IN_FOURS(0, 4, 1, 5));
    xn_u32 high23 = __builtin_shufflevector(rows[2], rows[3], XN_IN_FOURS(2, 6, 3, 7));
    rows[0] = __builtin_shufflevector(low01, low23, XN_IN_FOURS(0, 1, 4, 5));
    rows[1] = __builtin_shufflevector(low01, low23, XN_IN_FOURS(2, 3, 6, 7));
    rows[2] = __builtin_shufflevector(high01, high23, XN_IN_FOURS(0, 1, 4, 5));
    rows[3] = __builtin_shufflevector(high01, high23, XN_IN_FOURS(2, 3, 6, 7));
}

enum { XN_FOURS = XN_WIDTH / 4 };

XN_INLINE xn_u32 xn_join_fours(const xn_four_words fours[XN_FOURS]) {
    return (xn_u32)XN_BY_SET(
        _mm512_inserti32x4(_mm512_inserti32x4(_mm512_inserti32x4(_mm512_castsi128_si512((__m128i)fours[0]),
                                                                 (__m128i)fours[1], 1),
                                              (__m128i)fours[2], 2),
                           (__m128i)fours[3], 3),
        _mm256_set_m128i((__m128i)fours[1], (__m128i)fours[0]), fours[0], fours[0]);
}

/* In these two, each group of four lanes lies `pitch` words after the one before. */
XN_INLINE xn_u32 xn_load_fours(const uint32_t *first, ptrdiff_t pitch) {
    xn_four_words fours[XN_FOURS];
    for (int i = 0; i < XN_FOURS; i++) fours[i] = *(const xn_four_words *)(first + i * pitch);
    return xn_join_fours(fours);
}

XN_INLINE void xn_store_fours(uint32_t *first, ptrdiff_t pitch, xn_u32 lanes) {
    (void)pitch;
    *(xn_four_words *)first = __builtin_shufflevector(lanes, lanes, 0, 1, 2, 3);
#if XN_WIDTH >= 8
    *(xn_four_words *)(first + pitch) = __builtin_shufflevector(lanes, lanes, 4, 5, 6, 7);
#endif
#if XN_WIDTH == 16
    *(xn_four_words *)(first + 2 * pitch) = (xn_four_words)_mm512_extracti32x4_epi32((__m512i)lanes, 2);
    *(xn_four_words *)(first + 3 * pitch) = (xn_four_words)_mm512_extracti32x4_epi32((__m512i)lanes, 3);
#endif
}

#if XN_WIDTH == 16
/* Eight words of a row, and the eight below them. */
XN_INLINE __m512i xn_two_rows(const uint32_t *upper, ptrdiff_t pitch) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(_mm256_loadu_si256((const __m256i *)upper)),
                              _mm256_loadu_si256((const __m256i *)(upper + pitch)), 1);
}
#endif

/* Reads four words at `offset` from each lane's address. This is faster than four gathers. */
XN_INLINE void xn_load_records(const void *const addresses[XN_WIDTH], size_t offset, xn_u32 words[4]) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        xn_four_words fours[XN_FOURS];
#pragma GCC unroll 4
        for (int group = 0; group < XN_FOURS; group++)
            fours[group] = *(const xn_four_words *)((const char *)addresses[i + 4 * group] + offset);
        words[i] = xn_join_fours(fours);
    }
    xn_transpose_fours(words);
}

/* In these two, each lane's four words lie `stride` words after those of the lane before. */
XN_INLINE void xn_load_spaced_records(const uint32_t *first, size_t stride, xn_u32 words[4]) {
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) words[i] = xn_load_fours(first + i * stride, (ptrdiff_t)(4 * stride));
    xn_transpose_fours(words);
}

XN_INLINE void xn_store_records(uint32_t *first, size_t stride, xn_u32 words[4]) {
    xn_transpose_fours(words);
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++) xn_store_fours(first + i * stride, (ptrdiff_t)(4 * stride), words[i]);
}

#endif

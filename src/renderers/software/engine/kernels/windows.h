/* Lanes that lie close together take their texels from a few rows in registers, by permutes in place of
 * loads. Such a window is as high as a vector's pixels are, and one more row holds its lower taps. */
#ifndef XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_WINDOWS_H
#define XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_WINDOWS_H

#include "renderers/software/engine/kernels/filter.h"

#if XN_WIDTH >= 8
enum { XN_WINDOW_WIDTH = 8, XN_WINDOW_HEIGHT = XN_WIDTH / 4 };

typedef struct xn_windows {
    xn_u32 texels[XN_VECTORS]; /* each lane's top left tap, counting through its window's rows */
    const uint32_t *corners[XN_VECTORS];
} xn_windows;

/* Between the first lane and the last, which are opposite corners of a block. */
XN_INLINE int xn_middle_of(const xn_lanes *fine) {
    return (int32_t)(fine->at[0] + fine->at[XN_WIDTH - 1]) >> 1;
}

XN_INLINE uint32_t xn_lanes_in_window(xn_u32 column, xn_u32 row) {
#if XN_WIDTH == 16
    __mmask16 inside = _mm512_cmplt_epu32_mask((__m512i)column, _mm512_set1_epi32(XN_WINDOW_WIDTH - 1));
    return _mm512_mask_cmplt_epu32_mask(inside, (__m512i)row, _mm512_set1_epi32(XN_WINDOW_HEIGHT));
#else
    return xn_mask_bits((column < XN_WINDOW_WIDTH - 1) & (row < XN_WINDOW_HEIGHT));
#endif
}

/* Returns the vectors that fit one. */
XN_INLINE uint64_t xn_find_windows(const xn_filter_job *job, const xn_sw_level *given, const xn_lanes *fine_x,
                                   const xn_lanes *fine_y, uint64_t vectors, xn_windows *found) {
    const xn_sw_level level = *given;
    /* Under a clamp, the taps past the right edge have no weight. */
    int last_left = level.width - XN_WINDOW_WIDTH + (job->address[0] != XN_ADDRESS_WRAP);
    int last_top = level.height - XN_WINDOW_HEIGHT - 1;
    if (job->face || last_left < 0 || last_top < 0) return 0;
    uint64_t fitting = 0;
    XN_FOR_EACH_VECTOR(i, vectors) {
        int x = XN_MIN(XN_MAX((xn_middle_of(&fine_x[i]) >> 8) - 3, 0), last_left);
        int y = XN_MIN(XN_MAX((xn_middle_of(&fine_y[i]) - (XN_WINDOW_HEIGHT - 1) * 128) >> 8, 0), last_top);
        xn_u32 column = (xn_u32)(((xn_i32)fine_x[i].vector >> 8) - x);
        xn_u32 row = (xn_u32)(((xn_i32)fine_y[i].vector >> 8) - y);
        found->texels[i] = row * XN_WINDOW_WIDTH + column;
        found->corners[i] = level.texels + (y * level.pitch + x);
        fitting |= ((uint64_t)xn_lanes_in_window(column, row) + 1) >> XN_WIDTH << i;
        if (i % 4 == 2 && !fitting) break; /* the rest would hardly fit either */
    }
    return fitting;
}

#if XN_WIDTH == 16

XN_INLINE xn_u32 xn_pick_in_window(const uint32_t *corner, ptrdiff_t pitch, xn_u32 texels) {
    return (xn_u32)_mm512_permutex2var_epi32(xn_two_rows(corner, pitch), (__m512i)texels,
                                             xn_two_rows(corner + 2 * pitch, pitch));
}
#else
XN_INLINE xn_u32 xn_pick_in_window(const uint32_t *corner, ptrdiff_t pitch, xn_u32 texels) {
    return (xn_u32)_mm256_blendv_ps(
        _mm256_permutevar8x32_ps((__m256)xn_load(corner), (__m256i)texels),
        _mm256_permutevar8x32_ps((__m256)xn_load(corner + pitch), (__m256i)texels), (__m256)(texels << 28));
}
#endif
#endif

#endif

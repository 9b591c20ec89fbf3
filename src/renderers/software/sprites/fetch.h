/* Ways to get the texels for a block of pixels. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_FETCH_H
#define XN_RENDERERS_SOFTWARE_SPRITES_FETCH_H

#include "renderers/software/sprites/blocks.h"
#include "renderers/software/sprites/mapping.h"
#include <stdlib.h>

typedef enum xn_fetch {
    XN_FETCH_ANY,     /* each tap on its own, under any address mode */
    XN_FETCH_CLAMPED, /* in fixed point, and a pixel's two columns with one load */
    XN_FETCH_WINDOW   /* the same result, picked from a window of texels that fits in registers */
} xn_fetch;

enum { XN_WINDOW_SIDE = 8 };

/* A clamped axis in fixed point. Sums wrap round, but only for pixels past the piece. */
typedef struct xn_fixed_axis {
    xn_u32 in_block;
    uint32_t at_first, per_x, per_y;
    int32_t least, most;
    uint32_t lowest_in_block;
} xn_fixed_axis;

XN_INLINE bool xn_fits_fixed_point(const xn_axis *axis, xn_piece piece) {
    float reach = fabsf(axis->at_first) + fabsf(axis->per_x) * (float)(piece.width + 4) +
                  fabsf(axis->per_y) * (float)(piece.height + 4);
    return axis->address == XN_ADDRESS_CLAMP && reach < 65000;
}

XN_INLINE xn_fixed_axis xn_make_fixed_axis(uint32_t at_first, int32_t per_x, int32_t per_y, int32_t least,
                                           int32_t most) {
    return (xn_fixed_axis){(xn_u32)xn_block_columns() * (uint32_t)per_x +
                               (xn_u32)xn_block_rows() * (uint32_t)per_y,
                           at_first,
                           (uint32_t)per_x,
                           (uint32_t)per_y,
                           least,
                           most,
                           (uint32_t)XN_MIN(per_x, 0) * (XN_BLOCK_WIDTH - 1) +
                               (uint32_t)XN_MIN(per_y, 0) * (XN_BLOCK_HEIGHT - 1)};
}

XN_INLINE xn_fixed_axis xn_fix_axis(const xn_axis *axis) {
    xn_i32x4 steps = __builtin_convertvector(
        xn_round4((xn_f32x4){axis->at_first, axis->per_x, axis->per_y, 0} * (float)XN_FRACTION_ONE),
        xn_i32x4);
    return xn_make_fixed_axis((uint32_t)steps[0], steps[1], steps[2],
                              (int32_t)(axis->least * XN_FRACTION_ONE),
                              (int32_t)(axis->most * XN_FRACTION_ONE));
}

XN_INLINE bool xn_fits_window(const xn_fixed_axis *axis, int size) {
    /* Two texels go to the second tap and to where the block starts within its first. */
    const int most_step = (XN_WINDOW_SIDE - 2) * XN_FRACTION_ONE / (XN_BLOCK_WIDTH - 1);
    return XN_WIDTH == 16 && size >= XN_WINDOW_SIDE &&
           abs((int32_t)axis->per_x) + abs((int32_t)axis->per_y) <= most_step;
}

typedef struct xn_block_sampler {
    xn_fixed_axis u, v;
    xn_sw_level level;
    const xn_level_sampler *exact;
    xn_fetch fetch;
} xn_block_sampler;

XN_INLINE xn_block_sampler xn_make_clamped_sampler(const xn_sw_level *level, xn_fixed_axis u,
                                                   xn_fixed_axis v) {
    bool fits = xn_fits_window(&u, level->width) && xn_fits_window(&v, level->height);
    return (xn_block_sampler){u, v, *level, NULL, fits ? XN_FETCH_WINDOW : XN_FETCH_CLAMPED};
}

XN_INLINE xn_block_sampler xn_make_block_sampler(const xn_level_sampler *exact, xn_piece piece) {
    if (!xn_fits_fixed_point(&exact->u, piece) || !xn_fits_fixed_point(&exact->v, piece))
        return (xn_block_sampler){.level = *exact->level, .exact = exact, .fetch = XN_FETCH_ANY};
    return xn_make_clamped_sampler(exact->level, xn_fix_axis(&exact->u), xn_fix_axis(&exact->v));
}

/* Point filtering gives only the first texel. */
typedef struct xn_block_taps {
    xn_texel_pairs above, below;
    xn_i32 across, down; /* fractions */
} xn_block_taps;

XN_INLINE xn_taps xn_find_block_taps(const xn_axis *axis, xn_block block) {
    return xn_find_taps(axis, xn_to_f32(xn_block_columns() + block.x) * axis->per_x +
                                  (xn_to_f32(xn_block_rows() + block.y) * axis->per_y + axis->at_first));
}

XN_INLINE xn_block_taps xn_fetch_any(bool linear, const xn_block_sampler *sampler, xn_block block) {
    xn_taps u = xn_find_block_taps(&sampler->exact->u, block),
            v = xn_find_block_taps(&sampler->exact->v, block);
    const uint32_t *texels = sampler->level.texels;
    xn_i32 above = v.first * sampler->level.pitch, below = v.second * sampler->level.pitch;
    xn_block_taps taps = {
        .above.left = xn_gather_texels(texels, above + u.first), .across = u.fraction, .down = v.fraction};
    if (linear) {
        taps.above.right = xn_gather_texels(texels, above + u.second);
        taps.below = (xn_texel_pairs){xn_gather_texels(texels, below + u.first),
                                      xn_gather_texels(texels, below + u.second)};
    }
    return taps;
}

XN_INLINE uint32_t xn_block_start(const xn_fixed_axis *axis, xn_block block) {
    return axis->at_first + block.x * axis->per_x + block.y * axis->per_y;
}

XN_INLINE xn_i32 xn_block_coordinates(const xn_fixed_axis *axis, xn_block block) {
    return xn_clamp_i32((xn_i32)(axis->in_block + xn_block_start(axis, block)), xn_splat_i32(axis->least),
                        xn_splat_i32(axis->most));
}

/* A tap past the last column has no weight, so it may be anything. */
XN_INLINE xn_block_taps xn_fetch_clamped(bool linear, const xn_block_sampler *sampler, xn_block block) {
    xn_i32 u = xn_block_coordinates(&sampler->u, block), v = xn_block_coordinates(&sampler->v, block),
           row = v >> XN_FRACTION_BITS;
    const xn_sw_level *level = &sampler->level;
    xn_i32 above = row * level->pitch + (u >> XN_FRACTION_BITS);
    if (!linear) return (xn_block_taps){.above.left = xn_gather_texels(level->texels, above)};
    _Alignas(XN_CACHE_LINE) uint32_t places[2][XN_WIDTH];
    xn_store(places[0], (xn_u32)above);
    xn_store(places[1], (xn_u32)(above + ((row < level->height - 1) & level->pitch)));
    __asm__("" : "+m"(places)); /* reading them back costs less than taking the vectors apart */
    return (xn_block_taps){xn_gather_pairs(level->texels, places[0]),
                           xn_gather_pairs(level->texels, places[1]), u & (XN_FRACTION_ONE - 1),
                           v & (XN_FRACTION_ONE - 1)};
}

#if XN_WIDTH == 16
XN_INLINE xn_texel_pairs xn_pick_from_window(const __m512i window[4], xn_i32 places) {
    __mmask16 lower = _mm512_test_epi32_mask((__m512i)places, _mm512_set1_epi32(32)),
              upper = _mm512_testn_epi32_mask((__m512i)places, _mm512_set1_epi32(32));
    __m512i picked[2] = {(__m512i)places, (__m512i)(places + 1)};
    for (int i = 0; i < 2; i++) {
        picked[i] = _mm512_mask2_permutex2var_epi32(window[0], picked[i], upper, window[1]);
        picked[i] = _mm512_mask2_permutex2var_epi32(window[2], picked[i], lower, window[3]);
    }
    return (xn_texel_pairs){(xn_u32)picked[0], (xn_u32)picked[1]};
}

XN_INLINE int xn_lowest_texel(const xn_fixed_axis *axis, xn_block block) {
    int32_t lowest = (int32_t)(xn_block_start(axis, block) + axis->lowest_in_block);
    return XN_CLAMP(lowest, axis->least, axis->most) >> XN_FRACTION_BITS;
}

XN_INLINE xn_block_taps xn_fetch_window(const xn_block_sampler *sampler, xn_block block) {
    int left = xn_lowest_texel(&sampler->u, block), top = xn_lowest_texel(&sampler->v, block);
    top = XN_MIN(top, sampler->level.height - XN_WINDOW_SIDE);
    ptrdiff_t pitch = sampler->level.pitch;
    const uint32_t *texels = sampler->level.texels + top * pitch + left;
    __m512i window[4];
    for (int i = 0; i < 4; i++, texels += 2 * pitch) window[i] = xn_two_rows(texels, pitch);
    xn_i32 u = xn_block_coordinates(&sampler->u, block), v = xn_block_coordinates(&sampler->v, block);
    xn_i32 places =
        (v >> XN_FRACTION_BITS) * XN_WINDOW_SIDE + (u >> XN_FRACTION_BITS) - (top * XN_WINDOW_SIDE + left);
    return (xn_block_taps){xn_pick_from_window(window, places),
                           xn_pick_from_window(window, places + XN_WINDOW_SIDE), u & (XN_FRACTION_ONE - 1),
                           v & (XN_FRACTION_ONE - 1)};
}
#endif

XN_INLINE xn_block_taps xn_fetch_block(xn_fetch fetch, bool linear, const xn_block_sampler *sampler,
                                       xn_block block) {
#if XN_WIDTH == 16
    if (fetch == XN_FETCH_WINDOW) return xn_fetch_window(sampler, block);
#endif
    return fetch == XN_FETCH_ANY ? xn_fetch_any(linear, sampler, block)
                                 : xn_fetch_clamped(linear, sampler, block);
}

#endif

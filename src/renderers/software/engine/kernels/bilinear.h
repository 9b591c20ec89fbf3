/* The arithmetic of addressing and filtering. Positions have 8 bits below the texel, as on GPUs, and the
 * four weights are whole numbers that add up to 2^14. */
#ifndef XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_BILINEAR_H
#define XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_BILINEAR_H

#include "renderers/software/engine/kernels/elementary.h"
#include "renderers/software/engine/kernels/gather.h"
#include "renderers/software/texture.h"

/* To 0..1, or beyond for a clamp. */
XN_INLINE xn_f32 xn_fold(xn_f32 u, xn_address_mode mode) {
    if (mode == XN_ADDRESS_CLAMP) return u;
    if (mode == XN_ADDRESS_WRAP) return u - xn_floor(u);
    return xn_abs_f32(xn_fma(xn_round(u * 0.5f), xn_splat_f32(-2), u));
}

XN_INLINE xn_i32 xn_nearest_texel(xn_f32 folded, int size) {
    return xn_truncate(xn_clamp_f32(folded * (float)size, xn_splat_f32(0), xn_splat_f32((float)(size - 1))));
}

/* In 256ths of a texel from the first centre. With `overhangs` it reaches half a texel past both ends. */
XN_INLINE xn_i32 xn_fine_position(xn_f32 folded, int size, bool overhangs) {
    float reach = overhangs ? 128 : 0, span = (float)size * 256;
    xn_f32 fine = xn_fma(folded, xn_splat_f32(span), xn_splat_f32(XN_ROUNDER - 128));
    fine =
        xn_clamp_f32(fine, xn_splat_f32(XN_ROUNDER - reach), xn_splat_f32(XN_ROUNDER + (span - 256 + reach)));
    return (xn_i32)fine - (xn_i32)xn_splat_f32(XN_ROUNDER);
}

/* For each row, the left tap's weight in the low half and the right one's in the high half. */
typedef struct xn_weights {
    xn_u32 top, bottom;
} xn_weights;

XN_INLINE xn_weights xn_weights_at(xn_u32 fine_x, xn_u32 fine_y) {
    xn_u32 right = fine_x & 255, across = (right << 16) - right + 256;
    xn_u32 bottom = (xn_u32)((xn_u16)(across * (fine_y & 255)) >> 2);
    return (xn_weights){(across << 6) - bottom, bottom};
}

/* The products of the halves of each lane, added. Every half is below 2^15. */
XN_INLINE xn_i32 xn_dot_halves(xn_u32 a, xn_u32 b) {
    return (xn_i32)XN_BY_SET(
        _mm512_madd_epi16((__m512i)a, (__m512i)b), _mm256_madd_epi16((__m256i)a, (__m256i)b),
        vpaddq_u32(vmull_u16(vget_low_u16((uint16x8_t)a), vget_low_u16((uint16x8_t)b)),
                   vmull_high_u16((uint16x8_t)a, (uint16x8_t)b)),
        XN_WASM_OR(XN_WASM(i32x4_dot_i16x8, a, b), (a & 0xffff) * (b & 0xffff) + (a >> 16) * (b >> 16)));
}

/* Each half of a row's lane holds two bytes of one tap, and `byte` says which of them to weigh. */
XN_INLINE xn_i32 xn_weigh(xn_u32 upper, xn_u32 lower, xn_weights weights, int byte) {
    if (byte)
        upper = (xn_u32)((xn_u16)upper >> 8), lower = (xn_u32)((xn_u16)lower >> 8);
    else
        upper &= 0x00ff00ff, lower &= 0x00ff00ff;
    return xn_dot_halves(upper, weights.top) + xn_dot_halves(lower, weights.bottom);
}

#endif

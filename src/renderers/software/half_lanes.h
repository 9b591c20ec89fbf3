/* Half floats, in the low bits of each lane. */
#ifndef XN_RENDERERS_SOFTWARE_HALF_LANES_H
#define XN_RENDERERS_SOFTWARE_HALF_LANES_H

#include "renderers/software/simd.h"

/* Without optimisation, some of GCC's intrinsics are macros that trip this warning. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"

/* Makes every NaN 0x7fc00000. */
XN_INLINE xn_f32 xn_plain_nan(xn_f32 x) {
    xn_f32 plain = (xn_f32)xn_splat_u32(0x7fc00000);
    return (xn_f32)XN_BY_SET(_mm512_mask_mov_ps(x, _mm512_cmpunord_ps_mask(x, x), plain),
                             _mm256_blendv_ps(x, plain, _mm256_cmp_ps(x, x, _CMP_UNORD_Q)),
                             xn_select_f32(xn_abs_f32(x) >= 0, x, plain),
                             xn_select_f32(xn_abs_f32(x) >= 0, x, plain));
}

/* Adding 0.5 leaves a denormal half's bits at the bottom of the sum. */
XN_INLINE xn_i32 xn_portable_to_half(xn_f32 x) {
    xn_f32 size = xn_min_f32(xn_abs_f32(x), xn_splat_f32(65536));
    xn_i32 bits = (xn_i32)size, normal = (bits - (112 << 23) + 0xfff + (bits >> 13 & 1)) >> 13;
    xn_i32 half = xn_select_i32(size < 0x1p-14f, (xn_i32)(size + 0.5f) & 0x7ff, normal);
    xn_i32 is_number = xn_abs_f32(x) >= 0;
    return xn_select_i32(is_number, half | ((xn_i32)x >> 16 & 0x8000), xn_splat_i32(0x7e00));
}

XN_INLINE xn_u32 xn_portable_from_half(xn_u32 half) {
    xn_u32 size = (half & 0x7fff) << 13;
    xn_u32 special = (xn_u32)((half & 0x7c00) == 0x7c00) & 0x7f800000;
    return (xn_u32)((xn_f32)size * 0x1p112f) | special | (half & 0x8000) << 16;
}

/* To the nearest, ties to even. */
XN_INLINE xn_i32 xn_to_half(xn_f32 x) {
    return (xn_i32)XN_BY_SET(_mm512_cvtepu16_epi32(_mm512_cvtps_ph(xn_plain_nan(x), 0)),
                             _mm256_cvtepu16_epi32(_mm256_cvtps_ph(xn_plain_nan(x), 0)),
                             vmovl_u16((uint16x4_t)vcvt_f16_f32((float32x4_t)xn_plain_nan(x))),
                             xn_portable_to_half(x));
}

/* Of each lane's low or high half. On x86, one shuffle serves a call for each. */
XN_INLINE xn_u32 xn_from_half(xn_u32 halves, bool is_high) {
#if defined(XN_SIMD_AVX512)
    xn_i32 even = xn_lane_numbers() % 8 * 0x40004 + 0x20000, order = even + xn_lane_numbers() / 8 * 0x10001;
    __m512i sorted = _mm512_permutexvar_epi16((__m512i)order, (__m512i)halves);
    return (xn_u32)_mm512_cvtph_ps(is_high ? _mm512_extracti64x4_epi64(sorted, 1)
                                           : _mm512_castsi512_si256(sorted));
#elif defined(XN_SIMD_AVX2)
    __m256i order =
        _mm256_setr_epi64x(0x0d0c090805040100, 0x0f0e0b0a07060302, 0x0d0c090805040100, 0x0f0e0b0a07060302);
    __m256i sorted = _mm256_permute4x64_epi64(_mm256_shuffle_epi8((__m256i)halves, order), 0xd8);
    return (xn_u32)_mm256_cvtph_ps(is_high ? _mm256_extracti128_si256(sorted, 1)
                                           : _mm256_castsi256_si128(sorted));
#elif defined(XN_SIMD_NEON)
    return (xn_u32)vcvt_f32_f16((float16x4_t)vmovn_u32((uint32x4_t)(halves >> 16 * is_high)));
#else
    return xn_portable_from_half(halves >> 16 * is_high);
#endif
}

#pragma GCC diagnostic pop

#endif

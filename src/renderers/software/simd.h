/* Vectors of the native width, for sources that xenna_add_kernels compiles once for each instruction
 * set. Operators come from the compiler's vector extensions. Every function here gives the same bits
 * on every set, except that xn_fma is not fused in the portable one. */
#ifndef XN_RENDERERS_SOFTWARE_SIMD_H
#define XN_RENDERERS_SOFTWARE_SIMD_H

#include "base/common.h"
#include <string.h>

#if defined(XN_SIMD_AVX512)
#include <immintrin.h>
#define XN_WIDTH 16
#define XN_KERNEL(name) name##_avx512
#elif defined(XN_SIMD_AVX2)
#include <immintrin.h>
#define XN_WIDTH 8
#define XN_KERNEL(name) name##_avx2
#elif defined(XN_SIMD_NEON)
#include <arm_neon.h>
#define XN_WIDTH 4
#define XN_KERNEL(name) name##_neon
#else
#define XN_WIDTH 4
#define XN_KERNEL(name) name##_portable
#endif

/* Comparisons give an xn_i32 of -1 or 0 in each lane. */
typedef float xn_f32 __attribute__((vector_size(XN_WIDTH * 4), may_alias));
typedef int32_t xn_i32 __attribute__((vector_size(XN_WIDTH * 4), may_alias));
typedef uint32_t xn_u32 __attribute__((vector_size(XN_WIDTH * 4), may_alias));
typedef int16_t xn_i16 __attribute__((vector_size(XN_WIDTH * 4), may_alias));
typedef uint16_t xn_u16 __attribute__((vector_size(XN_WIDTH * 4), may_alias));
typedef uint8_t xn_u8 __attribute__((vector_size(XN_WIDTH * 4), may_alias));

/* Evaluates the expression for this instruction set; the last is the portable one. */
#if defined(XN_SIMD_AVX512)
#define XN_BY_SET(avx512, avx2, neon, portable) (avx512)
#elif defined(XN_SIMD_AVX2)
#define XN_BY_SET(avx512, avx2, neon, portable) (avx2)
#elif defined(XN_SIMD_NEON)
#define XN_BY_SET(avx512, avx2, neon, portable) (neon)
#else
#define XN_BY_SET(avx512, avx2, neon, portable) (portable)
#endif

/* Under WebAssembly, the portable set names the instructions that compilers do not find in the plain form. */
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#define XN_WASM_OR(wasm, plain) (wasm)
#else
#define XN_WASM_OR(wasm, plain) (plain)
#endif
#define XN_WASM(operation, a, b) wasm_##operation((v128_t)(a), (v128_t)(b))

XN_INLINE xn_i32 xn_splat_i32(int32_t value) { return (xn_i32){0} + value; }
XN_INLINE xn_u32 xn_splat_u32(uint32_t value) { return (xn_u32){0} + value; }
XN_INLINE xn_f32 xn_splat_f32(float value) { return value - (xn_f32){0}; }

/* Neither needs alignment. */
XN_INLINE xn_u32 xn_load(const void *memory) {
    xn_u32 value;
    memcpy(&value, memory, sizeof value);
    return value;
}

XN_INLINE void xn_store(void *memory, xn_u32 value) { memcpy(memory, &value, sizeof value); }

XN_INLINE uint32_t xn_word_at(const void *memory) {
    uint32_t word;
    memcpy(&word, memory, sizeof word);
    return word;
}

/* 0, 1, 2 and so on. */
XN_INLINE xn_i32 xn_lane_numbers(void) {
    return XN_BY_SET(((xn_i32){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}),
                     ((xn_i32){0, 1, 2, 3, 4, 5, 6, 7}), ((xn_i32){0, 1, 2, 3}), ((xn_i32){0, 1, 2, 3}));
}

XN_INLINE xn_i32 xn_select_i32(xn_i32 mask, xn_i32 yes, xn_i32 no) { return (mask & yes) | (~mask & no); }
XN_INLINE xn_f32 xn_select_f32(xn_i32 mask, xn_f32 yes, xn_f32 no) {
    return (xn_f32)xn_select_i32(mask, (xn_i32)yes, (xn_i32)no);
}

#define XN_ALTERNATE_4(lane) (lane), (lane) + 2, (lane) + 4, (lane) + 6
#if XN_WIDTH == 16
#define XN_ALTERNATE(lane)                                                                                   \
    XN_ALTERNATE_4(lane), XN_ALTERNATE_4((lane) + 8), XN_ALTERNATE_4((lane) + 16), XN_ALTERNATE_4((lane) + 24)
#elif XN_WIDTH == 8
#define XN_ALTERNATE(lane) XN_ALTERNATE_4(lane), XN_ALTERNATE_4((lane) + 8)
#else
#define XN_ALTERNATE(lane) XN_ALTERNATE_4(lane)
#endif

/* Those of `a`, then those of `b`. */
XN_INLINE xn_i32 xn_even_lanes(xn_i32 a, xn_i32 b) { return __builtin_shufflevector(a, b, XN_ALTERNATE(0)); }
XN_INLINE xn_i32 xn_odd_lanes(xn_i32 a, xn_i32 b) { return __builtin_shufflevector(a, b, XN_ALTERNATE(1)); }

#define XN_ZIP_2(lane) (lane), (lane) + XN_WIDTH, (lane) + 1, (lane) + 1 + XN_WIDTH
#if XN_WIDTH == 16
#define XN_ZIP(lane) XN_ZIP_2(lane), XN_ZIP_2((lane) + 2), XN_ZIP_2((lane) + 4), XN_ZIP_2((lane) + 6)
#elif XN_WIDTH == 8
#define XN_ZIP(lane) XN_ZIP_2(lane), XN_ZIP_2((lane) + 2)
#else
#define XN_ZIP(lane) XN_ZIP_2(lane)
#endif

/* The reverse of those two: takes lanes from each in turn. */
XN_INLINE void xn_zip(xn_u32 even, xn_u32 odd, xn_u32 *low, xn_u32 *high) {
    *low = __builtin_shufflevector(even, odd, XN_ZIP(0));
    *high = __builtin_shufflevector(even, odd, XN_ZIP(XN_WIDTH / 2));
}

/* Bit n is set where lane n of a comparison's result is. */
XN_INLINE uint32_t xn_mask_bits(xn_i32 mask) {
    return (uint32_t)XN_BY_SET(
        _mm512_movepi32_mask((__m512i)mask), _mm256_movemask_ps((__m256)mask),
        vaddvq_s32((int32x4_t)(mask & (xn_i32){1, 2, 4, 8})),
        XN_WASM_OR(wasm_i32x4_bitmask(mask), (mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8)));
}

/* The reverse of xn_mask_bits. */
XN_INLINE xn_i32 xn_mask_of_bits(uint32_t bits) {
    return (xn_splat_u32(bits) & xn_splat_u32(1) << (xn_u32)xn_lane_numbers()) != 0;
}

#define XN_ALL_LANES ((1u << XN_WIDTH) - 1)

/* Where either is NaN, these give `b`. */
XN_INLINE xn_f32 xn_min_f32(xn_f32 a, xn_f32 b) {
    return XN_BY_SET(_mm512_min_ps(a, b), _mm256_min_ps(a, b), xn_select_f32(a < b, a, b),
                     XN_WASM_OR((xn_f32)XN_WASM(f32x4_pmin, b, a), xn_select_f32(a < b, a, b)));
}
XN_INLINE xn_f32 xn_max_f32(xn_f32 a, xn_f32 b) {
    return XN_BY_SET(_mm512_max_ps(a, b), _mm256_max_ps(a, b), xn_select_f32(a > b, a, b),
                     XN_WASM_OR((xn_f32)XN_WASM(f32x4_pmax, b, a), xn_select_f32(a > b, a, b)));
}

XN_INLINE xn_i32 xn_min_i32(xn_i32 a, xn_i32 b) {
    return (xn_i32)XN_BY_SET(_mm512_min_epi32((__m512i)a, (__m512i)b),
                             _mm256_min_epi32((__m256i)a, (__m256i)b), vminq_s32((int32x4_t)a, (int32x4_t)b),
                             XN_WASM_OR(XN_WASM(i32x4_min, a, b), xn_select_i32(a < b, a, b)));
}

XN_INLINE xn_i32 xn_max_i32(xn_i32 a, xn_i32 b) {
    return (xn_i32)XN_BY_SET(_mm512_max_epi32((__m512i)a, (__m512i)b),
                             _mm256_max_epi32((__m256i)a, (__m256i)b), vmaxq_s32((int32x4_t)a, (int32x4_t)b),
                             XN_WASM_OR(XN_WASM(i32x4_max, a, b), xn_select_i32(a > b, a, b)));
}

/* NaN gives `low`. */
XN_INLINE xn_f32 xn_clamp_f32(xn_f32 value, xn_f32 low, xn_f32 high) {
    return xn_min_f32(xn_max_f32(value, low), high);
}
XN_INLINE xn_i32 xn_clamp_i32(xn_i32 value, xn_i32 low, xn_i32 high) {
    return xn_min_i32(xn_max_i32(value, low), high);
}

/* a * b + c */
XN_INLINE xn_f32 xn_fma(xn_f32 a, xn_f32 b, xn_f32 c) {
    return (xn_f32)XN_BY_SET(_mm512_fmadd_ps(a, b, c), _mm256_fmadd_ps(a, b, c),
                             vfmaq_f32((float32x4_t)c, (float32x4_t)a, (float32x4_t)b), a * b + c);
}

XN_INLINE xn_f32 xn_abs_f32(xn_f32 value) { return (xn_f32)((xn_i32)value & INT32_MAX); }
XN_INLINE xn_f32 xn_to_f32(xn_i32 value) { return __builtin_convertvector(value, xn_f32); }

/* Rounds towards zero. The value must fit, so clamp first where it may not. */
XN_INLINE xn_i32 xn_truncate(xn_f32 value) { return __builtin_convertvector(value, xn_i32); }

/* Without optimisation, GCC's rounding intrinsics are macros that trip this warning. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"

/* To the nearest whole number, ties to even. */
XN_INLINE xn_f32 xn_round(xn_f32 value) {
    return (xn_f32)XN_BY_SET(
        _mm512_roundscale_ps(value, 8), _mm256_round_ps(value, 8), vrndnq_f32((float32x4_t)value),
        XN_WASM_OR(wasm_f32x4_nearest((v128_t)value),
                   xn_select_f32(xn_abs_f32(value) < 0x1p23f,
                                 (xn_f32)((xn_i32)(xn_abs_f32(value) + 0x1p23f - 0x1p23f) |
                                          ((xn_i32)value & INT32_MIN)),
                                 value)));
}

XN_INLINE xn_f32 xn_floor(xn_f32 value) {
    return (xn_f32)XN_BY_SET(
        _mm512_roundscale_ps(value, 9), _mm256_round_ps(value, 9), vrndmq_f32((float32x4_t)value),
        XN_WASM_OR(wasm_f32x4_floor((v128_t)value),
                   xn_select_f32(xn_round(value) > value, xn_round(value) - 1.0f, xn_round(value))));
}

#pragma GCC diagnostic pop

XN_INLINE xn_f32 xn_sqrt(xn_f32 value) {
    return (xn_f32)XN_BY_SET(_mm512_sqrt_ps(value), _mm256_sqrt_ps(value), vsqrtq_f32((float32x4_t)value),
                             XN_WASM_OR(wasm_f32x4_sqrt((v128_t)value),
                                        ((xn_f32){__builtin_sqrtf(value[0]), __builtin_sqrtf(value[1]),
                                                  __builtin_sqrtf(value[2]), __builtin_sqrtf(value[3])})));
}

#endif

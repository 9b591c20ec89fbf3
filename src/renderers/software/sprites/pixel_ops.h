/* Vector operations on packed pixels that only the sprite kernels need. Each gives the same bits on
 * every instruction set. Those that widen or narrow work within groups of four pixels. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_PIXEL_OPS_H
#define XN_RENDERERS_SOFTWARE_SPRITES_PIXEL_OPS_H

#include "renderers/software/records.h"

#if defined(XN_SIMD_AVX512)
#define XN_X86(operation, a, b) _mm512_##operation((__m512i)(a), (__m512i)(b))
#elif defined(XN_SIMD_AVX2)
#define XN_X86(operation, a, b) _mm256_##operation((__m256i)(a), (__m256i)(b))
#endif

#define XN_BY_FAMILY(x86, neon, portable) XN_BY_SET(x86, x86, neon, portable)

/* The portable build uses SSE2 where compilers make poor code of the plain form: every x86-64 has it. */
#ifdef __SSE2__
#include <emmintrin.h>
#define XN_BASELINE(sse2, wasm, plain) (sse2)
#else
#define XN_BASELINE(sse2, wasm, plain) XN_WASM_OR(wasm, plain)
#endif

typedef int32_t xn_wide_i32 __attribute__((vector_size(XN_WIDTH * 8)));

/* Keeps the compiler from loading again at each use, which is slow across cache lines. */
XN_INLINE xn_u32 xn_load_once(const void *memory) {
    xn_u32 value = xn_load(memory);
#ifdef XN_X86
    __asm__("" : "+v"(value));
#endif
    return value;
}

/* a * b / 32768, rounded. They must not both be -32768. */
XN_INLINE xn_i16 xn_scale_i16(xn_i16 a, xn_i16 b) {
    return (xn_i16)XN_BY_FAMILY(
        XN_X86(mulhrs_epi16, a, b), vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b),
        XN_BASELINE(
            (xn_u16)_mm_mulhi_epi16((__m128i)a, (__m128i)b) * 2 +
                (xn_u16)_mm_avg_epu16((__m128i)((xn_u16)a * (xn_u16)b >> 14), _mm_setzero_si128()),
            XN_WASM(i16x8_q15mulr_sat, a, b),
            __builtin_convertvector(
                (__builtin_convertvector(a, xn_wide_i32) * __builtin_convertvector(b, xn_wide_i32) + 16384) >>
                    15,
                xn_i16)));
}

/* Adds bytes, stopping at 255. */
XN_INLINE xn_u32 xn_add_bytes(xn_u32 a, xn_u32 b) {
    return (xn_u32)XN_BY_FAMILY(XN_X86(adds_epu8, a, b), vqaddq_u8((uint8x16_t)a, (uint8x16_t)b),
                                XN_BASELINE(_mm_adds_epu8((__m128i)a, (__m128i)b),
                                            XN_WASM(u8x16_add_sat, a, b),
                                            ((xn_u8)a + (xn_u8)b) | (xn_u8)((xn_u8)a + (xn_u8)b < (xn_u8)a)));
}

/* One of each pixel's bytes in both its low bytes, and another in both its high ones. */
XN_INLINE xn_u16 xn_double_bytes(xn_u32 pixels, uint32_t low, uint32_t high) {
    __attribute__((unused)) xn_u32 places = ((xn_u32)xn_lane_numbers() & 3) * 0x04040404 +
                                            (low | high << 16) * 0x0101,
                                   picked = (pixels >> 8 * low & 255) | (pixels >> 8 * high & 255) << 16;
    return (xn_u16)XN_BY_FAMILY(XN_X86(shuffle_epi8, pixels, places),
                                vqtbl1q_u8((uint8x16_t)pixels, (uint8x16_t)places),
                                XN_WASM_OR(XN_WASM(i8x16_swizzle, pixels, places), picked | picked << 8));
}

/* Makes each two bytes from two numbers that are 0 to 255. */
XN_INLINE xn_u32 xn_join_bytes(xn_i16 even, xn_i16 odd) {
#if XN_WIDTH == 16
    xn_u32 places = ((xn_u32)xn_lane_numbers() & 3) * 0x04040404 + 0x02020000;
    return (xn_u32)_mm512_mask_shuffle_epi8((__m512i)even, UINT64_MAX / 3 * 2, (__m512i)odd, (__m512i)places);
#else
    return (xn_u32)even | (xn_u32)odd << 8;
#endif
}

/* Pixels at 16 bits a channel: the first two of each four, and the last two. */
typedef struct xn_halves {
    xn_i16 low, high;
} xn_halves;

/* The low 16 bits of each lane, for each of its pixel's four channels. */
XN_INLINE xn_halves xn_spread_words(xn_u32 lanes) {
#ifdef XN_X86
    xn_u32 places = ((xn_u32)xn_lane_numbers() & 2) * 0x02020202 + 0x01000100;
    return (xn_halves){(xn_i16)XN_X86(shuffle_epi8, lanes, places),
                       (xn_i16)XN_X86(shuffle_epi8, lanes, places + 0x08080808)};
#else
    xn_i16 words = (xn_i16)lanes;
    return (xn_halves){__builtin_shufflevector(words, words, 0, 0, 0, 0, 2, 2, 2, 2),
                       __builtin_shufflevector(words, words, 4, 4, 4, 4, 6, 6, 6, 6)};
#endif
}

/* For each channel, (a - 128) times its weight's low byte plus (b - 128) times its high byte. The two
 * bytes add up to 255. */
XN_INLINE xn_halves xn_weigh(xn_u32 a, xn_u32 b, xn_halves weights) {
#ifdef XN_X86
    a ^= 0x80808080;
    b ^= 0x80808080;
    return (xn_halves){(xn_i16)XN_X86(maddubs_epi16, weights.low, XN_X86(unpacklo_epi8, a, b)),
                       (xn_i16)XN_X86(maddubs_epi16, weights.high, XN_X86(unpackhi_epi8, a, b))};
#else
    xn_u16 low = (xn_u16)__builtin_shufflevector((xn_u8)a, (xn_u8)b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21,
                                                 6, 22, 7, 23);
    xn_u16 high = (xn_u16)__builtin_shufflevector((xn_u8)a, (xn_u8)b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28,
                                                  13, 29, 14, 30, 15, 31);
    xn_u16 low_weights = (xn_u16)weights.low, high_weights = (xn_u16)weights.high;
    return (xn_halves){
        (xn_i16)((low & 255) * (low_weights & 255) + (low >> 8) * (low_weights >> 8) - 128 * 255),
        (xn_i16)((high & 255) * (high_weights & 255) + (high >> 8) * (high_weights >> 8) - 128 * 255)};
#endif
}

/* Every value must be 0 to 255. */
XN_INLINE xn_u32 xn_narrow(xn_i16 low, xn_i16 high) {
    return (xn_u32)XN_BY_FAMILY(
        XN_X86(packus_epi16, low, high), vuzp1q_u8((uint8x16_t)low, (uint8x16_t)high),
        XN_BASELINE(_mm_packus_epi16((__m128i)low, (__m128i)high), XN_WASM(u8x16_narrow_i16x8, low, high),
                    __builtin_shufflevector((xn_u8)low, (xn_u8)high, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20,
                                            22, 24, 26, 28, 30)));
}

XN_INLINE xn_u32 xn_gather_texels(const uint32_t *texels, xn_i32 places) {
    xn_u32 gathered = {0};
    for (int lane = 0; lane < XN_WIDTH; lane++) gathered[lane] = texels[(uint32_t)places[lane]];
    return gathered;
}

/* A gather for places below 2 * XN_WIDTH. It may read that many texels. */
XN_INLINE xn_u32 xn_pick_texels(const uint32_t *texels, xn_i32 places) {
    __attribute__((unused)) xn_u32 first = xn_load(texels), second = xn_load(texels + XN_WIDTH);
    return (xn_u32)XN_BY_SET(_mm512_permutex2var_epi32((__m512i)first, (__m512i)places, (__m512i)second),
                             _mm256_blendv_ps(_mm256_permutevar8x32_ps((__m256)first, (__m256i)places),
                                              _mm256_permutevar8x32_ps((__m256)second, (__m256i)places),
                                              (__m256)(places << 28)),
                             vqtbl2q_u8((uint8x16x2_t){{(uint8x16_t)first, (uint8x16_t)second}},
                                        (uint8x16_t)((xn_u32)places * 0x04040404 + 0x03020100)),
                             xn_gather_texels(texels, places));
}

/* A block is four pixels wide and as many rows high as fill a vector. */
enum { XN_BLOCK_WIDTH = 4, XN_BLOCK_HEIGHT = XN_WIDTH / XN_BLOCK_WIDTH };

typedef struct xn_texel_pairs {
    xn_u32 left, right;
} xn_texel_pairs;

/* Gathers each place's texel and its right neighbour with one load. */
XN_INLINE xn_texel_pairs xn_gather_pairs(const uint32_t *texels, const uint32_t places[XN_WIDTH]) {
    typedef uint64_t two_pairs __attribute__((vector_size(16)));
    xn_four_words halves[2][XN_BLOCK_HEIGHT];
#pragma GCC unroll 8
    for (size_t i = 0; i < XN_WIDTH / 2; i++) {
        uint64_t first, second;
        memcpy(&first, texels + places[2 * i], sizeof first);
        memcpy(&second, texels + places[2 * i + 1], sizeof second);
        halves[i % 2][i / 2] = (xn_four_words)(two_pairs){first, second};
    }
    xn_f32 low = (xn_f32)xn_join_fours(halves[0]), high = (xn_f32)xn_join_fours(halves[1]);
    return (xn_texel_pairs){(xn_u32)__builtin_shufflevector(low, high, XN_IN_FOURS(0, 2, 4, 6)),
                            (xn_u32)__builtin_shufflevector(low, high, XN_IN_FOURS(1, 3, 5, 7))};
}

#endif

/* Moving values between lanes and memory, and the sums on corners that culling and set-up share. */
#ifndef XN_RENDERERS_SOFTWARE_TRIANGLES_LANES_H
#define XN_RENDERERS_SOFTWARE_TRIANGLES_LANES_H

#include "renderers/software/records.h"
#include "renderers/software/triangles/shader.h"

XN_INLINE uint32_t xn_count_bits(uint32_t bits) { return (uint32_t)__builtin_popcount(bits); }

/* A bit for each lane that is not negative. */
XN_INLINE uint32_t xn_unsigned_lanes(xn_i32 values) {
#if XN_WIDTH == 16
    return _mm512_cmpge_epi32_mask((__m512i)values, _mm512_setzero_si512());
#elif XN_WIDTH == 8
    return xn_mask_bits(values) ^ XN_ALL_LANES;
#else
    return xn_mask_bits(values >= 0);
#endif
}

XN_INLINE xn_u32 xn_select_bits(uint32_t bits, xn_u32 yes, xn_u32 no) {
#if XN_WIDTH == 16
    return (xn_u32)_mm512_mask_mov_epi32((__m512i)no, (__mmask16)bits, (__m512i)yes);
#else
    return (xn_u32)xn_select_i32(xn_mask_of_bits(bits), (xn_i32)yes, (xn_i32)no);
#endif
}

XN_INLINE uint32_t xn_nth_word(const void *words, size_t index) {
    return xn_word_at((const uint32_t *)words + index);
}

/* Each lane takes the value in the lane that it names. */
XN_INLINE xn_u32 xn_permute(xn_u32 values, xn_u32 lanes) {
    return (xn_u32)XN_BY_SET(
        _mm512_permutexvar_epi32((__m512i)lanes, (__m512i)values),
        _mm256_permutevar8x32_epi32((__m256i)values, (__m256i)lanes),
        vqtbl1q_u8((uint8x16_t)values, (uint8x16_t)(lanes * 0x04040404 + 0x03020100)),
        XN_WASM_OR(XN_WASM(i8x16_swizzle, values, lanes * 0x04040404 + 0x03020100),
                   ((xn_u32){values[lanes[0]], values[lanes[1]], values[lanes[2]], values[lanes[3]]})));
}

#if XN_WIDTH == 8
XN_INLINE uint64_t xn_byte_mask(uint32_t bits) { return _pdep_u64(bits, 0x0101010101010101) * 255; }

XN_INLINE xn_u32 xn_permute_by_bytes(xn_u32 values, uint64_t lanes) {
    return xn_permute(values, (xn_u32)_mm256_cvtepu8_epi32(_mm_cvtsi64_si128((int64_t)lanes)));
}
#endif

/* Moves the lanes that `bits` names to the front. The others get anything. */
XN_INLINE xn_u32 xn_pack(uint32_t bits, xn_u32 values) {
#if XN_WIDTH == 16
    return (xn_u32)_mm512_mask_compress_epi32((__m512i)values, (__mmask16)bits, (__m512i)values);
#elif XN_WIDTH == 8
    return xn_permute_by_bytes(values, _pext_u64(0x0706050403020100, xn_byte_mask(bits)));
#else
    uint32_t from_second = bits & (bits - 1), from_third = from_second & (from_second - 1);
    return (xn_u32){values[__builtin_ctz(bits | 8)], values[__builtin_ctz(from_second | 8)],
                    values[__builtin_ctz(from_third | 8)], values[3]};
#endif
}

/* Writes each lane's two words next to each other. */
XN_INLINE void xn_store_pairs(void *memory, xn_u32 first, xn_u32 second) {
    xn_u32 low, high;
    xn_zip(first, second, &low, &high);
    xn_store(memory, low);
    xn_store((uint32_t *)memory + XN_WIDTH, high);
}

/* The reverse of xn_pack. It may read a whole vector, and the other lanes get anything. */
XN_INLINE xn_u32 xn_load_packed(const uint32_t *packed, uint32_t bits) {
#if XN_WIDTH == 16
    return (xn_u32)_mm512_mask_expand_epi32((__m512i)xn_load(packed), (__mmask16)bits,
                                            (__m512i)xn_load(packed));
#elif XN_WIDTH == 8
    return xn_permute_by_bytes(xn_load(packed), _pdep_u64(0x0706050403020100, xn_byte_mask(bits)));
#else
    uint32_t second = bits & 1, third = second + (bits >> 1 & 1), fourth = third + (bits >> 2 & 1);
    return (xn_u32){packed[0], packed[second], packed[third], packed[fourth]};
#endif
}

/* One triangle in each lane. */
typedef struct xn_sw_corners {
    xn_i32 x[3], y[3];
    xn_f32 z[3], q[3];
} xn_sw_corners;

/* Takes the heads of vertices, and counts from the pixel at `x` and `y`. */
XN_INLINE void xn_sw_set_corner(xn_sw_corners *corners, int corner, const xn_u32 head[4], int x, int y) {
    corners->x[corner] = (xn_i32)head[0] - x * XN_SW_SUBPIXELS;
    corners->y[corner] = (xn_i32)head[1] - y * XN_SW_SUBPIXELS;
    corners->z[corner] = (xn_f32)head[2];
    corners->q[corner] = (xn_f32)head[3];
}

XN_INLINE void xn_sw_load_corner(xn_sw_corners *corners, int corner, const void *const vertices[XN_WIDTH],
                                 int x, int y) {
    xn_u32 head[4];
    xn_load_records(vertices, 0, head);
    xn_sw_set_corner(corners, corner, head, x, y);
}

/* Twice the area, positive if clockwise. The products need 46 bits. */
XN_INLINE xn_f32 xn_sw_signed_area(const xn_sw_corners *corners) {
    typedef double wide __attribute__((vector_size(XN_WIDTH * 8)));
    const xn_i32 *x = corners->x, *y = corners->y;
    return __builtin_convertvector(
        __builtin_convertvector(x[1] - x[0], wide) * __builtin_convertvector(y[2] - y[0], wide) -
            __builtin_convertvector(x[2] - x[0], wide) * __builtin_convertvector(y[1] - y[0], wide),
        xn_f32);
}

/* In pixels, with both ends included. */
typedef struct xn_sw_pixel_boxes {
    xn_i32 left, top, right, bottom;
} xn_sw_pixel_boxes;

XN_INLINE xn_i32 xn_sw_first_pixel(const xn_i32 at[3], int32_t reach, int32_t limit) {
    xn_i32 lowest = xn_min_i32(xn_min_i32(at[0], at[1]), at[2]);
    return xn_max_i32((lowest + (XN_SW_SUBPIXELS - 1 - reach)) >> XN_SW_SUBPIXEL_BITS, xn_splat_i32(limit));
}

XN_INLINE xn_i32 xn_sw_last_pixel(const xn_i32 at[3], int32_t reach, int32_t limit) {
    xn_i32 highest = xn_max_i32(xn_max_i32(at[0], at[1]), at[2]);
    return xn_min_i32((highest + (reach - 1)) >> XN_SW_SUBPIXEL_BITS, xn_splat_i32(limit));
}

/* No sample is further than this from its pixel's centre, on either axis. */
enum { XN_SW_SAMPLE_REACH = XN_SW_SUBPIXELS * 3 / 8 };

/* Bounds the pixels in `scissor` that each triangle may cover. Returns the lanes that have any. */
XN_INLINE uint32_t xn_sw_find_boxes(const xn_sw_corners *corners, xn_rect scissor, int samples,
                                    xn_sw_pixel_boxes *box) {
    int32_t reach = samples > 1 ? XN_SW_SAMPLE_REACH : 0;
    box->left = xn_sw_first_pixel(corners->x, reach, scissor.x);
    box->top = xn_sw_first_pixel(corners->y, reach, scissor.y);
    box->right = xn_sw_last_pixel(corners->x, reach, scissor.x + scissor.width - 1);
    box->bottom = xn_sw_last_pixel(corners->y, reach, scissor.y + scissor.height - 1);
    return xn_unsigned_lanes((box->right - box->left) | (box->bottom - box->top));
}

#endif

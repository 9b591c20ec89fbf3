/* The arithmetic of the stock sprite effect: filter, tint and blend. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_SHADE_H
#define XN_RENDERERS_SOFTWARE_SPRITES_SHADE_H

#include "renderers/software/sprites/pixel_ops.h"
#include "renderers/software/sprites/round.h"

static const uint32_t XN_WHITE_TINT = UINT32_MAX;

/* 16-bit numbers for the red and blue bytes, and for the green and alpha ones. As factors, 32767 is 1. */
typedef struct xn_factors {
    xn_i16 even, odd;
} xn_factors;

XN_INLINE xn_factors xn_channel_factors(xn_u32 pixels) {
    return (xn_factors){(xn_i16)(xn_double_bytes(pixels, 0, 2) >> 1),
                        (xn_i16)(xn_double_bytes(pixels, 1, 3) >> 1)};
}

XN_INLINE xn_factors xn_alpha_factors(xn_u32 pixels) {
    xn_i16 factor = (xn_i16)(xn_double_bytes(pixels, 3, 3) >> 1);
    return (xn_factors){factor, factor};
}

XN_INLINE xn_factors xn_multiply_apart(xn_u32 pixels, xn_factors factors) {
    return (xn_factors){xn_scale_i16((xn_i16)((xn_u16)pixels & 255), factors.even),
                        xn_scale_i16((xn_i16)((xn_u16)pixels >> 8), factors.odd)};
}

XN_INLINE xn_u32 xn_multiply(xn_u32 pixels, xn_factors factors) {
    xn_factors product = xn_multiply_apart(pixels, factors);
    return xn_join_bytes(product.even, product.odd);
}

/* Multiplies by one less the alpha, which is in both bytes of each word. */
XN_INLINE xn_factors xn_fade_apart(xn_u32 pixels, xn_u16 doubled_alpha) {
#ifdef XN_X86
    /* Both sides are negated, which takes an operation less. */
    xn_i16 factor = (xn_i16)XN_X86(avg_epu16, doubled_alpha, xn_splat_i32(-1));
    return (xn_factors){
        xn_scale_i16((xn_i16)XN_X86(maddubs_epi16, pixels, xn_splat_u32(0x00ff00ff)), factor),
        xn_scale_i16((xn_i16)XN_X86(maddubs_epi16, pixels, xn_splat_u32(0xff00ff00)), factor)};
#else
    /* 32,768 does not fit, and 32,767 gives the same. */
    xn_i16 factor = (xn_i16)(32768 - (doubled_alpha >> 1)) + (xn_i16)(doubled_alpha == 0);
    return xn_multiply_apart(pixels, (xn_factors){factor, factor});
#endif
}

/* Lanes outside `covered` keep the destination. */
XN_INLINE xn_u32 xn_blend(xn_sprite_blend blend, xn_u32 source, xn_u32 destination, xn_i32 covered) {
    if (blend == XN_SPRITE_OPAQUE) return (xn_u32)xn_select_i32(covered, (xn_i32)source, (xn_i32)destination);
    source &= (xn_u32)covered;
    if (blend != XN_SPRITE_ADDITIVE) {
        xn_factors faded = xn_fade_apart(destination, xn_double_bytes(source, 3, 3));
        destination = xn_join_bytes(faded.even, faded.odd);
    }
    if (blend != XN_SPRITE_ALPHA) source = xn_multiply(source, xn_alpha_factors(source));
    return xn_add_bytes(source, destination);
}

/* Linear filtering weighs across with xn_weigh, and then down. The second step also tints, and takes the
 * first one's scale and offset back out, so the result is rounded only once. */
typedef struct xn_filter_tint {
    xn_i16 scale, offset;
} xn_filter_tint;

XN_INLINE xn_filter_tint xn_make_filter_tint(uint32_t tint) {
    typedef uint64_t pixels __attribute__((vector_size(XN_WIDTH * 4)));
    uint64_t wide = (tint | (uint64_t)tint << 16) & 0x0000ffff0000ffffu;
    xn_i16 factors = (xn_i16)((xn_u16)((pixels){0} + ((wide | wide << 8) & 0x00ff00ff00ff00ffu)) * 257 >> 1);
    /* Results have seven fraction bits, and 16448 / 32768 is 128 / 255. */
    return (xn_filter_tint){xn_scale_i16(factors, (xn_i16){0} + 16448),
                            xn_scale_i16(factors, (xn_i16){0} + (128 << 7)) + 64};
}

/* Fractions are below XN_FRACTION_ONE. */
XN_INLINE xn_halves xn_weights_across(xn_i32 fractions) {
    xn_u16 right = (xn_u16)xn_scale_i16((xn_i16)fractions, (xn_i16){0} + 255);
    return xn_spread_words((xn_u32)(right * 255 + 255));
}

XN_INLINE xn_i16 xn_filter_half_down(xn_i16 above, xn_i16 below, xn_i16 fraction, xn_filter_tint tint) {
    xn_i16 lower = xn_scale_i16(tint.scale, fraction);
    return (xn_scale_i16(above, tint.scale - lower) + tint.offset + xn_scale_i16(below, lower)) >> 7;
}

XN_INLINE xn_u32 xn_filter_down(xn_halves above, xn_halves below, xn_halves fractions, xn_filter_tint tint) {
    return xn_narrow(xn_filter_half_down(above.low, below.low, fractions.low, tint),
                     xn_filter_half_down(above.high, below.high, fractions.high, tint));
}

/* The lanes of a strip that has `width` pixels left. */
XN_INLINE xn_i32 xn_first_lanes(int width) {
    static const int32_t window[32] = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    return (xn_i32)xn_load(window + 16 - XN_MIN(width, 16));
}

XN_INLINE void xn_blend_into(xn_sprite_blend blend, uint32_t *pixels, xn_u32 source, xn_i32 covered) {
    xn_store(pixels, xn_blend(blend, source, xn_load_once(pixels), covered));
}

/* The same as tinting and then blending, but the commonest blend need not pack the pixels in between. */
XN_INLINE void xn_tint_into(xn_sprite_blend blend, uint32_t *pixels, xn_u32 source, xn_factors tint,
                            xn_i32 covered) {
    if (blend != XN_SPRITE_ALPHA) {
        xn_blend_into(blend, pixels, xn_multiply(source, tint), covered);
        return;
    }
    xn_factors over = xn_multiply_apart(source & (xn_u32)covered, tint);
    xn_factors under = xn_fade_apart(xn_load_once(pixels), xn_double_bytes((xn_u32)over.odd, 2, 2));
    xn_store(pixels, xn_join_bytes((xn_i16)xn_add_bytes((xn_u32)over.even, (xn_u32)under.even),
                                   (xn_i16)xn_add_bytes((xn_u32)over.odd, (xn_u32)under.odd)));
}

/* The part of a sprite that lies in one tile. */
typedef struct xn_piece {
    uint32_t *pixels; /* its first, in the tile's buffer */
    int x, y;         /* of that pixel, in the target */
    int width, height;
} xn_piece;

/* Runs `statement` with `blend` as a constant, so that each blend gets a loop of its own. */
#define XN_FOR_BLEND(value, statement)                                                                       \
    do {                                                                                                     \
        if ((value) == XN_SPRITE_ALPHA) {                                                                    \
            const xn_sprite_blend blend = XN_SPRITE_ALPHA;                                                   \
            statement;                                                                                       \
        } else if ((value) == XN_SPRITE_ADDITIVE) {                                                          \
            const xn_sprite_blend blend = XN_SPRITE_ADDITIVE;                                                \
            statement;                                                                                       \
        } else if ((value) == XN_SPRITE_OPAQUE) {                                                            \
            const xn_sprite_blend blend = XN_SPRITE_OPAQUE;                                                  \
            statement;                                                                                       \
        } else {                                                                                             \
            const xn_sprite_blend blend = XN_SPRITE_NON_PREMULTIPLIED;                                       \
            statement;                                                                                       \
        }                                                                                                    \
    } while (0)

#endif

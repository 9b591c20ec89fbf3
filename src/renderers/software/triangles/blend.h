/* Every blend state, on pixels of four bytes. */
#ifndef XN_RENDERERS_SOFTWARE_TRIANGLES_BLEND_H
#define XN_RENDERERS_SOFTWARE_TRIANGLES_BLEND_H

#include "renderers/software/triangles/lanes.h"
#include "renderers/software/triangles/pipeline.h"

XN_INLINE xn_u16 xn_sw_lesser(xn_u16 a, xn_u16 b) {
    return (xn_u16)XN_BY_SET(_mm512_min_epu16((__m512i)a, (__m512i)b),
                             _mm256_min_epu16((__m256i)a, (__m256i)b),
                             vminq_u16((uint16x8_t)a, (uint16x8_t)b),
                             XN_WASM_OR(XN_WASM(u16x8_min, a, b), b ^ ((a ^ b) & (xn_u16)(a < b))));
}

/* Each pixel's alpha in all its bytes. */
XN_INLINE xn_u32 xn_sw_spread_alpha(xn_u32 pixels) {
    xn_u32 pair = pixels >> 24 | (pixels >> 8 & 0x00ff0000);
    return pair | pair << 8;
}

/* Whether a factor needs more than the source's alpha. No preset does. */
XN_INLINE bool xn_sw_factor_is_unusual(const xn_sw_factor_masks *masks) {
    return masks->source | masks->destination | masks->destination_alpha | masks->saturation |
           masks->constant;
}

XN_INLINE xn_u32 xn_sw_factor(const xn_sw_factor_masks *masks, bool is_unusual, xn_u32 source,
                              xn_u32 destination, uint32_t constant) {
    xn_u32 source_alpha = xn_sw_spread_alpha(source), factor = source_alpha & masks->source_alpha;
    if (is_unusual) {
        xn_u32 destination_alpha = xn_sw_spread_alpha(destination);
        xn_u32 saturation = (xn_u32)xn_sw_lesser((xn_u16)source_alpha, (xn_u16)~destination_alpha);
        factor |= (source & masks->source) | (destination & masks->destination) |
                  (destination_alpha & masks->destination_alpha) | (saturation & masks->saturation) |
                  (constant & masks->constant);
    }
    return factor ^ masks->invert;
}

/* Takes two products of bytes, and gives a byte. */
XN_INLINE xn_u16 xn_sw_combine(xn_blend_function function, xn_u16 source, xn_u16 destination) {
    xn_u16 lesser = xn_sw_lesser(source, destination), result;
    switch (function) {
    case XN_FUNCTION_SUBTRACT: result = source - lesser; break;
    case XN_FUNCTION_REVERSE_SUBTRACT: result = destination - lesser; break;
    case XN_FUNCTION_MIN: result = lesser; break;
    case XN_FUNCTION_MAX: result = source ^ destination ^ lesser; break;
    default: result = source + xn_sw_lesser(destination, 255 * 255 - source);
    }
    result += 128;
    return (result + (result >> 8)) >> 8;
}

XN_INLINE bool xn_sw_blend_is_unusual(const xn_sw_pipeline *pipeline) {
    return xn_sw_factor_is_unusual(&pipeline->source_factor) ||
           xn_sw_factor_is_unusual(&pipeline->destination_factor) ||
           pipeline->desc.color_blend.function != XN_FUNCTION_ADD ||
           pipeline->desc.alpha_blend.function != XN_FUNCTION_ADD;
}

XN_INLINE xn_u32 xn_sw_blend(const xn_sw_pipeline *pipeline, bool is_unusual, xn_u32 source,
                             xn_u32 destination, uint32_t constant) {
    xn_u16 s = (xn_u16)source, d = (xn_u16)destination;
    xn_u16 s_factor =
        (xn_u16)xn_sw_factor(&pipeline->source_factor, is_unusual, source, destination, constant);
    xn_u16 d_factor =
        (xn_u16)xn_sw_factor(&pipeline->destination_factor, is_unusual, source, destination, constant);
    xn_blend_function color = is_unusual ? pipeline->desc.color_blend.function : XN_FUNCTION_ADD;
    xn_blend_function alpha = is_unusual ? pipeline->desc.alpha_blend.function : XN_FUNCTION_ADD;
    xn_u16 odd_source = (s >> 8) * (s_factor >> 8), odd_destination = (d >> 8) * (d_factor >> 8);
    xn_u16 red_blue = xn_sw_combine(color, (s & 255) * (s_factor & 255), (d & 255) * (d_factor & 255));
    xn_u32 green_alpha = (xn_u32)xn_sw_combine(color, odd_source, odd_destination);
    if (alpha != color)
        green_alpha =
            (green_alpha & 0xffff) | ((xn_u32)xn_sw_combine(alpha, odd_source, odd_destination) & 0xffff0000);
    return (xn_u32)red_blue | green_alpha << 8;
}

#endif

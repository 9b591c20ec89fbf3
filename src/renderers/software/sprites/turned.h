/* The kernel for any sprite. It goes over small blocks, which fit a slanted edge better than strips. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_TURNED_H
#define XN_RENDERERS_SOFTWARE_SPRITES_TURNED_H

#include "renderers/software/sprites/fetch.h"

XN_INLINE void xn_map_turned(const xn_sw_run *run, const xn_sprite_record *record, xn_quad quad,
                             xn_piece piece, xn_coordinate map[2]) {
    double right_x = (double)quad.x[1] - quad.x[0], right_y = (double)quad.y[1] - quad.y[0],
           down_x = (double)quad.x[3] - quad.x[0], down_y = (double)quad.y[3] - quad.y[0];
    double x = piece.x + 0.5 - quad.x[0] * (1.0 / XN_SUBPIXELS),
           y = piece.y + 0.5 - quad.y[0] * (1.0 / XN_SUBPIXELS), inverse = XN_SUBPIXELS / xn_quad_area(quad);
    double across = (x * down_y - y * down_x) * inverse, down = (y * right_x - x * right_y) * inverse,
           nudge = run->sprites->nudge * XN_SUBPIXELS;
    if (nudge != 0) {
        across += nudge / sqrt(right_x * right_x + right_y * right_y);
        down += nudge / sqrt(down_x * down_x + down_y * down_y);
    }
    map[0] = xn_map_side(record, run->sprites, 0, across, down_y * inverse, -down_x * inverse);
    map[1] = xn_map_side(record, run->sprites, 1, down, -right_y * inverse, right_x * inverse);
}

XN_INLINE xn_u32 xn_sample_block(xn_fetch fetch, bool linear, const xn_block_sampler *sampler, uint32_t tint,
                                 xn_block block) {
    xn_block_taps taps = xn_fetch_block(fetch, linear, sampler, block);
    if (!linear) return xn_multiply(taps.above.left, xn_channel_factors(xn_splat_u32(tint)));
    xn_halves weights = xn_weights_across(taps.across);
    return xn_filter_down(xn_weigh(taps.above.left, taps.above.right, weights),
                          xn_weigh(taps.below.left, taps.below.right, weights),
                          xn_spread_words((xn_u32)taps.down), xn_make_filter_tint(tint));
}

XN_INLINE void xn_blend_block(xn_sprite_blend blend, uint32_t *pixels, xn_block block, xn_u32 color) {
    pixels += block.y * XN_SPRITE_TILE_PITCH + block.x;
    xn_store_fours(
        pixels, XN_SPRITE_TILE_PITCH,
        xn_blend(blend, color, xn_load_fours(pixels, XN_SPRITE_TILE_PITCH), xn_mask_of_bits(block.covered)));
}

/* Blocks are sampled a few at a time and then blended: two short loops overlap better than one long one. */
enum { XN_BLOCKS_AT_ONCE = 32 };

XN_INLINE void xn_sample_blocks_by(xn_fetch fetch, bool linear, const xn_block_sampler *sampler,
                                   uint32_t tint, const xn_block *blocks, int count, xn_u32 *colors) {
    const xn_block_sampler own = *sampler;
    for (int i = 0; i < count; i++) colors[i] = xn_sample_block(fetch, linear, &own, tint, blocks[i]);
}

XN_INLINE void xn_sample_blocks(bool linear, const xn_block_sampler *sampler, uint32_t tint,
                                const xn_block *blocks, int count, xn_u32 *colors) {
    xn_fetch fetch = sampler->fetch;
    if (fetch == XN_FETCH_WINDOW && linear)
        xn_sample_blocks_by(XN_FETCH_WINDOW, true, sampler, tint, blocks, count, colors);
    else if (fetch == XN_FETCH_WINDOW)
        xn_sample_blocks_by(XN_FETCH_WINDOW, false, sampler, tint, blocks, count, colors);
    else if (fetch == XN_FETCH_CLAMPED)
        xn_sample_blocks_by(XN_FETCH_CLAMPED, linear, sampler, tint, blocks, count, colors);
    else
        xn_sample_blocks_by(XN_FETCH_ANY, linear, sampler, tint, blocks, count, colors);
}

XN_NOINLINE void xn_mix_in_next_level(const xn_level_sampler *next, xn_detail detail, uint32_t tint,
                                      xn_piece piece, const xn_block *blocks, int count, xn_u32 *colors) {
    xn_u32 smaller[XN_BLOCKS_AT_ONCE];
    xn_block_sampler sampler = xn_make_block_sampler(next, piece);
    xn_sample_blocks(detail.linear, &sampler, tint, blocks, count, smaller);
    xn_halves weights = xn_weights_across(xn_splat_i32(detail.next_share << (XN_FRACTION_BITS - 8)));
    for (int i = 0; i < count; i++) {
        xn_halves mixed = xn_weigh(colors[i], smaller[i], weights);
        colors[i] = xn_filter_down(mixed, mixed, (xn_halves){0}, xn_make_filter_tint(XN_WHITE_TINT));
    }
}

/* `samplers` has a second level if the detail shares one. */
XN_INLINE void xn_draw_turned(xn_sprite_blend mode, xn_detail detail, uint32_t tint,
                              const xn_level_sampler *samplers, xn_quad quad, xn_piece piece) {
    xn_block list[XN_BLOCKS_A_TILE + 1];
    const xn_block *end = xn_list_blocks(quad, piece, list);
    xn_block_sampler sampler = xn_make_block_sampler(samplers, piece);
    int count;
    for (const xn_block *blocks = list; blocks < end; blocks += count) {
        count = (int)XN_MIN(end - blocks, XN_BLOCKS_AT_ONCE);
        xn_u32 colors[XN_BLOCKS_AT_ONCE];
        xn_sample_blocks(detail.linear, &sampler, tint, blocks, count, colors);
        if (detail.next_share) xn_mix_in_next_level(samplers + 1, detail, tint, piece, blocks, count, colors);
        XN_FOR_BLEND(mode, for (int i = 0; i < count; i++)
                               xn_blend_block(blend, piece.pixels, blocks[i], colors[i]));
    }
}

#endif

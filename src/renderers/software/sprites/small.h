/* The kernel for small upright sprites, such as particles. Placing has already mapped them. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_SMALL_H
#define XN_RENDERERS_SOFTWARE_SPRITES_SMALL_H

#include "renderers/software/sprites/turned.h"

XN_INLINE xn_fixed_axis xn_small_axis(const xn_placed_sprite *sprite, int axis, int first_pixel, int size) {
    int32_t step = sprite->axes[axis].per_pixel;
    return xn_make_fixed_axis(
        (uint32_t)(sprite->axes[axis].at_first + (first_pixel - sprite->box[axis]) * step), axis ? 0 : step,
        axis ? step : 0, 0, (size - 1) * XN_FRACTION_ONE);
}

/* The lanes of a block that has that many columns and rows left. */
XN_INLINE uint16_t xn_block_corner(int columns, int rows) {
    uint32_t in_every_row = ((1u << XN_MIN(columns, XN_BLOCK_WIDTH)) - 1) * 0x1111;
    return (uint16_t)(in_every_row & ((1u << XN_BLOCK_WIDTH * XN_MIN(rows, XN_BLOCK_HEIGHT)) - 1));
}

XN_INLINE void xn_draw_small_by(xn_fetch fetch, xn_sprite_blend blend, const xn_block_sampler *sampler,
                                uint32_t tint, xn_piece piece) {
    for (int x = 0, y = 0; y < piece.height;) {
        xn_block block = {(uint8_t)x, (uint8_t)y, xn_block_corner(piece.width - x, piece.height - y)};
        xn_blend_block(blend, piece.pixels, block, xn_sample_block(fetch, true, sampler, tint, block));
        x += XN_BLOCK_WIDTH;
        if (x >= piece.width) x = 0, y += XN_BLOCK_HEIGHT;
    }
}

XN_INLINE void xn_draw_small(xn_sprite_blend blend, const xn_placed_sprite *sprite, const xn_sw_level *level,
                             xn_piece piece) {
    const xn_block_sampler sampler =
        xn_make_clamped_sampler(level, xn_small_axis(sprite, 0, piece.x, level->width),
                                xn_small_axis(sprite, 1, piece.y, level->height));
    if (sampler.fetch == XN_FETCH_WINDOW)
        xn_draw_small_by(XN_FETCH_WINDOW, blend, &sampler, sprite->tint, piece);
    else
        xn_draw_small_by(XN_FETCH_CLAMPED, blend, &sampler, sprite->tint, piece);
}

#endif

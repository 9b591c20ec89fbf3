/* The kernel for a texture of one texel, which needs no sampling. Shapes are drawn with one. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_SOLID_H
#define XN_RENDERERS_SOFTWARE_SPRITES_SOLID_H

#include "renderers/software/sprites/turned.h"

XN_INLINE void xn_fill_piece(xn_sprite_blend blend, xn_u32 color, xn_piece piece) {
    for (int x = 0; x < piece.width; x += XN_WIDTH) {
        xn_i32 covered = xn_first_lanes(piece.width - x);
        for (ptrdiff_t y = 0; y < piece.height; y++)
            xn_blend_into(blend, piece.pixels + y * XN_SPRITE_TILE_PITCH + x, color, covered);
    }
}

XN_NOINLINE void xn_draw_solid(const xn_sw_run *run, const xn_placed_sprite *sprite, xn_piece piece) {
    xn_u32 color = xn_multiply(xn_splat_u32(*run->texture->levels->texels),
                               xn_channel_factors(xn_splat_u32(sprite->tint)));
    if (xn_kind_of(sprite) == XN_SPRITE_UPRIGHT) {
        XN_FOR_BLEND(run->blend, xn_fill_piece(blend, color, piece));
        return;
    }
    xn_block list[XN_BLOCKS_A_TILE + 1];
    const xn_block *end =
        xn_list_blocks(xn_sprite_corners(&run->sprites->records[sprite->record], run->sprites), piece, list);
    XN_FOR_BLEND(run->blend, for (const xn_block *block = list; block < end; block++)
                                 xn_blend_block(blend, piece.pixels, *block, color));
}

#endif

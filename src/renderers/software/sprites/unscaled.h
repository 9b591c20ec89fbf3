/* Kernels for sprites at their texture's size. They go down strips that are one vector wide. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_UNSCALED_H
#define XN_RENDERERS_SOFTWARE_SPRITES_UNSCALED_H

#include "renderers/software/sprites/shade.h"

XN_INLINE void xn_copy_strip(xn_sprite_blend blend, bool tinted, xn_factors tint, uint32_t *pixels,
                             int height, const uint32_t *texels, ptrdiff_t pitch, xn_i32 covered) {
    const uint32_t *end = pixels + (ptrdiff_t)height * XN_SPRITE_TILE_PITCH;
    do {
        xn_u32 source = xn_load_once(texels);
        if (tinted)
            xn_tint_into(blend, pixels, source, tint, covered);
        else
            xn_blend_into(blend, pixels, source, covered);
        texels += pitch;
    } while ((pixels += XN_SPRITE_TILE_PITCH) != end);
}

XN_INLINE void xn_copy_strips(xn_sprite_blend blend, bool tinted, uint32_t tint, xn_piece piece,
                              const uint32_t *texels, ptrdiff_t pitch) {
    xn_factors factors = xn_channel_factors(xn_splat_u32(tint));
    int x = 0;
    for (; x + XN_WIDTH <= piece.width; x += XN_WIDTH)
        xn_copy_strip(blend, tinted, factors, piece.pixels + x, piece.height, texels + x, pitch,
                      xn_splat_i32(-1));
    if (x < piece.width)
        xn_copy_strip(blend, tinted, factors, piece.pixels + x, piece.height, texels + x, pitch,
                      xn_first_lanes(piece.width - x));
}

XN_INLINE void xn_draw_copied(xn_sprite_blend blend, const xn_placed_sprite *sprite, const xn_sw_level *level,
                              xn_piece piece) {
    const uint32_t *texels = level->texels + (sprite->origin + piece.y * level->pitch + piece.x);
    if (sprite->tint == XN_WHITE_TINT)
        xn_copy_strips(blend, false, XN_WHITE_TINT, piece, texels, level->pitch);
    else
        xn_copy_strips(blend, true, sprite->tint, piece, texels, level->pitch);
}

/* At a clamped edge, the tap that lies outside gets no weight. */
XN_INLINE xn_halves xn_shifted_weights(const xn_placed_sprite *sprite, int x) {
    xn_i32 fractions = xn_splat_i32(sprite->x_fraction << (XN_FRACTION_BITS - 8)),
           columns = xn_lane_numbers() + x;
    if (sprite->edges & XN_EDGE_LEFT) fractions |= (columns == sprite->box[0]) & (XN_FRACTION_ONE - 1);
    if (sprite->edges & XN_EDGE_RIGHT) fractions &= columns != sprite->box[2] - 1;
    return xn_weights_across(fractions);
}

XN_INLINE void xn_draw_shifted(xn_sprite_blend blend, const xn_placed_sprite *sprite,
                               const xn_sw_level *level, xn_piece piece) {
    ptrdiff_t pitch = level->pitch;
    bool clamps_top = (sprite->edges & XN_EDGE_TOP) && piece.y == sprite->box[1];
    bool clamps_bottom = (sprite->edges & XN_EDGE_BOTTOM) && piece.y + piece.height == sprite->box[3];
    ptrdiff_t first_row = clamps_top * pitch, last_row = (piece.height - clamps_bottom) * pitch;
    xn_filter_tint tint = xn_make_filter_tint(sprite->tint);
    xn_i16 fraction = (xn_i16){0} + (int16_t)(sprite->y_fraction << (XN_FRACTION_BITS - 8));

    for (int x = 0; x < piece.width; x += XN_WIDTH) {
        const uint32_t *column = level->texels + (sprite->origin + piece.y * pitch + piece.x + x);
        xn_halves weights = xn_shifted_weights(sprite, piece.x + x);
        xn_halves above = xn_weigh(xn_load(column + first_row), xn_load(column + first_row + 1), weights);
        xn_i32 covered = xn_first_lanes(piece.width - x);
        uint32_t *pixels = piece.pixels + x;
        for (ptrdiff_t row = pitch, end = row + piece.height * pitch; row != end;
             row += pitch, pixels += XN_SPRITE_TILE_PITCH) {
            const uint32_t *texels = column + XN_MIN(row, last_row);
            xn_halves below = xn_weigh(xn_load(texels), xn_load(texels + 1), weights);
            xn_blend_into(blend, pixels, xn_filter_down(above, below, (xn_halves){fraction, fraction}, tint),
                          covered);
            above = below;
        }
    }
}

#endif

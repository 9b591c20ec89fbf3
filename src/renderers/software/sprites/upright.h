/* The kernel for sprites that are scaled, flipped or tiled, but not turned. A strip's columns are the
 * same in every row, so they are found once. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_UPRIGHT_H
#define XN_RENDERERS_SOFTWARE_SPRITES_UPRIGHT_H

#include "renderers/software/sprites/mapping.h"

XN_INLINE void xn_map_upright(const xn_sw_run *run, const xn_sprite_record *record, xn_quad quad,
                              xn_piece piece, xn_coordinate map[2]) {
    const xn_sprite_run *sprites = run->sprites;
    xn_f32x4 corners = __builtin_shufflevector(quad.x, quad.y, 0, 4, 2, 6) * (1.0f / XN_SUBPIXELS);
    double per_x = 1 / ((double)corners[2] - corners[0]), per_y = 1 / ((double)corners[3] - corners[1]);
    map[0] = xn_map_side(record, sprites, 0,
                         (piece.x + 0.5 - corners[0]) * per_x + sprites->nudge * fabs(per_x), per_x, 0);
    map[1] = xn_map_side(record, sprites, 1,
                         (piece.y + 0.5 - corners[1]) * per_y + sprites->nudge * fabs(per_y), 0, per_y);
}

/* For each row of the piece: where its two rows of texels start, and the second's share in both halves. */
typedef struct xn_row_taps {
    _Alignas(XN_CACHE_LINE) int32_t first[XN_SPRITE_TILE_HEIGHT];
    int32_t second[XN_SPRITE_TILE_HEIGHT], fraction[XN_SPRITE_TILE_HEIGHT];
} xn_row_taps;

XN_INLINE xn_u32 xn_fetch_columns(bool near, const uint32_t *row, xn_i32 columns) {
    return near ? xn_pick_texels(row, columns) : xn_gather_texels(row, columns);
}

XN_INLINE void xn_draw_upright_strip(xn_sprite_blend blend, bool linear, bool near, uint32_t tint,
                                     uint32_t *pixels, int height, const uint32_t *texels,
                                     const xn_row_taps *rows, xn_taps columns, xn_i32 covered) {
    xn_filter_tint filter_tint = xn_make_filter_tint(tint);
    xn_factors factors = xn_channel_factors(xn_splat_u32(tint));
    xn_halves weights = xn_weights_across(columns.fraction);
    for (int y = 0; y < height; y++, pixels += XN_SPRITE_TILE_PITCH) {
        const uint32_t *above = texels + rows->first[y], *below = texels + rows->second[y];
        xn_u32 source = xn_fetch_columns(near, above, columns.first);
        if (linear) {
            xn_i16 fraction = (xn_i16)xn_splat_i32(rows->fraction[y]);
            source = xn_filter_down(xn_weigh(source, xn_fetch_columns(near, above, columns.second), weights),
                                    xn_weigh(xn_fetch_columns(near, below, columns.first),
                                             xn_fetch_columns(near, below, columns.second), weights),
                                    (xn_halves){fraction, fraction}, filter_tint);
        } else if (tint != XN_WHITE_TINT) {
            source = xn_multiply(source, factors);
        }
        xn_blend_into(blend, pixels, source, covered);
    }
}

XN_INLINE void xn_draw_upright(xn_sprite_blend mode, bool linear, uint32_t tint,
                               const xn_level_sampler *sampler, xn_piece piece) {
    xn_row_taps rows;
    for (int y = 0; y < piece.height; y += XN_WIDTH) {
        xn_taps taps = xn_find_taps(&sampler->v, xn_to_f32(xn_lane_numbers() + y) * sampler->v.per_y +
                                                     sampler->v.at_first);
        xn_store(rows.first + y, (xn_u32)(taps.first * sampler->level->pitch));
        xn_store(rows.second + y, (xn_u32)(taps.second * sampler->level->pitch));
        xn_store(rows.fraction + y, (xn_u32)(taps.fraction | taps.fraction << 16));
    }
    for (int x = 0; x < piece.width; x += XN_WIDTH) {
        /* Lanes past the piece repeat its last column, so that they do not widen what the strip reads. */
        xn_i32 numbers = xn_min_i32(xn_lane_numbers() + x, xn_splat_i32(piece.width - 1)),
               covered = xn_first_lanes(piece.width - x);
        xn_taps columns =
            xn_find_taps(&sampler->u, xn_to_f32(numbers) * sampler->u.per_x + sampler->u.at_first);
        int start = XN_MIN(columns.first[0], columns.first[XN_WIDTH - 1]);
        xn_taps near = {columns.first - start, columns.second - start, columns.fraction};
        const uint32_t *texels = sampler->level->texels;
        if (xn_mask_bits(((near.first | near.second) & -2 * XN_WIDTH) != 0))
            xn_draw_upright_strip(mode, linear, false, tint, piece.pixels + x, piece.height, texels, &rows,
                                  columns, covered);
        else
            XN_FOR_BLEND(mode, xn_draw_upright_strip(blend, linear, true, tint, piece.pixels + x,
                                                     piece.height, texels + start, &rows, near, covered));
    }
}

#endif

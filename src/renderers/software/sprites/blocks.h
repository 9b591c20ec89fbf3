/* Finds the blocks of pixels that a turned sprite covers. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_BLOCKS_H
#define XN_RENDERERS_SOFTWARE_SPRITES_BLOCKS_H

#include "renderers/software/sprites/corners.h"
#include "renderers/software/sprites/shade.h"

/* A pixel of the tile is inside where per_x * x + (per_y * y + at_origin) >= least, for all four sides. Two
 * sprites that share a side get exactly opposite sums, so no pixel is left out or drawn twice. */
typedef struct xn_sides {
    xn_f32x4 per_x, per_y, at_origin, least;
} xn_sides;

XN_INLINE xn_sides xn_make_sides(xn_quad quad, xn_piece piece) {
    typedef double f64x4 __attribute__((vector_size(32)));
    /* Measured from the centre of the tile's first pixel, which is the same for every sprite. */
    f64x4 x = __builtin_convertvector(quad.x, f64x4) * (1.0 / XN_SUBPIXELS) -
              ((piece.x & -XN_SPRITE_TILE_WIDTH) + 0.5);
    f64x4 y = __builtin_convertvector(quad.y, f64x4) * (1.0 / XN_SUBPIXELS) -
              ((piece.y & -XN_SPRITE_TILE_HEIGHT) + 0.5);
    f64x4 next_x = XN_SHUFFLE4(x, 1, 2, 3, 0), next_y = XN_SHUFFLE4(y, 1, 2, 3, 0);
    float sign = xn_quad_area(quad) > 0 ? 1 : -1;
    xn_sides sides = {.per_x = __builtin_convertvector(y - next_y, xn_f32x4) * sign,
                      .per_y = __builtin_convertvector(next_x - x, xn_f32x4) * sign,
                      .at_origin = __builtin_convertvector(x * next_y - next_x * y, xn_f32x4) * sign};
    /* A triangle's fourth side has no length, and must keep every pixel. */
    xn_i32x4 is_top_or_left = (sides.per_x > 0) | ((sides.per_x == 0) & (sides.per_y >= 0)),
             tiny = (xn_i32x4)((xn_f32x4){0} + 0x1p-60f);
    sides.least = (xn_f32x4)(~is_top_or_left & tiny);
    return sides;
}

typedef struct xn_block {
    uint8_t x, y;     /* from the piece's first pixel */
    uint16_t covered; /* a bit for each lane */
} xn_block;

enum { XN_BLOCKS_A_TILE = XN_SPRITE_TILE_WIDTH * XN_SPRITE_TILE_HEIGHT / XN_WIDTH };

_Static_assert(XN_SPRITE_TILE_WIDTH <= UINT8_MAX + 1, "a block's place is kept in bytes");

XN_INLINE xn_i32 xn_block_columns(void) { return xn_lane_numbers() & (XN_BLOCK_WIDTH - 1); }
XN_INLINE xn_i32 xn_block_rows(void) { return xn_lane_numbers() / XN_BLOCK_WIDTH; }

/* Listing them first keeps the branch on each block's coverage out of the drawing loop. */
XN_INLINE const xn_block *xn_list_blocks(xn_quad quad, xn_piece piece, xn_block *next) {
    xn_sides sides = xn_make_sides(quad, piece);
    int left = piece.x & (XN_SPRITE_TILE_WIDTH - 1), top = piece.y & (XN_SPRITE_TILE_HEIGHT - 1);
    xn_f32 first_x = xn_to_f32(xn_block_columns() + left), y = xn_to_f32(xn_block_rows() + top);
    for (int row = 0; row < piece.height; row += XN_BLOCK_HEIGHT, y += (float)XN_BLOCK_HEIGHT) {
        /* Rows past the piece get no columns. */
        xn_f32 x = first_x,
               end = (xn_f32)((y < (float)(top + piece.height)) &
                              (xn_i32)xn_splat_f32((float)(left + piece.width))),
               in_row[4];
        for (int side = 0; side < 4; side++)
            in_row[side] = xn_fma(y, xn_splat_f32(sides.per_y[side]), xn_splat_f32(sides.at_origin[side]));
        for (int column = 0; column < piece.width; column += XN_BLOCK_WIDTH, x += (float)XN_BLOCK_WIDTH) {
            xn_f32 least = end - 1.0f - x;
            for (int side = 0; side < 4; side++)
                least = xn_min_f32(least, xn_fma(x, xn_splat_f32(sides.per_x[side]), in_row[side]) -
                                              sides.least[side]);
            uint32_t covered = xn_mask_bits(least >= 0);
            *next = (xn_block){(uint8_t)column, (uint8_t)row, (uint16_t)covered};
            next += covered != 0;
        }
    }
    return next;
}

#endif

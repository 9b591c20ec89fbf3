/* Finds the blocks that a triangle may touch, a patch of 16 at a time. It is part of rasterize.c. */
#ifndef XN_RENDERERS_SOFTWARE_TRIANGLES_PATCHES_H
#define XN_RENDERERS_SOFTWARE_TRIANGLES_PATCHES_H

#include "renderers/software/triangles/candidates.h"
#include "renderers/software/triangles/set_up.h"

XN_INLINE uint32_t block_at(int32_t x, int32_t y) {
    return (uint32_t)y * (XN_SW_BLOCKS_ACROSS / XN_SW_BLOCK_SIDE) + (uint32_t)x / XN_SW_BLOCK_SIDE;
}

/* Fills a patch whose first block is at x and y, and returns the new count of candidates. */
XN_INLINE uint32_t add_patch(rasterizer *raster, const xn_sw_edges *all, uint32_t triangle,
                             const uint32_t values[3], int32_t x, int32_t y, uint32_t number,
                             uint32_t count) {
    uint32_t lane = triangle % XN_WIDTH;
    uint32_t first = triangle << TRIANGLE_SHIFT | block_at(x, y) << BLOCK_SHIFT | number << PATCH_SHIFT;
    const xn_sw_depths plane = xn_sw_depths_of(raster->tile, triangle);
    patch *to = &raster->patches[number];
#pragma GCC unroll 4
    for (int v = 0; v < XN_SW_BLOCK_VECTORS; v++) {
        xn_i32 column = xn_sw_block_x(v), row = xn_sw_block_y(v);
        xn_i32 block_x = column * XN_SW_BLOCK_SIDE + x, block_y = row * XN_SW_BLOCK_SIDE + y;
        xn_i32 outside = (all->box.right[lane] - block_x) | (all->box.bottom[lane] - block_y);
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            xn_u32 step = (xn_u32)column * all->dx[i][lane] + (xn_u32)row * all->dy[i][lane];
            xn_u32 value = step * XN_SW_BLOCK_SIDE + values[i];
            to->edge_steps[i][v] = step;
            to->block_edges[i][v] = value;
            outside |= (xn_i32)(value + all->block_rise[i][lane]);
        }
        to->depth_steps[v] = xn_sw_depth_step(&plane, column, row);
        to->block_depths[v] = xn_sw_block_depth(&plane, block_x, block_y);
        xn_i32 places =
            (row * XN_SW_BLOCKS_ACROSS + column) << BLOCK_SHIFT | (xn_lane_numbers() + v * XN_WIDTH);
        uint32_t bits = xn_unsigned_lanes(outside);
        xn_store(raster->candidates + count, xn_pack(bits, (xn_u32)places) + first);
        count += xn_count_bits(bits);
    }
    return count;
}

/* Lists a patch whose pixels are all covered, and need no test. */
XN_INLINE void add_whole_patch(rasterizer *raster, uint32_t triangle, int32_t x, int32_t y) {
    xn_sw_tile *tile = raster->tile;
    if (raster->patch_count) list_fragments(raster);
    uint32_t first = tile->fragment_count;
    for (int v = 0; v < XN_SW_BLOCK_VECTORS; v++) {
        xn_u32 blocks = (xn_u32)(xn_sw_block_y(v) * XN_SW_BLOCKS_ACROSS + xn_sw_block_x(v)) + block_at(x, y);
        xn_store_pairs(tile->fragments + tile->fragment_count, XN_SW_WHOLE_BLOCK | blocks << 16,
                       xn_splat_u32(triangle));
        tile->fragment_count += XN_WIDTH;
    }
    accept_fragments(raster, first);
}

/* Adds one triangle that is wider or higher than a patch. */
XN_NOINLINE void add_patches(rasterizer *raster, const xn_sw_edges *all, uint32_t triangle) {
    uint32_t lane = triangle % XN_WIDTH;
    bool only_coverage_counts =
        raster->test == NO_TEST && !raster->is_scissored && raster->tile->samples == 1;
    for (int32_t left = all->box.left[lane], top = all->box.top[lane], x = left, y = top;
         y <= all->box.bottom[lane];) {
        uint32_t values[3], across = (uint32_t)(x - left), down = (uint32_t)(y - top);
        for (int i = 0; i < 3; i++)
            values[i] = all->value[i][lane] + across * all->dx[i][lane] + down * all->dy[i][lane];
        /* Most patches in the box of a sliver or a long line miss it. */
        uint32_t outside = 0, partly_outside = (uint32_t)((all->box.right[lane] - x - (PATCH_SIDE - 1)) |
                                                          (all->box.bottom[lane] - y - (PATCH_SIDE - 1)));
        for (int i = 0; i < 3; i++) {
            uint32_t rise = all->block_rise[i][lane] * ((PATCH_SIDE - 1) / (XN_SW_BLOCK_SIDE - 1));
            outside |= values[i] + rise;
            partly_outside |= values[i] + (all->dx[i][lane] + all->dy[i][lane]) * (PATCH_SIDE - 1) - rise;
        }
        if (only_coverage_counts && partly_outside <= INT32_MAX) {
            add_whole_patch(raster, triangle, x, y);
        } else if (outside <= INT32_MAX) {
            if (raster->patch_count == MAX_PATCHES) list_fragments(raster);
            raster->candidate_count = add_patch(raster, all, triangle, values, x, y, raster->patch_count++,
                                                raster->candidate_count);
        }
        int32_t ends_row = (all->box.right[lane] - x - PATCH_SIDE) >> 31;
        x += ((left - x) & ends_row) | (PATCH_SIDE & ~ends_row);
        y += PATCH_SIDE & ends_row;
    }
}

static void add_lanes(rasterizer *raster, const xn_sw_edges *all, uint32_t first, uint32_t lanes) {
    uint32_t small = xn_unsigned_lanes((all->box.left + (PATCH_SIDE - 1) - all->box.right) |
                                       (all->box.top + (PATCH_SIDE - 1) - all->box.bottom));
    for (; lanes; lanes &= lanes - 1) {
        uint32_t lane = (uint32_t)__builtin_ctz(lanes) % XN_WIDTH;
        if (!(small >> lane & 1)) {
            add_patches(raster, all, first + lane);
            continue;
        }
        if (raster->patch_count == MAX_PATCHES) list_fragments(raster);
        uint32_t values[3] = {all->value[0][lane], all->value[1][lane], all->value[2][lane]};
        raster->candidate_count =
            add_patch(raster, all, first / XN_WIDTH * XN_WIDTH + lane, values, all->box.left[lane],
                      all->box.top[lane], raster->patch_count++, raster->candidate_count);
    }
}

#endif

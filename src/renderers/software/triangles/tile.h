/* Drawing one tile. The rasterizer tests depth and only lists the fragments that pass. Resolving that list
 * drops the fragments that later opaque ones hide, and shades the rest in full vectors.
 *
 * A tile's planes are rows of 4x4 blocks. A block is four 2x2 quads, and a mask has a bit for each pixel. */
#ifndef XN_RENDERERS_SOFTWARE_TRIANGLES_TILE_H
#define XN_RENDERERS_SOFTWARE_TRIANGLES_TILE_H

#include "renderers/software/triangles/lanes.h"
#include "renderers/software/triangles/queue.h"

enum {
    XN_SW_BLOCK_SIDE = 4,
    XN_SW_BLOCK_PIXELS = 16,
    XN_SW_BLOCK_VECTORS = XN_SW_BLOCK_PIXELS / XN_WIDTH,
    XN_SW_TILE_VECTORS = XN_SW_TILE_PIXELS / XN_WIDTH,
    XN_SW_WHOLE_BLOCK = 0xffff,
    XN_SW_BLOCKS_ACROSS = XN_SW_TILE_WIDTH / XN_SW_BLOCK_SIDE,
    XN_SW_BLOCKS_DOWN = XN_SW_TILE_HEIGHT / XN_SW_BLOCK_SIDE,
    XN_SW_TILE_BLOCKS = XN_SW_BLOCKS_ACROSS * XN_SW_BLOCKS_DOWN,
    /* The list is resolved early when it reaches one of these. */
    XN_SW_TILE_TRIANGLES = 4096,
    XN_SW_TILE_FRAGMENTS = 16384,
    XN_SW_TILE_SECTIONS = 1024
};

/* A pixel's place in its block. */
XN_INLINE xn_i32 xn_sw_block_x(int vector) {
    xn_i32 pixel = xn_lane_numbers() + vector * XN_WIDTH;
    return (pixel & 1) | (pixel >> 1 & 2);
}

XN_INLINE xn_i32 xn_sw_block_y(int vector) {
    xn_i32 pixel = xn_lane_numbers() + vector * XN_WIDTH;
    return (pixel >> 1 & 1) | (pixel >> 2 & 2);
}

/* The bits of a block's mask that belong to one of its vectors. */
XN_INLINE uint32_t xn_sw_vector_bits(uint32_t mask, int vector) {
    return mask >> vector * XN_WIDTH & XN_ALL_LANES;
}

/* A plane of depth in each lane. */
typedef struct xn_sw_depths {
    xn_f32 x, y; /* the first corner, in pixels from the centre of the tile's first */
    xn_f32 z, z_dx, z_dy;
} xn_sw_depths;

/* XN_WIDTH of a tile's triangles. */
typedef struct xn_sw_planes {
    xn_sw_depths depths;
    const void *vertices[3][XN_WIDTH];
    uint32_t tags[XN_WIDTH];
} xn_sw_planes;

/* The pixels of one triangle in one block. */
typedef struct xn_sw_fragments {
    uint16_t mask, block, triangle;
    uint16_t coverage; /* its place among the tile's, where pixels have several samples */
} xn_sw_fragments;

/* Neighbouring entries of the list that have one material. */
typedef struct xn_sw_section {
    const xn_sw_material *material;
    uint32_t first, end;
} xn_sw_section;

struct xn_sw_tile {
    xn_sw_triangles *path;
    xn_sw_register *registers;
    xn_rect area;    /* within the target */
    xn_u32 *depth;   /* NULL until a draw needs it */
    bool has_colors; /* else the target still has them */
    uint32_t triangle_count, fragment_count, section_count;
    int samples, prefetched_rows;

    xn_sw_planes planes[XN_SW_TILE_TRIANGLES / XN_WIDTH];
    xn_sw_section sections[XN_SW_TILE_SECTIONS];
    xn_sw_fragments fragments[XN_SW_TILE_FRAGMENTS];
    xn_sw_fragments of_one_look[XN_SW_TILE_FRAGMENTS];

    uint64_t coverages[XN_SW_TILE_FRAGMENTS]; /* this and the next only for several samples */
    /* Each edge's rise from a pixel's centre to each sample. */
    xn_u32 sample_edges[XN_SW_TILE_TRIANGLES / XN_WIDTH][XN_SW_SAMPLES][3];

    xn_u32 colors[][XN_SW_TILE_VECTORS]; /* for each of the target's planes */
};

/* A value of one of the tile's triangles. */
#define XN_SW_OF_TRIANGLE(tile, triangle, field)                                                             \
    ((tile)->planes[(triangle) / XN_WIDTH].field[(triangle) % XN_WIDTH])

static inline void xn_sw_count_pixels(const xn_sw_material *material, uint64_t count) {
    if (material->query) __atomic_fetch_add(material->query, count, __ATOMIC_RELAXED);
}

static inline uint32_t *xn_sw_target_row(const xn_sw_tile *tile, int plane, int y) {
    const xn_sw_target *target = tile->path->target;
    return target->planes[plane].texels + (ptrdiff_t)(tile->area.y + y) * target->color.pitch + tile->area.x;
}

/* Asks for a few more rows of the target, and of the next tile's depths, to arrive during shading. */
XN_INLINE void xn_sw_prefetch_planes(xn_sw_tile *tile) {
    enum { ROWS = 3, LINE = XN_CACHE_LINE / 4 };
    int first = tile->prefetched_rows;
    tile->prefetched_rows = XN_MIN(first + ROWS, tile->area.height);
    for (ptrdiff_t y = first; y < tile->prefetched_rows; y++) {
        for (int plane = 0; plane < tile->path->target->plane_count; plane++) {
            const uint32_t *row = xn_sw_target_row(tile, plane, (int)y);
            for (int x = 0; x < XN_SW_TILE_WIDTH; x += LINE) xn_sw_prefetch_to_write(row + x);
        }
        if (!tile->depth) continue;
        const uint32_t *row =
            (const uint32_t *)tile->depth + (XN_SW_TILE_PIXELS + y * XN_SW_TILE_WIDTH) * tile->samples;
        for (int x = 0; x < XN_SW_TILE_WIDTH * tile->samples; x += LINE) xn_sw_prefetch_to_write(row + x);
    }
}

/* Lists the fragments of the tile's bins, and resolves them. */
void XN_KERNEL(xn_sw_rasterize)(xn_sw_tile *tile);

/* Finds the tile's part of the depth plane, and does the clear that is pending there. */
void XN_KERNEL(xn_sw_open_depth)(xn_sw_tile *tile);

/* Shades and empties the list. Its last section's `end` is not yet set. */
void XN_KERNEL(xn_sw_resolve)(xn_sw_tile *tile);

/* Shades fragments of one material, and merges them into the tile in order. */
void XN_KERNEL(xn_sw_shade)(xn_sw_tile *tile, const xn_sw_material *material,
                            const xn_sw_fragments *fragments, uint32_t count);

/* The pixels that are shaded together. Neighbouring lanes of one triangle make a run. */
typedef struct xn_sw_lanes {
    /* The run, above y, above x in the tile. */
    _Alignas(XN_CACHE_LINE) uint32_t pixels[XN_SW_LANES + XN_WIDTH];
    uint32_t triangles[XN_SW_LANES]; /* of each run */
    uint32_t count, run_count;
} xn_sw_lanes;

enum { XN_SW_LANE_Y_SHIFT = 8, XN_SW_LANE_RUN_SHIFT = 16 };

void XN_KERNEL(xn_sw_interpolate)(const xn_sw_tile *tile, const xn_sw_pixel_stage *stage,
                                  const xn_sw_lanes *lanes);

/* Takes the outputs of the shader, for `fragments` in `lane_count` lanes. */
void XN_KERNEL(xn_sw_merge)(xn_sw_tile *tile, const xn_sw_material *material,
                            const xn_sw_fragments *fragments, uint32_t count, uint32_t lane_count);

/* The pixels that get a lane: those of `mask`, or their whole quads. */
XN_INLINE uint32_t xn_sw_shaded_pixels(uint32_t mask, bool needs_quads) {
    uint32_t pairs = mask | mask >> 1;
    return needs_quads ? ((pairs | pairs >> 2) & 0x1111) * 15 : mask;
}

#endif

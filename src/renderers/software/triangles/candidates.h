/* The rasterizer's state, and the testing of the blocks that it has found. It is part of rasterize.c. */
#ifndef XN_RENDERERS_SOFTWARE_TRIANGLES_CANDIDATES_H
#define XN_RENDERERS_SOFTWARE_TRIANGLES_CANDIDATES_H

#include "renderers/software/triangles/depth_stencil.h"
#include "renderers/software/triangles/occlusion.h"
#include "renderers/software/triangles/samples.h"

enum {
    PATCH_SIDE = 4 * XN_SW_BLOCK_SIDE,
    MAX_PATCHES = 16,
    MAX_CANDIDATES = MAX_PATCHES * XN_SW_BLOCK_PIXELS,
    /* Late tests should reach the depth plane soon, so that it rejects later fragments early. */
    MAX_LATE_FRAGMENTS = 512,
    /* The work after which the occlusion cells are worth updating: sooner where a new draw starts. */
    WORK_BETWEEN_DRAWS = 160,
    WORK_WITHIN_A_DRAW = 640
};

/* 4x4 blocks of one triangle, laid out as the pixels of a block are. */
typedef struct patch {
    xn_u32 block_edges[3][XN_SW_BLOCK_VECTORS], edge_steps[3][XN_SW_BLOCK_VECTORS];
    xn_f32 block_depths[XN_SW_BLOCK_VECTORS], depth_steps[XN_SW_BLOCK_VECTORS];
} patch;

typedef enum test_kind { NO_TEST, NEARER_TEST, ANY_TEST } test_kind;

typedef struct rasterizer {
    xn_sw_tile *tile;
    const xn_sw_material *material;
    test_kind test;
    bool is_late, is_scissored;
    xn_rect scissor; /* in the tile's pixels */
    uint16_t column_masks[XN_SW_BLOCKS_ACROSS], row_masks[XN_SW_BLOCKS_DOWN];

    bool has_occlusion;

    int32_t work; /* since its update: about the blocks written */
    uint32_t last_draw;

    uint32_t patch_count, candidate_count;
    patch patches[MAX_PATCHES];
    xn_sw_occlusion occlusion;
    uint32_t candidates[MAX_CANDIDATES + XN_WIDTH];
} rasterizer;

/* A candidate is a block that a triangle may touch. From the low bits up, it holds its place in a patch,
 * the patch, the block and the triangle. */
enum { PATCH_SHIFT = 4, BLOCK_SHIFT = 8, TRIANGLE_SHIFT = 17 };

XN_INLINE uint32_t test_nearer(xn_i32 outside, xn_i32 depth, int32_t margin, int32_t written, xn_u32 *words) {
    xn_i32 stored = (xn_i32)*words, fails = outside | ((stored & XN_SW_DEPTH_BITS) - (depth + margin));
    xn_i32 updated = xn_select_i32(xn_splat_i32(written), depth, stored);
    uint32_t bits = xn_unsigned_lanes(fails);
    *words = XN_WIDTH == 16 ? xn_select_bits(bits, (xn_u32)updated, (xn_u32)stored)
                            : (xn_u32)xn_select_i32(fails < 0, stored, updated);
    return bits;
}

XN_INLINE uint32_t block_of(uint32_t candidate) { return (candidate >> BLOCK_SHIFT) % XN_SW_TILE_BLOCKS; }

XN_INLINE const patch *patch_of(const rasterizer *raster, uint32_t candidate) {
    return &raster->patches[(candidate >> PATCH_SHIFT) % MAX_PATCHES];
}

/* These three are for the pixel centres in one of a candidate's vectors. */
XN_INLINE xn_u32 edge_at(const rasterizer *raster, uint32_t candidate, int v, int edge) {
    const patch *from = patch_of(raster, candidate);
    return from->edge_steps[edge][v] + xn_nth_word(from->block_edges[edge], candidate % XN_SW_BLOCK_PIXELS);
}

XN_INLINE xn_f32 depth_at(const rasterizer *raster, uint32_t candidate, int v) {
    const patch *from = patch_of(raster, candidate);
    return (xn_f32)xn_splat_u32(xn_nth_word(from->block_depths, candidate % XN_SW_BLOCK_PIXELS)) +
           from->depth_steps[v];
}

XN_INLINE xn_i32 outside_scissor(const rasterizer *raster, uint32_t candidate, int v) {
    uint32_t block = block_of(candidate);
    return ~xn_mask_of_bits(xn_sw_vector_bits(raster->column_masks[block % XN_SW_BLOCKS_ACROSS] &
                                                  raster->row_masks[block / XN_SW_BLOCKS_ACROSS],
                                              v));
}

typedef struct depth_test {
    test_kind kind;
    const xn_sw_tile *tile;
    xn_u32 *plane;
    float scale;
    int32_t margin, written;
    xn_sw_tests any;
} depth_test;

XN_INLINE depth_test depth_test_of(const rasterizer *raster, test_kind kind) {
    const xn_pipeline_desc *desc = &raster->material->pipeline->desc;
    return (depth_test){.kind = kind,
                        .tile = raster->tile,
                        .plane = raster->tile->depth,
                        .scale = xn_sw_depth_scale(raster->tile),
                        .margin = desc->depth_function == XN_COMPARE_LESS,
                        .written = desc->depth_write && !raster->is_late ? XN_SW_DEPTH_BITS : 0,
                        .any = xn_sw_tests_of(raster->material)};
}

/* Returns the lanes that are inside and pass. `vector` counts from the first of the candidate's block. */
XN_INLINE uint32_t test_vector(const depth_test *test, uint32_t candidate, xn_i32 outside, xn_f32 depth,
                               int vector) {
    if (test->kind == NO_TEST) return xn_unsigned_lanes(outside);
    xn_u32 *words = &test->plane[block_of(candidate) * XN_SW_BLOCK_VECTORS + (uint32_t)vector];
    xn_i32 stored = xn_sw_stored_depth(depth, test->scale);
    if (test->kind == NEARER_TEST) return test_nearer(outside, stored, test->margin, test->written, words);
    return xn_sw_test_pixels(&test->any, XN_SW_OF_TRIANGLE(test->tile, candidate >> TRIANGLE_SHIFT, tags),
                             xn_unsigned_lanes(outside), stored, words);
}

XN_INLINE void test_candidates(const rasterizer *raster, test_kind kind, bool is_scissored, uint32_t *masks) {
    const depth_test test = depth_test_of(raster, kind);
    for (size_t i = 0, count = raster->candidate_count; i < count; i++) {
        uint32_t candidate = raster->candidates[i], mask = 0;
#pragma GCC unroll 4
        for (int v = 0; v < XN_SW_BLOCK_VECTORS; v++) {
            xn_i32 outside = (xn_i32)(edge_at(raster, candidate, v, 0) | edge_at(raster, candidate, v, 1) |
                                      edge_at(raster, candidate, v, 2));
            if (is_scissored) outside |= outside_scissor(raster, candidate, v);
            mask |= test_vector(&test, candidate, outside, depth_at(raster, candidate, v), v) << v * XN_WIDTH;
        }
        masks[i] = mask;
    }
}

/* A loop of its own, since a store whose address waits for a test would hold up the next test's loads. */
XN_INLINE void append_fragments(const rasterizer *raster, const uint32_t *masks) {
    xn_sw_tile *tile = raster->tile;
    uint32_t listed = tile->fragment_count;
    for (uint32_t i = 0, count = raster->candidate_count; i < count; i += XN_WIDTH) {
        xn_u32 candidates = xn_load(raster->candidates + i), mask = xn_load(masks + i);
        uint32_t bits =
            xn_unsigned_lanes((xn_i32)(mask - 1) | ((int32_t)(count - i - 1) - xn_lane_numbers()));
        xn_u32 blocks = (candidates >> BLOCK_SHIFT) % XN_SW_TILE_BLOCKS;
        xn_store_pairs(tile->fragments + listed, xn_pack(bits, mask | blocks << 16),
                       xn_pack(bits, candidates >> TRIANGLE_SHIFT));
        listed += xn_count_bits(bits);
    }
    tile->fragment_count = listed;
}

XN_INLINE void list_pixels(const rasterizer *raster) {
    uint32_t masks[MAX_CANDIDATES];
    if (raster->is_scissored)
        test_candidates(raster, raster->test, true, masks);
    else if (raster->test == ANY_TEST)
        test_candidates(raster, ANY_TEST, false, masks);
    else if (raster->test == NO_TEST)
        test_candidates(raster, NO_TEST, false, masks);
    else
        test_candidates(raster, NEARER_TEST, false, masks);
    append_fragments(raster, masks);
}

XN_INLINE uint64_t test_samples(const rasterizer *raster, const depth_test *test, uint32_t candidate) {
    const xn_sw_tile *tile = raster->tile;
    const xn_sw_pipeline *pipeline = raster->material->pipeline;
    uint32_t triangle = candidate >> TRIANGLE_SHIFT, spreads = pipeline->spreads_samples ? UINT32_MAX : 0;
    const xn_sw_depths plane = xn_sw_depths_of(tile, triangle);
    uint64_t coverage = 0;
    for (int v = 0; v < XN_SW_BLOCK_VECTORS; v++) {
        xn_u32 edges[3] = {edge_at(raster, candidate, v, 0), edge_at(raster, candidate, v, 1),
                           edge_at(raster, candidate, v, 2)};
        xn_i32 cut = raster->is_scissored ? outside_scissor(raster, candidate, v) : xn_splat_i32(0);
        xn_f32 depth = depth_at(raster, candidate, v);
        XN_SW_FOR_SAMPLES(s, XN_SW_SAMPLES) {
            if (!(pipeline->desc.sample_mask >> s & 1)) continue;
            const xn_u32 *rises = tile->sample_edges[triangle / XN_WIDTH][s];
            xn_i32 outside = cut;
#pragma GCC unroll 3
            for (int i = 0; i < 3; i++)
                outside |= (xn_i32)(edges[i] + (xn_nth_word(&rises[i], triangle % XN_WIDTH) & spreads));
            uint32_t bits =
                test_vector(test, candidate, outside, depth + xn_sw_sample_depth_step(pipeline, &plane, s),
                            s * XN_SW_TILE_VECTORS + v);
            coverage |= xn_sw_as_coverage(bits, s, v);
        }
    }
    return coverage;
}

XN_INLINE void list_samples_by(const rasterizer *raster, test_kind kind) {
    xn_sw_tile *tile = raster->tile;
    const depth_test test = depth_test_of(raster, kind);
    uint64_t coverages[MAX_CANDIDATES];
    uint32_t count = raster->candidate_count, listed = tile->fragment_count;
    for (uint32_t i = 0; i < count; i++) coverages[i] = test_samples(raster, &test, raster->candidates[i]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t candidate = raster->candidates[i];
        tile->coverages[listed] = coverages[i];
        tile->fragments[listed] =
            (xn_sw_fragments){xn_sw_touched_pixels(coverages[i]), (uint16_t)block_of(candidate),
                              (uint16_t)(candidate >> TRIANGLE_SHIFT), (uint16_t)listed};
        listed += coverages[i] != 0;
    }
    tile->fragment_count = listed;
}

XN_NOINLINE void list_samples(const rasterizer *raster) {
    if (raster->test == ANY_TEST)
        list_samples_by(raster, ANY_TEST);
    else if (raster->test == NO_TEST)
        list_samples_by(raster, NO_TEST);
    else
        list_samples_by(raster, NEARER_TEST);
}

/* ---- The tile's list ---- */

static void open_section(rasterizer *raster) {
    xn_sw_tile *tile = raster->tile;
    if (tile->section_count) {
        xn_sw_section *last = &tile->sections[tile->section_count - 1];
        last->end = tile->fragment_count;
        tile->section_count -= last->first == last->end;
    }
    tile->sections[tile->section_count++] = (xn_sw_section){raster->material, tile->fragment_count, 0};
}

static void resolve(rasterizer *raster) {
    XN_KERNEL(xn_sw_resolve)(raster->tile);
    open_section(raster);
}

/* Deals with the fragments from `first` on, which have passed the early tests. */
static void accept_fragments(rasterizer *raster, uint32_t first) {
    xn_sw_tile *tile = raster->tile;
    const xn_sw_material *material = raster->material;
    if (material->query && !raster->is_late) {
        uint64_t passed = 0;
        for (uint32_t i = first; i < tile->fragment_count; i++)
            passed +=
                (uint64_t)__builtin_popcountll(xn_sw_coverage_of(tile, tile->fragments[i], tile->samples));
        xn_sw_count_pixels(material, passed);
    }
    if (!material->pipeline->writes_any && !raster->is_late) tile->fragment_count = first;
    if (tile->fragment_count >
        (raster->is_late ? MAX_LATE_FRAGMENTS : XN_SW_TILE_FRAGMENTS - MAX_CANDIDATES - XN_WIDTH))
        resolve(raster);
}

XN_NOINLINE void list_fragments(rasterizer *raster) {
    xn_sw_tile *tile = raster->tile;
    uint32_t first = tile->fragment_count;
    if (!raster->patch_count) return;
    if (tile->samples > 1)
        list_samples(raster);
    else
        list_pixels(raster);
    raster->work += (int32_t)(tile->fragment_count - first + raster->candidate_count / 8);
    raster->patch_count = raster->candidate_count = 0;
    accept_fragments(raster, first);
}

#endif

/* Packs fragments into the shader's lanes, across triangles and draws, and runs it. */
#include "renderers/software/triangles/tile.h"

enum { WHOLE_BLOCKS = XN_SW_LANES / XN_SW_BLOCK_PIXELS };

XN_INLINE uint32_t corner_of(uint32_t block) {
    return (block / XN_SW_BLOCKS_ACROSS << XN_SW_LANE_Y_SHIFT | block % XN_SW_BLOCKS_ACROSS) *
           XN_SW_BLOCK_SIDE;
}

XN_INLINE xn_u32 pixels_of(int vector) {
    return (xn_u32)(xn_sw_block_y(vector) << XN_SW_LANE_Y_SHIFT | xn_sw_block_x(vector));
}

/* Fills all the lanes if the entries start with enough whole blocks of one triangle, as inside a large one.
 */
XN_INLINE bool pack_whole_blocks(const xn_sw_fragments *fragments, uint32_t count, xn_sw_lanes *lanes,
                                 uint32_t *ends) {
    if (count < WHOLE_BLOCKS || fragments[WHOLE_BLOCKS - 1].triangle != fragments->triangle) return false;
    uint32_t differences = 0;
#pragma GCC unroll 16
    for (int i = 0; i < WHOLE_BLOCKS; i++) {
        differences |= (uint32_t)(fragments[i].mask ^ XN_SW_WHOLE_BLOCK) |
                       (uint32_t)(fragments[i].triangle ^ fragments->triangle);
#pragma GCC unroll 4
        for (int v = 0; v < XN_SW_BLOCK_VECTORS; v++)
            xn_store(&lanes->pixels[i * XN_SW_BLOCK_PIXELS + v * XN_WIDTH],
                     pixels_of(v) + corner_of(fragments[i].block));
    }
    lanes->triangles[0] = fragments->triangle;
    lanes->count = ends[0] = XN_SW_LANES;
    lanes->run_count = 1;
    return !differences;
}

/* Returns how many of the entries fit. `ends` gets the lane after each run. */
XN_INLINE uint32_t pack_lanes(const xn_sw_fragments *fragments, uint32_t count, bool needs_quads,
                              xn_sw_lanes *lanes, uint32_t *ends) {
    uint32_t taken = 0, filled = 0, run = 0, triangle = fragments->triangle;
    for (; taken < count; taken++) {
        uint32_t mask = xn_sw_shaded_pixels(fragments[taken].mask, needs_quads);
        if (filled + xn_count_bits(mask) > XN_SW_LANES) break;
        run += fragments[taken].triangle != triangle;
        lanes->triangles[run] = triangle = fragments[taken].triangle;
        uint32_t corner = corner_of(fragments[taken].block);
#pragma GCC unroll 4
        for (int v = 0; v < XN_SW_BLOCK_VECTORS; v++) {
            uint32_t bits = xn_sw_vector_bits(mask, v);
            xn_u32 pixels = xn_pack(bits, pixels_of(v));
            xn_store(lanes->pixels + filled, pixels + (run << XN_SW_LANE_RUN_SHIFT | corner));
            filled += xn_count_bits(bits);
        }
        ends[run] = filled;
    }
    lanes->count = filled;
    lanes->run_count = run + 1;
    return taken;
}

static int find_spans(const xn_sw_tile *tile, const xn_sw_lanes *lanes, const uint32_t *ends,
                      xn_sw_span *spans) {
    const xn_sw_draw *draws = tile->path->draws.items;
    const xn_sw_resources *last = NULL;
    int count = 0;
    for (uint32_t i = 0, start = 0; i < lanes->run_count; i++) {
        uint32_t triangle = lanes->triangles[i];
        const xn_sw_resources *resources =
            draws[xn_sw_tag_draw(XN_SW_OF_TRIANGLE(tile, triangle, tags))].fragment_resources;
        if (resources != last) {
            start = i ? ends[i - 1] : 0;
            count++;
        }
        spans[count - 1] = (xn_sw_span){last = resources, (int)(ends[i] - start)};
        /* The rasterizer brought in only each vertex's first cache line. */
        for (int corner = 0; corner < 3; corner++)
            __builtin_prefetch((const char *)XN_SW_OF_TRIANGLE(tile, triangle, vertices[corner]) +
                               XN_CACHE_LINE / 2);
    }
    return count;
}

void XN_KERNEL(xn_sw_shade)(xn_sw_tile *tile, const xn_sw_material *material,
                            const xn_sw_fragments *fragments, uint32_t count) {
    const xn_sw_pixel_stage *stage = material->stage;
    xn_sw_lanes lanes;
    uint32_t ends[XN_SW_LANES];
    xn_sw_span spans[XN_SW_LANES];
    for (uint32_t taken; count; fragments += taken, count -= taken) {
        taken = pack_whole_blocks(fragments, count, &lanes, ends) ? WHOLE_BLOCKS
                : stage->needs_quads ? pack_lanes(fragments, count, true, &lanes, ends)
                                     : pack_lanes(fragments, count, false, &lanes, ends);
        int span_count = find_spans(tile, &lanes, ends, spans);
        XN_KERNEL(xn_sw_interpolate)(tile, stage, &lanes);
        xn_sw_prefetch_planes(tile);
        if (!xn_sw_run_stage(tile->path, material->pipeline->shader, stage->program, tile->registers, spans,
                             span_count))
            return;
        XN_KERNEL(xn_sw_merge)(tile, material, fragments, taken, lanes.count);
    }
}

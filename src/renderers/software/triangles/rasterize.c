/* Sets up a tile's triangles a vector at a time, finds the blocks that each may touch, 16 at a time, and
 * then tests those blocks' pixels in one flat loop, which leaves few branches to mispredict. */
#include "renderers/software/triangles/patches.h"

/* ---- Changing material ---- */

/* The pixels in a block's rows or columns from `low` to `high`. */
static uint16_t mask_between(int32_t low, int32_t high, const uint16_t lines[XN_SW_BLOCK_SIDE]) {
    uint16_t mask = 0;
    for (int32_t i = XN_MAX(low, 0); i <= XN_MIN(high, XN_SW_BLOCK_SIDE - 1); i++) mask |= lines[i];
    return mask;
}

static void set_scissor(rasterizer *raster, xn_rect scissor) {
    static const uint16_t columns[] = {0x0505, 0x0a0a, 0x5050, 0xa0a0},
                          rows[] = {0x0033, 0x00cc, 0x3300, 0xcc00};
    xn_rect area = raster->tile->area;
    int left = XN_MAX(scissor.x - area.x, 0), right = XN_MIN(scissor.x + scissor.width - area.x, area.width);
    int top = XN_MAX(scissor.y - area.y, 0),
        bottom = XN_MIN(scissor.y + scissor.height - area.y, area.height);
    raster->scissor = (xn_rect){left, top, right - left, bottom - top};
    raster->is_scissored = (left | top | right | bottom) % XN_SW_BLOCK_SIDE;
    if (!raster->is_scissored) return;
    for (int i = 0, at = 0; i < XN_SW_BLOCKS_ACROSS; i++, at += XN_SW_BLOCK_SIDE) {
        raster->column_masks[i] = mask_between(left - at, right - 1 - at, columns);
        if (i < XN_SW_BLOCKS_DOWN) raster->row_masks[i] = mask_between(top - at, bottom - 1 - at, rows);
    }
}

static test_kind choose_test(const xn_sw_material *material) {
    const xn_pipeline_desc *desc = &material->pipeline->desc;
    /* What fails this test now would fail it late as well, since depths only fall. */
    if (material->keeps_nearer) return NEARER_TEST;
    return !material->tests_late && (desc->depth_test || desc->stencil_test) ? ANY_TEST : NO_TEST;
}

XN_NOINLINE void use_material(rasterizer *raster, const xn_sw_material *material) {
    xn_sw_tile *tile = raster->tile;
    const xn_pipeline_desc *desc = &material->pipeline->desc;
    list_fragments(raster);
    if (raster->is_late || tile->section_count == XN_SW_TILE_SECTIONS) XN_KERNEL(xn_sw_resolve)(tile);
    if (!raster->material || raster->material->geometry_group != material->geometry_group)
        set_scissor(raster, material->scissor);
    raster->material = material;
    raster->is_late = material->tests_late;
    raster->test = choose_test(material);
    if (raster->test != NEARER_TEST && desc->depth_test && desc->depth_write) raster->has_occlusion = false;
    if (!tile->depth && (desc->depth_test || desc->stencil_test)) XN_KERNEL(xn_sw_open_depth)(tile);
    open_section(raster);
}

/* ---- Set-up ---- */

/* Drops the lanes whose triangles lie behind what is already drawn. */
XN_INLINE uint32_t drop_occluded(rasterizer *raster, const xn_sw_corners *corners, const xn_sw_slopes *slopes,
                                 const xn_sw_planes *planes, const xn_sw_pixel_boxes *box, uint32_t lanes) {
    uint32_t draw = xn_sw_tag_draw(planes->tags[31 - __builtin_clz(lanes)]);
    if (raster->work >= (draw == raster->last_draw ? WORK_WITHIN_A_DRAW : WORK_BETWEEN_DRAWS)) {
        list_fragments(raster);
        xn_sw_update_occlusion(&raster->occlusion, raster->tile);
        raster->has_occlusion = true;
        raster->work = 0;
    }
    raster->last_draw = draw;
    if (!raster->has_occlusion) return lanes;
    int32_t reach = raster->tile->samples > 1;
    xn_sw_pixel_boxes reached = {box->left - reach, box->top - reach, box->right + reach,
                                 box->bottom + reach};
    xn_f32 nearest = xn_sw_nearest_depth(corners, slopes, &planes->depths, &reached);
    return xn_sw_unoccluded(&raster->occlusion, lanes, box,
                            xn_sw_stored_depth(nearest, xn_sw_depth_scale(raster->tile)));
}

/* Draws the triangles whose vertices and tags are in the next planes. */
XN_NOINLINE void add_triangles(rasterizer *raster, uint32_t count) {
    xn_sw_tile *tile = raster->tile;
    uint32_t first = tile->triangle_count;
    xn_sw_planes *planes = &tile->planes[first / XN_WIDTH];
    xn_sw_corners corners;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        for (uint32_t lane = count; lane < XN_WIDTH; lane++)
            planes->vertices[i][lane] = planes->vertices[i][0];
        xn_sw_load_corner(&corners, i, planes->vertices[i], tile->area.x, tile->area.y);
    }
    xn_sw_slopes slopes;
    xn_sw_set_up_planes(&corners, &slopes, &planes->depths);
    xn_u32 materials = (xn_load(planes->tags) >> XN_SW_TAG_MATERIAL_SHIFT) % XN_SW_MAX_DRAWS;
    for (uint32_t rest = (1u << count) - 1; rest;) {
        uint32_t number = xn_sw_tag_material(planes->tags[__builtin_ctz(rest)]);
        uint32_t lanes = rest & xn_mask_bits(materials == number);
        const xn_sw_material *material = &tile->path->materials.items[number];
        if (material != raster->material) use_material(raster, material);
        xn_sw_add_slope_bias(material->pipeline, &planes->depths, lanes);
        rest &= ~lanes;
        xn_sw_edges all;
        lanes &= xn_sw_find_boxes(&corners, raster->scissor, tile->samples, &all.box);
        if (lanes && raster->test == NEARER_TEST)
            lanes = drop_occluded(raster, &corners, &slopes, planes, &all.box, lanes);
        if (!lanes) continue;
        uint32_t near_centres = xn_sw_set_up_edges(&corners, &all);
        if (tile->samples > 1)
            xn_sw_set_up_samples(&corners, &all, tile->sample_edges[first / XN_WIDTH]);
        else
            lanes &= near_centres;
        add_lanes(raster, &all, first, lanes);
    }
    tile->triangle_count += XN_WIDTH;
}

/* ---- Reading bins ---- */

static bool is_occluded(const rasterizer *raster, const xn_sw_chunk *chunk) {
    const xn_sw_tile *tile = raster->tile;
    if (!raster->has_occlusion || tile->path->depths_may_rise || !(chunk->nearest > 0)) return false;
    xn_rect area = tile->area, bounds = chunk->bounds;
    xn_sw_pixel_boxes box = {
        xn_splat_i32(XN_CLAMP(bounds.x - area.x, 0, area.width - 1)),
        xn_splat_i32(XN_CLAMP(bounds.y - area.y, 0, area.height - 1)),
        xn_splat_i32(XN_CLAMP(bounds.x + bounds.width - 1 - area.x, 0, area.width - 1)),
        xn_splat_i32(XN_CLAMP(bounds.y + bounds.height - 1 - area.y, 0, area.height - 1))};
    return !xn_sw_unoccluded(&raster->occlusion, 1, &box, xn_splat_i32((int32_t)chunk->nearest));
}

static xn_sw_bin *next_bin(const rasterizer *raster, xn_sw_bin *bin) {
    do bin++;
    while (bin->chunk && is_occluded(raster, bin->chunk));
    return bin;
}

/* Takes up to a vector of triangles from the bins, and returns how many. */
XN_INLINE uint32_t gather(const rasterizer *raster, xn_sw_bin **bins, xn_sw_planes *planes) {
    const xn_sw_draw *draws = raster->tile->path->draws.items;
    uint32_t count = 0;
    for (xn_sw_bin *from = *bins; from->chunk && count < XN_WIDTH; *bins = from) {
        const xn_sw_triangle *triangle = from->next;
        const uint32_t *vertices = from->chunk->vertices.words;
        uint32_t end = count + XN_MIN((uint32_t)(from->end - triangle), XN_WIDTH - count);
        for (; count < end; count++, triangle++) {
            for (int corner = 0; corner < 3; corner++)
                __builtin_prefetch(planes->vertices[corner][count] = vertices + triangle->corners[corner]);
            planes->tags[count] = triangle->tag;
            __builtin_prefetch(&draws[xn_sw_tag_draw(triangle->tag)].fragment_resources);
        }
        from->next = triangle;
        if (triangle == from->end) from = next_bin(raster, from);
        const char *ahead = (const char *)from->next;
        for (size_t line = 0; ahead && line < XN_WIDTH / 4; line++)
            __builtin_prefetch(ahead + line * XN_CACHE_LINE);
    }
    return count;
}

void XN_KERNEL(xn_sw_rasterize)(xn_sw_tile *tile) {
    rasterizer raster;
    memset(&raster, 0, offsetof(rasterizer, patches));
    raster.tile = tile;
    raster.work = WORK_BETWEEN_DRAWS - WORK_WITHIN_A_DRAW;
    xn_sw_bin bins[XN_SW_MAX_CHUNKS + 1], *next = bins;
    xn_sw_find_bins(tile->path, tile->area.x / XN_SW_TILE_WIDTH, tile->area.y / XN_SW_TILE_HEIGHT, bins);
    for (uint32_t count; (count = gather(&raster, &next, tile->planes)); tile->triangle_count = 0) {
        /* Gathering one vector ahead gives its vertices time to reach the cache. */
        for (uint32_t ahead, i = 1; count; count = ahead, i++) {
            ahead = i < XN_COUNT_OF(tile->planes) ? gather(&raster, &next, &tile->planes[i]) : 0;
            add_triangles(&raster, count);
        }
        list_fragments(&raster);
        resolve(&raster);
    }
}

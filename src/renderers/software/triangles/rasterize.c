/* Sets up a tile's triangles a vector at a time, finds the blocks that each may touch, 16 at a time, and
 * then tests those blocks' pixels in one flat loop, which leaves few branches to mispredict. */
#include "renderers/software/triangles/candidates.h"
#include "renderers/software/triangles/set_up.h"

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

/* ---- Finding blocks ---- */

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

/* A tile's planes, and the resolving of its list. */
#include "renderers/software/triangles/samples.h"

#include "renderers/software/triangles/chunk.h"

void XN_KERNEL(xn_sw_open_depth)(xn_sw_tile *tile) {
    xn_sw_depth_plane *plane = tile->path->target->depth;
    int number = tile->area.y / XN_SW_TILE_HEIGHT * plane->tiles_across + tile->area.x / XN_SW_TILE_WIDTH;
    tile->depth = (xn_u32 *)xn_sw_depth_plane_open(plane, number);
}

/* Moves colours between the target's rows and the tile's blocks. The rows' padding takes a last vector's
 * surplus, and a last odd row stands in for the one below it. */
XN_INLINE void exchange_colors(xn_sw_tile *tile, int plane, bool to_target) {
    for (int y = 0, width = tile->area.width, height = tile->area.height; y < height; y += 2) {
        uint32_t *upper = xn_sw_target_row(tile, plane, y),
                 *lower = xn_sw_target_row(tile, plane, XN_MIN(y + 1, height - 1));
        uint32_t *quads =
            (uint32_t *)tile->colors[plane] + (ptrdiff_t)(y / 4 * XN_SW_BLOCKS_ACROSS * 4 + y % 4) * 4;
        for (int x = 0; x < width; x += XN_WIDTH, quads += (ptrdiff_t)XN_FOURS * XN_SW_BLOCK_PIXELS) {
            xn_u32 first = to_target ? xn_load_fours(quads, XN_SW_BLOCK_PIXELS) : xn_load(upper + x);
            xn_u32 second = to_target ? xn_load_fours(quads + 4, XN_SW_BLOCK_PIXELS) : xn_load(lower + x);
            xn_u32 low = __builtin_shufflevector(first, second, XN_IN_FOURS(0, 1, 4, 5));
            xn_u32 high = __builtin_shufflevector(first, second, XN_IN_FOURS(2, 3, 6, 7));
            if (to_target) {
                xn_store(lower + x, high);
                xn_store(upper + x, low);
            } else {
                xn_store_fours(quads, XN_SW_BLOCK_PIXELS, low);
                xn_store_fours(quads + 4, XN_SW_BLOCK_PIXELS, high);
            }
        }
    }
}

static void load_colors(xn_sw_tile *tile) {
    const xn_sw_target *target = tile->path->target;
    for (int plane = 0; plane < target->plane_count; plane++) {
        xn_u32 clear_word = xn_splat_u32(target->planes[plane].clear_word);
        if (target->clear_pending)
            for (int i = 0; i < XN_SW_TILE_VECTORS; i++) tile->colors[plane][i] = clear_word;
        else
            exchange_colors(tile, plane, false);
    }
}

static void clear_target(const xn_sw_tile *tile, int plane) {
    xn_u32 clear_word = xn_splat_u32(tile->path->target->planes[plane].clear_word);
    for (int y = 0; y < tile->area.height; y++) {
        uint32_t *row = xn_sw_target_row(tile, plane, y);
        for (int x = 0, width = tile->area.width; x < width; x += XN_WIDTH) xn_store(row + x, clear_word);
    }
}

/* Walks a section backwards, and drops the samples that `hidden` has. */
XN_INLINE void drop_hidden(xn_sw_tile *tile, xn_sw_section *section, int samples, uint64_t *hidden) {
    xn_sw_fragments *fragments = tile->fragments;
    uint64_t hides = section->material->is_opaque ? UINT64_MAX : 0;
    uint32_t kept = section->end;
    for (uint32_t i = section->end, first = section->first; i-- > first;) {
        xn_sw_fragments entry = fragments[i];
        uint64_t above = hidden[entry.block], coverage = xn_sw_coverage_of(tile, entry, samples);
        hidden[entry.block] = above | (coverage & hides);
        coverage &= ~above;
        if (samples > 1) tile->coverages[entry.coverage] = coverage;
        entry.mask = samples > 1 ? xn_sw_touched_pixels(coverage) : (uint16_t)coverage;
        fragments[kept - 1] = entry;
        kept -= entry.mask != 0;
    }
    section->first = kept;
}

/* As in most tiles of a full-screen pass. The list is in the order of the triangles. */
static bool is_one_triangle_all_over(const xn_sw_tile *tile) {
    const xn_sw_fragments *fragments = tile->fragments;
    if (tile->section_count > 1 || tile->fragment_count != XN_SW_TILE_BLOCKS || tile->samples > 1 ||
        fragments[0].triangle != fragments[XN_SW_TILE_BLOCKS - 1].triangle)
        return false;
    uint32_t everywhere = UINT32_MAX;
    for (int i = 0; i < XN_SW_TILE_BLOCKS; i++) everywhere &= fragments[i].mask;
    return everywhere == XN_SW_WHOLE_BLOCK;
}

/* Returns whether the list hides all that the tile held before. */
static bool settle_visibility(xn_sw_tile *tile) {
    uint32_t end = tile->section_count;
    while (end && !tile->sections[end - 1].material->is_opaque) end--;
    if (!end) return false;
    if (is_one_triangle_all_over(tile)) return true;
    uint64_t hidden[XN_SW_TILE_BLOCKS] = {0}, everywhere = UINT64_MAX;
    while (end--)
        if (tile->samples > 1)
            drop_hidden(tile, &tile->sections[end], XN_SW_SAMPLES, hidden);
        else
            drop_hidden(tile, &tile->sections[end], 1, hidden);
    for (int i = 0; i < XN_SW_TILE_BLOCKS; i++) everywhere &= hidden[i];
    return everywhere == (tile->samples > 1 ? UINT64_MAX : XN_SW_WHOLE_BLOCK);
}

/* Once visibility is settled, neighbouring opaque sections share no sample, so their order is free. Those
 * of one look are shaded together, which keeps the vectors full when small draws alternate textures. */
static void shade_by_look(xn_sw_tile *tile, const xn_sw_section *sections, uint32_t count) {
    enum { BUCKETS = 61, NONE = UINT16_MAX };
    uint16_t heads[BUCKETS], next[XN_SW_TILE_SECTIONS];
    memset(heads, UINT8_MAX, sizeof heads);
    for (uint32_t i = 0; i < count; i++) {
        if (sections[i].first == sections[i].end) continue;
        uint16_t *head = &heads[sections[i].material->look % BUCKETS];
        next[i] = *head;
        *head = (uint16_t)i;
    }
    for (int bucket = 0; bucket < BUCKETS; bucket++)
        while (heads[bucket] != NONE) {
            const xn_sw_material *material = sections[heads[bucket]].material;
            uint32_t gathered = 0;
            for (uint16_t *link = &heads[bucket]; *link != NONE;) {
                const xn_sw_section *section = &sections[*link];
                if (section->material->look != material->look) {
                    link = &next[*link];
                    continue;
                }
                for (uint32_t i = section->first; i < section->end; i++)
                    tile->of_one_look[gathered++] = tile->fragments[i];
                *link = next[*link];
            }
            XN_KERNEL(xn_sw_shade)(tile, material, tile->of_one_look, gathered);
        }
}

static void shade_sections(xn_sw_tile *tile) {
    const xn_sw_section *section = tile->sections, *end = section + tile->section_count;
    for (uint32_t count; section < end; section += count) {
        for (count = 0; section + count < end && section[count].material->is_opaque;) count++;
        if (count > 1) {
            shade_by_look(tile, section, count);
            continue;
        }
        count = 1;
        XN_KERNEL(xn_sw_shade)(tile, section->material, tile->fragments + section->first,
                               section->end - section->first);
    }
}

void XN_KERNEL(xn_sw_resolve)(xn_sw_tile *tile) {
    if (tile->fragment_count) {
        tile->sections[tile->section_count - 1].end = tile->fragment_count;
        if (!settle_visibility(tile) && !tile->has_colors) load_colors(tile);
        tile->has_colors = true;
        shade_sections(tile);
    }
    tile->fragment_count = tile->section_count = 0;
}

static void draw_tile(xn_sw_triangles *path, int column, int row, const xn_sw_worker *worker) {
    const xn_sw_level *level = &path->target->color;
    int x = column * XN_SW_TILE_WIDTH, y = row * XN_SW_TILE_HEIGHT;
    xn_sw_tile *tile = worker->tile;
    memset(tile, 0, offsetof(xn_sw_tile, planes));
    tile->samples = path->target->samples;
    tile->path = path;
    tile->registers = worker->registers;
    tile->area = (xn_rect){x, y, XN_MIN(level->width - x, XN_SW_TILE_WIDTH),
                           XN_MIN(level->height - y, XN_SW_TILE_HEIGHT)};
    XN_KERNEL(xn_sw_rasterize)(tile);
    /* After an endless loop, pixels that were counted on are missing. */
    bool has_colors = tile->has_colors && !atomic_load(&path->endless_shader);
    for (int plane = 0; plane < path->target->plane_count; plane++)
        if (has_colors)
            exchange_colors(tile, plane, true);
        else if (path->target->clear_pending)
            clear_target(tile, plane);
}

const xn_sw_kernels XN_KERNEL(xn_sw_triangle_kernels) = {XN_KERNEL(xn_sw_build_chunk), draw_tile,
                                                         sizeof(xn_sw_tile)};

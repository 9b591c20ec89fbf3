#include "renderers/software/texture.h"

#include "base/sizes.h"
#include "renderers/descs.h"
#include "renderers/software/depth_plane.h"
#include <string.h>

enum { LINE_TEXELS = XN_CACHE_LINE / 4, JOB_TEXELS = 64 * 1024 };

/* An odd number of cache lines, so that the rows of a column spread over all the sets of a cache. */
static int padded_pitch(int width) { return ((width + LINE_TEXELS - 1) / LINE_TEXELS | 1) * LINE_TEXELS; }

static xn_sw_level lay_out_level(const xn_renderer_texture_desc *desc, int number) {
    xn_texture_region whole = xn_whole_level(desc, number, 0);
    int width = whole.rect.width, height = whole.rect.height, pitch = padded_pitch(width);
    int faces = xn_faces_of(desc) * whole.depth;
    return (xn_sw_level){NULL, width, height, pitch, faces, (ptrdiff_t)pitch * height * faces};
}

static uint64_t level_texels(const xn_sw_texture *texture, const xn_sw_level *level) {
    return (uint64_t)level->plane_pitch * (uint64_t)texture->plane_count;
}

static xn_result allocate_depth(xn_context *context, xn_sw_texture *texture) {
    XN_TRY(xn_sw_depth_plane_create(context, &texture->desc, &texture->depth));
    texture->levels[0] = (xn_sw_level){texture->depth->words,
                                       texture->desc.width,
                                       texture->desc.height,
                                       texture->depth->tiles_across * XN_SW_TILE_PIXELS,
                                       1,
                                       0};
    return XN_OK;
}

static xn_result allocate_levels(xn_context *context, xn_sw_texture *texture) {
    uint64_t total = 0;
    texture->plane_count = xn_sw_word_count(&xn_format_layouts[texture->desc.format]) * texture->desc.samples;
    for (int i = 0; i < texture->desc.levels; i++) {
        texture->levels[i] = lay_out_level(&texture->desc, i);
        total += level_texels(texture, &texture->levels[i]);
    }
    texture->memory = xn_allocate(context, xn_fit_size(XN_SW_SLACK + total * 4 + XN_SW_SLACK));
    if (!texture->memory) return XN_OUT_OF_MEMORY;
    uint32_t *next = (uint32_t *)texture->memory + XN_SW_SLACK / 4;
    for (int i = 0; i < texture->desc.levels; i++) {
        texture->levels[i].texels = next;
        next += level_texels(texture, &texture->levels[i]);
    }
    return XN_OK;
}

xn_result xn_sw_texture_create(xn_context *context, const xn_renderer_texture_desc *desc,
                               xn_sw_texture **created) {
    xn_sw_texture *texture = xn_allocate_zeroed(context, sizeof *texture);
    if (!texture) return XN_OUT_OF_MEMORY;
    texture->desc = *desc;
    texture->desc.samples = XN_MAX(desc->samples, 1);
    xn_result result =
        desc->depth_format ? allocate_depth(context, texture) : allocate_levels(context, texture);
    if (result == XN_OK)
        *created = texture;
    else
        xn_release(context, texture);
    return result;
}

void xn_sw_texture_destroy(const xn_context *context, xn_sw_texture *texture) {
    xn_release(context, texture->depth);
    xn_release(context, texture->memory);
    xn_release(context, texture);
}

static uint32_t *row_of(const xn_sw_level *level, int y) {
    return level->texels + (ptrdiff_t)y * level->pitch;
}

xn_sw_level xn_sw_texture_face(const xn_sw_texture *texture, int level, int face) {
    xn_sw_level part = texture->levels[level];
    part.texels = row_of(&part, face * part.height);
    part.faces = 1;
    return part;
}

/* Makes each row of each face of `area`. */
typedef struct row_work {
    void (*make_row)(const struct row_work *work, int y, int face);
    xn_sw_level area, from;
    int face_rows; /* from one of the area's faces to the next */
    xn_format format;
    uint8_t *bytes; /* tightly packed, and perhaps unaligned */
    uint32_t word;
    xn_sw_averager *average;
} row_work;

static int rows_per_job(const row_work *work) { return JOB_TEXELS / work->area.width; }
static int row_count(const row_work *work) { return work->area.height * work->area.faces; }

static void make_band(void *user, uint32_t band, int thread) {
    (void)thread;
    const row_work *work = user;
    int first = (int)band * rows_per_job(work), end = XN_MIN(first + rows_per_job(work), row_count(work));
    for (int i = first; i < end; i++) work->make_row(work, i % work->area.height, i / work->area.height);
}

static void make_rows(xn_thread_pool *pool, row_work work) {
    xn_parallel_for(pool, (uint32_t)((row_count(&work) - 1) / rows_per_job(&work) + 1), make_band, &work);
}

static uint32_t *area_row(const row_work *work, int y, int face) {
    return row_of(&work->area, face * work->face_rows + y);
}

/* With a constant size, each copy is one load or store. */
XN_INLINE void move_texels(uint32_t *row, ptrdiff_t plane_pitch, uint8_t *bytes, int count, size_t size,
                           bool is_write) {
    for (int x = 0; x < count; x++)
        for (size_t at = 0; at < size; at += 4, bytes += XN_MIN(size, 4)) {
            uint32_t *stored = row + (ptrdiff_t)at / 4 * plane_pitch + x, word = 0;
            if (is_write) {
                memcpy(&word, bytes, XN_MIN(size, 4));
                *stored = word;
            } else {
                memcpy(bytes, stored, XN_MIN(size, 4));
            }
        }
}

XN_INLINE void move_row(const row_work *work, int y, int face, bool is_write) {
    size_t size = xn_format_layouts[work->format].bytes;
    int width = work->area.width;
    ptrdiff_t plane_pitch = work->area.plane_pitch;
    uint32_t *row = area_row(work, y, face);
    uint8_t *bytes = work->bytes + (size_t)(face * work->area.height + y) * (size_t)width * size;
    switch (size) {
    case 2: move_texels(row, plane_pitch, bytes, width, 2, is_write); break;
    case 8: move_texels(row, plane_pitch, bytes, width, 8, is_write); break;
    case 16: move_texels(row, plane_pitch, bytes, width, 16, is_write); break;
    default: memcpy(is_write ? (void *)row : bytes, is_write ? (void *)bytes : row, (size_t)width * 4);
    }
}

static void write_row(const row_work *work, int y, int face) { move_row(work, y, face, true); }
static void read_row(const row_work *work, int y, int face) { move_row(work, y, face, false); }

static void move_region(xn_thread_pool *pool, const xn_sw_texture *texture, const xn_texture_region *region,
                        uint8_t *bytes, bool is_write) {
    xn_sw_level face = xn_sw_texture_face(texture, region->level, region->face + region->z);
    xn_rect rect = region->rect;
    make_rows(pool, (row_work){.make_row = is_write ? write_row : read_row,
                               .area = {row_of(&face, rect.y) + rect.x, rect.width, rect.height, face.pitch,
                                        XN_MAX(region->depth, 1), face.plane_pitch},
                               .face_rows = face.height,
                               .format = texture->desc.format,
                               .bytes = bytes});
}

void xn_sw_texture_write(xn_thread_pool *pool, xn_sw_texture *texture, const xn_texture_region *region,
                         const void *rows) {
    move_region(pool, texture, region, (uint8_t *)rows, true);
}

void xn_sw_texture_read(xn_thread_pool *pool, const xn_sw_texture *texture, const xn_texture_region *region,
                        void *rows) {
    move_region(pool, texture, region, rows, false);
}

static void fill_row(const row_work *work, int y, int face) {
    uint32_t *row = area_row(work, y, face), word = work->word;
    for (int x = 0, width = work->area.width; x < width; x++) row[x] = word;
}

void xn_sw_level_fill(xn_thread_pool *pool, const xn_sw_level *level, uint32_t word) {
    make_rows(pool, (row_work){.make_row = fill_row, .area = *level, .word = word});
}

static xn_sw_average begin_average(const row_work *work, int y, int face) {
    return (xn_sw_average){.format = work->format,
                           .width = work->area.width,
                           .tap_count = 4,
                           .row = area_row(work, y, face),
                           .plane_pitch = work->area.plane_pitch,
                           .tap_plane_pitch = work->from.plane_pitch};
}

static void halve_row(const row_work *work, int y, int face) {
    const xn_sw_level *from = &work->from;
    xn_sw_average job = begin_average(work, y, face);
    job.halves = true;
    /* A volume's slices halve too. */
    if (from->faces > work->area.faces) job.tap_count = 8, face *= 2;
    for (int i = 0; i < job.tap_count; i++)
        job.taps[i] =
            row_of(from, (face + i / 4) * from->height + XN_MIN(2 * y + i / 2 % 2, from->height - 1)) +
            XN_MIN(i % 2, from->width - 1);
    work->average(&job);
}

static void resolve_row(const row_work *work, int y, int face) {
    xn_sw_average job = begin_average(work, y, face);
    job.tap_plane_pitch *= XN_SW_SAMPLES;
    for (int i = 0; i < XN_SW_SAMPLES; i++) job.taps[i] = row_of(&work->from, y) + i * work->from.plane_pitch;
    work->average(&job);
}

extern xn_sw_averager XN_KERNELS(, xn_sw_average_row);
static xn_sw_averager *const averagers[XN_SET_COUNT] = {XN_KERNELS(&, xn_sw_average_row)};

void xn_sw_texture_generate_mips(xn_thread_pool *pool, xn_instruction_set set, xn_sw_texture *texture) {
    for (int i = 1; i < texture->desc.levels; i++)
        make_rows(pool, (row_work){.make_row = halve_row,
                                   .area = texture->levels[i],
                                   .from = texture->levels[i - 1],
                                   .face_rows = texture->levels[i].height,
                                   .format = texture->desc.format,
                                   .average = averagers[set]});
}

void xn_sw_texture_resolve(xn_thread_pool *pool, xn_instruction_set set, const xn_sw_texture *source,
                           xn_sw_texture *destination, int face) {
    make_rows(pool, (row_work){.make_row = resolve_row,
                               .area = xn_sw_texture_face(destination, 0, face),
                               .from = source->levels[0],
                               .format = source->desc.format,
                               .average = averagers[set]});
}

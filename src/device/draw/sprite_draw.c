#include "device/draw/sprite_draw.h"

#include "device/buffers/buffers.h"
#include "device/device.h"
#include "device/draw/outlines.h"

#include <string.h>

enum { CORNERS = 4, INDICES = 6, RECORD_SIZE = sizeof(xn_sprite_record) };

/* A point sample that falls exactly between two texels, as under a sprite at x + 0.5, would go either
 * way by rounding. Sampling this many pixels further on settles it alike on every renderer. */
static const float POINT_NUDGE = 1.0f / 512;

/* How the records of one draw become vertices. */
typedef enum feed {
    FEED_RUN_ONLY,
    FEED_BY_INDEX,
    FEED_INSTANCES,
    FEED_REPEATED, /* each record four times, for a renderer without instancing */
    FEED_XNA_VERTICES
} feed;

typedef struct sprite_geometry {
    xn_buffer_object *indices;
    const xn_vertex_layout *record_layout, *vertex_layout;
} sprite_geometry;

static void destroy_geometry(xn_device *device, void *object) {
    sprite_geometry *geometry = object;
    if (geometry->indices) xn_resource_release(device, &geometry->indices->resource);
    xn_release(&device->context, geometry);
}

static const xn_object_type geometry_type = {"sprite geometry", destroy_geometry};

static xn_result fill_geometry(xn_device *device, sprite_geometry *geometry) {
    static const xn_vertex_format record_format = {
        .elements = {{.usage = XN_USAGE_TEXCOORD, .components = 4},
                     {.usage = XN_USAGE_POSITION, .components = 3},
                     {.usage = XN_USAGE_COLOR, .components = 4, .type = XN_UNORM8},
                     {.usage = XN_USAGE_TEXCOORD, .components = 4, .type = XN_INT16, .index = 1}}};
    static const uint16_t quads[2][INDICES] = {{0, 1, 2, 2, 1, 3}, {2, 0, 1, 3, 2, 1}};
    const uint16_t *quad = quads[device->caps.takes_first_vertex_for_flat];
    XN_TRY(xn_get_vertex_layout(device, &record_format, &geometry->record_layout));
    XN_TRY(xn_get_vertex_layout(device, &XN_POSITION_COLOR_TEXTURE, &geometry->vertex_layout));
    uint16_t(*indices)[INDICES] = xn_allocate(&device->context, XN_BLOCK_SPRITES * sizeof *indices);
    if (!indices) return XN_OUT_OF_MEMORY;
    for (int sprite = 0; sprite < XN_BLOCK_SPRITES; sprite++)
        for (int i = 0; i < INDICES; i++) indices[sprite][i] = (uint16_t)(sprite * CORNERS + quad[i]);
    uint64_t uploaded = device->stats.bytes_uploaded;
    xn_result result = xn_index_buffer_object_create(
        device, &(xn_index_buffer_desc){.count = XN_BLOCK_SPRITES * INDICES, .indices = indices},
        &geometry->indices);
    device->stats.bytes_uploaded = uploaded;
    xn_release(&device->context, indices);
    return result;
}

static xn_result get_geometry(xn_device *device, sprite_geometry **geometry) {
    if ((*geometry = xn_device_get_shared(device, &geometry_type))) return XN_OK;
    if (!(*geometry = xn_allocate_zeroed(&device->context, sizeof **geometry))) return XN_OUT_OF_MEMORY;
    xn_result result = fill_geometry(device, *geometry);
    if (result == XN_OK) return xn_device_set_shared(device, &geometry_type, *geometry);
    destroy_geometry(device, *geometry);
    return result;
}

xn_sprite_fetch xn_device_sprite_fetch(const xn_device *device) {
    /* A CPU fetches attributes faster than it gathers from a buffer. */
    bool is_cpu = device->renderer_desc->category == XN_CATEGORY_SOFTWARE;
    return device->caps.limits[XN_LIMIT_VERTEX_STORAGE_BINDINGS] && !is_cpu ? XN_SPRITE_FETCH_BY_INDEX
                                                                            : XN_SPRITE_FETCH_INSTANCED;
}

bool xn_device_samples_points(const xn_device *device) {
    xn_filter filter = device->states.samplers[0].filter;
    return filter == XN_FILTER_POINT || filter == XN_FILTER_POINT_MIP_LINEAR;
}

static feed choose_feed(const xn_device *device, const xn_program *program) {
    if (device->caps.dialect == XN_DIALECT_NONE) return FEED_RUN_ONLY;
    if (!program->takes_sprites) return FEED_XNA_VERTICES;
    if (xn_device_sprite_fetch(device) == XN_SPRITE_FETCH_BY_INDEX) return FEED_BY_INDEX;
    return device->caps.capabilities[XN_CAP_INSTANCING] ? FEED_INSTANCES : FEED_REPEATED;
}

static xn_sprite_run describe_run(const xn_device *device, const xn_sprite_draw *draw) {
    const xn_sprite_view *view = draw->view;
    bool points = xn_device_samples_points(device);
    xn_rect unit = draw->source.is_wide ? draw->source.wide : (xn_rect){0, 0, 1, 1};
    return (xn_sprite_run){.x_axis = view->x_axis,
                           .y_axis = view->y_axis,
                           .translation = view->translation,
                           .source_scale = {(float)unit.width, (float)unit.height},
                           .source_offset = {(float)unit.x, (float)unit.y},
                           .nudge = points && view->is_flat && view->pixels_per_unit > 0 ? POINT_NUDGE : 0,
                           .mip_bias = device->states.samplers[0].mip_bias,
                           .clamp_to_source = points || view->clamp_to_source};
}

static xn_sprite_uniforms describe_uniforms(const xn_device *device, const xn_sprite_draw *draw,
                                            const xn_sprite_run *run) {
    float width = (float)draw->source.texture->info.width, height = (float)draw->source.texture->info.height;
    return (xn_sprite_uniforms){
        .to_clip = draw->view->to_clip,
        .source_scale = {run->source_scale.x / width, run->source_scale.y / height},
        .source_offset = {run->source_offset.x / width, run->source_offset.y / height},
        .half_texel = {0.5f / width, 0.5f / height},
        .nudge = run->nudge != 0 ? run->nudge / draw->view->pixels_per_unit : 0,
        .clamp_depth = device->xna_exact ? 0.0f : 1.0f};
}

static void write_xna_vertices(const xn_sprite_record *record, const xn_sprite_uniforms *uniforms,
                               xn_vertex_position_color_texture *vertices) {
    for (int corner = 0; corner < CORNERS; corner++) {
        float across = (float)(corner & 1), down = (float)(corner >> 1);
        float u = record->source[corner & 1 ? 2 : 0], v = record->source[corner & 2 ? 3 : 1];
        xn_vec2 point = {record->corner.x + across * record->right.x + down * record->down.x,
                         record->corner.y + across * record->right.y + down * record->down.y};
        if (record->source[0] == XN_TRIANGLE_MARK && corner)
            point = corner == 1 ? record->right : record->down;
        vertices[corner] =
            (xn_vertex_position_color_texture){{point.x, point.y, record->depth},
                                               record->tint,
                                               {u * uniforms->source_scale.x + uniforms->source_offset.x,
                                                v * uniforms->source_scale.y + uniforms->source_offset.y}};
    }
}

static size_t four_vertices_size(feed how, const xn_sprite_draw *draw) {
    return draw->count * CORNERS *
           (how == FEED_REPEATED ? RECORD_SIZE : sizeof(xn_vertex_position_color_texture));
}

static void write_four_vertices(feed how, const xn_sprite_draw *draw, const xn_sprite_uniforms *uniforms,
                                void *vertices) {
    for (size_t vertex = 0; vertex < draw->count * CORNERS; vertex++) {
        const xn_sprite_record *record = &draw->records[vertex / CORNERS];
        if (how == FEED_REPEATED)
            ((xn_sprite_record *)vertices)[vertex] = *record;
        else if (vertex % CORNERS == 0)
            write_xna_vertices(record, uniforms, (xn_vertex_position_color_texture *)vertices + vertex);
    }
}

static xn_result bind_four_vertices(xn_device *device, feed how, const xn_sprite_draw *draw,
                                    const xn_sprite_uniforms *uniforms) {
    xn_stream_piece piece;
    XN_TRY(xn_stream_allocate(device, four_vertices_size(how, draw), sizeof(float), &piece));
    write_four_vertices(how, draw, uniforms, piece.memory);
    xn_bind_buffer(device, XN_BIND_VERTICES, 0, piece.range);
    return XN_OK;
}

/* The draw of `count` records from number `first` of their block. */
static xn_draw_command make_command(feed how, size_t first, size_t count, const xn_sprite_run *run) {
    uint32_t quads = how == FEED_INSTANCES ? 1 : (uint32_t)count,
             skipped = how == FEED_BY_INDEX ? (uint32_t)first : 0;
    return (xn_draw_command){.first = skipped * INDICES,
                             .count = quads * INDICES,
                             .instances = how == FEED_INSTANCES ? (uint32_t)count : 1,
                             .first_vertex = skipped * CORNERS,
                             .vertex_count = quads * CORNERS,
                             .indexed = true,
                             .sprites = run};
}

/* Finds the records in the stream, copying them there if need be. */
static xn_result place_records(xn_device *device, const xn_sprite_draw *draw, xn_stream_block **block,
                               size_t *first) {
    size_t size = draw->count * RECORD_SIZE;
    /* The shared indices reach no further than an ordinary block. */
    if (draw->block && draw->block->size == XN_BLOCK_SIZE) {
        *block = draw->block;
        *first = (size_t)(draw->records - (const xn_sprite_record *)(*block)->memory);
        xn_stream_use(device, *block, *first * RECORD_SIZE + size);
        return XN_OK;
    }
    xn_stream_piece piece;
    XN_TRY(xn_stream_allocate(device, size, RECORD_SIZE, &piece));
    memcpy(piece.memory, draw->records, size);
    *block = piece.block;
    *first = piece.range.offset / RECORD_SIZE;
    return XN_OK;
}

static bool same_run(const xn_sprite_run *a, const xn_sprite_run *b) {
    size_t from = offsetof(xn_sprite_run, x_axis),
           to = offsetof(xn_sprite_run, clamp_to_source) + sizeof(bool);
    return a && b ? !memcmp((const char *)a + from, (const char *)b + from, to - from) : a == b;
}

/* Records that follow the previous draw's, with no command in between, join that draw. */
static bool extend_previous(xn_device *device, feed how, const xn_stream_block *block, size_t first,
                            size_t count, const xn_sprite_run *run) {
    __typeof__(device->bound.sprites) *previous = &device->bound.sprites;
    if (previous->command_count != device->list.pass.count || previous->buffer != block->buffer ||
        previous->first + previous->count != first || !same_run(previous->run, run))
        return false;
    previous->count += count;
    if (previous->run) previous->run->count = (uint32_t)previous->count;
    device->list.pass.items[previous->command_count - 1].draw =
        make_command(how, previous->first, previous->count, previous->run);
    return true;
}

static xn_result draw_records(xn_device *device, feed how, const xn_sprite_draw *draw,
                              const xn_sprite_run *run) {
    xn_stream_block *block;
    size_t first;
    XN_TRY(place_records(device, draw, &block, &first));
    if (extend_previous(device, how, block, first, draw->count, run)) return XN_OK;

    xn_sprite_run *kept = NULL;
    if (run) {
        if (!(kept = xn_arena_take(&device->context, &device->list.payloads, sizeof *kept)))
            return XN_OUT_OF_MEMORY;
        *kept = *run;
        kept->records = (const xn_sprite_record *)block->memory + first;
        kept->count = (uint32_t)draw->count;
    }
    /* The ranges go on to the block's end, so that the draw can grow. */
    if (how == FEED_BY_INDEX)
        xn_bind_buffer(device, XN_BIND_STORAGE, 0, (xn_buffer_range){block->buffer, 0, block->size});
    else
        xn_bind_buffer(
            device, XN_BIND_VERTICES, 0,
            (xn_buffer_range){block->buffer, first * RECORD_SIZE, block->size - first * RECORD_SIZE});
    xn_draw_command command = make_command(how, first, draw->count, kept);
    xn_record_draw(device, &command);
    device->bound.sprites =
        (__typeof__(device->bound.sprites)){device->list.pass.count, block->buffer, first, draw->count, kept};
    return XN_OK;
}

/* An outline form reads the records by index, as the sprite stage does, or else takes XNA's vertices. */
XN_NOINLINE xn_result draw_outlines(xn_device *device, feed how, const xn_sprite_draw *draw,
                                    const xn_draw_shape *shape, const xn_sprite_uniforms *uniforms,
                                    const uint8_t *indices) {
    xn_outline_draw outline = {.primitives = 2 * draw->count,
                               .instances = 1,
                               .indices = indices,
                               .is_last_first = device->caps.takes_first_vertex_for_flat,
                               .used.highest = (uint32_t)draw->count * CORNERS - 1};
    if (how == FEED_BY_INDEX) {
        xn_stream_block *block;
        size_t first;
        XN_TRY(place_records(device, draw, &block, &first));
        xn_bind_buffer(device, XN_BIND_STORAGE, 0, (xn_buffer_range){block->buffer, 0, block->size});
        outline.indices = indices + first * INDICES * sizeof(uint16_t);
        return xn_record_outline(device, shape, &outline);
    }
    xn_arena_reset(&device->restated);
    void *vertices = xn_arena_take(&device->context, &device->restated, four_vertices_size(how, draw));
    if (!vertices) return XN_OUT_OF_MEMORY;
    write_four_vertices(how, draw, uniforms, vertices);
    outline.items[0] = vertices;
    return xn_record_outline(device, shape, &outline);
}

static xn_result draw_one_block(xn_device *device, const xn_sprite_draw *draw) {
    xn_program *program = draw->stock ? draw->stock : device->program;
    feed how = choose_feed(device, program);
    bool is_outline = XN_UNLIKELY(device->restates_draws) && xn_is_drawn_as_outline(device, XN_TRIANGLE_LIST);
    if (is_outline && how == FEED_INSTANCES) how = FEED_REPEATED;
    bool has_run = draw->stock && draw->view->is_flat;
    if (how == FEED_RUN_ONLY && !has_run)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                       "renderer '%s' draws sprites only with the stock effect and a 2D transform",
                       device->renderer_desc->name);
    sprite_geometry *geometry;
    XN_TRY(get_geometry(device, &geometry));
    xn_sprite_run run = describe_run(device, draw);
    xn_sprite_uniforms uniforms = describe_uniforms(device, draw, &run);
    if (how != FEED_XNA_VERTICES)
        XN_TRY(xn_device_set_uniforms(device, XN_SPRITE_UNIFORM_SLOT, &uniforms, sizeof uniforms));

    xn_draw_shape shape = {
        .program = program,
        .ignored_inputs = draw->stock ? 0 : device->ignored_inputs,
        .layouts = {how == FEED_XNA_VERTICES ? geometry->vertex_layout : geometry->record_layout},
        .instance_steps = {how == FEED_INSTANCES}};
    XN_TRY((is_outline ? xn_prepare_outline : xn_prepare_draw)(device, &shape, draw->source.texture));
    device->states.textures[0].id = draw->source.texture->id;
    if (xn_draw_is_clipped_away(device)) return XN_OK;
    device->stats.sprites += draw->count;
    if (is_outline) return draw_outlines(device, how, draw, &shape, &uniforms, geometry->indices->copy);

    xn_buffer_range indices;
    XN_TRY(xn_buffer_range_for_draw(device, geometry->indices, 0, geometry->indices->count, &indices));
    xn_bind_buffer(device, XN_BIND_INDICES, 0, indices);
    if (how != FEED_REPEATED && how != FEED_XNA_VERTICES)
        return draw_records(device, how, draw, has_run ? &run : NULL);
    XN_TRY(bind_four_vertices(device, how, draw, &uniforms));
    xn_draw_command command = make_command(how, 0, draw->count, NULL);
    xn_record_draw(device, &command);
    return XN_OK;
}

xn_result xn_device_draw_sprites(xn_device *device, const xn_sprite_draw *draw) {
    xn_sprite_draw part = *draw;
    for (size_t done = 0; done < draw->count; done += part.count) {
        part.records = draw->records + done;
        part.count = XN_MIN(draw->count - done, XN_BLOCK_SPRITES);
        XN_TRY(draw_one_block(device, &part));
    }
    return XN_OK;
}

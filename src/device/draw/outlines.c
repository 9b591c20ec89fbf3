/* Writes the rows that an outline form reads, as stage.h lays them out. */
#include "device/draw/outlines.h"

#include "base/texels.h"
#include "device/device.h"

#include <string.h>

/* Among samples a line is a rectangle, which every driver draws. */
bool xn_is_drawn_as_outline(const xn_device *device, xn_primitive primitive) {
    bool has_lines = xn_has_faces(primitive) ? device->states.rasterizer.fill_mode == XN_FILL_WIREFRAME
                                             : primitive != XN_POINT_LIST;
    return has_lines && xn_has_outline_forms(device->caps.dialect) && device->target->held_samples <= 1;
}

bool xn_is_shape_drawn_as_outline(const xn_device *device, const xn_draw_shape *shape) {
    if (!xn_has_flat_outline_forms(device->caps.dialect))
        return xn_is_drawn_as_outline(device, shape->primitive);
    return (shape->primitive == XN_LINE_LIST || shape->primitive == XN_LINE_STRIP) &&
           shape->program->has_flat_inputs && device->target->held_samples <= 1;
}

xn_result xn_prepare_outline(xn_device *device, const xn_draw_shape *shape,
                             xn_texture_object *sprite_texture) {
    xn_draw_shape outline = *shape;
    XN_TRY(xn_program_get_outline(device, shape->program, &outline.program));
    return xn_prepare_draw(device, &outline, sprite_texture);
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static uint32_t read_component(const xn_attribute *attribute, const uint8_t *element, size_t component) {
    if (attribute->type == XN_FLOAT32 || attribute->type == XN_UINT32) {
        uint32_t word;
        memcpy(&word, element + component * sizeof word, sizeof word);
        return word;
    }
    int16_t number = element[component];
    if (attribute->type == XN_UNORM8) return bits_of((float)number / UINT8_MAX);
    if (attribute->type != XN_UINT8) memcpy(&number, element + component * sizeof number, sizeof number);
    if (attribute->type == XN_SNORM16) return bits_of(XN_MAX((float)number / INT16_MAX, -1));
    if (attribute->type != XN_FLOAT16) return attribute->as_integer ? (uint32_t)number : bits_of(number);
    xn_vec4 texel;
    xn_decode_texels(XN_FORMAT_HALF_SINGLE, &number, 1, &texel);
    return bits_of(texel.x);
}

static size_t count_values(const xn_pipeline_desc *inputs, const xn_attribute *attribute,
                           const xn_outline_draw *draw) {
    uint32_t step = inputs->streams[attribute->stream].instance_step;
    if (attribute->stream == XN_ZERO_STREAM) return 1;
    return (size_t)(step ? (draw->instances - 1) / step : draw->used.highest - draw->used.lowest) + 1;
}

/* Writes the attribute's values from row `first` on, and gives the row that tells of them. */
static xn_outline_row write_values(const xn_pipeline_desc *inputs, const xn_attribute *attribute,
                                   const xn_outline_draw *draw, xn_outline_row *rows, uint32_t first) {
    if (attribute->stream == XN_ZERO_STREAM) {
        rows[first] = (xn_outline_row){0};
        return (xn_outline_row){{first, 0, UINT32_MAX}};
    }
    xn_stream_layout stream = inputs->streams[attribute->stream];
    const uint8_t *elements = draw->items[attribute->stream] + attribute->offset;
    xn_outline_row value = {{0, 0, 0, attribute->as_integer ? 1 : bits_of(1)}};
    for (size_t i = 0, count = count_values(inputs, attribute, draw); i < count; i++) {
        for (size_t c = 0; c < attribute->components; c++)
            value.words[c] = read_component(attribute, elements + i * stream.stride, c);
        rows[first + i] = value;
    }
    return stream.instance_step ? (xn_outline_row){{first, 0, stream.instance_step}}
                                : (xn_outline_row){{first - draw->used.lowest, 1, UINT32_MAX}};
}

static void write_lines(xn_primitive primitive, const xn_outline_draw *draw, uint32_t head,
                        xn_outline_row *rows) {
    bool is_strip = primitive == XN_TRIANGLE_STRIP || primitive == XN_LINE_STRIP;
    uint32_t corners = xn_has_faces(primitive) ? 3 : 2, last = draw->is_last_first ? 0 : corners - 1;
    for (size_t i = 0; i < draw->primitives; i++) {
        uint32_t vertices[3] = {0};
        for (size_t corner = 0; corner < corners; corner++) {
            bool is_turned = primitive == XN_TRIANGLE_STRIP && i % 2 && corner < 2;
            size_t place = (is_strip ? i : i * corners) + (corner ^ is_turned);
            vertices[corner] =
                draw->indices ? xn_index_at(draw->index_type, draw->indices, place) : (uint32_t)place;
        }
        for (uint32_t edge = 0; edge < (corners == 3 ? 3 : 1); edge++)
            *rows++ = (xn_outline_row){{vertices[edge], vertices[(edge + 1) % 3], vertices[(edge + 2) % 3],
                                        head << 2 | (last + 3 - edge) % 3}};
    }
}

/* Direct3D's vertex index leaves out a draw's first vertex, but is any index that it is given. */
static xn_result give_indices(xn_device *device, xn_draw_command *command) {
    xn_stream_piece piece;
    XN_TRY(xn_stream_allocate(device, command->count * sizeof(uint32_t), sizeof(uint32_t), &piece));
    for (uint32_t i = 0; i < command->count; i++)
        xn_set_index(XN_INDEX_32, piece.memory, i, command->first + i);
    xn_bind_buffer(device, XN_BIND_INDICES, 0, piece.range);
    command->first = 0;
    command->indexed = true;
    command->index_type = XN_INDEX_32;
    return XN_OK;
}

xn_result xn_record_outline(xn_device *device, const xn_draw_shape *shape, const xn_outline_draw *draw) {
    xn_pipeline_desc inputs = {0};
    XN_TRY(xn_describe_attributes(&device->context, shape, &inputs));
    const xn_attribute *end = inputs.attributes + inputs.attribute_count;
    uint64_t lines = (uint64_t)draw->primitives * (xn_has_faces(shape->primitive) ? 3 : 1);
    uint64_t size = 1 + XN_MAX_ATTRIBUTES + lines, limit = XN_MAX_OUTLINE_SIZE;
    for (const xn_attribute *attribute = inputs.attributes; attribute < end; attribute++)
        size += count_values(&inputs, attribute, draw);
    if ((size *= sizeof(xn_outline_row)) > limit)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                       "renderer '%s' needs this draw's lines rewritten, which is over the limit of 128 MiB: "
                       "draw them in parts",
                       device->renderer_desc->name);
    xn_stream_piece piece;
    /* A large piece starts its block, which may be longer than can be bound. */
    size_t alignment = size > XN_BLOCK_SIZE ? (size_t)1 << 31 : sizeof(xn_outline_row);
    XN_TRY(xn_stream_allocate(device, (size_t)size, alignment, &piece));

    /* SDL binds only whole buffers, so rows count from the block's start. */
    xn_outline_row *rows = (xn_outline_row *)piece.block->memory;
    uint32_t head = (uint32_t)(piece.range.offset / sizeof *rows), next = head + 1 + XN_MAX_ATTRIBUTES;
    xn_viewport area = device->derived.viewport;
    rows[head] = (xn_outline_row){{bits_of((float)area.width / 2), bits_of((float)area.height / 2),
                                   xn_has_faces(shape->primitive) ? 3 : 2}};
    for (const xn_attribute *attribute = inputs.attributes; attribute < end; attribute++) {
        rows[head + 1 + attribute->location] = write_values(&inputs, attribute, draw, rows, next);
        next += (uint32_t)count_values(&inputs, attribute, draw);
    }
    write_lines(shape->primitive, draw, head, rows + next);
    xn_bind_buffer(device, XN_BIND_STORAGE, XN_OUTLINE_SLOT,
                   (xn_buffer_range){piece.block->buffer, 0, (size_t)XN_MIN(piece.block->size, limit)});
    uint32_t first = next * XN_OUTLINE_CORNERS, count = (uint32_t)lines * XN_OUTLINE_CORNERS;
    xn_draw_command command = {.first = first,
                               .count = count,
                               .instances = draw->instances,
                               .first_vertex = first,
                               .vertex_count = count};
    if (device->caps.dialect == XN_DIALECT_HLSL_5) XN_TRY(give_indices(device, &command));
    xn_record_draw(device, &command);
    return XN_OK;
}

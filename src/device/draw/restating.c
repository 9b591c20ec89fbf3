/* Restates a draw for a renderer that lacks flat varyings from the last vertex, instance steps above 1,
 * integer attributes that are read as floats, or diamond-exit lines. What only the renderer holds is read
 * back first. */
#include "device/device.h"
#include "device/draw/draw.h"
#include "device/draw/outlines.h"

#include <string.h>
#include <xenna/compute.h>

static bool needs_reordering(const xn_device *device, const xn_draw_shape *shape) {
    return device->caps.takes_first_vertex_for_flat && shape->program->has_flat_inputs &&
           shape->primitive != XN_POINT_LIST;
}

static bool needs_repeating(const xn_device *device, const xn_draw_shape *shape, int slot) {
    return device->caps.lacks_instance_steps && shape->instance_steps[slot] > 1;
}

/* A bit for each element of the stream that holds integers which the shader takes as floats. */
static uint32_t elements_to_widen(const xn_device *device, const xn_draw_shape *shape, int slot) {
    const xn_vertex_layout *layout = shape->layouts[slot];
    if (!device->caps.lacks_scaled_attributes || !layout->small_integers) return 0;
    uint32_t as_floats = 0;
    for (int i = 0, stream; i < shape->program->input_count; i++) {
        const xn_stage_input *input = &shape->program->inputs[i];
        const xn_vertex_element *element = input->is_integer ? NULL : xn_find_element(shape, input, &stream);
        if (element && stream == slot) as_floats |= 1u << (element - layout->format.elements);
    }
    return as_floats & layout->small_integers;
}

bool xn_needs_restating(const xn_device *device, const xn_checked_draw *draw) {
    for (int slot = 0; slot < draw->stream_count; slot++)
        if (needs_repeating(device, &draw->shape, slot) || elements_to_widen(device, &draw->shape, slot))
            return true;
    return needs_reordering(device, &draw->shape) || xn_is_drawn_as_outline(device, draw->shape.primitive);
}

/* It lasts until the next draw is restated. */
static xn_result take_room(xn_device *device, uint64_t count, size_t item_size, void *pointer) {
    if (count > XN_MAX_BUFFER_SIZE / item_size)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                       "renderer '%s' needs this draw's data rewritten, which is over the limit of 1 GiB",
                       device->renderer_desc->name);
    void *room = xn_arena_take(&device->context, &device->restated, (size_t)count * item_size);
    memcpy(pointer, (const void *)&room, sizeof room);
    return room ? XN_OK : XN_OUT_OF_MEMORY;
}

/* Gives the address of the span's first item. */
static xn_result see_items(xn_device *device, const xn_draw_source *from, xn_item_span span,
                           const uint8_t **items) {
    size_t offset = (size_t)span.first * from->item_size, count = (size_t)(span.end - span.first);
    if (!from->storage) {
        *items = from->items + offset;
        return XN_OK;
    }
    uint8_t *read;
    XN_TRY(take_room(device, count, from->item_size, (void *)&read));
    *items = read;
    return xn_storage_read(device, from->storage, offset, read, count * from->item_size);
}

static xn_draw_source in_memory(const void *items, size_t count, size_t item_size) {
    return (xn_draw_source){.items = items, .count = count, .item_size = item_size};
}

static xn_result see_indices(xn_device *device, xn_draw_desc *desc, int instances, xn_checked_draw *draw) {
    const uint8_t *indices;
    xn_item_span span = {desc->start, desc->start + (int64_t)draw->element_count};
    XN_TRY(see_items(device, &draw->indices, span, &indices));
    draw->indices = in_memory(indices, draw->element_count, sizeof(uint32_t));
    desc->start = 0;
    return xn_check_draw_ranges(&device->context, desc, instances, draw);
}

/* Gives each instance an item of its own. */
static xn_result repeat_items(xn_device *device, xn_vertex_stream *stream, int slot, int instances,
                              xn_checked_draw *draw) {
    size_t size = draw->streams[slot].item_size;
    const uint8_t *items;
    uint8_t *repeated;
    XN_TRY(see_items(device, &draw->streams[slot], xn_stream_span(draw, stream, 0, instances), &items));
    XN_TRY(take_room(device, (uint64_t)instances, size, (void *)&repeated));
    for (size_t i = 0; i < (size_t)instances; i++)
        memcpy(repeated + i * size, items + i / (size_t)stream->instance_frequency * size, size);
    draw->streams[slot] = in_memory(repeated, (size_t)instances, size);
    draw->shape.instance_steps[slot] = 1;
    stream->instance_frequency = 1;
    stream->offset = -draw->first_instance;
    return XN_OK;
}

static void widen_vertex(const xn_vertex_layout *narrow, const uint8_t *from, const xn_vertex_layout *wide,
                         uint8_t *to) {
    for (int i = 0; i < narrow->element_count; i++) {
        const xn_vertex_element *old = &narrow->format.elements[i], *element = &wide->format.elements[i];
        if (old->type == element->type) {
            memcpy(to + element->offset, from + old->offset, (size_t)xn_element_size(old));
            continue;
        }
        for (ptrdiff_t c = 0; c < old->components; c++) {
            int16_t number = from[old->offset + c];
            if (old->type == XN_INT16) memcpy(&number, from + old->offset + 2 * c, sizeof number);
            memcpy(to + element->offset + 4 * c, &(float){number}, sizeof(float));
        }
    }
}

/* Only the span is filled in, at its own place. */
static xn_result widen_span(xn_device *device, xn_draw_source *from, xn_item_span span,
                            const xn_vertex_layout *narrow, const xn_vertex_layout *wide) {
    size_t size = (size_t)wide->format.stride;
    const uint8_t *items;
    uint8_t *widened;
    XN_TRY(see_items(device, from, span, &items));
    XN_TRY(take_room(device, (uint64_t)span.end, size, (void *)&widened));
    for (size_t i = (size_t)span.first; i < (size_t)span.end; i++, items += from->item_size)
        widen_vertex(narrow, items, wide, widened + i * size);
    *from = in_memory(widened, (size_t)span.end, size);
    return XN_OK;
}

/* A static buffer keeps its wide twin until it is written. */
static xn_result widen_stream(xn_device *device, xn_item_span span, int slot, uint32_t elements,
                              xn_checked_draw *draw) {
    const xn_vertex_layout *narrow = draw->shape.layouts[slot];
    xn_vertex_format format = narrow->format;
    format.stride = 0;
    for (; elements; elements &= elements - 1) format.elements[__builtin_ctz(elements)].type = XN_FLOAT32;
    XN_TRY(xn_get_vertex_layout(device, &format, &draw->shape.layouts[slot]));
    const xn_vertex_layout *wide = draw->shape.layouts[slot];
    xn_draw_source *from = &draw->streams[slot];
    xn_buffer_object *buffer = from->buffer;
    if (!buffer || !buffer->native) return widen_span(device, from, span, narrow, wide);
    if (!buffer->widened || buffer->widened->layout != wide) {
        XN_TRY(widen_span(device, from, (xn_item_span){0, (int64_t)buffer->count}, narrow, wide));
        XN_TRY(xn_buffer_set_widened(device, buffer, wide, from->items));
    }
    *from = xn_buffer_source(buffer->widened);
    return XN_OK;
}

/* Makes a list in which each primitive starts with its last vertex. A triangle keeps its winding. */
static xn_result reorder(xn_device *device, xn_draw_desc *desc, xn_checked_draw *draw) {
    bool is_strip = desc->primitive == XN_TRIANGLE_STRIP || desc->primitive == XN_LINE_STRIP;
    size_t corners = xn_has_faces(desc->primitive) ? 3 : 2;
    xn_index_type type = draw->used.highest < UINT16_MAX ? XN_INDEX_16 : XN_INDEX_32;
    if (!device->caps.index_32) XN_TRY(xn_check_index_type(device, type));
    void *indices;
    XN_TRY(take_room(device, (uint64_t)desc->count * corners, xn_index_size(type), (void *)&indices));
    size_t count = 0;
    for (size_t primitive = 0; primitive < (size_t)desc->count; primitive++) {
        size_t first = is_strip ? primitive : primitive * corners;
        size_t turned = corners == 3 && is_strip && primitive % 2;
        const size_t order[] = {first + corners - 1, first + turned, first + 1 - turned};
        for (size_t corner = 0; corner < corners; corner++)
            xn_set_index(type, indices, count++,
                         draw->indices.items ? xn_index_at(draw->index_type, draw->indices.items,
                                                           (size_t)desc->start + order[corner])
                                             : (uint32_t)order[corner]);
    }
    draw->indices = in_memory(indices, count, xn_index_size(type));
    draw->index_type = type;
    draw->element_count = count;
    draw->shape.primitive = corners == 3 ? XN_TRIANGLE_LIST : XN_LINE_LIST;
    desc->start = 0;
    return XN_OK;
}

xn_result xn_restate_draw(xn_device *device, xn_draw_desc *desc, int instances, xn_checked_draw *draw) {
    xn_arena_reset(&device->restated);
    if (draw->indices.storage) XN_TRY(see_indices(device, desc, instances, draw));
    for (int slot = 0; slot < draw->stream_count; slot++) {
        xn_vertex_stream *stream = &desc->streams[slot];
        if (needs_repeating(device, &draw->shape, slot))
            XN_TRY(repeat_items(device, stream, slot, instances, draw));
        uint32_t elements = elements_to_widen(device, &draw->shape, slot);
        if (elements)
            XN_TRY(widen_stream(device, xn_stream_span(draw, stream, draw->used.lowest, instances), slot,
                                elements, draw));
    }
    return needs_reordering(device, &draw->shape) ? reorder(device, desc, draw) : XN_OK;
}

xn_result xn_restate_as_outline(xn_device *device, xn_draw_desc desc, int instances, xn_checked_draw *draw) {
    xn_arena_reset(&device->restated);
    if (draw->indices.storage) XN_TRY(see_indices(device, &desc, instances, draw));
    xn_outline_draw outline = {.primitives = (size_t)desc.count,
                               .instances = (uint32_t)instances,
                               .index_type = draw->index_type,
                               .used = draw->used};
    if (draw->indices.items)
        outline.indices = draw->indices.items + (size_t)desc.start * draw->indices.item_size;
    for (int slot = 0; slot < draw->stream_count; slot++)
        XN_TRY(see_items(device, &draw->streams[slot],
                         xn_stream_span(draw, &desc.streams[slot], draw->used.lowest, instances),
                         &outline.items[slot]));
    XN_TRY(xn_prepare_outline(device, &draw->shape, NULL));
    return xn_draw_is_clipped_away(device) ? XN_OK : xn_record_outline(device, &draw->shape, &outline);
}

/* The first or base vertex goes into the indices, since an indirect draw's vertex index counts it. */
static xn_result list_indices(xn_device *device, const xn_checked_draw *draw,
                              const xn_indexed_draw_arguments *arguments, uint32_t *indices) {
    const uint8_t *given = NULL;
    xn_item_span span = {arguments->first_index, (int64_t)arguments->first_index + arguments->index_count};
    if (draw->indices.count) XN_TRY(see_items(device, &draw->indices, span, &given));
    for (uint32_t i = 0; i < arguments->index_count; i++)
        indices[i] = (given ? xn_index_at(draw->index_type, given, i) : i) + (uint32_t)arguments->base_vertex;
    return XN_OK;
}

static xn_result draw_as_told(xn_device *device, xn_draw_desc desc, const xn_checked_draw *draw,
                              xn_indexed_draw_arguments arguments) {
    if (arguments.index_count > XN_MAX_BUFFER_SIZE / sizeof(uint32_t) ||
        (arguments.instance_count | arguments.first_instance) > INT32_MAX ||
        (draw->indices.count &&
         (uint64_t)arguments.first_index + arguments.index_count > draw->indices.count))
        return XN_FAIL(
            &device->context, XN_INVALID_ARGUMENT,
            "the arguments, with %u vertices from %u on and %u instances from %u on, are out of range",
            arguments.index_count, arguments.first_index, arguments.instance_count, arguments.first_instance);
    uint32_t *indices = xn_allocate(&device->context, arguments.index_count * sizeof *indices);
    if (!indices) return XN_OUT_OF_MEMORY;
    int count = (int)arguments.index_count;
    const int primitives[] = {[XN_TRIANGLE_LIST] = count / 3,
                              [XN_TRIANGLE_STRIP] = count - 2,
                              [XN_LINE_LIST] = count / 2,
                              [XN_LINE_STRIP] = count - 1,
                              [XN_POINT_LIST] = count};
    desc.count = XN_MAX(primitives[desc.primitive], 0);
    desc.first_instance = (int)arguments.first_instance;
    desc.indices = (xn_index_source){.indices = indices, .type = XN_INDEX_32, .count = count};
    xn_arena_reset(&device->restated);
    xn_result result = list_indices(device, draw, &arguments, indices);
    if (result == XN_OK) result = xn_draw_instances(device, &desc, (int)arguments.instance_count);
    xn_release(&device->context, indices);
    return result;
}

xn_result xn_restate_indirect_draw(xn_device *device, const xn_draw_desc *desc, const xn_checked_draw *draw,
                                   xn_storage_object *buffer, size_t offset) {
    xn_indexed_draw_arguments arguments;
    xn_draw_arguments plain;
    if (draw->indices.count) {
        XN_TRY(xn_storage_read(device, buffer, offset, &arguments, sizeof arguments));
    } else {
        XN_TRY(xn_storage_read(device, buffer, offset, &plain, sizeof plain));
        arguments = (xn_indexed_draw_arguments){plain.vertex_count, plain.instance_count, 0,
                                                (int32_t)plain.first_vertex, plain.first_instance};
    }
    return draw_as_told(device, *desc, draw, arguments);
}

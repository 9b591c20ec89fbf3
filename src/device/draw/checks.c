/* Checks a user's draw, and finds what it reads. */
#include "device/device.h"
#include "device/draw/draw.h"

#include <string.h>

static xn_result memory_source(xn_context *context, const void *items, int count, size_t item_size,
                               xn_draw_source *made) {
    if (count < 0 || (size_t)count > XN_MAX_BUFFER_SIZE / item_size)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "the count of vertices or indices in memory is %d: negative, or over 1 GiB", count);
    *made = (xn_draw_source){NULL, items, (size_t)count, item_size, NULL};
    return XN_OK;
}

static xn_result storage_source(xn_device *device, xn_storage_buffer handle, bool has_other, size_t item_size,
                                xn_draw_source *made) {
    if (has_other)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT,
                       "vertices or indices are in a storage buffer and also elsewhere");
    xn_storage_object *storage = xn_resolve_storage(device, handle);
    if (!storage) return device->context.last_error;
    *made = (xn_draw_source){NULL, NULL, storage->resource.size / item_size, item_size, storage};
    return XN_OK;
}

static xn_result check_stream(xn_device *device, const xn_vertex_stream *stream, int slot,
                              xn_checked_draw *draw) {
    xn_context *context = &device->context;
    if (stream->offset < 0 || stream->instance_frequency < 0)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "stream %d has a negative offset or instance_frequency",
                       slot);
    if (stream->instance_frequency) XN_TRY(xn_require_capability(device, XN_CAP_INSTANCING));
    if (slot) XN_TRY(xn_require_capability(device, XN_CAP_MULTI_STREAM_VERTEX_INPUT));
    if (slot >= device->caps.limits[XN_LIMIT_VERTEX_STREAMS])
        return XN_FAIL(context, XN_NOT_SUPPORTED, "the draw has more streams than the limit of %d", slot);
    draw->shape.instance_steps[slot] = (uint32_t)stream->instance_frequency;
    if (XN_UNLIKELY(stream->storage.id)) {
        XN_TRY(xn_get_vertex_layout(device, stream->format, &draw->shape.layouts[slot]));
        return storage_source(device, stream->storage, stream->buffer.id || stream->vertices,
                              (size_t)draw->shape.layouts[slot]->format.stride, &draw->streams[slot]);
    }
    if (!stream->buffer.id) {
        XN_TRY(xn_get_vertex_layout(device, stream->format, &draw->shape.layouts[slot]));
        return memory_source(context, stream->vertices, stream->count,
                             (size_t)draw->shape.layouts[slot]->format.stride, &draw->streams[slot]);
    }
    if (stream->vertices)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "stream %d has both a buffer and vertices in memory",
                       slot);
    xn_buffer_object *buffer = xn_handle_resolve(device, stream->buffer.id, &xn_vertex_buffer_type);
    if (!buffer) return context->last_error;
    if (buffer->locked)
        return XN_FAIL(context, XN_INVALID_OPERATION, "the vertex buffer of stream %d is locked", slot);
    draw->shape.layouts[slot] = buffer->layout;
    draw->streams[slot] = xn_buffer_source(buffer);
    return XN_OK;
}

static xn_result check_index_source(xn_device *device, const xn_index_source *indices,
                                    xn_checked_draw *draw) {
    if (XN_UNLIKELY(indices->storage.id)) {
        draw->index_type = XN_INDEX_32;
        return storage_source(device, indices->storage, indices->buffer.id || indices->indices,
                              sizeof(uint32_t), &draw->indices);
    }
    if (!indices->buffer.id) {
        XN_TRY(xn_check_index_type(device, indices->type));
        draw->index_type = indices->type;
        return memory_source(&device->context, indices->indices, indices->count, xn_index_size(indices->type),
                             &draw->indices);
    }
    if (indices->indices)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT,
                       "the draw has both an index buffer and indices in memory");
    xn_buffer_object *buffer = xn_handle_resolve(device, indices->buffer.id, &xn_index_buffer_type);
    if (!buffer) return device->context.last_error;
    draw->index_type = buffer->index_type;
    draw->indices = xn_buffer_source(buffer);
    return XN_OK;
}

static xn_index_range used_indices(const xn_checked_draw *draw, size_t first, size_t end) {
    xn_buffer_object *buffer = draw->indices.buffer;
    if (!buffer) return xn_find_index_range(draw->index_type, draw->indices.items, NULL, first, end);
    if (buffer->scanned.first != first || buffer->scanned.end != end) {
        buffer->scanned.range =
            xn_find_index_range(draw->index_type, buffer->copy, buffer->index_summary, first, end);
        buffer->scanned.first = first;
        buffer->scanned.end = end;
    }
    return buffer->scanned.range;
}

static xn_result check_counts(xn_context *context, const xn_draw_desc *desc, int instances,
                              xn_checked_draw *draw) {
    static const struct {
        uint8_t each, extra;
    } takes[] = {[XN_TRIANGLE_LIST] = {3, 0},
                 [XN_TRIANGLE_STRIP] = {1, 2},
                 [XN_LINE_LIST] = {2, 0},
                 [XN_LINE_STRIP] = {1, 1},
                 [XN_POINT_LIST] = {1, 0}};
    if ((unsigned)desc->primitive > XN_POINT_LIST)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "primitive %d is not an xn_primitive",
                       (int)desc->primitive);
    if (desc->count < 0 || desc->start < 0 || instances < 0 || desc->first_instance < 0)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "count (%d), start (%d), instances (%d) and first_instance (%d) must not be negative",
                       desc->count, desc->start, instances, desc->first_instance);
    uint64_t elements =
        desc->count ? (uint64_t)desc->count * takes[desc->primitive].each + takes[desc->primitive].extra : 0;
    if (elements * (uint64_t)XN_MAX(instances, 1) > INT32_MAX)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "count %d with %d instances is over the limit of %d vertices a draw", desc->count,
                       instances, INT32_MAX);
    draw->first_instance = desc->first_instance;
    draw->element_count = instances ? (size_t)elements : 0;
    return XN_OK;
}

XN_INLINE xn_result check_ranges(xn_context *context, const xn_draw_desc *desc, int instances,
                                 xn_checked_draw *draw) {
    size_t start = (size_t)desc->start;
    bool is_indexed = draw->indices.items || draw->indices.storage;
    if (is_indexed && start + draw->element_count > draw->indices.count)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "the draw reads %zu indices from %zu on, past the end: there are %zu",
                       draw->element_count, start, draw->indices.count);
    draw->base = is_indexed ? desc->base_vertex : desc->start;
    draw->used = draw->indices.storage ? (xn_index_range){0}
                 : draw->indices.items ? used_indices(draw, start, start + draw->element_count)
                                       : (xn_index_range){0, (uint32_t)draw->element_count - 1};
    for (int slot = 0; slot < draw->stream_count; slot++) {
        xn_item_span span = xn_stream_span(draw, &desc->streams[slot], draw->used.lowest, instances);
        if (span.first < 0 || (uint64_t)span.end > draw->streams[slot].count)
            return XN_FAIL(context, XN_INVALID_ARGUMENT,
                           "the draw reads vertices %lld to %lld of stream %d, which holds %zu",
                           (long long)span.first, (long long)span.end - 1, slot, draw->streams[slot].count);
    }
    return XN_OK;
}

xn_result xn_check_draw_ranges(xn_context *context, const xn_draw_desc *desc, int instances,
                               xn_checked_draw *draw) {
    return check_ranges(context, desc, instances, draw);
}

xn_result xn_check_draw(xn_device *device, const xn_draw_desc *desc, int instances, xn_checked_draw *draw) {
    xn_context *context = &device->context;
    XN_REQUIRE(context, desc);
    XN_TRY(xn_require_capability(device, XN_CAP_THREE_D));
    XN_TRY(check_counts(context, desc, instances, draw));
    if (XN_UNLIKELY(device->xna_profile)) XN_TRY(xn_xna_profile_check_primitives(device, desc->count));
    draw->shape.program = device->program;
    draw->shape.ignored_inputs = device->ignored_inputs;
    draw->shape.primitive = desc->primitive;
    memset((void *)draw->shape.layouts, 0, sizeof draw->shape.layouts);
    memset(draw->shape.instance_steps, 0, sizeof draw->shape.instance_steps);
    draw->indices = (xn_draw_source){0};
    draw->index_type = XN_INDEX_16;
    int slot = 0;
    for (; slot < XN_MAX_VERTEX_STREAMS &&
           (desc->streams[slot].buffer.id || desc->streams[slot].vertices || desc->streams[slot].storage.id);
         slot++)
        XN_TRY(check_stream(device, &desc->streams[slot], slot, draw));
    draw->stream_count = slot;
    if (desc->indices.buffer.id || desc->indices.indices || desc->indices.storage.id)
        XN_TRY(check_index_source(device, &desc->indices, draw));
    if (!device->program)
        return XN_FAIL(context, XN_INVALID_OPERATION,
                       "no effect is applied (a sprite batch replaces the one that was)");
    if (device->program->takes_sprites)
        return XN_FAIL(context, XN_INVALID_OPERATION,
                       "effect '%s' has no vertex stage, so it can only draw sprites", device->program->name);
    return draw->element_count ? check_ranges(context, desc, instances, draw) : XN_OK;
}

xn_result xn_check_indirect_draw(xn_device *device, const xn_draw_desc *desc, xn_checked_draw *draw) {
    xn_context *context = &device->context;
    XN_TRY(xn_require_capability(device, XN_CAP_INDIRECT_DRAW));
    XN_TRY(xn_check_draw(device, desc, 0, draw));
    if (desc->count || desc->start || desc->base_vertex || desc->first_instance)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "count, start, base_vertex and first_instance must be 0: the arguments give them");
    draw->base = 0;
    draw->used = (xn_index_range){0};
    const xn_draw_source *indices = &draw->indices;
    if (indices->items && !(indices->buffer && indices->buffer->native))
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "an indirect draw's indices must be in a static index buffer or a storage buffer");
    if (indices->items && draw->index_type == XN_INDEX_16 &&
        used_indices(draw, 0, indices->count).highest == UINT16_MAX)
        return XN_FAIL(context, XN_NOT_SUPPORTED,
                       "an indirect draw takes the index 65535 only as a 32-bit one");
    return XN_OK;
}

/* Checks a user's draw, and brings its vertices and indices to the renderer. */
#include "device/draw.h"

#include "base/sizes.h"
#include "device/device.h"

#include <xenna/compute.h>

#include <string.h>

enum { STREAM_ALIGNMENT = 16 };

static xn_result memory_source(xn_context *context, const void *items, int count, size_t item_size,
                               source *made) {
    if (count < 0 || (size_t)count > XN_MAX_BUFFER_SIZE / item_size)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "the count of vertices or indices in memory is %d: negative, or over 1 GiB", count);
    *made = (source){NULL, items, (size_t)count, item_size, NULL};
    return XN_OK;
}

static xn_result storage_source(xn_device *device, xn_storage_buffer handle, bool has_other, size_t item_size,
                                source *made) {
    if (has_other)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT,
                       "vertices or indices are in a storage buffer and also elsewhere");
    xn_storage_object *storage = xn_resolve_storage(device, handle);
    if (!storage) return device->context.last_error;
    *made = (source){NULL, NULL, storage->resource.size / item_size, item_size, storage};
    return XN_OK;
}

static xn_result check_stream(xn_device *device, const xn_vertex_stream *stream, int slot,
                              checked_draw *draw) {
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
    draw->streams[slot] = buffer_source(buffer);
    return XN_OK;
}

static xn_result check_index_source(xn_device *device, const xn_index_source *indices, checked_draw *draw) {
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
    draw->indices = buffer_source(buffer);
    return XN_OK;
}

static xn_index_range used_indices(const checked_draw *draw, size_t first, size_t end) {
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
                              checked_draw *draw) {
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
                                 checked_draw *draw) {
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
        item_span span = stream_span(draw, &desc->streams[slot], draw->used.lowest, instances);
        if (span.first < 0 || (uint64_t)span.end > draw->streams[slot].count)
            return XN_FAIL(context, XN_INVALID_ARGUMENT,
                           "the draw reads vertices %lld to %lld of stream %d, which holds %zu",
                           (long long)span.first, (long long)span.end - 1, slot, draw->streams[slot].count);
    }
    return XN_OK;
}

xn_result xn_check_draw_ranges(xn_context *context, const xn_draw_desc *desc, int instances,
                               checked_draw *draw) {
    return check_ranges(context, desc, instances, draw);
}

static xn_result check_draw(xn_device *device, const xn_draw_desc *desc, int instances, checked_draw *draw) {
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
    draw->indices = (source){0};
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

static xn_result locate(xn_device *device, const source *from, size_t first, size_t end,
                        xn_buffer_range *range) {
    if (from->buffer) return xn_buffer_range_for_draw(device, from->buffer, first, end, range);
    if (from->storage) {
        xn_use_in_pass(device, &from->storage->resource);
        *range = xn_storage_from(from->storage, first * from->item_size);
        return XN_OK;
    }
    return xn_stream_copy(device, from->items + first * from->item_size, (end - first) * from->item_size,
                          STREAM_ALIGNMENT, range);
}

/* A stream's range starts at index 0. Where that would lie before the data, or would mean copying many
 * vertices that are not drawn, the indices are rewritten to start at 0. So are 16-bit ones that reach
 * 65535, which some APIs take for a strip's end. */
static bool needs_new_indices(const checked_draw *draw, const xn_draw_desc *desc) {
    if (draw->index_type == XN_INDEX_16 && draw->used.highest == UINT16_MAX) return true;
    for (int slot = 0; slot < draw->stream_count && draw->used.lowest; slot++) {
        const xn_buffer_object *buffer = draw->streams[slot].buffer;
        bool is_copied = buffer ? !buffer->native : !draw->streams[slot].storage;
        if (desc->streams[slot].instance_frequency) continue;
        if (desc->streams[slot].offset + draw->base < 0 ||
            (is_copied && draw->used.lowest > draw->element_count))
            return true;
    }
    return false;
}

static xn_result bind_new_indices(xn_device *device, const checked_draw *draw, size_t start,
                                  xn_draw_command *command) {
    command->index_type = command->vertex_count > UINT16_MAX ? XN_INDEX_32 : XN_INDEX_16;
    command->first_vertex = 0;
    XN_TRY(xn_check_index_type(device, command->index_type));
    xn_stream_piece piece;
    XN_TRY(xn_stream_allocate(device, draw->element_count * xn_index_size(command->index_type),
                              STREAM_ALIGNMENT, &piece));
    for (size_t i = 0; i < draw->element_count; i++)
        xn_set_index(command->index_type, piece.memory, i,
                     xn_index_at(draw->index_type, draw->indices.items, start + i) - draw->used.lowest);
    xn_bind_buffer(device, XN_BIND_INDICES, 0, piece.range);
    return XN_OK;
}

static xn_result bind_indices(xn_device *device, const checked_draw *draw, const xn_draw_desc *desc,
                              xn_draw_command *command) {
    size_t start = (size_t)desc->start;
    if (needs_new_indices(draw, desc)) return bind_new_indices(device, draw, start, command);
    /* A static buffer is bound whole, so that draws of its parts share the binding. */
    if (draw->indices.buffer && draw->indices.buffer->native) command->first = (uint32_t)start;
    xn_buffer_range range;
    XN_TRY(locate(device, &draw->indices, start - command->first, start + draw->element_count, &range));
    xn_bind_buffer(device, XN_BIND_INDICES, 0, range);
    return XN_OK;
}

/* For a draw whose indices or arguments only the renderer sees, and which may so read any vertex. */
static xn_result bind_whole_streams(xn_device *device, const checked_draw *draw, const xn_draw_desc *desc) {
    for (int slot = 0; slot < draw->stream_count; slot++) {
        const source *from = &draw->streams[slot];
        int64_t first = stream_span(draw, &desc->streams[slot], 0, 1).first;
        if ((size_t)first >= from->count)
            return XN_FAIL(&device->context, XN_INVALID_ARGUMENT,
                           "stream %d starts at vertex %lld, and holds %zu", slot, (long long)first,
                           from->count);
        xn_buffer_range range;
        XN_TRY(locate(device, from, (size_t)first, from->count, &range));
        xn_bind_buffer(device, XN_BIND_VERTICES, slot, range);
    }
    return XN_OK;
}

XN_NOINLINE xn_result draw_unseen(xn_device *device, const checked_draw *draw, const xn_draw_desc *desc,
                                  xn_draw_command *command) {
    command->indexed = draw->indices.buffer || draw->indices.storage;
    command->index_type = draw->index_type;
    if (command->indexed) {
        xn_buffer_range range;
        XN_TRY(locate(device, &draw->indices, 0, draw->indices.count, &range));
        xn_bind_buffer(device, XN_BIND_INDICES, 0, range);
    }
    XN_TRY(bind_whole_streams(device, draw, desc));
    xn_record_draw(device, command);
    return XN_OK;
}

xn_result xn_draw_instances(xn_device *device, const xn_draw_desc *desc, int instances) {
    checked_draw draw;
    XN_TRY(check_draw(device, desc, instances, &draw));
    if (!draw.element_count) return XN_OK;
    xn_draw_desc restated;
    if (XN_UNLIKELY(device->restates_draws) && xn_needs_restating(device, &draw)) {
        restated = *desc;
        desc = &restated;
        XN_TRY(xn_restate_draw(device, &restated, instances, &draw));
    }
    XN_TRY(xn_prepare_draw(device, &draw.shape, NULL));
    if (xn_draw_is_clipped_away(device)) return XN_OK;
    if (draw.indices.storage)
        return draw_unseen(device, &draw, desc,
                           &(xn_draw_command){.first = (uint32_t)desc->start,
                                              .count = (uint32_t)draw.element_count,
                                              .instances = (uint32_t)instances});

    xn_draw_command command = {.count = (uint32_t)draw.element_count,
                               .instances = (uint32_t)instances,
                               .first_vertex = draw.used.lowest,
                               .vertex_count = draw.used.highest - draw.used.lowest + 1,
                               .indexed = draw.indices.items,
                               .index_type = draw.index_type};
    if (command.indexed) XN_TRY(bind_indices(device, &draw, desc, &command));
    for (int slot = 0; slot < draw.stream_count; slot++) {
        item_span span =
            stream_span(&draw, &desc->streams[slot], draw.used.lowest - command.first_vertex, instances);
        xn_buffer_range range;
        XN_TRY(locate(device, &draw.streams[slot], (size_t)span.first, (size_t)span.end, &range));
        xn_bind_buffer(device, XN_BIND_VERTICES, slot, range);
    }
    xn_record_draw(device, &command);
    return XN_OK;
}

xn_result xn_draw_primitives(xn_device *device, const xn_draw_desc *desc) {
    XN_TRY(XN_ENTER(device));
    return xn_draw_instances(device, desc, 1);
}

xn_result xn_draw_instanced(xn_device *device, const xn_draw_desc *desc, int instances) {
    XN_TRY(XN_ENTER(device));
    XN_TRY(xn_require_capability(device, XN_CAP_INSTANCING));
    return xn_draw_instances(device, desc, instances);
}

static xn_result check_indirect(xn_device *device, const xn_draw_desc *desc, checked_draw *draw) {
    xn_context *context = &device->context;
    XN_TRY(xn_require_capability(device, XN_CAP_INDIRECT_DRAW));
    XN_TRY(check_draw(device, desc, 0, draw));
    if (desc->count || desc->start || desc->base_vertex || desc->first_instance)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "count, start, base_vertex and first_instance must be 0: the arguments give them");
    draw->base = 0;
    draw->used = (xn_index_range){0};
    const source *indices = &draw->indices;
    if (indices->items && !(indices->buffer && indices->buffer->native))
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "an indirect draw's indices must be in a static index buffer or a storage buffer");
    if (indices->items && draw->index_type == XN_INDEX_16 &&
        used_indices(draw, 0, indices->count).highest == UINT16_MAX)
        return XN_FAIL(context, XN_NOT_SUPPORTED,
                       "an indirect draw takes the index 65535 only as a 32-bit one");
    return XN_OK;
}

/* Lends the stream of zeros to an XN_USAGE_DRAW_START input, which is always the last. */
static xn_result bind_draw_start(xn_device *device, const xn_draw_shape *shape, void *arguments, size_t end) {
    const xn_program *program = shape->program;
    if (!program->input_count || program->inputs[program->input_count - 1].usage != XN_USAGE_DRAW_START)
        return XN_OK;
    if (xn_has_screen_position(shape))
        return XN_FAIL(
            &device->context, XN_NOT_SUPPORTED,
            "on renderer '%s', an indirect draw of screen positions has no vertex or instance index",
            device->renderer_desc->name);
    size_t size = 2 * sizeof(uint32_t);
    xn_bind_buffer(device, XN_BIND_VERTICES, XN_ZERO_STREAM, (xn_buffer_range){arguments, end - size, size});
    device->bound.streams[XN_ZERO_STREAM].buffer = NULL;
    return XN_OK;
}

xn_result xn_draw_indirect(xn_device *device, const xn_draw_desc *desc, xn_storage_buffer arguments,
                           size_t offset, int count) {
    XN_TRY(XN_ENTER(device));
    checked_draw draw;
    XN_TRY(check_indirect(device, desc, &draw));
    xn_storage_object *buffer = xn_resolve_storage(device, arguments);
    if (!buffer) return device->context.last_error;
    if (count < 0)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "count (%d) must not be negative", count);
    size_t size = draw.indices.count ? sizeof(xn_indexed_draw_arguments) : sizeof(xn_draw_arguments);
    XN_TRY(xn_check_storage_range(&device->context, buffer, offset, xn_fit_size((uint64_t)count * size)));
    for (int i = 0; i < count; i++, offset += size) {
        if (device->restates_draws && xn_needs_restating(device, &draw)) {
            XN_TRY(xn_restate_indirect_draw(device, desc, &draw, buffer, offset));
            continue;
        }
        XN_TRY(xn_prepare_draw(device, &draw.shape, NULL));
        if (xn_draw_is_clipped_away(device)) break;
        xn_use_in_pass(device, &buffer->resource);
        XN_TRY(bind_draw_start(device, &draw.shape, buffer->native, offset + size));
        device->bound.arguments.buffer = NULL; /* the contract sets them for each draw */
        xn_bind_buffer(device, XN_BIND_ARGUMENTS, 0, (xn_buffer_range){buffer->native, offset, size});
        XN_TRY(draw_unseen(device, &draw, desc, &(xn_draw_command){.indirect = true}));
    }
    return XN_OK;
}

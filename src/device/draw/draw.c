/* Brings a checked draw's vertices and indices to the renderer. */
#include "device/draw/draw.h"

#include "device/device.h"
#include "device/draw/outlines.h"

static xn_result locate(xn_device *device, const xn_draw_source *from, size_t first, size_t end,
                        xn_buffer_range *range) {
    if (from->buffer) return xn_buffer_range_for_draw(device, from->buffer, first, end, range);
    if (from->storage) {
        xn_use_in_pass(device, &from->storage->resource);
        *range = xn_storage_from(from->storage, first * from->item_size);
        return XN_OK;
    }
    return xn_stream_copy(device, from->items + first * from->item_size, (end - first) * from->item_size,
                          XN_STREAM_ALIGNMENT, range);
}

/* A stream's range starts at index 0. Where that would lie before the data, or would mean copying many
 * vertices that are not drawn, the indices are rewritten to start at 0. So are 16-bit ones that reach
 * 65535, which some APIs take for a strip's end. */
static bool needs_new_indices(const xn_checked_draw *draw, const xn_draw_desc *desc) {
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

static xn_result bind_new_indices(xn_device *device, const xn_checked_draw *draw, size_t start,
                                  xn_draw_command *command) {
    command->index_type = command->vertex_count > UINT16_MAX ? XN_INDEX_32 : XN_INDEX_16;
    command->first_vertex = 0;
    XN_TRY(xn_check_index_type(device, command->index_type));
    xn_stream_piece piece;
    XN_TRY(xn_stream_allocate(device, draw->element_count * xn_index_size(command->index_type),
                              XN_STREAM_ALIGNMENT, &piece));
    for (size_t i = 0; i < draw->element_count; i++)
        xn_set_index(command->index_type, piece.memory, i,
                     xn_index_at(draw->index_type, draw->indices.items, start + i) - draw->used.lowest);
    xn_bind_buffer(device, XN_BIND_INDICES, 0, piece.range);
    return XN_OK;
}

static xn_result bind_indices(xn_device *device, const xn_checked_draw *draw, const xn_draw_desc *desc,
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

static xn_result bind_whole_streams(xn_device *device, const xn_checked_draw *draw,
                                    const xn_draw_desc *desc) {
    for (int slot = 0; slot < draw->stream_count; slot++) {
        const xn_draw_source *from = &draw->streams[slot];
        int64_t first = xn_stream_span(draw, &desc->streams[slot], 0, 1).first;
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

xn_result xn_draw_unseen(xn_device *device, const xn_checked_draw *draw, const xn_draw_desc *desc,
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
    xn_checked_draw draw;
    XN_TRY(xn_check_draw(device, desc, instances, &draw));
    if (!draw.element_count) return XN_OK;
    xn_draw_desc restated;
    if (XN_UNLIKELY(device->restates_draws) && xn_needs_restating(device, &draw)) {
        if (xn_is_shape_drawn_as_outline(device, &draw.shape))
            return xn_restate_as_outline(device, *desc, instances, &draw);
        restated = *desc;
        desc = &restated;
        XN_TRY(xn_restate_draw(device, &restated, instances, &draw));
    }
    XN_TRY(xn_prepare_draw(device, &draw.shape, NULL));
    if (xn_draw_is_clipped_away(device)) return XN_OK;
    if (draw.indices.storage)
        return xn_draw_unseen(device, &draw, desc,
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
        xn_item_span span =
            xn_stream_span(&draw, &desc->streams[slot], draw.used.lowest - command.first_vertex, instances);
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

#include "device/buffers/buffers.h"

#include "device/device.h"

#include <string.h>

enum { WORD = 4 };

static void drop_buffer(xn_device *device, void *object) {
    xn_destroy_native_buffer(device, &((xn_buffer_object *)object)->native);
}

static void forget_widened(xn_device *device, xn_buffer_object *buffer) {
    if (buffer->widened) xn_resource_release(device, &buffer->widened->resource);
    buffer->widened = NULL;
}

static void free_buffer(xn_device *device, xn_resource *resource) {
    xn_buffer_object *buffer = (xn_buffer_object *)resource;
    drop_buffer(device, buffer);
    forget_widened(device, buffer);
    xn_release(&device->context, buffer->copy);
    xn_release(&device->context, buffer->index_summary);
    xn_release(&device->context, buffer);
}

const xn_object_type xn_vertex_buffer_type = {"vertex buffer", xn_resource_destroy};
const xn_object_type xn_index_buffer_type = {"index buffer", xn_resource_destroy};

/* NULL `items` are zeros. */
static void copy_items(void *to, const void *items, size_t size) {
    if (items)
        memcpy(to, items, size);
    else
        memset(to, 0, size);
}

/* Uploads are whole words, so a 16-bit index at either end takes its neighbour along. */
static xn_result upload(xn_device *device, xn_buffer_object *buffer, size_t offset, size_t size,
                        const void *items) {
    size_t before = offset % WORD, after = (offset + size) % WORD;
    xn_stream_piece piece;
    XN_TRY(xn_stream_allocate(device, before + size + after, XN_STREAM_ALIGNMENT, &piece));
    uint8_t *to = piece.memory;
    if (before) memcpy(to, buffer->copy + offset - before, before);
    copy_items(to + before, items, size);
    if (after)
        copy_items(to + before + size,
                   offset + size < buffer->resource.size ? buffer->copy + offset + size : NULL, after);
    return xn_record(device, &buffer->resource,
                     &(xn_command){.kind = XN_COMMAND_UPLOAD_BUFFER,
                                   .upload_buffer = {buffer->native, offset - before, piece.range}});
}

static xn_result write_items(xn_device *device, xn_buffer_object *buffer, size_t first, size_t count,
                             const void *items) {
    size_t offset = first * buffer->item_size, size = count * buffer->item_size;
    if (buffer->native) XN_TRY(upload(device, buffer, offset, size, items));
    if (buffer->copy && items != buffer->copy) copy_items(buffer->copy + offset, items, size);
    if (buffer->index_summary)
        xn_summarize_indices(buffer->index_type, buffer->copy, buffer->count, first, first + count,
                             buffer->index_summary);
    buffer->scanned.end = buffer->streamed.end = 0;
    device->stats.bytes_uploaded += size;
    return XN_OK;
}

static xn_result create_native(xn_device *device, xn_buffer_object *buffer) {
    return xn_create_native_buffer(device, buffer->layout ? XN_BUFFER_VERTEX : XN_BUFFER_INDEX,
                                   xn_align(buffer->resource.size, WORD), &buffer->native);
}

static xn_result restore_buffer(xn_device *device, void *object) {
    xn_buffer_object *buffer = object;
    XN_TRY(xn_submit_if_full(device));
    XN_TRY(create_native(device, buffer));
    return write_items(device, buffer, 0, buffer->count, buffer->copy);
}

static xn_result fill_in(xn_device *device, xn_buffer_object *buffer, bool dynamic, const void *items) {
    bool holds_indices = !buffer->layout;
    if (dynamic || holds_indices || !buffer->write_only || device->recovery.keeps_copies ||
        device->restates_draws) {
        buffer->copy = xn_allocate(&device->context, buffer->resource.size);
        if (!buffer->copy) return XN_OUT_OF_MEMORY;
    }
    if (holds_indices) {
        buffer->index_summary =
            xn_allocate(&device->context, buffer->count / XN_INDEX_CHUNK * sizeof(xn_index_range));
        if (!buffer->index_summary) return XN_OUT_OF_MEMORY;
    }
    static const xn_recovery_hooks hooks = {drop_buffer, restore_buffer};
    if (!dynamic) XN_TRY(create_native(device, buffer));
    XN_TRY(write_items(device, buffer, 0, buffer->count, items));
    if (!dynamic) xn_recovery_track(device, &buffer->resource.recoverable, &hooks, buffer);
    return XN_OK;
}

/* `shape` has the item size, the layout or index type, and write_only. */
static xn_result create_buffer(xn_device *device, xn_buffer_object shape, int count, bool dynamic,
                               const void *items, xn_buffer_object **created) {
    size_t most = XN_MAX_BUFFER_SIZE / shape.item_size;
    if (count < 1 || (size_t)count > most)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT,
                       "count is %d, outside 1 to %zu (a buffer holds at most 1 GiB)", count, most);
    XN_TRY(xn_submit_if_full(device));
    shape.count = (size_t)count;
    shape.resource =
        (xn_resource){.free = free_buffer, .references = 1, .size = shape.count * shape.item_size};
    xn_buffer_object *buffer = xn_duplicate(&device->context, &shape, sizeof shape);
    if (!buffer) return XN_OUT_OF_MEMORY;
    xn_result result = fill_in(device, buffer, dynamic, items);
    if (result == XN_OK)
        *created = buffer;
    else
        free_buffer(device, &buffer->resource);
    return result;
}

static xn_result create_vertex_buffer(xn_device *device, const xn_vertex_buffer_desc *desc,
                                      xn_buffer_object **buffer) {
    XN_REQUIRE(&device->context, desc);
    const xn_vertex_layout *layout;
    XN_TRY(xn_get_vertex_layout(device, desc->format, &layout));
    xn_buffer_object shape = {
        .item_size = (size_t)layout->format.stride, .layout = layout, .write_only = desc->write_only};
    return create_buffer(device, shape, desc->count, desc->dynamic, desc->vertices, buffer);
}

xn_result xn_buffer_set_widened(xn_device *device, xn_buffer_object *buffer, const xn_vertex_layout *layout,
                                const void *vertices) {
    forget_widened(device, buffer);
    xn_buffer_object shape = {
        .item_size = (size_t)layout->format.stride, .layout = layout, .write_only = true};
    return create_buffer(device, shape, (int)buffer->count, false, vertices, &buffer->widened);
}

xn_result xn_check_index_type(xn_device *device, xn_index_type type) {
    if ((unsigned)type > XN_INDEX_32)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "type %d is not an xn_index_type", (int)type);
    if (type == XN_INDEX_32 && device->xna_profile == XN_PROFILE_REACH)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "the Reach profile has no 32-bit indices");
    if (type == XN_INDEX_32 && !device->caps.index_32)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "renderer '%s' has no 32-bit indices",
                       device->renderer_desc->name);
    return XN_OK;
}

xn_result xn_index_buffer_object_create(xn_device *device, const xn_index_buffer_desc *desc,
                                        xn_buffer_object **buffer) {
    XN_REQUIRE(&device->context, desc);
    XN_TRY(xn_check_index_type(device, desc->type));
    xn_buffer_object shape = {
        .item_size = xn_index_size(desc->type), .index_type = desc->type, .write_only = desc->write_only};
    return create_buffer(device, shape, desc->count, desc->dynamic, desc->indices, buffer);
}

xn_vertex_buffer xn_vertex_buffer_create(xn_device *device, const xn_vertex_buffer_desc *desc) {
    xn_buffer_object *buffer;
    bool made = XN_ENTER(device) == XN_OK && create_vertex_buffer(device, desc, &buffer) == XN_OK;
    return (xn_vertex_buffer){made ? xn_handle_create(device, &xn_vertex_buffer_type, buffer) : 0};
}

xn_index_buffer xn_index_buffer_create(xn_device *device, const xn_index_buffer_desc *desc) {
    xn_buffer_object *buffer;
    bool made = XN_ENTER(device) == XN_OK && xn_index_buffer_object_create(device, desc, &buffer) == XN_OK;
    return (xn_index_buffer){made ? xn_handle_create(device, &xn_index_buffer_type, buffer) : 0};
}

xn_result xn_vertex_buffer_destroy(xn_device *device, xn_vertex_buffer buffer) {
    XN_TRY(XN_ENTER(device));
    return xn_handle_destroy(device, buffer.id, &xn_vertex_buffer_type);
}

xn_result xn_index_buffer_destroy(xn_device *device, xn_index_buffer buffer) {
    XN_TRY(XN_ENTER(device));
    return xn_handle_destroy(device, buffer.id, &xn_index_buffer_type);
}

xn_vertex_buffer_info xn_vertex_buffer_get_info(xn_device *device, xn_vertex_buffer buffer) {
    const xn_buffer_object *object =
        XN_ENTER(device) == XN_OK ? xn_handle_resolve(device, buffer.id, &xn_vertex_buffer_type) : NULL;
    if (!object) return (xn_vertex_buffer_info){0};
    return (xn_vertex_buffer_info){object->layout->format, (int)object->count, !object->native,
                                   object->write_only};
}

xn_index_buffer_info xn_index_buffer_get_info(xn_device *device, xn_index_buffer buffer) {
    const xn_buffer_object *object =
        XN_ENTER(device) == XN_OK ? xn_handle_resolve(device, buffer.id, &xn_index_buffer_type) : NULL;
    if (!object) return (xn_index_buffer_info){0};
    return (xn_index_buffer_info){object->index_type, (int)object->count, !object->native,
                                  object->write_only};
}

static xn_result check_access(xn_context *context, const xn_buffer_object *buffer, int first, int count,
                              const void *data) {
    if (!buffer) return context->last_error;
    XN_REQUIRE(context, data);
    if (first < 0 || count < 0 || (size_t)first + (size_t)count > buffer->count)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "first %d and count %d are outside the buffer, which holds %zu", first, count,
                       buffer->count);
    return XN_OK;
}

static xn_result set_data(xn_device *device, uint64_t id, const xn_object_type *type, int first, int count,
                          const void *data) {
    xn_buffer_object *buffer = xn_handle_resolve(device, id, type);
    XN_TRY(check_access(&device->context, buffer, first, count, data));
    if (buffer->locked) return XN_FAIL(&device->context, XN_INVALID_OPERATION, "the vertex buffer is locked");
    XN_TRY(xn_submit_if_full(device));
    forget_widened(device, buffer);
    return count ? write_items(device, buffer, (size_t)first, (size_t)count, data) : XN_OK;
}

static xn_result get_data(xn_device *device, uint64_t id, const xn_object_type *type, int first, int count,
                          void *data) {
    const xn_buffer_object *buffer = xn_handle_resolve(device, id, type);
    XN_TRY(check_access(&device->context, buffer, first, count, data));
    if (buffer->write_only)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "the %s is write-only", type->name);
    memcpy(data, buffer->copy + (size_t)first * buffer->item_size, (size_t)count * buffer->item_size);
    return XN_OK;
}

xn_result xn_vertex_buffer_set_data(xn_device *device, xn_vertex_buffer buffer, int first, int count,
                                    const void *vertices) {
    XN_TRY(XN_ENTER(device));
    return set_data(device, buffer.id, &xn_vertex_buffer_type, first, count, vertices);
}

xn_result xn_index_buffer_set_data(xn_device *device, xn_index_buffer buffer, int first, int count,
                                   const void *indices) {
    XN_TRY(XN_ENTER(device));
    return set_data(device, buffer.id, &xn_index_buffer_type, first, count, indices);
}

xn_result xn_vertex_buffer_get_data(xn_device *device, xn_vertex_buffer buffer, int first, int count,
                                    void *vertices) {
    XN_TRY(XN_ENTER(device));
    return get_data(device, buffer.id, &xn_vertex_buffer_type, first, count, vertices);
}

xn_result xn_index_buffer_get_data(xn_device *device, xn_index_buffer buffer, int first, int count,
                                   void *indices) {
    XN_TRY(XN_ENTER(device));
    return get_data(device, buffer.id, &xn_index_buffer_type, first, count, indices);
}

xn_result xn_vertex_buffer_set_locked(xn_device *device, xn_vertex_buffer buffer, bool locked) {
    xn_buffer_object *object = xn_handle_resolve(device, buffer.id, &xn_vertex_buffer_type);
    if (!object) return device->context.last_error;
    if (object->locked == locked)
        return XN_FAIL(&device->context, XN_INVALID_OPERATION, "the vertex buffer is %s locked",
                       locked ? "already" : "not");
    object->locked = locked;
    return XN_OK;
}

xn_result xn_buffer_range_for_draw(xn_device *device, xn_buffer_object *buffer, size_t first, size_t end,
                                   xn_buffer_range *range) {
    size_t offset = first * buffer->item_size;
    if (buffer->native) {
        xn_use_in_pass(device, &buffer->resource);
        *range = (xn_buffer_range){buffer->native, offset, buffer->resource.size - offset};
        return XN_OK;
    }
    if (buffer->streamed.serial != device->list.serial || first < buffer->streamed.first ||
        end > buffer->streamed.end) {
        XN_TRY(xn_stream_copy(device, buffer->copy + offset, (end - first) * buffer->item_size,
                              XN_STREAM_ALIGNMENT, &buffer->streamed.range));
        buffer->streamed.serial = device->list.serial;
        buffer->streamed.first = first;
        buffer->streamed.end = end;
    }
    size_t skipped = (first - buffer->streamed.first) * buffer->item_size;
    *range = (xn_buffer_range){buffer->streamed.range.buffer, buffer->streamed.range.offset + skipped,
                               buffer->streamed.range.size - skipped};
    return XN_OK;
}

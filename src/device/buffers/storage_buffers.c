#include "device/buffers/storage_buffers.h"

#include "device/device.h"

#include <string.h>
#include <xenna/compute.h>

/* Large transfers go in pieces, so that they need no second buffer of their size. */
enum { WORD = sizeof(uint32_t), LARGEST_PIECE = 16 << 20 };

/* NULL `data` is zeros. */
static xn_result upload(xn_device *device, xn_storage_object *buffer, size_t offset, const uint8_t *data,
                        size_t size) {
    for (size_t done = 0; done < size; done += LARGEST_PIECE) {
        size_t length = XN_MIN(size - done, LARGEST_PIECE);
        xn_stream_piece piece;
        XN_TRY(xn_submit_if_full(device));
        XN_TRY(xn_stream_allocate(device, length, XN_STREAM_ALIGNMENT, &piece));
        if (data)
            memcpy(piece.memory, data + done, length);
        else
            memset(piece.memory, 0, length);
        XN_TRY(xn_record(device, &buffer->resource,
                         &(xn_command){.kind = XN_COMMAND_UPLOAD_BUFFER,
                                       .upload_buffer = {buffer->native, offset + done, piece.range}}));
    }
    device->stats.bytes_uploaded += size;
    return XN_OK;
}

static xn_result fill_in(xn_device *device, xn_storage_object *buffer, const void *data) {
    XN_TRY(xn_create_native_buffer(device, XN_BUFFER_STORAGE, buffer->resource.size, &buffer->native));
    return upload(device, buffer, 0, data, buffer->resource.size);
}

static void drop_buffer(xn_device *device, void *object) {
    xn_storage_object *buffer = object;
    xn_destroy_native_buffer(device, &buffer->native);
    xn_destroy_native_buffer(device, &buffer->readback);
}

static xn_result restore_buffer(xn_device *device, void *object) {
    return fill_in(device, object, ((xn_storage_object *)object)->written);
}

static const xn_recovery_hooks recovery_hooks = {drop_buffer, restore_buffer};

static void free_buffer(xn_device *device, xn_resource *resource) {
    drop_buffer(device, resource);
    xn_release(&device->context, ((xn_storage_object *)resource)->written);
    xn_release(&device->context, resource);
}

static const xn_object_type storage_type = {.name = "storage buffer", .destroy = xn_resource_destroy};

xn_storage_object *xn_resolve_storage(xn_device *device, xn_storage_buffer buffer) {
    return xn_handle_resolve(device, buffer.id, &storage_type);
}

/* The copy is made with the first write, so that a buffer that only shaders fill has none. */
static xn_result reserve_copy(xn_device *device, xn_storage_object *buffer) {
    if (!device->recovery.keeps_copies || buffer->written) return XN_OK;
    buffer->written = xn_allocate_zeroed(&device->context, buffer->resource.size);
    return buffer->written ? XN_OK : XN_OUT_OF_MEMORY;
}

static xn_result check_size(xn_device *device, size_t size) {
    XN_TRY(xn_require_capability(device, XN_CAP_COMPUTE_SHADERS));
    size_t limit = (size_t)device->caps.limits[XN_LIMIT_STORAGE_BUFFER_SIZE];
    if (!size || size % WORD)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT,
                       "size is %zu, and must be a positive multiple of 4", size);
    if (size > limit)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "size is %zu, over the limit of %zu bytes", size,
                       limit);
    return XN_OK;
}

xn_storage_buffer xn_storage_buffer_create(xn_device *device, size_t size, const void *data) {
    if (XN_ENTER(device) != XN_OK || check_size(device, size) != XN_OK) return (xn_storage_buffer){0};
    xn_storage_object *buffer = xn_allocate_zeroed(&device->context, sizeof *buffer);
    if (!buffer) return (xn_storage_buffer){0};
    buffer->resource = (xn_resource){.free = free_buffer, .references = 1, .size = size};
    if ((data && reserve_copy(device, buffer) != XN_OK) || fill_in(device, buffer, data) != XN_OK) {
        xn_resource_destroy(device, buffer);
        return (xn_storage_buffer){0};
    }
    if (data && buffer->written) memcpy(buffer->written, data, size);
    xn_recovery_track(device, &buffer->resource.recoverable, &recovery_hooks, buffer);
    return (xn_storage_buffer){xn_handle_create(device, &storage_type, buffer)};
}

xn_result xn_storage_buffer_destroy(xn_device *device, xn_storage_buffer buffer) {
    XN_TRY(XN_ENTER(device));
    return xn_handle_destroy(device, buffer.id, &storage_type);
}

size_t xn_storage_buffer_size(xn_device *device, xn_storage_buffer buffer) {
    const xn_storage_object *object = XN_ENTER(device) == XN_OK ? xn_resolve_storage(device, buffer) : NULL;
    return object ? object->resource.size : 0;
}

xn_result xn_check_storage_range(xn_context *context, const xn_storage_object *buffer, size_t offset,
                                 size_t size) {
    size_t whole = buffer->resource.size;
    if (offset % WORD || size % WORD)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "the offset (%zu) and the size (%zu) must be multiples of 4", offset, size);
    if (offset > whole || size > whole - offset)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "%zu bytes at offset %zu are outside the storage buffer, which holds %zu", size,
                       offset, whole);
    return XN_OK;
}

xn_result xn_storage_buffer_set_data(xn_device *device, xn_storage_buffer buffer, size_t offset,
                                     const void *data, size_t size) {
    XN_TRY(XN_ENTER(device));
    xn_storage_object *object = xn_resolve_storage(device, buffer);
    if (!object) return device->context.last_error;
    XN_REQUIRE(&device->context, data);
    XN_TRY(xn_check_storage_range(&device->context, object, offset, size));
    XN_TRY(reserve_copy(device, object));
    XN_TRY(upload(device, object, offset, data, size));
    if (object->written) memcpy(object->written + offset, data, size);
    return XN_OK;
}

static xn_result download(xn_device *device, xn_storage_object *buffer, size_t offset, void *data,
                          size_t size) {
    if (!buffer->readback || buffer->readback_size < size) {
        if (buffer->readback) XN_TRY(xn_await(device, &buffer->resource));
        xn_destroy_native_buffer(device, &buffer->readback);
        XN_TRY(xn_create_native_buffer(device, XN_BUFFER_READBACK, size, &buffer->readback));
        buffer->readback_size = size;
    }
    XN_TRY(xn_record(device, &buffer->resource,
                     &(xn_command){.kind = XN_COMMAND_UPLOAD_BUFFER,
                                   .upload_buffer = {buffer->readback, 0, {buffer->native, offset, size}}}));
    XN_TRY(xn_await(device, &buffer->resource));
    return device->functions->read_buffer(device->renderer, buffer->readback, 0, size, data);
}

xn_result xn_storage_read(xn_device *device, xn_storage_object *buffer, size_t offset, void *data,
                          size_t size) {
    if (!device->functions->read_buffer)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "renderer '%s' cannot read data back",
                       device->renderer_desc->name);
    for (size_t done = 0; done < size; done += LARGEST_PIECE)
        XN_TRY(download(device, buffer, offset + done, (uint8_t *)data + done,
                        XN_MIN(size - done, LARGEST_PIECE)));
    return XN_OK;
}

xn_result xn_storage_buffer_get_data(xn_device *device, xn_storage_buffer buffer, size_t offset, void *data,
                                     size_t size) {
    XN_TRY(XN_ENTER(device));
    xn_storage_object *object = xn_resolve_storage(device, buffer);
    if (!object) return device->context.last_error;
    XN_REQUIRE(&device->context, data);
    XN_TRY(xn_check_storage_range(&device->context, object, offset, size));
    return xn_storage_read(device, object, offset, data, size);
}

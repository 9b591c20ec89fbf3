/* The object behind a storage buffer's handle. */
#ifndef XN_DEVICE_BUFFERS_STORAGE_BUFFERS_H
#define XN_DEVICE_BUFFERS_STORAGE_BUFFERS_H

#include "device/handles.h"
#include "device/resource.h"
#include <xenna/renderer.h>

typedef struct xn_storage_object {
    xn_resource resource; /* its size is the buffer's */
    void *native;
    uint8_t *written; /* what the user wrote, if it must outlast the context; else NULL */
    void *readback;   /* kept for the next read, or NULL */
    size_t readback_size;
} xn_storage_object;

/* The object, or NULL after logging why. */
xn_storage_object *xn_resolve_storage(xn_device *device, xn_storage_buffer buffer);

static inline xn_buffer_range xn_storage_from(const xn_storage_object *buffer, size_t offset) {
    return (xn_buffer_range){buffer->native, offset, buffer->resource.size - offset};
}

/* Fails unless the bytes are whole words within the buffer. */
xn_result xn_check_storage_range(xn_context *context, const xn_storage_object *buffer, size_t offset,
                                 size_t size);

/* Waits for a range that is known to be valid, and reads it. */
xn_result xn_storage_read(xn_device *device, xn_storage_object *buffer, size_t offset, void *data,
                          size_t size);

#endif

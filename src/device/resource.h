/* The lifetime of an object that submissions use. */
#ifndef XN_DEVICE_RESOURCE_H
#define XN_DEVICE_RESOURCE_H

#include "base/context.h"
#include "device/recovery.h"

#include <xenna/renderer.h>

typedef struct xn_resource xn_resource;

/* The first member of such an object. */
struct xn_resource {
    void (*free)(xn_device *device, xn_resource *resource);
    size_t references;
    uint64_t last_use;  /* a submission's serial */
    uint64_t last_pass; /* the number of the latest pass that read it */
    size_t size;        /* roughly what it holds, in bytes */
    xn_resource *next_retired;
    xn_recoverable recoverable;
};

/* After the last reference, frees it once the submissions that use it are complete. */
void xn_resource_release(xn_device *device, xn_resource *resource);

/* The same, as the `destroy` of an xn_object_type. */
void xn_resource_destroy(xn_device *device, void *resource);

/* Frees the retired resources whose submissions are complete. */
void xn_resources_collect(xn_device *device);

/* A renderer's buffer that is not mapped. Failing leaves `native` alone, and destroying makes it NULL. */
xn_result xn_create_native_buffer(xn_device *device, xn_buffer_kind kind, size_t size, void **native);
void xn_destroy_native_buffer(xn_device *device, void **native);

#endif

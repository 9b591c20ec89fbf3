#include "device/resource.h"

#include "device/device.h"

void xn_resource_release(xn_device *device, xn_resource *resource) {
    if (--resource->references) return;
    xn_recovery_forget(&resource->recoverable);
    if (resource->last_use <= device->list.completed) {
        resource->free(device, resource);
        return;
    }
    resource->next_retired = device->retired;
    device->retired = resource;
    device->list.held_bytes += resource->size;
}

void xn_resource_destroy(xn_device *device, void *resource) { xn_resource_release(device, resource); }

void xn_resources_collect(xn_device *device) {
    for (xn_resource **link = &device->retired; *link;) {
        xn_resource *resource = *link;
        if (resource->last_use > device->list.completed) {
            link = &resource->next_retired;
            continue;
        }
        *link = resource->next_retired;
        resource->free(device, resource);
    }
}

xn_result xn_create_native_buffer(xn_device *device, xn_buffer_kind kind, size_t size, void **native) {
    void *made = NULL, *memory = NULL;
    XN_TRY(device->functions->create_buffer(device->renderer, kind, size, &made, &memory));
    *native = made;
    return XN_OK;
}

void xn_destroy_native_buffer(xn_device *device, void **native) {
    if (*native) device->functions->destroy_buffer(device->renderer, *native);
    *native = NULL;
}

/* Reading texels back, with or without waiting. */
#include "device/capabilities/formats.h"
#include "device/device.h"

#include <string.h>
#include <xenna/readback.h>

enum { MOST_SPARES = 4, LARGEST_SPARE = 64 << 20 };

typedef struct readback_object {
    xn_resource resource; /* its size is the buffer's */
    void *buffer;
    xn_texture_region region;
    xn_format format, held;
    uint8_t *written; /* the region as the user wrote it, if the download cannot tell; else NULL */
} readback_object;

/* Finished readbacks keep their buffers, so that one a frame allocates nothing. */
typedef struct spare_list {
    size_t count;
    readback_object *items[MOST_SPARES]; /* oldest first */
    xn_recoverable recoverable;
} spare_list;

static void drop_buffer(xn_device *device, void *object) {
    xn_destroy_native_buffer(device, &((readback_object *)object)->buffer);
}

static void discard(xn_device *device, readback_object *readback) {
    drop_buffer(device, readback);
    xn_release(&device->context, readback);
}

static readback_object *take_spare(spare_list *spares, size_t index) {
    readback_object *taken = spares->items[index];
    for (spares->count--; index < spares->count; index++) spares->items[index] = spares->items[index + 1];
    return taken;
}

static void drop_spares(xn_device *device, void *object) {
    spare_list *spares = object;
    while (spares->count) discard(device, take_spare(spares, 0));
}

static void destroy_spares(xn_device *device, void *spares) {
    xn_recovery_forget(&((spare_list *)spares)->recoverable);
    drop_spares(device, spares);
    xn_release(&device->context, spares);
}

static const xn_recovery_hooks spares_hooks = {drop_spares, NULL}, readback_hooks = {drop_buffer, NULL};

static const xn_object_type spares_type = {.name = "spare readbacks", .destroy = destroy_spares};

static void free_readback(xn_device *device, xn_resource *resource) {
    readback_object *readback = (readback_object *)resource;
    spare_list *spares = xn_device_get_shared(device, &spares_type);
    xn_release(&device->context, readback->written);
    if (!readback->buffer || resource->size > LARGEST_SPARE) {
        discard(device, readback);
        return;
    }
    if (spares->count == MOST_SPARES) discard(device, take_spare(spares, 0));
    spares->items[spares->count++] = readback;
}

static const xn_object_type readback_type = {.name = "readback", .destroy = xn_resource_destroy};

/* Sets only the buffer and the resource's size. */
static xn_result find_buffer(xn_device *device, size_t size, readback_object **found) {
    spare_list *spares = xn_device_get_shared(device, &spares_type);
    if (!spares) {
        if (!(spares = xn_allocate_zeroed(&device->context, sizeof *spares))) return XN_OUT_OF_MEMORY;
        XN_TRY(xn_device_set_shared(device, &spares_type, spares));
        xn_recovery_track(device, &spares->recoverable, &spares_hooks, spares);
    }
    for (size_t i = 0; i < spares->count; i++) {
        size_t capacity = spares->items[i]->resource.size;
        if (capacity < size || capacity / 2 > size) continue;
        *found = take_spare(spares, i);
        return XN_OK;
    }
    if (!(*found = xn_allocate_zeroed(&device->context, sizeof **found))) return XN_OUT_OF_MEMORY;
    (*found)->resource.size = size;
    xn_result result = xn_create_native_buffer(device, XN_BUFFER_READBACK, size, &(*found)->buffer);
    if (result != XN_OK) xn_release(&device->context, *found);
    return result;
}

static bool needs_copy(const xn_device *device, const xn_texture_object *texture, int level) {
    return texture->copy && !texture->info.storage &&
           xn_download_is_lossy(device, texture->info.format, texture->held) &&
           !(level && texture->generated_levels);
}

static xn_result record_download(xn_device *device, xn_texture_object *texture, size_t size,
                                 readback_object *readback) {
    if (needs_copy(device, texture, readback->region.level)) {
        readback->written =
            xn_allocate(&device->context, xn_region_size(readback->format, &readback->region));
        if (!readback->written) return XN_OUT_OF_MEMORY;
        xn_texture_read_copy(texture, &readback->region, readback->written);
    }
    readback->resource.last_use = device->list.serial;
    return xn_record(
        device, &texture->resource,
        &(xn_command){.kind = XN_COMMAND_DOWNLOAD_TEXTURE,
                      .download_texture = {texture->native, readback->region, {readback->buffer, 0, size}}});
}

static xn_result begin(xn_device *device, xn_texture_object *texture, const xn_texture_region *region,
                       readback_object **begun) {
    if (texture != device->back_buffer) XN_TRY(xn_check_not_bound(device, texture, "read"));
    if (!device->functions->read_buffer)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "renderer '%s' cannot read pixels back",
                       device->renderer_desc->name);
    XN_TRY(xn_submit_if_full(device));
    XN_TRY(xn_texture_settle(device, texture));
    size_t size = xn_region_size(xn_download_format(device, texture->held), region);
    readback_object *readback;
    XN_TRY(find_buffer(device, size, &readback));
    *readback = (readback_object){
        .resource = {.free = free_readback, .references = 1, .size = readback->resource.size},
        .buffer = readback->buffer,
        .region = *region,
        .format = texture->info.format,
        .held = texture->held};
    xn_recovery_track(device, &readback->resource.recoverable, &readback_hooks, readback);
    xn_result result = record_download(device, texture, size, readback);
    if (result == XN_OK)
        *begun = readback;
    else
        xn_resource_destroy(device, readback);
    return result;
}

/* Whether texels of one format mean the same, taking all NaNs as one. */
static bool mean_the_same(xn_format format, const uint8_t *a, const uint8_t *b, size_t size) {
    size_t step = xn_format_layouts[format].bytes;
    for (size_t at = 0; at < size; at += step) {
        if (!memcmp(a + at, b + at, step)) continue;
        xn_vec4 texels[2];
        float values[2][4];
        xn_decode_texels(format, a + at, 1, &texels[0]);
        xn_decode_texels(format, b + at, 1, &texels[1]);
        memcpy(values, texels, sizeof values);
        for (int c = 0; c < 4; c++)
            if (values[0][c] != values[1][c] &&
                !(__builtin_isnan(values[0][c]) && __builtin_isnan(values[1][c])))
                return false;
    }
    return true;
}

/* The written bytes are handed out only if the renderer really holds what they mean. */
static xn_result hand_out_written(xn_device *device, const readback_object *readback, const void *downloaded,
                                  void *data) {
    const xn_texture_region *region = &readback->region;
    size_t size = xn_region_size(readback->held, region);
    uint8_t *held = xn_allocate(&device->context, 2 * size);
    if (!held) return XN_OUT_OF_MEMORY;
    xn_convert_region(region, xn_download_format(device, readback->held), downloaded, readback->held, held);
    xn_convert_region(region, readback->format, readback->written, readback->held, held + size);
    bool agrees = mean_the_same(readback->held, held, held + size, size);
    xn_release(&device->context, held);
    if (!agrees)
        return XN_FAIL(&device->context, XN_DEVICE_LOST,
                       "renderer '%s' does not hold the texels that were written",
                       device->renderer_desc->name);
    memcpy(data, readback->written, xn_region_size(readback->format, region));
    return XN_OK;
}

static xn_result fetch(xn_device *device, const readback_object *readback, void *data) {
    if (!readback->buffer)
        return XN_FAIL(&device->context, XN_DEVICE_LOST, "the readback was lost with the context");
    XN_TRY(xn_await(device, &readback->resource));
    xn_format sent = xn_download_format(device, readback->held);
    size_t size = xn_region_size(sent, &readback->region);
    if (readback->written && xn_format_block_side(readback->held) > 1) {
        /* Each GPU decodes blocks in its own way, so its texels cannot vouch for them. */
        memcpy(data, readback->written, xn_region_size(readback->format, &readback->region));
        return XN_OK;
    }
    if (sent == readback->format)
        return device->functions->read_buffer(device->renderer, readback->buffer, 0, size, data);
    void *downloaded = xn_allocate(&device->context, size);
    if (!downloaded) return XN_OUT_OF_MEMORY;
    xn_result result =
        device->functions->read_buffer(device->renderer, readback->buffer, 0, size, downloaded);
    if (result == XN_OK && readback->written)
        result = hand_out_written(device, readback, downloaded, data);
    else if (result == XN_OK)
        xn_convert_region(&readback->region, sent, downloaded, readback->format, data);
    xn_release(&device->context, downloaded);
    return result;
}

xn_result xn_texture_read(xn_device *device, xn_texture_object *texture, const xn_texture_region *region,
                          void *data) {
    readback_object *readback;
    XN_TRY(begin(device, texture, region, &readback));
    xn_result result = fetch(device, readback, data);
    xn_resource_destroy(device, readback);
    return result;
}

xn_result xn_texture_get_data(xn_device *device, xn_texture texture, const xn_region *region, void *data,
                              size_t size) {
    XN_TRY(XN_ENTER(device));
    xn_texture_object *object = xn_resolve_texture_or_back_buffer(device, texture);
    if (!object) return device->context.last_error;
    XN_REQUIRE(&device->context, data);
    xn_texture_region checked;
    XN_TRY(xn_check_region(&device->context, object, region, &checked));
    XN_TRY(xn_check_region_size(&device->context, object->info.format, &checked, size));
    return xn_texture_read(device, object, &checked, data);
}

xn_readback xn_readback_begin(xn_device *device, xn_texture texture, const xn_region *region) {
    xn_texture_object *object =
        XN_ENTER(device) == XN_OK ? xn_resolve_texture_or_back_buffer(device, texture) : NULL;
    xn_texture_region checked;
    readback_object *readback;
    if (!object || xn_check_region(&device->context, object, region, &checked) != XN_OK ||
        begin(device, object, &checked, &readback) != XN_OK)
        return (xn_readback){0};
    return (xn_readback){xn_handle_create(device, &readback_type, readback)};
}

bool xn_readback_is_complete(xn_device *device, xn_readback readback) {
    const readback_object *object =
        XN_ENTER(device) == XN_OK ? xn_handle_resolve(device, readback.id, &readback_type) : NULL;
    return object && xn_is_complete(device, &object->resource);
}

xn_result xn_readback_get_data(xn_device *device, xn_readback readback, void *data, size_t size) {
    XN_TRY(XN_ENTER(device));
    const readback_object *object = xn_handle_resolve(device, readback.id, &readback_type);
    if (!object) return device->context.last_error;
    XN_REQUIRE(&device->context, data);
    XN_TRY(xn_check_region_size(&device->context, object->format, &object->region, size));
    return fetch(device, object, data);
}

xn_result xn_readback_destroy(xn_device *device, xn_readback readback) {
    XN_TRY(XN_ENTER(device));
    return xn_handle_destroy(device, readback.id, &readback_type);
}

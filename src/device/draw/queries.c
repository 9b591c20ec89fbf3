/* Occlusion queries. One can span several passes, so it is the sum of a renderer's query for each. */
#include "device/device.h"

struct xn_query_object {
    xn_resource resource;
    XN_ARRAY(void *) parts;
    size_t used_parts;
    bool has_ended;
};

/* A count that was lost with the context reads as 0. */
static void drop_query(xn_device *device, void *object) {
    xn_query_object *query = object;
    for (size_t i = 0; i < query->parts.count; i++)
        device->functions->destroy_query(device->renderer, query->parts.items[i]);
    query->parts.count = query->used_parts = 0;
}

static const xn_recovery_hooks recovery_hooks = {drop_query, NULL};

static void free_query(xn_device *device, xn_resource *resource) {
    xn_query_object *query = (xn_query_object *)resource;
    drop_query(device, query);
    XN_ARRAY_FREE(&device->context, &query->parts);
    xn_release(&device->context, query);
}

static const xn_object_type query_type = {"query", xn_resource_destroy};

xn_query xn_query_create(xn_device *device) {
    if (XN_ENTER(device) != XN_OK || xn_require_capability(device, XN_CAP_OCCLUSION_QUERY) != XN_OK)
        return (xn_query){0};
    xn_query_object *query = xn_allocate_zeroed(&device->context, sizeof *query);
    if (!query) return (xn_query){0};
    query->resource = (xn_resource){.free = free_query, .references = 1, .size = sizeof *query};
    xn_recovery_track(device, &query->resource.recoverable, &recovery_hooks, query);
    return (xn_query){xn_handle_create(device, &query_type, query)};
}

xn_result xn_query_resume(xn_device *device) {
    xn_query_object *query = device->query;
    xn_command_list *list = &device->list;
    if (list->open_query) return XN_OK;
    if (query->used_parts == query->parts.count) {
        XN_TRY(XN_RESERVE(&device->context, &query->parts, 1));
        XN_TRY(device->functions->create_query(device->renderer, &query->parts.items[query->parts.count]));
        query->parts.count++;
    }
    void *part = query->parts.items[query->used_parts];
    XN_TRY(
        XN_PUSH(&device->context, &list->pass, (xn_command){.kind = XN_COMMAND_BEGIN_QUERY, .query = part}));
    list->open_query = part;
    query->used_parts++;
    xn_use_in_pass(device, &query->resource);
    return XN_OK;
}

static xn_result end_open_query(xn_device *device) {
    xn_command_list *list = &device->list;
    if (list->open_query)
        XN_TRY(XN_PUSH(&device->context, &list->pass,
                       (xn_command){.kind = XN_COMMAND_END_QUERY, .query = list->open_query}));
    list->open_query = NULL;
    device->query->has_ended = true;
    device->query = NULL;
    return XN_OK;
}

xn_result xn_query_destroy(xn_device *device, xn_query query) {
    XN_TRY(XN_ENTER(device));
    if (device->query && device->query == xn_handle_find(&device->handles, query.id, &query_type))
        XN_TRY(end_open_query(device));
    return xn_handle_destroy(device, query.id, &query_type);
}

xn_result xn_query_begin(xn_device *device, xn_query query) {
    XN_TRY(XN_ENTER(device));
    xn_query_object *object = xn_handle_resolve(device, query.id, &query_type);
    if (!object) return device->context.last_error;
    if (device->query)
        return XN_FAIL(&device->context, XN_INVALID_OPERATION, "a query is already open: end it first");
    /* A renderer's query is used at most once in a pass. */
    if (object->resource.last_pass == device->list.pass_number) XN_TRY(xn_close_pass(device));
    object->used_parts = 0;
    object->has_ended = false;
    device->query = object;
    return XN_OK;
}

xn_result xn_query_end(xn_device *device, xn_query query) {
    XN_TRY(XN_ENTER(device));
    const xn_query_object *object = xn_handle_resolve(device, query.id, &query_type);
    if (!object) return device->context.last_error;
    if (device->query != object)
        return XN_FAIL(&device->context, XN_INVALID_OPERATION, "the query is not open: begin it first");
    return end_open_query(device);
}

bool xn_query_is_complete(xn_device *device, xn_query query) {
    const xn_query_object *object =
        XN_ENTER(device) == XN_OK ? xn_handle_resolve(device, query.id, &query_type) : NULL;
    return object && object->has_ended && xn_is_complete(device, &object->resource);
}

xn_result xn_query_pixel_count(xn_device *device, xn_query query, uint64_t *count) {
    XN_TRY(XN_ENTER(device));
    const xn_query_object *object = xn_handle_resolve(device, query.id, &query_type);
    if (!object) return device->context.last_error;
    XN_REQUIRE(&device->context, count);
    if (!object->has_ended) return XN_FAIL(&device->context, XN_INVALID_OPERATION, "the query has not ended");
    XN_TRY(xn_await(device, &object->resource));
    uint64_t total = 0, samples;
    for (size_t i = 0; i < object->used_parts; i++, total += samples)
        XN_TRY(device->functions->read_query(device->renderer, object->parts.items[i], &samples));
    *count = total;
    return XN_OK;
}

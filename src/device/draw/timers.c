/* Timers: the difference between two of the renderer's timestamps. */
#include "device/device.h"

#include <xenna/compute.h>

typedef enum timer_state { IDLE, RUNNING, ENDED } timer_state;

typedef struct timer_object {
    xn_resource resource;
    void *stamps[2]; /* made by the first begin */
    timer_state state;
} timer_object;

/* A time that was lost with the context reads as 0. */
static void drop_timer(xn_device *device, void *object) {
    timer_object *timer = object;
    for (size_t i = 0; i < XN_COUNT_OF(timer->stamps); i++) {
        if (timer->stamps[i]) device->functions->destroy_query(device->renderer, timer->stamps[i]);
        timer->stamps[i] = NULL;
    }
}

static const xn_recovery_hooks recovery_hooks = {drop_timer, NULL};

static void free_timer(xn_device *device, xn_resource *resource) {
    drop_timer(device, resource);
    xn_release(&device->context, resource);
}

static const xn_object_type timer_type = {.name = "timer", .destroy = xn_resource_destroy};

xn_timer xn_timer_create(xn_device *device) {
    if (XN_ENTER(device) != XN_OK) return (xn_timer){0};
    if (!device->caps.limits[XN_LIMIT_TIMESTAMP_PERIOD]) {
        xn_report(&device->context, XN_NOT_SUPPORTED, "renderer '%s' lacks the feature GpuTimers",
                  device->renderer_desc->name);
        return (xn_timer){0};
    }
    timer_object *timer = xn_allocate_zeroed(&device->context, sizeof *timer);
    if (!timer) return (xn_timer){0};
    timer->resource = (xn_resource){.free = free_timer, .references = 1, .size = sizeof *timer};
    xn_recovery_track(device, &timer->resource.recoverable, &recovery_hooks, timer);
    return (xn_timer){xn_handle_create(device, &timer_type, timer)};
}

xn_result xn_timer_destroy(xn_device *device, xn_timer timer) {
    XN_TRY(XN_ENTER(device));
    return xn_handle_destroy(device, timer.id, &timer_type);
}

static xn_result stamp(xn_device *device, xn_timer handle, timer_state next) {
    timer_object *timer = xn_handle_resolve(device, handle.id, &timer_type);
    if (!timer) return device->context.last_error;
    if ((timer->state == RUNNING) == (next == RUNNING))
        return XN_FAIL(&device->context, XN_INVALID_OPERATION, "the timer is %s",
                       next == RUNNING ? "already running: end it first" : "not running: begin it first");
    void **query = &timer->stamps[next == ENDED];
    if (!*query) {
        void *made = NULL;
        XN_TRY(device->functions->create_timestamp(device->renderer, &made));
        *query = made;
    }
    XN_TRY(xn_submit_if_full(device));
    XN_TRY(xn_close_pass(device));
    XN_TRY(xn_record(device, &timer->resource, &(xn_command){.kind = XN_COMMAND_TIMESTAMP, .query = *query}));
    timer->state = next;
    return XN_OK;
}

xn_result xn_timer_begin(xn_device *device, xn_timer timer) {
    XN_TRY(XN_ENTER(device));
    return stamp(device, timer, RUNNING);
}

xn_result xn_timer_end(xn_device *device, xn_timer timer) {
    XN_TRY(XN_ENTER(device));
    return stamp(device, timer, ENDED);
}

bool xn_timer_is_complete(xn_device *device, xn_timer timer) {
    const timer_object *object =
        XN_ENTER(device) == XN_OK ? xn_handle_resolve(device, timer.id, &timer_type) : NULL;
    return object && object->state == ENDED && xn_is_complete(device, &object->resource);
}

xn_result xn_timer_nanoseconds(xn_device *device, xn_timer timer, uint64_t *nanoseconds) {
    XN_TRY(XN_ENTER(device));
    const timer_object *object = xn_handle_resolve(device, timer.id, &timer_type);
    if (!object) return device->context.last_error;
    XN_REQUIRE(&device->context, nanoseconds);
    if (object->state != ENDED)
        return XN_FAIL(&device->context, XN_INVALID_OPERATION, "the timer has not ended");
    XN_TRY(xn_await(device, &object->resource));
    uint64_t times[2] = {0};
    for (size_t i = 0; object->stamps[0] && i < XN_COUNT_OF(times); i++)
        XN_TRY(device->functions->read_query(device->renderer, object->stamps[i], &times[i]));
    *nanoseconds = times[1] > times[0] ? times[1] - times[0] : 0;
    return XN_OK;
}

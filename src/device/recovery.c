#include "device/recovery.h"

#include "device/device.h"
#include "device/draw/samplers.h"

#include <string.h>

/* A window that never takes a frame looks like one loss after another. */
enum { MOST_LOSSES_IN_A_ROW = 3 };

void xn_recovery_track(xn_device *device, xn_recoverable *member, const xn_recovery_hooks *hooks,
                       void *object) {
    xn_recoverable **first = &device->recovery.objects;
    *member = (xn_recoverable){hooks, object, *first, first};
    if (*first) (*first)->link = &member->next;
    *first = member;
}

void xn_recovery_forget(xn_recoverable *member) {
    if (!member->link) return;
    *member->link = member->next;
    if (member->next) member->next->link = member->link;
    member->link = NULL;
}

xn_result xn_check_not_in_event(xn_device *device) {
    if (!device->recovery.is_in_event) return XN_OK;
    return XN_FAIL(&device->context, XN_INVALID_OPERATION,
                   "this cannot be called from the device's event callback");
}

static void fire(xn_device *device, xn_device_event event) {
    xn_recovery *recovery = &device->recovery;
    if (!recovery->on_event) return;
    const char *call = device->context.call;
    recovery->is_in_event = true;
    recovery->on_event(recovery->user, device, event);
    recovery->is_in_event = false;
    device->context.call = call;
}

static void tear_down(xn_device *device) {
    static const xn_renderer_functions none = {0};
    device->recovery.hides_loss = true;
    xn_command_list_abandon(device);
    for (const xn_recoverable *member = device->recovery.objects; member; member = member->next)
        member->hooks->drop(device, member->object);
    xn_drop_samplers(device);
    xn_stream_free(device);
    device->stream = (xn_stream){0};
    device->derived = (xn_derived_state){0};
    xn_forget_profile(device);
    device->functions->destroy(device->renderer);
    device->functions = &none;
    device->renderer = NULL;
    device->recovery.hides_loss = false;
    device->recovery.is_lost = true;
}

/* Shaders and textures were made to fit these. */
static bool is_alike(const xn_renderer_caps *a, const xn_renderer_caps *b) {
    return a->dialect == b->dialect && !memcmp(a->formats, b->formats, sizeof a->formats) &&
           !memcmp(a->capabilities, b->capabilities, sizeof a->capabilities) &&
           a->limits[XN_LIMIT_VERTEX_STORAGE_BINDINGS] == b->limits[XN_LIMIT_VERTEX_STORAGE_BINDINGS];
}

static xn_result restore_objects(xn_device *device, const xn_renderer_caps *before) {
    if (!is_alike(before, &device->caps))
        return XN_FAIL(
            &device->context, XN_DEVICE_LOST,
            "the new context has other formats or capabilities than the lost one: make a new device");
    xn_apply_swap_interval(device);
    for (const xn_recoverable *member = device->recovery.objects; member; member = member->next)
        if (member->hooks->restore) XN_TRY(member->hooks->restore(device, member->object));
    XN_TRY(xn_catch_up_with_window(device));
    return xn_finish(device);
}

static xn_result rebuild(xn_device *device) {
    const xn_renderer_caps before = device->caps;
    device->recovery.has_seen_loss = false;
    xn_result result = xn_create_renderer(device);
    if (result == XN_OK) {
        device->recovery.is_lost = false;
        result = restore_objects(device, &before);
        if (result != XN_OK) tear_down(device);
    }
    if (result != XN_OK) device->caps = before;
    return result;
}

/* The first two events come while the old objects still stand, so that a handler can destroy some. */
static xn_result recover(xn_device *device) {
    const xn_recovery *recovery = &device->recovery;
    if (!recovery->is_lost) {
        fire(device, XN_EVENT_LOST);
        if (recovery->is_on) fire(device, XN_EVENT_RESETTING);
        tear_down(device);
    }
    if (!recovery->is_on)
        return XN_FAIL(&device->context, XN_DEVICE_LOST, "the context is lost, and recovery is off");
    xn_result result = rebuild(device);
    if (result != XN_OK) return result == XN_OUT_OF_MEMORY ? result : XN_DEVICE_LOST;
    fire(device, XN_EVENT_RESET);
    return XN_OK;
}

xn_result xn_run_and_recover(xn_device *device, xn_result (*work)(xn_device *device)) {
    xn_recovery *recovery = &device->recovery;
    XN_TRY(xn_check_not_in_event(device));
    if (recovery->is_lost) return recover(device);
    xn_result result = XN_OK;
    recovery->hides_loss = true;
    if (!recovery->has_seen_loss) result = work(device);
    recovery->hides_loss = false;
    if (!recovery->has_seen_loss) {
        recovery->losses_in_a_row = 0;
        return result;
    }
    XN_TRY(recover(device));
    if (++recovery->losses_in_a_row <= MOST_LOSSES_IN_A_ROW) return XN_OK;
    return XN_FAIL(&device->context, XN_DEVICE_LOST, "the context was lost %d frames in a row",
                   recovery->losses_in_a_row);
}

xn_result xn_device_simulate_context_loss(xn_device *device) {
    XN_TRY(XN_ENTER(device));
    XN_TRY(xn_check_not_in_event(device));
    if (!device->caps.can_lose_context)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "renderer '%s' cannot lose its context",
                       device->renderer_desc->name);
    return recover(device);
}

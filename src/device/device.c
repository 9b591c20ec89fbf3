#include "device/device.h"

#include "device/draw/samplers.h"

#include <stdio.h>

/* Reports through a context of its own, since the device's is not this thread's to write. */
XN_NOINLINE xn_result refuse_entry(const xn_device *device, const char *call) {
    xn_context context;
    xn_context_init(&context, device ? &device->context.hooks : NULL, call);
    XN_REQUIRE(&context, device);
    return XN_FAIL(&context, XN_INVALID_OPERATION,
                   "the device belongs to the thread that made it, and this is another");
}

xn_result xn_device_enter_even_if_lost(xn_device *device, const char *call) {
    if (XN_UNLIKELY(!device || device->thread != xn_this_thread())) return refuse_entry(device, call);
    if (!device->nesting) device->context.call = call;
    if (XN_UNLIKELY(device->ahead.owner)) xn_ahead_take_back(device);
    return XN_OK;
}

xn_result xn_device_enter(xn_device *device, const char *call) {
    XN_TRY(xn_device_enter_even_if_lost(device, call));
    if (XN_UNLIKELY(device->recovery.is_lost))
        return XN_FAIL(&device->context, XN_DEVICE_LOST, "the context is lost");
    return XN_OK;
}

xn_context *xn_device_context(xn_device *device) { return &device->context; }
void xn_device_begin_nested(xn_device *device) { device->nesting++; }
void xn_device_end_nested(xn_device *device) { device->nesting--; }

void *xn_device_get_shared(xn_device *device, const xn_object_type *type) {
    for (size_t i = 0; i < device->shared.count; i++)
        if (device->shared.items[i].type == type) return device->shared.items[i].object;
    return NULL;
}

xn_result xn_device_set_shared(xn_device *device, const xn_object_type *type, void *object) {
    xn_result result = XN_PUSH(&device->context, &device->shared, (xn_shared_object){type, object});
    if (result != XN_OK) type->destroy(device, object);
    return result;
}

static void log_for_renderer(void *user, const xn_message *message) {
    xn_device *device = (xn_device *)((char *)user - offsetof(xn_device, context));
    char *deferred = device->list.deferred_message;
    bool is_loss = message->result == XN_DEVICE_LOST && device->caps.can_lose_context;
    bool is_first_loss = is_loss && !device->recovery.has_seen_loss;
    device->recovery.has_seen_loss |= is_loss;
    if (is_loss && device->recovery.hides_loss)
        XN_INFO(&device->context, "%s", message->text);
    else if (!device->is_submitting || message->level != XN_LOG_ERROR)
        xn_report(&device->context, message->result, "%s", message->text);
    else if (!deferred[0] || is_first_loss)
        snprintf(deferred, sizeof device->list.deferred_message, "%s", message->text);
}

xn_result xn_create_renderer(xn_device *device) {
    xn_renderer_args args = {.hooks = xn_context_hooks(&device->context),
                             .surface = device->has_surface ? &device->surface : NULL};
    args.hooks.log = log_for_renderer;
    void *renderer = NULL;
    device->caps = (xn_renderer_caps){0};
    XN_TRY(device->renderer_desc->create(&args, &device->caps, &renderer));
    device->renderer = renderer;
    device->functions = device->renderer_desc->functions;
    xn_settle_capabilities(device);
    return XN_OK;
}

static xn_result start_renderer(xn_device *device, const xn_device_desc *desc) {
    const xn_renderer_desc *renderer = desc->custom_renderer;
    if (renderer && desc->renderer)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "give renderer or custom_renderer, not both");
    if (!renderer) XN_TRY(xn_choose_renderer(&device->context, desc->renderer, &renderer));
    XN_TRY(xn_check_renderer(&device->context, renderer, "the renderer"));
    XN_TRY(xn_check_surface(&device->context, renderer, desc->surface));
    XN_TRY(xn_describe_window(device, desc));
    device->renderer_desc = renderer;
    return xn_create_renderer(device);
}

static xn_result start(xn_device *device, const xn_device_desc *desc) {
    if (desc->xna_profile && !xn_xna_profile_name(desc->xna_profile))
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "xna_profile %d is not an xn_xna_profile",
                       (int)desc->xna_profile);
    device->thread = xn_this_thread();
    device->xna_exact = desc->xna_exact;
    device->xna_profile = desc->xna_profile;
    device->list.serial = device->list.pass_number = 1;
    xn_handles_init(&device->handles);
    xn_reset_states(device);
    XN_TRY(start_renderer(device, desc));
    device->recovery = (xn_recovery){.is_on = !desc->no_recovery,
                                     .keeps_copies = !desc->no_recovery && device->caps.can_lose_context,
                                     .on_event = desc->on_event,
                                     .user = desc->user};
    xn_device_begin_nested(device);
    xn_result result = xn_start_presenting(device, desc);
    xn_device_end_nested(device);
    return result;
}

static void free_contents(xn_device *device) {
    if (device->handles.live_count)
        XN_INFO(&device->context, "freeing %zu resources that were left", device->handles.live_count);
    bool has_renderer = !device->recovery.is_lost;
    device->recovery.is_lost = false; /* objects destroy what they own through public calls */
    device->recovery.hides_loss = true;
    xn_forget_profile(device);
    xn_command_list_free(device);
    device->target = NULL;
    xn_handles_free(device);
    while (device->shared.count) {
        xn_shared_object shared = device->shared.items[--device->shared.count];
        shared.type->destroy(device, shared.object);
    }
    XN_ARRAY_FREE(&device->context, &device->shared);
    if (device->back_buffer) xn_resource_release(device, &device->back_buffer->resource);
    xn_device_set_program(device, NULL, 0);
    xn_drop_samplers(device);
    xn_free_vertex_layouts(device);
    for (int slot = 0; slot < XN_MAX_UNIFORM_SLOTS; slot++)
        XN_ARRAY_FREE(&device->context, &device->uniforms[slot]);
    xn_arena_free(&device->context, &device->restated);
    xn_stream_free(device);
    if (has_renderer) device->functions->destroy(device->renderer);
}

static void free_device(xn_device *device) {
    xn_device_begin_nested(device);
    if (device->functions) free_contents(device);
    xn_hooks hooks = device->context.hooks;
    hooks.release(hooks.user, device);
}

xn_device *xn_device_create(const xn_device_desc *desc) {
    static const xn_device_desc defaults = {0};
    if (!desc) desc = &defaults;
    xn_context context;
    xn_context_init(&context, &desc->hooks, __func__);
    if (!desc->hooks.allocate != !desc->hooks.release) {
        xn_report(&context, XN_INVALID_ARGUMENT, "hooks must have both allocate and release, or neither");
        return NULL;
    }
    xn_device *device = xn_allocate_zeroed(&context, sizeof *device);
    if (!device) return NULL;
    xn_context_init(&device->context, &desc->hooks, __func__);
    if (start(device, desc) == XN_OK) return device;
    free_device(device);
    return NULL;
}

void xn_device_destroy(xn_device *device) {
    if (device && XN_ENTER_EVEN_IF_LOST(device) == XN_OK && xn_check_not_in_event(device) == XN_OK)
        free_device(device);
}

xn_device_info xn_device_get_info(xn_device *device) {
    if (XN_ENTER_EVEN_IF_LOST(device) != XN_OK) return (xn_device_info){0};
    return (xn_device_info){.renderer = device->renderer_desc->name,
                            .adapter = device->caps.adapter,
                            .width = device->presentation.logical_width,
                            .height = device->presentation.logical_height,
                            .xna_exact = device->xna_exact,
                            .xna_profile = device->xna_profile,
                            .can_lose_context = device->caps.can_lose_context,
                            .is_lost = device->recovery.is_lost};
}

xn_device_stats xn_device_get_stats(xn_device *device) {
    if (XN_ENTER_EVEN_IF_LOST(device) != XN_OK) return (xn_device_stats){0};
    device->stats.live_resources = device->handles.live_count;
    return device->stats;
}

xn_result xn_device_last_error(xn_device *device) {
    XN_TRY(XN_ENTER_EVEN_IF_LOST(device));
    return device->context.last_error;
}

const char *xn_device_last_message(xn_device *device) {
    return XN_ENTER_EVEN_IF_LOST(device) == XN_OK ? device->context.last_message : "";
}

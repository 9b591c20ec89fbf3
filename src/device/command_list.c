#include "device/command_list.h"

#include "device/device.h"

#include <string.h>

enum { MOST_HELD_BYTES = 48 << 20, SUBMISSIONS_IN_FLIGHT = 2 };

/* A driver holds memory for each draw of a submission. lavapipe 25 maps some, and a process has 65,530
 * mappings. */
enum { MOST_DRIVER_COMMANDS = 1 << 14, MOST_SOFTWARE_COMMANDS = 1 << 17 };
enum { FIRST_PORTION = 256, LAST_PORTION = 2048 };

xn_result xn_record(xn_device *device, xn_resource *written, const xn_command *command) {
    if (written->last_pass == device->list.pass_number) XN_TRY(xn_close_pass(device));
    written->last_use = device->list.serial;
    return XN_PUSH(&device->context, &device->list.commands, *command);
}

/* Takes over the targets' pending clears. */
static xn_result make_begin_command(xn_device *device, const xn_target_list *targets, xn_command *command) {
    xn_pass *pass = xn_arena_take(&device->context, &device->list.payloads, sizeof *pass);
    if (!pass) return XN_OUT_OF_MEMORY;
    const xn_texture_info *size = &targets->items[0].target->info;
    xn_target_face *first = &targets->items[0].target->faces[targets->items[0].face];
    *pass = (xn_pass){.width = size->width,
                      .height = size->height,
                      .color_count = targets->count,
                      .depth_stencil = first->depth,
                      .clear = first->clear.planes & ~(unsigned)XN_CLEAR_COLOR,
                      .clear_depth = first->clear.depth,
                      .clear_stencil = first->clear.stencil};
    first->clear.planes &= XN_CLEAR_COLOR;
    for (int i = 0; i < targets->count; i++) {
        xn_texture_object *target = targets->items[i].target;
        int index = targets->items[i].face;
        xn_target_face *face = &target->faces[index];
        pass->colors[i] = (xn_attachment){face->multisampled ? face->multisampled : target->native,
                                          face->multisampled ? 0 : index, face->clear.planes & XN_CLEAR_COLOR,
                                          face->clear.color};
        face->clear.planes &= ~(unsigned)XN_CLEAR_COLOR;
        if (face->multisampled) target->has_pending_work = face->needs_resolve = true;
        target->resource.last_use = device->list.serial;
    }
    *command = (xn_command){.kind = XN_COMMAND_BEGIN_PASS, .pass = pass};
    device->stats.passes++;
    return XN_OK;
}

xn_result xn_open_pass(xn_device *device) {
    xn_command_list *list = &device->list;
    if (list->pass.count) return XN_OK;
    XN_TRY(XN_RESERVE(&device->context, &list->pass, 1));
    XN_TRY(make_begin_command(device, &device->targets, list->pass.items));
    for (int i = 0; i < device->targets.count; i++)
        xn_use_in_pass(device, &device->targets.items[i].target->resource);
    list->pass.count = 1;
    memset(&device->bound, 0, sizeof device->bound);
    return XN_OK;
}

xn_result xn_close_pass(xn_device *device) {
    xn_command_list *list = &device->list;
    if (!list->pass.count) return XN_OK;
    XN_TRY(XN_RESERVE(&device->context, &list->commands, list->pass.count + 2));
    xn_command *next = list->commands.items + list->commands.count;
    memcpy(next, list->pass.items, list->pass.count * sizeof *next);
    next += list->pass.count;
    if (list->open_query) *next++ = (xn_command){.kind = XN_COMMAND_END_QUERY, .query = list->open_query};
    *next++ = (xn_command){.kind = XN_COMMAND_END_PASS};
    list->commands.count = (size_t)(next - list->commands.items);
    list->open_query = NULL;
    list->pass.count = 0;
    list->pass_number++;
    return XN_OK;
}

xn_result xn_record_clear(xn_device *device, xn_texture_object *target, int face) {
    xn_command_list *list = &device->list;
    XN_TRY(XN_RESERVE(&device->context, &list->commands, 2));
    xn_command *next = list->commands.items + list->commands.count;
    XN_TRY(make_begin_command(device, &(xn_target_list){1, {{target, face}}}, next));
    next[1] = (xn_command){.kind = XN_COMMAND_END_PASS};
    list->commands.count += 2;
    return XN_OK;
}

/* Waits for a submission that was made (0 never waits), and frees what the complete ones held. */
static xn_result wait_for(xn_device *device, uint64_t serial) {
    xn_command_list *list = &device->list;
    uint64_t base = list->serial_base, completed = list->serial - 1 - base;
    if (device->functions->wait)
        XN_TRY(device->functions->wait(device->renderer, XN_MAX(serial, base) - base, &completed));
    list->completed = base + completed;
    list->awaited = device->functions->wait ? XN_MAX(list->awaited, serial) : list->completed;
    if (device->functions->wait && serial && serial == list->serial - 1) {
        list->is_waited_for = true;
        list->portion = FIRST_PORTION;
    }
    xn_resources_collect(device);
    xn_stream_recycle(device);
    return XN_OK;
}

/* The first failure, or else a loss, is held back with its message for the call that will return it. */
static void run_commands(xn_device *device) {
    xn_command_list *list = &device->list;
    xn_submission submission = {list->serial - list->serial_base, list->commands.items, list->commands.count,
                                device->stream.written.items, device->stream.written.count};
    device->is_submitting = true;
    xn_result result = device->functions->submit(device->renderer, &submission);
    device->is_submitting = false;
    if (list->deferred_error == XN_OK || result == XN_DEVICE_LOST) list->deferred_error = result;
    if (list->deferred_error == XN_OK) list->deferred_message[0] = '\0';
}

static xn_result send(xn_device *device) {
    xn_command_list *list = &device->list;
    XN_TRY(xn_close_pass(device));
    xn_stream_collect_writes(device);
    run_commands(device);
    list->commands.count = 0;
    xn_arena_reset(&list->payloads);
    list->serial++;
    return XN_OK;
}

xn_result xn_submit(xn_device *device) {
    uint64_t submitted = device->list.serial;
    XN_TRY(send(device));
    device->list.held_bytes = 0;
    return wait_for(device, submitted > SUBMISSIONS_IN_FLIGHT ? submitted - SUBMISSIONS_IN_FLIGHT : 0);
}

/* The rest of the stream's current block is out of use until a wait. */
xn_result xn_submit_early(xn_device *device) {
    device->list.held_bytes += XN_BLOCK_SIZE;
    return send(device);
}

static size_t most_commands(const xn_device *device) {
    return device->renderer_desc->category == XN_CATEGORY_SOFTWARE ? MOST_SOFTWARE_COMMANDS
                                                                   : MOST_DRIVER_COMMANDS;
}

xn_result xn_submit_if_full(xn_device *device) {
    xn_command_list *list = &device->list;
    size_t count = list->commands.count + list->pass.count;
    if (XN_UNLIKELY(list->held_bytes > MOST_HELD_BYTES || count > most_commands(device)))
        return xn_submit(device);
    if (!list->is_waited_for || list->pass.count < list->portion || device->caps.wants_whole_passes)
        return XN_OK;
    list->portion = XN_MIN(4 * list->portion, LAST_PORTION);
    return xn_submit_early(device);
}

static xn_result advance(xn_device *device, const xn_resource *resource, bool wait) {
    uint64_t serial = resource->last_use;
    if (serial == device->list.serial) XN_TRY(xn_submit(device));
    return wait || serial > device->list.completed ? wait_for(device, wait ? serial : 0) : XN_OK;
}

xn_result xn_take_deferred_error(xn_device *device) {
    xn_command_list *list = &device->list;
    xn_result result = list->deferred_error;
    bool is_mended = device->recovery.has_seen_loss && device->recovery.hides_loss;
    if (result != XN_OK && !is_mended) xn_report(&device->context, result, "%s", list->deferred_message);
    list->deferred_error = XN_OK;
    list->deferred_message[0] = '\0';
    return result;
}

bool xn_is_complete(xn_device *device, const xn_resource *resource) {
    return advance(device, resource, false) == XN_OK && resource->last_use <= device->list.completed;
}

xn_result xn_await(xn_device *device, const xn_resource *resource) {
    XN_TRY(advance(device, resource, true));
    return xn_take_deferred_error(device);
}

xn_result xn_finish(xn_device *device) {
    XN_TRY(xn_submit(device));
    XN_TRY(wait_for(device, device->list.serial - 1));

    return xn_take_deferred_error(device);
}

void xn_command_list_abandon(xn_device *device) {
    xn_command_list *list = &device->list;
    (void)wait_for(device, list->serial - 1);
    list->completed = list->serial_base = list->serial++;
    list->pass_number++;
    list->commands.count = list->pass.count = list->held_bytes = 0;
    list->open_query = NULL;
    list->deferred_error = XN_OK;
    list->deferred_message[0] = '\0';
    xn_arena_reset(&list->payloads);
    xn_resources_collect(device);
}

void xn_command_list_free(xn_device *device) {
    xn_command_list *list = &device->list;
    (void)wait_for(device, list->serial - 1);
    list->completed = UINT64_MAX;
    xn_resources_collect(device);
    XN_ARRAY_FREE(&device->context, &list->commands);
    XN_ARRAY_FREE(&device->context, &list->pass);
    xn_arena_free(&device->context, &list->payloads);
}

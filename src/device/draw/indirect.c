/* Draws whose arguments are in a storage buffer. */
#include "base/sizes.h"
#include "device/device.h"
#include "device/draw/draw.h"

#include <xenna/compute.h>

/* Lends the stream of zeros to an XN_USAGE_DRAW_START input, which is always the last. */
static xn_result bind_draw_start(xn_device *device, const xn_draw_shape *shape, void *arguments, size_t end) {
    const xn_program *program = shape->program;
    if (!program->input_count || program->inputs[program->input_count - 1].usage != XN_USAGE_DRAW_START)
        return XN_OK;
    if (xn_has_screen_position(shape))
        return XN_FAIL(
            &device->context, XN_NOT_SUPPORTED,
            "on renderer '%s', an indirect draw of screen positions has no vertex or instance index",
            device->renderer_desc->name);
    size_t size = 2 * sizeof(uint32_t);
    xn_bind_buffer(device, XN_BIND_VERTICES, XN_ZERO_STREAM, (xn_buffer_range){arguments, end - size, size});
    device->bound.streams[XN_ZERO_STREAM].buffer = NULL;
    return XN_OK;
}

xn_result xn_draw_indirect(xn_device *device, const xn_draw_desc *desc, xn_storage_buffer arguments,
                           size_t offset, int count) {
    XN_TRY(XN_ENTER(device));
    xn_checked_draw draw;
    XN_TRY(xn_check_indirect_draw(device, desc, &draw));
    xn_storage_object *buffer = xn_resolve_storage(device, arguments);
    if (!buffer) return device->context.last_error;
    if (count < 0)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "count (%d) must not be negative", count);
    size_t size = draw.indices.count ? sizeof(xn_indexed_draw_arguments) : sizeof(xn_draw_arguments);
    XN_TRY(xn_check_storage_range(&device->context, buffer, offset, xn_fit_size((uint64_t)count * size)));
    for (int i = 0; i < count; i++, offset += size) {
        if (device->restates_draws && xn_needs_restating(device, &draw)) {
            XN_TRY(xn_restate_indirect_draw(device, desc, &draw, buffer, offset));
            continue;
        }
        XN_TRY(xn_prepare_draw(device, &draw.shape, NULL));
        if (xn_draw_is_clipped_away(device)) break;
        xn_use_in_pass(device, &buffer->resource);
        XN_TRY(bind_draw_start(device, &draw.shape, buffer->native, offset + size));
        device->bound.arguments.buffer = NULL; /* the contract sets them for each draw */
        xn_bind_buffer(device, XN_BIND_ARGUMENTS, 0, (xn_buffer_range){buffer->native, offset, size});
        XN_TRY(xn_draw_unseen(device, &draw, desc, &(xn_draw_command){.indirect = true}));
    }
    return XN_OK;
}

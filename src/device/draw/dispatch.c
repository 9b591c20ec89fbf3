#include "device/draw/dispatch.h"

#include "device/buffers/storage_buffers.h"
#include "device/device.h"

#include <string.h>

void xn_device_set_storage(xn_device *device, int slot, xn_storage_buffer buffer) {
    if (slot < XN_MAX_STORAGE_SLOTS) device->storage[slot] = buffer;
}

static xn_result check_groups(xn_device *device, const int *groups) {
    for (int axis = 0; axis < 3; axis++) {
        long long limit = device->caps.limits[XN_LIMIT_WORK_GROUP_COUNT_X + axis];
        if (groups[axis] < 0 || groups[axis] > limit)
            return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "%c is %d, outside 0 to %lld work groups",
                           'x' + axis, groups[axis], limit);
    }
    return XN_OK;
}

/* Compilers take two bindings for two pieces of memory, and reorder what is done to them. */
static xn_result refuse_alias(xn_device *device, const xn_program *program, const char *what) {
    return XN_FAIL(&device->context, XN_INVALID_OPERATION, "effect '%s' has the same %s for two parameters",
                   program->name, what);
}

static xn_result bind_storage(xn_device *device, const xn_dispatch_desc *desc, int slot,
                              xn_dispatch_command *command) {
    xn_storage_object *buffer = xn_resolve_storage(device, desc->storage[slot]);
    if (!buffer) return device->context.last_error;
    for (int other = 0; other < slot; other++)
        if (command->storage[other].buffer == buffer->native)
            return refuse_alias(device, desc->program, "storage buffer");
    buffer->resource.last_use = device->list.serial;
    command->storage[slot] = xn_storage_from(buffer, 0);
    return XN_OK;
}

static xn_result bind_image(xn_device *device, const xn_dispatch_desc *desc, int slot,
                            xn_dispatch_command *command, xn_size_uniforms *sizes) {
    const xn_program *program = desc->program;
    xn_texture_object *image = xn_resolve_texture(device, desc->images[slot]);
    if (!image) return device->context.last_error;
    if (!image->info.storage)
        return XN_FAIL(&device->context, XN_INVALID_OPERATION,
                       "effect '%s' has an image that was not made with `storage`", program->name);
    if (image->info.format != program->image_formats[slot])
        return XN_FAIL(&device->context, XN_INVALID_OPERATION,
                       "effect '%s' takes an image as %s, but it is %s", program->name,
                       xn_format_name(program->image_formats[slot]), xn_format_name(image->info.format));
    for (int other = 0; other < XN_MAX_TEXTURE_SLOTS; other++)
        if (command->textures[other] == image->native ||
            (other < slot && command->images[other] == image->native))
            return refuse_alias(device, program, "texture");
    XN_TRY(xn_texture_settle(device, image));
    image->resource.last_use = device->list.serial;
    command->images[slot] = image->native;
    sizes->images[slot][0] = (uint32_t)image->info.width;
    sizes->images[slot][1] = (uint32_t)image->info.height;
    return XN_OK;
}

/* The device's slots are borrowed, since the applied effect still needs what they hold. */
static xn_result bind_textures(xn_device *device, const xn_dispatch_desc *desc,
                               xn_dispatch_command *command) {
    xn_texture *slots = device->states.textures, held[XN_MAX_TEXTURE_SLOTS];
    memcpy(held, slots, sizeof held);
    for (int slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++)
        if (desc->textures[slot].id) slots[slot] = desc->textures[slot];
    xn_result result = xn_find_textures(device, desc->program);
    memcpy(slots, held, sizeof held);
    for (int slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++) {
        command->textures[slot] = device->bound.textures[slot].texture;
        command->samplers[slot] = device->bound.textures[slot].sampler;
    }
    return result;
}

static xn_result bind_all(xn_device *device, const xn_dispatch_desc *desc, xn_dispatch_command *command) {
    const xn_program *program = desc->program;
    xn_size_uniforms sizes = {.groups = {command->groups[0], command->groups[1], command->groups[2]}};
    XN_TRY(bind_textures(device, desc, command));
    memcpy(sizes.textures, device->derived.texture_sizes, sizeof sizes.textures);
    for (uint32_t slots = program->image_slots; slots; slots &= slots - 1)
        XN_TRY(bind_image(device, desc, __builtin_ctz(slots), command, &sizes));
    for (uint32_t slots = program->storage_slots; slots; slots &= slots - 1)
        XN_TRY(bind_storage(device, desc, __builtin_ctz(slots), command));
    for (int slot = 0; slot < XN_MAX_COMPUTE_STORAGE_SLOTS; slot++)
        sizes.storage[slot] = (uint32_t)command->storage[slot].size;
    const xn_system_uniforms system = {.missing_channels = xn_missing_channels(device)};
    for (uint32_t slots = program->uniform_slots; slots; slots &= slots - 1) {
        int slot = __builtin_ctz(slots);
        xn_uniform_data block = slot == XN_SYSTEM_UNIFORM_SLOT ? (xn_uniform_data){&system, sizeof system}
                                : slot == program->sizes_slot  ? (xn_uniform_data){&sizes, sizeof sizes}
                                                               : desc->uniforms[slot];
        XN_TRY(xn_check_uniform_size(device, block.size));
        XN_TRY(xn_stream_uniforms(device, block.data, block.size, &command->uniforms[slot]));
    }
    return XN_OK;
}

xn_result xn_device_dispatch(xn_device *device, const xn_dispatch_desc *desc) {
    const int *groups = desc->groups;
    XN_TRY(check_groups(device, groups));
    if (!groups[0] || !groups[1] || !groups[2]) return XN_OK;
    XN_TRY(xn_submit_if_full(device));
    XN_TRY(xn_close_pass(device));
    xn_dispatch_command *command = xn_arena_take(&device->context, &device->list.payloads, sizeof *command);
    if (!command) return XN_OUT_OF_MEMORY;
    device->list.held_bytes += sizeof *command;
    *command =
        (xn_dispatch_command){.shader = desc->program->shader,
                              .groups = {(uint32_t)groups[0], (uint32_t)groups[1], (uint32_t)groups[2]}};
    XN_TRY(bind_all(device, desc, command));
    return xn_record(device, &desc->program->resource,
                     &(xn_command){.kind = XN_COMMAND_DISPATCH, .dispatch = command});
}

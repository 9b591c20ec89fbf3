#include "device/draw/bindings.h"

#include "device/buffers/storage_buffers.h"
#include "device/capabilities/formats.h"
#include "device/device.h"
#include "device/draw/samplers.h"
#include "device/textures/blank_textures.h"

#include <string.h>

enum {
    MOST_COMMANDS_A_DRAW =
        XN_MAX_TEXTURE_SLOTS + XN_MAX_UNIFORM_SLOTS + XN_MAX_VERTEX_STREAMS + XN_MAX_STORAGE_SLOTS + 16,
    MOST_PREFETCHED = 256
};

static xn_command *add(xn_device *device, xn_command_kind kind) {
    xn_command *command = &device->list.pass.items[device->list.pass.count++];
    XN_PREFETCH_AHEAD(command, true);
    command->kind = kind;
    device->stats.state_changes += kind != XN_COMMAND_DRAW;
    return command;
}

void xn_use_in_pass(xn_device *device, xn_resource *resource) {
    resource->last_use = device->list.serial;
    resource->last_pass = device->list.pass_number;
}

static bool same_viewport(xn_viewport a, xn_viewport b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height &&
           a.min_depth == b.min_depth && a.max_depth == b.max_depth;
}

static void bind_fixed_state(xn_device *device) {
    xn_bound_state *bound = &device->bound;
    const xn_states *states = &device->states;
    if (!same_viewport(bound->viewport, device->derived.viewport))
        add(device, XN_COMMAND_SET_VIEWPORT)->viewport = bound->viewport = device->derived.viewport;
    if (device->derived.clip.width &&
        memcmp(&bound->scissor, &device->derived.clip, sizeof bound->scissor) != 0)
        add(device, XN_COMMAND_SET_SCISSOR)->scissor = bound->scissor = device->derived.clip;
    if (!bound->has_constants ||
        memcmp(&bound->blend_factor, &states->blend.blend_factor, sizeof(xn_color)) != 0 ||
        bound->stencil_reference != states->depth_stencil.reference_stencil) {
        xn_command *command = add(device, XN_COMMAND_SET_CONSTANTS);
        command->constants.blend_factor = bound->blend_factor = states->blend.blend_factor;
        command->constants.stencil_reference = bound->stencil_reference =
            states->depth_stencil.reference_stencil;
    }
    bound->has_constants = bound->has_derived = true;
}

XN_NOINLINE xn_result refuse_kind(xn_device *device, const xn_program *program, int slot,
                                  xn_texture_kind kind) {
    static const char *const kinds[] = {"2D texture", "cube texture", "volume texture"};
    bool compares = program->shadow_slots >> slot & 1;
    if (compares && kind == XN_TEXTURE_CUBE)
        return XN_FAIL(
            &device->context, XN_NOT_SUPPORTED,
            "effect '%s' compares with a cube in slot %d, but only a 2D target's depth can be sampled",
            program->name, slot);
    return XN_FAIL(&device->context, XN_INVALID_OPERATION,
                   "effect '%s' samples slot %d as a %s, but it holds another kind", program->name, slot,
                   compares ? "depth buffer (see xn_target_get_depth)" : kinds[kind]);
}

XN_NOINLINE xn_result refuse_filter(xn_device *device, const xn_texture_object *texture) {
    if (!texture->depth_owner) return xn_check_format(device, texture->info.format, XN_USE_LINEAR_FILTER);
    return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                   "a depth buffer has no linear filtering: use a point sampler or a sampler2DShadow");
}

XN_INLINE xn_result bind_texture(xn_device *device, const xn_program *program, int slot,
                                 xn_texture_object *sprite_texture) {
    int source = xn_source_texture(program->slot_sources[slot], slot),
        state = xn_source_sampler(program->slot_sources[slot], slot);
    xn_texture_object *texture = source ? NULL : sprite_texture;
    xn_texture_kind kind = program->cube_slots >> slot & 1     ? XN_TEXTURE_CUBE
                           : program->volume_slots >> slot & 1 ? XN_TEXTURE_VOLUME
                                                               : XN_TEXTURE_2D;
    bool compares = program->shadow_slots >> slot & 1;
    if (!texture)
        texture = xn_handle_find(&device->handles, device->states.textures[source].id, &xn_texture_type);
    if (XN_UNLIKELY(compares && texture && !texture->depth_owner))
        return refuse_kind(device, program, slot, kind);
    if (!texture) XN_TRY(xn_get_blank_texture(device, kind, compares, &texture));
    if (XN_UNLIKELY(texture->info.kind != kind)) return refuse_kind(device, program, slot, kind);
    int entry = state + compares * XN_MAX_TEXTURE_SLOTS;
    if (XN_UNLIKELY(!(device->derived.known_samplers >> entry & 1))) XN_TRY(xn_derive_sampler(device, entry));
    xn_texture_object *storage = xn_texture_storage(texture);
    void *native = compares || texture->depth_owner ? storage->faces[0].depth : texture->native;
    void *sampler = device->derived.samplers[entry];
    if (device->bound.textures[slot].texture == native && device->bound.textures[slot].sampler == sampler)
        return XN_OK;

    if (XN_UNLIKELY(!texture->filters_linearly && !compares &&
                    device->states.samplers[state].filter != XN_FILTER_POINT))
        return refuse_filter(device, texture);
    if (XN_UNLIKELY(device->xna_profile))
        XN_TRY(xn_xna_profile_check_sampling(device, &texture->info, &device->states.samplers[state]));
    XN_TRY(xn_check_not_bound(device, storage, "sampled"));
    XN_TRY(xn_texture_settle(device, storage));
    xn_use_in_pass(device, &storage->resource);
    device->bound.textures[slot].texture = native;
    device->bound.textures[slot].sampler = sampler;
    if (xn_asks_about_textures(device->caps.dialect)) xn_note_texture(device, slot, texture);
    if (program->is_compute) return XN_OK;
    xn_command *command = add(device, XN_COMMAND_SET_TEXTURE);
    command->texture.slot = slot;
    command->texture.texture = native;
    command->texture.sampler = sampler;
    return XN_OK;
}

xn_result xn_find_textures(xn_device *device, const xn_program *program) {
    memset(device->bound.textures, 0, sizeof device->bound.textures);
    device->derived.known_samplers = 0;
    for (uint32_t slots = program->texture_slots; slots; slots &= slots - 1)
        XN_TRY(bind_texture(device, program, __builtin_ctz(slots), NULL));
    return XN_OK;
}

XN_INLINE void add_buffer(xn_device *device, xn_binding_kind kind, int slot, xn_buffer_range range) {
    xn_command *command = add(device, XN_COMMAND_SET_BUFFER);
    command->buffer.kind = kind;
    command->buffer.slot = slot;
    command->buffer.range = (xn_buffer_range){range.buffer, range.offset, range.size};
}

/* Some drivers want a block's range rounded up to a whole vec4. */
xn_result xn_stream_uniforms(xn_device *device, const void *data, size_t size, xn_buffer_range *range) {
    size_t alignment = (size_t)device->caps.limits[XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT];
    xn_stream_piece piece;
    XN_TRY(xn_stream_allocate(device, xn_align(XN_MAX(size, 1), sizeof(xn_vec4)), alignment, &piece));
    if (size) memcpy(piece.memory, data, size);
    /* A store that misses the cache holds up all later ones, and with them the next draw's loads. */
    for (size_t byte = 0; byte < XN_MIN(size, MOST_PREFETCHED); byte += XN_CACHE_LINE)
        XN_PREFETCH_AHEAD((char *)piece.memory + byte, true);
    *range = piece.range;
    return XN_OK;
}

static xn_result bind_uniforms(xn_device *device, int slot) {
    xn_buffer_range range;
    XN_TRY(xn_stream_uniforms(device, device->uniforms[slot].items, device->uniforms[slot].count, &range));
    add_buffer(device, XN_BIND_UNIFORMS, slot, range);
    device->bound.uniform_slots |= 1u << slot;
    return XN_OK;
}

XN_NOINLINE xn_result bind_storage(xn_device *device, int slot) {
    xn_storage_object *buffer = xn_resolve_storage(device, device->storage[slot]);
    if (!buffer) return device->context.last_error;
    xn_use_in_pass(device, &buffer->resource);
    xn_bind_buffer(device, XN_BIND_STORAGE, slot, xn_storage_from(buffer, 0));
    return XN_OK;
}

XN_NOINLINE xn_result set_size_uniforms(xn_device *device, const xn_program *program) {
    xn_size_uniforms sizes = {0};
    memcpy(sizes.textures, device->derived.texture_sizes, sizeof sizes.textures);
    for (uint32_t slots = program->storage_slots; slots; slots &= slots - 1)
        sizes.storage[__builtin_ctz(slots)] = (uint32_t)device->bound.storage[__builtin_ctz(slots)].size;
    return xn_device_set_uniforms(device, program->sizes_slot, &sizes, sizeof sizes);
}

static xn_result bind_zero_stream(xn_device *device) {
    static const xn_vec4 zeros = {0};
    XN_TRY(
        xn_stream_copy(device, &zeros, sizeof zeros, sizeof zeros, &device->bound.streams[XN_ZERO_STREAM]));
    add_buffer(device, XN_BIND_VERTICES, XN_ZERO_STREAM, device->bound.streams[XN_ZERO_STREAM]);
    return XN_OK;
}

/* Field by field, since wide loads would wait for the narrow stores that have just filled it in. */
static bool same_shape(const xn_draw_shape *a, const xn_draw_shape *b) {
    if (a->program != b->program || a->ignored_inputs != b->ignored_inputs || a->primitive != b->primitive)
        return false;
    for (int i = 0; i < XN_MAX_VERTEX_STREAMS && (a->layouts[i] || b->layouts[i]); i++)
        if (a->layouts[i] != b->layouts[i] || a->instance_steps[i] != b->instance_steps[i]) return false;
    return true;
}

xn_result xn_prepare_draw(xn_device *device, const xn_draw_shape *shape, xn_texture_object *sprite_texture) {
    xn_program *program = shape->program;
    const xn_derived_state *derived = &device->derived;
    xn_bound_state *bound = &device->bound;
    XN_TRY(xn_submit_if_full(device));
    if (XN_UNLIKELY(!derived->is_current || !same_shape(&derived->shape, shape)))
        XN_TRY(xn_derive(device, shape));
    if (XN_UNLIKELY(!device->list.pass.count)) XN_TRY(xn_open_pass(device));
    XN_TRY(XN_RESERVE(&device->context, &device->list.pass, MOST_COMMANDS_A_DRAW));

    if (bound->pipeline != derived->pipeline.native) {
        add(device, XN_COMMAND_SET_PIPELINE)->pipeline = bound->pipeline = derived->pipeline.native;
        xn_use_in_pass(device, &program->resource);
    }
    if (!bound->has_derived) bind_fixed_state(device);
    for (uint32_t slots = program->texture_slots; slots; slots &= slots - 1) {
        int slot = __builtin_ctz(slots);
        XN_TRY(bind_texture(device, program, slot, sprite_texture));
    }
    for (uint32_t slots = program->storage_slots; slots; slots &= slots - 1)
        XN_TRY(bind_storage(device, __builtin_ctz(slots)));
    if (XN_UNLIKELY(program->sizes_slot)) XN_TRY(set_size_uniforms(device, program));
    for (uint32_t slots = program->uniform_slots & ~bound->uniform_slots; slots; slots &= slots - 1)
        XN_TRY(bind_uniforms(device, __builtin_ctz(slots)));
    if (derived->pipeline.stream_slots >> XN_ZERO_STREAM && !bound->streams[XN_ZERO_STREAM].buffer)
        XN_TRY(bind_zero_stream(device));
    return device->query ? xn_query_resume(device) : XN_OK;
}

bool xn_draw_is_clipped_away(const xn_device *device) { return !device->derived.clip.width; }

void xn_bind_buffer_part(xn_device *device, xn_binding_kind kind, int slot, void *buffer, size_t offset,
                         size_t size) {
    xn_buffer_range range = {buffer, offset, size};
    if (kind == XN_BIND_VERTICES && !(device->derived.pipeline.stream_slots >> slot & 1)) return;
    xn_bound_state *bound = &device->bound;
    xn_buffer_range *current = kind == XN_BIND_VERTICES  ? &bound->streams[slot]
                               : kind == XN_BIND_INDICES ? &bound->indices
                               : kind == XN_BIND_STORAGE ? &bound->storage[slot]
                                                         : &bound->arguments;
    if (current->buffer == range.buffer && current->offset == range.offset && current->size == range.size)
        return;
    *current = range;
    add_buffer(device, kind, slot, range);
}

xn_draw_command *xn_add_draw(xn_device *device) {
    device->stats.draws++;
    return &add(device, XN_COMMAND_DRAW)->draw;
}

#include "device/bindings.h"

#include "device/device.h"
#include "device/formats.h"
#include "device/storage_buffers.h"

#include <string.h>

enum {
    MOST_COMMANDS_A_DRAW =
        XN_MAX_TEXTURE_SLOTS + XN_MAX_UNIFORM_SLOTS + XN_MAX_VERTEX_STREAMS + XN_MAX_STORAGE_SLOTS + 16,
    DEEPEST_LEVEL = 15,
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

static xn_rect clip_rect(const xn_device *device) {
    const xn_states *states = &device->states;
    xn_viewport area = states->viewport;
    xn_rect clip = {area.x, area.y, area.width, area.height}, scissor = states->scissor;
    if (!states->rasterizer.scissor_test) return xn_to_target_pixels(device, clip);
    int64_t left = XN_MAX(clip.x, scissor.x),
            right = XN_MIN(clip.x + clip.width, (int64_t)scissor.x + scissor.width);
    int64_t top = XN_MAX(clip.y, scissor.y),
            bottom = XN_MIN(clip.y + clip.height, (int64_t)scissor.y + scissor.height);
    if (left >= right || top >= bottom) return (xn_rect){0};
    return xn_to_target_pixels(device,
                               (xn_rect){(int)left, (int)top, (int)(right - left), (int)(bottom - top)});
}

xn_vec2 xn_missing_channels(const xn_device *device) {
    return (xn_vec2){device->derived.missing_channels[0], device->derived.missing_channels[1]};
}

XN_NOINLINE void note_texture(xn_device *device, int slot, const xn_texture_object *texture) {
    const xn_texture_info *info = &texture->info;
    const uint32_t sizes[] = {(uint32_t)info->width, (uint32_t)info->height, (uint32_t)info->depth,
                              (uint32_t)info->levels};
    memcpy(device->derived.texture_sizes[slot], sizes, sizeof sizes);
    unsigned channels = texture->depth_owner ? XN_CHANNEL_RED : xn_format_channels(texture->held);
    uint16_t *missing = device->derived.missing_channels, was[] = {missing[0], missing[1]};
    for (int i = 0; i < 2; i++) {
        bool lacks = channels & XN_CHANNEL_RED && !(channels & (i ? XN_CHANNEL_BLUE : XN_CHANNEL_GREEN));
        missing[i] = (uint16_t)((missing[i] & ~(1u << slot)) | (unsigned)lacks << slot);
    }
    xn_system_uniforms *system = (xn_system_uniforms *)device->uniforms[XN_SYSTEM_UNIFORM_SLOT].items;
    if (!system || !memcmp(was, missing, sizeof was)) return;
    system->missing_channels = xn_missing_channels(device);
    device->bound.uniform_slots &= ~(1u << XN_SYSTEM_UNIFORM_SLOT);
}

static xn_result set_system_uniforms(xn_device *device, const xn_draw_shape *shape) {
    const xn_states *states = &device->states;
    float width = (float)states->viewport.width, height = (float)states->viewport.height;
    xn_system_uniforms system = {.depth_bias = states->rasterizer.depth_bias,
                                 .pixel_to_clip = {2 / width, -2 / height,
                                                   -1 - 2 * (float)states->viewport.x / width,
                                                   1 + 2 * (float)states->viewport.y / height}};
    /* Sampling pixels at their corners is the same as moving all geometry by half a pixel. */
    if (device->xna_exact)
        system.position_shift =
            (xn_vec2){1 / (float)device->derived.viewport.width, -1 / (float)device->derived.viewport.height};
    if (device->caps.dialect == XN_DIALECT_D3D9_BYTECODE) {
        xn_viewport area = device->derived.viewport;
        system.to_whole_pixels = (xn_vec2){-1 / (float)area.width, 1 / (float)area.height};
        system.min_depth = area.min_depth;
        system.depth_scale = area.max_depth - area.min_depth;
    }
    system.missing_channels = xn_missing_channels(device);
    system.screen_position = xn_has_screen_position(shape);
    for (int slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++)
        system.mip_bias[slot] = states->samplers[slot].mip_bias;
    return xn_device_set_uniforms(device, XN_SYSTEM_UNIFORM_SLOT, &system, sizeof system);
}

XN_NOINLINE xn_result derive(xn_device *device, const xn_draw_shape *shape) {
    xn_derived_state *derived = &device->derived;
    if (!derived->is_current) {
        derived->clip = clip_rect(device);
        derived->viewport = xn_physical_viewport(device);
        derived->known_samplers = 0;
        derived->is_current = true;
        device->bound.has_derived = false;
    }
    derived->shape.program = NULL;
    XN_TRY(xn_get_pipeline(device, shape, &derived->pipeline));
    XN_TRY(set_system_uniforms(device, shape));
    derived->shape = *shape;
    return XN_OK;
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

xn_sampler_desc xn_describe_sampler(const xn_sampler_state *state) {
    enum { MIN = 1, MAG = 2, MIP = 4 };
    static const uint8_t linear[] = {[XN_FILTER_LINEAR] = MIN | MAG | MIP,
                                     [XN_FILTER_POINT] = 0,
                                     [XN_FILTER_ANISOTROPIC] = MIN | MAG | MIP,
                                     [XN_FILTER_LINEAR_MIP_POINT] = MIN | MAG,
                                     [XN_FILTER_POINT_MIP_LINEAR] = MIP,
                                     [XN_FILTER_MIN_LINEAR_MAG_POINT_MIP_LINEAR] = MIN | MIP,
                                     [XN_FILTER_MIN_LINEAR_MAG_POINT_MIP_POINT] = MIN,
                                     [XN_FILTER_MIN_POINT_MAG_LINEAR_MIP_LINEAR] = MAG | MIP,
                                     [XN_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT] = MAG};
    return (xn_sampler_desc){.address = {state->address_u, state->address_v, state->address_w},
                             .anisotropy = state->filter == XN_FILTER_ANISOTROPIC ? state->max_anisotropy : 1,
                             .min_level = XN_MIN(state->max_mip_level, DEEPEST_LEVEL),
                             .linear_min = linear[state->filter] & MIN,
                             .linear_mag = linear[state->filter] & MAG,
                             .linear_mip = linear[state->filter] & MIP};
}

XN_NOINLINE xn_result derive_sampler(xn_device *device, int entry) {
    const xn_sampler_state *state = &device->states.samplers[entry % XN_MAX_TEXTURE_SLOTS];
    xn_sampler_desc desc = xn_describe_sampler(state);
    if (entry >= XN_MAX_TEXTURE_SLOTS) desc.compare = state->compare ? state->compare : XN_COMPARE_LESS_EQUAL;
    const int key[] = {(int)desc.compare,    (int)state->filter, (int)desc.address[0], (int)desc.address[1],
                       (int)desc.address[2], desc.anisotropy,    desc.min_level};
    void *sampler = xn_map_find(&device->samplers, key, sizeof key);
    if (!sampler) {
        XN_TRY(device->functions->create_sampler(device->renderer, &desc, &sampler));
        if (xn_map_add(&device->context, &device->samplers, key, sizeof key, sampler) != XN_OK) {
            device->functions->destroy_sampler(device->renderer, sampler);
            return XN_OUT_OF_MEMORY;
        }
    }
    device->derived.samplers[entry] = sampler;
    device->derived.known_samplers |= 1u << entry;
    return XN_OK;
}

static void release_texture(xn_device *device, void *texture) { xn_resource_release(device, texture); }

static xn_result make_black_texture(xn_device *device, xn_texture_kind kind, xn_texture_object **texture) {
    XN_TRY(xn_check_format(device, XN_FORMAT_COLOR, xn_kind_uses(kind, false)));
    xn_texture_info info = {.width = 1, .height = 1, .depth = 1, .levels = 1, .kind = kind};
    XN_TRY(xn_texture_object_create(device, &info, false, texture));
    xn_result result = XN_OK;
    for (int face = 0; face < xn_face_count(&info) && result == XN_OK; face++)
        result = xn_texture_write(device, *texture, &(xn_texture_region){0, face, {0, 0, 1, 1}, 0, 1},
                                  &(xn_color){0, 0, 0, 255});
    if (result != XN_OK) release_texture(device, *texture);
    return result;
}

/* What an empty slot reads: opaque black, or a depth of 1. */
XN_NOINLINE xn_result get_blank_texture(xn_device *device, xn_texture_kind kind, bool compares,
                                        xn_texture_object **texture) {
    static const xn_object_type types[] = {{.name = "black texture", .destroy = release_texture},
                                           {.name = "black cube", .destroy = release_texture},
                                           {.name = "black volume", .destroy = release_texture},
                                           {.name = "far depth buffer", .destroy = release_texture}};
    static const xn_target_desc far = {
        .width = 1, .height = 1, .depth_format = XN_DEPTH_FORMAT_16, .sampled_depth = true};
    const xn_object_type *type = &types[compares ? XN_COUNT_OF(types) - 1 : kind];
    if ((*texture = xn_device_get_shared(device, type))) return XN_OK;
    XN_TRY(compares ? xn_target_object_create(device, &far, (xn_color){0}, texture)
                    : make_black_texture(device, kind, texture));
    return xn_device_set_shared(device, type, *texture);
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
    if (!texture) XN_TRY(get_blank_texture(device, kind, compares, &texture));
    if (XN_UNLIKELY(texture->info.kind != kind)) return refuse_kind(device, program, slot, kind);
    int entry = state + compares * XN_MAX_TEXTURE_SLOTS;
    if (XN_UNLIKELY(!(device->derived.known_samplers >> entry & 1))) XN_TRY(derive_sampler(device, entry));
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
    if (xn_asks_about_textures(device->caps.dialect)) note_texture(device, slot, texture);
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
        XN_TRY(derive(device, shape));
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

static void destroy_sampler(void *user, void *sampler) {
    xn_device *device = user;
    device->functions->destroy_sampler(device->renderer, sampler);
}

void xn_drop_samplers(xn_device *device) {
    xn_map_free(&device->context, &device->samplers, destroy_sampler, device);
}

static void release_layout(void *context, void *layout) { xn_release(context, layout); }

void xn_bindings_free(xn_device *device) {
    xn_device_set_program(device, NULL, 0);
    xn_drop_samplers(device);
    xn_map_free(&device->context, &device->layouts, release_layout, &device->context);
    for (int slot = 0; slot < XN_MAX_UNIFORM_SLOTS; slot++)
        XN_ARRAY_FREE(&device->context, &device->uniforms[slot]);
}

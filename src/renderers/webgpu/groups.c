/* Bind groups, cached by what they hold. Uniforms have dynamic offsets, so moving on within a stream buffer
 * needs no other group. */
#include "renderers/webgpu/wg.h"

enum { MOST_ENTRIES = 2 * XN_MAX_TEXTURE_SLOTS, MOST_GROUPS = 16384 };

/* The key is the layout, and then for each slot a texture and its sampler, or a buffer and its range. */
typedef struct contents {
    uintptr_t key[1 + MOST_ENTRIES];
    size_t word_count, entry_count;
    WGPUBindGroupEntry entries[MOST_ENTRIES];
} contents;

static void release_group(void *renderer, void *group) { ((xn_wg *)renderer)->api.BindGroupRelease(group); }

void xn_wg_drop_groups(xn_wg *wg) {
    xn_map_free(&wg->context, &wg->groups, release_group, wg);
    wg->generation++;
    wg->bound.stale_groups = ~0u;
}

static void add_buffer(const xn_wg *wg, contents *held, uint32_t slot, const xn_buffer_range *range,
                       size_t offset) {
    xn_wg_buffer *buffer = range->buffer;

    buffer->cached_in = wg->generation;
    held->key[held->word_count++] = (uintptr_t)buffer;
    held->key[held->word_count++] = offset;
    held->key[held->word_count++] = range->size;
    held->entries[held->entry_count++] = (WGPUBindGroupEntry){
        .binding = slot, .buffer = buffer->handle, .offset = offset, .size = range->size};
}

static void add_texture(const xn_wg *wg, contents *held, uint32_t binding, xn_wg_texture *texture,
                        WGPUTextureView view) {
    texture->cached_in = wg->generation;
    held->key[held->word_count++] = (uintptr_t)texture;
    held->entries[held->entry_count++] = (WGPUBindGroupEntry){.binding = binding, .textureView = view};
}

static void add_slot(const xn_wg *wg, contents *held, uint32_t group, uint32_t slot) {
    const xn_wg_bindings *bound = &wg->bound;
    switch (group) {
    case XN_WG_UNIFORMS: add_buffer(wg, held, slot, &bound->uniforms[slot], 0); break;
    case XN_WG_STORAGE: add_buffer(wg, held, slot, &bound->storage[slot], bound->storage[slot].offset); break;
    case XN_WG_IMAGES:
        add_texture(wg, held, slot, bound->images[slot], bound->images[slot]->attachments[0]);
        break;
    default:
        add_texture(wg, held, 2 * slot, bound->textures[slot], bound->textures[slot]->view);
        held->key[held->word_count++] = (uintptr_t)bound->samplers[slot];
        held->entries[held->entry_count++] =
            (WGPUBindGroupEntry){.binding = 2 * slot + 1, .sampler = bound->samplers[slot]};
    }
}

static xn_result find_group(xn_wg *wg, const xn_wg_layout *layout, WGPUBindGroup *group) {
    contents held;
    held.key[0] = (uintptr_t)layout;
    held.word_count = 1;
    held.entry_count = 0;
    for (uint32_t slots = layout->key.slots; slots; slots &= slots - 1)
        add_slot(wg, &held, layout->key.group, (uint32_t)__builtin_ctz(slots));
    size_t key_size = held.word_count * sizeof *held.key;
    if ((*group = xn_map_find(&wg->groups, held.key, key_size))) return XN_OK;

    *group = wg->api.DeviceCreateBindGroup(
        wg->device, &(WGPUBindGroupDescriptor){
                        .layout = layout->handle, .entryCount = held.entry_count, .entries = held.entries});
    xn_result result = xn_wg_check(wg, "binding a shader's resources");
    if (result == XN_OK) result = xn_map_add(&wg->context, &wg->groups, held.key, key_size, *group);
    if (result != XN_OK) wg->api.BindGroupRelease(*group);
    return result;
}

static xn_result settle_pipeline(xn_wg *wg) {
    xn_wg_bindings *bound = &wg->bound;
    const xn_wg_variant *variant;
    XN_TRY(xn_wg_get_variant(wg, bound->pipeline, bound->unfiltered_slots, &variant));
    if (variant->computes)
        wg->api.ComputePassEncoderSetPipeline(bound->computes, variant->computes);
    else if (variant->draws != bound->variant.draws)
        wg->api.RenderPassEncoderSetPipeline(bound->draws, variant->draws);
    for (uint32_t group = 0; group < XN_WG_GROUPS; group++)
        if (variant->layouts[group] != bound->variant.layouts[group]) bound->stale_groups |= 1u << group;
    bound->variant = *variant;
    bound->is_settled = true;
    return XN_OK;
}

static void set_group(const xn_wg *wg, uint32_t group) {
    const xn_wg_bindings *bound = &wg->bound;
    uint32_t offsets[XN_MAX_UNIFORM_SLOTS], count = 0;
    for (uint32_t slots = group == XN_WG_UNIFORMS ? bound->variant.layouts[group]->key.slots : 0; slots;
         slots &= slots - 1)
        offsets[count++] = (uint32_t)bound->uniforms[__builtin_ctz(slots)].offset;
    if (bound->draws)
        wg->api.RenderPassEncoderSetBindGroup(bound->draws, group, bound->groups[group], count, offsets);
    else
        wg->api.ComputePassEncoderSetBindGroup(bound->computes, group, bound->groups[group], count, offsets);
}

xn_result xn_wg_bind(xn_wg *wg) {
    xn_wg_bindings *bound = &wg->bound;
    if (!bound->is_settled) XN_TRY(settle_pipeline(wg));
    if (XN_UNLIKELY(wg->groups.count > MOST_GROUPS)) xn_wg_drop_groups(wg);
    for (uint32_t group = 0; group < bound->variant.group_count; group++) {
        bool is_stale = bound->stale_groups >> group & 1;
        if (is_stale) XN_TRY(find_group(wg, bound->variant.layouts[group], &bound->groups[group]));
        if (is_stale || (group == XN_WG_UNIFORMS && bound->uniforms_moved)) set_group(wg, group);
    }
    bound->stale_groups = 0;
    bound->uniforms_moved = false;
    return XN_OK;
}

/* Bind group layouts. */
#include "renderers/webgpu/wg.h"

static void destroy_layout(void *renderer, void *layout) {
    xn_wg *wg = renderer;
    wg->api.BindGroupLayoutRelease(((xn_wg_layout *)layout)->handle);
    xn_release(&wg->context, layout);
}

static void describe_texture(const xn_wg_layout_key *key, uint32_t slot, WGPUBindGroupLayoutEntry *pair) {
    bool compares = key->shadows >> slot & 1, filters = !(key->unfiltered >> slot & 1);
    pair[0].binding = 2 * slot;
    pair[0].texture.sampleType = compares  ? WGPUTextureSampleType_Depth
                                 : filters ? WGPUTextureSampleType_Float
                                           : WGPUTextureSampleType_UnfilterableFloat;
    pair[0].texture.viewDimension = key->cubes >> slot & 1     ? WGPUTextureViewDimension_Cube
                                    : key->volumes >> slot & 1 ? WGPUTextureViewDimension_3D
                                                               : WGPUTextureViewDimension_2D;
    pair[1] = (WGPUBindGroupLayoutEntry){.binding = 2 * slot + 1,
                                         .visibility = pair[0].visibility,
                                         .sampler.type = compares  ? WGPUSamplerBindingType_Comparison
                                                         : filters ? WGPUSamplerBindingType_Filtering
                                                                   : WGPUSamplerBindingType_NonFiltering};
}

/* Gives the number of entries that the slot takes. */
static size_t describe_slot(const xn_wg_layout_key *key, uint32_t slot, WGPUBindGroupLayoutEntry *entry) {
    bool reads = key->read >> slot & 1, writes = key->written >> slot & 1;
    *entry = (WGPUBindGroupLayoutEntry){.binding = slot,
                                        .visibility = key->is_compute ? WGPUShaderStage_Compute
                                                                      : WGPUShaderStage_Vertex |
                                                                            WGPUShaderStage_Fragment};
    switch (key->group) {
    case XN_WG_UNIFORMS:
        entry->buffer =
            (WGPUBufferBindingLayout){.type = WGPUBufferBindingType_Uniform, .hasDynamicOffset = true};
        return 1;
    case XN_WG_TEXTURES: describe_texture(key, slot, entry); return 2;
    case XN_WG_STORAGE:
        entry->buffer.type = writes ? WGPUBufferBindingType_Storage : WGPUBufferBindingType_ReadOnlyStorage;
        return 1;
    default:
        entry->storageTexture =
            (WGPUStorageTextureBindingLayout){.access = !writes ? WGPUStorageTextureAccess_ReadOnly
                                                        : reads ? WGPUStorageTextureAccess_ReadWrite
                                                                : WGPUStorageTextureAccess_WriteOnly,
                                              .format = xn_wg_format(key->image_formats[slot]),
                                              .viewDimension = WGPUTextureViewDimension_2D};
        return 1;
    }
}

xn_result xn_wg_get_layout(xn_wg *wg, const xn_wg_layout_key *key, const xn_wg_layout **layout) {
    if ((*layout = xn_map_find(&wg->layouts, key, sizeof *key))) return XN_OK;
    xn_wg_layout *made = xn_allocate(&wg->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    WGPUBindGroupLayoutEntry entries[2 * XN_MAX_TEXTURE_SLOTS];
    WGPUBindGroupLayoutDescriptor info = {.entries = entries};
    for (uint32_t slots = key->slots; slots; slots &= slots - 1)
        info.entryCount += describe_slot(key, (uint32_t)__builtin_ctz(slots), &entries[info.entryCount]);
    *made = (xn_wg_layout){*key, wg->api.DeviceCreateBindGroupLayout(wg->device, &info)};
    xn_result result = xn_wg_check(wg, "laying out a shader's bindings");
    if (result == XN_OK) result = xn_map_add(&wg->context, &wg->layouts, key, sizeof *key, made);
    if (result == XN_OK)
        *layout = made;
    else
        destroy_layout(wg, made);
    return result;
}

void xn_wg_free_layouts(xn_wg *wg) { xn_map_free(&wg->context, &wg->layouts, destroy_layout, wg); }

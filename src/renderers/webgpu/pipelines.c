/* Pipelines, for draws and dispatches. The variant for textures that all filter is made at once, so that a
 * refusal comes early; another is made when such a texture is first bound. */
#include "renderers/webgpu/wg.h"

#include <stdio.h>

static void release_variant(xn_wg *wg, const xn_wg_variant *variant) {
    XN_WG_RELEASE(wg, RenderPipeline, variant->draws);
    XN_WG_RELEASE(wg, ComputePipeline, variant->computes);
}

static xn_result fill_variant(xn_wg *wg, const xn_wg_pipeline *pipeline, xn_wg_variant *variant) {
    const xn_wg_shader *shader = pipeline->desc.shader;
    WGPUBindGroupLayout handles[XN_WG_GROUPS];
    for (uint32_t group = 0; group < XN_WG_GROUPS; group++)
        if (shader->keys[group].slots) variant->group_count = group + 1;
    for (uint32_t group = 0; group < variant->group_count; group++) {
        xn_wg_layout_key key = shader->keys[group];
        if (group == XN_WG_TEXTURES) key.unfiltered = variant->unfiltered_slots;
        XN_TRY(xn_wg_get_layout(wg, &key, &variant->layouts[group]));
        handles[group] = variant->layouts[group]->handle;
    }
    WGPUPipelineLayout layout = wg->api.DeviceCreatePipelineLayout(
        wg->device, &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = variant->group_count,
                                                    .bindGroupLayouts = handles});
    if (shader->compute)
        variant->computes = wg->api.DeviceCreateComputePipeline(
            wg->device,
            &(WGPUComputePipelineDescriptor){
                .layout = layout, .compute = {.module = shader->compute, .entryPoint = XN_WG_MAIN}});
    else
        variant->draws = xn_wg_make_render_pipeline(wg, pipeline, layout);
    wg->api.PipelineLayoutRelease(layout);
    char doing[128];
    snprintf(doing, sizeof doing, "making a pipeline for '%s'", shader->name);
    return xn_wg_check(wg, doing);
}

xn_result xn_wg_get_variant(xn_wg *wg, xn_wg_pipeline *pipeline, uint32_t unfiltered_slots,
                            const xn_wg_variant **variant) {
    const xn_wg_layout_key *textures = &((const xn_wg_shader *)pipeline->desc.shader)->keys[XN_WG_TEXTURES];
    unfiltered_slots &= textures->slots & ~textures->shadows;
    for (size_t i = 0; i < pipeline->variants.count; i++)
        if ((*variant = &pipeline->variants.items[i])->unfiltered_slots == unfiltered_slots) return XN_OK;

    xn_wg_variant made = {.unfiltered_slots = unfiltered_slots};
    xn_result result = fill_variant(wg, pipeline, &made);
    if (result == XN_OK) result = XN_PUSH(&wg->context, &pipeline->variants, made);
    if (result == XN_OK)
        *variant = &pipeline->variants.items[pipeline->variants.count - 1];
    else
        release_variant(wg, &made);
    return result;
}

xn_result xn_wg_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline) {
    xn_wg *wg = renderer;
    if (desc->covers_whole_pixels)
        return XN_FAIL(&wg->context, XN_NOT_SUPPORTED,
                       "WebGPU cannot switch multisampling off in a multisampled target");
    xn_wg_pipeline *made = xn_allocate(&wg->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    *made = (xn_wg_pipeline){.desc = *desc, .stream_slots = xn_stream_slots(desc)};
    const xn_wg_variant *first;
    xn_result result = xn_wg_get_variant(wg, made, 0, &first);
    if (result == XN_OK)
        *pipeline = made;
    else
        xn_wg_destroy_pipeline(wg, made);
    return result;
}

void xn_wg_destroy_pipeline(void *renderer, void *pipeline) {
    xn_wg *wg = renderer;
    xn_wg_pipeline *dying = pipeline;
    for (size_t i = 0; i < dying->variants.count; i++) release_variant(wg, &dying->variants.items[i]);
    XN_ARRAY_FREE(&wg->context, &dying->variants);
    xn_release(&wg->context, dying);
}

/* Shader modules, which wgpu's translator, naga, checks as they are made. */
#include "renderers/webgpu/wg.h"

#include <stdio.h>
#include <string.h>

static xn_result add_stage(xn_wg *wg, xn_wg_shader *shader, const xn_stage_desc *stage, const char *kind,
                           WGPUShaderModule *module) {
    if (!stage->code) return XN_OK;
    xn_wg_layout_key *keys = shader->keys;
    keys[XN_WG_UNIFORMS].slots |= stage->uniform_slots;
    keys[XN_WG_TEXTURES].slots |= stage->texture_slots;
    keys[XN_WG_TEXTURES].cubes |= stage->cube_slots;
    keys[XN_WG_TEXTURES].volumes |= stage->volume_slots;
    keys[XN_WG_TEXTURES].shadows |= stage->shadow_slots;
    keys[XN_WG_STORAGE].slots |= stage->storage_slots;
    keys[XN_WG_STORAGE].written = stage->written_storage_slots;
    keys[XN_WG_IMAGES].slots = stage->image_slots;
    keys[XN_WG_IMAGES].read = stage->read_image_slots;
    keys[XN_WG_IMAGES].written = stage->written_image_slots;
    memcpy(keys[XN_WG_IMAGES].image_formats, stage->image_formats, sizeof stage->image_formats);

    const WGPUShaderSourceSPIRV source = {
        {.sType = WGPUSType_ShaderSourceSPIRV}, (uint32_t)(stage->size / sizeof(uint32_t)), stage->code};
    *module = wg->api.DeviceCreateShaderModule(wg->device,
                                               &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain});
    char doing[128];
    snprintf(doing, sizeof doing, "translating the %s shader of '%s'", kind, shader->name);
    return xn_wg_check(wg, doing);
}

static xn_result fill_shader(xn_wg *wg, const xn_shader_desc *desc, xn_wg_shader *shader) {
    snprintf(shader->name, sizeof shader->name, "%s", desc->name);
    for (uint32_t group = 0; group < XN_WG_GROUPS; group++)
        shader->keys[group] = (xn_wg_layout_key){.group = group, .is_compute = desc->compute.code != NULL};
    XN_TRY(add_stage(wg, shader, &desc->vertex, "vertex", &shader->vertex));
    XN_TRY(add_stage(wg, shader, &desc->fragment, "pixel", &shader->fragment));
    XN_TRY(add_stage(wg, shader, &desc->compute, "compute", &shader->compute));
    return shader->compute
               ? xn_wg_create_pipeline(wg, &(xn_pipeline_desc){.shader = shader}, &shader->compute_pipeline)
               : XN_OK;
}

xn_result xn_wg_create_shader(void *renderer, const xn_shader_desc *desc, void **shader) {
    xn_wg *wg = renderer;
    xn_wg_shader *made = xn_allocate_zeroed(&wg->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = fill_shader(wg, desc, made);
    if (result == XN_OK)
        *shader = made;
    else
        xn_wg_destroy_shader(wg, made);
    return result;
}

void xn_wg_destroy_shader(void *renderer, void *shader) {
    xn_wg *wg = renderer;
    xn_wg_shader *dying = shader;
    if (dying->compute_pipeline) xn_wg_destroy_pipeline(wg, dying->compute_pipeline);
    XN_WG_RELEASE(wg, ShaderModule, dying->vertex);
    XN_WG_RELEASE(wg, ShaderModule, dying->fragment);
    XN_WG_RELEASE(wg, ShaderModule, dying->compute);
    xn_release(&wg->context, dying);
}

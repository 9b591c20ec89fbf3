/* Shader modules. A compute shader is also its own pipeline. */
#include "renderers/spirv_capabilities.h"
#include "renderers/vulkan/vk.h"

static xn_result make_module(xn_vk *vk, const xn_stage_desc *stage, VkShaderModule *module) {
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = stage->size, .pCode = stage->code};
    return xn_vk_check(vk, XN_VK_CREATE(vk, ShaderModule, &info, module), "making a shader");
}

VkPipelineShaderStageCreateInfo xn_vk_describe_stage(VkShaderStageFlagBits stage, VkShaderModule module) {
    return (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = stage, .module = module, .pName = "main"};
}

static xn_result fill_compute_shader(xn_vk *vk, const xn_stage_desc *stage, xn_vk_shader *shader) {
    const xn_vk_layout_key key = {
        VK_PIPELINE_BIND_POINT_COMPUTE,
        {stage->uniform_slots, stage->texture_slots, stage->storage_slots, stage->image_slots}};
    XN_TRY(xn_vk_get_layout(vk, &key, &shader->layout));
    XN_TRY(make_module(vk, stage, &shader->compute));
    const VkComputePipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = xn_vk_describe_stage(VK_SHADER_STAGE_COMPUTE_BIT, shader->compute),
        .layout = shader->layout->handle};
    return xn_vk_check(vk,
                       vk->api.vkCreateComputePipelines(vk->device, vk->pipeline_cache, 1, &info, NULL,
                                                        &shader->compute_pipeline),
                       "compiling a compute shader");
}

static xn_result fill_shader(xn_vk *vk, const xn_shader_desc *desc, xn_vk_shader *shader) {
    if (desc->compute.code) return fill_compute_shader(vk, &desc->compute, shader);
    const xn_vk_layout_key key = {VK_PIPELINE_BIND_POINT_GRAPHICS,
                                  {desc->vertex.uniform_slots | desc->fragment.uniform_slots,
                                   desc->vertex.texture_slots | desc->fragment.texture_slots,
                                   desc->vertex.storage_slots | desc->fragment.storage_slots}};
    XN_TRY(xn_vk_get_layout(vk, &key, &shader->layout));
    XN_TRY(make_module(vk, &desc->vertex, &shader->vertex));
    return make_module(vk, &desc->fragment, &shader->fragment);
}

static unsigned spirv_features(const VkPhysicalDeviceFeatures *has) {
    return XN_SPIRV_DRAW_PARAMETERS | XN_SPIRV_DEMOTE | has->sampleRateShading * XN_SPIRV_SAMPLE_SHADING |
           has->shaderImageGatherExtended * XN_SPIRV_GATHER_OFFSETS | has->geometryShader * XN_SPIRV_GEOMETRY;
}

xn_result xn_vk_create_shader(void *renderer, const xn_shader_desc *desc, void **shader) {
    xn_vk *vk = renderer;
    XN_TRY(xn_check_spirv(&vk->context, desc, spirv_features(&vk->adapter.features)));
    xn_vk_shader *made = xn_allocate_zeroed(&vk->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = fill_shader(vk, desc, made);
    if (result == XN_OK)
        *shader = made;
    else
        xn_vk_destroy_shader(vk, made);
    return result;
}

void xn_vk_destroy_shader(void *renderer, void *shader) {
    xn_vk *vk = renderer;
    xn_vk_shader *dying = shader;
    vk->api.vkDestroyPipeline(vk->device, dying->compute_pipeline, NULL);
    vk->api.vkDestroyShaderModule(vk->device, dying->compute, NULL);
    vk->api.vkDestroyShaderModule(vk->device, dying->vertex, NULL);
    vk->api.vkDestroyShaderModule(vk->device, dying->fragment, NULL);
    xn_release(&vk->context, dying);
}

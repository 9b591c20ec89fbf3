/* Graphics pipelines. */
#include "renderers/vulkan/vk.h"

enum { STREAMS = XN_MAX_VERTEX_STREAMS + 1 };

static const VkPrimitiveTopology topologies[] = {[XN_TRIANGLE_LIST] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
                                                 [XN_TRIANGLE_STRIP] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP,
                                                 [XN_LINE_LIST] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
                                                 [XN_LINE_STRIP] = VK_PRIMITIVE_TOPOLOGY_LINE_STRIP,
                                                 [XN_POINT_LIST] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST};

static const VkCullModeFlags cull_modes[] = {[XN_CULL_NONE] = VK_CULL_MODE_NONE,
                                             [XN_CULL_CLOCKWISE] = VK_CULL_MODE_FRONT_BIT,
                                             [XN_CULL_COUNTER_CLOCKWISE] = VK_CULL_MODE_BACK_BIT};

static const VkStencilOp stencil_operations[] = {
    [XN_STENCIL_KEEP] = VK_STENCIL_OP_KEEP,
    [XN_STENCIL_ZERO] = VK_STENCIL_OP_ZERO,
    [XN_STENCIL_REPLACE] = VK_STENCIL_OP_REPLACE,
    [XN_STENCIL_INCREMENT] = VK_STENCIL_OP_INCREMENT_AND_WRAP,
    [XN_STENCIL_DECREMENT] = VK_STENCIL_OP_DECREMENT_AND_WRAP,
    [XN_STENCIL_INCREMENT_SATURATION] = VK_STENCIL_OP_INCREMENT_AND_CLAMP,
    [XN_STENCIL_DECREMENT_SATURATION] = VK_STENCIL_OP_DECREMENT_AND_CLAMP,
    [XN_STENCIL_INVERT] = VK_STENCIL_OP_INVERT};

static const VkBlendFactor factors[] = {
    [XN_FACTOR_ONE] = VK_BLEND_FACTOR_ONE,
    [XN_FACTOR_ZERO] = VK_BLEND_FACTOR_ZERO,
    [XN_FACTOR_SOURCE_COLOR] = VK_BLEND_FACTOR_SRC_COLOR,
    [XN_FACTOR_INVERSE_SOURCE_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
    [XN_FACTOR_SOURCE_ALPHA] = VK_BLEND_FACTOR_SRC_ALPHA,
    [XN_FACTOR_INVERSE_SOURCE_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    [XN_FACTOR_DESTINATION_COLOR] = VK_BLEND_FACTOR_DST_COLOR,
    [XN_FACTOR_INVERSE_DESTINATION_COLOR] = VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
    [XN_FACTOR_DESTINATION_ALPHA] = VK_BLEND_FACTOR_DST_ALPHA,
    [XN_FACTOR_INVERSE_DESTINATION_ALPHA] = VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
    [XN_FACTOR_BLEND_FACTOR] = VK_BLEND_FACTOR_CONSTANT_COLOR,
    [XN_FACTOR_INVERSE_BLEND_FACTOR] = VK_BLEND_FACTOR_ONE_MINUS_CONSTANT_COLOR,
    [XN_FACTOR_SOURCE_ALPHA_SATURATION] = VK_BLEND_FACTOR_SRC_ALPHA_SATURATE};

static const VkBlendOp blend_functions[] = {[XN_FUNCTION_ADD] = VK_BLEND_OP_ADD,
                                            [XN_FUNCTION_SUBTRACT] = VK_BLEND_OP_SUBTRACT,
                                            [XN_FUNCTION_REVERSE_SUBTRACT] = VK_BLEND_OP_REVERSE_SUBTRACT,
                                            [XN_FUNCTION_MIN] = VK_BLEND_OP_MIN,
                                            [XN_FUNCTION_MAX] = VK_BLEND_OP_MAX};

typedef struct vertex_input {
    VkPipelineVertexInputStateCreateInfo info;
    VkPipelineVertexInputDivisorStateCreateInfoEXT steps;
    VkVertexInputAttributeDescription attributes[XN_MAX_ATTRIBUTES];
    VkVertexInputBindingDescription bindings[STREAMS];
    VkVertexInputBindingDivisorDescriptionEXT divisors[STREAMS];
} vertex_input;

static void describe_stream(const xn_stream_layout *stream, uint32_t slot, vertex_input *input) {
    input->bindings[input->info.vertexBindingDescriptionCount++] = (VkVertexInputBindingDescription){
        slot, stream->stride,
        stream->instance_step ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
    if (stream->instance_step <= 1) return;
    input->divisors[input->steps.vertexBindingDivisorCount++] =
        (VkVertexInputBindingDivisorDescriptionEXT){slot, stream->instance_step};
    input->info.pNext = &input->steps;
}

static xn_result describe_input(xn_vk *vk, const xn_pipeline_desc *desc, vertex_input *input) {
    *input = (vertex_input){.info = {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                     .pVertexBindingDescriptions = input->bindings,
                                     .vertexAttributeDescriptionCount = (uint32_t)desc->attribute_count,
                                     .pVertexAttributeDescriptions = input->attributes},
                            .steps = {VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_DIVISOR_STATE_CREATE_INFO_EXT,
                                      .pVertexBindingDivisors = input->divisors}};
    uint32_t described = 0;
    for (int i = 0; i < desc->attribute_count; i++) {
        const xn_attribute *attribute = &desc->attributes[i];
        uint32_t step = desc->streams[attribute->stream].instance_step;
        if (step > XN_MAX(vk->adapter.largest_divisor, 1))
            return XN_FAIL(&vk->context, XN_NOT_SUPPORTED,
                           "an instance frequency is %u, but the Vulkan driver takes at most %u", step,
                           vk->adapter.largest_divisor);
        input->attributes[i] = (VkVertexInputAttributeDescription){
            attribute->location, attribute->stream, xn_vk_vertex_format(attribute), attribute->offset};
        if (!(described >> attribute->stream & 1))
            describe_stream(&desc->streams[attribute->stream], attribute->stream, input);
        described |= 1u << attribute->stream;
    }
    return XN_OK;
}

/* Bresenham lines cover whole pixels, so smooth ones are left to the driver. */
static VkPipelineRasterizationStateCreateInfo describe_rasterizer(const xn_vk *vk,
                                                                  const xn_pipeline_desc *desc) {
    static const VkPipelineRasterizationLineStateCreateInfoEXT lines = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_LINE_STATE_CREATE_INFO_EXT,
        .lineRasterizationMode = VK_LINE_RASTERIZATION_MODE_BRESENHAM_EXT};
    static const VkPipelineRasterizationProvokingVertexStateCreateInfoEXT provoking[] = {
        {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT, NULL,
         VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT},
        {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT, &lines,
         VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT}};
    const VkPipelineRasterizationProvokingVertexStateCreateInfoEXT *last =
        &provoking[xn_draws_lines(desc) && (desc->samples == 1 || desc->covers_whole_pixels)];
    return (VkPipelineRasterizationStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        vk->adapter.takes_last_vertex ? last : last->pNext,
        .polygonMode = desc->wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .cullMode = cull_modes[desc->cull_mode],
        .frontFace = VK_FRONT_FACE_CLOCKWISE,
        .depthBiasEnable = desc->slope_scale_depth_bias != 0,
        .depthBiasSlopeFactor = desc->slope_scale_depth_bias,
        .lineWidth = 1};
}

static VkStencilOpState describe_stencil(const xn_pipeline_desc *desc, const xn_stencil_face *face) {
    return (VkStencilOpState){.failOp = stencil_operations[face->fail],
                              .passOp = stencil_operations[face->pass],
                              .depthFailOp = stencil_operations[face->depth_fail],
                              .compareOp = xn_vk_comparison(face->function),
                              .compareMask = desc->stencil_mask,
                              .writeMask = desc->stencil_write_mask};
}

static VkPipelineDepthStencilStateCreateInfo describe_depth_stencil(const xn_pipeline_desc *desc) {
    return (VkPipelineDepthStencilStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                   .depthTestEnable = desc->depth_test,
                                                   .depthWriteEnable = desc->depth_write,
                                                   .depthCompareOp = xn_vk_comparison(desc->depth_function),
                                                   .stencilTestEnable = desc->stencil_test,
                                                   .front = describe_stencil(desc, &desc->front_stencil),
                                                   .back = describe_stencil(desc, &desc->back_stencil)};
}

typedef struct output {
    VkPipelineRenderingCreateInfo rendering;
    VkPipelineColorBlendStateCreateInfo blend;
    VkFormat formats[XN_MAX_TARGETS];
    VkPipelineColorBlendAttachmentState targets[XN_MAX_TARGETS];
} output;

/* The XN_CHANNEL_ flags have Vulkan's values. */
static void describe_output(const xn_vk *vk, const xn_pipeline_desc *desc, output *output) {
    const xn_blend_equation *color = &desc->color_blend, *alpha = &desc->alpha_blend;
    for (int i = 0; i < desc->color_count; i++) {
        output->formats[i] = xn_vk_format(desc->color_formats[i]);
        output->targets[i] = (VkPipelineColorBlendAttachmentState){desc->blend,
                                                                   factors[color->source],
                                                                   factors[color->destination],
                                                                   blend_functions[color->function],
                                                                   factors[alpha->source],
                                                                   factors[alpha->destination],
                                                                   blend_functions[alpha->function],
                                                                   desc->write_channels[i]};
    }
    VkFormat depth = xn_vk_depth_format(vk, desc->depth_format);
    output->rendering = (VkPipelineRenderingCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, .colorAttachmentCount = (uint32_t)desc->color_count,
        .pColorAttachmentFormats = output->formats, .depthAttachmentFormat = depth,
        .stencilAttachmentFormat =
            desc->depth_format == XN_DEPTH_FORMAT_24_STENCIL_8 ? depth : VK_FORMAT_UNDEFINED};
    output->blend = (VkPipelineColorBlendStateCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = (uint32_t)desc->color_count, .pAttachments = output->targets};
}

static VkResult create(xn_vk *vk, const VkGraphicsPipelineCreateInfo *info, VkPipeline *handle) {
    return vk->api.vkCreateGraphicsPipelines(vk->device, vk->pipeline_cache, 1, info, NULL, handle);
}

/* A library may not hold every part, so the vertex input is given when it is linked. */
static VkResult create_linked(xn_vk *vk, VkGraphicsPipelineCreateInfo info, xn_vk_pipeline *pipeline) {
    const VkGraphicsPipelineLibraryCreateInfoEXT most = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, (void *)info.pNext,
        VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT |
            VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT |
            VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT};
    const VkGraphicsPipelineLibraryCreateInfoEXT rest = {
        most.sType, NULL, VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT};
    const VkPipelineLibraryCreateInfoKHR library = {VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR, &rest,
                                                    1, &pipeline->library};
    const VkGraphicsPipelineCreateInfo linked = {
        info.sType, &library, .pVertexInputState = info.pVertexInputState,
        .pInputAssemblyState = info.pInputAssemblyState, .layout = info.layout};
    info.pNext = &most;
    info.pVertexInputState = NULL;
    info.flags = VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    VkResult result = create(vk, &info, &pipeline->library);
    return result ? result : create(vk, &linked, &pipeline->handle);
}

static xn_result compile(xn_vk *vk, const xn_pipeline_desc *desc, xn_vk_pipeline *pipeline) {
    static const VkDynamicState dynamic_states[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                                    VK_DYNAMIC_STATE_BLEND_CONSTANTS,
                                                    VK_DYNAMIC_STATE_STENCIL_REFERENCE};
    static const VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = XN_COUNT_OF(dynamic_states), .pDynamicStates = dynamic_states};
    static const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const xn_vk_shader *shader = desc->shader;
    const VkPipelineShaderStageCreateInfo stages[] = {
        xn_vk_describe_stage(VK_SHADER_STAGE_VERTEX_BIT, shader->vertex),
        xn_vk_describe_stage(VK_SHADER_STAGE_FRAGMENT_BIT, shader->fragment)};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = topologies[desc->primitive]};
    const VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)desc->samples, .pSampleMask = &desc->sample_mask};
    const VkPipelineRasterizationStateCreateInfo rasterizer = describe_rasterizer(vk, desc);
    const VkPipelineDepthStencilStateCreateInfo depth_stencil = describe_depth_stencil(desc);
    vertex_input input;
    XN_TRY(describe_input(vk, desc, &input));
    output output;
    describe_output(vk, desc, &output);
    const VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               &output.rendering,
                                               .stageCount = XN_COUNT_OF(stages),
                                               .pStages = stages,
                                               .pVertexInputState = &input.info,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &rasterizer,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &depth_stencil,
                                               .pColorBlendState = &output.blend,
                                               .pDynamicState = &dynamic,
                                               .layout = shader->layout->handle};
    return xn_vk_check(vk,
                       vk->adapter.links_pipelines ? create_linked(vk, info, pipeline)
                                                   : create(vk, &info, &pipeline->handle),
                       "compiling a pipeline");
}

xn_result xn_vk_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline) {
    xn_vk *vk = renderer;
    if (desc->covers_whole_pixels && !xn_draws_lines(desc))
        return XN_FAIL(
            &vk->context, XN_NOT_SUPPORTED,
            "Vulkan cannot switch multisampling off for triangles or points in a multisampled target");
    xn_vk_pipeline *made = xn_allocate_zeroed(&vk->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    made->layout = ((const xn_vk_shader *)desc->shader)->layout;
    xn_result result = compile(vk, desc, made);
    if (result == XN_OK)
        *pipeline = made;
    else
        xn_vk_destroy_pipeline(vk, made);
    return result;
}

void xn_vk_destroy_pipeline(void *renderer, void *pipeline) {
    xn_vk *vk = renderer;
    const xn_vk_pipeline *dying = pipeline;
    vk->api.vkDestroyPipeline(vk->device, dying->handle, NULL);
    vk->api.vkDestroyPipeline(vk->device, dying->library, NULL);
    xn_release(&vk->context, pipeline);
}

/* A draw's fixed state in WebGPU's terms. */
#include "renderers/webgpu/wg.h"

static const WGPUPrimitiveTopology topologies[] = {[XN_TRIANGLE_LIST] = WGPUPrimitiveTopology_TriangleList,
                                                   [XN_TRIANGLE_STRIP] = WGPUPrimitiveTopology_TriangleStrip,
                                                   [XN_LINE_LIST] = WGPUPrimitiveTopology_LineList,
                                                   [XN_LINE_STRIP] = WGPUPrimitiveTopology_LineStrip,
                                                   [XN_POINT_LIST] = WGPUPrimitiveTopology_PointList};

static const WGPUCullMode cull_modes[] = {[XN_CULL_NONE] = WGPUCullMode_None,
                                          [XN_CULL_CLOCKWISE] = WGPUCullMode_Front,
                                          [XN_CULL_COUNTER_CLOCKWISE] = WGPUCullMode_Back};

static WGPUStencilFaceState describe_stencil(const xn_stencil_face *face) {
    static const WGPUStencilOperation operations[] = {
        [XN_STENCIL_KEEP] = WGPUStencilOperation_Keep,
        [XN_STENCIL_ZERO] = WGPUStencilOperation_Zero,
        [XN_STENCIL_REPLACE] = WGPUStencilOperation_Replace,
        [XN_STENCIL_INCREMENT] = WGPUStencilOperation_IncrementWrap,
        [XN_STENCIL_DECREMENT] = WGPUStencilOperation_DecrementWrap,
        [XN_STENCIL_INCREMENT_SATURATION] = WGPUStencilOperation_IncrementClamp,
        [XN_STENCIL_DECREMENT_SATURATION] = WGPUStencilOperation_DecrementClamp,
        [XN_STENCIL_INVERT] = WGPUStencilOperation_Invert};
    return (WGPUStencilFaceState){xn_wg_comparison(face->function), operations[face->fail],
                                  operations[face->depth_fail], operations[face->pass]};
}

/* WebGPU has no switches: a test is off when it always passes and writes nothing. */
static WGPUDepthStencilState describe_depth_stencil(const xn_pipeline_desc *desc) {
    const xn_stencil_face off = {.function = XN_COMPARE_ALWAYS,
                                 .fail = XN_STENCIL_KEEP,
                                 .depth_fail = XN_STENCIL_KEEP,
                                 .pass = XN_STENCIL_KEEP};
    return (WGPUDepthStencilState){
        .format = xn_wg_depth_format(desc->depth_format),
        .depthWriteEnabled = desc->depth_write ? WGPUOptionalBool_True : WGPUOptionalBool_False,
        .depthCompare = xn_wg_comparison(desc->depth_test ? desc->depth_function : XN_COMPARE_ALWAYS),
        .stencilFront = describe_stencil(desc->stencil_test ? &desc->front_stencil : &off),
        .stencilBack = describe_stencil(desc->stencil_test ? &desc->back_stencil : &off),
        .stencilReadMask = desc->stencil_mask,
        .stencilWriteMask = desc->stencil_write_mask,
        .depthBiasSlopeScale = desc->slope_scale_depth_bias};
}

static WGPUBlendComponent describe_equation(const xn_blend_equation *equation) {
    static const WGPUBlendOperation functions[] = {[XN_FUNCTION_ADD] = WGPUBlendOperation_Add,
                                                   [XN_FUNCTION_SUBTRACT] = WGPUBlendOperation_Subtract,
                                                   [XN_FUNCTION_REVERSE_SUBTRACT] =
                                                       WGPUBlendOperation_ReverseSubtract,
                                                   [XN_FUNCTION_MIN] = WGPUBlendOperation_Min,
                                                   [XN_FUNCTION_MAX] = WGPUBlendOperation_Max};
    static const WGPUBlendFactor factors[] = {
        [XN_FACTOR_ONE] = WGPUBlendFactor_One,
        [XN_FACTOR_ZERO] = WGPUBlendFactor_Zero,
        [XN_FACTOR_SOURCE_COLOR] = WGPUBlendFactor_Src,
        [XN_FACTOR_INVERSE_SOURCE_COLOR] = WGPUBlendFactor_OneMinusSrc,
        [XN_FACTOR_SOURCE_ALPHA] = WGPUBlendFactor_SrcAlpha,
        [XN_FACTOR_INVERSE_SOURCE_ALPHA] = WGPUBlendFactor_OneMinusSrcAlpha,
        [XN_FACTOR_DESTINATION_COLOR] = WGPUBlendFactor_Dst,
        [XN_FACTOR_INVERSE_DESTINATION_COLOR] = WGPUBlendFactor_OneMinusDst,
        [XN_FACTOR_DESTINATION_ALPHA] = WGPUBlendFactor_DstAlpha,
        [XN_FACTOR_INVERSE_DESTINATION_ALPHA] = WGPUBlendFactor_OneMinusDstAlpha,
        [XN_FACTOR_BLEND_FACTOR] = WGPUBlendFactor_Constant,
        [XN_FACTOR_INVERSE_BLEND_FACTOR] = WGPUBlendFactor_OneMinusConstant,
        [XN_FACTOR_SOURCE_ALPHA_SATURATION] = WGPUBlendFactor_SrcAlphaSaturated};
    return (WGPUBlendComponent){functions[equation->function], factors[equation->source],
                                factors[equation->destination]};
}

typedef struct vertex_input {
    WGPUVertexBufferLayout buffers[XN_WG_STREAMS];
    WGPUVertexAttribute attributes[XN_MAX_ATTRIBUTES];
    size_t buffer_count;
} vertex_input;

static void describe_input(const xn_wg_pipeline *pipeline, vertex_input *input) {
    const xn_pipeline_desc *desc = &pipeline->desc;
    WGPUVertexAttribute *next = input->attributes;
    input->buffer_count = 0;
    for (uint32_t slots = pipeline->stream_slots; slots; slots &= slots - 1) {
        int slot = __builtin_ctz(slots);
        WGPUVertexBufferLayout *buffer = &input->buffers[input->buffer_count++];
        *buffer = (WGPUVertexBufferLayout){.stepMode = desc->streams[slot].instance_step
                                                           ? WGPUVertexStepMode_Instance
                                                           : WGPUVertexStepMode_Vertex,
                                           .arrayStride = desc->streams[slot].stride,
                                           .attributes = next};
        for (const xn_attribute *attribute = desc->attributes;
             attribute < desc->attributes + desc->attribute_count; attribute++)
            if (attribute->stream == slot)
                *next++ = (WGPUVertexAttribute){xn_wg_vertex_format(attribute), attribute->offset,
                                                attribute->location};
        buffer->attributeCount = (size_t)(next - buffer->attributes);
    }
}

/* The XN_CHANNEL_ flags have WebGPU's values. Without a strip's index format, no index restarts it. */
WGPURenderPipeline xn_wg_make_render_pipeline(xn_wg *wg, const xn_wg_pipeline *pipeline,
                                              WGPUPipelineLayout layout) {
    static const WGPUPrimitiveStateExtras wireframe = {{.sType = (WGPUSType)WGPUSType_PrimitiveStateExtras},
                                                       .polygonMode = WGPUPolygonMode_Line};
    const xn_pipeline_desc *desc = &pipeline->desc;
    const xn_wg_shader *shader = desc->shader;
    const WGPUDepthStencilState depth_stencil = describe_depth_stencil(desc);
    const WGPUBlendState blend = {describe_equation(&desc->color_blend),
                                  describe_equation(&desc->alpha_blend)};
    WGPUColorTargetState targets[XN_MAX_TARGETS];
    for (int i = 0; i < desc->color_count; i++)
        targets[i] = (WGPUColorTargetState){.format = xn_wg_format(desc->color_formats[i]),
                                            .blend = desc->blend ? &blend : NULL,
                                            .writeMask = desc->write_channels[i]};
    vertex_input input;
    describe_input(pipeline, &input);
    const WGPUFragmentState fragment = {.module = shader->fragment,
                                        .entryPoint = XN_WG_MAIN,
                                        .targetCount = (size_t)desc->color_count,
                                        .targets = targets};
    const WGPURenderPipelineDescriptor info = {
        .layout = layout,
        .vertex = {.module = shader->vertex,
                   .entryPoint = XN_WG_MAIN,
                   .bufferCount = input.buffer_count,
                   .buffers = input.buffers},
        .primitive = {.nextInChain = desc->wireframe ? &wireframe.chain : NULL,
                      .topology = topologies[desc->primitive],
                      .frontFace = WGPUFrontFace_CW,
                      .cullMode = cull_modes[desc->cull_mode]},
        .depthStencil = desc->depth_format ? &depth_stencil : NULL,
        .multisample = {.count = (uint32_t)desc->samples, .mask = desc->sample_mask},
        .fragment = &fragment};
    return wg->api.DeviceCreateRenderPipeline(wg->device, &info);
}

/* Graphics pipelines. */
#include "renderers/sdl_gpu/sg.h"

static const SDL_GPUPrimitiveType primitives[] = {[XN_TRIANGLE_LIST] = SDL_GPU_PRIMITIVETYPE_TRIANGLELIST,
                                                  [XN_TRIANGLE_STRIP] = SDL_GPU_PRIMITIVETYPE_TRIANGLESTRIP,
                                                  [XN_LINE_LIST] = SDL_GPU_PRIMITIVETYPE_LINELIST,
                                                  [XN_LINE_STRIP] = SDL_GPU_PRIMITIVETYPE_LINESTRIP,
                                                  [XN_POINT_LIST] = SDL_GPU_PRIMITIVETYPE_POINTLIST};

static const SDL_GPUCullMode cull_modes[] = {[XN_CULL_NONE] = SDL_GPU_CULLMODE_NONE,
                                             [XN_CULL_CLOCKWISE] = SDL_GPU_CULLMODE_FRONT,
                                             [XN_CULL_COUNTER_CLOCKWISE] = SDL_GPU_CULLMODE_BACK};

static const SDL_GPUStencilOp stencil_operations[] = {
    [XN_STENCIL_KEEP] = SDL_GPU_STENCILOP_KEEP,
    [XN_STENCIL_ZERO] = SDL_GPU_STENCILOP_ZERO,
    [XN_STENCIL_REPLACE] = SDL_GPU_STENCILOP_REPLACE,
    [XN_STENCIL_INCREMENT] = SDL_GPU_STENCILOP_INCREMENT_AND_WRAP,
    [XN_STENCIL_DECREMENT] = SDL_GPU_STENCILOP_DECREMENT_AND_WRAP,
    [XN_STENCIL_INCREMENT_SATURATION] = SDL_GPU_STENCILOP_INCREMENT_AND_CLAMP,
    [XN_STENCIL_DECREMENT_SATURATION] = SDL_GPU_STENCILOP_DECREMENT_AND_CLAMP,
    [XN_STENCIL_INVERT] = SDL_GPU_STENCILOP_INVERT};

static const SDL_GPUBlendFactor factors[] = {
    [XN_FACTOR_ONE] = SDL_GPU_BLENDFACTOR_ONE,
    [XN_FACTOR_ZERO] = SDL_GPU_BLENDFACTOR_ZERO,
    [XN_FACTOR_SOURCE_COLOR] = SDL_GPU_BLENDFACTOR_SRC_COLOR,
    [XN_FACTOR_INVERSE_SOURCE_COLOR] = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
    [XN_FACTOR_SOURCE_ALPHA] = SDL_GPU_BLENDFACTOR_SRC_ALPHA,
    [XN_FACTOR_INVERSE_SOURCE_ALPHA] = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
    [XN_FACTOR_DESTINATION_COLOR] = SDL_GPU_BLENDFACTOR_DST_COLOR,
    [XN_FACTOR_INVERSE_DESTINATION_COLOR] = SDL_GPU_BLENDFACTOR_ONE_MINUS_DST_COLOR,
    [XN_FACTOR_DESTINATION_ALPHA] = SDL_GPU_BLENDFACTOR_DST_ALPHA,
    [XN_FACTOR_INVERSE_DESTINATION_ALPHA] = SDL_GPU_BLENDFACTOR_ONE_MINUS_DST_ALPHA,
    [XN_FACTOR_BLEND_FACTOR] = SDL_GPU_BLENDFACTOR_CONSTANT_COLOR,
    [XN_FACTOR_INVERSE_BLEND_FACTOR] = SDL_GPU_BLENDFACTOR_ONE_MINUS_CONSTANT_COLOR,
    [XN_FACTOR_SOURCE_ALPHA_SATURATION] = SDL_GPU_BLENDFACTOR_SRC_ALPHA_SATURATE};

static const SDL_GPUBlendOp functions[] = {[XN_FUNCTION_ADD] = SDL_GPU_BLENDOP_ADD,
                                           [XN_FUNCTION_SUBTRACT] = SDL_GPU_BLENDOP_SUBTRACT,
                                           [XN_FUNCTION_REVERSE_SUBTRACT] = SDL_GPU_BLENDOP_REVERSE_SUBTRACT,
                                           [XN_FUNCTION_MIN] = SDL_GPU_BLENDOP_MIN,
                                           [XN_FUNCTION_MAX] = SDL_GPU_BLENDOP_MAX};

typedef struct vertex_input {
    SDL_GPUVertexBufferDescription buffers[XN_SG_VERTEX_BUFFERS];
    SDL_GPUVertexAttribute attributes[XN_MAX_ATTRIBUTES];
    uint32_t streams;
} vertex_input;

static SDL_GPUVertexInputState describe_input(const xn_pipeline_desc *desc, vertex_input *input) {
    Uint32 count = 0;
    input->streams = xn_stream_slots(desc);
    XN_SG_EACH_SLOT (stream, input->streams) {
        const xn_stream_layout *layout = &desc->streams[stream];
        input->buffers[count] = (SDL_GPUVertexBufferDescription){
            count, layout->stride,
            .input_rate =
                layout->instance_step ? SDL_GPU_VERTEXINPUTRATE_INSTANCE : SDL_GPU_VERTEXINPUTRATE_VERTEX};
        count++;
    }
    for (int i = 0; i < desc->attribute_count; i++) {
        const xn_attribute *attribute = &desc->attributes[i];
        Uint32 buffer = xn_slot_rank(input->streams, attribute->stream);
        input->attributes[i] = (SDL_GPUVertexAttribute){attribute->location, buffer,
                                                        xn_sg_vertex_format(attribute), attribute->offset};
    }
    return (SDL_GPUVertexInputState){input->buffers, count, input->attributes, (Uint32)desc->attribute_count};
}

static SDL_GPUStencilOpState describe_stencil(const xn_stencil_face *face) {
    return (SDL_GPUStencilOpState){stencil_operations[face->fail], stencil_operations[face->pass],
                                   stencil_operations[face->depth_fail], xn_sg_comparison(face->function)};
}

static SDL_GPUDepthStencilState describe_depth_stencil(const xn_pipeline_desc *desc) {
    return (SDL_GPUDepthStencilState){.enable_depth_test = desc->depth_test,
                                      .enable_depth_write = desc->depth_write,
                                      .compare_op = xn_sg_comparison(desc->depth_function),
                                      .enable_stencil_test = desc->stencil_test,
                                      .front_stencil_state = describe_stencil(&desc->front_stencil),
                                      .back_stencil_state = describe_stencil(&desc->back_stencil),
                                      .compare_mask = desc->stencil_mask,
                                      .write_mask = desc->stencil_write_mask};
}

static SDL_GPUColorTargetDescription describe_target(const xn_pipeline_desc *desc, int index) {
    const xn_blend_equation *color = &desc->color_blend, *alpha = &desc->alpha_blend;
    return (SDL_GPUColorTargetDescription){xn_sg_format(desc->color_formats[index]),
                                           {factors[color->source], factors[color->destination],
                                            functions[color->function], factors[alpha->source],
                                            factors[alpha->destination], functions[alpha->function],
                                            .color_write_mask = desc->write_channels[index],
                                            .enable_blend = desc->blend, .enable_color_write_mask = true}};
}

static xn_result check_samples(xn_sg *sg, const xn_pipeline_desc *desc) {
    if (desc->covers_whole_pixels)
        return XN_FAIL(&sg->context, XN_NOT_SUPPORTED,
                       "SDL_GPU cannot switch multisample_antialias off in a multisampled target");
    if (desc->sample_mask != UINT32_MAX)
        return XN_FAIL(&sg->context, XN_NOT_SUPPORTED,
                       "SDL_GPU has no multisample_mask, and this one is 0x%x", desc->sample_mask);
    return XN_OK;
}

xn_result xn_sg_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline) {
    xn_sg *sg = renderer;
    const xn_sg_shader *shader = desc->shader;
    XN_TRY(check_samples(sg, desc));
    xn_sg_pipeline *made = xn_allocate(&sg->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;

    vertex_input input = {0};
    SDL_GPUColorTargetDescription targets[XN_MAX_TARGETS];
    for (int i = 0; i < desc->color_count; i++) targets[i] = describe_target(desc, i);
    const SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = shader->vertex,
        .fragment_shader = shader->fragment,
        .vertex_input_state = describe_input(desc, &input),
        .primitive_type = primitives[desc->primitive],
        .rasterizer_state = {.fill_mode = desc->wireframe ? SDL_GPU_FILLMODE_LINE : SDL_GPU_FILLMODE_FILL,
                             .cull_mode = cull_modes[desc->cull_mode],
                             .front_face = SDL_GPU_FRONTFACE_CLOCKWISE,
                             .enable_depth_bias = desc->slope_scale_depth_bias != 0,
                             .depth_bias_slope_factor = desc->slope_scale_depth_bias,
                             .enable_depth_clip = true},
        .multisample_state.sample_count = xn_sg_sample_count(desc->samples),
        .depth_stencil_state = describe_depth_stencil(desc),
        .target_info = {targets, (Uint32)desc->color_count, sg->depth_formats[desc->depth_format],
                        .has_depth_stencil_target = desc->depth_format != 0}};
    *made = (xn_sg_pipeline){sg->sdl->CreateGPUGraphicsPipeline(sg->device, &info), shader, input.streams};
    if (!made->handle) {
        xn_release(&sg->context, made);
        return xn_sg_fail(sg, "making a pipeline");
    }
    *pipeline = made;
    return XN_OK;
}

void xn_sg_destroy_pipeline(void *renderer, void *pipeline) {
    xn_sg *sg = renderer;
    sg->sdl->ReleaseGPUGraphicsPipeline(sg->device, ((xn_sg_pipeline *)pipeline)->handle);
    xn_release(&sg->context, pipeline);
}

#include "device/draw/pipeline.h"

#include "device/capabilities/formats.h"
#include "device/device.h"
#include "device/draw/outlines.h"

#include <string.h>

bool xn_has_screen_position(const xn_draw_shape *shape) {
    for (int i = 0; i < XN_MAX_VERTEX_STREAMS && shape->layouts[i]; i++)
        if (shape->layouts[i]->has_screen_position) return true;
    return false;
}

static bool supplies(const xn_vertex_element *element, const xn_stage_input *input) {
    xn_vertex_usage usage = element->usage == XN_USAGE_SCREEN_POSITION ? XN_USAGE_POSITION : element->usage;
    return usage == input->usage && element->index == input->index;
}

const xn_vertex_element *xn_find_element(const xn_draw_shape *shape, const xn_stage_input *input,
                                         int *stream) {
    bool by_location = !input->usage || shape->program->takes_sprites;
    int number = 0;
    for (*stream = 0; *stream < XN_MAX_VERTEX_STREAMS && shape->layouts[*stream]; ++*stream) {
        const xn_vertex_layout *layout = shape->layouts[*stream];
        for (int i = 0; i < layout->element_count; i++, number++)
            if (by_location ? number == input->location : supplies(&layout->format.elements[i], input))
                return &layout->format.elements[i];
    }
    return NULL;
}

/* Vertices that are already on screen are neither lit nor skinned, so they need no such data. */
static bool is_ignored(const xn_draw_shape *shape, const xn_stage_input *input) {
    bool is_3d_only = input->usage == XN_USAGE_NORMAL || input->usage == XN_USAGE_BLEND_INDICES ||
                      input->usage == XN_USAGE_BLEND_WEIGHT;
    int stream;
    return (shape->ignored_inputs >> input->location & 1) ||
           (is_3d_only && xn_has_screen_position(shape) && !xn_find_element(shape, input, &stream));
}

static xn_result refuse_input(xn_context *context, const xn_program *program, const xn_stage_input *input,
                              const char *fault) {
    if (!input->usage)
        return XN_FAIL(context, XN_INVALID_OPERATION, "effect '%s' reads element %d, which %s", program->name,
                       input->location, fault);
    return XN_FAIL(context, XN_INVALID_OPERATION, "effect '%s' reads %s %d, which %s", program->name,
                   xn_usage_name(input->usage), input->index, fault);
}

static xn_result describe_attribute(xn_context *context, const xn_draw_shape *shape,
                                    const xn_stage_input *input, xn_pipeline_desc *desc) {
    static const xn_vertex_element zeros[] = {{.components = 4, .type = XN_FLOAT32},
                                              {.components = 4, .type = XN_UINT32}};
    static const xn_vertex_element draw_start = {.components = 2, .type = XN_UINT32};
    int stream = XN_ZERO_STREAM;
    const xn_vertex_element *element = input->usage == XN_USAGE_DRAW_START ? &draw_start
                                       : is_ignored(shape, input)          ? &zeros[input->is_integer]
                                                                  : xn_find_element(shape, input, &stream);
    if (!element) return refuse_input(context, shape->program, input, "the vertex format lacks");
    bool holds_integers =
        element->type == XN_UINT8 || element->type == XN_INT16 || element->type == XN_UINT32;
    if (input->is_integer && !holds_integers)
        return refuse_input(context, shape->program, input,
                            "it takes as integers, but the vertex format does not hold integers");
    if (!input->is_integer && element->type == XN_UINT32)
        return refuse_input(context, shape->program, input,
                            "it takes as floats, but the vertex format holds XN_UINT32");

    xn_attribute *attribute = &desc->attributes[desc->attribute_count++];
    attribute->location = input->location;
    attribute->stream = (uint8_t)stream;
    attribute->type = (uint8_t)element->type;
    attribute->components = (uint8_t)element->components;
    attribute->offset = (uint16_t)element->offset;
    attribute->as_integer = input->is_integer;
    if (stream != XN_ZERO_STREAM)
        desc->streams[stream] = (xn_stream_layout){(uint32_t)shape->layouts[stream]->format.stride,
                                                   shape->instance_steps[stream]};
    return XN_OK;
}

xn_result xn_describe_attributes(xn_context *context, const xn_draw_shape *shape, xn_pipeline_desc *desc) {
    for (int i = 0; i < shape->program->input_count; i++)
        XN_TRY(describe_attribute(context, shape, &shape->program->inputs[i], desc));
    return XN_OK;
}

/* What has no effect is given one value, so that states that draw alike share a pipeline. */
static void describe_depth_stencil(const xn_depth_stencil_state *state, xn_pipeline_desc *desc) {
    desc->depth_test = state->depth_enable && desc->depth_format;
    desc->depth_write = desc->depth_test && state->depth_write;
    desc->depth_function = desc->depth_test ? state->depth_function : XN_COMPARE_ALWAYS;
    desc->stencil_test = state->stencil_enable && desc->depth_format == XN_DEPTH_FORMAT_24_STENCIL_8;
    if (!desc->stencil_test) state = &XN_DEPTH_NONE;
    desc->front_stencil = state->stencil;
    desc->back_stencil = state->two_sided_stencil ? state->counter_clockwise_stencil : state->stencil;
    desc->stencil_mask = state->stencil_mask;
    desc->stencil_write_mask = state->stencil_write_mask;
}

static xn_blend_equation plain_equation(xn_blend_equation equation) {
    if (equation.function == XN_FUNCTION_MIN || equation.function == XN_FUNCTION_MAX)
        equation.source = equation.destination = XN_FACTOR_ONE;
    return equation;
}

static void describe_blend(const xn_blend_state *state, xn_pipeline_desc *desc) {
    desc->color_blend = plain_equation(state->color);
    desc->alpha_blend = plain_equation(state->alpha);
    desc->blend = memcmp(&state->color, &XN_BLEND_OPAQUE.color, sizeof state->color) != 0 ||
                  memcmp(&state->alpha, &XN_BLEND_OPAQUE.alpha, sizeof state->alpha) != 0;
}

/* Where the renderer holds more samples than the target has, each bit covers as many of them. */
static uint32_t held_sample_mask(uint32_t mask, const xn_texture_object *target) {
    uint32_t held = 0, samples = (uint32_t)target->info.samples, count = (uint32_t)target->held_samples;
    for (uint32_t i = 0; i < count; i++) held |= (mask >> i * samples / count & 1) << i;
    return !samples || held == ((uint64_t)1 << count) - 1 ? UINT32_MAX : held;
}

static xn_result describe_targets(xn_device *device, const xn_program *program, xn_pipeline_desc *desc) {
    const xn_blend_state *blend = &device->states.blend;
    desc->color_count = device->targets.count;
    desc->depth_format = device->target->info.depth_format;
    desc->samples = device->target->held_samples;
    desc->sample_mask = held_sample_mask(blend->multisample_mask, device->target);
    desc->covers_whole_pixels = desc->samples > 1 && !device->states.rasterizer.multisample_antialias;
    for (int i = 0; i < desc->color_count; i++) {
        const xn_texture_object *target = device->targets.items[i].target;
        xn_format format = target->info.format;
        /* Channels that only the held format has keep the values that missing ones read as. */
        unsigned spare = xn_format_channels(target->held) & ~xn_format_channels(format);
        desc->color_formats[i] = target->held;
        if (program->output_slots >> i & 1)
            desc->write_channels[i] = (uint8_t)(blend->write_channels[i] & ~spare);
        if (desc->blend && format != XN_FORMAT_COLOR) XN_TRY(xn_check_format(device, format, XN_USE_BLEND));
    }
    return XN_OK;
}

static void describe_rasterizer(const xn_rasterizer_state *state, xn_pipeline_desc *desc) {
    bool has_faces = xn_has_faces(desc->primitive);
    desc->cull_mode = has_faces ? state->cull_mode : XN_CULL_NONE;
    desc->wireframe = has_faces && state->fill_mode == XN_FILL_WIREFRAME;
    if (has_faces && desc->depth_test) desc->slope_scale_depth_bias = state->slope_scale_depth_bias;
}

xn_result xn_get_pipeline(xn_device *device, const xn_draw_shape *shape, xn_pipeline *pipeline) {
    xn_program *program = shape->program;
    xn_pipeline_desc desc;
    memset(&desc, 0, sizeof desc); /* its padding is part of the key */
    desc.shader = program->shader;
    desc.primitive = shape->primitive;
    describe_blend(&device->states.blend, &desc);
    XN_TRY(describe_targets(device, program, &desc));
    describe_depth_stencil(&device->states.depth_stencil, &desc);
    describe_rasterizer(&device->states.rasterizer, &desc);
    if (program->is_outline) {
        desc.primitive = XN_TRIANGLE_LIST;
        desc.wireframe = false;
    }
    XN_TRY(xn_describe_attributes(&device->context, shape, &desc));
    uint32_t stream_slots = 0;
    for (int i = 0; i < desc.attribute_count; i++) stream_slots |= 1u << desc.attributes[i].stream;

    void *native = xn_map_find(&program->pipelines, &desc, sizeof desc);
    if (!native) {
        XN_TRY(device->functions->create_pipeline(device->renderer, &desc, &native));
        if (xn_map_add(&device->context, &program->pipelines, &desc, sizeof desc, native) != XN_OK) {
            device->functions->destroy_pipeline(device->renderer, native);
            return XN_OUT_OF_MEMORY;
        }
    }
    *pipeline = (xn_pipeline){native, stream_slots};
    return XN_OK;
}

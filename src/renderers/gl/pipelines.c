/* Pipelines: their state in GL's terms, and bringing GL to it. */
#include "renderers/gl/gl.h"

#include <string.h>

static const GLenum modes[] = {[XN_TRIANGLE_LIST] = GL_TRIANGLES,
                               [XN_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP,
                               [XN_LINE_LIST] = GL_LINES,
                               [XN_LINE_STRIP] = GL_LINE_STRIP,
                               [XN_POINT_LIST] = GL_POINTS};

const GLenum xn_gl_comparisons[] = {[XN_COMPARE_ALWAYS] = GL_ALWAYS,   [XN_COMPARE_NEVER] = GL_NEVER,
                                    [XN_COMPARE_LESS] = GL_LESS,       [XN_COMPARE_LESS_EQUAL] = GL_LEQUAL,
                                    [XN_COMPARE_EQUAL] = GL_EQUAL,     [XN_COMPARE_GREATER_EQUAL] = GL_GEQUAL,
                                    [XN_COMPARE_GREATER] = GL_GREATER, [XN_COMPARE_NOT_EQUAL] = GL_NOTEQUAL};

static const GLenum stencil_operations[] = {[XN_STENCIL_KEEP] = GL_KEEP,
                                            [XN_STENCIL_ZERO] = GL_ZERO,
                                            [XN_STENCIL_REPLACE] = GL_REPLACE,
                                            [XN_STENCIL_INCREMENT] = GL_INCR_WRAP,
                                            [XN_STENCIL_DECREMENT] = GL_DECR_WRAP,
                                            [XN_STENCIL_INCREMENT_SATURATION] = GL_INCR,
                                            [XN_STENCIL_DECREMENT_SATURATION] = GL_DECR,
                                            [XN_STENCIL_INVERT] = GL_INVERT};

static const GLenum factors[] = {[XN_FACTOR_ONE] = GL_ONE,
                                 [XN_FACTOR_ZERO] = GL_ZERO,
                                 [XN_FACTOR_SOURCE_COLOR] = GL_SRC_COLOR,
                                 [XN_FACTOR_INVERSE_SOURCE_COLOR] = GL_ONE_MINUS_SRC_COLOR,
                                 [XN_FACTOR_SOURCE_ALPHA] = GL_SRC_ALPHA,
                                 [XN_FACTOR_INVERSE_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
                                 [XN_FACTOR_DESTINATION_COLOR] = GL_DST_COLOR,
                                 [XN_FACTOR_INVERSE_DESTINATION_COLOR] = GL_ONE_MINUS_DST_COLOR,
                                 [XN_FACTOR_DESTINATION_ALPHA] = GL_DST_ALPHA,
                                 [XN_FACTOR_INVERSE_DESTINATION_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
                                 [XN_FACTOR_BLEND_FACTOR] = GL_CONSTANT_COLOR,
                                 [XN_FACTOR_INVERSE_BLEND_FACTOR] = GL_ONE_MINUS_CONSTANT_COLOR,
                                 [XN_FACTOR_SOURCE_ALPHA_SATURATION] = GL_SRC_ALPHA_SATURATE};

static const GLenum blend_functions[] = {[XN_FUNCTION_ADD] = GL_FUNC_ADD,
                                         [XN_FUNCTION_SUBTRACT] = GL_FUNC_SUBTRACT,
                                         [XN_FUNCTION_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
                                         [XN_FUNCTION_MIN] = GL_MIN,
                                         [XN_FUNCTION_MAX] = GL_MAX};

static const GLenum component_types[] = {
    [XN_FLOAT32] = GL_FLOAT,      [XN_UNORM8] = GL_UNSIGNED_BYTE, [XN_UINT8] = GL_UNSIGNED_BYTE,
    [XN_INT16] = GL_SHORT,        [XN_SNORM16] = GL_SHORT,        [XN_FLOAT16] = GL_HALF_FLOAT,
    [XN_UINT32] = GL_UNSIGNED_INT};

static xn_gl_stencil_face convert_stencil(const xn_stencil_face *face, uint8_t mask) {
    return (xn_gl_stencil_face){.function = xn_gl_comparisons[face->function],
                                .fail = stencil_operations[face->fail],
                                .depth_fail = stencil_operations[face->depth_fail],
                                .pass = stencil_operations[face->pass],
                                .mask = mask};
}

enum { EACH_ATTACHMENT = 0x1111 };

static bool is_one_mask(unsigned channels) {
    return channels == (channels & XN_CHANNEL_ALL) * EACH_ATTACHMENT;
}

/* An attachment that is not written is switched off as a draw buffer, so its mask may follow the others. */
static uint16_t convert_write_channels(const xn_pipeline_desc *desc) {
    unsigned any = 0, channels = 0;
    for (int i = 0; i < desc->color_count; i++) any |= desc->write_channels[i];
    for (int i = 0; i < XN_MAX_TARGETS; i++)
        channels |= (desc->write_channels[i] ? desc->write_channels[i] : any) << 4 * i;
    return (uint16_t)channels;
}

/* Clockwise with y down is counter-clockwise to GL, which is its default front face. */
static xn_gl_state convert_state(const xn_pipeline_desc *desc) {
    const xn_blend_equation *color = &desc->color_blend, *alpha = &desc->alpha_blend;
    return (xn_gl_state){
        .program = ((const xn_gl_shader *)desc->shader)->program,
        .cull = desc->cull_mode == XN_CULL_CLOCKWISE || desc->cull_mode == XN_CULL_COUNTER_CLOCKWISE,
        .cull_face = desc->cull_mode == XN_CULL_CLOCKWISE ? GL_FRONT : GL_BACK,
        .wireframe = desc->wireframe,
        .offset = desc->slope_scale_depth_bias != 0,
        .slope_scale = desc->slope_scale_depth_bias,
        .depth_test = desc->depth_test,
        .depth_write = desc->depth_write,
        .depth_function = xn_gl_comparisons[desc->depth_function],
        .stencil_test = desc->stencil_test,
        .stencil = {convert_stencil(&desc->front_stencil, desc->stencil_mask),
                    convert_stencil(&desc->back_stencil, desc->stencil_mask)},
        .stencil_write_mask = desc->stencil_write_mask,
        .blend = desc->blend,
        .blend_factors = {factors[color->source], factors[color->destination], factors[alpha->source],
                          factors[alpha->destination]},
        .blend_functions = {blend_functions[color->function], blend_functions[alpha->function]},
        .write_channels = convert_write_channels(desc),
        .covers_whole_pixels = desc->covers_whole_pixels,
        .dropped_samples = ~desc->sample_mask};
}

static xn_result check_state(xn_gl *gl, const xn_gl_state *state) {
    const char *lacking = NULL;
    if (!is_one_mask(state->write_channels) && !gl->api.ColorMaski)
        lacking = "different write_channels for each target need ES 3.2 or OES_draw_buffers_indexed";
    if (state->dropped_samples && !gl->api.SampleMaski) lacking = "a multisample_mask needs ES 3.1";
    if (state->covers_whole_pixels && (gl->es || state->dropped_samples))
        lacking = "switching multisample_antialias off needs desktop GL, and a full multisample_mask";
    return lacking ? XN_FAIL(&gl->context, XN_NOT_SUPPORTED, "%s", lacking) : XN_OK;
}

static xn_result check_web_strides(xn_gl *gl, const xn_pipeline_desc *desc) {
    enum { MOST = 255 };
    for (int i = 0; i < desc->attribute_count; i++) {
        uint32_t stride = desc->streams[desc->attributes[i].stream].stride;
        if (stride > MOST)
            return XN_FAIL(&gl->context, XN_NOT_SUPPORTED,
                           "the vertex stride is %u, over WebGL's limit of %d", stride, MOST);
    }
    return XN_OK;
}

xn_result xn_gl_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline) {
    xn_gl *gl = renderer;
    xn_gl_pipeline made = {.desc = *desc, .state = convert_state(desc), .mode = modes[desc->primitive]};
    XN_TRY(check_state(gl, &made.state));
    if (XN_GL_IS_WEB) XN_TRY(check_web_strides(gl, desc));
    for (int i = 0; i < desc->color_count; i++) made.draw_buffers |= desc->write_channels[i] ? 1u << i : 0;
    const xn_gl_variant *variant = NULL;
    if (gl->es) XN_TRY(xn_gl_find_variant(gl, desc, &variant));
    if (variant) made.state.program = variant->program;
    if (variant && variant->draws_wireframe) made.wireframe = variant;
    gl->web.has_new_pipeline = true;
    *pipeline = xn_duplicate(&gl->context, &made, sizeof made);
    return *pipeline ? XN_OK : XN_OUT_OF_MEMORY;
}

static bool take(void *known, const void *wanted, size_t size) {
    if (!memcmp(known, wanted, size)) return false;
    memcpy(known, wanted, size);
    return true;
}

/* Records a field of `state` as GL's, and tells whether GL must hear of it. */
#define CHANGES(field) take(&gl->state.field, &state->field, sizeof state->field)

static void enable(xn_gl *gl, GLenum feature, bool on) { (on ? gl->api.Enable : gl->api.Disable)(feature); }

static void set_rasterizer(xn_gl *gl, const xn_gl_state *state) {
    const xn_gl_api *api = &gl->api;
    if (CHANGES(cull)) enable(gl, GL_CULL_FACE, state->cull);
    if (state->cull && CHANGES(cull_face)) api->CullFace(state->cull_face);
    if (!gl->es && CHANGES(wireframe))
        api->PolygonMode(GL_FRONT_AND_BACK, state->wireframe ? GL_LINE : GL_FILL);
    if (CHANGES(covers_whole_pixels)) enable(gl, GL_MULTISAMPLE, !state->covers_whole_pixels);
    if (CHANGES(dropped_samples)) {
        enable(gl, GL_SAMPLE_MASK, state->dropped_samples);
        api->SampleMaski(0, ~state->dropped_samples);
    }
    if (CHANGES(offset)) {
        enable(gl, GL_POLYGON_OFFSET_FILL, state->offset);
        if (!gl->es) enable(gl, GL_POLYGON_OFFSET_LINE, state->offset);
    }
    if (state->offset && CHANGES(slope_scale)) api->PolygonOffset(state->slope_scale, 0);
}

static void set_depth_stencil(xn_gl *gl, const xn_gl_state *state) {
    const xn_gl_api *api = &gl->api;
    if (CHANGES(depth_test)) enable(gl, GL_DEPTH_TEST, state->depth_test);
    if (CHANGES(depth_write)) api->DepthMask(state->depth_write);
    if (state->depth_test && CHANGES(depth_function)) api->DepthFunc(state->depth_function);
    if (CHANGES(stencil_test)) enable(gl, GL_STENCIL_TEST, state->stencil_test);
    if (CHANGES(stencil_write_mask)) api->StencilMask(state->stencil_write_mask);
    for (int back = 0; back < 2 && state->stencil_test; back++) {
        if (!CHANGES(stencil[back])) continue;
        const xn_gl_stencil_face *face = &state->stencil[back];
        api->StencilFuncSeparate(back ? GL_BACK : GL_FRONT, face->function, face->reference, face->mask);
        api->StencilOpSeparate(back ? GL_BACK : GL_FRONT, face->fail, face->depth_fail, face->pass);
    }
}

static void set_write_channels(xn_gl *gl, unsigned channels) {
    if (is_one_mask(channels)) {
        gl->api.ColorMask(channels & 1, channels >> 1 & 1, channels >> 2 & 1, channels >> 3 & 1);
        return;
    }
    for (GLuint i = 0; i < XN_MAX_TARGETS; i++, channels >>= 4)
        gl->api.ColorMaski(i, channels & 1, channels >> 1 & 1, channels >> 2 & 1, channels >> 3 & 1);
}

static void set_blend(xn_gl *gl, const xn_gl_state *state) {
    const xn_gl_api *api = &gl->api;
    if (CHANGES(write_channels)) set_write_channels(gl, state->write_channels);
    if (CHANGES(blend)) enable(gl, GL_BLEND, state->blend);
    if (!state->blend) return;
    const GLenum *factor = state->blend_factors;
    if (CHANGES(blend_factors)) api->BlendFuncSeparate(factor[0], factor[1], factor[2], factor[3]);
    if (CHANGES(blend_functions))
        api->BlendEquationSeparate(state->blend_functions[0], state->blend_functions[1]);
    if (CHANGES(blend_color)) {
        xn_vec4 color = xn_blend_constant(state->blend_color);
        api->BlendColor(color.x, color.y, color.z, color.w);
    }
}

void xn_gl_set_state(xn_gl *gl, const xn_gl_state *state) {
    if (CHANGES(program)) gl->api.UseProgram(state->program);
    set_rasterizer(gl, state);
    set_depth_stencil(gl, state);
    set_blend(gl, state);
}

static void set_vertex_input(xn_gl *gl, GLuint location, const xn_gl_vertex_input *input) {
    const xn_gl_api *api = &gl->api;
    GLenum type = component_types[input->type];
    api->BindBuffer(GL_ARRAY_BUFFER, input->buffer);
    if (input->as_integer)
        api->VertexAttribIPointer(location, input->components, type, (GLsizei)input->stride,
                                  xn_gl_offset(input->offset));
    else
        api->VertexAttribPointer(location, input->components, type,
                                 input->type == XN_UNORM8 || input->type == XN_SNORM16,
                                 (GLsizei)input->stride, xn_gl_offset(input->offset));
    api->VertexAttribDivisor(location, input->divisor);
    /* No divisor undoes an indirect draw's first instance, but here a stride of 0 is taken at its word. */
    if (!input->stride && api->BindVertexBuffer)
        api->BindVertexBuffer(location, input->buffer, (GLintptr)input->offset, 0);
}

void xn_gl_set_vertex_inputs(xn_gl *gl, uint32_t first_instance) {
    const xn_pipeline_desc *desc = &gl->bound.pipeline->desc;
    uint32_t wanted = 0;
    for (int i = 0; i < desc->attribute_count; i++) {
        const xn_attribute *attribute = &desc->attributes[i];
        const xn_stream_layout *layout = &desc->streams[attribute->stream];
        const xn_buffer_range *range = &gl->bound.streams[attribute->stream];
        size_t skipped = layout->instance_step ? first_instance / layout->instance_step : 0;
        /* To GL a stride of 0 means packed, so a stream that never steps gets an endless divisor. */
        xn_gl_vertex_input input = {.offset = range->offset + attribute->offset + skipped * layout->stride,
                                    .buffer = xn_gl_buffer_name(range),
                                    .stride = layout->stride,
                                    .divisor = layout->stride ? layout->instance_step : INT32_MAX,
                                    .type = attribute->type,
                                    .components = attribute->components,
                                    .as_integer = attribute->as_integer};
        if (take(&gl->bound.inputs[attribute->location], &input, sizeof input))
            set_vertex_input(gl, attribute->location, &input);
        wanted |= 1u << attribute->location;
    }
    xn_gl_enable_attributes(gl, wanted);
}

void xn_gl_enable_attributes(xn_gl *gl, uint32_t wanted) {
    for (uint32_t changed = wanted ^ gl->enabled_attributes; changed; changed &= changed - 1) {
        GLuint location = (GLuint)__builtin_ctz(changed);
        (wanted >> location & 1 ? gl->api.EnableVertexAttribArray
                                : gl->api.DisableVertexAttribArray)(location);
    }
    gl->enabled_attributes = wanted;
}

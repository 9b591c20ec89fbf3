/* The four state objects, built in and from properties. */
#include "values.h"

const char compare_functions[] = "Always Never Less LessEqual Equal GreaterEqual Greater NotEqual";

static const char factors[] =
    "One Zero SourceColor InverseSourceColor SourceAlpha InverseSourceAlpha DestinationColor "
    "InverseDestinationColor DestinationAlpha InverseDestinationAlpha BlendFactor "
    "InverseBlendFactor SourceAlphaSaturation";
static const char blend_functions[] = "Add Subtract ReverseSubtract Min Max";
static const char stencil_operations[] =
    "Keep Zero Replace Increment Decrement IncrementSaturation DecrementSaturation Invert";
static const char filters[] =
    "Linear Point Anisotropic LinearMipPoint PointMipLinear MinLinearMagPointMipLinear "
    "MinLinearMagPointMipPoint MinPointMagLinearMipLinear MinPointMagLinearMipPoint";
static const char address_modes[] = "Wrap Clamp Mirror";

void add_built_in_states(scene *scene) {
    const resource states[BUILT_IN_STATE_COUNT] = {
        {"BlendState.Opaque", BLEND_STATE, .blend = XN_BLEND_OPAQUE},
        {"BlendState.AlphaBlend", BLEND_STATE, .blend = XN_BLEND_ALPHA},
        {"BlendState.Additive", BLEND_STATE, .blend = XN_BLEND_ADDITIVE},
        {"BlendState.NonPremultiplied", BLEND_STATE, .blend = XN_BLEND_NON_PREMULTIPLIED},
        {"DepthStencilState.Default", DEPTH_STENCIL_STATE, .depth_stencil = XN_DEPTH_DEFAULT},
        {"DepthStencilState.DepthRead", DEPTH_STENCIL_STATE, .depth_stencil = XN_DEPTH_READ},
        {"DepthStencilState.None", DEPTH_STENCIL_STATE, .depth_stencil = XN_DEPTH_NONE},
        {"RasterizerState.CullNone", RASTERIZER_STATE, .rasterizer = XN_RASTERIZER_CULL_NONE},
        {"RasterizerState.CullClockwise", RASTERIZER_STATE, .rasterizer = XN_RASTERIZER_CULL_CLOCKWISE},
        {"RasterizerState.CullCounterClockwise", RASTERIZER_STATE,
         .rasterizer = XN_RASTERIZER_CULL_COUNTER_CLOCKWISE},
        {"SamplerState.PointClamp", SAMPLER_STATE, .sampler = XN_SAMPLER_POINT_CLAMP},
        {"SamplerState.PointWrap", SAMPLER_STATE, .sampler = XN_SAMPLER_POINT_WRAP},
        {"SamplerState.LinearClamp", SAMPLER_STATE, .sampler = XN_SAMPLER_LINEAR_CLAMP},
        {"SamplerState.LinearWrap", SAMPLER_STATE, .sampler = XN_SAMPLER_LINEAR_WRAP},
        {"SamplerState.AnisotropicClamp", SAMPLER_STATE, .sampler = XN_SAMPLER_ANISOTROPIC_CLAMP},
        {"SamplerState.AnisotropicWrap", SAMPLER_STATE, .sampler = XN_SAMPLER_ANISOTROPIC_WRAP},
    };
    for (int i = 0; i < BUILT_IN_STATE_COUNT; i++) scene->resources[scene->resource_count++] = states[i];
}

/* XNA's masks are ints, so all bits set may be written as -1. */
static uint32_t as_mask(scene *scene, const json *value, uint32_t absent) {
    return value ? (uint32_t)as_integer(scene, value, INT32_MIN, UINT32_MAX) : absent;
}

static uint8_t as_stencil(scene *scene, const json *value, uint8_t absent) {
    return (uint8_t)as_mask(scene, value, absent);
}

static uint8_t as_channels(scene *scene, const json *value, uint8_t absent) {
    return (uint8_t)as_flags(scene, value, "Red Green Blue Alpha", absent);
}

void make_blend(scene *scene, json *fields, resource *made) {
    json *props = take(scene, fields, "props");
    xn_blend_state state = XN_BLEND_OPAQUE;
    READ_ENUM(state.color.source, factors, "ColorSourceBlend");
    READ_ENUM(state.color.destination, factors, "ColorDestinationBlend");
    READ_ENUM(state.color.function, blend_functions, "ColorBlendFunction");
    READ_ENUM(state.alpha.source, factors, "AlphaSourceBlend");
    READ_ENUM(state.alpha.destination, factors, "AlphaDestinationBlend");
    READ_ENUM(state.alpha.function, blend_functions, "AlphaBlendFunction");
    READ(state.blend_factor, as_color, "BlendFactor");
    READ(state.write_channels[0], as_channels, "ColorWriteChannels");
    READ(state.write_channels[1], as_channels, "ColorWriteChannels1");
    READ(state.write_channels[2], as_channels, "ColorWriteChannels2");
    READ(state.write_channels[3], as_channels, "ColorWriteChannels3");
    READ(state.multisample_mask, as_mask, "MultiSampleMask");
    refuse_leftovers(scene, props);
    made->blend = state;
}

void make_depth_stencil(scene *scene, json *fields, resource *made) {
    json *props = take(scene, fields, "props");
    xn_depth_stencil_state state = XN_DEPTH_DEFAULT;
    READ(state.depth_enable, as_bool, "DepthBufferEnable");
    READ(state.depth_write, as_bool, "DepthBufferWriteEnable");
    READ_ENUM(state.depth_function, compare_functions, "DepthBufferFunction");
    READ(state.stencil_enable, as_bool, "StencilEnable");
    READ(state.two_sided_stencil, as_bool, "TwoSidedStencilMode");
    READ_ENUM(state.stencil.function, compare_functions, "StencilFunction");
    READ_ENUM(state.stencil.pass, stencil_operations, "StencilPass");
    READ_ENUM(state.stencil.fail, stencil_operations, "StencilFail");
    READ_ENUM(state.stencil.depth_fail, stencil_operations, "StencilDepthBufferFail");
    xn_stencil_face *back = &state.counter_clockwise_stencil;
    READ_ENUM(back->function, compare_functions, "CounterClockwiseStencilFunction");
    READ_ENUM(back->pass, stencil_operations, "CounterClockwiseStencilPass");
    READ_ENUM(back->fail, stencil_operations, "CounterClockwiseStencilFail");
    READ_ENUM(back->depth_fail, stencil_operations, "CounterClockwiseStencilDepthBufferFail");
    READ(state.reference_stencil, as_stencil, "ReferenceStencil");
    READ(state.stencil_mask, as_stencil, "StencilMask");
    READ(state.stencil_write_mask, as_stencil, "StencilWriteMask");
    refuse_leftovers(scene, props);
    made->depth_stencil = state;
}

void make_rasterizer(scene *scene, json *fields, resource *made) {
    json *props = take(scene, fields, "props");
    xn_rasterizer_state state = XN_RASTERIZER_CULL_COUNTER_CLOCKWISE;
    READ_ENUM(state.cull_mode, "None CullClockwiseFace CullCounterClockwiseFace", "CullMode");
    READ_ENUM(state.fill_mode, "Solid WireFrame", "FillMode");
    READ(state.scissor_test, as_bool, "ScissorTestEnable");
    READ(state.multisample_antialias, as_bool, "MultiSampleAntiAlias");
    READ(state.depth_bias, as_float, "DepthBias");
    READ(state.slope_scale_depth_bias, as_float, "SlopeScaleDepthBias");
    refuse_leftovers(scene, props);
    made->rasterizer = state;
}

void make_sampler(scene *scene, json *fields, resource *made) {
    json *props = take(scene, fields, "props");
    xn_sampler_state state = XN_SAMPLER_LINEAR_WRAP;
    READ_ENUM(state.filter, filters, "Filter");
    READ_ENUM(state.address_u, address_modes, "AddressU");
    READ_ENUM(state.address_v, address_modes, "AddressV");
    READ_ENUM(state.address_w, address_modes, "AddressW");
    READ(state.max_mip_level, as_int, "MaxMipLevel");
    READ(state.mip_bias, as_float, "MipMapLevelOfDetailBias");
    READ(state.max_anisotropy, as_int, "MaxAnisotropy");
    refuse_leftovers(scene, props);
    made->sampler = state;
}

xn_batch_desc take_states(scene *scene, json *fields) {
    xn_batch_desc states = {0};
    const json *id;
    if ((id = take_not_null(scene, fields, "blend")))
        states.blend = &as_resource(scene, id, BLEND_STATE)->blend;
    if ((id = take_not_null(scene, fields, "sampler")))
        states.sampler = &as_resource(scene, id, SAMPLER_STATE)->sampler;
    if ((id = take_not_null(scene, fields, "depth_stencil")))
        states.depth_stencil = &as_resource(scene, id, DEPTH_STENCIL_STATE)->depth_stencil;
    if ((id = take_not_null(scene, fields, "rasterizer")))
        states.rasterizer = &as_resource(scene, id, RASTERIZER_STATE)->rasterizer;
    if (states.depth_stencil &&
        (states.depth_stencil->depth_enable || states.depth_stencil->stencil_enable) &&
        !xn_device_supports(scene->device, XN_CAP_DEPTH_STENCIL_BUFFER))
        refuse_scene(scene, "the renderer lacks the capability DepthStencilBuffer");
    return states;
}

void set_state(scene *scene, json *fields) {
    xn_batch_desc states = take_states(scene, fields);
    int slot = as_int(scene, take(scene, fields, "slot"), 0);
    if (states.blend) xn_set_blend_state(scene->device, states.blend);
    if (states.sampler) xn_set_sampler_state(scene->device, slot, states.sampler);
    if (states.depth_stencil) xn_set_depth_stencil_state(scene->device, states.depth_stencil);
    if (states.rasterizer) xn_set_rasterizer_state(scene->device, states.rasterizer);
}

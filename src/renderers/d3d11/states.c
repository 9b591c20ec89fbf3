/* Sampler, blend, depth-stencil and rasterizer objects. A device can hold only 4,096 of a kind, and the front
 * end may ask for more. So the renderer owns them, drops them all when it has too many, and makes each again
 * when it is next used. */
#include "renderers/d3d11/d11.h"

static const D3D11_COMPARISON_FUNC comparisons[] = {
    [0] = D3D11_COMPARISON_NEVER, /* of a sampler that does not compare */
    [XN_COMPARE_ALWAYS] = D3D11_COMPARISON_ALWAYS,
    [XN_COMPARE_NEVER] = D3D11_COMPARISON_NEVER,
    [XN_COMPARE_LESS] = D3D11_COMPARISON_LESS,
    [XN_COMPARE_LESS_EQUAL] = D3D11_COMPARISON_LESS_EQUAL,
    [XN_COMPARE_EQUAL] = D3D11_COMPARISON_EQUAL,
    [XN_COMPARE_GREATER_EQUAL] = D3D11_COMPARISON_GREATER_EQUAL,
    [XN_COMPARE_GREATER] = D3D11_COMPARISON_GREATER,
    [XN_COMPARE_NOT_EQUAL] = D3D11_COMPARISON_NOT_EQUAL};

void xn_d11_drop_states(xn_d11 *d11) {
    while (d11->state_count) xn_com_release(d11->states[--d11->state_count]);
    d11->generation++;
}

static bool is_missing(const xn_d11 *d11, const xn_d11_state *state) {
    return !state->handle || state->generation != d11->generation;
}

static xn_result keep(xn_d11 *d11, HRESULT status, xn_d11_state *state) {
    XN_TRY(xn_d11_check(d11, status, "making a state object"));
    if (d11->state_count == XN_D11_STATES) {
        xn_d11_drop_states(d11);
        ID3D11DeviceContext1_Flush(d11->commands); /* until then they still count */
    }
    d11->states[d11->state_count++] = state->handle;
    state->generation = d11->generation;
    return XN_OK;
}

static D3D11_FILTER choose_filter(const xn_sampler_desc *desc) {
    unsigned filter = (unsigned)desc->linear_min << D3D11_MIN_FILTER_SHIFT |
                      (unsigned)desc->linear_mag << D3D11_MAG_FILTER_SHIFT |
                      (unsigned)desc->linear_mip << D3D11_MIP_FILTER_SHIFT;
    if (desc->anisotropy > 1) filter = D3D11_FILTER_ANISOTROPIC;
    return (D3D11_FILTER)(desc->compare ? filter | D3D11_COMPARISON_FILTERING_BIT : filter);
}

xn_result xn_d11_create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler) {
    static const D3D11_TEXTURE_ADDRESS_MODE modes[] = {[XN_ADDRESS_WRAP] = D3D11_TEXTURE_ADDRESS_WRAP,
                                                       [XN_ADDRESS_CLAMP] = D3D11_TEXTURE_ADDRESS_CLAMP,
                                                       [XN_ADDRESS_MIRROR] = D3D11_TEXTURE_ADDRESS_MIRROR};
    const xn_d11_sampler made = {.desc = {.Filter = choose_filter(desc),
                                          .AddressU = modes[desc->address[0]],
                                          .AddressV = modes[desc->address[1]],
                                          .AddressW = modes[desc->address[2]],
                                          .MaxAnisotropy = (UINT)desc->anisotropy,
                                          .ComparisonFunc = comparisons[desc->compare],
                                          .MinLOD = (float)desc->min_level,
                                          .MaxLOD = D3D11_FLOAT32_MAX}};
    *sampler = xn_duplicate(&((xn_d11 *)renderer)->context, &made, sizeof made);
    return *sampler ? XN_OK : XN_OUT_OF_MEMORY;
}

xn_result xn_d11_get_sampler(xn_d11 *d11, xn_d11_sampler *sampler, ID3D11SamplerState **handle) {
    xn_d11_state *state = &sampler->state;
    if (is_missing(d11, state))
        XN_TRY(keep(d11,
                    ID3D11Device_CreateSamplerState(d11->device, &sampler->desc,
                                                    (ID3D11SamplerState **)&state->handle),
                    state));
    *handle = state->handle;
    return XN_OK;
}

/* The XN_CHANNEL_ flags have Direct3D's values. */
static HRESULT make_blend(const xn_d11 *d11, xn_d11_pipeline *pipeline) {
    static const D3D11_BLEND factors[] = {[XN_FACTOR_ONE] = D3D11_BLEND_ONE,
                                          [XN_FACTOR_ZERO] = D3D11_BLEND_ZERO,
                                          [XN_FACTOR_SOURCE_COLOR] = D3D11_BLEND_SRC_COLOR,
                                          [XN_FACTOR_INVERSE_SOURCE_COLOR] = D3D11_BLEND_INV_SRC_COLOR,
                                          [XN_FACTOR_SOURCE_ALPHA] = D3D11_BLEND_SRC_ALPHA,
                                          [XN_FACTOR_INVERSE_SOURCE_ALPHA] = D3D11_BLEND_INV_SRC_ALPHA,
                                          [XN_FACTOR_DESTINATION_COLOR] = D3D11_BLEND_DEST_COLOR,
                                          [XN_FACTOR_INVERSE_DESTINATION_COLOR] = D3D11_BLEND_INV_DEST_COLOR,
                                          [XN_FACTOR_DESTINATION_ALPHA] = D3D11_BLEND_DEST_ALPHA,
                                          [XN_FACTOR_INVERSE_DESTINATION_ALPHA] = D3D11_BLEND_INV_DEST_ALPHA,
                                          [XN_FACTOR_BLEND_FACTOR] = D3D11_BLEND_BLEND_FACTOR,
                                          [XN_FACTOR_INVERSE_BLEND_FACTOR] = D3D11_BLEND_INV_BLEND_FACTOR,
                                          [XN_FACTOR_SOURCE_ALPHA_SATURATION] = D3D11_BLEND_SRC_ALPHA_SAT};
    static const D3D11_BLEND_OP functions[] = {[XN_FUNCTION_ADD] = D3D11_BLEND_OP_ADD,
                                               [XN_FUNCTION_SUBTRACT] = D3D11_BLEND_OP_SUBTRACT,
                                               [XN_FUNCTION_REVERSE_SUBTRACT] = D3D11_BLEND_OP_REV_SUBTRACT,
                                               [XN_FUNCTION_MIN] = D3D11_BLEND_OP_MIN,
                                               [XN_FUNCTION_MAX] = D3D11_BLEND_OP_MAX};
    const xn_pipeline_desc *desc = &pipeline->desc;
    xn_blend_equation color = desc->color_blend, alpha = desc->alpha_blend;
    D3D11_BLEND_DESC info = {.IndependentBlendEnable = desc->color_count > 1};
    for (int i = 0; i < D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT; i++)
        info.RenderTarget[i] =
            (D3D11_RENDER_TARGET_BLEND_DESC){desc->blend,
                                             factors[color.source],
                                             factors[color.destination],
                                             functions[color.function],
                                             factors[xn_factor_for_alpha(alpha.source)],
                                             factors[xn_factor_for_alpha(alpha.destination)],
                                             functions[alpha.function],
                                             i < desc->color_count ? desc->write_channels[i] : 0};
    return ID3D11Device_CreateBlendState(d11->device, &info, (ID3D11BlendState **)&pipeline->blend.handle);
}

static D3D11_DEPTH_STENCILOP_DESC describe_face(xn_stencil_face face) {
    static const D3D11_STENCIL_OP operations[] = {
        [XN_STENCIL_KEEP] = D3D11_STENCIL_OP_KEEP,
        [XN_STENCIL_ZERO] = D3D11_STENCIL_OP_ZERO,
        [XN_STENCIL_REPLACE] = D3D11_STENCIL_OP_REPLACE,
        [XN_STENCIL_INCREMENT] = D3D11_STENCIL_OP_INCR,
        [XN_STENCIL_DECREMENT] = D3D11_STENCIL_OP_DECR,
        [XN_STENCIL_INCREMENT_SATURATION] = D3D11_STENCIL_OP_INCR_SAT,
        [XN_STENCIL_DECREMENT_SATURATION] = D3D11_STENCIL_OP_DECR_SAT,
        [XN_STENCIL_INVERT] = D3D11_STENCIL_OP_INVERT};
    return (D3D11_DEPTH_STENCILOP_DESC){operations[face.fail], operations[face.depth_fail],
                                        operations[face.pass], comparisons[face.function]};
}

static HRESULT make_depth_stencil(const xn_d11 *d11, xn_d11_pipeline *pipeline) {
    const xn_pipeline_desc *desc = &pipeline->desc;
    const D3D11_DEPTH_STENCIL_DESC info = {desc->depth_test,
                                           desc->depth_write ? D3D11_DEPTH_WRITE_MASK_ALL
                                                             : D3D11_DEPTH_WRITE_MASK_ZERO,
                                           comparisons[desc->depth_function],
                                           desc->stencil_test,
                                           desc->stencil_mask,
                                           desc->stencil_write_mask,
                                           describe_face(desc->front_stencil),
                                           describe_face(desc->back_stencil)};
    return ID3D11Device_CreateDepthStencilState(d11->device, &info,
                                                (ID3D11DepthStencilState **)&pipeline->depth_stencil.handle);
}

static HRESULT make_rasterizer(const xn_d11 *d11, xn_d11_pipeline *pipeline) {
    static const D3D11_CULL_MODE cull_modes[] = {[XN_CULL_NONE] = D3D11_CULL_NONE,
                                                 [XN_CULL_CLOCKWISE] = D3D11_CULL_FRONT,
                                                 [XN_CULL_COUNTER_CLOCKWISE] = D3D11_CULL_BACK};
    const xn_pipeline_desc *desc = &pipeline->desc;
    const D3D11_RASTERIZER_DESC info = {.FillMode = desc->wireframe ? D3D11_FILL_WIREFRAME : D3D11_FILL_SOLID,
                                        .CullMode = cull_modes[desc->cull_mode],
                                        .SlopeScaledDepthBias = desc->slope_scale_depth_bias,
                                        .DepthClipEnable = true,
                                        .ScissorEnable = true,
                                        .MultisampleEnable = desc->samples > 1 && !desc->covers_whole_pixels};
    return ID3D11Device_CreateRasterizerState(d11->device, &info,
                                              (ID3D11RasterizerState **)&pipeline->rasterizer.handle);
}

/* Each is set before the next is made, which may drop it. */
xn_result xn_d11_set_states(xn_d11 *d11) {
    const xn_d11_bindings *bound = &d11->bound;
    xn_d11_pipeline *pipeline = bound->pipeline;
    if (is_missing(d11, &pipeline->blend)) XN_TRY(keep(d11, make_blend(d11, pipeline), &pipeline->blend));
    ID3D11DeviceContext1_OMSetBlendState(d11->commands, pipeline->blend.handle, bound->blend_factor,
                                         pipeline->desc.sample_mask);
    if (is_missing(d11, &pipeline->depth_stencil))
        XN_TRY(keep(d11, make_depth_stencil(d11, pipeline), &pipeline->depth_stencil));
    ID3D11DeviceContext1_OMSetDepthStencilState(d11->commands, pipeline->depth_stencil.handle,
                                                bound->stencil_reference);
    if (is_missing(d11, &pipeline->rasterizer))
        XN_TRY(keep(d11, make_rasterizer(d11, pipeline), &pipeline->rasterizer));
    ID3D11DeviceContext1_RSSetState(d11->commands, pipeline->rasterizer.handle);
    return XN_OK;
}

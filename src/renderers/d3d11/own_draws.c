/* Mip generation and scaling to the window, as draws: Direct3D 11 has no blit, and GenerateMips leaves its
 * filter to the driver. */
#include "renderers/d3d11/d11.h"

static const char COVER_VIEWPORT[] =
    "void main(uint i : SV_VertexID, out float4 position : SV_Position, out float2 uv : TEXCOORD0) {\n"
    "    uv = float2(i == 1 ? 2 : 0, i == 2 ? 2 : 0);\n"
    "    position = float4(2 * uv.x - 1, 1 - 2 * uv.y, 0, 1);\n"
    "}\n";

static const char *const PIXEL_SHADERS[XN_D11_OWN_SHADERS] = {
    [XN_D11_SCALE] = "Texture2D source : register(t0);\n"
                     "SamplerState scaling : register(s0);\n"
                     "float4 main(float4 p : SV_Position, float2 uv : TEXCOORD0) : SV_Target {\n"
                     "    return float4(source.SampleLevel(scaling, uv, 0).rgb, 1);\n"
                     "}\n",
    [XN_D11_HALVE] = "Texture2DArray source : register(t0);\n"
                     "float4 fetch(uint2 p) { return source.Load(int4(p, 0, 0)); }\n"
                     "float4 main(float4 position : SV_Position) : SV_Target {\n"
                     "    uint3 size;\n"
                     "    source.GetDimensions(size.x, size.y, size.z);\n"
                     "    uint2 a = 2 * uint2(position.xy), b = min(a + 1, size.xy - 1);\n"
                     "    return 0.25 * ((fetch(a) + fetch(uint2(b.x, a.y))) +\n"
                     "                   (fetch(uint2(a.x, b.y)) + fetch(b)));\n"
                     "}\n"};

static xn_result use_shader(xn_d11 *d11, xn_d11_own_shader which) {
    if (!d11->own_shaders[which])
        XN_TRY(xn_d11_create_shader(d11,
                                    &(xn_shader_desc){"scaling", .vertex.code = COVER_VIEWPORT,
                                                      .fragment.code = PIXEL_SHADERS[which]},
                                    &d11->own_shaders[which]));
    const xn_d11_shader *shader = d11->own_shaders[which];
    ID3D11DeviceContext1 *commands = d11->commands;
    ID3D11DeviceContext1_IASetPrimitiveTopology(commands, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext1_IASetInputLayout(commands, NULL);
    ID3D11DeviceContext1_VSSetShader(commands, shader->stages[XN_D11_VERTEX].handle, NULL, 0);
    ID3D11DeviceContext1_PSSetShader(commands, shader->stages[XN_D11_PIXEL].handle, NULL, 0);
    ID3D11DeviceContext1_RSSetState(commands, NULL);
    ID3D11DeviceContext1_OMSetBlendState(commands, NULL, NULL, UINT32_MAX);
    return XN_OK;
}

static void cover(xn_d11 *d11, ID3D11ShaderResourceView *source, ID3D11RenderTargetView *target,
                  xn_rect area) {
    static ID3D11ShaderResourceView *const none;
    xn_d11_set_viewport(d11, (xn_viewport){area.x, area.y, area.width, area.height, 0, 1});
    ID3D11DeviceContext1_OMSetRenderTargets(d11->commands, 1, &target, NULL);
    ID3D11DeviceContext1_PSSetShaderResources(d11->commands, 0, 1, &source);
    ID3D11DeviceContext1_Draw(d11->commands, 3, 0);
    ID3D11DeviceContext1_PSSetShaderResources(d11->commands, 0, 1, &none);
    ID3D11DeviceContext1_OMSetRenderTargets(d11->commands, 0, NULL, NULL);
}

static xn_result draw_level(xn_d11 *d11, const xn_d11_texture *texture, int level, int face) {
    xn_d11_mip_step *step = &texture->mip_steps[xn_d11_subresource(texture, level, face)];
    const D3D11_SHADER_RESOURCE_VIEW_DESC above = {xn_d11_format(texture->desc.format),
                                                   D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
                                                   .Texture2DArray = {(UINT)level - 1, 1, (UINT)face, 1}};
    if (!step->above)
        XN_TRY(xn_d11_check(
            d11, ID3D11Device_CreateShaderResourceView(d11->device, texture->resource, &above, &step->above),
            "generating mips"));
    if (!step->target) XN_TRY(xn_d11_make_target(d11, texture, level, face, &step->target));
    cover(d11, step->above, step->target, xn_whole_level(&texture->desc, level, face).rect);
    return XN_OK;
}

xn_result xn_d11_generate_mips(xn_d11 *d11, xn_d11_texture *texture) {
    int levels = texture->desc.levels, faces = xn_faces_of(&texture->desc);
    if (!texture->mip_steps)
        texture->mip_steps =
            xn_allocate_zeroed(&d11->context, (size_t)(levels * faces) * sizeof(xn_d11_mip_step));
    if (!texture->mip_steps) return XN_OUT_OF_MEMORY;
    XN_TRY(use_shader(d11, XN_D11_HALVE));
    for (int level = 1; level < levels; level++)
        for (int face = 0; face < faces; face++) XN_TRY(draw_level(d11, texture, level, face));
    return XN_OK;
}

xn_result xn_d11_draw_scaled(xn_d11 *d11, const xn_presentation *presentation,
                             ID3D11RenderTargetView *window) {
    static const float black[] = {0, 0, 0, 1};
    bool linear = presentation->linear;
    const xn_sampler_desc desc = {.address = {XN_ADDRESS_CLAMP, XN_ADDRESS_CLAMP, XN_ADDRESS_CLAMP},
                                  .anisotropy = 1,
                                  .linear_min = linear,
                                  .linear_mag = linear};
    if (!d11->scaling_samplers[linear])
        XN_TRY(xn_d11_create_sampler(d11, &desc, &d11->scaling_samplers[linear]));
    ID3D11SamplerState *sampler;
    XN_TRY(xn_d11_get_sampler(d11, d11->scaling_samplers[linear], &sampler));
    XN_TRY(use_shader(d11, XN_D11_SCALE));
    ID3D11DeviceContext1_PSSetSamplers(d11->commands, 0, 1, &sampler);
    ID3D11DeviceContext1_ClearRenderTargetView(d11->commands, window, black);
    cover(d11, ((const xn_d11_texture *)presentation->texture)->view, window, presentation->destination);
    return XN_OK;
}

void xn_d11_free_own_draws(xn_d11 *d11) {
    for (xn_d11_own_shader which = 0; which < XN_D11_OWN_SHADERS; which++)
        if (d11->own_shaders[which]) xn_d11_destroy_shader(d11, d11->own_shaders[which]);
    for (size_t i = 0; i < XN_COUNT_OF(d11->scaling_samplers); i++)
        xn_release(&d11->context, d11->scaling_samplers[i]);
}

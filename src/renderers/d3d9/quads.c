/* The renderer's own draws: for clears that Direct3D cannot do, for mips, and for presenting. */
#include "base/texels.h"
#include "renderers/d3d9/d9.h"

#define OPERATION(name, operands) ((DWORD)D3DSIO_##name | (operands) << D3DSI_INSTLENGTH_SHIFT)
#define OPERAND(type)                                                                                        \
    (1u << 31 | ((DWORD)(type) << D3DSP_REGTYPE_SHIFT & D3DSP_REGTYPE_MASK) |                                \
     ((DWORD)(type) << D3DSP_REGTYPE_SHIFT2 & D3DSP_REGTYPE_MASK2))
/* Register 0 of a type. */
#define INTO(type) (OPERAND(D3DSPR_##type) | D3DSP_WRITEMASK_ALL)
#define FROM(type) (OPERAND(D3DSPR_##type) | D3DSP_NOSWIZZLE)

/* Model 2, since only that goes with vertices that are already in pixels. */
xn_result xn_d9_make_quad_code(xn_d9 *d9) {
    /* clang-format off */
    static const DWORD fill[] = {
        D3DPS_VERSION(2, 0),
        OPERATION(MOV, 2), INTO(COLOROUT), FROM(CONST),
        D3DSIO_END};
    static const DWORD copy[] = {
        D3DPS_VERSION(2, 0),
        OPERATION(DCL, 2), 1u << 31, OPERAND(D3DSPR_TEXTURE) | D3DSP_WRITEMASK_0 | D3DSP_WRITEMASK_1,
        OPERATION(DCL, 2), 1u << 31 | D3DSTT_2D, INTO(SAMPLER),
        OPERATION(TEX, 3), INTO(TEMP), FROM(TEXTURE), FROM(SAMPLER),
        OPERATION(MOV, 2), INTO(COLOROUT), FROM(TEMP),
        D3DSIO_END};
    /* clang-format on */
    XN_TRY(
        xn_d9_check(d9, XN_D9_CALL(d9->device, CreatePixelShader, fill, &d9->fill_code), "making a shader"));
    return xn_d9_check(d9, XN_D9_CALL(d9->device, CreatePixelShader, copy, &d9->copy_code),
                       "making a shader");
}

/* That also sets the viewport to all of it. */
void xn_d9_set_only_target(xn_d9 *d9, IDirect3DSurface9 *target) {
    XN_D9_CALL(d9->device, SetDepthStencilSurface, NULL);
    for (DWORD i = 1; i < d9->caps.NumSimultaneousRTs; i++) XN_D9_CALL(d9->device, SetRenderTarget, i, NULL);
    XN_D9_CALL(d9->device, SetRenderTarget, 0, target);
    xn_d9_set_state(d9, D3DRS_SCISSORTESTENABLE, FALSE);
    xn_d9_set_state(d9, D3DRS_SRGBWRITEENABLE, FALSE);
}

static xn_result draw_quad(xn_d9 *d9, IDirect3DPixelShader9 *code, xn_d9_quad quad, xn_format format) {
    static const xn_d9_state plain[] = {{D3DRS_CULLMODE, D3DCULL_NONE},
                                        {D3DRS_FILLMODE, D3DFILL_SOLID},
                                        {D3DRS_ZENABLE, FALSE},
                                        {D3DRS_STENCILENABLE, FALSE},
                                        {D3DRS_ALPHABLENDENABLE, FALSE},
                                        {D3DRS_COLORWRITEENABLE, XN_CHANNEL_ALL},
                                        {D3DRS_MULTISAMPLEMASK, UINT32_MAX}};
    for (size_t i = 0; i < XN_COUNT_OF(plain); i++) xn_d9_set_state(d9, plain[i].name, plain[i].value);
    xn_d9_set_state(d9, D3DRS_SRGBWRITEENABLE, quad.converts_srgb && xn_format_layouts[format].is_srgb);

    /* Direct3D 9 has its pixel centres at whole numbers. */
    float left = (float)quad.area.x - 0.5f, right = left + (float)quad.area.width;
    float top = (float)quad.area.y - 0.5f, bottom = top + (float)quad.area.height;
    const float corners[4][6] = {{left, top, 0, 1, quad.first.x, quad.first.y},
                                 {right, top, 0, 1, quad.last.x, quad.first.y},
                                 {left, bottom, 0, 1, quad.first.x, quad.last.y},
                                 {right, bottom, 0, 1, quad.last.x, quad.last.y}};
    XN_D9_CALL(d9->device, SetVertexShader, NULL);
    XN_D9_CALL(d9->device, SetPixelShader, code);
    XN_D9_CALL(d9->device, SetFVF, D3DFVF_XYZRHW | D3DFVF_TEX1);
    HRESULT status =
        XN_D9_CALL(d9->device, DrawPrimitiveUP, D3DPT_TRIANGLESTRIP, 2, corners, sizeof *corners);
    xn_d9_unbind(d9);
    return xn_d9_check(d9, status, "drawing");
}

/* Direct3D's clear takes only eight bits a channel. */
xn_result xn_d9_fill(xn_d9 *d9, const xn_attachment *attachment) {
    const xn_d9_texture *texture = attachment->texture;
    xn_format format = texture->desc.format;
    xn_d9_set_only_target(d9, xn_d9_surface_of(texture, 0, attachment->face));
    if (xn_d9_format(format, XN_DEPTH_FORMAT_NONE) == D3DFMT_A8R8G8B8) {
        xn_color color;
        xn_encode_texels(format == XN_FORMAT_COLOR_SRGB ? format : XN_FORMAT_COLOR, &attachment->clear_color,
                         1, &color);
        return xn_d9_check(d9,
                           XN_D9_CALL(d9->device, Clear, 0, NULL, D3DCLEAR_TARGET, xn_d9_color(color), 0, 0),
                           "clearing");
    }
    XN_D9_CALL(d9->device, SetPixelShaderConstantF, 0, &attachment->clear_color.x, 1);
    xn_rect beyond_all = {-1, -1, texture->desc.width + 2, texture->desc.height + 2};
    return draw_quad(d9, d9->fill_code, (xn_d9_quad){.area = beyond_all}, format);
}

xn_result xn_d9_draw_texture(xn_d9 *d9, xn_d9_texture *texture, xn_d9_quad quad) {
#define CLAMPED .address = {XN_ADDRESS_CLAMP, XN_ADDRESS_CLAMP, XN_ADDRESS_CLAMP}
    static const xn_sampler_desc point = {CLAMPED},
                                 linear = {CLAMPED, .linear_min = true, .linear_mag = true};
    XN_TRY(xn_d9_set_sampler(d9, 0, (xn_d9_sampling){texture, quad.linear ? &linear : &point}));
    if (!quad.converts_srgb) XN_D9_CALL(d9->device, SetSamplerState, 0, D3DSAMP_SRGBTEXTURE, FALSE);
    return draw_quad(d9, d9->copy_code, quad, texture->desc.format);
}

/* Textures and their views. */
#include "base/texels.h"
#include "renderers/d3d11/d11.h"

static const char MAKING_VIEW[] = "making a texture's view";

/* A depth format cannot be sampled, so such a texture has no type, and each view has its own. */
static DXGI_FORMAT resource_format(const xn_renderer_texture_desc *desc) {
    if (!desc->depth_format) return xn_d11_format(desc->format);
    xn_d11_depth_formats formats = xn_d11_depth_format(desc->depth_format);
    return desc->is_sampled ? formats.typeless : formats.attached;
}

/* Part of a compressed level may have to be written in place. */
static UINT staged_access(const xn_renderer_texture_desc *desc) {
    return D3D11_CPU_ACCESS_READ | (xn_format_block_side(desc->format) > 1 ? D3D11_CPU_ACCESS_WRITE : 0u);
}

xn_result xn_d11_make_resource(xn_d11 *d11, const xn_renderer_texture_desc *desc, UINT bind,
                               ID3D11Resource **resource) {
    const D3D11_TEXTURE2D_DESC flat = {
        .Width = (UINT)desc->width,
        .Height = (UINT)desc->height,
        .MipLevels = (UINT)desc->levels,
        .ArraySize = (UINT)xn_faces_of(desc),
        .Format = resource_format(desc),
        .SampleDesc.Count = (UINT)desc->samples,
        .Usage = bind ? D3D11_USAGE_DEFAULT : D3D11_USAGE_STAGING,
        .BindFlags = bind,
        .CPUAccessFlags = bind ? 0 : staged_access(desc),
        .MiscFlags = desc->kind == XN_TEXTURE_CUBE ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0};
    const D3D11_TEXTURE3D_DESC volume = {flat.Width,     flat.Height,         (UINT)desc->depth,
                                         flat.MipLevels, flat.Format,         flat.Usage,
                                         bind,           flat.CPUAccessFlags, 0};
    HRESULT status =
        desc->kind == XN_TEXTURE_VOLUME
            ? ID3D11Device_CreateTexture3D(d11->device, &volume, NULL, (ID3D11Texture3D **)resource)
            : ID3D11Device_CreateTexture2D(d11->device, &flat, NULL, (ID3D11Texture2D **)resource);
    return xn_d11_check(d11, status, "making a texture");
}

xn_result xn_d11_make_target(xn_d11 *d11, const xn_d11_texture *texture, int level, int face,
                             ID3D11RenderTargetView **view) {
    const xn_renderer_texture_desc *desc = &texture->desc;
    D3D11_RENDER_TARGET_VIEW_DESC info = {.Format = xn_d11_format(desc->format)};
    if (desc->kind == XN_TEXTURE_CUBE) {
        info.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DARRAY;
        info.Texture2DArray = (D3D11_TEX2D_ARRAY_RTV){(UINT)level, (UINT)face, 1};
    } else {
        info.ViewDimension =
            desc->samples > 1 ? D3D11_RTV_DIMENSION_TEXTURE2DMS : D3D11_RTV_DIMENSION_TEXTURE2D;
        info.Texture2D.MipSlice = (UINT)level;
    }
    return xn_d11_check(d11, ID3D11Device_CreateRenderTargetView(d11->device, texture->resource, &info, view),
                        MAKING_VIEW);
}

static xn_result fill_depth(xn_d11 *d11, xn_d11_texture *texture) {
    const xn_renderer_texture_desc *desc = &texture->desc;
    xn_d11_depth_formats formats = xn_d11_depth_format(desc->depth_format);
    XN_TRY(xn_d11_make_resource(
        d11, desc, D3D11_BIND_DEPTH_STENCIL | (desc->is_sampled ? D3D11_BIND_SHADER_RESOURCE : 0),
        &texture->resource));
    const D3D11_DEPTH_STENCIL_VIEW_DESC attached = {
        .Format = formats.attached,
        .ViewDimension = desc->samples > 1 ? D3D11_DSV_DIMENSION_TEXTURE2DMS : D3D11_DSV_DIMENSION_TEXTURE2D};
    const D3D11_SHADER_RESOURCE_VIEW_DESC sampled = {formats.sampled, D3D11_SRV_DIMENSION_TEXTURE2D,
                                                     .Texture2D.MipLevels = 1};
    HRESULT status =
        ID3D11Device_CreateDepthStencilView(d11->device, texture->resource, &attached, &texture->depth);
    if (SUCCEEDED(status) && desc->is_sampled)
        status =
            ID3D11Device_CreateShaderResourceView(d11->device, texture->resource, &sampled, &texture->view);
    return xn_d11_check(d11, status, MAKING_VIEW);
}

static UINT choose_bind_flags(const xn_renderer_texture_desc *desc) {
    return (desc->samples > 1 ? 0u : D3D11_BIND_SHADER_RESOURCE) |
           (desc->is_target ? D3D11_BIND_RENDER_TARGET : 0u) |
           (desc->is_storage ? D3D11_BIND_UNORDERED_ACCESS : 0u);
}

static xn_result fill_color(xn_d11 *d11, xn_d11_texture *texture) {
    const xn_renderer_texture_desc *desc = &texture->desc;
    XN_TRY(xn_d11_make_resource(d11, desc, choose_bind_flags(desc), &texture->resource));
    for (int face = 0; desc->is_target && face < xn_faces_of(desc); face++)
        XN_TRY(xn_d11_make_target(d11, texture, 0, face, &texture->targets[face]));
    if (desc->samples > 1) return XN_OK;
    D3D11_SHADER_RESOURCE_VIEW_DESC cube = {xn_d11_format(desc->format), D3D11_SRV_DIMENSION_TEXTURECUBE,
                                            .TextureCube.MipLevels = (UINT)desc->levels};
    HRESULT status = ID3D11Device_CreateShaderResourceView(
        d11->device, texture->resource, desc->kind == XN_TEXTURE_CUBE ? &cube : NULL, &texture->view);
    if (SUCCEEDED(status) && desc->is_storage)
        status =
            ID3D11Device_CreateUnorderedAccessView(d11->device, texture->resource, NULL, &texture->image);
    return xn_d11_check(d11, status, MAKING_VIEW);
}

xn_result xn_d11_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture) {
    xn_d11 *d11 = renderer;
    xn_d11_texture *made = xn_duplicate(&d11->context, &(xn_d11_texture){.desc = *desc}, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = desc->depth_format ? fill_depth(d11, made) : fill_color(d11, made);
    if (result == XN_OK)
        *texture = made;
    else
        xn_d11_destroy_texture(d11, made);
    return result;
}

void xn_d11_destroy_texture(void *renderer, void *texture) {
    xn_d11 *d11 = renderer;
    xn_d11_texture *dying = texture;
    for (int i = 0; dying->mip_steps && i < xn_faces_of(&dying->desc) * dying->desc.levels; i++) {
        xn_com_release(dying->mip_steps[i].above);
        xn_com_release(dying->mip_steps[i].target);
    }
    xn_release(&d11->context, dying->mip_steps);
    for (int face = 0; face < XN_CUBE_FACES; face++) xn_com_release(dying->targets[face]);
    xn_com_release(dying->image);
    xn_com_release(dying->depth);
    xn_com_release(dying->view);
    xn_com_release(dying->resource);
    xn_release(&d11->context, dying);
}

/* Textures, attachments and samplers. */
#include "renderers/d3d9/d9.h"

#include <string.h>

static HRESULT make_texture(xn_d9 *d9, const xn_renderer_texture_desc *desc, D3DPOOL pool,
                            IDirect3DBaseTexture9 **made) {
    UINT width = (UINT)desc->width, height = (UINT)desc->height, levels = (UINT)desc->levels;
    DWORD usage = desc->is_target ? D3DUSAGE_RENDERTARGET : 0;
    D3DFORMAT format = xn_d9_format(desc->format, XN_DEPTH_FORMAT_NONE);
    if (desc->kind == XN_TEXTURE_CUBE)
        return XN_D9_CALL(d9->device, CreateCubeTexture, width, levels, usage, format, pool,
                          (IDirect3DCubeTexture9 **)made, NULL);
    if (desc->kind == XN_TEXTURE_VOLUME)
        return XN_D9_CALL(d9->device, CreateVolumeTexture, width, height, (UINT)desc->depth, levels, usage,
                          format, pool, (IDirect3DVolumeTexture9 **)made, NULL);
    return XN_D9_CALL(d9->device, CreateTexture, width, height, levels, usage, format, pool,
                      (IDirect3DTexture9 **)made, NULL);
}

static HRESULT make_parts(xn_d9 *d9, xn_d9_texture *texture) {
    const xn_renderer_texture_desc *desc = &texture->desc;
    if (desc->depth_format || desc->samples > 1) {
        const IDirect3DDevice9ExVtbl *calls = d9->device->lpVtbl;
        return (desc->depth_format ? calls->CreateDepthStencilSurface : calls->CreateRenderTarget)(
            d9->device, (UINT)desc->width, (UINT)desc->height, xn_d9_format(desc->format, desc->depth_format),
            (D3DMULTISAMPLE_TYPE)(desc->samples > 1 ? desc->samples : 0), 0, FALSE, &texture->surface, NULL);
    }
    HRESULT status = make_texture(d9, desc, D3DPOOL_DEFAULT, &texture->sampled);
    return FAILED(status) || desc->is_target ? status
                                             : make_texture(d9, desc, D3DPOOL_SYSTEMMEM, &texture->copy);
}

xn_result xn_d9_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture) {
    xn_d9 *d9 = renderer;
    xn_d9_texture *made = xn_duplicate(&d9->context, &(xn_d9_texture){.desc = *desc}, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = xn_d9_check(d9, make_parts(d9, made), "making a texture");
    if (result == XN_OK)
        *texture = made;
    else
        xn_d9_destroy_texture(d9, made);
    return result;
}

void xn_d9_destroy_texture(void *renderer, void *texture) {
    for (xn_d9_texture *dying = texture, *next; dying; dying = next) {
        next = dying->mip_source;
        xn_com_release(dying->sampled);
        xn_com_release(dying->surface);
        xn_com_release(dying->copy);
        xn_release(&((xn_d9 *)renderer)->context, dying);
    }
}

IDirect3DSurface9 *xn_d9_surface_of(const xn_d9_texture *texture, int level, int face) {
    if (texture->surface) return texture->surface;
    IDirect3DSurface9 *surface = NULL;
    if (texture->desc.kind == XN_TEXTURE_CUBE)
        XN_D9_CALL((IDirect3DCubeTexture9 *)texture->sampled, GetCubeMapSurface, (D3DCUBEMAP_FACES)face,
                   (UINT)level, &surface);
    else
        XN_D9_CALL((IDirect3DTexture9 *)texture->sampled, GetSurfaceLevel, (UINT)level, &surface);
    xn_com_release(surface); /* it lives as long as its texture */
    return surface;
}

void xn_d9_destroy_sampler(void *renderer, void *sampler) {
    xn_d9 *d9 = renderer;
    /* Its address may come again. */
    memset((void *)d9->applied.sampler_states, 0, sizeof d9->applied.sampler_states);
    xn_release(&d9->context, sampler);
}

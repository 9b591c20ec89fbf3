/* Moving texels: uploads, downloads, resolves and mips. */
#include "base/texels.h"
#include "renderers/d3d9/d9.h"
#include "renderers/descs.h"

#include <string.h>

typedef enum direction { UPLOAD, DOWNLOAD } direction;

/* Between the contract's packed rows and locked ones. */
static void copy_rows(xn_format format, const xn_texture_region *region, D3DLOCKED_BOX locked, char *packed,
                      direction way) {
    int side = xn_format_block_side(format), width = region->rect.width;
    size_t row_size = xn_format_size(format, width, 1);
    for (ptrdiff_t z = 0; z < region->depth; z++)
        for (ptrdiff_t y = 0; y * side < region->rect.height; y++, packed += row_size) {
            char *row = (char *)locked.pBits + z * locked.SlicePitch + y * locked.RowPitch;
            char *from = way == UPLOAD ? packed : row, *to = way == UPLOAD ? row : packed;
            if (format == XN_FORMAT_COLOR || format == XN_FORMAT_COLOR_SRGB) /* the swap is its own inverse */
                xn_convert_texels(XN_FORMAT_COLOR, from, width, 1, XN_FORMAT_COLOR_BGRA, to);
            else
                memcpy(to, from, row_size);
        }
}

static HRESULT copy_in_surface(IDirect3DSurface9 *surface, xn_format format, const xn_texture_region *region,
                               void *packed, direction way) {
    RECT area = xn_d9_rect(region->rect);
    D3DLOCKED_RECT locked;
    HRESULT status = XN_D9_CALL(surface, LockRect, &locked, &area, way == UPLOAD ? 0 : D3DLOCK_READONLY);
    if (FAILED(status)) return status;
    copy_rows(format, region, (D3DLOCKED_BOX){locked.Pitch, 0, locked.pBits}, packed, way);
    return XN_D9_CALL(surface, UnlockRect);
}

static HRESULT copy_in_volume(const xn_d9_texture *texture, const xn_texture_region *region, void *packed,
                              direction way) {
    IDirect3DVolumeTexture9 *volume = (IDirect3DVolumeTexture9 *)texture->copy;
    RECT area = xn_d9_rect(region->rect);
    D3DBOX box = {(UINT)area.left,   (UINT)area.top,  (UINT)area.right,
                  (UINT)area.bottom, (UINT)region->z, (UINT)(region->z + region->depth)};
    D3DLOCKED_BOX locked;
    HRESULT status =
        XN_D9_CALL(volume, LockBox, (UINT)region->level, &locked, &box, way == UPLOAD ? 0 : D3DLOCK_READONLY);
    if (FAILED(status)) return status;
    copy_rows(texture->desc.format, region, locked, packed, way);
    return XN_D9_CALL(volume, UnlockBox, (UINT)region->level);
}

static HRESULT copy_in_system_memory(const xn_d9_texture *texture, const xn_texture_region *region,
                                     void *packed, direction way) {
    if (texture->desc.kind == XN_TEXTURE_VOLUME) return copy_in_volume(texture, region, packed, way);
    xn_d9_texture copy = {.desc = texture->desc, .sampled = texture->copy};
    return copy_in_surface(xn_d9_surface_of(&copy, region->level, region->face), texture->desc.format, region,
                           packed, way);
}

/* Direct3D sends on what was written, but keeps that record by itself only for level 0. */
static void note_written(xn_d9_texture *texture, const xn_texture_region *region) {
    texture->copy_is_newer = true;
    RECT area = xn_d9_rect(region->rect), *part = region->level ? NULL : &area;
    if (texture->desc.kind == XN_TEXTURE_2D)
        XN_D9_CALL((IDirect3DTexture9 *)texture->copy, AddDirtyRect, part);
    else if (texture->desc.kind == XN_TEXTURE_CUBE)
        XN_D9_CALL((IDirect3DCubeTexture9 *)texture->copy, AddDirtyRect, (D3DCUBEMAP_FACES)region->face,
                   part);
    else
        XN_D9_CALL((IDirect3DVolumeTexture9 *)texture->copy, AddDirtyBox, NULL);
}

static HRESULT fit_staging(xn_d9 *d9, IDirect3DSurface9 *level) {
    D3DSURFACE_DESC wanted, held = {0};
    XN_D9_CALL(level, GetDesc, &wanted);
    if (d9->staging) XN_D9_CALL(d9->staging, GetDesc, &held);
    if (held.Width == wanted.Width && held.Height == wanted.Height && held.Format == wanted.Format)
        return D3D_OK;
    xn_com_release(d9->staging);
    d9->staging = NULL;
    return XN_D9_CALL(d9->device, CreateOffscreenPlainSurface, wanted.Width, wanted.Height, wanted.Format,
                      D3DPOOL_SYSTEMMEM, &d9->staging, NULL);
}

static HRESULT copy_through_staging(xn_d9 *d9, const xn_d9_texture *target, const xn_texture_region *region,
                                    void *packed, direction way) {
    IDirect3DSurface9 *level = xn_d9_surface_of(target, region->level, region->face);
    HRESULT status = fit_staging(d9, level);
    if (SUCCEEDED(status) && way == DOWNLOAD)
        status = XN_D9_CALL(d9->device, GetRenderTargetData, level, d9->staging);
    if (SUCCEEDED(status)) status = copy_in_surface(d9->staging, target->desc.format, region, packed, way);
    if (FAILED(status) || way == DOWNLOAD) return status;
    RECT area = xn_d9_rect(region->rect);
    return XN_D9_CALL(d9->device, UpdateSurface, d9->staging, &area, level, (&(POINT){area.left, area.top}));
}

static HRESULT transfer(xn_d9 *d9, const xn_d9_texture *texture, const xn_texture_region *region,
                        void *packed, direction way) {
    return texture->copy ? copy_in_system_memory(texture, region, packed, way)
                         : copy_through_staging(d9, texture, region, packed, way);
}

xn_result xn_d9_upload(xn_d9 *d9, xn_d9_texture *texture, const xn_texture_region *region, void *bytes) {
    XN_TRY(xn_d9_check(d9, transfer(d9, texture, region, bytes, UPLOAD), "writing a texture"));
    if (texture->copy) note_written(texture, region);
    return XN_OK;
}

xn_result xn_d9_download(xn_d9 *d9, xn_d9_texture *texture, const xn_texture_region *region, void *bytes) {
    return xn_d9_check(d9, transfer(d9, texture, region, bytes, DOWNLOAD), "reading a texture");
}

xn_result xn_d9_copy_surface(xn_d9 *d9, IDirect3DSurface9 *from, IDirect3DSurface9 *to, const RECT *area) {
    return xn_d9_check(d9, XN_D9_CALL(d9->device, StretchRect, from, area, to, area, D3DTEXF_NONE),
                       "copying a target");
}

/* Direct3D's own mips cannot be read back, and a stretched copy would not decode sRGB. So each level is
 * drawn, from a copy, since no texture may be both sampled and drawn. */
static xn_result draw_level(xn_d9 *d9, xn_d9_texture *texture, int level, int face) {
    xn_rect above = xn_mip_source(&texture->desc, level).rect;
    xn_rect area = xn_whole_level(&texture->desc, level, face).rect;
    RECT copied = xn_d9_rect(above);
    XN_TRY(xn_d9_copy_surface(d9, xn_d9_surface_of(texture, level - 1, face),
                              xn_d9_surface_of(texture->mip_source, 0, 0), &copied));
    xn_d9_set_only_target(d9, xn_d9_surface_of(texture, level, face));
    xn_vec2 last = {(float)above.width / (float)texture->desc.width,
                    (float)above.height / (float)texture->desc.height};
    return xn_d9_draw_texture(
        d9, texture->mip_source,
        (xn_d9_quad){.area = area, .last = last, .linear = true, .converts_srgb = true});
}

xn_result xn_d9_generate_mips(xn_d9 *d9, xn_d9_texture *texture) {
    xn_renderer_texture_desc flat = texture->desc;
    flat.kind = XN_TEXTURE_2D;
    flat.levels = 1;
    if (!texture->mip_source) XN_TRY(xn_d9_create_texture(d9, &flat, (void **)&texture->mip_source));
    for (int face = 0; face < xn_faces_of(&texture->desc); face++)
        for (int level = 1; level < texture->desc.levels; level++)
            XN_TRY(draw_level(d9, texture, level, face));
    return XN_OK;
}

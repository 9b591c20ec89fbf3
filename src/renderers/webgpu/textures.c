/* Textures, their views, and samplers. */
#include "renderers/webgpu/wg.h"

enum { MOST_ANISOTROPY = 16, LAST_LEVEL = 32 };

static WGPUTextureUsage choose_usage(const xn_renderer_texture_desc *desc) {
    WGPUTextureUsage usage = desc->is_target || desc->depth_format ? WGPUTextureUsage_RenderAttachment : 0;
    if (desc->depth_format || desc->samples > 1)
        return usage | (desc->is_sampled ? WGPUTextureUsage_TextureBinding : 0);
    if (desc->is_storage) usage |= WGPUTextureUsage_StorageBinding;
    /* Presenting samples it, whether or not a shader will. */
    return usage | WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst;
}

WGPUTexture xn_wg_make_texture(xn_wg *wg, const xn_renderer_texture_desc *desc) {
    WGPUTextureDescriptor info = {
        .usage = choose_usage(desc),
        .dimension = desc->kind == XN_TEXTURE_VOLUME ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
        .size = {(uint32_t)desc->width, (uint32_t)desc->height, (uint32_t)(desc->depth * xn_faces_of(desc))},
        .format = desc->depth_format ? xn_wg_depth_format(desc->depth_format) : xn_wg_format(desc->format),
        .mipLevelCount = (uint32_t)desc->levels,
        .sampleCount = (uint32_t)desc->samples};
    /* Mips are drawn. */
    if (desc->levels > 1 && wg->mipped_formats >> desc->format & 1)
        info.usage |= WGPUTextureUsage_RenderAttachment;
    return wg->api.DeviceCreateTexture(wg->device, &info);
}

WGPUTextureView xn_wg_view_level(xn_wg *wg, const xn_wg_texture *texture, int level, int face) {
    const WGPUTextureViewDescriptor info = {.dimension = texture->desc.kind == XN_TEXTURE_VOLUME
                                                             ? WGPUTextureViewDimension_3D
                                                             : WGPUTextureViewDimension_2D,
                                            .baseMipLevel = (uint32_t)level,
                                            .mipLevelCount = 1,
                                            .baseArrayLayer = (uint32_t)face,
                                            .arrayLayerCount = 1,
                                            .aspect = WGPUTextureAspect_All};
    return wg->api.TextureCreateView(texture->handle, &info);
}

static void make_views(xn_wg *wg, xn_wg_texture *texture) {
    static const WGPUTextureViewDimension dimensions[] = {[XN_TEXTURE_2D] = WGPUTextureViewDimension_2D,
                                                          [XN_TEXTURE_CUBE] = WGPUTextureViewDimension_Cube,
                                                          [XN_TEXTURE_VOLUME] = WGPUTextureViewDimension_3D};
    const xn_renderer_texture_desc *desc = &texture->desc;
    const WGPUTextureViewDescriptor whole = {.dimension = dimensions[desc->kind],
                                             .mipLevelCount = (uint32_t)desc->levels,
                                             .arrayLayerCount = (uint32_t)xn_faces_of(desc),
                                             .aspect = desc->depth_format ? WGPUTextureAspect_DepthOnly
                                                                          : WGPUTextureAspect_All};
    if (desc->is_sampled) texture->view = wg->api.TextureCreateView(texture->handle, &whole);
    for (int face = 0; face < xn_faces_of(desc) && (desc->is_target || desc->is_storage); face++)
        texture->attachments[face] = xn_wg_view_level(wg, texture, 0, face);
}

xn_result xn_wg_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture) {
    xn_wg *wg = renderer;
    xn_wg_texture *made = xn_allocate(&wg->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    *made =
        (xn_wg_texture){.desc = *desc,
                        .handle = xn_wg_make_texture(wg, desc),
                        .is_unfiltered = desc->depth_format || !(wg->filtered_formats >> desc->format & 1)};
    make_views(wg, made);
    xn_result result = xn_wg_check(wg, "making a texture");
    if (result == XN_OK)
        *texture = made;
    else
        xn_wg_destroy_texture(wg, made);
    return result;
}

void xn_wg_destroy_texture(void *renderer, void *texture) {
    xn_wg *wg = renderer;
    xn_wg_texture *dying = texture;
    if (dying->cached_in == wg->generation) xn_wg_drop_groups(wg);
    for (int face = 0; face < XN_CUBE_FACES; face++) XN_WG_RELEASE(wg, TextureView, dying->attachments[face]);
    if (dying->spare_face) xn_wg_destroy_texture(wg, dying->spare_face);
    XN_WG_RELEASE(wg, TextureView, dying->view);
    wg->api.TextureRelease(dying->handle);
    xn_release(&wg->context, dying);
}

WGPUSampler xn_wg_make_sampler(xn_wg *wg, const xn_sampler_desc *desc) {
    static const WGPUAddressMode modes[] = {[XN_ADDRESS_WRAP] = WGPUAddressMode_Repeat,
                                            [XN_ADDRESS_CLAMP] = WGPUAddressMode_ClampToEdge,
                                            [XN_ADDRESS_MIRROR] = WGPUAddressMode_MirrorRepeat};
    const WGPUSamplerDescriptor info = {
        .addressModeU = modes[desc->address[0]],
        .addressModeV = modes[desc->address[1]],
        .addressModeW = modes[desc->address[2]],
        .magFilter = desc->linear_mag ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest,
        .minFilter = desc->linear_min ? WGPUFilterMode_Linear : WGPUFilterMode_Nearest,
        .mipmapFilter = desc->linear_mip ? WGPUMipmapFilterMode_Linear : WGPUMipmapFilterMode_Nearest,
        .lodMinClamp = (float)desc->min_level,
        .lodMaxClamp = LAST_LEVEL,
        .compare = xn_wg_comparison(desc->compare),
        .maxAnisotropy = (uint16_t)XN_CLAMP(desc->anisotropy, 1, MOST_ANISOTROPY)};
    return wg->api.DeviceCreateSampler(wg->device, &info);
}

xn_result xn_wg_create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler) {
    xn_wg *wg = renderer;
    WGPUSampler made = xn_wg_make_sampler(wg, desc);
    xn_result result = xn_wg_check(wg, "making a sampler");
    if (result == XN_OK)
        *sampler = made;
    else
        wg->api.SamplerRelease(made);
    return result;
}

void xn_wg_destroy_sampler(void *renderer, void *sampler) {
    xn_wg *wg = renderer;
    xn_wg_drop_groups(wg);
    wg->api.SamplerRelease(sampler);
}

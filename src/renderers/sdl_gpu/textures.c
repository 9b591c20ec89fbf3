/* Textures and samplers, and the commands on textures between passes. */
#include "renderers/sdl_gpu/sg.h"

static SDL_GPUTextureUsageFlags usage_of(const xn_renderer_texture_desc *desc) {
    if (desc->depth_format)
        return SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET |
               (desc->is_sampled ? SDL_GPU_TEXTUREUSAGE_SAMPLER : 0);
    /* A blit samples its source. */
    return (desc->samples == 1 ? SDL_GPU_TEXTUREUSAGE_SAMPLER : 0) |
           (desc->is_target ? SDL_GPU_TEXTUREUSAGE_COLOR_TARGET : 0) |
           (desc->is_storage ? SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_SIMULTANEOUS_READ_WRITE : 0);
}

xn_result xn_sg_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture) {
    xn_sg *sg = renderer;
    xn_sg_texture *made = xn_allocate(&sg->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    const SDL_GPUTextureCreateInfo info = {
        .type = desc->kind == XN_TEXTURE_CUBE     ? SDL_GPU_TEXTURETYPE_CUBE
                : desc->kind == XN_TEXTURE_VOLUME ? SDL_GPU_TEXTURETYPE_3D
                                                  : SDL_GPU_TEXTURETYPE_2D,
        .format = desc->depth_format ? sg->depth_formats[desc->depth_format] : xn_sg_format(desc->format),
        .usage = usage_of(desc),
        .width = (Uint32)desc->width,
        .height = (Uint32)desc->height,
        .layer_count_or_depth = (Uint32)(xn_faces_of(desc) * desc->depth),
        .num_levels = (Uint32)desc->levels,
        .sample_count = xn_sg_sample_count(desc->samples)};
    *made = (xn_sg_texture){sg->sdl->CreateGPUTexture(sg->device, &info), *desc};
    if (!made->handle) {
        xn_release(&sg->context, made);
        return xn_sg_fail(sg, "making a texture");
    }
    *texture = made;
    return XN_OK;
}

void xn_sg_destroy_texture(void *renderer, void *texture) {
    xn_sg *sg = renderer;
    sg->sdl->ReleaseGPUTexture(sg->device, ((xn_sg_texture *)texture)->handle);
    xn_release(&sg->context, texture);
}

xn_result xn_sg_create_sampler(void *renderer, const xn_sampler_desc *desc, void **sampler) {
    static const SDL_GPUSamplerAddressMode modes[] = {
        [XN_ADDRESS_WRAP] = SDL_GPU_SAMPLERADDRESSMODE_REPEAT,
        [XN_ADDRESS_CLAMP] = SDL_GPU_SAMPLERADDRESSMODE_CLAMP_TO_EDGE,
        [XN_ADDRESS_MIRROR] = SDL_GPU_SAMPLERADDRESSMODE_MIRRORED_REPEAT};
    xn_sg *sg = renderer;
    const SDL_GPUSamplerCreateInfo info = {
        .min_filter = desc->linear_min ? SDL_GPU_FILTER_LINEAR : SDL_GPU_FILTER_NEAREST,
        .mag_filter = desc->linear_mag ? SDL_GPU_FILTER_LINEAR : SDL_GPU_FILTER_NEAREST,
        .mipmap_mode =
            desc->linear_mip ? SDL_GPU_SAMPLERMIPMAPMODE_LINEAR : SDL_GPU_SAMPLERMIPMAPMODE_NEAREST,
        .address_mode_u = modes[desc->address[0]],
        .address_mode_v = modes[desc->address[1]],
        .address_mode_w = modes[desc->address[2]],
        .enable_anisotropy = desc->anisotropy > 1,
        .max_anisotropy = (float)desc->anisotropy,
        .enable_compare = desc->compare != 0,
        .compare_op = xn_sg_comparison(desc->compare),
        .min_lod = (float)desc->min_level,
        .max_lod = (float)XN_MAX(desc->min_level, 1000)};
    return (*sampler = sg->sdl->CreateGPUSampler(sg->device, &info)) ? XN_OK
                                                                     : xn_sg_fail(sg, "making a sampler");
}

void xn_sg_destroy_sampler(void *renderer, void *sampler) {
    xn_sg *sg = renderer;
    sg->sdl->ReleaseGPUSampler(sg->device, sampler);
}

xn_result xn_sg_transfer(xn_sg *sg, const xn_sg_texture *texture, const xn_texture_region *region,
                         const xn_buffer_range *range) {
    xn_sg_buffer *buffer = range->buffer;
    xn_rect rect = region->rect;
    const SDL_GPUTextureTransferInfo bytes = {buffer->transfer, .offset = (Uint32)range->offset};
    const SDL_GPUTextureRegion texels = {texture->handle,    (Uint32)region->level, (Uint32)region->face,
                                         (Uint32)rect.x,     (Uint32)rect.y,        (Uint32)region->z,
                                         (Uint32)rect.width, (Uint32)rect.height,   (Uint32)region->depth};
    if (buffer->kind == XN_BUFFER_READBACK) {
        sg->sdl->DownloadFromGPUTexture(xn_sg_copy_pass(sg), &texels, &bytes);
    } else {
        XN_TRY(xn_sg_stage_stream(sg, buffer));
        sg->sdl->UploadToGPUTexture(xn_sg_copy_pass(sg), &bytes, &texels, false);
    }
    return XN_OK;
}

/* SDL's own mip generation would stretch an odd side, where its last texel is to be left out. */
void xn_sg_generate_mips(xn_sg *sg, const xn_sg_texture *texture) {
    xn_sg_end_copies(sg);
    for (int level = 1; level < texture->desc.levels; level++) {
        xn_rect from = xn_mip_source(&texture->desc, level).rect,
                to = xn_whole_level(&texture->desc, level, 0).rect;
        for (Uint32 face = 0; face < (Uint32)xn_faces_of(&texture->desc); face++) {
            const SDL_GPUBlitInfo blit = {.source = {texture->handle, (Uint32)level - 1, face, 0, 0,
                                                     (Uint32)from.width, (Uint32)from.height},
                                          .destination = {texture->handle, (Uint32)level, face, 0, 0,
                                                          (Uint32)to.width, (Uint32)to.height},
                                          .load_op = SDL_GPU_LOADOP_DONT_CARE,
                                          .filter = SDL_GPU_FILTER_LINEAR};
            sg->sdl->BlitGPUTexture(sg->commands, &blit);
        }
    }
}

xn_result xn_sg_fit_scratch(xn_sg *sg, xn_sg_texture **scratch, int width, int height, xn_format format) {
    const xn_renderer_texture_desc *old = *scratch ? &(*scratch)->desc : NULL;
    if (old && old->width == width && old->height == height && old->format == format) return XN_OK;
    if (old) xn_sg_destroy_texture(sg, *scratch); /* SDL keeps it while it is in use */
    *scratch = NULL;
    const xn_renderer_texture_desc desc = {XN_TEXTURE_2D, width,        height,           .levels = 1,
                                           .depth = 1,    .samples = 1, .format = format, .is_target = true};
    return xn_sg_create_texture(sg, &desc, (void **)scratch);
}

/* SDL resolves only at the end of a pass, where lavapipe 22.3 writes face 0 whichever is named. */
xn_result xn_sg_resolve(xn_sg *sg, const xn_sg_texture *source, const xn_sg_texture *destination, int face) {
    const xn_renderer_texture_desc *desc = &source->desc;
    if (face) XN_TRY(xn_sg_fit_scratch(sg, &sg->resolved_face, desc->width, desc->height, desc->format));
    const SDL_GPUColorTargetInfo target = {.texture = source->handle,
                                           .load_op = SDL_GPU_LOADOP_LOAD,
                                           .store_op = SDL_GPU_STOREOP_RESOLVE_AND_STORE,
                                           .resolve_texture =
                                               (face ? sg->resolved_face : destination)->handle};
    xn_sg_end_copies(sg);
    sg->sdl->EndGPURenderPass(sg->sdl->BeginGPURenderPass(sg->commands, &target, 1, NULL));
    if (face)
        sg->sdl->CopyGPUTextureToTexture(
            xn_sg_copy_pass(sg), &(SDL_GPUTextureLocation){.texture = target.resolve_texture},
            &(SDL_GPUTextureLocation){destination->handle, .layer = (Uint32)face}, (Uint32)desc->width,
            (Uint32)desc->height, 1, false);
    return XN_OK;
}

/* What the device can do, in the contract's terms. SDL answers only for formats and sample counts. */
#include "base/texels.h"
#include "renderers/claims.h"
#include "renderers/sdl_gpu/sg.h"

static bool takes(const xn_sg *sg, SDL_GPUTextureFormat format, SDL_GPUTextureType type,
                  SDL_GPUTextureUsageFlags usage) {
    return sg->sdl->GPUTextureSupportsFormat(sg->device, format, type, SDL_GPU_TEXTUREUSAGE_SAMPLER | usage);
}

/* The counts that the format takes, as in `sample_counts`. */
static unsigned sample_counts(const xn_sg *sg, SDL_GPUTextureFormat format) {
    unsigned counts = 0;
    for (int samples = 2; samples <= 8; samples *= 2)
        if (sg->sdl->GPUTextureSupportsSampleCount(sg->device, format, xn_sg_sample_count(samples)))
            counts |= (unsigned)samples;
    return counts;
}

/* Every device has one of each pair. */
static void choose_depth_formats(xn_sg *sg, xn_renderer_caps *caps) {
    static const SDL_GPUTextureFormat choices[][2] = {
        [XN_DEPTH_FORMAT_16] = {SDL_GPU_TEXTUREFORMAT_D16_UNORM, SDL_GPU_TEXTUREFORMAT_D16_UNORM},
        [XN_DEPTH_FORMAT_24] = {SDL_GPU_TEXTUREFORMAT_D24_UNORM, SDL_GPU_TEXTUREFORMAT_D32_FLOAT},
        [XN_DEPTH_FORMAT_24_STENCIL_8] = {SDL_GPU_TEXTUREFORMAT_D24_UNORM_S8_UINT,
                                          SDL_GPU_TEXTUREFORMAT_D32_FLOAT_S8_UINT}};
    for (size_t i = XN_DEPTH_FORMAT_16; i < XN_COUNT_OF(choices); i++) {
        bool has_first =
            takes(sg, choices[i][0], SDL_GPU_TEXTURETYPE_2D, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET);
        sg->depth_formats[i] = choices[i][!has_first];
        caps->sample_counts &= sample_counts(sg, sg->depth_formats[i]);
    }
}

static uint16_t format_uses(const xn_sg *sg, xn_format format, unsigned counts) {
    SDL_GPUTextureFormat own = xn_sg_format(format);
    if (!takes(sg, own, SDL_GPU_TEXTURETYPE_2D, 0)) return 0;
    uint16_t uses = XN_USE_TEXTURE | XN_USE_LINEAR_FILTER;
    if (takes(sg, own, SDL_GPU_TEXTURETYPE_CUBE, 0)) uses |= XN_USE_CUBE;
    if (takes(sg, own, SDL_GPU_TEXTURETYPE_3D, 0)) uses |= XN_USE_VOLUME;
    if (xn_format_block_side(format) > 1) return uses;
    uses |= XN_USE_MIP_GENERATION;
    /* SDL makes these two by swizzling, which only sampling does. */
    if (format == XN_FORMAT_ALPHA8 || format == XN_FORMAT_BGRA4444 ||
        !takes(sg, own, SDL_GPU_TEXTURETYPE_2D, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET))
        return uses;
    uses |= XN_USE_TARGET;
    /* SDL cannot be asked what blends, and not every driver blends signed channels. */
    if (xn_format_layouts[format].encoding != XN_TEXELS_SNORM) uses |= XN_USE_BLEND;
    return (sample_counts(sg, own) & counts) == counts ? uses | XN_USE_MULTISAMPLE : uses;
}

static void report_formats(xn_sg *sg, xn_renderer_caps *caps) {
    caps->sample_counts = sample_counts(sg, xn_sg_format(XN_FORMAT_COLOR));
    choose_depth_formats(sg, caps);
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++)
        caps->formats[format] = format_uses(sg, format, caps->sample_counts);
    xn_claim_present_formats(caps, XN_USE_TARGET);
    xn_claim_all_compute_limits(caps);
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++)
        if (!takes(sg, xn_sg_format(format), SDL_GPU_TEXTURETYPE_2D,
                   SDL_GPU_TEXTUREUSAGE_COMPUTE_STORAGE_SIMULTANEOUS_READ_WRITE))
            caps->formats[format] &= (uint16_t)~XN_USE_STORAGE_IMAGE;
}

static void report_limits(xn_renderer_caps *caps) {
    int64_t *limits = caps->limits;
    caps->volume_side = 2048;
    limits[XN_LIMIT_TEXTURE_SIDE] = 16384;
    xn_claim_all_slots(limits);
    limits[XN_LIMIT_UNIFORM_BUFFER_SIZE] = XN_SG_UNIFORM_SIZE;
    limits[XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT] = 16;
    limits[XN_LIMIT_STORAGE_BUFFER_SIZE] = 1 << 27;
}

static void name_adapter(const xn_sg *sg, xn_renderer_caps *caps) {
    const xn_sdl *sdl = sg->sdl;
    const char *name = "a GPU";
    if (sdl->GetGPUDeviceProperties)
        name = sdl->GetStringProperty(sdl->GetGPUDeviceProperties(sg->device), "SDL.gpu.device.name", name);
    xn_sdl_name_adapter(sdl, name, sdl->GetGPUDeviceDriver(sg->device), caps->adapter, sizeof caps->adapter);
}

void xn_sg_report_caps(xn_sg *sg, xn_renderer_caps *caps) {
    name_adapter(sg, caps);
    caps->dialect = sg->shader_format == SDL_GPU_SHADERFORMAT_MSL ? XN_DIALECT_SDL_MSL : XN_DIALECT_SDL_SPIRV;
    caps->depth_sampling = caps->can_lose_context = true;
    caps->takes_first_vertex_for_flat = caps->lacks_instance_steps = caps->lacks_scaled_attributes = true;
    caps->generates_only_target_mips = true;
    xn_claim_usual_3d(caps);
    caps->capabilities[XN_CAP_OCCLUSION_QUERY] = false;
    caps->capabilities[XN_CAP_COMPUTE_SHADERS] = caps->capabilities[XN_CAP_INDIRECT_DRAW] = true;
    caps->features[XN_CAP_MULTISAMPLE_ANTIALIASING] =
        (xn_feature_info){XN_RESTRICTED, "it cannot be switched off for a draw, and takes no sample mask"};
    caps->caveats =
        "SDL_GPU has no occlusion queries, timers or sample masks.\n"
        "It reports no limits, so those given are a desktop GPU's.\n"
        "On Metal, and on Vulkan before SDL 3.4, a shader that reaches outside a storage buffer is "
        "not held within it.";
    report_formats(sg, caps);
    report_limits(caps);
}

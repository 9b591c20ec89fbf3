/* What the adapter can do, in the contract's terms. */
#include "base/texels.h"
#include "renderers/claims.h"
#include "renderers/d3d9/d9.h"

#include <string.h>

/* Many drivers have no format with red first, so Color is held with blue first. L8 and L16 would spread
 * their one channel over three. */
static const D3DFORMAT formats[XN_FORMAT_COUNT] = {[XN_FORMAT_COLOR] = D3DFMT_A8R8G8B8,
                                                   [XN_FORMAT_COLOR_SRGB] = D3DFMT_A8R8G8B8,
                                                   [XN_FORMAT_COLOR_BGRA] = D3DFMT_A8R8G8B8,
                                                   [XN_FORMAT_BGR565] = D3DFMT_R5G6B5,
                                                   [XN_FORMAT_BGRA5551] = D3DFMT_A1R5G5B5,
                                                   [XN_FORMAT_BGRA4444] = D3DFMT_A4R4G4B4,
                                                   [XN_FORMAT_DXT1] = D3DFMT_DXT1,
                                                   [XN_FORMAT_DXT3] = D3DFMT_DXT3,
                                                   [XN_FORMAT_DXT5] = D3DFMT_DXT5,
                                                   [XN_FORMAT_DXT5_SRGB] = D3DFMT_DXT5,
                                                   [XN_FORMAT_NORMALIZED_BYTE2] = D3DFMT_V8U8,
                                                   [XN_FORMAT_NORMALIZED_BYTE4] = D3DFMT_Q8W8V8U8,
                                                   [XN_FORMAT_RGBA1010102] = D3DFMT_A2B10G10R10,
                                                   [XN_FORMAT_RG32] = D3DFMT_G16R16,
                                                   [XN_FORMAT_RGBA64] = D3DFMT_A16B16G16R16,
                                                   [XN_FORMAT_ALPHA8] = D3DFMT_A8,
                                                   [XN_FORMAT_SINGLE] = D3DFMT_R32F,
                                                   [XN_FORMAT_VECTOR2] = D3DFMT_G32R32F,
                                                   [XN_FORMAT_VECTOR4] = D3DFMT_A32B32G32R32F,
                                                   [XN_FORMAT_HALF_SINGLE] = D3DFMT_R16F,
                                                   [XN_FORMAT_HALF_VECTOR2] = D3DFMT_G16R16F,
                                                   [XN_FORMAT_HALF_VECTOR4] = D3DFMT_A16B16G16R16F};

D3DFORMAT xn_d9_format(xn_format format, xn_depth_format depth_format) {
    static const D3DFORMAT depth_formats[] = {[XN_DEPTH_FORMAT_16] = D3DFMT_D16,
                                              [XN_DEPTH_FORMAT_24] = D3DFMT_D24X8,
                                              [XN_DEPTH_FORMAT_24_STENCIL_8] = D3DFMT_D24S8};
    return depth_format ? depth_formats[depth_format] : formats[format];
}

static bool takes(const xn_d9 *d9, xn_format format, D3DRESOURCETYPE type, DWORD usage) {
    if (xn_format_layouts[format].is_srgb)
        usage |= D3DUSAGE_QUERY_SRGBREAD | (usage & D3DUSAGE_RENDERTARGET ? D3DUSAGE_QUERY_SRGBWRITE : 0);
    return formats[format] && XN_D9_CALL(d9->api, CheckDeviceFormat, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL,
                                         D3DFMT_X8R8G8B8, usage, type, formats[format]) == D3D_OK;
}

static unsigned sample_counts(const xn_d9 *d9, D3DFORMAT format) {
    unsigned counts = 0;
    for (unsigned count = 2; count <= 8; count *= 2)
        if (SUCCEEDED(XN_D9_CALL(d9->api, CheckDeviceMultiSampleType, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL,
                                 format, TRUE, (D3DMULTISAMPLE_TYPE)count, NULL)))
            counts |= count;
    return counts;
}

static unsigned target_uses(const xn_d9 *d9, xn_format format, unsigned counts) {
    const DWORD target = D3DUSAGE_RENDERTARGET;
    if (xn_format_block_side(format) > 1 || !takes(d9, format, D3DRTYPE_TEXTURE, target) ||
        !takes(d9, format, D3DRTYPE_CUBETEXTURE, target))
        return 0;
    /* A resolve would average sRGB without decoding it, and older adapters blend it so. */
    bool is_srgb = xn_format_layouts[format].is_srgb;
    bool blends = takes(d9, format, D3DRTYPE_TEXTURE, target | D3DUSAGE_QUERY_POSTPIXELSHADER_BLENDING) &&
                  (!is_srgb || d9->caps.PrimitiveMiscCaps & D3DPMISCCAPS_POSTBLENDSRGBCONVERT);
    bool multisamples = !is_srgb && (sample_counts(d9, formats[format]) & counts) == counts;
    return XN_USE_TARGET | (blends ? XN_USE_BLEND : 0) | (multisamples ? XN_USE_MULTISAMPLE : 0);
}

static uint16_t format_uses(const xn_d9 *d9, xn_format format, unsigned counts) {
    if (!takes(d9, format, D3DRTYPE_TEXTURE, 0)) return 0;
    unsigned uses = XN_USE_TEXTURE | target_uses(d9, format, counts);
    if (takes(d9, format, D3DRTYPE_CUBETEXTURE, 0)) uses |= XN_USE_CUBE;
    if (takes(d9, format, D3DRTYPE_VOLUMETEXTURE, 0)) uses |= XN_USE_VOLUME;
    if (takes(d9, format, D3DRTYPE_TEXTURE, D3DUSAGE_QUERY_FILTER)) uses |= XN_USE_LINEAR_FILTER;
    if (xn_format_block_side(format) == 1 && (uses & XN_USE_LINEAR_FILTER || !(uses & XN_USE_TARGET)))
        uses |= XN_USE_MIP_GENERATION;
    return (uint16_t)uses;
}

static void report_formats(xn_d9 *d9, xn_renderer_caps *caps) {
    caps->sample_counts = sample_counts(d9, formats[XN_FORMAT_COLOR]);
    for (xn_depth_format depth = XN_DEPTH_FORMAT_16; depth <= XN_DEPTH_FORMAT_24_STENCIL_8; depth++)
        caps->sample_counts &= sample_counts(d9, xn_d9_format(XN_FORMAT_COLOR, depth));
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++) {
        unsigned uses = caps->formats[format] = format_uses(d9, format, caps->sample_counts);
        if (uses & XN_USE_TARGET && uses & XN_USE_LINEAR_FILTER) caps->present_formats |= 1u << format;
        if (takes(d9, format, D3DRTYPE_TEXTURE, D3DUSAGE_QUERY_VERTEXTEXTURE))
            d9->vertex_texture_formats |= 1u << format;
    }
    caps->volume_side = (int)d9->caps.MaxVolumeExtent;
    caps->needs_whole_blocks = caps->generates_only_target_mips = true;
}

static void report_limits(const xn_d9 *d9, int64_t *limits) {
    const D3DCAPS9 *has = &d9->caps;
    xn_claim_all_slots(limits);
    limits[XN_LIMIT_TEXTURE_SIDE] = XN_MIN(has->MaxTextureWidth, has->MaxTextureHeight);
    limits[XN_LIMIT_VERTEX_STREAMS] = (int64_t)has->MaxStreams - (XN_D9_STREAMS - XN_MAX_VERTEX_STREAMS);
    limits[XN_LIMIT_COLOR_ATTACHMENTS] = has->NumSimultaneousRTs;
    limits[XN_LIMIT_UNIFORM_BUFFER_SIZE] = INT32_MAX; /* only what a shader reads takes registers */
    limits[XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT] = sizeof(xn_vec4);
    if (d9->tick_rate)
        limits[XN_LIMIT_TIMESTAMP_PERIOD] = (int64_t)xn_ticks_to_nanoseconds(1000, d9->tick_rate);
}

#define SEAMS "nothing is filtered across a cube's edges"

static void allow_for_wine(xn_renderer_caps *caps) {
    caps->features[XN_CAP_THREE_D].note = SEAMS ", and under Wine textureLod counts from max_mip_level";
    /* It draws into this format with eight bits a channel, which gives another picture. */
    caps->formats[XN_FORMAT_BGR565] &= (uint16_t)~(XN_USE_TARGET | XN_USE_BLEND | XN_USE_MULTISAMPLE);
    caps->present_formats &= ~(1u << XN_FORMAT_BGR565);
}

void xn_d9_report_caps(xn_d9 *d9, xn_renderer_caps *caps) {
    D3DADAPTER_IDENTIFIER9 adapter = {0};
    XN_D9_CALL(d9->api, GetAdapterIdentifier, D3DADAPTER_DEFAULT, 0, &adapter);
    xn_name_direct3d_adapter(caps, adapter.Description, "shader model 3");
    caps->dialect = XN_DIALECT_D3D9_BYTECODE;
    caps->can_lose_context = true;
    caps->lacks_instance_steps = true; /* the API has a divider, but drivers ignore it */

    const DWORD separate_targets = D3DPMISCCAPS_INDEPENDENTWRITEMASKS | D3DPMISCCAPS_MRTINDEPENDENTBITDEPTHS |
                                   D3DPMISCCAPS_MRTPOSTPIXELSHADERBLENDING;
    xn_claim_usual_3d(caps);
    bool *has = caps->capabilities;
    has[XN_CAP_MULTIPLE_RENDER_TARGETS] = (d9->caps.PrimitiveMiscCaps & separate_targets) == separate_targets;
    has[XN_CAP_ANISOTROPIC_FILTERING] = d9->caps.TextureFilterCaps & D3DPTFILTERCAPS_MINFANISOTROPIC;
    has[XN_CAP_OCCLUSION_QUERY] = XN_D9_CALL(d9->device, CreateQuery, D3DQUERYTYPE_OCCLUSION, NULL) == D3D_OK;
    caps->features[XN_CAP_THREE_D] = (xn_feature_info){XN_RESTRICTED, SEAMS};
    caps->features[XN_CAP_CUSTOM_EFFECTS] = (xn_feature_info){
        XN_RESTRICTED, "an effect must fit shader model 3, which has no flat varyings, shadow samplers, "
                       "gl_PointCoord, 32-bit integers, or unbounded loops that nest or sample"};
    caps->caveats =
        "Direct3D 9 has no compute, cannot sample a depth buffer, and has no 32-bit integer vertices.\n"
        "An sRGB target cannot be multisampled, nor drawn together with one that is not sRGB.\n"
        "A shader's loop with no constant bound ends after 65,025 rounds, or after 255 if it takes "
        "derivatives "
        "or the shader nests loops over two deep.\n"
        "A shader's integers are floats: they are exact up to 16,777,216, and do not wrap.";
    report_limits(d9, caps->limits);
    report_formats(d9, caps);
    if (!strncmp(caps->adapter, "Wine", strlen("Wine"))) allow_for_wine(caps);
}

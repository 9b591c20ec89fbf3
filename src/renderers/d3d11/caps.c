/* What the adapter can do, in the contract's terms. */
#include "base/texels.h"
#include "renderers/claims.h"
#include "renderers/d3d11/d11.h"

static const uint64_t PICOSECONDS = 1000000000000;

static void report_limits(int64_t *limits) {
    limits[XN_LIMIT_TEXTURE_SIDE] = D3D11_REQ_TEXTURE2D_U_OR_V_DIMENSION;
    xn_claim_all_slots(limits);
    limits[XN_LIMIT_UNIFORM_BUFFER_SIZE] = D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT * sizeof(xn_vec4);
    limits[XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT] = XN_D11_UNIFORM_ALIGNMENT;
    limits[XN_LIMIT_VERTEX_STORAGE_BINDINGS] = XN_MAX_STORAGE_SLOTS;
    limits[XN_LIMIT_COMPUTE_STORAGE_BINDINGS] = XN_MAX_COMPUTE_STORAGE_SLOTS;
    limits[XN_LIMIT_STORAGE_IMAGES] = XN_MAX_IMAGE_SLOTS;
    limits[XN_LIMIT_STORAGE_BUFFER_SIZE] = sizeof(uint32_t) << D3D11_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP;
    limits[XN_LIMIT_STORAGE_BUFFER_ALIGNMENT] = D3D11_RAW_UAV_SRV_BYTE_ALIGNMENT;
    limits[XN_LIMIT_WORK_GROUP_INVOCATIONS] = D3D11_CS_THREAD_GROUP_MAX_THREADS_PER_GROUP;
    limits[XN_LIMIT_WORK_GROUP_SIZE_X] = D3D11_CS_THREAD_GROUP_MAX_X;
    limits[XN_LIMIT_WORK_GROUP_SIZE_Y] = D3D11_CS_THREAD_GROUP_MAX_Y;
    limits[XN_LIMIT_WORK_GROUP_SIZE_Z] = D3D11_CS_THREAD_GROUP_MAX_Z;
    for (int axis = 0; axis < 3; axis++)
        limits[XN_LIMIT_WORK_GROUP_COUNT_X + axis] = D3D11_CS_DISPATCH_MAX_THREAD_GROUPS_PER_DIMENSION;
}

/* Few adapters have more than 8 samples in their widest formats. */
static unsigned sample_counts(const xn_d11 *d11, DXGI_FORMAT format) {
    unsigned counts = 0;
    for (UINT count = 2; count <= 8; count *= 2) {
        UINT qualities = 0;
        ID3D11Device_CheckMultisampleQualityLevels(d11->device, format, count, &qualities);
        if (qualities) counts |= count;
    }
    return counts;
}

static uint16_t format_uses(const xn_d11 *d11, DXGI_FORMAT format, unsigned needed_counts) {
    static const struct {
        UINT needs;
        uint16_t uses;
    } rules[] = {{D3D11_FORMAT_SUPPORT_TEXTURE2D | D3D11_FORMAT_SUPPORT_SHADER_LOAD, XN_USE_TEXTURE},
                 {D3D11_FORMAT_SUPPORT_TEXTURECUBE | D3D11_FORMAT_SUPPORT_SHADER_LOAD, XN_USE_CUBE},
                 {D3D11_FORMAT_SUPPORT_TEXTURE3D | D3D11_FORMAT_SUPPORT_SHADER_LOAD, XN_USE_VOLUME},
                 {D3D11_FORMAT_SUPPORT_SHADER_SAMPLE, XN_USE_LINEAR_FILTER},
                 {D3D11_FORMAT_SUPPORT_RENDER_TARGET, XN_USE_TARGET},
                 {D3D11_FORMAT_SUPPORT_BLENDABLE, XN_USE_BLEND}};
    UINT has = xn_d11_format_support(d11, format);
    uint16_t uses = 0;
    for (size_t i = 0; i < XN_COUNT_OF(rules); i++)
        if ((has & rules[i].needs) == rules[i].needs) uses |= rules[i].uses;
    /* Each of these formats resolves wherever it has samples. */
    if (uses & XN_USE_TARGET && !(needed_counts & ~sample_counts(d11, format))) uses |= XN_USE_MULTISAMPLE;
    return uses;
}

static void report_formats(const xn_d11 *d11, xn_renderer_caps *caps) {
    caps->sample_counts = sample_counts(d11, xn_d11_format(XN_FORMAT_COLOR)) &
                          sample_counts(d11, xn_d11_depth_format(XN_DEPTH_FORMAT_16).attached) &
                          sample_counts(d11, xn_d11_depth_format(XN_DEPTH_FORMAT_24).attached);
    caps->volume_side = D3D11_REQ_TEXTURE3D_U_V_OR_W_DIMENSION;
    caps->depth_sampling = true;
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++) {
        caps->formats[format] = format_uses(d11, xn_d11_format(format), caps->sample_counts);
        if (xn_format_block_side(format) == 1)
            caps->formats[format] |= XN_USE_MIP_GENERATION;
        else
            caps->formats[format] &= (uint16_t)~XN_USE_VOLUME; /* Wine loses their contents */
    }
    xn_claim_present_formats(caps, XN_USE_LINEAR_FILTER);
    /* Wine draws nothing into it. The front end's stand-in gives the same picture. */
    caps->formats[XN_FORMAT_ALPHA8] &= (uint16_t)~(XN_USE_TARGET | XN_USE_BLEND | XN_USE_MULTISAMPLE);
    xn_claim_storage_images(caps); /* every adapter writes them */
}

static void report_adapter(const xn_d11 *d11, xn_renderer_caps *caps) {
    char name[3 * XN_COUNT_OF(d11->adapter.desc.Description)] = "";
    WideCharToMultiByte(CP_UTF8, 0, d11->adapter.desc.Description, -1, name, sizeof name, NULL, NULL);
    bool is_later = ID3D11Device_GetFeatureLevel(d11->device) > D3D_FEATURE_LEVEL_11_0;
    xn_name_direct3d_adapter(caps, name, is_later ? "feature level 11_1" : "feature level 11_0");
}

/* Wine 10's compiler has none of these. */
static bool compiles_cooperation(void) {
    return xn_d11_compiles("RWBuffer<uint> words; groupshared uint sum;"
                           "[numthreads(2, 1, 1)] void main() {"
                           "    sum = 0; GroupMemoryBarrierWithGroupSync(); InterlockedAdd(words[0], sum);"
                           "}",
                           "cs_5_0");
}

xn_result xn_d11_report_caps(xn_d11 *d11, xn_renderer_caps *caps) {
    report_adapter(d11, caps);
    caps->dialect = XN_DIALECT_HLSL_5;
    caps->can_lose_context = true;
    caps->takes_first_vertex_for_flat = caps->lacks_scaled_attributes = true;
    caps->needs_whole_blocks = caps->generates_only_target_mips = true;
    xn_claim_usual_3d(caps);
    caps->capabilities[XN_CAP_COMPUTE_SHADERS] = caps->capabilities[XN_CAP_INDIRECT_DRAW] = true;
    caps->features[XN_CAP_MULTISAMPLE_ANTIALIASING] =
        (xn_feature_info){XN_RESTRICTED, "it cannot be switched off for a draw of triangles or points"};
    caps->features[XN_CAP_CUSTOM_EFFECTS] = (xn_feature_info){XN_RESTRICTED, "there is no gl_PointCoord"};
    if (!compiles_cooperation())
        caps->features[XN_CAP_COMPUTE_SHADERS] =
            (xn_feature_info){XN_RESTRICTED, "the HLSL compiler here refuses barriers and atomics"};
    report_limits(caps->limits);
    report_formats(d11, caps);
    uint64_t frequency;
    XN_TRY(xn_d11_ticks_per_second(d11, &frequency));
    if (frequency) caps->limits[XN_LIMIT_TIMESTAMP_PERIOD] = (int64_t)(PICOSECONDS / frequency);
    return XN_OK;
}

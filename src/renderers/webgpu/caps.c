/* What the adapter can do, in the contract's terms. wgpu-native answers no question about a format, so what
 * WebGPU does not promise is tried. */
#include "base/texels.h"
#include "renderers/claims.h"
#include "renderers/webgpu/wg.h"

#include <stdio.h>

static void report_limits(const WGPULimits *has, int64_t *limits) {
    limits[XN_LIMIT_TEXTURE_SIDE] = has->maxTextureDimension2D;
    limits[XN_LIMIT_VERTEX_STREAMS] = has->maxVertexBuffers - 1; /* one is the stream of zeros */
    limits[XN_LIMIT_VERTEX_INPUT_BINDINGS] = has->maxVertexBuffers;
    limits[XN_LIMIT_VERTEX_ATTRIBUTES] = has->maxVertexAttributes;
    limits[XN_LIMIT_COLOR_ATTACHMENTS] = has->maxColorAttachments;
    limits[XN_LIMIT_SAMPLED_TEXTURES] =
        XN_MIN(has->maxSampledTexturesPerShaderStage, has->maxSamplersPerShaderStage);
    limits[XN_LIMIT_UNIFORM_BUFFER_SIZE] = (int64_t)has->maxUniformBufferBindingSize;
    limits[XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT] = has->minUniformBufferOffsetAlignment;
    limits[XN_LIMIT_VERTEX_STORAGE_BINDINGS] = limits[XN_LIMIT_COMPUTE_STORAGE_BINDINGS] =
        has->maxStorageBuffersPerShaderStage;
    limits[XN_LIMIT_STORAGE_IMAGES] = has->maxStorageTexturesPerShaderStage;
    limits[XN_LIMIT_STORAGE_BUFFER_SIZE] =
        (int64_t)XN_MIN(has->maxStorageBufferBindingSize, has->maxBufferSize);
    limits[XN_LIMIT_STORAGE_BUFFER_ALIGNMENT] = has->minStorageBufferOffsetAlignment;
    limits[XN_LIMIT_WORK_GROUP_INVOCATIONS] = has->maxComputeInvocationsPerWorkgroup;
    limits[XN_LIMIT_WORK_GROUP_COUNT_X] = limits[XN_LIMIT_WORK_GROUP_COUNT_Y] =
        limits[XN_LIMIT_WORK_GROUP_COUNT_Z] = has->maxComputeWorkgroupsPerDimension;
    limits[XN_LIMIT_WORK_GROUP_SIZE_X] = has->maxComputeWorkgroupSizeX;
    limits[XN_LIMIT_WORK_GROUP_SIZE_Y] = has->maxComputeWorkgroupSizeY;
    limits[XN_LIMIT_WORK_GROUP_SIZE_Z] = has->maxComputeWorkgroupSizeZ;
}

static xn_renderer_texture_desc small_texture(xn_format format, bool is_target) {
    return (xn_renderer_texture_desc){.width = 8,
                                      .height = 8,
                                      .levels = 1,
                                      .depth = 1,
                                      .samples = 1,
                                      .format = format,
                                      .is_target = is_target,
                                      .is_sampled = !is_target};
}

static bool takes_texture(xn_wg *wg, xn_renderer_texture_desc desc) {
    wg->api.TextureRelease(xn_wg_make_texture(wg, &desc));
    return xn_wg_accepted(wg);
}

/* Those of `counts` that it takes. */
static unsigned takes_samples(xn_wg *wg, xn_format format, xn_depth_format depth_format, unsigned counts) {
    xn_renderer_texture_desc desc = small_texture(format, true);
    desc.depth_format = depth_format;
    for (desc.samples = 2; desc.samples <= 8; desc.samples *= 2)
        if (counts & (unsigned)desc.samples && !takes_texture(wg, desc)) counts &= ~(unsigned)desc.samples;
    return counts;
}

static bool takes_blending(xn_wg *wg, xn_format format) {
    const WGPUBlendComponent add = {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_One};
    const WGPUColorTargetState target = {.format = xn_wg_format(format),
                                         .blend = &(WGPUBlendState){add, add}};
    wg->api.RenderPipelineRelease(xn_wg_make_fill(wg, &target));
    return xn_wg_accepted(wg);
}

static uint16_t format_uses(xn_wg *wg, xn_format format, unsigned sample_counts) {
    const xn_format_layout *layout = &xn_format_layouts[format];
    if (!xn_wg_format(format) || !takes_texture(wg, small_texture(format, false))) return 0;
    uint16_t uses = XN_USE_TEXTURE | XN_USE_CUBE | XN_USE_LINEAR_FILTER;
    if (layout->encoding == XN_TEXELS_BLOCKS) return uses;
    uses |= XN_USE_VOLUME;
    if (layout->encoding == XN_TEXELS_FLOAT && !xn_wg_has_feature(wg, WGPUFeatureName_Float32Filterable))
        uses &= (uint16_t)~XN_USE_LINEAR_FILTER;
    if (!takes_texture(wg, small_texture(format, true))) return uses;
    bool must_blend =
        layout->encoding == XN_TEXELS_HALF || (layout->encoding == XN_TEXELS_UNORM && layout->bits[0] < 16);
    if (must_blend || takes_blending(wg, format)) uses |= XN_USE_BLEND;
    if (uses & XN_USE_LINEAR_FILTER) uses |= XN_USE_MIP_GENERATION;
    if (takes_samples(wg, format, 0, sample_counts) == sample_counts) uses |= XN_USE_MULTISAMPLE;
    return uses | XN_USE_TARGET;
}

static void report_formats(xn_wg *wg, xn_renderer_caps *caps) {
    caps->sample_counts = 2 | 4 | 8;
    for (xn_depth_format depth = 0; depth <= XN_DEPTH_FORMAT_24_STENCIL_8; depth++)
        caps->sample_counts = takes_samples(wg, XN_FORMAT_COLOR, depth, caps->sample_counts);
    caps->volume_side = (int)wg->limits.maxTextureDimension3D;
    caps->depth_sampling = true;
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++) {
        uint16_t uses = caps->formats[format] = format_uses(wg, format, caps->sample_counts);
        if (uses & XN_USE_LINEAR_FILTER) wg->filtered_formats |= 1u << format;
        if (uses & XN_USE_MIP_GENERATION) wg->mipped_formats |= 1u << format;
    }
    xn_claim_present_formats(caps, XN_USE_MIP_GENERATION); /* the targets that filter */
    xn_claim_storage_images(caps);
}

static xn_result draw_counted(xn_wg *wg, xn_wg_texture *target, xn_wg_query *query) {
    WGPURenderPipeline fill =
        xn_wg_make_fill(wg, &(WGPUColorTargetState){.format = xn_wg_format(XN_FORMAT_COLOR)});
    xn_wg_begin_pass(wg, &(xn_pass){.color_count = 1, .colors = {{.texture = target, .clear = true}}});
    wg->api.RenderPassEncoderSetPipeline(wg->bound.draws, fill);
    wg->api.RenderPassEncoderSetScissorRect(wg->bound.draws, 1, 2, 5, 3);
    xn_wg_begin_query(wg, query);
    wg->api.RenderPassEncoderDraw(wg->bound.draws, 3, 1, 0, 0);
    wg->api.RenderPassEncoderEndOcclusionQuery(wg->bound.draws);
    xn_wg_end_pass(wg);
    wg->api.RenderPipelineRelease(fill);
    return xn_wg_flush(wg);
}

/* WebGPU promises only to tell whether any sample passed. Many adapters count them all the same. */
static xn_result try_counting(xn_wg *wg, bool *counts) {
    const xn_renderer_texture_desc desc = small_texture(XN_FORMAT_COLOR, true);
    void *target = NULL, *query = NULL;
    uint64_t samples = 0;
    xn_result result = xn_wg_create_texture(wg, &desc, &target);
    if (result == XN_OK) result = xn_wg_create_query(wg, &query);
    if (result == XN_OK) result = draw_counted(wg, target, query);
    if (result == XN_OK) result = xn_wg_read_query(wg, query, &samples);
    if (query) xn_wg_destroy_query(wg, query);
    if (target) xn_wg_destroy_texture(wg, target);
    *counts = samples == 15;
    return result;
}

static void name_adapter(const xn_wg *wg, xn_renderer_caps *caps) {
    WGPUAdapterInfo info = {0};
    wg->api.AdapterGetInfo(wg->adapter, &info);
    snprintf(caps->adapter, sizeof caps->adapter, "%.*s, through %s", (int)XN_MIN(info.device.length, 96),
             info.device.data ? info.device.data : "",
             info.backendType == WGPUBackendType_Metal   ? "Metal"
             : info.backendType == WGPUBackendType_D3D12 ? "Direct3D 12"
                                                         : "Vulkan");
    wg->api.AdapterInfoFreeMembers(info);
}

xn_result xn_wg_report_caps(xn_wg *wg, xn_renderer_caps *caps) {
    name_adapter(wg, caps);
    caps->dialect = XN_DIALECT_WEBGPU_SPIRV;
    caps->can_lose_context = true;
    caps->takes_first_vertex_for_flat = caps->lacks_instance_steps = true;
    caps->lacks_scaled_attributes = caps->needs_whole_blocks = true;

    bool *has = caps->capabilities;
    xn_claim_usual_3d(caps);
    has[XN_CAP_COMPUTE_SHADERS] = wg->limits.maxComputeWorkgroupStorageSize >= XN_MAX_SHARED_SIZE;
    has[XN_CAP_INDIRECT_DRAW] = xn_wg_has_feature(wg, WGPUFeatureName_IndirectFirstInstance);
    has[XN_CAP_WIREFRAME] = xn_wg_has_feature(wg, WGPUNativeFeature_PolygonModeLine);
    XN_TRY(try_counting(wg, &has[XN_CAP_OCCLUSION_QUERY]));
    if (!has[XN_CAP_OCCLUSION_QUERY])
        caps->features[XN_CAP_OCCLUSION_QUERY].note = "the adapter tells only whether any sample passed";
    caps->features[XN_CAP_MULTISAMPLE_ANTIALIASING] =
        (xn_feature_info){XN_RESTRICTED, "it cannot be switched off for a draw"};
    caps->features[XN_CAP_COMPUTE_SHADERS] =
        (xn_feature_info){XN_RESTRICTED, "atomicCompSwap is refused, since wgpu 27 aborts on it"};
    caps->features[XN_CAP_CUSTOM_EFFECTS] = (xn_feature_info){
        XN_RESTRICTED, "what wgpu cannot translate is refused, such as a return from a switch in a loop"};
    caps->caveats =
        "wgpu aborts if it first learns of a lost device while it submits, waits or sets up a window.";
    report_limits(&wg->limits, caps->limits);
    if (xn_wg_has_feature(wg, WGPUFeatureName_TimestampQuery))
        caps->limits[XN_LIMIT_TIMESTAMP_PERIOD] =
            (int64_t)(wg->api.QueueGetTimestampPeriod(wg->queue) * 1000);
    report_formats(wg, caps);
    return xn_wg_check(wg, "trying formats");
}

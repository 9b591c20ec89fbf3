/* What the adapter can do, in the contract's terms. */
#include "renderers/claims.h"
#include "renderers/vulkan/vk.h"

#include <stdio.h>

static void report_limits(const VkPhysicalDeviceLimits *has, int64_t *limits) {
    limits[XN_LIMIT_TEXTURE_SIDE] = XN_MIN(XN_MIN(has->maxImageDimension2D, has->maxImageDimensionCube),
                                           XN_MIN(has->maxFramebufferWidth, has->maxFramebufferHeight));
    limits[XN_LIMIT_VERTEX_STREAMS] = has->maxVertexInputBindings - 1; /* one is the stream of zeros */
    limits[XN_LIMIT_VERTEX_INPUT_BINDINGS] = has->maxVertexInputBindings;
    limits[XN_LIMIT_VERTEX_ATTRIBUTES] = has->maxVertexInputAttributes;
    limits[XN_LIMIT_COLOR_ATTACHMENTS] = has->maxColorAttachments;
    limits[XN_LIMIT_SAMPLED_TEXTURES] =
        XN_MIN(has->maxPerStageDescriptorSamplers, has->maxPerStageDescriptorSampledImages);
    limits[XN_LIMIT_UNIFORM_BUFFER_SIZE] = has->maxUniformBufferRange;
    limits[XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT] = (int64_t)has->minUniformBufferOffsetAlignment;
    limits[XN_LIMIT_VERTEX_STORAGE_BINDINGS] = limits[XN_LIMIT_COMPUTE_STORAGE_BINDINGS] =
        has->maxPerStageDescriptorStorageBuffers;
    limits[XN_LIMIT_STORAGE_IMAGES] = has->maxPerStageDescriptorStorageImages;
    limits[XN_LIMIT_STORAGE_BUFFER_SIZE] = has->maxStorageBufferRange;
    limits[XN_LIMIT_STORAGE_BUFFER_ALIGNMENT] = (int64_t)has->minStorageBufferOffsetAlignment;
    limits[XN_LIMIT_WORK_GROUP_INVOCATIONS] = has->maxComputeWorkGroupInvocations;
    for (int axis = 0; axis < 3; axis++) {
        limits[XN_LIMIT_WORK_GROUP_COUNT_X + axis] = has->maxComputeWorkGroupCount[axis];
        limits[XN_LIMIT_WORK_GROUP_SIZE_X + axis] = has->maxComputeWorkGroupSize[axis];
    }
}

static bool takes_samples(const xn_vk *vk, VkFormat format, VkSampleCountFlags counts) {
    VkImageFormatProperties has;
    return vkGetPhysicalDeviceImageFormatProperties(
               vk->adapter.handle, format, VK_IMAGE_TYPE_2D, VK_IMAGE_TILING_OPTIMAL,
               VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                   VK_IMAGE_USAGE_TRANSFER_DST_BIT,
               0, &has) == VK_SUCCESS &&
           (has.sampleCounts & counts) == counts;
}

static uint16_t format_uses(const xn_vk *vk, xn_format format, VkSampleCountFlags sample_counts) {
    static const struct {
        VkFormatFeatureFlags needs;
        uint16_t uses;
    } rules[] = {{VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, XN_USE_TEXTURE | XN_USE_CUBE | XN_USE_VOLUME},
                 {VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT, XN_USE_LINEAR_FILTER},
                 {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT, XN_USE_TARGET},
                 {VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT, XN_USE_BLEND},
                 {VK_FORMAT_FEATURE_BLIT_SRC_BIT | VK_FORMAT_FEATURE_BLIT_DST_BIT |
                      VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT,
                  XN_USE_MIP_GENERATION}};
    VkFormatFeatureFlags has = xn_vk_format_properties(vk, xn_vk_format(format)).optimalTilingFeatures;
    /* Its one channel is red to Vulkan, and only sampling can move it. */
    if (format == XN_FORMAT_ALPHA8) has &= ~(VkFormatFeatureFlags)VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT;
    uint16_t uses = 0;
    for (size_t i = 0; i < XN_COUNT_OF(rules); i++)
        if ((has & rules[i].needs) == rules[i].needs) uses |= rules[i].uses;
    if (uses & XN_USE_TARGET && takes_samples(vk, xn_vk_format(format), sample_counts))
        uses |= XN_USE_MULTISAMPLE;
    return uses;
}

static void report_formats(const xn_vk *vk, xn_renderer_caps *caps) {
    const VkPhysicalDeviceLimits *limits = &vk->adapter.properties.limits;
    /* Few adapters have more than 8 samples in their widest formats. */
    caps->sample_counts = limits->framebufferColorSampleCounts & limits->framebufferDepthSampleCounts &
                          limits->framebufferStencilSampleCounts & (2 | 4 | 8);
    caps->volume_side = (int)limits->maxImageDimension3D;
    caps->depth_sampling = true;
    for (xn_depth_format depth = XN_DEPTH_FORMAT_16; depth <= XN_DEPTH_FORMAT_24_STENCIL_8; depth++)
        if (!(xn_vk_format_properties(vk, xn_vk_depth_format(vk, depth)).optimalTilingFeatures &
              VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT))
            caps->depth_sampling = false;
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++)
        caps->formats[format] = format_uses(vk, format, caps->sample_counts);
    xn_claim_present_formats(caps, XN_USE_MIP_GENERATION); /* those that blit */
    xn_claim_storage_images(caps);
}

/* Every adapter reads the other types. */
static bool reads_scaled_attributes(const xn_vk *vk) {
    return xn_vk_format_properties(vk, VK_FORMAT_R8G8B8A8_USCALED).bufferFeatures &
           xn_vk_format_properties(vk, VK_FORMAT_R16G16_SSCALED).bufferFeatures &
           xn_vk_format_properties(vk, VK_FORMAT_R16G16B16A16_SSCALED).bufferFeatures &
           VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT;
}

void xn_vk_report_caps(const xn_vk *vk, xn_renderer_caps *caps) {
    const VkPhysicalDeviceProperties *properties = &vk->adapter.properties;
    const VkPhysicalDeviceFeatures *features = &vk->adapter.features;
    snprintf(caps->adapter, sizeof caps->adapter, "%.96s, Vulkan %u.%u.%u", properties->deviceName,
             VK_API_VERSION_MAJOR(properties->apiVersion), VK_API_VERSION_MINOR(properties->apiVersion),
             VK_API_VERSION_PATCH(properties->apiVersion));
    caps->dialect = XN_DIALECT_SPIRV;
    caps->can_lose_context = true;
    caps->takes_first_vertex_for_flat = !vk->adapter.takes_last_vertex;
    caps->lacks_instance_steps = !vk->adapter.has_divisors;
    caps->lacks_scaled_attributes = !reads_scaled_attributes(vk);

    bool *has = caps->capabilities;
    xn_claim_usual_3d(caps);
    has[XN_CAP_MULTIPLE_RENDER_TARGETS] = features->independentBlend;
    has[XN_CAP_COMPUTE_SHADERS] = properties->limits.maxComputeSharedMemorySize >= XN_MAX_SHARED_SIZE;
    has[XN_CAP_INDIRECT_DRAW] = features->drawIndirectFirstInstance && vk->adapter.bounds_indices;
    if (!has[XN_CAP_INDIRECT_DRAW])
        caps->features[XN_CAP_INDIRECT_DRAW].note =
            "it needs drawIndirectFirstInstance and robustBufferAccess2";
    has[XN_CAP_WIREFRAME] = features->fillModeNonSolid;
    has[XN_CAP_ANISOTROPIC_FILTERING] = features->samplerAnisotropy;
    has[XN_CAP_OCCLUSION_QUERY] = features->occlusionQueryPrecise;
    caps->features[XN_CAP_MULTISAMPLE_ANTIALIASING] =
        (xn_feature_info){XN_RESTRICTED, "it cannot be switched off for a draw of triangles or points"};
    report_limits(&properties->limits, caps->limits);
    if (vk->adapter.timestamp_bits)
        caps->limits[XN_LIMIT_TIMESTAMP_PERIOD] = (int64_t)(properties->limits.timestampPeriod * 1000);
    report_formats(vk, caps);
}

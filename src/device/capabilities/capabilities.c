#include "device/capabilities/formats.h"
#include "device/device.h"
#include "shader/compile.h"

/* A sprite record holds texel coordinates in 16 bits. */
enum { LARGEST_TEXTURE_SIDE = 16384 };

const char *xn_capability_name(xn_capability capability) {
    static const char *const names[XN_CAP_COUNT] = {"ThreeD",
                                                    "DepthStencilBuffer",
                                                    "StencilBuffer",
                                                    "MultiSampleAntiAliasing",
                                                    "MultipleRenderTargets",
                                                    "AnisotropicFiltering",
                                                    "WireFrame",
                                                    "OcclusionQuery",
                                                    "CustomEffects",
                                                    "CompiledEffects",
                                                    "Texture3D",
                                                    "MultiStreamVertexInput",
                                                    "Instancing",
                                                    "AdditiveBlending",
                                                    "FloatRenderTargets",
                                                    "HalfFloatRenderTargets",
                                                    "HalfFloatTextureLinearFiltering",
                                                    "ComputeShaders",
                                                    "IndirectDraw"};
    return (unsigned)capability < XN_CAP_COUNT ? names[capability] : NULL;
}

const char *xn_limit_name(xn_limit limit) {
    static const char *const names[XN_LIMIT_COUNT] = {"TextureSide",
                                                      "VertexStreams",
                                                      "VertexAttributes",
                                                      "ColorAttachments",
                                                      "SampledTextures",
                                                      "UniformBufferSize",
                                                      "UniformBufferAlignment",
                                                      "VertexStorageBindings",
                                                      "TextureArrayLayers",
                                                      "VertexInputBindings",
                                                      "StorageImages",
                                                      "StorageBufferSize",
                                                      "StorageBufferAlignment",
                                                      "ComputeStorageBindings",
                                                      "WorkGroupCountX",
                                                      "WorkGroupCountY",
                                                      "WorkGroupCountZ",
                                                      "WorkGroupSizeX",
                                                      "WorkGroupSizeY",
                                                      "WorkGroupSizeZ",
                                                      "WorkGroupInvocations",
                                                      "TimestampPeriod"};
    return (unsigned)limit < XN_LIMIT_COUNT ? names[limit] : NULL;
}

static void settle_limit(xn_renderer_caps *caps, xn_limit limit, int64_t if_unstated, int64_t most) {
    caps->limits[limit] = caps->limits[limit] > 0 ? XN_MIN(caps->limits[limit], most) : if_unstated;
}

static void settle_compute(xn_device *device) {
    xn_renderer_caps *caps = &device->caps;
    const xn_renderer_functions *functions = device->functions;
    bool computes = caps->capabilities[XN_CAP_COMPUTE_SHADERS] &= caps->capabilities[XN_CAP_CUSTOM_EFFECTS];
    caps->capabilities[XN_CAP_INDIRECT_DRAW] &= computes && caps->capabilities[XN_CAP_INSTANCING];
    /* The software renderer reaches each of these, so it runs whatever another does. */
    static const int64_t most[XN_LIMIT_COUNT] = {[XN_LIMIT_STORAGE_IMAGES] = XN_MAX_IMAGE_SLOTS,
                                                 [XN_LIMIT_STORAGE_BUFFER_SIZE] = 1 << 30,
                                                 [XN_LIMIT_STORAGE_BUFFER_ALIGNMENT] = INT32_MAX,
                                                 [XN_LIMIT_COMPUTE_STORAGE_BINDINGS] =
                                                     XN_MAX_COMPUTE_STORAGE_SLOTS,
                                                 [XN_LIMIT_WORK_GROUP_COUNT_X] = 65535,
                                                 [XN_LIMIT_WORK_GROUP_COUNT_Y] = 65535,
                                                 [XN_LIMIT_WORK_GROUP_COUNT_Z] = 65535,
                                                 [XN_LIMIT_WORK_GROUP_SIZE_X] = 1024,
                                                 [XN_LIMIT_WORK_GROUP_SIZE_Y] = 1024,
                                                 [XN_LIMIT_WORK_GROUP_SIZE_Z] = 64,
                                                 [XN_LIMIT_WORK_GROUP_INVOCATIONS] = 1024};
    for (xn_limit limit = XN_LIMIT_STORAGE_IMAGES; limit <= XN_LIMIT_WORK_GROUP_INVOCATIONS; limit++)
        settle_limit(caps, limit, 0, computes ? most[limit] : 0);
    for (int format = 0; !caps->limits[XN_LIMIT_STORAGE_IMAGES] && format < XN_FORMAT_COUNT; format++)
        caps->formats[format] &= (uint16_t)~XN_USE_STORAGE_IMAGE;
    if (!functions->create_timestamp || !functions->destroy_query || !functions->read_query)
        caps->limits[XN_LIMIT_TIMESTAMP_PERIOD] = 0;
}

void xn_settle_capabilities(xn_device *device) {
    xn_renderer_caps *caps = &device->caps;
    const xn_renderer_functions *functions = device->functions;
    bool *has = caps->capabilities;
    caps->adapter[sizeof caps->adapter - 1] = '\0';
    if ((unsigned)caps->dialect >= XN_DIALECT_COUNT || !functions->create_shader ||
        !functions->destroy_shader)
        caps->dialect = XN_DIALECT_NONE;

    has[XN_CAP_THREE_D] &= caps->dialect != XN_DIALECT_NONE;
    has[XN_CAP_CUSTOM_EFFECTS] &= caps->dialect != XN_DIALECT_NONE;
    has[XN_CAP_OCCLUSION_QUERY] &=
        functions->create_query && functions->destroy_query && functions->read_query;
    has[XN_CAP_MULTI_STREAM_VERTEX_INPUT] &= caps->limits[XN_LIMIT_VERTEX_STREAMS] > 1;
    has[XN_CAP_COMPILED_EFFECTS] = has[XN_CAP_CUSTOM_EFFECTS] && xn_can_compile_d3d9();
    device->restates_draws = caps->takes_first_vertex_for_flat || caps->lacks_instance_steps ||
                             caps->lacks_scaled_attributes || xn_has_outline_forms(caps->dialect);
    xn_settle_formats(device);
    settle_compute(device);

    settle_limit(caps, XN_LIMIT_TEXTURE_SIDE, 2048, LARGEST_TEXTURE_SIDE);
    settle_limit(caps, XN_LIMIT_VERTEX_STREAMS, has[XN_CAP_THREE_D],
                 has[XN_CAP_MULTI_STREAM_VERTEX_INPUT] ? XN_MAX_VERTEX_STREAMS : 1);
    caps->limits[XN_LIMIT_VERTEX_INPUT_BINDINGS] = caps->limits[XN_LIMIT_VERTEX_STREAMS];
    caps->limits[XN_LIMIT_TEXTURE_ARRAY_LAYERS] = 0; /* no call makes an array */
    settle_limit(caps, XN_LIMIT_VERTEX_ATTRIBUTES, has[XN_CAP_THREE_D] ? 8 : 0, XN_MAX_ATTRIBUTES);
    settle_limit(caps, XN_LIMIT_COLOR_ATTACHMENTS, 1,
                 has[XN_CAP_MULTIPLE_RENDER_TARGETS] ? XN_MAX_TARGETS : 1);
    settle_limit(caps, XN_LIMIT_SAMPLED_TEXTURES, 1, XN_MAX_TEXTURE_SLOTS);
    settle_limit(caps, XN_LIMIT_UNIFORM_BUFFER_SIZE, 16384, 65536);
    settle_limit(caps, XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT, 256, INT32_MAX);
    settle_limit(caps, XN_LIMIT_VERTEX_STORAGE_BINDINGS, 0, XN_MAX_STORAGE_SLOTS);
}

xn_result xn_require_capability(xn_device *device, xn_capability capability) {
    if (XN_UNLIKELY(device->xna_profile && !xn_xna_profile_allows(device->xna_profile, capability)))
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "the %s profile lacks the capability %s",
                       xn_xna_profile_name(device->xna_profile), xn_capability_name(capability));
    if (device->caps.capabilities[capability]) return XN_OK;
    return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "renderer '%s' lacks the capability %s",
                   device->renderer_desc->name, xn_capability_name(capability));
}

bool xn_device_supports(xn_device *device, xn_capability capability) {
    return XN_ENTER(device) == XN_OK && xn_capability_name(capability) &&
           device->caps.capabilities[capability] && xn_xna_profile_allows(device->xna_profile, capability);
}

bool xn_device_supports_format(xn_device *device, xn_format format, unsigned uses) {
    return XN_ENTER(device) == XN_OK && xn_format_name(format) &&
           (xn_format_uses(device, format) & xn_xna_profile_format_uses(device->xna_profile, format) &
            uses) == uses;
}

int64_t xn_device_limit(xn_device *device, xn_limit limit) {
    if (XN_ENTER(device) != XN_OK || !xn_limit_name(limit)) return 0;
    int64_t allowed = xn_xna_profile_limit(device->xna_profile, limit);
    return XN_MIN(device->caps.limits[limit], allowed);
}

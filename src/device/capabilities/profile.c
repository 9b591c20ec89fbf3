/* Gathers what a device can do into its capability profile. */
#include "device/capabilities/profile_text.h"
#include "device/device.h"
#include "shader/compile.h"

typedef struct cached_profile {
    xn_capability_profile profile;
    char *texts[XN_PROFILE_STYLE_COUNT];
} cached_profile;

const char *xn_feature_name(xn_feature feature) {
    static const char *const names[XN_FEATURE_COUNT - (int)XN_CAP_COUNT] = {
        "EffectExecution", "VolumeSampling",     "BaseInstance", "ComputeImageBinding", "GpuTimers",
        "ShadowSampling",  "ImageBasedLighting", "SourceGlsl",   "SourceGlslEs",        "SourceVulkanGlsl",
        "SourceHlsl",      "SourceMsl",          "SourceWgsl"};
    if ((unsigned)feature < XN_CAP_COUNT) return xn_capability_name((xn_capability)feature);
    return (unsigned)feature < XN_FEATURE_COUNT ? names[(int)feature - XN_CAP_COUNT] : NULL;
}

static xn_feature_info verdict(bool works) {
    return (xn_feature_info){works ? XN_SUPPORTED : XN_UNSUPPORTED, NULL};
}

static xn_feature_info source_verdict(xn_device *device) {
    if (!xn_device_supports(device, XN_CAP_CUSTOM_EFFECTS)) return verdict(false);
    if (xn_compiler_is_installed()) return verdict(true);
    return (xn_feature_info){XN_RESTRICTED,
                             "the shader compiler is not installed, so compile effect files ahead of time"};
}

/* What follows from the entry points, capabilities and formats; unknown where only the renderer knows. */
static xn_feature_info derive_feature(xn_device *device, int feature) {
    bool runs_effects = xn_device_supports(device, XN_CAP_CUSTOM_EFFECTS) &&
                        device->renderer_desc->category != XN_CATEGORY_DIAGNOSTIC;
    if (feature < XN_CAP_COUNT) return verdict(xn_device_supports(device, (xn_capability)feature));
    switch (feature) {
    case XN_FEATURE_EFFECT_EXECUTION: return verdict(runs_effects);
    case XN_FEATURE_VOLUME_SAMPLING:
        return verdict(runs_effects && xn_device_supports(device, XN_CAP_TEXTURE_3D));
    case XN_FEATURE_SHADOW_SAMPLING: return verdict(device->caps.depth_sampling);
    case XN_FEATURE_IMAGE_BASED_LIGHTING:
        return verdict(runs_effects && xn_device_supports_format(device, XN_FORMAT_HALF_VECTOR4,
                                                                 XN_USE_CUBE | XN_USE_LINEAR_FILTER));
    case XN_FEATURE_BASE_INSTANCE: return verdict(xn_device_supports(device, XN_CAP_INSTANCING));
    case XN_FEATURE_GPU_TIMERS: return verdict(xn_device_limit(device, XN_LIMIT_TIMESTAMP_PERIOD));
    case XN_FEATURE_COMPUTE_IMAGE_BINDING:
        return verdict(xn_device_supports(device, XN_CAP_COMPUTE_SHADERS) &&
                       xn_device_limit(device, XN_LIMIT_STORAGE_IMAGES));
    case XN_FEATURE_SOURCE_GLSL:
    case XN_FEATURE_SOURCE_GLSL_ES:
    case XN_FEATURE_SOURCE_VULKAN_GLSL:
    case XN_FEATURE_SOURCE_HLSL: return source_verdict(device);
    case XN_FEATURE_SOURCE_MSL:
    case XN_FEATURE_SOURCE_WGSL:
        return (xn_feature_info){XN_UNSUPPORTED, "the shader compiler does not read it"};
    default: return (xn_feature_info){XN_SUPPORT_UNKNOWN, NULL};
    }
}

/* A renderer can restrict or explain a derived verdict, but never contradict it. */
static xn_feature_info describe_feature(xn_device *device, int feature) {
    xn_feature_info info = derive_feature(device, feature), stated = device->caps.features[feature];
    bool renderer_decides = info.support == XN_SUPPORT_UNKNOWN && (unsigned)stated.support <= XN_RESTRICTED;
    if (renderer_decides || (info.support == XN_SUPPORTED && stated.support == XN_RESTRICTED))
        info.support = stated.support;
    if (feature < XN_CAP_COUNT && !xn_xna_profile_allows(device->xna_profile, (xn_capability)feature))
        info.note = "the device's XNA profile leaves it out";
    if (!info.note) info.note = stated.note ? stated.note : "";
    return info;
}

static xn_limit_info describe_limit(xn_device *device, xn_limit limit) {
    int64_t value = xn_device_limit(device, limit);
    /* The front end always settles these, so for them 0 means none. */
    bool is_settled = limit <= XN_LIMIT_VERTEX_INPUT_BINDINGS;
    return (xn_limit_info){value > 0 || is_settled, value};
}

static xn_format_support describe_format(xn_device *device, xn_format format) {
    static const struct {
        unsigned uses, abilities;
    } grants[] = {{XN_USE_TEXTURE, XN_CAN_STORE | XN_CAN_SAMPLE | XN_CAN_COPY_TO | XN_CAN_MIP},
                  {XN_USE_LINEAR_FILTER, XN_CAN_FILTER},
                  {XN_USE_TARGET, XN_CAN_RENDER},
                  {XN_USE_TARGET | XN_USE_BLEND, XN_CAN_BLEND},
                  {XN_USE_TARGET | XN_USE_MULTISAMPLE, XN_CAN_MULTISAMPLE},
                  {XN_USE_MIP_GENERATION, XN_CAN_GENERATE_MIPS},
                  {XN_USE_CUBE, XN_CAN_CUBE},
                  {XN_USE_VOLUME, XN_CAN_VOLUME},
                  {XN_USE_STORAGE_IMAGE, XN_CAN_STORAGE_READ | XN_CAN_STORAGE_WRITE}};
    xn_format_support support = {.known = XN_CAN_ALL};
    for (size_t i = 0; i < XN_COUNT_OF(grants); i++)
        if (xn_device_supports_format(device, format, grants[i].uses))
            support.supported |= grants[i].abilities;
    if ((support.supported & XN_CAN_STORE) && device->functions->read_buffer)
        support.supported |= XN_CAN_COPY_FROM;
    if (format == XN_FORMAT_COLOR || format == XN_FORMAT_COLOR_SRGB)
        support.supported |= support.supported & XN_CAN_STORE ? XN_CAN_TRANSFER_AS_COLOR : 0;
    if (!xn_device_supports(device, XN_CAP_COMPUTE_SHADERS))
        support.known &= ~(unsigned)(XN_CAN_STORAGE_READ | XN_CAN_STORAGE_WRITE);
    support.supported &= support.known;
    return support;
}

static void build(xn_device *device, xn_capability_profile *profile) {
    static const char *const dialects[XN_DIALECT_COUNT] = {
        "none", "SPIR-V", "GLSL", "GLSL ES", "SPIR-V", "MSL", "SPIR-V", "HLSL 5", "Direct3D 9 bytecode"};
    const xn_renderer_caps *caps = &device->caps;
    profile->renderer = device->renderer_desc->name;
    profile->adapter = caps->adapter;
    profile->dialect = dialects[caps->dialect];
    profile->caveats = caps->caveats ? caps->caveats : "";
    for (int i = 0; i < XN_FEATURE_COUNT; i++) profile->features[i] = describe_feature(device, i);
    for (xn_limit i = 0; i < XN_LIMIT_COUNT; i++) profile->limits[i] = describe_limit(device, i);
    for (xn_format i = 0; i < XN_FORMAT_COUNT; i++) profile->formats[i] = describe_format(device, i);
}

void xn_forget_profile(xn_device *device) {
    cached_profile *cached = (cached_profile *)device->profile;
    for (int style = 0; cached && style < XN_PROFILE_STYLE_COUNT; style++)
        xn_release(&device->context, cached->texts[style]);
    xn_release(&device->context, cached);
    device->profile = NULL;
}

static cached_profile *get_cached(xn_device *device) {
    if (device->profile) return (cached_profile *)device->profile;
    cached_profile *cached = xn_allocate_zeroed(&device->context, sizeof *cached);
    if (!cached) return NULL;
    xn_device_begin_nested(device);
    build(device, &cached->profile);
    xn_device_end_nested(device);
    device->profile = &cached->profile;
    return cached;
}

static const char *get_text(xn_device *device, xn_profile_style style) {
    cached_profile *cached = get_cached(device);
    if (cached && !cached->texts[style])
        cached->texts[style] = xn_write_profile(&device->context, &cached->profile, style);
    return cached ? cached->texts[style] : NULL;
}

const xn_capability_profile *xn_device_get_profile(xn_device *device) {
    return XN_ENTER(device) == XN_OK && get_cached(device) ? device->profile : NULL;
}

const char *xn_device_get_report(xn_device *device) {
    return XN_ENTER(device) == XN_OK ? get_text(device, XN_PROFILE_AS_ENGLISH) : NULL;
}

const char *xn_device_get_report_json(xn_device *device) {
    return XN_ENTER(device) == XN_OK ? get_text(device, XN_PROFILE_AS_JSON) : NULL;
}

/* What a device can do. A claimed capability draws correctly; an unclaimed one is refused with
 * XN_NOT_SUPPORTED. */
#ifndef XENNA_CAPABILITIES_H
#define XENNA_CAPABILITIES_H

#include <xenna/texture.h>

XN_BEGIN_DECLS

typedef enum xn_capability {
    XN_CAP_THREE_D,
    XN_CAP_DEPTH_STENCIL_BUFFER,
    XN_CAP_STENCIL_BUFFER,
    XN_CAP_MULTISAMPLE_ANTIALIASING,
    XN_CAP_MULTIPLE_RENDER_TARGETS,
    XN_CAP_ANISOTROPIC_FILTERING,
    XN_CAP_WIREFRAME,
    XN_CAP_OCCLUSION_QUERY,
    XN_CAP_CUSTOM_EFFECTS,
    XN_CAP_COMPILED_EFFECTS,
    XN_CAP_TEXTURE_3D,
    XN_CAP_MULTI_STREAM_VERTEX_INPUT,
    XN_CAP_INSTANCING,
    XN_CAP_ADDITIVE_BLENDING,
    XN_CAP_FLOAT_RENDER_TARGETS,
    XN_CAP_HALF_FLOAT_RENDER_TARGETS,
    XN_CAP_HALF_FLOAT_TEXTURE_LINEAR_FILTERING,
    XN_CAP_COMPUTE_SHADERS,
    XN_CAP_INDIRECT_DRAW,
    XN_CAP_COUNT
} xn_capability;

/* The profile's features. The first XN_CAP_COUNT are the capabilities, with the same values. */
typedef enum xn_feature {
    XN_FEATURE_EFFECT_EXECUTION = XN_CAP_COUNT, /* an effect's source decides real pixels */
    XN_FEATURE_VOLUME_SAMPLING,
    XN_FEATURE_BASE_INSTANCE,
    XN_FEATURE_COMPUTE_IMAGE_BINDING,
    XN_FEATURE_GPU_TIMERS,
    XN_FEATURE_SHADOW_SAMPLING,
    XN_FEATURE_IMAGE_BASED_LIGHTING, /* shaders can sample a half-float cube at a chosen level */
    /* The languages in which an effect for this device can be written */
    XN_FEATURE_SOURCE_GLSL,
    XN_FEATURE_SOURCE_GLSL_ES,
    XN_FEATURE_SOURCE_VULKAN_GLSL,
    XN_FEATURE_SOURCE_HLSL,
    XN_FEATURE_SOURCE_MSL,
    XN_FEATURE_SOURCE_WGSL,
    XN_FEATURE_COUNT
} xn_feature;

typedef enum xn_support {
    XN_SUPPORT_UNKNOWN, /* nobody has said; it is refused like an unsupported one */
    XN_UNSUPPORTED,
    XN_SUPPORTED,
    XN_RESTRICTED /* it works, within what its note says */
} xn_support;

typedef struct xn_feature_info {
    xn_support support;
    const char *note;
} xn_feature_info;

/* Sizes and alignments are in bytes, and bindings are counted for one stage. */
typedef enum xn_limit {
    XN_LIMIT_TEXTURE_SIDE,
    XN_LIMIT_VERTEX_STREAMS,
    XN_LIMIT_VERTEX_ATTRIBUTES,
    XN_LIMIT_COLOR_ATTACHMENTS,
    XN_LIMIT_SAMPLED_TEXTURES,
    XN_LIMIT_UNIFORM_BUFFER_SIZE,
    XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT,
    XN_LIMIT_VERTEX_STORAGE_BINDINGS,
    XN_LIMIT_TEXTURE_ARRAY_LAYERS,
    XN_LIMIT_VERTEX_INPUT_BINDINGS,
    XN_LIMIT_STORAGE_IMAGES,
    XN_LIMIT_STORAGE_BUFFER_SIZE,
    XN_LIMIT_STORAGE_BUFFER_ALIGNMENT,
    XN_LIMIT_COMPUTE_STORAGE_BINDINGS,
    XN_LIMIT_WORK_GROUP_COUNT_X,
    XN_LIMIT_WORK_GROUP_COUNT_Y,
    XN_LIMIT_WORK_GROUP_COUNT_Z,
    XN_LIMIT_WORK_GROUP_SIZE_X,
    XN_LIMIT_WORK_GROUP_SIZE_Y,
    XN_LIMIT_WORK_GROUP_SIZE_Z,
    XN_LIMIT_WORK_GROUP_INVOCATIONS,
    XN_LIMIT_TIMESTAMP_PERIOD, /* in picoseconds */
    XN_LIMIT_COUNT
} xn_limit;

/* What a format can serve for. A cube target needs both XN_USE_CUBE and XN_USE_TARGET. */
enum {
    XN_USE_TEXTURE = 1,
    XN_USE_CUBE = 2,
    XN_USE_TARGET = 4,
    XN_USE_VOLUME = 8,
    XN_USE_LINEAR_FILTER = 16, /* any filter but XN_FILTER_POINT */
    XN_USE_BLEND = 32,         /* as a target, with any blend state but an opaque one */
    XN_USE_MIP_GENERATION = 64,
    XN_USE_MULTISAMPLE = 128,
    XN_USE_STORAGE_IMAGE = 256
};

/* Whether the device has the capability. False for a value outside the enum, such as one that a later version
 * adds. */
XN_API bool xn_device_supports(xn_device *device, xn_capability capability);

/* Whether the format can serve all the XN_USE_ flags in `uses`. */
XN_API bool xn_device_supports_format(xn_device *device, xn_format format, unsigned uses);

/* A limit's value, or 0 where the feature is absent. */
XN_API int64_t xn_device_limit(xn_device *device, xn_limit limit);

/* Names such as "ThreeD" and "TextureSide", or NULL for a value outside the enum. */
XN_API const char *xn_capability_name(xn_capability capability);
XN_API const char *xn_limit_name(xn_limit limit);

XN_END_DECLS

#endif

/* What renderers state alike. */
#ifndef XN_RENDERERS_CLAIMS_H
#define XN_RENDERERS_CLAIMS_H

#include "base/texels.h"
#include <xenna/renderer.h>

/* What a 3D API has as a rule. A renderer takes back what its adapter lacks. */
static inline void xn_claim_usual_3d(xn_renderer_caps *caps) {
    static const xn_capability usual[] = {XN_CAP_THREE_D,
                                          XN_CAP_DEPTH_STENCIL_BUFFER,
                                          XN_CAP_STENCIL_BUFFER,
                                          XN_CAP_MULTISAMPLE_ANTIALIASING,
                                          XN_CAP_MULTIPLE_RENDER_TARGETS,
                                          XN_CAP_ANISOTROPIC_FILTERING,
                                          XN_CAP_WIREFRAME,
                                          XN_CAP_OCCLUSION_QUERY,
                                          XN_CAP_CUSTOM_EFFECTS,
                                          XN_CAP_TEXTURE_3D,
                                          XN_CAP_MULTI_STREAM_VERTEX_INPUT,
                                          XN_CAP_INSTANCING,
                                          XN_CAP_ADDITIVE_BLENDING};
    for (size_t i = 0; i < XN_COUNT_OF(usual); i++) caps->capabilities[usual[i]] = true;
    caps->index_32 = true;
}

/* As many streams, attributes, targets and textures as the contract has room for. */
static inline void xn_claim_all_slots(int64_t *limits) {
    limits[XN_LIMIT_VERTEX_STREAMS] = XN_MAX_VERTEX_STREAMS;
    limits[XN_LIMIT_VERTEX_ATTRIBUTES] = XN_MAX_ATTRIBUTES;
    limits[XN_LIMIT_COLOR_ATTACHMENTS] = XN_MAX_TARGETS;
    limits[XN_LIMIT_SAMPLED_TEXTURES] = XN_MAX_TEXTURE_SLOTS;
}

/* For a renderer that presents by a blit or by sampling, which would decode sRGB and read a missing blue as
 * 0. Of the other formats, it takes those that have the `uses`. Call this after stating the formats. */
static inline void xn_claim_present_formats(xn_renderer_caps *caps, unsigned uses) {
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++) {
        const xn_format_layout *layout = &xn_format_layouts[format];
        if (layout->bits[2] && !layout->is_srgb && (caps->formats[format] & uses) == uses)
            caps->present_formats |= 1u << format;
    }
}

/* The formats that every API with compute can store to. Call this after stating the formats. */
static inline void xn_claim_storage_images(xn_renderer_caps *caps) {
    caps->formats[XN_FORMAT_COLOR] |= XN_USE_STORAGE_IMAGE;
    caps->formats[XN_FORMAT_SINGLE] |= XN_USE_STORAGE_IMAGE;
    caps->formats[XN_FORMAT_HALF_VECTOR4] |= XN_USE_STORAGE_IMAGE;
    caps->formats[XN_FORMAT_VECTOR4] |= XN_USE_STORAGE_IMAGE;
}

/* For a renderer with no limits of its own. The front end lowers each to the most that it takes. */
static inline void xn_claim_all_compute_limits(xn_renderer_caps *caps) {
    for (xn_limit limit = XN_LIMIT_STORAGE_IMAGES; limit <= XN_LIMIT_WORK_GROUP_INVOCATIONS; limit++)
        caps->limits[limit] = INT32_MAX;
    caps->limits[XN_LIMIT_STORAGE_BUFFER_ALIGNMENT] = sizeof(uint32_t);
    caps->limits[XN_LIMIT_VERTEX_STORAGE_BINDINGS] = XN_MAX_STORAGE_SLOTS;
    xn_claim_storage_images(caps);
}

#endif

/* What renderers with compute state alike. */
#ifndef XN_RENDERERS_COMPUTE_LIMITS_H
#define XN_RENDERERS_COMPUTE_LIMITS_H

#include <xenna/renderer.h>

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

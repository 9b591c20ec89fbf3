/* What follows from the contract's descs, whatever the API. */
#ifndef XN_RENDERERS_DESCS_H
#define XN_RENDERERS_DESCS_H

#include "base/texels.h"
#include <xenna/renderer.h>

enum { XN_CUBE_FACES = 6 };

static inline int xn_faces_of(const xn_renderer_texture_desc *desc) {
    return desc->kind == XN_TEXTURE_CUBE ? XN_CUBE_FACES : 1;
}

/* The part of the level above that a mip level averages: an odd side's last texel is left out. */
static inline xn_texture_region xn_mip_source(const xn_renderer_texture_desc *desc, int level) {
    xn_texture_region from = xn_whole_level(desc, level - 1, 0), to = xn_whole_level(desc, level, 0);
    from.rect.width = XN_MIN(from.rect.width, 2 * to.rect.width);
    from.rect.height = XN_MIN(from.rect.height, 2 * to.rect.height);
    from.depth = XN_MIN(from.depth, 2 * to.depth);
    return from;
}

static inline bool xn_draws_lines(const xn_pipeline_desc *desc) {
    return desc->wireframe || desc->primitive == XN_LINE_LIST || desc->primitive == XN_LINE_STRIP;
}

/* A bit for each stream that an attribute reads. */
static inline uint32_t xn_stream_slots(const xn_pipeline_desc *desc) {
    uint32_t slots = 0;
    for (int i = 0; i < desc->attribute_count; i++) slots |= 1u << desc->attributes[i].stream;
    return slots;
}

/* A slot's number where an API counts only those in use. */
static inline uint32_t xn_slot_rank(uint32_t slots, int slot) {
    return (uint32_t)__builtin_popcount(slots & ((1u << slot) - 1));
}

static inline xn_vec4 xn_blend_constant(xn_color factor) {
    xn_vec4 channels;
    xn_decode_texels(XN_FORMAT_COLOR, &factor, 1, &channels);
    return channels;
}

/* The same factor for the alpha channel, where Direct3D takes none that names a colour. */
static inline xn_blend_factor xn_factor_for_alpha(xn_blend_factor factor) {
    switch (factor) {
    case XN_FACTOR_SOURCE_COLOR: return XN_FACTOR_SOURCE_ALPHA;
    case XN_FACTOR_INVERSE_SOURCE_COLOR: return XN_FACTOR_INVERSE_SOURCE_ALPHA;
    case XN_FACTOR_DESTINATION_COLOR: return XN_FACTOR_DESTINATION_ALPHA;
    case XN_FACTOR_INVERSE_DESTINATION_COLOR: return XN_FACTOR_INVERSE_DESTINATION_ALPHA;
    case XN_FACTOR_SOURCE_ALPHA_SATURATION: return XN_FACTOR_ONE;
    default: return factor;
    }
}

#endif

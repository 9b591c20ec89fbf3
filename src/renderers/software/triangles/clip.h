/* What clip.c and lines.c share: a primitive after clipping, and the adding of vertices and triangles.
 * Vertices go by their number in the group. */
#ifndef XN_RENDERERS_SOFTWARE_TRIANGLES_CLIP_H
#define XN_RENDERERS_SOFTWARE_TRIANGLES_CLIP_H

#include "renderers/software/triangles/geometry.h"

typedef struct xn_sw_polygon {
    uint32_t vertices[XN_SW_MAX_POLYGON];
    int count;
    uint32_t provoking; /* has the flat varyings */
    uint32_t tag;
} xn_sw_polygon;

/* To the nearest, ties to even, without libm. */
static inline int32_t xn_sw_rounded(double value) {
    const double rounder = 0x1.8p52;
    return (int32_t)(value + rounder - rounder);
}

static inline xn_sw_vertex *xn_sw_group_vertex(const xn_sw_geometry *geometry, uint32_t number) {
    size_t words = geometry->material->pipeline->shader->vertex_words;
    return (xn_sw_vertex *)(geometry->chunk->vertices.words + geometry->first_word + number * words);
}

/* There is room for what one primitive can need. */
static inline uint32_t xn_sw_add_vertex(xn_sw_geometry *geometry) {
    geometry->stored_words += geometry->material->pipeline->shader->vertex_words;
    return geometry->vertex_count++;
}

static inline void xn_sw_add_triangle(xn_sw_geometry *geometry, uint32_t a, uint32_t b, uint32_t c,
                                      uint32_t tag) {
    geometry->clipped[geometry->clipped_count++] = (xn_sw_triangle){{a, b, c}, tag};
}

/* Adds the triangles that show a point, a line, or the outline of a polygon that survives culling. */
void xn_sw_add_outline(xn_sw_geometry *geometry, const xn_sw_polygon *polygon);

#endif

/* Clips primitives to the depth range and the guard band. Few need it, so this is scalar code. */
#include "renderers/software/triangles/clip.h"

#include <string.h>

/* Its own vertices, and four for each edge in wireframe. */
enum { MAX_NEW_VERTICES = 5 * XN_SW_MAX_POLYGON, CUT = -1 };

typedef struct clip_vertex {
    double position[4];
    double weights[3]; /* of the primitive's corners */
    int corner;        /* the one that it is, or CUT */
} clip_vertex;

/* Plane n keeps sign * position[axis] + reach * w >= 0. */
typedef struct plane {
    int axis;
    double sign, reach;
} plane;

static plane plane_of(const xn_sw_projection *projection, int number) {
    int axis = number / 2, is_upper = number % 2;
    return (plane){axis, is_upper ? -1 : 1, axis < 2 ? projection->guard[axis] : (double)is_upper};
}

static double distance(plane side, const clip_vertex *vertex) {
    return side.sign * vertex->position[side.axis] + side.reach * vertex->position[3];
}

/* Always from the inside out, so that triangles that share an edge cut it at the same point. */
static clip_vertex cut_edge(plane side, const clip_vertex *inside, const clip_vertex *outside) {
    double t = distance(side, inside) / (distance(side, inside) - distance(side, outside));
    clip_vertex cut = {.corner = CUT};
    for (int i = 0; i < 4; i++)
        cut.position[i] = inside->position[i] + t * (outside->position[i] - inside->position[i]);
    for (int i = 0; i < 3; i++)
        cut.weights[i] = inside->weights[i] + t * (outside->weights[i] - inside->weights[i]);
    cut.position[side.axis] = -side.sign * side.reach * cut.position[3];
    return cut;
}

static int clip_to_plane(plane side, clip_vertex *vertices, int count, bool is_closed) {
    /* Rounding can make a sliver concave, and so add more than one vertex. */
    clip_vertex kept[2 * XN_SW_MAX_POLYGON];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const clip_vertex *from = &vertices[i], *to = &vertices[(i + 1) % count];
        bool is_inside = distance(side, from) >= 0;
        if (is_inside) kept[kept_count++] = *from;
        if ((is_closed || i + 1 < count) && is_inside != (distance(side, to) >= 0))
            kept[kept_count++] = is_inside ? cut_edge(side, from, to) : cut_edge(side, to, from);
    }
    kept_count = XN_MIN(kept_count, XN_SW_MAX_POLYGON);
    memcpy(vertices, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static void project(const xn_sw_projection *projection, const double position[4], xn_sw_vertex *vertex) {
    double screen[3];
    for (int axis = 0; axis < 3; axis++) {
        double reach = axis < 2 ? projection->guard[axis] : 1, unit = position[axis] / position[3];
        screen[axis] = XN_CLAMP(unit, -reach, reach) * projection->scale[axis] + projection->offset[axis];
    }
    vertex->x = xn_sw_rounded(screen[0]);
    vertex->y = xn_sw_rounded(screen[1]);
    vertex->z = (float)screen[2];
    vertex->q = (float)(1 / position[3]);
}

static void mix_varyings(xn_sw_varying_set set, const xn_sw_vertex *const corners[3], double second,
                         double third, xn_sw_vertex *mixed) {
    for (int i = set.first; i < set.end; i++) {
        double first = corners[0]->varyings[i];
        mixed->varyings[i] = (float)(first + second * (corners[1]->varyings[i] - first) +
                                     third * (corners[2]->varyings[i] - first));
    }
}

static uint32_t store_vertex(xn_sw_geometry *geometry, const xn_sw_triangle *primitive,
                             const clip_vertex *from) {
    const xn_sw_shader *shader = geometry->material->pipeline->shader;
    const uint32_t *numbers = primitive->corners;
    const xn_sw_vertex *corners[3];
    for (int i = 0; i < 3; i++) corners[i] = xn_sw_group_vertex(geometry, numbers[i]);
    uint32_t number = xn_sw_add_vertex(geometry);
    xn_sw_vertex *vertex = xn_sw_group_vertex(geometry, number);
    memcpy(vertex, corners[2], (size_t)shader->vertex_words * 4);
    if (from->corner != CUT) {
        memcpy(vertex, corners[from->corner], sizeof *vertex + (size_t)shader->full.flat.first * 4);
        return number;
    }
    project(&geometry->projection, from->position, vertex);
    const float *w = geometry->positions[3];
    mix_varyings(shader->full.smooth, corners, from->weights[1], from->weights[2], vertex);
    mix_varyings(shader->full.linear, corners, from->weights[1] * w[numbers[1]] / from->position[3],
                 from->weights[2] * w[numbers[2]] / from->position[3], vertex);
    return number;
}

/* Leaves the polygon empty if nothing is left. */
static void clip_polygon(xn_sw_geometry *geometry, const xn_sw_triangle *primitive, xn_sw_polygon *polygon) {
    clip_vertex vertices[XN_SW_MAX_POLYGON];
    int count = polygon->count;
    bool is_closed = count == 3;
    for (int i = 0; i < count; i++) {
        vertices[i] = (clip_vertex){.corner = i};
        vertices[i].weights[i] = 1;
        for (int axis = 0; axis < 4; axis++)
            vertices[i].position[axis] = geometry->positions[axis][primitive->corners[i]];
    }
    for (int i = XN_SW_CLIP_PLANES - 1; i >= 0; i--)
        count = clip_to_plane(plane_of(&geometry->projection, i), vertices, count, is_closed);
    polygon->count = 0;
    if (count < (is_closed ? 3 : 2)) return;
    for (int i = 0; i < count; i++) {
        if (!(vertices[i].position[3] >= XN_SW_MIN_W)) return;
        /* The vertex stage rounds its outcodes differently. */
        if (vertices[i].corner != CUT && geometry->outcodes[primitive->corners[vertices[i].corner]])
            vertices[i].corner = CUT;
    }
    for (int i = 0; i < count; i++)
        polygon->vertices[polygon->count++] = store_vertex(geometry, primitive, &vertices[i]);
}

static bool add_primitive(xn_sw_geometry *geometry, const xn_sw_triangle *primitive, bool needs_clipping) {
    const xn_sw_pipeline *pipeline = geometry->material->pipeline;
    size_t room = (size_t)MAX_NEW_VERTICES * pipeline->shader->vertex_words;
    if (!xn_sw_store_reserve(geometry->path, &geometry->chunk->vertices, geometry->stored_words + room,
                             geometry->stored_words))
        return false;
    const uint32_t *corners = primitive->corners;
    xn_sw_polygon polygon = {
        {corners[0], corners[1], corners[2]}, (int)pipeline->corners, corners[2], primitive->tag};
    if (needs_clipping) clip_polygon(geometry, primitive, &polygon);
    if (!pipeline->fills_triangles) {
        if (polygon.count) xn_sw_add_outline(geometry, &polygon);
        return true;
    }
    for (int i = 2; i < polygon.count; i++)
        xn_sw_add_triangle(geometry, polygon.vertices[0], polygon.vertices[i - 1], polygon.vertices[i],
                           polygon.tag);
    return true;
}

bool xn_sw_clip_primitives(xn_sw_geometry *geometry) {
    bool fills_triangles = geometry->material->pipeline->fills_triangles;
    geometry->clipped_count = 0;
    for (uint32_t i = 0; i < geometry->primitive_count; i++) {
        const xn_sw_triangle *primitive = &geometry->primitives[i];
        uint32_t a = geometry->outcodes[primitive->corners[0]], b = geometry->outcodes[primitive->corners[1]];
        uint32_t c = geometry->outcodes[primitive->corners[2]], any = a | b | c;
        if (fills_triangles && !any)
            geometry->clipped[geometry->clipped_count++] = *primitive;
        else if (!(a & b & c) && !(any & XN_SW_NOT_DRAWABLE) && !add_primitive(geometry, primitive, any))
            return false;
    }
    return true;
}

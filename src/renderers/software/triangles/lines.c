/* Turns lines and points into quadrilaterals that cover just their pixels, so that one rasterizer
 * draws everything. */
#include "renderers/software/triangles/clip.h"

#include <stdlib.h>
#include <string.h>

enum { HALF = XN_SW_SUBPIXELS / 2 };

typedef struct line {
    const xn_sw_vertex *from, *to;
    bool is_steep; /* y is the major axis */
    int32_t major[2], minor[2];
    int32_t side_x, side_y; /* from the line to one of its edges */
} line;

static uint32_t copy_vertex(xn_sw_geometry *geometry, const xn_sw_vertex *original, int32_t dx, int32_t dy) {
    uint32_t number = xn_sw_add_vertex(geometry);
    xn_sw_vertex *copy = xn_sw_group_vertex(geometry, number);
    *copy = (xn_sw_vertex){original->x + dx, original->y + dy, original->z, original->q};
    for (size_t i = 0, count = geometry->material->pipeline->shader->vertex_words - XN_SW_HEAD_WORDS;
         i < count; i += 4)
        memcpy(copy->varyings + i, original->varyings + i, 4 * sizeof(float));
    return number;
}

/* `corners` are in strip order. */
static void add_quadrilateral(xn_sw_geometry *geometry, const uint32_t corners[4], bool reverse,
                              uint32_t tag) {
    xn_sw_add_triangle(geometry, corners[0], corners[reverse ? 2 : 1], corners[reverse ? 1 : 2], tag);
    xn_sw_add_triangle(geometry, corners[3], corners[reverse ? 1 : 2], corners[reverse ? 2 : 1], tag);
}

static void add_point(xn_sw_geometry *geometry, const xn_sw_polygon *polygon) {
    const xn_sw_vertex *centre = xn_sw_group_vertex(geometry, polygon->vertices[0]);
    uint32_t corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = copy_vertex(geometry, centre, i & 1 ? HALF : -HALF, i & 2 ? HALF : -HALF);
    add_quadrilateral(geometry, corners, false, polygon->tag);
}

static int32_t nearest_centre(int32_t coordinate) { return (coordinate + HALF - 1) & -XN_SW_SUBPIXELS; }

/* The diamond-exit rule. Gives the pixel border, on the major axis, behind the first pixel whose diamond
 * the line leaves after this end. */
static int32_t border_at_end(const line *segment, int end, int32_t direction) {
    int32_t centre = nearest_centre(segment->major[end]);
    int32_t along = segment->major[end] - centre;
    int32_t across = segment->minor[end] - nearest_centre(segment->minor[end]);
    bool in_diamond = abs(along) + abs(across) < HALF || (!along && across == HALF);
    bool has_passed = !in_diamond && along * direction > 0;
    return centre + (has_passed ? direction : -direction) * HALF;
}

static void mix_varyings(const line *segment, xn_sw_varying_set set, float weight, xn_sw_vertex *mixed) {
    const float *from = segment->from->varyings, *to = segment->to->varyings;
    for (int i = set.first; i < set.end; i++) mixed->varyings[i] = from[i] + weight * (to[i] - from[i]);
}

/* Adds the two corners that lie to each side of where the line, lengthened
 * if need be, meets a border. */
static void add_corners(xn_sw_geometry *geometry, const line *segment, const xn_sw_vertex *provoking,
                        int32_t border, uint32_t corners[2]) {
    const xn_sw_shader *shader = geometry->material->pipeline->shader;
    const xn_sw_vertex *from = segment->from, *to = segment->to;
    double t = (double)(border - segment->major[0]) / (segment->major[1] - segment->major[0]);
    int32_t minor = segment->minor[0] + xn_sw_rounded(t * (segment->minor[1] - segment->minor[0]));
    /* Lengthening must not carry the line through the eye. */
    if (!(from->q + t * (to->q - from->q) > XN_MIN(from->q, to->q) / 2)) t = XN_CLAMP(t, 0, 1);

    corners[0] = copy_vertex(geometry, provoking, 0, 0);
    xn_sw_vertex *vertex = xn_sw_group_vertex(geometry, corners[0]);
    vertex->x = (segment->is_steep ? minor : border) - segment->side_x;
    vertex->y = (segment->is_steep ? border : minor) - segment->side_y;
    vertex->z = (float)(from->z + t * (to->z - from->z));
    vertex->q = (float)(from->q + t * ((double)to->q - from->q));
    mix_varyings(segment, shader->full.smooth, (float)(t * to->q / vertex->q), vertex);
    mix_varyings(segment, shader->full.linear, (float)t, vertex);
    corners[1] = copy_vertex(geometry, vertex, 2 * segment->side_x, 2 * segment->side_y);
}

/* Among samples, a line is a rectangle one pixel wide. */
static void square_sides(line *segment, int32_t direction) {
    double dx = segment->to->x - segment->from->x, dy = segment->to->y - segment->from->y;
    double scale = (segment->is_steep ? direction : -direction) * HALF / __builtin_sqrt(dx * dx + dy * dy);
    segment->side_x = xn_sw_rounded(dy * scale);
    segment->side_y = xn_sw_rounded(-dx * scale);
}

static void add_line(xn_sw_geometry *geometry, const xn_sw_polygon *polygon, int edge, bool faces_away) {
    const xn_sw_vertex *from = xn_sw_group_vertex(geometry, polygon->vertices[edge]);
    const xn_sw_vertex *to = xn_sw_group_vertex(geometry, polygon->vertices[(edge + 1) % polygon->count]);
    line segment = abs(to->y - from->y) > abs(to->x - from->x)
                       ? (line){from, to, true, {from->y, to->y}, {from->x, to->x}, HALF, 0}
                       : (line){from, to, false, {from->x, to->x}, {from->y, to->y}, 0, HALF};
    if (segment.major[0] == segment.major[1]) return;
    int32_t direction = segment.major[1] > segment.major[0] ? 1 : -1;
    int32_t start = border_at_end(&segment, 0, direction), end = border_at_end(&segment, 1, direction);
    if (geometry->material->pipeline->spreads_samples) {
        start = segment.major[0], end = segment.major[1];
        square_sides(&segment, direction);
    }
    if ((end - start) * direction <= 0) return;
    const xn_sw_vertex *provoking = xn_sw_group_vertex(geometry, polygon->provoking);
    uint32_t corners[4];
    add_corners(geometry, &segment, provoking, start, corners);
    add_corners(geometry, &segment, provoking, end, corners + 2);
    bool is_clockwise = segment.is_steep == (direction > 0);
    add_quadrilateral(geometry, corners, is_clockwise == faces_away, polygon->tag);
}

static int64_t clockwise_area(const xn_sw_geometry *geometry, const xn_sw_polygon *polygon) {
    int64_t area = 0;
    for (int i = 0; i < polygon->count; i++) {
        const xn_sw_vertex *from = xn_sw_group_vertex(geometry, polygon->vertices[i]);
        const xn_sw_vertex *to = xn_sw_group_vertex(geometry, polygon->vertices[(i + 1) % polygon->count]);
        area += (int64_t)from->x * to->y - (int64_t)to->x * from->y;
    }
    return area;
}

void xn_sw_add_outline(xn_sw_geometry *geometry, const xn_sw_polygon *polygon) {
    if (polygon->count == 1) add_point(geometry, polygon);
    if (polygon->count == 2) add_line(geometry, polygon, 0, false);
    if (polygon->count < 3) return;
    bool faces_away = clockwise_area(geometry, polygon) <= 0;
    xn_cull_mode culled = faces_away ? XN_CULL_COUNTER_CLOCKWISE : XN_CULL_CLOCKWISE;
    if (geometry->material->pipeline->desc.cull_mode == culled) return;
    for (int edge = 0; edge < polygon->count; edge++) add_line(geometry, polygon, edge, faces_away);
}

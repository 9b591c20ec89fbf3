/* Each solid is made of grids, with u to the right and v down as seen from outside. */
#include <xenna/solids.h>

#include "base/memory.h"
#include "device/call.h"

#include <xenna/vector.h>

typedef xn_vertex_position_normal_texture vertex;

typedef struct grids {
    int count, columns, rows;
} grids;

static vertex box_vertex(int face, xn_vec2 uv) {
    static const xn_vec3 normals[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    xn_vec3 normal = normals[face], down = {0, normal.y == 0 ? -1 : 0, normal.y};
    xn_vec3 on_face = xn_vec3_add(xn_vec3_scale(xn_vec3_cross(normal, down), uv.x - 0.5f),
                                  xn_vec3_scale(down, uv.y - 0.5f));
    return (vertex){xn_vec3_add(on_face, xn_vec3_scale(normal, 0.5f)), normal, uv};
}

/* An arc whose centre is `ring` from the y axis, swept around that axis. */
static vertex swept_vertex(float ring, float arc, xn_vec2 uv) {
    /* Both sides of a seam take the angle 0, so that they meet exactly. */
    xn_vec2 around = xn_vec2_from_angle(uv.x < 1 ? XN_TWO_PI * uv.x : 0);
    xn_vec2 along = xn_vec2_from_angle(arc * uv.y < XN_TWO_PI ? arc * uv.y : 0);
    xn_vec3 normal = {along.y * around.y, along.x, along.y * around.x};
    xn_vec3 centre = {ring * around.y, 0, ring * around.x};
    return (vertex){xn_vec3_add(centre, xn_vec3_scale(normal, 0.5f - ring)), normal, uv};
}

static void fill(xn_solid solid, grids size, vertex *vertices, uint16_t *indices) {
    int pitch = size.columns + 1, per_grid = pitch * (size.rows + 1);
    const int corners[] = {0, 1, pitch, pitch, 1, pitch + 1};
    for (int i = 0; i < size.count * per_grid; i++) {
        int column = i % pitch, row = i % per_grid / pitch;
        xn_vec2 uv = {(float)column / (float)size.columns, (float)row / (float)size.rows};
        vertices[i] = solid == XN_SOLID_BOX      ? box_vertex(i / per_grid, uv)
                      : solid == XN_SOLID_SPHERE ? swept_vertex(0, XN_PI, uv)
                                                 : swept_vertex(0.35f, XN_TWO_PI, uv);
        if (column == size.columns || row == size.rows) continue;
        for (int corner = 0; corner < 6; corner++) *indices++ = (uint16_t)(i + corners[corner]);
    }
}

static xn_result create(xn_device *device, xn_solid solid, int segments, xn_draw_desc *draw) {
    xn_context *context = xn_device_context(device);
    if ((unsigned)solid > XN_SOLID_TORUS)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "solid is %d, outside its enum", solid);
    if (segments < 4 || segments > XN_MAX_SOLID_SEGMENTS)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "segments is %d, outside 4 to %d", segments,
                       XN_MAX_SOLID_SEGMENTS);
    grids size = solid == XN_SOLID_BOX ? (grids){6, 1, 1} : (grids){1, segments, XN_MAX(segments / 2, 4)};
    int vertex_count = size.count * (size.columns + 1) * (size.rows + 1);
    int triangles = size.count * size.columns * size.rows * 2;
    vertex *vertices = xn_allocate(context, (size_t)vertex_count * sizeof(vertex) +
                                                (size_t)triangles * 3 * sizeof(uint16_t));
    if (!vertices) return XN_OUT_OF_MEMORY;
    uint16_t *indices = (uint16_t *)&vertices[vertex_count];
    fill(solid, size, vertices, indices);

    xn_device_begin_nested(device);
    draw->count = triangles;
    draw->streams[0].buffer = xn_vertex_buffer_create(
        device, &(xn_vertex_buffer_desc){
                    .format = &XN_POSITION_NORMAL_TEXTURE, .count = vertex_count, .vertices = vertices});
    if (draw->streams[0].buffer.id)
        draw->indices.buffer = xn_index_buffer_create(
            device, &(xn_index_buffer_desc){.count = triangles * 3, .indices = indices});
    if (!draw->indices.buffer.id) xn_solid_destroy(device, draw);
    xn_device_end_nested(device);
    xn_release(context, vertices);
    return draw->count ? XN_OK : context->last_error;
}

xn_draw_desc xn_solid_create(xn_device *device, xn_solid solid, int segments) {
    xn_draw_desc draw = {0};
    if (XN_ENTER(device) == XN_OK) (void)create(device, solid, segments ? segments : 32, &draw);
    return draw;
}

xn_result xn_solid_destroy(xn_device *device, xn_draw_desc *solid) {
    XN_TRY(XN_ENTER_EVEN_IF_LOST(device));
    XN_REQUIRE(xn_device_context(device), solid);
    xn_device_begin_nested(device);
    xn_result result = xn_vertex_buffer_destroy(device, solid->streams[0].buffer);
    if (result == XN_OK) result = xn_index_buffer_destroy(device, solid->indices.buffer);
    xn_device_end_nested(device);
    if (result == XN_OK) *solid = (xn_draw_desc){0};
    return result;
}

/* Wireframes for ES, which has no polygon mode. The vertex stage runs once to capture clip positions,
 * the CPU culls the triangles, and the edges of those that are left are drawn as lines. */
#include "renderers/gl/gl.h"

#include <string.h>

enum { INDICES_PER_TRIANGLE = 6 };

/* Reads back one instance's positions. */
static xn_result capture(xn_gl *gl, const xn_draw_command *draw, xn_vec4 *positions) {
    const xn_gl_api *api = &gl->api;
    size_t size = draw->vertex_count * sizeof *positions;
    api->BindBuffer(GL_TRANSFORM_FEEDBACK_BUFFER, gl->wire_capture);
    api->BufferData(GL_TRANSFORM_FEEDBACK_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);
    api->BindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, gl->wire_capture, 0, (GLsizeiptr)size);
    api->Enable(GL_RASTERIZER_DISCARD);
    api->BeginTransformFeedback(GL_POINTS);
    api->DrawArraysInstanced(GL_POINTS, (GLint)draw->first_vertex, (GLsizei)draw->vertex_count, 1);
    api->EndTransformFeedback();
    api->Disable(GL_RASTERIZER_DISCARD);
    api->BindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0); /* WebGL allows it no other use meanwhile */
    api->BindBuffer(GL_COPY_READ_BUFFER, gl->wire_capture);
    xn_gl_read_bytes(gl, GL_COPY_READ_BUFFER, 0, size, positions);
    api->BindBuffer(GL_COPY_READ_BUFFER, 0);
    return xn_gl_check(gl, "drawing a wireframe");
}

/* A stream buffer's mapping cannot be read, so the indices go through the buffer that is to hold the edges.
 */
static void read_indices(xn_gl *gl, const xn_draw_command *draw, void *indices) {
    const xn_gl_api *api = &gl->api;
    size_t size = draw->count * xn_index_size(draw->index_type);
    api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->wire_indices);
    /* Chromium breaks its own rules over indices that are marked for reading. */
    api->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_COPY);
    api->BindBuffer(GL_COPY_READ_BUFFER, xn_gl_index_buffer_name(&gl->bound.indices));
    api->CopyBufferSubData(
        GL_COPY_READ_BUFFER, GL_ELEMENT_ARRAY_BUFFER,
        (GLintptr)(gl->bound.indices.offset + draw->first * xn_index_size(draw->index_type)), 0,
        (GLsizeiptr)size);
    xn_gl_read_bytes(gl, GL_ELEMENT_ARRAY_BUFFER, 0, size, indices);
    api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, xn_gl_index_buffer_name(&gl->bound.indices));
}

static uint32_t vertex_at(const xn_draw_command *draw, const void *indices, uint32_t position) {
    return draw->indexed ? xn_index_at(draw->index_type, indices, position) : draw->first + position;
}

/* Positive for a front face. Nothing is divided by w, so it holds for corners behind the eye. */
static double facing(xn_vec4 a, xn_vec4 b, xn_vec4 c) {
    return a.x * ((double)b.y * c.w - (double)c.y * b.w) - a.y * ((double)b.x * c.w - (double)c.x * b.w) +
           a.w * ((double)b.x * c.y - (double)c.x * b.y);
}

static void collect_edges(xn_gl *gl, const xn_draw_command *draw, const xn_vec4 *positions) {
    const xn_pipeline_desc *desc = &gl->bound.pipeline->desc;
    const void *indices = positions + draw->vertex_count;
    bool strip = desc->primitive == XN_TRIANGLE_STRIP;
    for (uint32_t at = 0; at + 2 < draw->count; at += strip ? 1 : 3) {
        uint32_t swapped = strip ? at & 1 : 0, base = draw->first_vertex;
        uint32_t a = vertex_at(draw, indices, at + swapped), b = vertex_at(draw, indices, at + 1 - swapped);
        uint32_t c = vertex_at(draw, indices, at + 2);
        if (XN_MAX(a - base, XN_MAX(b - base, c - base)) >= draw->vertex_count) continue;
        bool front = facing(positions[a - base], positions[b - base], positions[c - base]) > 0;
        if (desc->cull_mode == (front ? XN_CULL_CLOCKWISE : XN_CULL_COUNTER_CLOCKWISE)) continue;

        const uint32_t edges[INDICES_PER_TRIANGLE] = {a, b, b, c, c, a};
        memcpy(gl->wire_edges.items + gl->wire_edges.count, edges, sizeof edges);
        gl->wire_edges.count += INDICES_PER_TRIANGLE;
        gl->wire_fronts.items[gl->wire_fronts.count++] = front;
    }
}

/* To GL a line always faces front, so each run of one facing gets its own stencil state and uniform. */
static void draw_edges(xn_gl *gl, const xn_gl_variant *variant) {
    const xn_gl_api *api = &gl->api;
    const bool *fronts = gl->wire_fronts.items;
    const xn_gl_state two_sided = gl->state;
    api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->wire_indices);
    api->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(gl->wire_edges.count * sizeof(uint32_t)),
                    gl->wire_edges.items, GL_STREAM_DRAW);
    for (size_t first = 0, end = 0; first < gl->wire_fronts.count; first = end) {
        while (end < gl->wire_fronts.count && fronts[end] == fronts[first]) end++;
        xn_gl_state state = two_sided;
        state.stencil[0] = two_sided.stencil[!fronts[first]];
        xn_gl_set_state(gl, &state);
        api->Uniform1i(variant->front_facing, fronts[first]);
        api->DrawElementsInstanced(GL_LINES, (GLsizei)((end - first) * INDICES_PER_TRIANGLE), GL_UNSIGNED_INT,
                                   xn_gl_offset(first * INDICES_PER_TRIANGLE * sizeof(uint32_t)), 1);
    }
    xn_gl_set_state(gl, &two_sided);
    if (gl->bound.indices.buffer)
        api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, xn_gl_index_buffer_name(&gl->bound.indices));
}

xn_result xn_gl_draw_wireframe(xn_gl *gl, const xn_draw_command *draw) {
    if (!draw->vertex_count)
        return XN_FAIL(&gl->context, XN_NOT_SUPPORTED,
                       "OpenGL ES draws no wireframe from indices or arguments in a storage buffer");
    const xn_gl_variant *variant = gl->bound.pipeline->wireframe;
    size_t triangles = gl->bound.pipeline->mode == GL_TRIANGLES ? draw->count / 3 : draw->count;
    gl->bound.streams_changed = true;
    XN_TRY(XN_RESERVE(&gl->context, &gl->wire_corners, draw->vertex_count + (size_t)draw->count / 4 + 1));
    xn_vec4 *positions = gl->wire_corners.items;
    if (draw->indexed) read_indices(gl, draw, positions + draw->vertex_count);
    for (uint32_t instance = 0; instance < draw->instances; instance++) {
        gl->wire_edges.count = gl->wire_fronts.count = 0;
        XN_TRY(XN_RESERVE(&gl->context, &gl->wire_edges, triangles * INDICES_PER_TRIANGLE));
        XN_TRY(XN_RESERVE(&gl->context, &gl->wire_fronts, triangles));
        xn_gl_set_vertex_inputs(gl, instance);
        gl->api.Uniform1i(variant->first_instance, (GLint)instance);
        XN_TRY(capture(gl, draw, positions));
        collect_edges(gl, draw, positions);
        draw_edges(gl, variant);
    }
    return XN_OK;
}

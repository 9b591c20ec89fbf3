/* Draws, and their streams. Direct3D 9 instances only indexed draws, and has no indexed points. */
#include "base/indices.h"
#include "renderers/d3d9/d9.h"

/* n primitives take n * step + shared vertices. */
static const struct {
    D3DPRIMITIVETYPE type;
    UINT step, shared;
} shapes[] = {[XN_TRIANGLE_LIST] = {D3DPT_TRIANGLELIST, 3, 0},
              [XN_TRIANGLE_STRIP] = {D3DPT_TRIANGLESTRIP, 1, 2},
              [XN_LINE_LIST] = {D3DPT_LINELIST, 2, 0},
              [XN_LINE_STRIP] = {D3DPT_LINESTRIP, 1, 1},
              [XN_POINT_LIST] = {D3DPT_POINTLIST, 1, 0}};

static xn_result bind_counters(xn_d9 *d9, const xn_draw_command *draw) {
    const xn_d9_pipeline *pipeline = d9->bound.pipeline;
    bool counts_vertices =
        pipeline->shader->reads_vertex_index || pipeline->streams[0].slot == XN_D9_VERTEX_COUNTER;
    size_t count = XN_MAX(counts_vertices ? (size_t)draw->first_vertex + draw->vertex_count : 0,
                          pipeline->shader->reads_instance_index ? draw->instances : 0);
    xn_buffer_range *streams = d9->bound.streams;
    if (count) XN_TRY(xn_d9_counter(d9, false, count, &streams[XN_D9_VERTEX_COUNTER]));
    streams[XN_D9_INSTANCE_COUNTER] = streams[XN_D9_VERTEX_COUNTER];
    return XN_OK;
}

/* For `together` instances in one call, or with 0 for instance `alone` by itself. */
static xn_result bind_streams(xn_d9 *d9, UINT together, UINT alone) {
    const xn_d9_pipeline *pipeline = d9->bound.pipeline;
    for (UINT i = 0; i < pipeline->stream_count; i++) {
        xn_d9_stream stream = pipeline->streams[i];
        xn_buffer_range range = d9->bound.streams[stream.slot];
        xn_d9_source source = {.offset = (UINT)range.offset, .stride = stream.stride, .frequency = 1};
        XN_TRY(xn_d9_mirror(d9, range.buffer, XN_D9_VERTICES, &source.buffer));
        if (together) {
            source.frequency = stream.is_per_instance ? D3DSTREAMSOURCE_INSTANCEDATA | 1
                                                      : D3DSTREAMSOURCE_INDEXEDDATA | together;
        } else if (stream.is_per_instance) {
            source.offset += alone * stream.stride;
            source.stride = 0;
        }
        xn_d9_set_stream(d9, i, source);
    }
    for (UINT i = pipeline->stream_count; i < XN_D9_STREAMS && d9->applied.streams[i].buffer; i++)
        xn_d9_set_stream(d9, i, (xn_d9_source){.frequency = 1});
    return XN_OK;
}

/* Adds the range's offset to `first`. */
static xn_result bind_indices(xn_d9 *d9, xn_buffer_range range, xn_index_type type, UINT *first) {
    void *mirror;
    XN_TRY(
        xn_d9_mirror(d9, range.buffer, type == XN_INDEX_16 ? XN_D9_INDICES_16 : XN_D9_INDICES_32, &mirror));
    if (d9->applied.indices != mirror) XN_D9_CALL(d9->device, SetIndices, d9->applied.indices = mirror);
    *first += (UINT)(range.offset / xn_index_size(type));
    return XN_OK;
}

/* In as many calls as the adapter needs. An even number of primitives keeps a strip's winding. */
static xn_result draw_primitives(xn_d9 *d9, const xn_draw_command *draw, bool indexed, UINT first) {
    xn_primitive primitive = d9->bound.pipeline->primitive;
    D3DPRIMITIVETYPE type = shapes[primitive].type;
    UINT step = shapes[primitive].step, left = (draw->count - shapes[primitive].shared) / step;
    for (UINT count; (count = XN_MIN(left, d9->caps.MaxPrimitiveCount & ~1u));
         left -= count, first += count * step)
        XN_TRY(xn_d9_check(d9,
                           indexed ? XN_D9_CALL(d9->device, DrawIndexedPrimitive, type, 0, draw->first_vertex,
                                                draw->vertex_count, first, count)
                                   : XN_D9_CALL(d9->device, DrawPrimitive, type, first, count),
                           "drawing"));
    return XN_OK;
}

static xn_result draw_indexed_points(xn_d9 *d9, const xn_draw_command *draw) {
    const void *indices = xn_d9_bytes(d9->bound.indices);
    for (size_t i = draw->first; i < (size_t)draw->first + draw->count; i++) {
        UINT vertex = xn_index_at(draw->index_type, indices, i);
        XN_TRY(xn_d9_check(d9, XN_D9_CALL(d9->device, DrawPrimitive, D3DPT_POINTLIST, vertex, 1), "drawing"));
    }
    return XN_OK;
}

xn_result xn_d9_draw(xn_d9 *d9, const xn_draw_command *draw) {
    const xn_d9_pipeline *pipeline = d9->bound.pipeline;
    XN_TRY(xn_d9_apply_bindings(d9));
    XN_TRY(bind_counters(d9, draw));
    bool has_points = pipeline->primitive == XN_POINT_LIST;
    bool together = pipeline->has_instance_streams && !has_points;
    bool indexed = together || (draw->indexed && !has_points);

    UINT first = draw->first;
    xn_buffer_range indices = d9->bound.indices;
    if (indexed && !draw->indexed) XN_TRY(xn_d9_counter(d9, true, (size_t)first + draw->count, &indices));
    if (indexed) XN_TRY(bind_indices(d9, indices, draw->indexed ? draw->index_type : XN_INDEX_32, &first));
    for (UINT instance = 0; instance < (together ? 1 : draw->instances); instance++) {
        XN_TRY(bind_streams(d9, together ? draw->instances : 0, instance));
        XN_TRY(has_points && draw->indexed ? draw_indexed_points(d9, draw)
                                           : draw_primitives(d9, draw, indexed, first));
    }
    return XN_OK;
}

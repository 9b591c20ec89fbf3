/* The vertex stage: fetches attributes, runs the shader, and stores projected vertices. */
#include "renderers/software/half_lanes.h"
#include "renderers/software/triangles/chunk.h"

/* Up to XN_SW_LANES of the group's vertices. */
typedef struct batch {
    uint32_t first, count;
    int span_count;
    uint32_t *outputs;
    size_t claimed_words, words_a_claim;
    xn_sw_span spans[XN_SW_LANES];
    const xn_sw_bytes *streams[XN_SW_LANES]; /* of each span */
    const void *elements[XN_SW_LANES];       /* of each lane, in the stream that is being fetched */
} batch;

/* What is read in place of an element outside its stream. */
static const uint8_t zeros[XN_MAX_VERTEX_STRIDE + 16];

static void find_spans(const xn_sw_geometry *geometry, uint32_t *piece, batch *lanes) {
    lanes->span_count = 0;
    for (uint32_t at = lanes->first, end = at + lanes->count; at < end;) {
        const xn_sw_draw *draw = &geometry->path->draws.items[geometry->pieces[*piece].draw];
        uint32_t span_end = XN_MIN(geometry->vertex_ends[*piece], end);
        lanes->streams[lanes->span_count] = draw->streams;
        lanes->spans[lanes->span_count++] = (xn_sw_span){draw->vertex_resources, (int)(span_end - at)};
        *piece += span_end == geometry->vertex_ends[*piece];
        at = span_end;
    }
}

static void find_elements(const xn_sw_geometry *geometry, int stream, batch *lanes) {
    const xn_sw_pipeline *pipeline = geometry->material->pipeline;
    xn_stream_layout layout = pipeline->desc.streams[stream];
    const uint32_t *numbers =
        (layout.instance_step ? geometry->instance_indices : geometry->vertex_indices) + lanes->first;
    uint32_t stepped[XN_SW_LANES];
    if (layout.instance_step > 1) {
        for (uint32_t lane = 0; lane < lanes->count; lane++)
            stepped[lane] = numbers[lane] / layout.instance_step;
        numbers = stepped;
    }
    uint64_t extent = pipeline->stream_extents[stream];
    size_t lane = 0;
    for (int span = 0; span < lanes->span_count;) {
        const xn_sw_bytes *streams = lanes->streams[span];
        size_t end = lane;
        while (span < lanes->span_count && lanes->streams[span] == streams)
            end += (size_t)lanes->spans[span++].lane_count;
        for (xn_sw_bytes bytes = streams[stream]; lane < end; lane++) {
            uint64_t offset = (uint64_t)numbers[lane] * layout.stride;
            lanes->elements[lane] = offset + extent <= bytes.size ? bytes.data + offset : zeros;
        }
    }
    for (; lane % XN_WIDTH; lane++) lanes->elements[lane] = zeros;
}

XN_INLINE xn_u32 decode(const xn_attribute *attribute, const xn_u32 words[4], int component) {
    if (component >= attribute->components)
        return component < 3           ? xn_splat_u32(0)
               : attribute->as_integer ? xn_splat_u32(1)
                                       : (xn_u32)xn_splat_f32(1);
    if (attribute->type == XN_FLOAT32 || attribute->type == XN_UINT32) return words[component];
    bool is_byte = attribute->type == XN_UNORM8 || attribute->type == XN_UINT8;
    xn_i32 whole = is_byte ? (xn_i32)(words[0] >> 8 * component & 255)
                           : (xn_i32)(words[component / 2] << (component % 2 ? 0 : 16)) >> 16;
    if (attribute->as_integer) return (xn_u32)whole;
    switch (attribute->type) {
    case XN_UNORM8: return (xn_u32)(xn_to_f32(whole) / 255);
    case XN_SNORM16: return (xn_u32)xn_max_f32(xn_to_f32(whole) / 32767, xn_splat_f32(-1));
    case XN_FLOAT16: return xn_from_half(words[component / 2], component % 2);
    default: return (xn_u32)xn_to_f32(whole);
    }
}

/* Other cores read the outputs' memory last. It is asked back bit by bit, while the attributes are fetched.
 */
XN_INLINE void claim_outputs(batch *lanes) {
    for (size_t end = lanes->claimed_words + lanes->words_a_claim; lanes->claimed_words < end;
         lanes->claimed_words += XN_CACHE_LINE / 4)
        xn_sw_prefetch_to_write(lanes->outputs + lanes->claimed_words);
}

static void fetch_attribute(xn_sw_fetch fetch, batch *lanes, xn_sw_register *registers) {
    for (uint32_t lane = 0, count = lanes->count; lane < count; lane += XN_WIDTH) {
        xn_u32 words[4];
        claim_outputs(lanes);
        xn_load_records(lanes->elements + lane, fetch.attribute.offset, words);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            if (fetch.registers[i] != XN_SW_NO_INPUT)
                xn_store(registers[fetch.registers[i]].u + lane, decode(&fetch.attribute, words, i));
    }
}

static void fetch_inputs(const xn_sw_geometry *geometry, batch *lanes, xn_sw_register *registers) {
    const xn_sw_pipeline *pipeline = geometry->material->pipeline;
    const xn_sw_shader *shader = pipeline->shader;
    for (int stream = 0; stream < pipeline->stream_count; stream++) {
        if (!pipeline->stream_extents[stream]) continue;
        find_elements(geometry, stream, lanes);
        for (int i = 0; i < pipeline->fetch_count; i++)
            if (pipeline->fetches[i].attribute.stream == stream)
                fetch_attribute(pipeline->fetches[i], lanes, registers);
    }
    size_t size = (size_t)lanes->count * 4;
    if (shader->vertex_index != XN_SW_NO_INPUT)
        memcpy(&registers[shader->vertex_index], geometry->vertex_indices + lanes->first, size);
    if (shader->instance_index != XN_SW_NO_INPUT)
        memcpy(&registers[shader->instance_index], geometry->instance_indices + lanes->first, size);
}

XN_INLINE xn_i32 find_outcodes(const xn_sw_projection *projection, const xn_f32 position[4]) {
    xn_f32 x = position[0], y = position[1], z = position[2], w = position[3];
    xn_f32 x_reach = w * projection->guard[0], y_reach = w * projection->guard[1];
    xn_i32 planes = ((x < -x_reach) & 1) | ((x > x_reach) & 2) | ((y < -y_reach) & 4) | ((y > y_reach) & 8) |
                    ((z < 0) & 16) | ((z > w) & 32);
    xn_i32 is_finite = x * 0 + y * 0 + z * 0 + w * 0 == 0;
    return planes | ((~is_finite | ((planes == 0) & (w < XN_SW_MIN_W))) & XN_SW_NOT_DRAWABLE);
}

/* The head of a vertex with an outcode is never used. */
XN_INLINE void project(const xn_sw_projection *projection, const xn_f32 position[4], xn_i32 outcodes,
                       xn_u32 head[4]) {
    xn_f32 q = 1 / position[3];
    for (int axis = 0; axis < 3; axis++) {
        xn_f32 screen = xn_fma(position[axis] * q, xn_splat_f32(projection->scale[axis]),
                               xn_splat_f32(projection->offset[axis]));
        screen = (xn_f32)((xn_i32)screen & (outcodes == 0));
        head[axis] = axis < 2 ? (xn_u32)xn_truncate(xn_round(screen)) : (xn_u32)screen;
    }
    head[3] = (xn_u32)q;
}

static void store_outputs(xn_sw_geometry *geometry, const batch *lanes, const xn_sw_register *registers) {
    const xn_sw_shader *shader = geometry->material->pipeline->shader;
    const xn_sw_projection projection = geometry->projection;
    size_t stride = shader->vertex_words;
    uint32_t *stored = lanes->outputs;
    xn_i32 any = xn_splat_i32(0), every = xn_splat_i32(-1);
    for (uint32_t lane = 0, count = lanes->count; lane < count;
         lane += XN_WIDTH, stored += XN_WIDTH * stride) {
        xn_f32 position[4];
        xn_u32 words[4];
        for (int axis = 0; axis < 4; axis++) {
            position[axis] = (xn_f32)xn_load(registers[shader->position[axis]].f + lane);
            xn_store(geometry->positions[axis] + lanes->first + lane, (xn_u32)position[axis]);
        }

        for (size_t word = 0; word < XN_WIDTH * stride; word += XN_CACHE_LINE / 4)
            xn_sw_prefetch_to_write(stored + 64 * stride + word);
        xn_i32 outcodes = find_outcodes(&projection, position);
        xn_i32 is_vertex = xn_lane_numbers() < (int32_t)(count - lane);
        xn_store(geometry->outcodes + lanes->first + lane, (xn_u32)outcodes);
        any |= outcodes & is_vertex;
        every &= outcodes | ~is_vertex;
        project(&projection, position, outcodes, words);
        xn_store_records(stored, stride, words);
        for (size_t varying = 0; varying + XN_SW_HEAD_WORDS < stride; varying += 4) {
            for (size_t i = 0; i < 4; i++)
                words[i] = xn_load(registers[shader->varying_outputs[varying + i]].u + lane);
            xn_store_records(stored + XN_SW_HEAD_WORDS + varying, stride, words);
        }
    }
    for (int lane = 0; lane < XN_WIDTH; lane++) {
        geometry->any_outcode |= (uint32_t)any[lane];
        geometry->every_outcode &= (uint32_t)every[lane];
    }
}

bool XN_KERNEL(xn_sw_shade_vertices)(xn_sw_geometry *geometry, xn_sw_register *registers) {
    const xn_sw_shader *shader = geometry->material->pipeline->shader;
    size_t stride = shader->vertex_words, first_word = geometry->stored_words;
    if (!xn_sw_store_reserve(geometry->path, &geometry->chunk->vertices,
                             first_word + xn_align(geometry->vertex_count, XN_WIDTH) * stride, first_word))
        return false;
    geometry->first_word = (uint32_t)first_word;
    geometry->stored_words += geometry->vertex_count * stride;
    geometry->any_outcode = 0;
    geometry->every_outcode = UINT32_MAX;
    batch lanes;
    lanes.words_a_claim = XN_WIDTH * stride / (size_t)XN_MAX(geometry->material->pipeline->fetch_count, 1);
    uint32_t piece = 0;
    for (lanes.first = 0; lanes.first < geometry->vertex_count; lanes.first += XN_SW_LANES) {
        lanes.count = XN_MIN(geometry->vertex_count - lanes.first, XN_SW_LANES);
        find_spans(geometry, &piece, &lanes);
        lanes.outputs = geometry->chunk->vertices.words + first_word + lanes.first * stride;
        lanes.claimed_words = 0;
        fetch_inputs(geometry, &lanes, registers);
        if (!xn_sw_run_stage(geometry->path, shader, shader->vertex, registers, lanes.spans,
                             lanes.span_count))
            return false;
        store_outputs(geometry, &lanes, registers);
    }
    return true;
}

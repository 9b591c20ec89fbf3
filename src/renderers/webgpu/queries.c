/* Occlusion queries and timestamps. WebGPU resolves results into a buffer that cannot be mapped, from which
 * each is copied to its query's own. */
#include "renderers/webgpu/wg.h"

enum { SET_SIZE = 4096, RESULT_SIZE = sizeof(uint64_t) }; /* the first is the most that WebGPU takes */

static WGPUQuerySet make_set(xn_wg *wg, WGPUQueryType type, uint32_t count) {
    return wg->api.DeviceCreateQuerySet(wg->device, &(WGPUQuerySetDescriptor){.type = type, .count = count});
}

xn_result xn_wg_open_queries(xn_wg *wg) {
    xn_wg_queries *queries = &wg->queries;
    queries->occlusion = make_set(wg, WGPUQueryType_Occlusion, SET_SIZE);
    queries->resolved = wg->api.DeviceCreateBuffer(
        wg->device, &(WGPUBufferDescriptor){.usage = WGPUBufferUsage_QueryResolve | WGPUBufferUsage_CopySrc,
                                            .size = (uint64_t)SET_SIZE * RESULT_SIZE});
    XN_TRY(xn_wg_check(wg, "making room for queries"));
    return XN_RESERVE(&wg->context, &queries->begun, SET_SIZE);
}

void xn_wg_free_queries(xn_wg *wg) {
    XN_WG_RELEASE(wg, QuerySet, wg->queries.occlusion);
    XN_WG_RELEASE(wg, Buffer, wg->queries.resolved);
    XN_ARRAY_FREE(&wg->context, &wg->queries.begun);
}

static xn_result create_query(xn_wg *wg, bool is_timestamp, void **query) {
    xn_wg_query *made = xn_allocate_zeroed(&wg->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    if (is_timestamp) made->timestamp = make_set(wg, WGPUQueryType_Timestamp, 1);
    xn_result result = xn_wg_check(wg, "making a query");
    if (result == XN_OK)
        result = xn_wg_create_buffer(wg, XN_BUFFER_READBACK, RESULT_SIZE, &made->result, NULL);
    if (result == XN_OK)
        *query = made;
    else
        xn_wg_destroy_query(wg, made);
    return result;
}

xn_result xn_wg_create_query(void *renderer, void **query) { return create_query(renderer, false, query); }

xn_result xn_wg_create_timestamp(void *renderer, void **query) { return create_query(renderer, true, query); }

void xn_wg_destroy_query(void *renderer, void *query) {
    xn_wg *wg = renderer;
    xn_wg_query *dying = query;
    XN_WG_RELEASE(wg, QuerySet, dying->timestamp);
    if (dying->result) xn_wg_destroy_buffer(wg, dying->result);
    xn_release(&wg->context, dying);
}

xn_result xn_wg_read_query(void *renderer, void *query, uint64_t *value) {
    xn_wg *wg = renderer;
    const xn_wg_query *read = query;
    XN_TRY(xn_wg_read_buffer(wg, read->result, 0, sizeof *value, value));
    if (read->timestamp)
        *value = (uint64_t)((long double)*value * wg->api.QueueGetTimestampPeriod(wg->queue));
    return XN_OK;
}

bool xn_wg_pass_takes_query(const xn_wg *wg) { return wg->queries.begun.count < SET_SIZE; }

void xn_wg_begin_query(xn_wg *wg, const xn_wg_query *query) {
    wg->api.RenderPassEncoderBeginOcclusionQuery(wg->bound.draws, (uint32_t)wg->queries.begun.count);
    wg->queries.begun.items[wg->queries.begun.count++] = query;
}

static void collect(xn_wg *wg, WGPUQuerySet set, const xn_wg_query *const *queries, size_t count) {
    wg->api.CommandEncoderResolveQuerySet(wg->encoder, set, 0, (uint32_t)count, wg->queries.resolved, 0);
    for (size_t i = 0; i < count; i++)
        wg->api.CommandEncoderCopyBufferToBuffer(wg->encoder, wg->queries.resolved, i * RESULT_SIZE,
                                                 ((xn_wg_buffer *)queries[i]->result)->handle, 0,
                                                 RESULT_SIZE);
}

void xn_wg_collect_queries(xn_wg *wg) {
    xn_wg_queries *queries = &wg->queries;
    if (queries->begun.count) collect(wg, queries->occlusion, queries->begun.items, queries->begun.count);
    queries->begun.count = 0;
}

/* WebGPU takes times only at the ends of a pass. */
void xn_wg_write_timestamp(xn_wg *wg, const xn_wg_query *query) {
    const WGPUComputePassTimestampWrites writes = {query->timestamp, WGPU_QUERY_SET_INDEX_UNDEFINED, 0};
    WGPUComputePassEncoder pass = wg->api.CommandEncoderBeginComputePass(
        xn_wg_encoder(wg), &(WGPUComputePassDescriptor){.timestampWrites = &writes});
    wg->api.ComputePassEncoderEnd(pass);
    wg->api.ComputePassEncoderRelease(pass);
    collect(wg, query->timestamp, &query, 1);
    wg->batch_is_timed = true;
}

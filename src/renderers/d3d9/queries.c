/* Queries: the events that mark a submission's end, occlusion counts and timestamps. */
#include "renderers/d3d9/d9.h"

static xn_result poll(void *renderer, void *query, void *data, size_t size, bool *is_ready) {
    HRESULT status = XN_D9_CALL((IDirect3DQuery9 *)query, GetData, data, (DWORD)size, D3DGETDATA_FLUSH);
    *is_ready = status == S_OK;
    return xn_d9_check(renderer, status, "waiting for the GPU");
}

static xn_result make_query(xn_d9 *d9, D3DQUERYTYPE type, void **query) {
    return xn_d9_check(d9, XN_D9_CALL(d9->device, CreateQuery, type, (IDirect3DQuery9 **)query),
                       "making a query");
}

static xn_result find_tick_rate(xn_d9 *d9) {
    IDirect3DQuery9 *rate;
    if (FAILED(XN_D9_CALL(d9->device, CreateQuery, D3DQUERYTYPE_TIMESTAMPFREQ, &rate))) return XN_OK;
    XN_D9_CALL(rate, Issue, D3DISSUE_END);
    xn_result result = xn_await_query(&d9->queries, rate, &d9->tick_rate, sizeof d9->tick_rate);
    xn_com_release(rate);
    return result;
}

xn_result xn_d9_start_queries(xn_d9 *d9) {
    d9->queries = (xn_polled_queries){.renderer = d9, .poll = poll};
    for (int i = 0; i < XN_POLLED_EVENTS; i++)
        XN_TRY(make_query(d9, D3DQUERYTYPE_EVENT, &d9->queries.events[i]));
    return find_tick_rate(d9);
}

/* Draws on a lost device succeed, so the loss is asked for. */
xn_result xn_d9_end_submission(xn_d9 *d9, uint64_t serial) {
    void *event;
    XN_TRY(xn_take_event(&d9->queries, serial, &event));
    XN_D9_CALL((IDirect3DQuery9 *)event, Issue, D3DISSUE_END);
    return xn_d9_check(d9, XN_D9_CALL(d9->device, CheckDeviceState, NULL), "running commands");
}

xn_result xn_d9_wait(void *renderer, uint64_t serial, uint64_t *completed) {
    return xn_await_submission(&((xn_d9 *)renderer)->queries, serial, completed);
}

xn_result xn_d9_create_query(void *renderer, void **query) {
    return make_query(renderer, D3DQUERYTYPE_OCCLUSION, query);
}

xn_result xn_d9_create_timestamp(void *renderer, void **query) {
    return make_query(renderer, D3DQUERYTYPE_TIMESTAMP, query);
}

void xn_d9_destroy_query(void *renderer, void *query) {
    (void)renderer;
    xn_com_release(query);
}

xn_result xn_d9_read_query(void *renderer, void *query, uint64_t *value) {
    xn_d9 *d9 = renderer;
    IDirect3DQuery9 *read = query;
    *value = 0; /* a count fills only the low half */
    XN_TRY(xn_await_query(&d9->queries, read, value, XN_D9_CALL(read, GetDataSize)));
    if (XN_D9_CALL(read, GetType) == D3DQUERYTYPE_TIMESTAMP)
        *value = xn_ticks_to_nanoseconds(*value, d9->tick_rate);
    return XN_OK;
}

/* Queries: the events that mark a submission's end, occlusion counts and timestamps. */
#include "renderers/d3d11/d11.h"

typedef struct query_object {
    ID3D11Query *value;
    ID3D11Query *disjoint; /* of a timestamp: the clock's rate, and whether it held until the next one */
} query_object;

static xn_result make_query(xn_d11 *d11, D3D11_QUERY kind, ID3D11Query **query) {
    const D3D11_QUERY_DESC desc = {.Query = kind};
    return xn_d11_check(d11, ID3D11Device_CreateQuery(d11->device, &desc, query), "making a query");
}

static void begin(xn_d11 *d11, ID3D11Query *query) {
    ID3D11DeviceContext1_Begin(d11->commands, (ID3D11Asynchronous *)query);
}

static void end(xn_d11 *d11, ID3D11Query *query) {
    ID3D11DeviceContext1_End(d11->commands, (ID3D11Asynchronous *)query);
}

static xn_result poll_query(void *renderer, void *query, void *data, size_t size, bool *is_ready) {
    xn_d11 *d11 = renderer;
    HRESULT status = ID3D11DeviceContext1_GetData(d11->commands, query, data, (UINT)size, 0);
    *is_ready = status == S_OK;
    if (status == S_FALSE) status = ID3D11Device_GetDeviceRemovedReason(d11->device);
    return xn_d11_check(d11, status, "waiting for the GPU");
}

xn_result xn_d11_make_events(xn_d11 *d11) {
    d11->queries = (xn_polled_queries){.renderer = d11, .poll = poll_query};
    for (int i = 0; i < XN_POLLED_EVENTS; i++)
        XN_TRY(make_query(d11, D3D11_QUERY_EVENT, (ID3D11Query **)&d11->queries.events[i]));
    return XN_OK;
}

xn_result xn_d11_wait(void *renderer, uint64_t serial, uint64_t *completed) {
    return xn_await_submission(&((xn_d11 *)renderer)->queries, serial, completed);
}

static void end_disjoint(xn_d11 *d11) {
    if (d11->open_disjoint) end(d11, d11->open_disjoint);
    d11->open_disjoint = NULL;
}

/* Commands return nothing, so a removed device is asked for. */
xn_result xn_d11_end_submission(xn_d11 *d11, uint64_t serial) {
    end_disjoint(d11);
    void *event;
    XN_TRY(xn_take_event(&d11->queries, serial, &event));
    end(d11, event);
    ID3D11DeviceContext1_Flush(d11->commands);
    return xn_d11_check(d11, ID3D11Device_GetDeviceRemovedReason(d11->device), "running commands");
}

static xn_result create_query(xn_d11 *d11, D3D11_QUERY kind, void **query) {
    query_object *made = xn_allocate_zeroed(&d11->context, sizeof *made);
    if (!made) return XN_OUT_OF_MEMORY;
    xn_result result = make_query(d11, kind, &made->value);
    if (result == XN_OK && kind == D3D11_QUERY_TIMESTAMP)
        result = make_query(d11, D3D11_QUERY_TIMESTAMP_DISJOINT, &made->disjoint);
    if (result == XN_OK)
        *query = made;
    else
        xn_d11_destroy_query(d11, made);
    return result;
}

xn_result xn_d11_create_query(void *renderer, void **query) {
    return create_query(renderer, D3D11_QUERY_OCCLUSION, query);
}

xn_result xn_d11_create_timestamp(void *renderer, void **query) {
    return create_query(renderer, D3D11_QUERY_TIMESTAMP, query);
}

void xn_d11_destroy_query(void *renderer, void *query) {
    query_object *dying = query;
    xn_com_release(dying->value);
    xn_com_release(dying->disjoint);
    xn_release(&((xn_d11 *)renderer)->context, dying);
}

void xn_d11_begin_query(xn_d11 *d11, void *query) { begin(d11, ((query_object *)query)->value); }

void xn_d11_end_query(xn_d11 *d11, void *query) { end(d11, ((query_object *)query)->value); }

void xn_d11_write_timestamp(xn_d11 *d11, void *query) {
    const query_object *stamp = query;
    end_disjoint(d11);
    begin(d11, d11->open_disjoint = stamp->disjoint);
    end(d11, stamp->value);
}

xn_result xn_d11_read_query(void *renderer, void *query, uint64_t *value) {
    xn_d11 *d11 = renderer;
    const query_object *read = query;
    XN_TRY(xn_await_query(&d11->queries, read->value, value, sizeof *value));
    if (!read->disjoint) return XN_OK;
    D3D11_QUERY_DATA_TIMESTAMP_DISJOINT clock;
    XN_TRY(xn_await_query(&d11->queries, read->disjoint, &clock, sizeof clock));
    if (clock.Disjoint || !clock.Frequency)
        return XN_FAIL(&d11->context, XN_INVALID_OPERATION,
                       "the GPU's clock changed while the timer ran: measure again");
    *value = xn_ticks_to_nanoseconds(*value, clock.Frequency);
    return XN_OK;
}

xn_result xn_d11_ticks_per_second(xn_d11 *d11, uint64_t *frequency) {
    ID3D11Query *disjoint;
    XN_TRY(make_query(d11, D3D11_QUERY_TIMESTAMP_DISJOINT, &disjoint));
    begin(d11, disjoint);
    end(d11, disjoint);
    D3D11_QUERY_DATA_TIMESTAMP_DISJOINT clock = {0};
    xn_result result = xn_await_query(&d11->queries, disjoint, &clock, sizeof clock);
    xn_com_release(disjoint);
    *frequency = clock.Frequency;
    return result;
}

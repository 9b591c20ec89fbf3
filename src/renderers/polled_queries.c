#include "renderers/polled_queries.h"

#include "base/time.h"

#include <sched.h>

enum { LONGEST_SPIN = XN_SECOND / 500, NAP = XN_SECOND / 4000 };

/* Most waits are short, and a sleep can end a millisecond late. */
xn_result xn_await_query(const xn_polled_queries *queries, void *query, void *data, size_t size) {
    for (int64_t start = xn_now();;) {
        bool is_ready;
        XN_TRY(queries->poll(queries->renderer, query, data, size, &is_ready));
        if (is_ready) return XN_OK;
        int64_t now = xn_now();
        if (now - start < LONGEST_SPIN)
            sched_yield();
        else
            xn_sleep_until(now + NAP);
    }
}

xn_result xn_await_submission(xn_polled_queries *queries, uint64_t serial, uint64_t *completed) {
    for (bool is_ready = true; is_ready && queries->completed < queries->submitted;) {
        void *event = queries->events[(queries->completed + 1) % XN_POLLED_EVENTS];
        XN_TRY(queries->completed < serial ? xn_await_query(queries, event, NULL, 0)
                                           : queries->poll(queries->renderer, event, NULL, 0, &is_ready));
        queries->completed += is_ready;
    }
    *completed = queries->completed;
    return XN_OK;
}

xn_result xn_take_event(xn_polled_queries *queries, uint64_t serial, void **event) {
    uint64_t completed;
    if (serial - queries->completed > XN_POLLED_EVENTS)
        XN_TRY(xn_await_submission(queries, serial - XN_POLLED_EVENTS, &completed));
    *event = queries->events[serial % XN_POLLED_EVENTS];
    queries->submitted = serial;
    return XN_OK;
}

uint64_t xn_ticks_to_nanoseconds(uint64_t ticks, uint64_t rate) {
    return ticks / rate * XN_SECOND + ticks % rate * XN_SECOND / rate;
}

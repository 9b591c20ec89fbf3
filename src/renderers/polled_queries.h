/* Waiting for the GPU where queries can only be polled, as in both versions of Direct3D. */
#ifndef XN_RENDERERS_POLLED_QUERIES_H
#define XN_RENDERERS_POLLED_QUERIES_H

#include "base/common.h"

enum { XN_POLLED_EVENTS = 8 }; /* the most submissions in flight */

typedef struct xn_polled_queries {
    void *renderer;
    /* Asks once, without waiting. It must fail once the device is lost. */
    xn_result (*poll)(void *renderer, void *query, void *data, size_t size, bool *is_ready);
    void *events[XN_POLLED_EVENTS]; /* the renderer's queries that mark a submission's end */
    uint64_t submitted, completed;
} xn_polled_queries;

xn_result xn_await_query(const xn_polled_queries *queries, void *query, void *data, size_t size);

/* Gives the event that the caller must issue at the end of that submission. */
xn_result xn_take_event(xn_polled_queries *queries, uint64_t serial, void **event);

/* The contract's `wait`. */
xn_result xn_await_submission(xn_polled_queries *queries, uint64_t serial, uint64_t *completed);

/* `rate` is in ticks a second. */
uint64_t xn_ticks_to_nanoseconds(uint64_t ticks, uint64_t rate);

#endif

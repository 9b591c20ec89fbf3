/* The software renderer's state and its small resources. */
#ifndef XN_RENDERERS_SOFTWARE_SOFTWARE_H
#define XN_RENDERERS_SOFTWARE_SOFTWARE_H

#include "renderers/software/sprites/sprites.h"
#include "renderers/software/triangles/triangles.h"

typedef struct xn_sw_renderer {
    xn_context context; /* first, for lifetime.h */
    const xn_surface *surface;
    xn_instruction_set set;
    int threads;
    xn_thread_pool *pool;
    xn_sw_sprites *sprites;
    xn_sw_triangles *triangles;
    xn_sw_texture *window_image; /* for frames that are not the window's size; or NULL */
    uint64_t segment;            /* the number of the one that is being queued, from 1 */
    uint8_t *scratch;            /* of dispatches */
    size_t scratch_size;
} xn_sw_renderer;

/* A buffer is its bytes, followed by XN_SW_SLACK more. A sampler is its xn_sampler_desc. */
typedef struct xn_sw_query {
    uint64_t count;   /* or a timestamp */
    uint64_t segment; /* the last that may add to the count */
} xn_sw_query;

xn_result xn_sw_submit(void *renderer, const xn_submission *submission);
xn_result xn_sw_present(void *renderer, const xn_presentation *presentation);

#endif

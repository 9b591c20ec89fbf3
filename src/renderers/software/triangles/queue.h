/* The queued draws. They are cut into chunks, which threads turn into binned triangles; then threads
 * take tiles, and draw each from the bins of all the chunks in order. */
#ifndef XN_RENDERERS_SOFTWARE_TRIANGLES_QUEUE_H
#define XN_RENDERERS_SOFTWARE_TRIANGLES_QUEUE_H

#include "base/arena.h"
#include "base/array.h"
#include "renderers/software/triangles/pipeline.h"
#include "renderers/software/triangles/triangles.h"
#include <stdatomic.h>

enum {
    XN_SW_CHUNK_PRIMITIVES = 2048,
    XN_SW_MAX_CHUNKS = 1024,
    XN_SW_MAX_DRAWS = 1 << 15,
    XN_SW_LOOK_CACHE = 256
};

/* What neighbouring draws share if they differ only in uniforms and vertices. */
typedef struct xn_sw_material {
    const xn_sw_pipeline *pipeline;
    const xn_sw_pixel_stage *stage;
    xn_viewport viewport;
    xn_rect scissor;
    xn_color blend_factor;
    uint8_t stencil_reference;
    uint64_t *query;
    uint32_t geometry_group; /* equal where only the work on pixels differs */
    uint32_t look;           /* equal, near or far, only where the fragment program and its textures are */
    bool tests_late;         /* the depth and stencil tests, and the query, must wait for the shader */
    bool keeps_nearer;       /* its only test is Less or LessEqual, on the triangle's own depth */
    bool is_opaque;          /* a pixel that passes the tests hides what was there */
    bool is_solid;           /* and besides, the nearest wins whatever the order */
} xn_sw_material;

typedef struct xn_sw_draw {
    /* Both end after the last slot that their stage reads. */
    const xn_sw_resources *vertex_resources, *fragment_resources;
    const xn_sw_bytes *streams;
    const uint8_t *indices; /* or NULL */
    uint32_t first;         /* the first vertex, or what is added to each index */
    uint16_t material;
    bool wide_indices;
} xn_sw_draw;

/* Some primitives of some instances of a draw. */
typedef struct xn_sw_piece {
    uint32_t draw;
    uint32_t first_primitive, primitive_count;
    uint32_t first_instance, instance_count;
} xn_sw_piece;

/* A triangle's tag holds its draw, its material, and whether it faces away. */
enum { XN_SW_TAG_MATERIAL_SHIFT = 15, XN_SW_TAG_BACK = 1 << 30 };

static inline uint32_t xn_sw_tag_draw(uint32_t tag) { return tag % XN_SW_MAX_DRAWS; }
static inline uint32_t xn_sw_tag_material(uint32_t tag) {
    return (tag >> XN_SW_TAG_MATERIAL_SHIFT) % XN_SW_MAX_DRAWS;
}

/* Its corners count words in the chunk's vertices, and run clockwise once it is binned. Flat varyings
 * come from the last. */
typedef struct xn_sw_triangle {
    uint32_t corners[3], tag;
} xn_sw_triangle;

/* In tiles or in bins, with both ends included. */
typedef struct xn_sw_box {
    uint8_t left, top, right, bottom;
} xn_sw_box;

/* Memory that a worker may grow. It belongs to a chunk and not to a thread, so its size does not depend
 * on scheduling. */
typedef struct xn_sw_store {
    uint32_t *words;
    size_t capacity;
} xn_sw_store;

typedef struct xn_sw_chunk {
    xn_sw_box bins;
    uint8_t bin_shift; /* a bin is 2^bin_shift tiles wide and high */
    uint32_t first_piece, piece_end;
    /* Bound its depths if all its draws are solid, and are infinite otherwise. */
    float nearest, farthest;
    xn_rect bounds;                  /* of its pixels */
    const uint32_t *bin_starts;      /* row by row, and then the end of the last */
    const xn_sw_triangle *triangles; /* NULL if none is left */
    xn_sw_store vertices, binned;
} xn_sw_chunk;

/* What a tile has still to read of one chunk. */
typedef struct xn_sw_bin {
    const xn_sw_chunk *chunk;
    const xn_sw_triangle *next, *end;
} xn_sw_bin;

typedef struct xn_sw_geometry xn_sw_geometry;
typedef struct xn_sw_tile xn_sw_tile;

/* One thread's scratch memory. */
typedef struct xn_sw_worker {
    _Alignas(XN_CACHE_LINE) xn_sw_geometry *geometry;
    xn_sw_tile *tile;
    xn_sw_register *registers; /* after the spare ones */
} xn_sw_worker;

typedef struct xn_sw_kernels {
    void (*build_chunk)(xn_sw_triangles *path, xn_sw_chunk *chunk, const xn_sw_worker *worker);
    void (*draw_tile)(xn_sw_triangles *path, int column, int row, const xn_sw_worker *worker);
    size_t tile_size; /* without its colour planes */
} xn_sw_kernels;

struct xn_sw_triangles {
    xn_context *context;
    xn_thread_pool *pool;
    const xn_sw_kernels *kernels;
    int threads;
    xn_sw_worker workers[XN_MAX_THREADS];
    size_t register_count;
    int plane_count; /* that each worker's tile has room for */

    xn_arena bindings;
    XN_ARRAY(xn_sw_material) materials;
    XN_ARRAY(xn_sw_draw) draws;
    XN_ARRAY(xn_sw_piece) pieces;
    uint32_t chunk_count, chunk_room; /* the primitives that the last chunk can still take */
    size_t vertex_bytes;              /* at most, before clipping */
    bool depths_may_rise;
    uint32_t looks[XN_SW_LOOK_CACHE]; /* by hash, a draw that began a look; may be stale */

    /* During a flush */
    const xn_sw_target *target;
    xn_sw_box tiles, chunk_tiles[XN_SW_MAX_CHUNKS];
    atomic_bool out_of_memory;
    _Atomic(const xn_sw_shader *) endless_shader;

    xn_sw_chunk chunks[XN_SW_MAX_CHUNKS];
};

/* Lists a tile's bins that have triangles, in the order to draw them, and then one without a chunk. */
void xn_sw_find_bins(const xn_sw_triangles *path, int column, int row, xn_sw_bin *bins);

/* A plain prefetch would leave the line shared with the core that read it last. */
XN_INLINE void xn_sw_prefetch_to_write(const void *address) { __builtin_prefetch(address, 1); }

/* Makes room for `count` words and XN_SW_SLACK bytes, and keeps the first `kept`. A failure is noted in
 * the path. */
bool xn_sw_store_reserve(xn_sw_triangles *path, xn_sw_store *store, size_t count, size_t kept);

/* Returns false, at once, after any shader of this flush has been found endless. */
static inline bool xn_sw_run_stage(xn_sw_triangles *path, const xn_sw_shader *shader,
                                   const xn_sw_program *stage, xn_sw_register *registers,
                                   const xn_sw_span *spans, int span_count) {
    if (atomic_load_explicit(&path->endless_shader, memory_order_relaxed)) return false;
    if (xn_sw_program_run(stage, registers, spans, span_count)) return true;
    atomic_store(&path->endless_shader, shader);
    return false;
}

#endif

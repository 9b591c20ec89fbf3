/* One round of sprites: first each is placed and binned, then each tile is drawn. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_ROUND_H
#define XN_RENDERERS_SOFTWARE_SPRITES_ROUND_H

#include "base/thread_pool.h"
#include "renderers/software/texture.h"

/* A tile is drawn in a buffer of its own, which stays in the core's caches. The buffer has room past the
 * tile's right and bottom edges, so kernels may rewrite pixels there. */
enum {
    XN_SPRITE_TILE_WIDTH_BITS = 8,
    XN_SPRITE_TILE_HEIGHT_BITS = 6,
    XN_SPRITE_TILE_WIDTH = 1 << XN_SPRITE_TILE_WIDTH_BITS,
    XN_SPRITE_TILE_HEIGHT = 1 << XN_SPRITE_TILE_HEIGHT_BITS,
    XN_SPRITE_TILE_PITCH = XN_SPRITE_TILE_WIDTH + 16,
    XN_SPRITE_TILE_PIXELS = XN_SPRITE_TILE_PITCH * (XN_SPRITE_TILE_HEIGHT + 4),

    XN_SPRITES_A_JOB = 1024,
    XN_SPRITE_LIST_SLACK = 32
};

typedef enum xn_sprite_blend {
    XN_SPRITE_OPAQUE,
    XN_SPRITE_ALPHA,
    XN_SPRITE_ADDITIVE,
    XN_SPRITE_NON_PREMULTIPLIED,
    XN_SPRITE_BLEND_COUNT
} xn_sprite_blend;

/* Left, top, right and bottom, or some other four numbers that come as two x, y pairs. */
typedef float xn_f32x4 __attribute__((vector_size(16)));
typedef int32_t xn_i32x4 __attribute__((vector_size(16)));

/* Texture coordinates in fixed point. */
enum { XN_FRACTION_BITS = 15, XN_FRACTION_ONE = 1 << XN_FRACTION_BITS };

typedef struct xn_sw_run {
    xn_i32x4 clip;
    const xn_sprite_run *sprites;
    const xn_sw_texture *texture;
    const xn_sampler_desc *sampler;
    size_t first; /* the number of its first sprite in the queue */
    xn_sprite_blend blend;
    xn_cull_mode cull_mode;
} xn_sw_run;

static inline bool xn_is_solid(const xn_sw_run *run) {
    return run->texture->desc.width == 1 && run->texture->desc.height == 1;
}

typedef enum xn_sprite_kind {
    XN_SPRITE_COPIED,  /* one texel a pixel */
    XN_SPRITE_SHIFTED, /* the same size, but between texels, so every pixel has the same weights */
    XN_SPRITE_SMALL,   /* upright, filtered and so small that setting it up is most of the work */
    XN_SPRITE_UPRIGHT, /* scaled, flipped or tiled */
    XN_SPRITE_TURNED
} xn_sprite_kind;

/* In a shifted sprite: the sides at which the outermost tap must not be taken. */
enum { XN_EDGE_LEFT = 1, XN_EDGE_TOP = 2, XN_EDGE_RIGHT = 4, XN_EDGE_BOTTOM = 8 };

/* place.c writes this as eight words. */
typedef struct xn_placed_sprite {
    _Alignas(32) int16_t box[4]; /* the pixels that it may cover, clipped */
    uint32_t style;              /* its run, counted from the round's first, and then its kind */
    uint32_t tint;
    union {
        struct {
            int32_t origin;                        /* the target's pixel (0, 0) would show this texel */
            uint8_t x_fraction, y_fraction, edges; /* the first two in 256ths */
        };
        struct {
            int32_t at_first, per_pixel;
        } axes[2];       /* of a small one, from the box's first pixel, in fixed point */
        uint32_t record; /* of an upright or a turned one: its number in the run */
    };
} xn_placed_sprite;

enum { XN_KIND_BITS = 8 };

static inline xn_sprite_kind xn_kind_of(const xn_placed_sprite *sprite) {
    return (xn_sprite_kind)(uint8_t)sprite->style;
}
static inline size_t xn_run_of(const xn_placed_sprite *sprite) { return sprite->style >> XN_KIND_BITS; }

/* The bins are bit sets, one for each row of tiles and one for each column. A sprite is in a tile if it
 * is in both. So binning needs no lists, keeps the order, and takes memory that is known beforehand. */
typedef struct xn_sprite_round {
    const xn_sw_run *runs; /* from the first that has sprites in this round */
    size_t run_count;
    size_t first, count; /* the queue's sprites that are in this round */
    xn_placed_sprite *placed;

    int rows, columns;
    size_t set_words;     /* from one set to the next */
    uint64_t *sets;       /* the rows', then the columns' */
    xn_i32x4 *job_bounds; /* the pixels that each placing job's sprites reach */
    xn_i32x4 tiles;       /* those that are drawn */

    xn_sw_level target;
    const uint32_t *clear_color; /* or NULL */
    uint32_t *scratch;           /* for each thread, a tile's pixels and then a list of sprites */
    size_t scratch_pitch;
    bool has_cleared[XN_MAX_THREADS]; /* whether the thread's buffer holds the clear colour */
} xn_sprite_round;

#endif

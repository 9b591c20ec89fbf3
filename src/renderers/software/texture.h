/* A texture or target in memory. */
#ifndef XN_RENDERERS_SOFTWARE_TEXTURE_H
#define XN_RENDERERS_SOFTWARE_TEXTURE_H

#include "base/texels.h"
#include "base/thread_pool.h"
#include "renderers/software/instruction_set.h"
#include <xenna/renderer.h>

enum {
    XN_SW_MAX_SIDE = 16384,
    XN_SW_MAX_VOLUME_SIDE = 1024, /* so that a texel's index fits 32 bits */
    XN_SW_MAX_LEVELS = 15,
    XN_SW_MAX_WORDS = 4, /* of a texel */
    XN_SW_SAMPLES = 4,   /* of a multisampled pixel */
    /* Kernels may read, but not rely on, this many bytes before the first row and after any row. */
    XN_SW_SLACK = 640
};

/* A texel is cut into 32-bit words, or widened to one. Each word has a plane of its own, and one for each
 * sample where there are several. Rows start on cache lines. */
typedef struct xn_sw_level {
    uint32_t *texels; /* of face 0; the faces or slices follow each other, `height` rows each */
    int width, height;
    int pitch; /* in texels */
    int faces; /* or slices */
    ptrdiff_t plane_pitch;
} xn_sw_level;

static inline int xn_sw_word_count(const xn_format_layout *layout) { return (layout->bytes + 3) / 4; }

typedef struct xn_sw_depth_plane xn_sw_depth_plane;

typedef struct xn_sw_texture {
    xn_renderer_texture_desc desc;
    xn_sw_level levels[XN_SW_MAX_LEVELS];
    int plane_count;
    xn_sw_depth_plane *depth; /* of a depth-stencil attachment, whose level has the words in this order */
    void *memory;
} xn_sw_texture;

/* The integer kernels sample no others. */
static inline bool xn_sw_is_plain_color(const xn_sw_texture *texture) {
    return texture->desc.format == XN_FORMAT_COLOR && !texture->depth &&
           texture->desc.kind != XN_TEXTURE_VOLUME;
}

xn_result xn_sw_texture_create(xn_context *context, const xn_renderer_texture_desc *desc,
                               xn_sw_texture **created);
void xn_sw_texture_destroy(const xn_context *context, xn_sw_texture *texture);

/* One face or slice of one level, as a level of its own. */
xn_sw_level xn_sw_texture_face(const xn_sw_texture *texture, int level, int face);

/* Both take tightly packed rows. */
void xn_sw_texture_write(xn_thread_pool *pool, xn_sw_texture *texture, const xn_texture_region *region,
                         const void *rows);
void xn_sw_texture_read(xn_thread_pool *pool, const xn_sw_texture *texture, const xn_texture_region *region,
                        void *rows);

void xn_sw_texture_generate_mips(xn_thread_pool *pool, xn_instruction_set set, xn_sw_texture *texture);
void xn_sw_texture_resolve(xn_thread_pool *pool, xn_instruction_set set, const xn_sw_texture *source,
                           xn_sw_texture *destination, int face);

/* Fills one plane of one face. */
void xn_sw_level_fill(xn_thread_pool *pool, const xn_sw_level *level, uint32_t word);

/* A row whose texels are each the mean of one from each of several other rows. */
typedef struct xn_sw_average {
    xn_format format;
    int width, tap_count;
    bool halves; /* a tap's row gives only every other texel */
    uint32_t *row;
    const uint32_t *taps[8];
    ptrdiff_t plane_pitch, tap_plane_pitch; /* from one word of a texel to the next */
} xn_sw_average;

typedef void xn_sw_averager(const xn_sw_average *job);

#endif

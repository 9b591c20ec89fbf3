/* SpriteBatch. Positions are pixels of the viewport, from its top-left corner, and stay floats.
 * Pixel centres are at +0.5, so a sprite at whole coordinates is drawn texel for texel. */
#ifndef XENNA_SPRITE_BATCH_H
#define XENNA_SPRITE_BATCH_H

#include <xenna/states.h>

XN_BEGIN_DECLS

typedef struct xn_sprite_batch xn_sprite_batch;

/* Every sort is stable: sprites that tie keep their call order. */
typedef enum xn_sort_mode {
    XN_SORT_DEFERRED,      /* call order, drawn at the end */
    XN_SORT_IMMEDIATE,     /* drawn at each call, with the device's states of that moment */
    XN_SORT_TEXTURE,       /* grouped by texture, in order of first use */
    XN_SORT_BACK_TO_FRONT, /* largest depth first */
    XN_SORT_FRONT_TO_BACK  /* smallest depth first */
} xn_sort_mode;

/* All is copied at the begin call. The states are set on the device at the end call (at the begin
 * call in immediate mode) and stay there. */
typedef struct xn_batch_desc {
    xn_sort_mode sort;
    const xn_blend_state *blend;                 /* XN_BLEND_ALPHA if NULL */
    const xn_sampler_state *sampler;             /* XN_SAMPLER_LINEAR_CLAMP if NULL */
    const xn_depth_stencil_state *depth_stencil; /* XN_DEPTH_NONE if NULL */
    const xn_rasterizer_state *rasterizer;       /* XN_RASTERIZER_CULL_COUNTER_CLOCKWISE if NULL */
    /* Runs once per pass. Its parameters are read at the end call, or at each draw in immediate mode.
     * An effect with its own vertex stage gets position, colour and texture coordinates, and does its
     * own projection, without `transform`. */
    xn_effect effect;
    const xn_matrix *transform; /* applied before the projection */
    /* Keeps linear filtering inside each source rectangle, so that an atlas's tiles do not bleed into
     * each other. Point filtering never bleeds. Not for use with an effect. */
    bool clamp_to_source;
} xn_batch_desc;

enum { XN_FLIP_HORIZONTALLY = 1, XN_FLIP_VERTICALLY = 2 };

typedef struct xn_sprite_options {
    const xn_rect *source; /* in texels; NULL for the whole texture */
    xn_vec2 origin;        /* the anchor and the pivot, in texels from the source's top-left corner */
    float rotation;        /* radians, clockwise */
    float depth;           /* 0 is the front and 1 the back */
    unsigned flip;         /* XN_FLIP_ flags */
} xn_sprite_options;

/* Makes a batch that serves for any number of frames, or returns NULL. */
XN_API xn_sprite_batch *xn_sprite_batch_create(xn_device *device);

/* Destroys a batch, and drops whatever it has queued. NULL is ignored. */
XN_API void xn_sprite_batch_destroy(xn_sprite_batch *batch);

/* Sprites are drawn between these two; a call out of order gives XN_INVALID_OPERATION. Outside
 * immediate mode they land on the target and viewport that are current at the end, and show what
 * their textures hold by then. An immediate batch keeps the projection of its begin call, so after a
 * change of viewport or target its picture is stretched to the new size. The end call closes the batch
 * even if drawing fails. */
XN_API xn_result xn_sprite_batch_begin(xn_sprite_batch *batch, const xn_batch_desc *desc);
XN_API xn_result xn_sprite_batch_end(xn_sprite_batch *batch);

/* Draw a texture into an open batch: tinted, as it is, or also scaled and with options. The tint multiplies
 * all four channels. A NaN or an infinity gives XN_INVALID_ARGUMENT, and the batch goes on without that
 * sprite. A batch holds up to 16,777,216 sprites. */
XN_API xn_result xn_draw(xn_sprite_batch *batch, xn_texture texture, xn_vec2 position, xn_color tint);
XN_API xn_result xn_draw_at(xn_sprite_batch *batch, xn_texture texture, float x, float y);
XN_API xn_result xn_draw_ex(xn_sprite_batch *batch, xn_texture texture, xn_vec2 position, xn_vec2 scale,
                            xn_color tint, const xn_sprite_options *options);

/* Stretches the source to the destination's size, with the origin at its x and y. */
XN_API xn_result xn_draw_rect(xn_sprite_batch *batch, xn_texture texture, xn_rect destination, xn_color tint,
                              const xn_sprite_options *options);

XN_END_DECLS

#endif

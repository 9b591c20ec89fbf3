/* What the files of the `sdl-renderer` renderer share. Everything is drawn with SDL_RenderGeometryRaw. */
#ifndef XN_RENDERERS_SDL_RENDERER_SR_H
#define XN_RENDERERS_SDL_RENDERER_SR_H

#include "base/memory.h"
#include "base/sdl/sdl.h"

#include <stdatomic.h>
#include <xenna/renderer.h>

enum { XN_SR_MAX_LEVELS = 15, XN_SR_MAX_VERTICES = 4096, XN_SR_MAX_MIXES = 1024, XN_SR_SCRATCH_COUNT = 4 };

#define XN_SR_WHITE ((SDL_FColor){1, 1, 1, 1})

/* SDL has no mips, so each level is a texture of its own. Each is a target, since only those can be read. */
typedef struct xn_sr_level {
    SDL_Texture *image;
    SDL_Texture *mirrored; /* the image beside its reflections, for wrapping to repeat; or NULL */
    unsigned mirrored_axes;
} xn_sr_level;

typedef struct xn_sr_texture {
    int level_count;
    xn_sr_level levels[XN_SR_MAX_LEVELS];
} xn_sr_texture;

/* Of the other resources, a buffer is its bytes, and a sampler is a copy of its desc. */
typedef struct xn_sr_pipeline {
    xn_cull_mode cull_mode;
    xn_blend_equation color, alpha;
    unsigned channels;
    SDL_BlendMode mode; /* SDL_BLENDMODE_INVALID if the driver has none that does it */
} xn_sr_pipeline;

/* How the mesh is drawn. */
typedef struct xn_sr_brush {
    SDL_Texture *texture; /* or NULL */
    SDL_BlendMode mode;
    bool linear, wraps;
    bool in_place; /* each pixel takes the texel at its own position */
} xn_sr_brush;

typedef struct xn_sr_vertex {
    xn_vec2 position, uv;
    SDL_FColor color;
} xn_sr_vertex;

typedef struct xn_sr_mesh {
    xn_sr_brush brush;
    int vertex_count, index_count;
    int queued; /* the indices that SDL holds */
    xn_sr_vertex vertices[XN_SR_MAX_VERTICES + 1];
    uint16_t indices[4 * XN_SR_MAX_VERTICES];
} xn_sr_mesh;

/* One of a sprite's two directions, in the texels of level 0. */
typedef struct xn_sr_axis {
    float first, texels; /* where it starts, and how far it goes */
    float least, most;   /* samples are kept between these */
    float start, pixels; /* the same on the target, if the sprite is upright; else `pixels` is 0 */
    float size;          /* of the texture */
} xn_sr_axis;

/* A sprite in target pixels. A triangle's points are `corner`, `right` and `down` themselves. */
typedef struct xn_sr_shape {
    bool is_triangle;
    xn_vec2 corner, right, down;
    xn_vec2 least, most; /* its bounds */
    xn_sr_axis axes[2];
} xn_sr_shape;

/* One level of the sampled texture, as a shape is to be drawn with it. */
typedef struct xn_sr_layer {
    xn_sr_brush brush;
    bool is_base_level;
    float margins[2]; /* half a texel of this level on a clamped axis, else minus infinity */
    float periods[2]; /* the texels that uv covers from 0 to 1 */
} xn_sr_layer;

/* A sprite that waits to be drawn. With no share of a second layer, it only keeps its turn. */
typedef struct xn_sr_mix {
    xn_sr_shape shape;
    xn_sr_layer layers[2];
    float share;
    SDL_FColor tint;
    xn_vec2 offset; /* the whole pixels from its place to its cell in the scratch target */
} xn_sr_mix;

typedef struct xn_sr_mixes {
    int count;
    xn_vec2 next; /* the corner of the next cell in the last row */
    float bottom; /* of that row */
    xn_sr_mix items[XN_SR_MAX_MIXES];
} xn_sr_mixes;

/* What the open pass has set. */
typedef struct xn_sr_pass {
    SDL_Texture *target;
    SDL_Rect scissor;
    const xn_sr_pipeline *pipeline;
    SDL_FColor blend_factor;
    xn_sr_texture *texture;
    const xn_sampler_desc *sampler;
} xn_sr_pass;

typedef struct xn_sr {
    xn_context context; /* first, for lifetime.h */
    const xn_sdl *sdl;
    const xn_surface *surface; /* NULL with a hidden window of our own */
    SDL_Window *window;
    SDL_WindowID window_id;
    SDL_Renderer *renderer;
    bool wraps_any_size;
    atomic_bool was_reset;

    xn_surface gl_hold; /* how another device makes SDL let go of its GL context; `gl` is NULL without one */
    SDL_GLContext own_gl, programs_gl;
    SDL_Window *programs_window;

    uint64_t submitted, finished;
    xn_result result; /* the first failure since xn_sr_enter */
    xn_sr_pass pass;
    SDL_Texture *scratch[XN_SR_SCRATCH_COUNT];
    xn_sr_mesh mesh;
    xn_sr_mixes mixes;
} xn_sr;

/* driver.c */
xn_result xn_sr_open(xn_sr *sr);
void xn_sr_close(xn_sr *sr);
/* Calls on SDL's renderer go between these two. */
xn_result xn_sr_enter(xn_sr *sr);
xn_result xn_sr_leave(xn_sr *sr);
bool xn_sr_is_lost(const xn_sr *sr);
/* Gives `succeeded`. The first failure is reported, and xn_sr_leave gives it. */
bool xn_sr_check(xn_sr *sr, bool succeeded, const char *doing);

/* textures.c. Those that give an SDL_Texture give NULL on failure. */
xn_result xn_sr_create_texture(void *renderer, const xn_renderer_texture_desc *desc, void **texture);
void xn_sr_destroy_texture(void *renderer, void *texture);
SDL_Texture *xn_sr_image_to_write(xn_sr *sr, xn_sr_level *level);
SDL_Texture *xn_sr_mirrored_image(xn_sr *sr, xn_sr_level *level, unsigned axes);
SDL_Texture *xn_sr_scratch(xn_sr *sr, int index, int width, int height);
void xn_sr_upload(xn_sr *sr, xn_sr_texture *texture, const xn_texture_region *region, const void *pixels);
void xn_sr_download(xn_sr *sr, SDL_Texture *image, xn_rect rect, void *pixels);
void xn_sr_generate_mips(xn_sr *sr, xn_sr_texture *texture);

/* mesh.c */
void xn_sr_flush(xn_sr *sr);
/* What follows is drawn into `target`, or the window for NULL; `clip` may be NULL. */
void xn_sr_aim(xn_sr *sr, SDL_Texture *target, const SDL_Rect *clip);
void xn_sr_clear(xn_sr *sr, SDL_FColor color);
/* Draws the part of the brush's texture from (0, 0) to `uv`, so that those corners land on `from` and `to`.
 */
void xn_sr_add_rect(xn_sr *sr, const xn_sr_brush *brush, xn_vec2 from, xn_vec2 to, xn_vec2 uv,
                    SDL_FColor color);
void xn_sr_add_shape(xn_sr *sr, const xn_sr_shape *shape, const xn_sr_layer *layer, SDL_FColor color);
/* Each pixel of the sprite takes the texel that is `offset` from its own position. */
void xn_sr_add_copy(xn_sr *sr, const xn_sr_shape *shape, const xn_sr_brush *brush, xn_vec2 offset);

/* blending.c */
xn_result xn_sr_create_pipeline(void *renderer, const xn_pipeline_desc *desc, void **pipeline);
/* Puts the first layer's part of a mix into the target, or adds the second's to it. */
void xn_sr_add_layer(xn_sr *sr, const xn_sr_shape *shape, const xn_sr_layer layers[2], int index, float share,
                     SDL_FColor tint);
/* Draws a shape in several steps: from the first layer, mixed with `share` of the second if that is above 0,
 * under any blend state. */
void xn_sr_compose(xn_sr *sr, const xn_sr_shape *shape, const xn_sr_layer layers[2], float share,
                   SDL_FColor tint);

/* mixing.c, for a pipeline that has a mode. False if the shape is larger than the target; no other then
 * waits. */
bool xn_sr_queue_mix(xn_sr *sr, const xn_sr_shape *shape, const xn_sr_layer layers[2], float share,
                     SDL_FColor tint);
void xn_sr_draw_mixes(xn_sr *sr);

/* sprites.c */
void xn_sr_draw_sprites(xn_sr *sr, const xn_sprite_run *run);

/* commands.c */
xn_result xn_sr_submit(void *renderer, const xn_submission *submission);
xn_result xn_sr_wait(void *renderer, uint64_t serial, uint64_t *completed);
xn_result xn_sr_present(void *renderer, const xn_presentation *presentation);

#endif

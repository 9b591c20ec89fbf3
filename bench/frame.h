/* A benchmark frame: 1920x1080, cleared first, sampling one 512x512 premultiplied atlas. */
#ifndef XN_BENCH_FRAME_H
#define XN_BENCH_FRAME_H

#include <xenna/xenna.h>

enum { FRAME_WIDTH = 1920, FRAME_HEIGHT = 1080, ATLAS_SIDE = 512 };

typedef struct bench {
    xn_device *device;
    xn_sprite_batch *batch;
    xn_texture atlas;
    uint32_t seed;
    double load;               /* multiplies a standard frame's sprites or objects */
    const void *settings;      /* the frame's */
    void *state;               /* one block from malloc, or NULL; freed at the end */
    const struct frame *inner; /* for a frame that draws another into `target` */
    xn_texture target;
} bench;

typedef struct frame {
    const char *name; /* NULL ends a list */
    xn_depth_format depth_format;
    bool doubled; /* twice as wide and high */
    const void *settings;
    /* Errors need no checks: any that the device logs fails the run. False means out of memory. */
    bool (*prepare)(bench *self);
    void (*draw)(bench *self); /* all that comes between the clear and the wait for the pixels */
} frame;

extern const frame ARITHMETIC_FRAMES[], COMPUTE_FRAMES[], GAME_FRAMES[], GEOMETRY_FRAMES[], LOADING_FRAMES[],
    POST_FRAMES[], SPRITE_FRAMES[], SHADER_FRAMES[], TARGET_FRAMES[];

/* NULL if there is none. */
const frame *find_frame(const char *name);

/* One draw each, in random depth order. */
typedef struct spheres {
    int count, slices;
    float radius;
} spheres;

extern const spheres MESH_SPHERES;

xn_draw_desc make_sphere(xn_device *device, const spheres *settings);
void scatter_spheres(const bench *self, const spheres *settings, xn_effect effect,
                     const xn_draw_desc *sphere);

/* Draws the atlas over every pixel. */
static inline void cover_frame(const bench *self, xn_effect effect) {
    xn_sprite_batch_begin(self->batch, &(xn_batch_desc){.blend = &XN_BLEND_OPAQUE, .effect = effect});
    xn_draw_rect(self->batch, self->atlas, (xn_rect){0, 0, FRAME_WIDTH, FRAME_HEIGHT}, XN_WHITE, NULL);
    xn_sprite_batch_end(self->batch);
}

static inline int loaded(const bench *self, int count) { return (int)(count * self->load); }

/* The next number in [0, 1). */
static inline float next_unit(uint32_t *seed) {
    *seed ^= *seed << 13;
    *seed ^= *seed >> 17;
    *seed ^= *seed << 5;
    return (float)(*seed >> 8) / 16777216.0f;
}

#endif

/* Turns sprite records into draws. */
#ifndef XN_DEVICE_DRAW_SPRITE_DRAW_H
#define XN_DEVICE_DRAW_SPRITE_DRAW_H

#include "device/draw/program.h"
#include "device/stream.h"
#include "device/textures/textures.h"

/* How the vertex stage gets its xn_sprite_record. */
typedef enum xn_sprite_fetch {
    /* One instance a sprite, with vertex indices 0 to 3. The inputs, by location: 0 corner and right,
     * 1 down and depth, 2 tint, 3 source. */
    XN_SPRITE_FETCH_INSTANCED,
    XN_SPRITE_FETCH_BY_INDEX /* from storage slot 0, with vertex indices 4 * sprite + 0 to 3 */
} xn_sprite_fetch;

/* The vertex stage's uniforms. No parameter of a user's effect is given their slot. */
typedef struct xn_sprite_uniforms {
    xn_matrix to_clip;
    xn_vec2 source_scale, source_offset; /* take a record's source to texture coordinates */
    xn_vec2 half_texel;
    float nudge;       /* in the records' units: see xn_sprite_run */
    float clamp_depth; /* 1 to clamp depth where it would be clipped */
} xn_sprite_uniforms;

/* The way that this device feeds the sprite vertex stage. */
xn_sprite_fetch xn_device_sprite_fetch(const xn_device *device);

/* How a batch's records reach clip space. */
typedef struct xn_sprite_view {
    xn_matrix to_clip;
    bool is_flat; /* depth changes neither where a sprite lies nor whether it is clipped */
    bool clamp_to_source;
    xn_vec2 x_axis, y_axis, translation; /* of a flat view: to target pixels */
    float pixels_per_unit;
} xn_sprite_view;

/* Whether the transform keeps sprites in planes that face the screen, without perspective. */
bool xn_transform_is_flat(const xn_matrix *transform);

/* For the device's viewport, with a projection that was made for a viewport of `projected_size`. A flat
 * view does not clip by depth: under xna_exact, the caller drops those sprites. */
xn_sprite_view xn_make_sprite_view(const xn_device *device, const xn_matrix *transform,
                                   xn_vec2 projected_size, bool clamp_to_source);

/* What a run of sprites samples. */
typedef struct xn_sprite_source {
    xn_texture_object *texture;
    /* A source rectangle that a record cannot hold is kept here, and the records then go from 0 to 1. */
    bool is_wide;
    xn_rect wide;
    bool is_clamped; /* the batch draws it as under clamp_to_source */
} xn_sprite_source;

typedef struct xn_sprite_draw {
    const xn_sprite_view *view;
    xn_program *stock; /* the stock program, or NULL to use the applied effect */
    xn_sprite_source source;
    const xn_sprite_record *records;
    size_t count;
    xn_stream_block *block; /* the taken block that holds the records, or NULL if they are elsewhere */
} xn_sprite_draw;

/* Whether sampler 0 picks single texels, so that the stock effect must keep to the source. */
bool xn_device_samples_points(const xn_device *device);

xn_result xn_device_draw_sprites(xn_device *device, const xn_sprite_draw *draw);

#endif

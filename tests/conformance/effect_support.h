/* What the tests of effects share. */
#ifndef CONFORMANCE_EFFECT_SUPPORT_H
#define CONFORMANCE_EFFECT_SUPPORT_H

#include "support/picture.h"

#define SPRITE_GLSL                                                                                          \
    "#version 450\n"                                                                                         \
    "layout(location = 0) in vec4 tint; layout(location = 1) in vec2 uv;"                                    \
    "layout(location = 0) out vec4 color; layout(binding = 0) uniform sampler2D sprite;\n"

/* Skips the test on a renderer that runs no custom effects. */
void require_effects(void);

/* Both start with require_effects. */
xn_effect glsl_effect(const char *source);
xn_effect hlsl_effect(const char *source, const char *vertex_entry);

/* Clears to black, draws the texture over the whole back buffer, without blending, and reads that back. */
picture shade_sprite(xn_sprite_batch *batch, xn_effect effect, xn_texture texture);
picture shade_white(xn_sprite_batch *batch, xn_effect effect);

/* A vertex with every element that a stock effect can read. */
typedef struct rich_vertex {
    xn_vec3 position, normal;
    xn_color color;
    xn_vec2 uv, second_uv;
    uint8_t bones[4];
    xn_vec4 weights;
} rich_vertex;

/* Clears to black, applies pass 0 and draws `model` at the corners of clip space, with uv from 0 to 1. */
picture shade_square(xn_effect effect, rich_vertex model);

#endif

#version 450
// The passes are in the order in which sprite_effect.c counts them.
#pragma pass vertex=main
#pragma pass vertex=main define=CLAMP_TO_SOURCE
#pragma pass vertex=main define=BY_INDEX
#pragma pass vertex=main define=BY_INDEX define=CLAMP_TO_SOURCE
#pragma pass vertex=main define=ONE_LEVEL
#pragma pass vertex=main define=ONE_LEVEL define=CLAMP_TO_SOURCE
#pragma pass vertex=main define=ONE_LEVEL define=BY_INDEX
#pragma pass vertex=main define=ONE_LEVEL define=BY_INDEX define=CLAMP_TO_SOURCE

// Shader model 3 has no flat varyings. Ours are the same at every corner.
#if defined(MODEL_3) && !defined(BY_INDEX)
#define flat
#endif

// A GPU pays for each number that a pixel reads from its triangle. Users' effects take the unpacked form.
#if defined(ONE_LEVEL) && defined(BY_INDEX)
#define PACKED
#endif

layout(binding = 1) uniform xn_sprites {
    mat4 to_clip;
    vec2 source_scale;
    vec2 source_offset;
    vec2 half_texel;
    float nudge;
    float clamp_depth;
};

#ifdef XN_VERTEX
#define VARYING out
#else
#define VARYING in
#endif

#ifdef PACKED
layout(location = 0) flat VARYING uint tint_bytes;
#else
layout(location = 0) VARYING vec4 tint;
#endif
layout(location = 1) VARYING vec2 uv;
#if defined(CLAMP_TO_SOURCE) && defined(PACKED)
// `uv` then counts from the first texel's centre, in texels. Scaling the bounds in its place takes six uniforms
// a pixel, which costs llvmpipe 40%.
#define IN_TEXELS
layout(location = 2) flat VARYING uvec2 source_ends; // the least and the most, plus 32,768, with x in the low half
#elif defined(CLAMP_TO_SOURCE)
layout(location = 2) flat VARYING vec4 uv_bounds;
#endif

#ifdef XN_VERTEX
#include "sprite.vert"
#else
#include "sprite.frag"
#endif

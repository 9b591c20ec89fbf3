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
#ifdef MODEL_3
#define flat
#endif

#ifdef XN_VERTEX
#include "sprite.vert"
#else
#include "sprite.frag"
#endif

/* The stock sprite effect, and how a user's effect takes its place in a batch. */
#ifndef XN_EFFECTS_SPRITE_EFFECT_H
#define XN_EFFECTS_SPRITE_EFFECT_H

#include "device/draw/sprite_draw.h"

/* The device's stock program, made on first use. The device keeps the reference. */
xn_result xn_sprite_effect_program(xn_device *device, bool clamp_to_source, bool one_level,
                                   xn_program **program);

/* The stage lasts as long as the device. */
xn_result xn_sprite_vertex_stage(xn_device *device, xn_stage *stage, xn_stage *outline);

/* Checks the handle, and counts the passes of its current technique. */
xn_result xn_effect_sprite_passes(xn_device *device, xn_effect effect, int *pass_count);

/* Applies one pass for a batch. A pass without a vertex stage gets the sprite one. */
xn_result xn_effect_apply_to_sprites(xn_device *device, xn_effect effect, int pass);

#endif

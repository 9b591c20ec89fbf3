/* What the tests of targets, cubes and volumes share. */
#ifndef CONFORMANCE_TARGET_SUPPORT_H
#define CONFORMANCE_TARGET_SUPPORT_H

#include "brush.h"

/* 8x8 unless it has a size. Skips where the renderer lacks what it asks for. */
xn_texture target_of(xn_target_desc desc);
void require_format(xn_format format, unsigned uses);

xn_result bind_face(xn_texture target, int face);

/* Both bind the back buffer first. */
picture leave_and_read(xn_texture target);
picture leave_and_read_face(xn_texture target, int face, int level);

/* The top-left corner of a 2D texture's level, drawn without filtering or blending onto the cleared back
 * buffer. */
picture sampled(xn_sprite_batch *batch, xn_texture texture, int level);

/* Fills the bound target from a pixel shader, without blending. `declarations` come before a main
 * function whose body is `body`. */
xn_result shade(xn_sprite_batch *batch, const char *declarations, const char *body);

/* Row `level` of the picture shows that level at the middle of each face, in order. */
picture sampled_faces(xn_sprite_batch *batch, xn_texture cube);

/* A white sprite, under the device's states, that has one slanted edge across an 8x8 target. */
void paint_slant(xn_sprite_batch *batch);
int count_greys(picture picture);

/* Writes noise, and reads the same bytes back. */
void assert_round_trip(xn_texture texture, xn_region region, size_t size);

#endif

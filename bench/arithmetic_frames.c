/* Full-screen effects that only compute: hashes, branches and a loop of varying length. */
#include "frame.h"

#include <stdlib.h>

static bool prepare(bench *self) {
    xn_effect *effect = self->state = malloc(sizeof *effect);
    if (effect) *effect = xn_effect_load(self->device, self->settings);
    return effect;
}

static void draw(bench *self) { cover_frame(self, *(const xn_effect *)self->state); }

#define EFFECT_FRAME(frame_name, file)                                                                       \
    {.name = (frame_name), .settings = SHADER_DIR "/" file, .prepare = prepare, .draw = draw}

const frame ARITHMETIC_FRAMES[] = {
    EFFECT_FRAME("voronoi", "voronoi.frag"),
    EFFECT_FRAME("clouds", "clouds.frag"),
    EFFECT_FRAME("ray-marcher", "ray_marcher.frag"),
    EFFECT_FRAME("distance-field", "distance_field_text.frag"),
    {0},
};

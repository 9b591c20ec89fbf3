/* Sprites that mix two mip levels. A change of target is dear, so many wait, are mixed side by side in one
 * scratch target, and are then copied from there in their order. */
#include "renderers/sdl_renderer/sr.h"

#include <math.h>

/* A sprite is mixed a little larger than it is, in case the driver rounds its edges otherwise there. */
static const float RIM = 1.0f / 32;

static xn_vec2 step(xn_vec2 from, xn_vec2 along, float share) {
    return (xn_vec2){from.x + along.x * share, from.y + along.y * share};
}

static xn_vec2 find_rim_shares(const xn_sr_shape *shape) {
    float area = fabsf(shape->right.x * shape->down.y - shape->right.y * shape->down.x);
    return (xn_vec2){RIM * hypotf(shape->down.x, shape->down.y) / area,
                     RIM * hypotf(shape->right.x, shape->right.y) / area};
}

static void widen(xn_sr_shape *shape, xn_vec2 *side, xn_sr_axis *axis, float share) {
    shape->corner = step(shape->corner, *side, -share);
    *side = step(*side, *side, 2 * share);
    axis->first -= share * axis->texels, axis->texels *= 1 + 2 * share;
    axis->start -= share * axis->pixels, axis->pixels *= 1 + 2 * share;
}

/* The shape with its rim, at its place in the scratch target. */
static xn_sr_shape move_to_cell(const xn_sr_mix *mix) {
    xn_sr_shape moved = mix->shape;
    xn_vec2 shares = find_rim_shares(&moved);
    widen(&moved, &moved.right, &moved.axes[0], shares.x);
    widen(&moved, &moved.down, &moved.axes[1], shares.y);
    moved.corner = step(moved.corner, mix->offset, 1);
    return moved;
}

/* Fills rows from the left. False if the target's size has no room left. */
static bool find_cell(xn_sr *sr, xn_sr_mix *mix) {
    xn_sr_mixes *mixes = &sr->mixes;
    const xn_sr_shape *shape = &mix->shape;
    xn_vec2 shares = find_rim_shares(shape);
    xn_vec2 rim = {fabsf(shape->right.x) * shares.x + fabsf(shape->down.x) * shares.y,
                   fabsf(shape->right.y) * shares.x + fabsf(shape->down.y) * shares.y};
    xn_vec2 least = {floorf(shape->least.x - rim.x), floorf(shape->least.y - rim.y)};
    xn_vec2 size = {ceilf(shape->most.x + rim.x) - least.x, ceilf(shape->most.y + rim.y) - least.y};
    xn_vec2 room = {(float)sr->pass.target->w, (float)sr->pass.target->h};
    xn_vec2 at = mixes->next.x + size.x <= room.x ? mixes->next : (xn_vec2){0, mixes->bottom};
    if (!(at.x + size.x <= room.x && at.y + size.y <= room.y)) return false;
    mix->offset = step(at, least, -1);
    mixes->next = (xn_vec2){at.x + size.x, at.y};
    mixes->bottom = XN_MAX(mixes->bottom, at.y + size.y);
    return true;
}

bool xn_sr_queue_mix(xn_sr *sr, const xn_sr_shape *shape, const xn_sr_layer layers[2], float share,
                     SDL_FColor tint) {
    xn_sr_mixes *mixes = &sr->mixes;
    xn_sr_mix mix = {.shape = *shape, .layers[0] = layers[0], .share = share, .tint = tint};
    if (share > 0) mix.layers[1] = layers[1];
    if (mixes->count == XN_SR_MAX_MIXES) xn_sr_draw_mixes(sr);
    if (share > 0 && !find_cell(sr, &mix)) {
        xn_sr_draw_mixes(sr);
        if (!find_cell(sr, &mix)) return false;
    }
    mixes->items[mixes->count++] = mix;
    return true;
}

void xn_sr_draw_mixes(xn_sr *sr) {
    xn_sr_mixes *mixes = &sr->mixes;
    if (!mixes->count) return;
    const xn_sr_mix *end = mixes->items + mixes->count;
    mixes->count = 0, mixes->next = (xn_vec2){0}, mixes->bottom = 0;
    SDL_Texture *scratch = xn_sr_scratch(sr, 0, sr->pass.target->w, sr->pass.target->h);
    if (!scratch) return;

    xn_sr_aim(sr, scratch, NULL);
    for (int layer = 0; layer < 2; layer++)
        for (const xn_sr_mix *mix = mixes->items; mix < end; mix++) {
            if (mix->share == 0) continue;
            xn_sr_shape moved = move_to_cell(mix);
            xn_sr_add_layer(sr, &moved, mix->layers, layer, mix->share, mix->tint);
        }
    xn_sr_aim(sr, sr->pass.target, &sr->pass.scissor);
    for (const xn_sr_mix *mix = mixes->items; mix < end; mix++)
        if (mix->share == 0)
            xn_sr_add_shape(sr, &mix->shape, mix->layers, mix->tint);
        else
            xn_sr_add_copy(sr, &mix->shape, &(xn_sr_brush){scratch, .mode = mix->layers[0].brush.mode},
                           mix->offset);
}

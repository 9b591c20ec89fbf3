/* Places a run's sprites on the target, and chooses the level and filter that each is sampled with. */
#include "renderers/sdl_renderer/sr.h"

#include <math.h>

static xn_vec2 turn(const xn_sprite_run *run, xn_vec2 v) {
    return (xn_vec2){v.x * run->x_axis.x + v.y * run->y_axis.x, v.x * run->x_axis.y + v.y * run->y_axis.y};
}

static xn_vec2 add(xn_vec2 a, xn_vec2 b) { return (xn_vec2){a.x + b.x, a.y + b.y}; }
static xn_vec2 subtract(xn_vec2 a, xn_vec2 b) { return (xn_vec2){a.x - b.x, a.y - b.y}; }
static float cross(xn_vec2 a, xn_vec2 b) { return a.x * b.y - a.y * b.x; }
static float length(xn_vec2 v) { return sqrtf(v.x * v.x + v.y * v.y); }

static void enclose(xn_sr_shape *shape, xn_vec2 point) {
    shape->least = (xn_vec2){XN_MIN(shape->least.x, point.x), XN_MIN(shape->least.y, point.y)};
    shape->most = (xn_vec2){XN_MAX(shape->most.x, point.x), XN_MAX(shape->most.y, point.y)};
}

/* False if nothing of it can show. */
static bool place(const xn_sr_pass *pass, const xn_sprite_run *run, const xn_sprite_record *record,
                  xn_sr_shape *shape) {
    shape->is_triangle = record->source[0] == XN_TRIANGLE_MARK;
    shape->least = shape->most = shape->corner = add(turn(run, record->corner), run->translation);
    xn_vec2 right = shape->right = turn(run, record->right), down = shape->down = turn(run, record->down);
    if (shape->is_triangle) {
        enclose(shape, shape->right = add(right, run->translation));
        enclose(shape, shape->down = add(down, run->translation));
        right = subtract(shape->right, shape->corner), down = subtract(shape->down, shape->corner);
    } else {
        enclose(shape, add(shape->corner, right));
        enclose(shape, add(shape->corner, down));
        enclose(shape, add(add(shape->corner, right), down));
    }
    float area = cross(right, down);
    const SDL_Rect *clip = &pass->scissor;
    return fabsf(area) > 0 &&
           pass->pipeline->cull_mode != (area > 0 ? XN_CULL_CLOCKWISE : XN_CULL_COUNTER_CLOCKWISE) &&
           shape->most.x > (float)clip->x && shape->least.x < (float)(clip->x + clip->w) &&
           shape->most.y > (float)clip->y && shape->least.y < (float)(clip->y + clip->h);
}

static void map_axis(const xn_sprite_run *run, float first, float last, xn_vec2 side, xn_sr_axis *axis) {
    axis->first = first;
    axis->texels = last - first;
    axis->least = -INFINITY, axis->most = INFINITY;
    if (run->nudge != 0) axis->first += axis->texels * run->nudge / length(side);
    if (!run->clamp_to_source) return;
    axis->most = XN_MAX(first, last) - 0.5f;
    axis->least = XN_MIN(XN_MIN(first, last) + 0.5f, axis->most);
}

static void map_source(const xn_sprite_run *run, const int16_t source[4], xn_sr_shape *shape) {
    xn_vec2 scale = run->source_scale, offset = run->source_offset;
    xn_sr_axis *u = &shape->axes[0], *v = &shape->axes[1];
    map_axis(run, (float)source[0] * scale.x + offset.x, (float)source[2] * scale.x + offset.x, shape->right,
             u);
    map_axis(run, (float)source[1] * scale.y + offset.y, (float)source[3] * scale.y + offset.y, shape->down,
             v);
    bool is_upright = shape->right.y == 0 && shape->down.x == 0;
    u->start = shape->corner.x, u->pixels = is_upright ? shape->right.x : 0;
    v->start = shape->corner.y, v->pixels = is_upright ? shape->down.y : 0;
}

static bool is_power_of_two(int side) { return !(side & (side - 1)); }

/* False on failure. */
static bool make_layer(xn_sr *sr, int level, bool linear, xn_sr_layer *layer) {
    xn_sr_level *levels = sr->pass.texture->levels;
    SDL_Texture *base = levels[0].image, *image = levels[level].image;
    const int sizes[] = {base->w, base->h}, own_sizes[] = {image->w, image->h};
    *layer = (xn_sr_layer){{image, sr->pass.pipeline->mode, .linear = linear}, .is_base_level = !level};
    unsigned mirrored_axes = 0;
    for (int axis = 0; axis < 2; axis++) {
        xn_address_mode mode = sr->pass.sampler->address[axis];
        float size = (float)sizes[axis];
        layer->margins[axis] = mode == XN_ADDRESS_CLAMP ? 0.5f * size / (float)own_sizes[axis] : -INFINITY;
        layer->periods[axis] = mode == XN_ADDRESS_MIRROR ? 2 * size : size;
        layer->brush.wraps |= mode != XN_ADDRESS_CLAMP;
        if (mode == XN_ADDRESS_MIRROR) mirrored_axes |= 1u << axis;
    }
    if (layer->brush.wraps && !sr->wraps_any_size &&
        !(is_power_of_two(image->w) && is_power_of_two(image->h))) {
        if (sr->result == XN_OK)
            sr->result = XN_FAIL(&sr->context, XN_NOT_SUPPORTED,
                                 "this SDL driver cannot wrap or mirror a %dx%d texture, only powers of two",
                                 image->w, image->h);
        return false;
    }
    if (mirrored_axes) layer->brush.texture = xn_sr_mirrored_image(sr, &levels[level], mirrored_axes);
    return layer->brush.texture;
}

/* A sprite is flat, so all its pixels have one level of detail. */
static float find_detail(const xn_sprite_run *run, const xn_sr_shape *shape) {
    float u = shape->axes[0].texels, v = shape->axes[1].texels;
    float longest = XN_MAX(length((xn_vec2){shape->down.y * u, shape->right.y * v}),
                           length((xn_vec2){shape->down.x * u, shape->right.x * v}));
    return run->mip_bias + log2f(longest / fabsf(cross(shape->right, shape->down)));
}

/* Gives the second layer's share of the colour, or less than 0 on failure. */
static float choose_layers(xn_sr *sr, float detail, xn_sr_layer layers[2]) {
    const float invisible = 1.0f / 512;
    const xn_sampler_desc *sampler = sr->pass.sampler;
    detail = fmaxf(detail, (float)sampler->min_level);
    bool linear = detail > 0 ? sampler->linear_min : sampler->linear_mag;
    detail = fminf(detail, (float)(sr->pass.texture->level_count - 1));
    int level = (int)(sampler->linear_mip ? detail + invisible : ceilf(detail - 0.5f));
    float share = sampler->linear_mip && detail > (float)level + invisible ? detail - (float)level : 0;
    bool made = make_layer(sr, level, linear, &layers[0]) &&
                (share == 0 || make_layer(sr, level + 1, linear, &layers[1]));
    return made ? share : -1;
}

void xn_sr_draw_sprites(xn_sr *sr, const xn_sprite_run *run) {
    const xn_sr_pass *pass = &sr->pass;
    const SDL_Texture *base = pass->texture->levels[0].image;
    bool needs_detail =
        pass->texture->level_count > 1 || pass->sampler->linear_min != pass->sampler->linear_mag;
    xn_sr_shape shape = {.axes = {{.size = (float)base->w}, {.size = (float)base->h}}};
    bool has_mode = pass->pipeline->mode != SDL_BLENDMODE_INVALID;
    if (!has_mode) xn_sr_draw_mixes(sr);
    xn_sr_layer layers[2];
    float share = needs_detail ? 0 : choose_layers(sr, 0, layers);

    for (uint32_t i = 0; i < run->count && share >= 0; i++) {
        const xn_sprite_record *record = &run->records[i];
        if (!place(pass, run, record, &shape)) continue;
        if (!shape.is_triangle) map_source(run, record->source, &shape);
        if (needs_detail) share = choose_layers(sr, shape.is_triangle ? 0 : find_detail(run, &shape), layers);
        SDL_FColor tint = xn_sdl_color(record->tint);
        if (share == 0 && has_mode && !sr->mixes.count)
            xn_sr_add_shape(sr, &shape, layers, tint);
        else if (share >= 0 && !(has_mode && xn_sr_queue_mix(sr, &shape, layers, share, tint)))
            xn_sr_compose(sr, &shape, layers, share, tint);
    }
}

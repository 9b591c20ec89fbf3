/* Finds each sprite's box and the cheapest kernel that can draw it. A lane is a sprite. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_PLACING_H
#define XN_RENDERERS_SOFTWARE_SPRITES_PLACING_H

#include "renderers/software/sprites/corners.h"
#include "renderers/software/sprites/pixel_ops.h"

enum { XN_MOST_SMALL_PIXELS = 8, XN_MOST_SMALL_TEXELS = 256 };

/* What all the sprites of a run share. Flags that are numbers are masks. */
typedef struct xn_placer {
    xn_sprite_run sprites;
    xn_i32x4 clip;
    int size[2], pitch;
    bool may_copy, may_be_small;
    int32_t keeps_upright, is_linear, clamps_to_texture, clamps_to_source, draws_clockwise,
        draws_counter_clockwise;
} xn_placer;

XN_INLINE xn_placer xn_make_placer(const xn_sw_run *run) {
    const xn_sprite_run *sprites = run->sprites;
    const xn_sampler_desc *sampler = run->sampler;
    const xn_sw_level *level = run->texture->levels;
    bool counts_texels = sprites->source_scale.x == 1 && sprites->source_scale.y == 1 &&
                         sprites->source_offset.x == 0 && sprites->source_offset.y == 0;
    bool ignores_scale = run->texture->desc.levels == 1 && sampler->linear_min == sampler->linear_mag;
    bool clamps = sampler->address[0] == XN_ADDRESS_CLAMP && sampler->address[1] == XN_ADDRESS_CLAMP;
    return (xn_placer){.sprites = *sprites,
                       .clip = run->clip,
                       .size = {level->width, level->height},
                       .pitch = level->pitch,
                       .may_copy = counts_texels &&
                                   (ignores_scale || (sprites->mip_bias <= 0 && !sampler->min_level)),
                       .may_be_small = counts_texels && ignores_scale && sampler->linear_mag && clamps &&
                                       !sprites->clamp_to_source && !xn_is_solid(run),
                       .keeps_upright = -(sprites->x_axis.y == 0 && sprites->y_axis.x == 0),
                       .is_linear = -sampler->linear_mag,
                       .clamps_to_texture = -clamps,
                       .clamps_to_source = -sprites->clamp_to_source,
                       .draws_clockwise = -(run->cull_mode != XN_CULL_CLOCKWISE),
                       .draws_counter_clockwise = -(run->cull_mode != XN_CULL_COUNTER_CLOCKWISE)};
}

typedef struct xn_range {
    xn_i32 start, end;
} xn_range;

typedef struct xn_points {
    xn_f32 x, y;
} xn_points;

/* The arrays have an entry for each axis. */
typedef struct xn_placing {
    xn_points corner, right, down;
    xn_range source[2];
    xn_range corners[2]; /* the first and the opposite one, in subpixels */
    xn_range box[2];     /* all zeros if nothing of the sprite shows */
    xn_i32 is_upright, kind;
    xn_u32 for_kernel[4]; /* the words of xn_placed_sprite's union */
} xn_placing;

XN_INLINE xn_points xn_add_points(xn_points a, xn_points b) { return (xn_points){a.x + b.x, a.y + b.y}; }

XN_INLINE xn_points xn_select_points(xn_i32 mask, xn_points yes, xn_points no) {
    return (xn_points){xn_select_f32(mask, yes.x, no.x), xn_select_f32(mask, yes.y, no.y)};
}

XN_INLINE xn_points xn_snap(const xn_placer *placer, xn_points points) {
    return (xn_points){xn_round(XN_TO_SUBPIXELS(&placer->sprites, x, points.x, points.y)),
                       xn_round(XN_TO_SUBPIXELS(&placer->sprites, y, points.x, points.y))};
}

/* The value must be a whole number, or NaN, which gives the lowest. */
XN_INLINE xn_i32 xn_to_limited_int(xn_f32 value, float most) {
    return xn_truncate(xn_clamp_f32(value, xn_splat_f32(-most), xn_splat_f32(most)));
}

XN_INLINE xn_range xn_range_between(xn_f32 start, xn_f32 end) {
    return (xn_range){xn_to_limited_int(start, 0x1p29f), xn_to_limited_int(end, 0x1p29f)};
}

XN_INLINE xn_range xn_in_order(xn_range range) {
    return (xn_range){xn_min_i32(range.start, range.end), xn_max_i32(range.start, range.end)};
}

XN_INLINE xn_range xn_join_ranges(xn_range a, xn_range b) {
    return (xn_range){xn_min_i32(a.start, b.start), xn_max_i32(a.end, b.end)};
}

XN_INLINE xn_range xn_cut_range(xn_range range, int start, int end) {
    return (xn_range){xn_max_i32(range.start, xn_splat_i32(start)), xn_min_i32(range.end, xn_splat_i32(end))};
}

XN_INLINE xn_i32 xn_is_within(xn_i32 value, int most) { return (xn_u32)(value + most) <= 2 * (uint32_t)most; }

/* Has the sign of xn_quad_area. */
XN_INLINE xn_f32 xn_areas(xn_points first, xn_points second, xn_points last) {
    xn_f32 areas;
    for (int lane = 0; lane < XN_WIDTH; lane++)
        areas[lane] = (float)xn_area(first.x[lane], first.y[lane], second.x[lane], second.y[lane],
                                     last.x[lane], last.y[lane]);
    return areas;
}

/* A box holds the pixels whose centres lie within the corners. */
XN_INLINE void xn_find_boxes(const xn_placer *placer, xn_i32 is_present, xn_placing *self) {
    xn_i32 is_triangle = self->source[0].start == XN_TRIANGLE_MARK;
    self->is_upright = placer->keeps_upright & (self->right.y == 0) & (self->down.x == 0) & ~is_triangle;
    xn_points across = xn_add_points(self->corner, self->right), first = xn_snap(placer, self->corner),
              third = xn_snap(placer,
                              xn_select_points(is_triangle, self->down, xn_add_points(across, self->down)));
    self->corners[0] = xn_range_between(first.x, third.x);
    self->corners[1] = xn_range_between(first.y, third.y);
    xn_range bounds[2] = {xn_in_order(self->corners[0]), xn_in_order(self->corners[1])};
    xn_f32 area = (third.x - first.x) * (third.y - first.y),
           nan_or_zero = (first.x + first.y + third.x + third.y) * 0.0f;

    if (xn_mask_bits(is_present & ~self->is_upright)) {
        xn_points second = xn_snap(placer, xn_select_points(is_triangle, self->right, across)),
                  last = xn_snap(placer, xn_select_points(is_triangle, self->down,
                                                          xn_add_points(self->corner, self->down)));
        bounds[0] = xn_join_ranges(bounds[0], xn_in_order(xn_range_between(second.x, last.x)));
        bounds[1] = xn_join_ranges(bounds[1], xn_in_order(xn_range_between(second.y, last.y)));
        area = xn_areas(first, second, last);
        nan_or_zero +=
            xn_select_f32(self->is_upright, nan_or_zero, (second.x + second.y + last.x + last.y) * 0.0f);
    }
    area += nan_or_zero;
    xn_i32 shows = is_present &
                   ((placer->draws_clockwise & (area > 0)) | (placer->draws_counter_clockwise & (area < 0)));
    for (int axis = 0; axis < 2; axis++) {
        const int before_centre = XN_SUBPIXELS / 2 - 1;
        self->box[axis] = xn_cut_range((xn_range){(bounds[axis].start + before_centre) >> XN_SUBPIXEL_BITS,
                                                  (bounds[axis].end + before_centre) >> XN_SUBPIXEL_BITS},
                                       placer->clip[axis], placer->clip[axis + 2]);
        shows &= self->box[axis].start < self->box[axis].end;
    }
    for (int axis = 0; axis < 2; axis++)
        self->box[axis] = (xn_range){self->box[axis].start & shows, self->box[axis].end & shows};
    self->kind =
        xn_select_i32(self->is_upright, xn_splat_i32(XN_SPRITE_UPRIGHT), xn_splat_i32(XN_SPRITE_TURNED));
    self->is_upright &= shows;
}

XN_INLINE void xn_choose_kernel(xn_placing *self, xn_i32 lanes, xn_i32 kind, const xn_u32 *words, int count) {
    self->kind = xn_select_i32(lanes, kind, self->kind);
    for (int i = 0; i < count; i++)
        self->for_kernel[i] = (xn_u32)xn_select_i32(lanes, (xn_i32)words[i], (xn_i32)self->for_kernel[i]);
}

/* Makes copied and shifted sprites of those that can be, and gives their lanes. */
XN_INLINE xn_i32 xn_find_unscaled(const xn_placer *placer, xn_placing *self) {
    xn_i32 fits = self->is_upright, fractions[2], shifts[2];
    for (int axis = 0; axis < 2; axis++) {
        xn_range source = self->source[axis], corners = self->corners[axis];
        xn_i32 to_texels = source.start * XN_SUBPIXELS - corners.start;
        /* Rounding may leave the two corners of an unscaled sprite a subpixel out of step. */
        fits &= (corners.start < corners.end) &
                xn_is_within(to_texels - (source.end * XN_SUBPIXELS - corners.end), 1);
        fractions[axis] = to_texels & (placer->is_linear & (XN_SUBPIXELS - 1));
        shifts[axis] = (to_texels + (~placer->is_linear & XN_SUBPIXELS / 2)) >> XN_SUBPIXEL_BITS;
    }
    if (!xn_mask_bits(fits)) return fits;

    xn_i32 is_shifted = (fractions[0] | fractions[1]) != 0, edges = {0}, farthest = {0};
    xn_i32 in_texture = xn_splat_i32(-1), has_texels = in_texture;
    for (int axis = 0; axis < 2; axis++) {
        xn_range source = self->source[axis], texture = {{0}, xn_splat_i32(placer->size[axis])};
        xn_range allowed = placer->clamps_to_source ? xn_cut_range(source, 0, placer->size[axis]) : texture;
        xn_i32 before = allowed.start - (self->box[axis].start + shifts[axis]),
               after = self->box[axis].end + shifts[axis] - is_shifted - allowed.end;
        edges |= ((before > 0) & XN_EDGE_LEFT << axis) | ((after > 0) & XN_EDGE_RIGHT << axis);
        farthest = xn_max_i32(farthest, xn_max_i32(before, after));
        in_texture &= (source.start >= 0) & (source.end <= texture.end);
        has_texels &= allowed.start < allowed.end;
    }
    xn_i32 may_clamp =
        is_shifted & has_texels & (placer->clamps_to_texture | (placer->clamps_to_source & in_texture));
    fits &= farthest <= (may_clamp & 1);
    const xn_u32 words[] = {(xn_u32)shifts[1] * (uint32_t)placer->pitch + (xn_u32)shifts[0],
                            (xn_u32)(fractions[0] | fractions[1] << 8 | edges << 16)};
    xn_choose_kernel(
        self, fits,
        xn_select_i32(is_shifted, xn_splat_i32(XN_SPRITE_SHIFTED), xn_splat_i32(XN_SPRITE_COPIED)), words, 2);
    return fits;
}

XN_INLINE void xn_find_small(xn_i32 fits, xn_placing *self) {
    xn_u32 words[2][2];
    for (int axis = 0; axis < 2; axis++) {
        xn_range source = self->source[axis], corners = self->corners[axis];
        xn_i32 size = corners.end - corners.start, texels = source.end - source.start;
        fits &= xn_is_within(size, XN_MOST_SMALL_PIXELS * XN_SUBPIXELS) &
                xn_is_within(texels, XN_MOST_SMALL_TEXELS);
        xn_f32 per_subpixel = xn_to_f32(texels) * (float)XN_FRACTION_ONE / xn_to_f32(size);
        xn_f32 to_centre = xn_to_f32(self->box[axis].start * XN_SUBPIXELS + XN_SUBPIXELS / 2 - corners.start);
        /* Only a sprite that is less than a pixel across has a step that saturates, and it takes none. */
        words[axis][0] = (xn_u32)(source.start * XN_FRACTION_ONE - XN_FRACTION_ONE / 2 +
                                  xn_to_limited_int(xn_round(to_centre * per_subpixel), 0x1p24f));
        words[axis][1] = (xn_u32)xn_to_limited_int(xn_round(per_subpixel * (float)XN_SUBPIXELS), 0x1p24f);
    }
    xn_choose_kernel(self, fits, xn_splat_i32(XN_SPRITE_SMALL),
                     (const xn_u32[]){words[0][0], words[0][1], words[1][0], words[1][1]}, 4);
}

/* The records' fields must be set, and the first word for the kernel must be their numbers. */
XN_INLINE void xn_place(const xn_placer *placer, xn_i32 is_present, xn_placing *self) {
    xn_find_boxes(placer, is_present, self);
    xn_i32 scaled = self->is_upright;
    if (placer->may_copy) scaled &= ~xn_find_unscaled(placer, self);
    if (placer->may_be_small && xn_mask_bits(scaled)) xn_find_small(scaled, self);
}

#endif

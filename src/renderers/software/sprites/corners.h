/* Where a sprite's corners and source lie. Placing and drawing must agree on these to the bit. */
#ifndef XN_RENDERERS_SOFTWARE_SPRITES_CORNERS_H
#define XN_RENDERERS_SOFTWARE_SPRITES_CORNERS_H

#include "renderers/software/simd.h"
#include "renderers/software/sprites/round.h"

/* Corners snap to this many steps a pixel, as in the triangle path. */
enum { XN_SUBPIXEL_BITS = 8, XN_SUBPIXELS = 1 << XN_SUBPIXEL_BITS };

#define XN_SHUFFLE4(value, a, b, c, d) __builtin_shufflevector(value, value, a, b, c, d)

XN_INLINE xn_i32x4 xn_min4(xn_i32x4 a, xn_i32x4 b) {
    return (xn_i32x4)XN_BY_SET(_mm_min_epi32((__m128i)a, (__m128i)b), _mm_min_epi32((__m128i)a, (__m128i)b),
                               xn_min_i32(a, b), xn_min_i32(a, b));
}

XN_INLINE xn_i32x4 xn_max4(xn_i32x4 a, xn_i32x4 b) {
    return (xn_i32x4)XN_BY_SET(_mm_max_epi32((__m128i)a, (__m128i)b), _mm_max_epi32((__m128i)a, (__m128i)b),
                               xn_max_i32(a, b), xn_max_i32(a, b));
}

XN_INLINE xn_f32x4 xn_round4(xn_f32x4 value) {
    return XN_BY_SET(_mm_round_ps(value, 8), _mm_round_ps(value, 8), xn_round(value), xn_round(value));
}

XN_INLINE xn_i32x4 xn_box_of(const xn_placed_sprite *sprite) {
    return (xn_i32x4){sprite->box[0], sprite->box[1], sprite->box[2], sprite->box[3]};
}

/* The boxes' intersection, and their union. */
XN_INLINE xn_i32x4 xn_intersect_boxes(xn_i32x4 a, xn_i32x4 b) {
    return __builtin_shufflevector(xn_max4(a, b), xn_min4(a, b), 0, 1, 6, 7);
}
XN_INLINE xn_i32x4 xn_join_boxes(xn_i32x4 a, xn_i32x4 b) {
    return __builtin_shufflevector(xn_min4(a, b), xn_max4(a, b), 0, 1, 6, 7);
}

/* One coordinate of points in the target, in subpixels and not yet rounded. It takes vectors of any width. */
#define XN_TO_SUBPIXELS(run, axis, xs, ys)                                                                   \
    (((xs) * (run)->x_axis.axis + (ys) * (run)->y_axis.axis + (run)->translation.axis) * (float)XN_SUBPIXELS)

/* A sprite's corners, in subpixels, going round from the first by way of `right`. */
typedef struct xn_quad {
    xn_f32x4 x, y;
} xn_quad;

XN_INLINE xn_quad xn_sprite_corners(const xn_sprite_record *record, const xn_sprite_run *run) {
    const xn_f32x4 across = {0, 1, 1, 0}, down = {0, 0, 1, 1};
    xn_f32x4 x = record->corner.x + across * record->right.x + down * record->down.x;
    xn_f32x4 y = record->corner.y + across * record->right.y + down * record->down.y;
    if (XN_UNLIKELY(record->source[0] == XN_TRIANGLE_MARK)) {
        x = (xn_f32x4){record->corner.x, record->right.x, record->down.x, record->down.x};
        y = (xn_f32x4){record->corner.y, record->right.y, record->down.y, record->down.y};
    }
    return (xn_quad){xn_round4(XN_TO_SUBPIXELS(run, x, x, y)), xn_round4(XN_TO_SUBPIXELS(run, y, x, y))};
}

/* Of the parallelogram between a corner and its two neighbours: positive if they go clockwise on screen. */
XN_INLINE double xn_area(double x, double y, double next_x, double next_y, double last_x, double last_y) {
    return (next_x - x) * (last_y - y) - (next_y - y) * (last_x - x);
}

XN_INLINE double xn_quad_area(xn_quad quad) {
    return xn_area(quad.x[0], quad.y[0], quad.x[1], quad.y[1], quad.x[3], quad.y[3]);
}

#endif

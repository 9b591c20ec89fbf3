/* Emits the code that places one corner of the parallelogram which covers just a line's pixels. It is the
 * figure that the software renderer draws, in pixels with y down and centres at whole numbers. */
#include "shader/compiler/dialects/dialects.h"

enum { X, Y, Z, W };

static const float SUBPIXELS = 256;
static const float GUARD_BAND = 8192; /* in pixels; within it a float holds every subpixel */

static uint32_t width_of(xn_place at, uint32_t value) { return xn_width(xn_type_of(at.code, value)); }

static uint32_t widen(xn_place at, uint32_t value, uint32_t width) {
    return width_of(at, value) >= width ? value : xn_spread(at, value, width);
}

/* Either may be a scalar where the other is a vector. */
static uint32_t combine(xn_place at, SpvOp code, uint32_t left, uint32_t right) {
    uint32_t width = XN_MAX(width_of(at, left), width_of(at, right));
    left = widen(at, left, width);
    right = widen(at, right, width);
    return xn_spirv_emit(at.code, at.before, code, xn_float_type(at.code, width), XN_WORDS(left, right));
}

static uint32_t choose(xn_place at, uint32_t condition, uint32_t yes, uint32_t no) {
    uint32_t conditions = widen(at, condition, width_of(at, yes));
    return XN_EMIT(at, Select, xn_type_of(at.code, yes)->words[0], conditions, yes, no);
}

#define NUMBER(value) xn_spirv_float(at.code, value)
#define PART(vector, component) xn_components(at, vector, component, 1)
#define ADD(left, right) combine(at, SpvOpFAdd, left, right)
#define SUBTRACT(left, right) combine(at, SpvOpFSub, left, right)
#define MULTIPLY(left, right) combine(at, SpvOpFMul, left, right)
#define DIVIDE(left, right) combine(at, SpvOpFDiv, left, right)
#define TEST(operation, left, right) XN_EMIT(at, operation, xn_bool_type(at.code, 1), left, right)
#define CALL(function, width, ...) XN_CALL(at, function, xn_float_type(at.code, width), __VA_ARGS__)
#define JOIN(width, ...) XN_EMIT(at, CompositeConstruct, xn_float_type(at.code, width), __VA_ARGS__)

uint32_t xn_emit_mix(xn_place at, uint32_t from, uint32_t to, uint32_t weight) {
    return ADD(from, MULTIPLY(SUBTRACT(to, from), weight));
}

static uint32_t snap(xn_place at, uint32_t pixels) {
    return MULTIPLY(CALL(RoundEven, width_of(at, pixels), MULTIPLY(pixels, NUMBER(SUBPIXELS))),
                    NUMBER(1 / SUBPIXELS));
}

/* Between the viewport's pixels and clip space. */
typedef struct projection {
    uint32_t scale, offset;
} projection;

static uint32_t project(xn_place at, projection view, uint32_t position) {
    uint32_t unit = DIVIDE(xn_components(at, position, X, 2), PART(position, W));
    return snap(at, ADD(MULTIPLY(unit, view.scale), view.offset));
}

/* The share of the line, from each end on, that lies outside the depth range or the guard band. */
static void find_cuts(xn_place at, const xn_outline_line *line, uint32_t cuts[2]) {
    uint32_t band = ADD(DIVIDE(NUMBER(GUARD_BAND), line->half_viewport), NUMBER(1));
    uint32_t zeros = xn_splat(at.code, NUMBER(0), 3), least = xn_splat(at.code, NUMBER(1e-20f), 3);
    uint32_t most[2] = {zeros, zeros};
    for (int is_upper = 0; is_upper < 2; is_upper++) {
        uint32_t reach = JOIN(3, band, NUMBER((float)is_upper)), inside[2];
        for (int end = 0; end < 2; end++)
            inside[end] =
                combine(at, is_upper ? SpvOpFSub : SpvOpFAdd, MULTIPLY(reach, PART(line->positions[end], W)),
                        xn_components(at, line->positions[end], X, 3));
        for (int end = 0; end < 2; end++) {
            uint32_t gain = CALL(FMax, 3, SUBTRACT(inside[!end], inside[end]), least);
            most[end] = CALL(FMax, 3, most[end], DIVIDE(SUBTRACT(zeros, inside[end]), gain));
        }
    }
    for (int end = 0; end < 2; end++)
        cuts[end] = CALL(FMax, 1, CALL(FMax, 1, PART(most[end], X), PART(most[end], Y)), PART(most[end], Z));
}

/* A triangle that reaches behind the eye has no area on screen, but a determinant that tells the same. */
static uint32_t faces_away(xn_place at, projection view, const xn_outline_line *line) {
    uint32_t nearest = 0, on_screen[3], corners[3], type = xn_float_type(at.code, 3);
    for (int i = 0; i < 3; i++) {
        uint32_t position = line->positions[i];
        nearest = i ? CALL(FMin, 1, nearest, PART(position, W)) : PART(position, W);
        on_screen[i] = JOIN(3, project(at, view, position), NUMBER(-1));
        corners[i] = XN_EMIT(at, VectorShuffle, type, position, position, X, Y, W);
    }
    uint32_t is_ahead = widen(at, TEST(FOrdGreaterThan, nearest, NUMBER(0)), 3);
    /* Turning y down and w to -1 leaves the sign as it is. */
    for (int i = 0; i < 3; i++) corners[i] = choose(at, is_ahead, on_screen[i], corners[i]);
    uint32_t normal = CALL(Cross, 3, SUBTRACT(corners[1], corners[0]), SUBTRACT(corners[2], corners[0]));
    uint32_t volume = XN_EMIT(at, Dot, xn_float_type(at.code, 1), corners[0], normal);
    return TEST(LogicalAnd, line->is_edge, TEST(FOrdGreaterThanEqual, volume, NUMBER(0)));
}

static uint32_t swap_if(xn_place at, uint32_t condition, uint32_t pair) {
    return choose(at, condition, XN_EMIT(at, VectorShuffle, xn_float_type(at.code, 2), pair, pair, Y, X),
                  pair);
}

/* The diamond-exit rule, with x as the major axis. Gives the pixel border behind the first pixel whose
 * diamond the line leaves after this end. */
static uint32_t border_at_end(xn_place at, uint32_t end, uint32_t half_step) {
    uint32_t centre = CALL(Ceil, 2, SUBTRACT(end, NUMBER(0.5f))), offset = SUBTRACT(end, centre);
    uint32_t distance = CALL(FAbs, 2, offset);
    uint32_t is_outside = TEST(FOrdGreaterThanEqual, ADD(PART(distance, X), PART(distance, Y)), NUMBER(0.5f));
    uint32_t is_beyond = TEST(FOrdGreaterThan, MULTIPLY(PART(offset, X), half_step), NUMBER(0));
    uint32_t middle = PART(centre, X);
    return choose(at, TEST(LogicalAnd, is_outside, is_beyond), ADD(middle, half_step),
                  SUBTRACT(middle, half_step));
}

typedef struct pixel_corner {
    uint32_t point;
    uint32_t share; /* of the way between the ends; a little outside 0 to 1 where the line is lengthened */
    uint32_t covers_pixels;
} pixel_corner;

static pixel_corner place_on_screen(xn_place at, const xn_outline_line *line, const uint32_t ends[2],
                                    uint32_t is_back) {
    uint32_t lengths = CALL(FAbs, 2, SUBTRACT(ends[1], ends[0]));
    uint32_t is_steep = TEST(FOrdGreaterThan, PART(lengths, Y), PART(lengths, X));
    uint32_t from = swap_if(at, is_steep, ends[0]), to = swap_if(at, is_steep, ends[1]);
    uint32_t step = SUBTRACT(to, from), run = PART(step, X);
    uint32_t half_step = MULTIPLY(CALL(FSign, 1, run), NUMBER(0.5f));
    uint32_t first = border_at_end(at, from, half_step), last = border_at_end(at, to, half_step);
    uint32_t border = choose(at, line->is_at_end, last, first);
    uint32_t share = DIVIDE(SUBTRACT(border, PART(from, X)), run);
    uint32_t minor = ADD(PART(from, Y), snap(at, MULTIPLY(share, PART(step, Y))));
    /* The sides are picked so that the parallelogram faces as its triangle does, and is culled with it. */
    uint32_t is_ahead = TEST(LogicalNotEqual, TEST(LogicalEqual, is_steep, line->is_second_side), is_back);
    minor = choose(at, is_ahead, ADD(minor, half_step), SUBTRACT(minor, half_step));
    return (pixel_corner){swap_if(at, is_steep, JOIN(2, border, minor)), share,
                          TEST(FOrdGreaterThan, MULTIPLY(SUBTRACT(last, first), half_step), NUMBER(0))};
}

xn_outline_corner xn_emit_outline_corner(xn_place at, const xn_outline_line *line) {
    projection view = {MULTIPLY(line->half_viewport, JOIN(2, NUMBER(1), NUMBER(-1))), 0};
    view.offset = SUBTRACT(line->half_viewport, NUMBER(0.5f));
    uint32_t cuts[2], ends[2], q[2], depths[2];
    find_cuts(at, line, cuts);
    for (int end = 0; end < 2; end++) {
        uint32_t position = xn_emit_mix(at, line->positions[end], line->positions[!end], cuts[end]);
        ends[end] = project(at, view, position);
        q[end] = DIVIDE(NUMBER(1), PART(position, W));
        depths[end] = DIVIDE(PART(position, Z), PART(position, W));
    }
    pixel_corner corner = place_on_screen(at, line, ends, faces_away(at, view, line));
    /* Lengthening must not carry the line through the eye, nor out of the depth range. */
    uint32_t is_safe = TEST(FOrdGreaterThan, xn_emit_mix(at, q[0], q[1], corner.share),
                            MULTIPLY(CALL(FMin, 1, q[0], q[1]), NUMBER(0.5f)));
    uint32_t share = choose(at, is_safe, corner.share, CALL(FClamp, 1, corner.share, NUMBER(0), NUMBER(1)));
    uint32_t depth = CALL(FClamp, 1, xn_emit_mix(at, depths[0], depths[1], share), NUMBER(0), NUMBER(1));
    uint32_t own_q = xn_emit_mix(at, q[0], q[1], share);
    uint32_t unit = DIVIDE(SUBTRACT(corner.point, view.offset), view.scale);
    uint32_t position = MULTIPLY(JOIN(4, unit, depth, NUMBER(1)), DIVIDE(NUMBER(1), own_q));

    uint32_t kept = SUBTRACT(SUBTRACT(NUMBER(1), cuts[0]), cuts[1]);
    uint32_t is_drawn = TEST(LogicalAnd, corner.covers_pixels, TEST(FOrdGreaterThan, kept, NUMBER(0)));
    uint32_t smooth = ADD(cuts[0], MULTIPLY(kept, DIVIDE(MULTIPLY(share, q[1]), own_q)));
    uint32_t linear = MULTIPLY(MULTIPLY(smooth, own_q), PART(line->positions[1], W));
    return (xn_outline_corner){choose(at, is_drawn, position, xn_splat(at.code, NUMBER(1), 4)), smooth,
                               linear};
}

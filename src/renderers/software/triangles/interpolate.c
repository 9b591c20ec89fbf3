/* Fills the fragment stage's inputs. A window of neighbouring triangles is loaded into vectors, and each
 * lane picks its own triangle's values from them, so the work does not branch on the triangles' sizes. */
#include "renderers/software/triangles/depth_stencil.h"
#include "renderers/software/triangles/set_up.h"

enum { VECTORS = XN_SW_LANES / XN_WIDTH };

/* The weights of a triangle's second and third corners, or how they change for one pixel. */
typedef struct weights {
    xn_f32 second, third;
} weights;

typedef struct window {
    const xn_sw_tile *tile;
    const xn_sw_pixel_stage *stage;
    const xn_u32 *pixels;
    size_t first, end; /* the vectors that it serves */
    const uint32_t *triangles;
    uint32_t first_run, run_count;
    int corrected_count; /* the varyings that need perspective */

    const void *vertices[3][XN_WIDTH];
    xn_sw_corners corners;
    xn_sw_depths depths;
    xn_sw_slopes slopes;

    /* For each vector */
    xn_u32 places[VECTORS]; /* of each lane's triangle in the window */
    weights on_screen[VECTORS], corrected[VECTORS], corrected_dx[VECTORS], corrected_dy[VECTORS];
} window;

/* A window of a single triangle has it in every lane. */
XN_INLINE xn_f32 pick(xn_f32 values, xn_u32 places, bool is_single) {
    return is_single ? values : (xn_f32)xn_permute((xn_u32)values, places);
}

XN_INLINE void load_words(const window *from, int corner, size_t word, bool is_single, xn_u32 words[4]) {
    if (is_single)
        for (size_t i = 0; i < 4; i++)
            words[i] = xn_splat_u32(xn_nth_word(from->vertices[corner][0], word + i));
    else
        xn_load_records(from->vertices[corner], word * 4, words);
}

XN_INLINE xn_f32 *vectors_of(const window *from, int register_index) {
    return (xn_f32 *)&from->tile->registers[register_index];
}

XN_INLINE xn_i32 pixel_x(xn_u32 pixels) { return (xn_i32)(pixels & 255); }
XN_INLINE xn_i32 pixel_y(xn_u32 pixels) { return (xn_i32)(pixels >> XN_SW_LANE_Y_SHIFT & 255); }

XN_INLINE void load_triangles(window *to, bool is_single) {
    const xn_sw_tile *tile = to->tile;
    for (uint32_t lane = 0; lane < (is_single ? 1 : XN_WIDTH); lane++) {
        uint32_t triangle = to->triangles[XN_MIN(lane, to->run_count - 1)];
        for (int i = 0; i < 3; i++) to->vertices[i][lane] = XN_SW_OF_TRIANGLE(tile, triangle, vertices[i]);
    }
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        xn_u32 head[4];
        load_words(to, i, 0, is_single, head);
        xn_sw_set_corner(&to->corners, i, head, tile->area.x, tile->area.y);
    }
    xn_sw_set_up_planes(&to->corners, &to->slopes, &to->depths);
}

XN_INLINE xn_f32 weigh(weights by, xn_f32 second, xn_f32 third, xn_f32 base) {
    return xn_fma(by.second, second, xn_fma(by.third, third, base));
}

/* How the perspective-correct weights `at` change, where those on screen change by `step`. */
XN_INLINE weights correct_step(weights step, weights at, const xn_f32 q[3], xn_f32 w) {
    xn_f32 q_step = xn_fma(step.second, q[1] - q[0], step.third * (q[2] - q[0]));
    return (weights){xn_fma(at.second, -q_step, step.second * q[1]) * w,
                     xn_fma(at.third, -q_step, step.third * q[2]) * w};
}

XN_INLINE weights step_right(const window *from, xn_u32 places, bool is_single) {
    return (weights){pick(from->slopes.second_dx, places, is_single),
                     pick(from->slopes.third_dx, places, is_single)};
}

XN_INLINE weights step_down(const window *from, xn_u32 places, bool is_single) {
    return (weights){pick(from->slopes.second_dy, places, is_single),
                     pick(from->slopes.third_dy, places, is_single)};
}

XN_INLINE xn_u32 places_of(xn_u32 pixels, uint32_t first_run) {
    return ((pixels >> XN_SW_LANE_RUN_SHIFT) - first_run) % XN_WIDTH;
}

XN_INLINE void find_weights(window *in, bool is_single, bool corrects) {
    bool needs_steps = in->stage->reads_derivatives,
         keeps_on_screen = in->corrected_count < in->stage->linear.end;
    xn_f32 *frag_w = vectors_of(in, in->stage->frag_coord[3]);
    const xn_u32 *all_pixels = in->pixels;
    const uint32_t first_run = in->first_run;
    for (size_t v = in->first, end = in->end; v < end; v++) {
        xn_u32 pixels = all_pixels[v], places = places_of(pixels, first_run);
        xn_f32 across = xn_to_f32(pixel_x(pixels)) - pick(in->depths.x, places, is_single);
        xn_f32 down = xn_to_f32(pixel_y(pixels)) - pick(in->depths.y, places, is_single), q[3];
        for (int i = 0; i < 3; i++) q[i] = pick(in->corners.q[i], places, is_single);
        weights dx = step_right(in, places, is_single), dy = step_down(in, places, is_single);
        weights on_screen = {xn_fma(across, dx.second, down * dy.second),
                             xn_fma(across, dx.third, down * dy.third)};
        if (keeps_on_screen) in->on_screen[v] = on_screen;
        if (!corrects) continue;
        xn_f32 pixel_q = weigh(on_screen, q[1] - q[0], q[2] - q[0], q[0]), w = 1 / pixel_q;
        weights at = {on_screen.second * q[1] * w, on_screen.third * q[2] * w};
        frag_w[v] = pixel_q;
        in->corrected[v] = at;
        if (!needs_steps) continue;
        in->corrected_dx[v] = correct_step(dx, at, q, w);
        in->corrected_dy[v] = correct_step(dy, at, q, w);
    }
}

/* A varying is its first corner's value plus the weighted differences, so a constant one stays exact. */
XN_INLINE void put_weighted(const window *from, const weights *by, xn_f32 base, weights rise,
                            int register_index, bool is_single) {
    if (register_index == XN_SW_NO_INPUT) return;
    xn_f32 *values = vectors_of(from, register_index);
#pragma GCC unroll 4
    for (size_t v = from->first, end = from->end; v < end; v++) {
        xn_u32 places = is_single ? xn_splat_u32(0) : from->places[v];
        values[v] = weigh(by[v], pick(rise.second, places, is_single), pick(rise.third, places, is_single),
                          pick(base, places, is_single));
    }
}

/* For a value that is the same all over a triangle. */
static void put_flat(const window *from, xn_f32 values, int register_index) {
    if (register_index == XN_SW_NO_INPUT) return;
    xn_f32 *vectors = vectors_of(from, register_index);
    size_t v = from->first, end = from->end;
    if (from->run_count == 1) {
#pragma GCC unroll 4
        for (; v < end; v++) vectors[v] = values;
    }
    for (; v < end; v++) vectors[v] = pick(values, from->places[v], false);
}

XN_INLINE void put_varying(const window *from, int varying, xn_f32 first, xn_f32 second, xn_f32 third,
                           bool is_single) {
    const xn_sw_pixel_stage *stage = from->stage;
    xn_sw_varying_inputs inputs = stage->varyings[varying];
    xn_f32 zero = xn_splat_f32(0);
    weights rise = {second - first, third - first};
    if (varying < from->corrected_count) {
        put_weighted(from, from->corrected, first, rise, inputs.value, is_single);
        put_weighted(from, from->corrected_dx, zero, rise, inputs.ddx, is_single);
        put_weighted(from, from->corrected_dy, zero, rise, inputs.ddy, is_single);
    } else if (varying < stage->linear.end) {
        /* A sprite's tint, for one. Weighing would give the same bits, but for a negative zero. */
        if (is_single && rise.second[0] == 0 && rise.third[0] == 0 && ((xn_i32)first)[0] != INT32_MIN)
            put_flat(from, first, inputs.value);
        else
            put_weighted(from, from->on_screen, first, rise, inputs.value, is_single);
        put_flat(from, weigh(rise, from->slopes.second_dx, from->slopes.third_dx, zero), inputs.ddx);
        put_flat(from, weigh(rise, from->slopes.second_dy, from->slopes.third_dy, zero), inputs.ddy);
    } else {
        put_flat(from, third, inputs.value);
        put_flat(from, zero, inputs.ddx);
        put_flat(from, zero, inputs.ddy);
    }
}

/* The tile's copy of a plane has the slope bias. */
static void put_depth(const window *from, int register_index) {
    xn_f32 biased = from->depths.z;
    for (uint32_t lane = 0; lane < XN_WIDTH; lane++)
        biased[lane] =
            XN_SW_OF_TRIANGLE(from->tile, from->triangles[XN_MIN(lane, from->run_count - 1)], depths.z);
    for (size_t v = from->first; v < from->end; v++) {
        xn_u32 places = from->places[v], pixels = from->pixels[v];
        xn_sw_depths own = {pick(from->depths.x, places, false), pick(from->depths.y, places, false),
                            pick(biased, places, false), pick(from->depths.z_dx, places, false),
                            pick(from->depths.z_dy, places, false)};
        vectors_of(from, register_index)[v] =
            xn_sw_pixel_depth(&own, pixel_x(pixels), pixel_y(pixels)) / xn_sw_depth_scale(from->tile);
    }
}

static void put_facing(const window *from, int register_index) {
    xn_i32 is_front = xn_splat_i32(0);
    for (uint32_t lane = 0; lane < XN_WIDTH; lane++)
        if (!(XN_SW_OF_TRIANGLE(from->tile, from->triangles[XN_MIN(lane, from->run_count - 1)], tags) &
              XN_SW_TAG_BACK))
            is_front[lane] = -1;
    put_flat(from, (xn_f32)is_front, register_index);
}

/* Gives the pixel's x or y, counted from `origin`. */
static void put_coordinate(const window *from, int axis, xn_f32 origin, int register_index) {
    xn_f32 *values = vectors_of(from, register_index);
    for (size_t v = from->first; v < from->end; v++)
        values[v] = xn_to_f32(axis ? pixel_y(from->pixels[v]) : pixel_x(from->pixels[v])) -
                    pick(origin, from->places[v], false);
}

static void put_built_ins(const window *from) {
    const xn_sw_pixel_stage *stage = from->stage;
    for (int axis = 0; axis < 2; axis++) {
        float tile_origin = (float)(axis ? from->tile->area.y : from->tile->area.x);
        if (stage->frag_coord[axis] != XN_SW_NO_INPUT)
            put_coordinate(from, axis, xn_splat_f32(-0.5f - tile_origin), stage->frag_coord[axis]);
        /* Both triangles of a point's square have its diagonal between their last two corners. */
        const xn_i32 *at = axis ? from->corners.y : from->corners.x;
        if (stage->point_coord[axis] != XN_SW_NO_INPUT)
            put_coordinate(from, axis, xn_to_f32(xn_min_i32(at[1], at[2])) / (float)XN_SW_SUBPIXELS,
                           stage->point_coord[axis]);
    }
    if (stage->frag_coord[2] != XN_SW_NO_INPUT) put_depth(from, stage->frag_coord[2]);
    if (stage->front_facing != XN_SW_NO_INPUT) put_facing(from, stage->front_facing);
}

/* Where w is 1, as in 2D, correcting would change no bit. */
XN_INLINE bool has_perspective(const window *in) {
    const xn_f32 *q = in->corners.q;
    return xn_mask_bits((q[0] != 1) | (q[1] != 1) | (q[2] != 1));
}

XN_INLINE void fill_window(window *in, bool is_single) {
    load_triangles(in, is_single);
    const xn_sw_pixel_stage *stage = in->stage;
    if (!is_single || stage->reads_built_ins)
        for (size_t v = in->first, end = in->end; v < end; v++)
            in->places[v] = places_of(in->pixels[v], in->first_run);
    in->corrected_count = has_perspective(in) ? stage->smooth.end : 0;
    if (in->corrected_count || stage->frag_coord[3] != XN_SW_NO_INPUT)
        find_weights(in, is_single, true);
    else if (stage->linear.end)
        find_weights(in, is_single, false);
    for (int first = 0, count = in->stage->flat.end; first < count; first += 4) {
        xn_u32 words[3][4];
#pragma GCC unroll 3
        for (int corner = 0; corner < 3; corner++)
            load_words(in, corner, XN_SW_HEAD_WORDS + (size_t)first, is_single, words[corner]);
        for (int i = 0; i < XN_MIN(count - first, 4); i++)
            put_varying(in, first + i, (xn_f32)words[0][i], (xn_f32)words[1][i], (xn_f32)words[2][i],
                        is_single);
    }
    if (in->stage->reads_built_ins) put_built_ins(in);
}

XN_INLINE uint32_t run_at(const xn_sw_lanes *lanes, size_t lane) {
    return lanes->pixels[XN_MIN(lane, lanes->count - 1)] >> XN_SW_LANE_RUN_SHIFT;
}

void XN_KERNEL(xn_sw_interpolate)(const xn_sw_tile *tile, const xn_sw_pixel_stage *stage,
                                  const xn_sw_lanes *lanes) {
    size_t vectors = (lanes->count + XN_WIDTH - 1) / XN_WIDTH;
    window in;
    in.tile = tile;
    in.stage = stage;
    in.pixels = (const xn_u32 *)lanes->pixels;
    for (in.first = 0; in.first < vectors; in.first = in.end) {
        in.first_run = run_at(lanes, in.first * XN_WIDTH);
        in.end = lanes->run_count - in.first_run <= XN_WIDTH ? vectors : in.first + 1;
        while (in.end < vectors && run_at(lanes, (in.end + 1) * XN_WIDTH - 1) - in.first_run < XN_WIDTH)
            in.end++;
        in.run_count = run_at(lanes, in.end * XN_WIDTH - 1) + 1 - in.first_run;
        in.triangles = lanes->triangles + in.first_run;
        if (in.run_count == 1)
            fill_window(&in, true);
        else
            fill_window(&in, false);
    }
}

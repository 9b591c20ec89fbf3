/* Shapes, nine-slice panels and the 2D camera in a sprite batch. */
#include <math.h>

#include "support/picture.h"

#define RECTF(x, y, width, height) ((xn_rectf){x, y, width, height})

/* Over black it gives GREY once, and something brighter twice. */
#define VEIL RGBA(100, 100, 100, 100)
#define GREY RGBA(100, 100, 100, 255)

enum { WIDE = 96 };

typedef struct figure {
    xn_vec2 points[12];
    int count;
    float thickness;
} figure;

/* Says for a point of the world: 1 if it must be covered, -1 if it must not, 0 if it is too near an edge. */
typedef int judge(const figure *figure, xn_vec2 point);

static const float MARGIN = 0.05f;

static void assert_covered_once(xn_camera_2d camera, judge *verdict_at, const figure *figure) {
    picture seen = screen();
    for (int y = 0; seen.pixels && y < seen.height; y++)
        for (int x = 0; x < seen.width; x++) {
            int verdict =
                verdict_at(figure, xn_camera_2d_to_world(camera, VEC2((float)x + 0.5f, (float)y + 0.5f)));
            bool is_covered = verdict ? verdict > 0 : pixel_at(seen, x, y)->r != 0;
            assert_pixel(seen, x, y, is_covered ? GREY : BLACK);
        }
}

static xn_camera_2d begin_turned(xn_sprite_batch *batch, float rotation, float zoom) {
    xn_camera_2d camera = xn_camera_2d_make(WIDE, WIDE);
    camera.rotation = rotation;
    camera.zoom = zoom;
    xn_matrix view = xn_camera_2d_matrix(camera);
    xn_clear(test_device(), BLACK);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.transform = &view});
    return camera;
}

/* The distance from a side, and whether the point lies beside it rather than past an end. */
static float distance_from_side(const figure *figure, int side, xn_vec2 point, bool *is_beside) {
    xn_vec2 from = figure->points[side], to = figure->points[(side + 1) % figure->count];
    float length = xn_vec2_distance(from, to);
    float along =
        length > 0 ? xn_vec2_dot(xn_vec2_subtract(point, from), xn_vec2_subtract(to, from)) / length : 0;
    *is_beside = along > MARGIN && along < length - MARGIN;
    return xn_vec2_distance(point,
                            length > 0 ? xn_vec2_lerp(from, to, xn_clamp(along / length, 0, 1)) : from);
}

static int judge_polygon(const figure *figure, xn_vec2 point) {
    int winding = 0;
    for (int i = 0; i < figure->count; i++) {
        bool is_beside;
        if (distance_from_side(figure, i, point, &is_beside) < MARGIN) return 0;
        xn_vec2 a = figure->points[i], b = figure->points[(i + 1) % figure->count];
        if ((a.y <= point.y) != (b.y <= point.y) &&
            a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) < point.x)
            winding += a.y < b.y ? 1 : -1;
    }
    return winding ? 1 : -1;
}

static int judge_sides(const figure *figure, int sides, xn_vec2 point) {
    int verdict = -1;
    for (int i = 0; i < sides; i++) {
        bool is_beside;
        float distance = distance_from_side(figure, i, point, &is_beside), reach = figure->thickness / 2;
        if (is_beside && distance < reach - MARGIN) return 1;
        if (distance < reach + MARGIN || xn_vec2_distance(point, figure->points[i]) < 4 * reach + MARGIN)
            verdict = 0;
    }
    return verdict;
}

static int judge_outline(const figure *figure, xn_vec2 point) {
    return judge_sides(figure, figure->count, point);
}
static int judge_polyline(const figure *figure, xn_vec2 point) {
    return judge_sides(figure, figure->count - 1, point);
}

/* The first point is the centre, and the second lies on the circle. */
static int judge_ring(const figure *figure, xn_vec2 point) {
    float depth =
        xn_vec2_distance(figure->points[0], figure->points[1]) - xn_vec2_distance(figure->points[0], point);
    if (depth < -0.01f || depth > figure->thickness + 0.26f) return -1;
    return depth > 0.26f && depth < figure->thickness - 0.01f;
}

static float next_share(uint32_t *seed) { return (float)next_random(seed) * 0x1p-24f; }

/* Every other one lies on a coarse grid, so that points repeat and sides coincide. */
static figure random_figure(uint32_t *seed, int number) {
    figure made = {.count = 3 + number % 10, .thickness = 1 + next_share(seed) * (number % 5 ? 6.0f : 60.0f)};
    for (int i = 0; i < made.count; i++) {
        float x = next_share(seed) * 5, y = next_share(seed) * 5;
        made.points[i] =
            number % 2 ? VEC2(floorf(x) * 20 + 8.5f, floorf(y) * 20 + 8.5f) : VEC2(x * 19, y * 19);
    }
    return made;
}

TEST_WITH(any_polygon_covers_what_it_winds_around_once, .width = WIDE, .height = WIDE) {
    uint32_t seed = 1;
    for (int i = 0; i < 30; i++) {
        in_case("figure %d", i);
        figure figure = random_figure(&seed, i);
        xn_camera_2d camera = begin_turned(batch, (float)(i % 3) * 0.7f, 1);
        xn_fill_polygon(batch, figure.points, figure.count, VEIL, NULL);
        xn_sprite_batch_end(batch);
        assert_covered_once(camera, judge_polygon, &figure);
    }
}

TEST_WITH(joined_lines_cover_their_corners_and_crossings_once, .width = WIDE, .height = WIDE) {
    uint32_t seed = 2;
    for (int i = 0; i < 40; i++) {
        in_case("figure %d", i);
        figure figure = random_figure(&seed, i);
        xn_camera_2d camera = begin_turned(batch, (float)(i % 3) * 0.7f, 1);
        (i < 20 ? xn_outline_polygon : xn_draw_polyline)(batch, figure.points, figure.count, figure.thickness,
                                                         VEIL, NULL);
        xn_sprite_batch_end(batch);
        assert_covered_once(camera, i < 20 ? judge_outline : judge_polyline, &figure);
    }
}

TEST_WITH(circles_are_round_at_any_zoom_and_have_no_seams, .width = WIDE, .height = WIDE) {
    for (int i = 0; i < 8; i++) {
        in_case("circle %d", i);
        float zoom = i < 4 ? 1 : 20, radius = (3 + 13.7f * (float)(i % 4)) / zoom;
        figure ring = {{{48, 48}, {48 + radius, 48}}, 2, i % 2 ? radius / 3 : 2 * radius};
        xn_camera_2d camera = begin_turned(batch, (float)i, zoom);
        if (i % 2)
            xn_outline_circle(batch, ring.points[0], radius, ring.thickness, VEIL, NULL);
        else
            xn_fill_circle(batch, ring.points[0], radius, VEIL, NULL);
        xn_sprite_batch_end(batch);
        camera.zoom = 1;
        ring.points[1].x = 48 + radius * zoom;
        ring.thickness *= zoom;
        assert_covered_once(camera, judge_ring, &ring);
    }
}

TEST(rectangles_and_lines_cover_whole_pixels) {
    xn_sprite_batch_begin(batch, NULL);
    xn_fill_rect(batch, RECTF(3, 2, -2, -1), RED, NULL);
    xn_outline_rect(batch, RECTF(4, 1, 4, 4), 1, GREEN, NULL);
    xn_draw_line(batch, VEC2(3, 4), VEC2(0, 4), 2, BLUE, NULL);
    xn_fill_rect(batch, RECTF(0, 0, 3, 1), WHITE,
                 &(xn_shape_options){.position = {10, 1}, .rotation = 1.5707964f});
    xn_outline_polygon(batch, (xn_vec2[]){{12, 1}, {15, 1}, {15, 4}, {12, 4}}, 4, 2, YELLOW, NULL);
    xn_sprite_batch_end(batch);
    assert_art(screen(), 0, 0,
               "...........YYYYY./"
               ".RR.GGGG.W.YYYYY./"
               "....G..G.W.YY.YY./"
               "BBB.G..G.W.YYYYY./"
               "BBB.GGGG...YYYYY./"
               ".................");
}

TEST(a_translucent_outline_is_even_at_its_corners) {
    xn_sprite_batch_begin(batch, NULL);
    xn_outline_rect(batch, RECTF(2, 2, 20, 10), 3, VEIL, NULL);
    xn_fill_rect(batch, RECTF(5, 5, 14, 4), VEIL, NULL);
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(2, 2, 20, 10), GREY);

    xn_clear(device, BLACK);
    xn_sprite_batch_begin(batch, NULL);
    xn_outline_rect(batch, RECTF(0, 0, 10, 20), 3, VEIL,
                    &(xn_shape_options){.position = {22, 2}, .rotation = 1.5707964f});
    xn_fill_rect(batch, RECTF(5, 5, 14, 4), VEIL, NULL);
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(2, 2, 20, 10), GREY);
}

TEST(shapes_survive_a_mirroring_transform) {
    xn_matrix y_up = xn_matrix_multiply(xn_matrix_scale(1, -1, 1), xn_matrix_translation(0, SIDE, 0));
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.transform = &y_up});
    xn_fill_rect(batch, RECTF(0, 0, 4, 4), RED, NULL);
    xn_fill_polygon(batch, (xn_vec2[]){{4, 0}, {8, 0}, {8, 4}, {4, 4}}, 4, RED, NULL);
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(0, SIDE - 4, 8, 4), RED);
}

static void draw_three_layers(xn_sprite_batch *batch, xn_batch_desc desc) {
    xn_clear(test_device(), BLACK);
    xn_sprite_batch_begin(batch, &desc);
    xn_fill_circle(batch, VEC2(8, 8), 6, RED, &(xn_shape_options){.depth = 0.2f});
    xn_draw_rect(batch, solid_texture(2, 2, GREEN), RECT(0, 0, 16, 16), WHITE,
                 &(xn_sprite_options){.depth = 0.8f});
    xn_fill_rect(batch, RECTF(0, 0, 16, 16), BLUE, &(xn_shape_options){.depth = 0.5f});
    xn_sprite_batch_end(batch);
}

TEST(shapes_sort_among_sprites) {
    const xn_color on_top[] = {[XN_SORT_DEFERRED] = BLUE,
                               [XN_SORT_IMMEDIATE] = BLUE,
                               [XN_SORT_TEXTURE] = GREEN,
                               [XN_SORT_BACK_TO_FRONT] = RED,
                               [XN_SORT_FRONT_TO_BACK] = GREEN};
    for (int sort = 0; sort < COUNT_OF(on_top); sort++) {
        in_case("sort %d", sort);
        draw_three_layers(batch, (xn_batch_desc){.sort = (xn_sort_mode)sort});
        assert_area(screen(), RECT(5, 5, 6, 6), on_top[sort]);
    }
}

TEST_WITH_DEPTH(shapes_are_depth_tested) {
    draw_three_layers(batch, (xn_batch_desc){.depth_stencil = &XN_DEPTH_DEFAULT});
    assert_area(screen(), RECT(5, 5, 6, 6), RED);
    assert_pixel(screen(), 0, 0, BLUE);
}

TEST(shapes_draw_through_an_effect_with_its_own_vertex_stage) {
    require_capability(XN_CAP_THREE_D);
    xn_effect effect = xn_stock_effect_create(device, XN_BASIC_EFFECT);
    xn_stock_properties properties;
    xn_stock_effect_get(device, effect, &properties);
    properties.projection = xn_matrix_orthographic_off_center(0, SIDE, SIDE, 0, 0, 1);
    properties.vertex_color_enabled = true;
    xn_stock_effect_set(device, effect, &properties);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = effect});
    xn_fill_polygon(batch, (xn_vec2[]){{4, 2}, {4, 9}, {12, 9}, {12, 2}}, 4, RED, NULL);
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(4, 2, 8, 7), RED);
}

TEST(a_bad_shape_is_refused_and_the_batch_goes_on) {
    const xn_vec2 points[] = {{0, 0}, {9, 0}, {NAN, 9}};
    assert_fails(xn_fill_rect(batch, RECTF(0, 0, 1, 1), RED, NULL), XN_INVALID_OPERATION, "not open");
    xn_sprite_batch_begin(batch, NULL);
    assert_fails(xn_fill_rect(batch, RECTF(0, 0, INFINITY, 1), RED, NULL), XN_INVALID_ARGUMENT, "rect");
    assert_fails(xn_fill_circle(batch, VEC2(9, 9), -1, RED, NULL), XN_INVALID_ARGUMENT, "radius");
    assert_fails(xn_draw_line(batch, points[0], points[1], NAN, RED, NULL), XN_INVALID_ARGUMENT, "thickness");
    assert_fails(xn_fill_polygon(batch, points, 3, RED, NULL), XN_INVALID_ARGUMENT, "point");
    assert_fails(xn_fill_polygon(batch, NULL, 3, RED, NULL), XN_INVALID_ARGUMENT, "points");
    assert_fails(xn_draw_polyline(batch, points, XN_MAX_SHAPE_POINTS + 1, 1, RED, NULL), XN_INVALID_ARGUMENT,
                 "count");
    assert_fails(xn_fill_circle(batch, VEC2(9, 9), 1, RED, &(xn_shape_options){.depth = NAN}),
                 XN_INVALID_ARGUMENT, "depth");
    xn_fill_polygon(batch, points, 2, RED, NULL);
    xn_outline_rect(batch, RECTF(0, 0, 9, 9), 0, RED, NULL);
    xn_outline_polygon(batch, (xn_vec2[]){{5, 5}, {5, 5}}, 2, 3, RED, NULL);
    xn_fill_rect(batch, RECTF(1, 1, 2, 2), GREEN, NULL);
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(1, 1, 2, 2), GREEN);
}

TEST(a_panel_keeps_its_corners_and_does_not_bleed) {
    xn_nine_slice panel = {art_texture("MMMMM/MRGBM/MYWCM/MBGRM/MMMMM"), &RECT(1, 1, 3, 3), 1, 1, 1, 1};
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_nine_slice(batch, &panel, RECTF(0, 0, 8, 6), 2, WHITE, NULL);
    xn_draw_nine_slice(batch, &panel, RECTF(9, 0, 2, 5), 2, WHITE, NULL);
    panel.left = 2;
    assert_fails(xn_draw_nine_slice(batch, &panel, RECTF(0, 0, 9, 9), 1, WHITE, NULL), XN_INVALID_ARGUMENT,
                 "middle");
    xn_sprite_batch_end(batch);
    assert_art(screen(), 0, 0,
               "RRGGGGBB.RB./"
               "RRGGGGBB.RB./"
               "YYWWWWCC.YC./"
               "YYWWWWCC.BR./"
               "BBGGGGRR.BR./"
               "BBGGGGRR..../"
               "............");
}

TEST(a_camera_agrees_with_what_is_drawn) {
    xn_camera_2d camera = {.position = {100, 50}, .view_size = {SIDE, 16}, .zoom = 2, .rotation = 1.5707964f};
    xn_matrix view = xn_camera_2d_matrix(camera);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.transform = &view});
    xn_fill_rect(batch, RECTF(101, 52, 2, 1), RED, NULL);
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(20, 2, 2, 4), RED);
    assert_true(xn_vec2_distance(xn_camera_2d_to_screen(camera, VEC2(101, 52)), VEC2(20, 6)) < 1e-4f);
    assert_true(xn_vec2_distance(xn_camera_2d_to_world(camera, VEC2(20, 6)), VEC2(101, 52)) < 1e-4f);
    xn_rectf bounds = xn_camera_2d_bounds(camera);
    assert_true(xn_vec2_distance(VEC2(bounds.x, bounds.y), VEC2(96, 42)) < 1e-4f);
    assert_true(xn_vec2_distance(VEC2(bounds.width, bounds.height), VEC2(8, 16)) < 1e-4f);
}

TEST(a_long_jagged_graph_is_drawn_and_a_huge_tangle_is_refused) {
    enum { COUNT = 20000 };
    xn_vec2 *points = scratch(COUNT * sizeof *points);
    uint32_t seed = 3;
    for (int i = 0; i < COUNT; i++)
        points[i] = VEC2((float)i, (float)(i % 2) * (99 + next_share(&seed)) - 40);
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_polyline(batch, points, COUNT, 3, VEIL, &(xn_shape_options){.position = {-9, 0}});
    for (int i = 0; i < COUNT; i++) points[i].x = next_share(&seed) * 99;
    assert_fails(xn_fill_polygon(batch, points, COUNT, RED, NULL), XN_INVALID_ARGUMENT, "too intricate");
    xn_sprite_batch_end(batch);
    assert_all(screen(), GREY);
}

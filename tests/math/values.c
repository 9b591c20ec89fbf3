/* Scalars, vectors, colours and rectangles. */
#include <limits.h>

#include "math/close.h"

#define assert_color(color, rgba) assert_int_equal(__builtin_bswap32(xn_color_to_packed(color)), rgba)
#define assert_rect(rect, ...) assert_true(xn_rect_equal(rect, (xn_rect){__VA_ARGS__}))

TEST(scalars_follow_their_formulas) {
    assert_floats(xn_to_radians(90), 1.5707963f);
    assert_floats(xn_to_degrees(1), 57.29578f);
    assert_floats(xn_lerp(2, 6, 1.5f), 8);
    assert_floats(xn_smooth_step(0, 32, 0.25f), 5);
    assert_floats(xn_smooth_step(0, 32, 7), 32);
    assert_floats(xn_hermite(0, 8, 4, -8, 0.5f), 4);
    assert_floats(xn_catmull_rom(0, 1, 4, 9, 0.5f), 2.25f); /* it reproduces a parabola */
    assert_floats(xn_barycentric(1, 3, 9, 0.5f, 0.25f), 4);
    assert_floats(xn_wrap_angle(7), 0.7168147f);
    assert_floats(xn_wrap_angle(-4), 2.2831853f);
    assert_floats(xn_wrap_angle(-XN_PI), XN_PI);
}

TEST(sine_and_cosine_agree_with_the_c_library) {
    for (int i = -4000; i <= 4000; i++) {
        float angle = (float)i * 0.0371f;
        xn_vec2 turn = xn_vec2_from_angle(angle);
        assert_true(fabs(turn.x - cos((double)angle)) < 1e-7 && fabs(turn.y - sin((double)angle)) < 1e-7);
    }
}

TEST(vectors_work_by_component) {
    assert_floats(xn_vec2_add(V2(1, 2), V2(10, 20)), 11, 22);
    assert_floats(xn_vec3_subtract(V3(1, 2, 3), V3(3, 2, 1)), -2, 0, 2);
    assert_floats(xn_vec4_multiply(V4(1, 2, 3, 4), V4(5, 6, 7, 8)), 5, 12, 21, 32);
    assert_floats(xn_vec3_divide(V3(8, 9, 1), V3(2, 3, 4)), 4, 3, 0.25f);
    assert_floats(xn_vec3_min(V3(1, 5, 3), V3(2, 4, 3)), 1, 4, 3);
    assert_floats(xn_vec2_max(V2(1, 5), V2(2, 4)), 2, 5);
    assert_floats(xn_vec3_clamp(V3(-1, 0.5f, 2), V3(0, 0, 0), V3(1, 1, 1)), 0, 0.5f, 1);
    assert_floats(xn_vec4_lerp(V4(0, 0, 0, 0), V4(4, 8, 12, 16), 0.25f), 1, 2, 3, 4);
    assert_floats(xn_vec2_catmull_rom(V2(0, 0), V2(1, 1), V2(2, 4), V2(3, 9), 0.5f), 1.5f, 2.25f);
    assert_true(xn_vec4_equal(V4(1, 2, 3, 0), V4(1, 2, 3, -0.0f)));
    assert_false(xn_vec4_equal(V4(1, 2, 3, 4), V4(1, 2, 3, 5)));
}

TEST(vectors_have_lengths_and_products) {
    assert_floats(xn_vec3_length(V3(2, 3, 6)), 7);
    assert_floats(xn_vec2_distance(V2(1, 1), V2(4, 5)), 5);
    assert_floats(xn_vec4_dot(V4(1, 2, 3, 4), V4(5, 6, 7, 8)), 70);
    assert_floats(xn_vec2_normalize(V2(3, -4)), 0.6f, -0.8f);
    assert_floats(xn_vec3_cross(V3(1, 2, 3), V3(4, 5, 6)), -3, 6, -3);
    assert_floats(xn_vec3_reflect(V3(1, -2, 3), XN_VEC3_UP), 1, 2, 3);
    assert_floats(xn_vec2_reflect(V2(1, -2), V2(1, 0)), -1, -2);
}

TEST(an_inline_function_has_an_address_in_the_library) {
    xn_vec3 (*volatile scale)(xn_vec3, float) = xn_vec3_scale;
    assert_floats(scale(V3(1, 2, 3), 2), 2, 4, 6);
}

TEST(colors_convert_as_in_xna) {
    assert_color(XN_CORNFLOWER_BLUE, 0x6495edff);
    assert_color(XN_GREEN, 0x008000ff);
    assert_color(XN_TRANSPARENT, 0);
    assert_true(xn_color_equal(xn_color_from_hex(0x6495ed), xn_color_from_packed(0xffed9564)));
    assert_color(xn_color_from_vec4(V4(0.5f, -1, 2, NAN)), 0x8000ff00);
    assert_color(xn_color_from_vec3(V3(0.2f, 0.4f, 0.6f)), 0x336699ff);
    assert_color(xn_color_from_ints(-5, 300, 7, 255), 0x00ff07ff);
    assert_floats(xn_color_to_vec4((xn_color){255, 0, 51, 102}), 1, 0, 0.2f, 0.4f);
}

TEST(lerping_and_fading_round_down_as_in_xna) {
    assert_color(xn_color_lerp(XN_BLACK, XN_WHITE, 0.5f), 0x7f7f7fff);
    assert_color(xn_color_lerp(XN_RED, XN_BLUE, 9), 0x0000ffff);
    assert_color(xn_color_multiply(XN_WHITE, 0.5f), 0x7f7f7f7f);
    assert_color(xn_color_multiply((xn_color){1, 100, 200, 0}, 2), 0x02c8ff00);
    assert_color(xn_color_multiply((xn_color){1, 255, 0, 9}, INFINITY), 0xffff00ff);
    assert_color(xn_color_multiply(XN_WHITE, NAN), 0);
}

TEST(premultiplying_rounds_to_nearest_and_undoes_unpremultiplying) {
    for (int alpha = 0; alpha < 256; alpha++)
        for (int value = 0; value < 256; value++) {
            xn_color color = xn_color_premultiply(xn_color_from_ints(value, 0, 255, alpha));
            assert_int_equal(color.r, lround(value * alpha / 255.0));
            assert_true(xn_color_equal(xn_color_premultiply(xn_color_unpremultiply(color)), color));
        }
}

TEST(float_rectangles_are_half_open) {
    const xn_rectf a = {0.5f, 1.5f, 2, 1};
    assert_true(xn_rectf_contains_point(a, (xn_vec2){0.5f, 1.5f}));
    assert_true(xn_rectf_intersects(a, (xn_rectf){2.25f, 2.25f, 1, 1}));
    const xn_vec2 outside[] = {{0.25f, 2}, {2.5f, 2}, {1, 1.25f}, {1, 2.5f}};
    for (int i = 0; i < 4; i++) {
        assert_false(xn_rectf_contains_point(a, outside[i]));
        assert_false(xn_rectf_intersects(a, (xn_rectf){outside[i].x, outside[i].y, 0.25f, 0.25f}));
    }
}

TEST(rectangles_are_half_open) {
    const xn_rect a = {0, 0, 10, 10}, b = {5, 8, 10, 10}, beside = {10, 0, 5, 5};
    assert_true(xn_rect_contains_point(a, 0, 9));
    assert_false(xn_rect_contains_point(a, 10, 9));
    assert_true(xn_rect_contains(a, a) && !xn_rect_contains(a, b));
    assert_true(xn_rect_intersects(a, b) && !xn_rect_intersects(a, beside));
    assert_rect(xn_rect_intersection(a, b), 5, 8, 5, 2);
    assert_rect(xn_rect_intersection(a, beside), 0);
    assert_rect(xn_rect_union(a, b), 0, 0, 15, 18);
    assert_rect(xn_rect_inflate(b, 1, 2), 4, 6, 12, 14);
    assert_rect(xn_rect_offset(b, 1, -2), 6, 6, 10, 10);
    assert_int_equal(xn_rect_center(b).y, 13);
    assert_true(xn_rect_contains_point((xn_rect){INT_MAX - 1, 0, 10, 1}, INT_MAX, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalars_follow_their_formulas),
        cmocka_unit_test(sine_and_cosine_agree_with_the_c_library),
        cmocka_unit_test(vectors_work_by_component),
        cmocka_unit_test(vectors_have_lengths_and_products),
        cmocka_unit_test(an_inline_function_has_an_address_in_the_library),
        cmocka_unit_test(colors_convert_as_in_xna),
        cmocka_unit_test(lerping_and_fading_round_down_as_in_xna),
        cmocka_unit_test(premultiplying_rounds_to_nearest_and_undoes_unpremultiplying),
        cmocka_unit_test(rectangles_are_half_open),
        cmocka_unit_test(float_rectangles_are_half_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

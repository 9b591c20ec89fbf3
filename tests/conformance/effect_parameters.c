/* Listing, setting and reading an effect's parameters. */
#include "effect_support.h"

static const char many_types[] = SPRITE_GLSL
    "struct Lamp { float power; vec3 paint; };"
    "uniform Block { float one; vec2 two; ivec2 pair; bool on; float list[3]; mat3x2 small; Lamp lamps[2];"
    " layout(row_major) mat4 turns[2]; };"
    "uniform int count; uniform float unread;"
    "void main() { color = vec4(one == 1 && two == vec2(2, 3) && pair == ivec2(-4, 5) && on && count == 6,"
    " list[0] == 7 && list[2] == 9 && small * vec3(1, 10, 100) == vec2(531, 642),"
    " lamps[1].paint == vec3(1, 2, 3) && turns[1] * vec4(0, 0, 0, 1) == vec4(5, 0, 0, 1), 1); }";

TEST(parameters_of_every_type_reach_the_shader) {
    xn_effect effect = glsl_effect(many_types);
    assert_all(shade_white(batch, effect), BLACK);
    xn_matrix turns[2] = {xn_matrix_identity(), xn_matrix_identity()};
    turns[1].m[3][0] = 5;
    xn_effect_set_float(device, effect, "one", 1);
    xn_parameter_set_vec2(device, xn_effect_parameter(device, effect, "two"), VEC2(2, 3));
    xn_effect_set_ints(device, effect, "pair", (int32_t[]){-4, 5}, 2);
    xn_effect_set_bool(device, effect, "on", true);
    xn_effect_set_int(device, effect, "count", 6);
    xn_effect_set_floats(device, effect, "list", (float[]){7, 8}, 2);
    xn_effect_set_float(device, effect, "list[2]", 9);
    xn_effect_set_matrix(device, effect, "small", &(xn_matrix){{{1, 2, 9, 9}, {3, 4, 9, 9}, {5, 6, 9, 9}}});
    xn_effect_set_vec3(device, effect, "lamps[1].paint", (xn_vec3){1, 2, 3});
    xn_effect_set_matrix_array(device, effect, "turns", turns, 2);
    xn_effect_set_float(device, effect, "unread", 1);
    assert_all(shade_white(batch, effect), WHITE);

    float list[3], small[6];
    xn_parameter_get_floats(device, xn_effect_parameter(device, effect, "list"), list, 3);
    xn_parameter_get_floats(device, xn_effect_parameter(device, effect, "small"), small, 6);
    assert_memory_equal(list, ((float[]){7, 8, 9}), sizeof list);
    assert_memory_equal(small, ((float[]){1, 2, 3, 4, 5, 6}), sizeof small);
}

TEST(parameters_are_listed_by_name) {
    xn_effect effect = glsl_effect(many_types);
    assert_int_equal(xn_effect_get_info(device, effect).parameter_count, 14);
    assert_string_equal(xn_effect_parameter_info(device, effect, 0).name, "count");
    xn_parameter_info small = xn_effect_parameter_info(device, effect, 9);
    assert_string_equal(small.name, "small");
    assert_true(small.type == XN_PARAMETER_FLOAT && small.rows == 3 && small.columns == 2 &&
                small.elements == 1);
    assert_true(xn_effect_has_parameter(device, effect, "lamps[0].power"));
    assert_false(xn_effect_has_parameter(device, effect, "lamps"));
    assert_null(xn_effect_parameter_info(device, effect, 14).name);
    assert_logged(XN_INVALID_ARGUMENT, "index is 14");
}

TEST(a_wrong_name_type_or_count_is_refused) {
    xn_effect effect = glsl_effect(many_types);
    const float values[4] = {1, 1, 1, 1};
    assert_fails(xn_effect_set_float(device, effect, "three", 1), XN_INVALID_ARGUMENT,
                 "no parameter 'three'");
    assert_fails(xn_effect_set_float(device, effect, "list[3]", 1), XN_INVALID_ARGUMENT, "'list[3]'");
    assert_fails(xn_effect_set_float(device, effect, NULL, 1), XN_INVALID_ARGUMENT, "name");
    assert_fails(xn_effect_set_float(device, effect, "two", 1), XN_INVALID_ARGUMENT, "float2, not float");
    assert_fails(xn_effect_set_int(device, effect, "one", 1), XN_INVALID_ARGUMENT, "float, not int");
    assert_fails(xn_effect_set_matrix(device, effect, "two", &(xn_matrix){0}), XN_INVALID_ARGUMENT,
                 "not a matrix");
    assert_fails(xn_effect_set_texture(device, effect, "one", (xn_texture){0}), XN_INVALID_ARGUMENT,
                 "not a texture");
    assert_fails(xn_effect_set_floats(device, effect, "list", values, 4), XN_INVALID_ARGUMENT, "up to 3");
    assert_fails(xn_effect_set_floats(device, effect, "list[2]", values, 2), XN_INVALID_ARGUMENT, "up to 1");
    assert_fails(xn_effect_set_floats(device, effect, "two", values, 1), XN_INVALID_ARGUMENT, "steps of 2");
    assert_fails(xn_parameter_set_float(device, (xn_parameter){effect, 5}, 1), XN_INVALID_ARGUMENT,
                 "xn_effect_parameter");
    float list[3];
    xn_parameter_get_floats(device, xn_effect_parameter(device, effect, "list"), list, 3);
    assert_memory_equal(list, ((float[3]){0}), sizeof list);
}

TEST(parameters_start_with_the_values_in_the_source) {
    xn_effect glsl =
        glsl_effect(SPRITE_GLSL "uniform vec2 a = vec2(0.5, 1) * 2, b = vec2(1); uniform bool on = true;"
                                "void main() { color = vec4(a.x, 0, on, b.y); }");
    assert_all(shade_white(batch, glsl), MAGENTA);
    xn_effect hlsl = hlsl_effect(
        "float3 Tight = {0, 1, 0}; uniform float List[2] = {0, 1};"
        "static const float Fixed = 1; cbuffer More { float Red : packoffset(c0) = 1; float3 Added : "
        "packoffset(c0.y); };"
        "float4 main() : COLOR { return float4(float3(Red, Tight.y, 0) + Added, List[1] * Fixed); }",
        NULL);
    assert_all(shade_white(batch, hlsl), YELLOW);
    xn_effect_set_float(device, hlsl, "Red", 0);
    xn_effect_set_vec3(device, hlsl, "Added", (xn_vec3){0, 0, 1});
    assert_all(shade_white(batch, hlsl), CYAN);
}

TEST(a_clone_has_its_own_values_and_outlives_the_original) {
    xn_effect effect =
        glsl_effect(SPRITE_GLSL "uniform float r, g; void main() { color = vec4(r, g, 0, 1); }");
    xn_effect_set_float(device, effect, "r", 1);
    xn_effect clone = xn_effect_clone(device, effect);
    xn_effect_set_float(device, clone, "g", 1);
    assert_all(shade_white(batch, effect), RED);
    xn_effect_destroy(device, effect);
    assert_all(shade_white(batch, clone), YELLOW);
}

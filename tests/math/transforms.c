/* Matrices and quaternions. */
#include "math/close.h"

static const xn_matrix general = {{{1, 2, 3, 4}, {2, 1, 0, 1}, {0, 1, 2, 0}, {3, 0, 1, 2}}};

TEST(multiplying_applies_the_left_matrix_first) {
    xn_matrix matrix = xn_matrix_multiply(xn_matrix_scale(2, 3, 4), xn_matrix_translation(10, 20, 30));
    assert_floats(matrix, 2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4, 0, 10, 20, 30, 1);
    assert_floats(xn_vec3_transform(V3(1, 1, 1), matrix), 12, 23, 34);
    assert_floats(xn_vec3_transform_normal(V3(1, 1, 1), matrix), 2, 3, 4);
    assert_floats(xn_vec2_transform(V2(1, 1), matrix), 12, 23);
    assert_floats(xn_vec4_transform(V4(1, 10, 100, 1000), general), 3021, 112, 1203, 2014);
}

TEST(inverting_gives_the_identity_back) {
    assert_floats(xn_matrix_determinant(xn_matrix_scale(2, 3, -4)), -24);
    assert_floats(xn_matrix_determinant(general), -28);
    assert_close(xn_matrix_multiply(general, xn_matrix_invert(general)), xn_matrix_identity());
    assert_floats(xn_matrix_transpose(general), 1, 2, 0, 3, 2, 1, 1, 0, 3, 0, 2, 1, 4, 1, 0, 2);
    assert_close(xn_matrix_lerp(xn_matrix_scale(0, 0, 0), xn_matrix_scale(4, 8, 12), 0.25f),
                 xn_matrix_scale(1, 2, 3));
    assert_true(xn_matrix_equal(general, general) && !xn_matrix_equal(general, xn_matrix_identity()));
}

TEST(rotations_are_right_handed) {
    assert_floats(xn_vec3_transform(V3(1, 2, 3), xn_matrix_rotation_x(XN_PI_OVER_2)), 1, -3, 2);
    assert_floats(xn_vec3_transform(V3(1, 2, 3), xn_matrix_rotation_y(XN_PI_OVER_2)), 3, 2, -1);
    assert_floats(xn_vec3_transform(V3(1, 2, 3), xn_matrix_rotation_z(XN_PI_OVER_2)), -2, 1, 3);
    xn_matrix cycle = xn_matrix_from_axis_angle(xn_vec3_normalize(V3(1, 1, 1)), XN_TWO_PI / 3);
    assert_floats(xn_vec3_transform(V3(1, 2, 3), cycle), 3, 1, 2);
    xn_matrix roll_then_pitch = xn_matrix_multiply(xn_matrix_rotation_z(0.3f), xn_matrix_rotation_x(0.2f));
    assert_close(xn_matrix_from_yaw_pitch_roll(0.1f, 0.2f, 0.3f),
                 xn_matrix_multiply(roll_then_pitch, xn_matrix_rotation_y(0.1f)));
}

TEST(cameras_and_objects_look_along_negative_z) {
    xn_matrix view = xn_matrix_look_at(V3(5, 1, 0), V3(0, 1, 0), XN_VEC3_UP);
    assert_floats(xn_vec3_transform(V3(0, 3, -1), view), 1, 2, -5);
    xn_matrix world = xn_matrix_world(V3(5, 1, 0), V3(-3, 0, 0), XN_VEC3_UP);
    assert_close(xn_matrix_invert(world), view);
    assert_floats(xn_matrix_get_forward(world), -1, 0, 0);
    assert_close(xn_matrix_billboard(V3(5, 1, 0), V3(0, 1, 0), XN_VEC3_UP, NULL), world);
    assert_close(xn_matrix_constrained_billboard(V3(5, 1, 0), V3(0, 9, 0), XN_VEC3_UP, NULL, NULL), world);
    xn_matrix overhead =
        xn_matrix_constrained_billboard(V3(0, 0, 0), V3(0, 9, 0), XN_VEC3_UP, NULL, &XN_VEC3_RIGHT);
    assert_floats(xn_matrix_get_forward(overhead), -1, 0, 0);
}

TEST(a_billboard_at_the_camera_faces_along_the_cameras_forward_or_else_backward) {
    const xn_vec3 at = V3(5, 1, 0), near = V3(5, 1.005f, 0), up = XN_VEC3_UP;
    assert_close(xn_matrix_billboard(at, near, up, &XN_VEC3_RIGHT), xn_matrix_world(at, XN_VEC3_RIGHT, up));
    assert_close(xn_matrix_billboard(at, at, up, NULL), xn_matrix_world(at, XN_VEC3_BACKWARD, up));
    assert_close(xn_matrix_constrained_billboard(at, at, up, &XN_VEC3_RIGHT, NULL),
                 xn_matrix_world(at, XN_VEC3_RIGHT, up));
}

TEST(projections_map_depth_from_zero_to_one) {
    assert_floats(xn_matrix_perspective_fov(XN_PI_OVER_2, 2, 1, 5), 0.5f, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.25f,
                  -1, 0, 0, -1.25f, 0);
    assert_close(xn_matrix_perspective(4, 2, 1, 5), xn_matrix_perspective_fov(XN_PI_OVER_2, 2, 1, 5));
    assert_floats(xn_vec4_transform(V4(3, 1, -2, 1), xn_matrix_perspective_off_center(1, 3, 1, 2, 2, 9)), 2,
                  -2, 0, 2);
    assert_floats(
        xn_vec3_transform(V3(640, 0, -10), xn_matrix_orthographic_off_center(0, 640, 360, 0, 2, 10)), 1, 1,
        1);
    assert_floats(xn_vec3_transform(V3(-2, 1, -2), xn_matrix_orthographic(4, 4, 2, 10)), -1, 0.5f, 0);
    assert_true(isnan(xn_matrix_perspective_fov(1, 1, 0, 10).m[0][0]));
    assert_true(isnan(xn_matrix_perspective_fov(45, 1, 1, 10).m[3][3]));
}

TEST(a_viewport_projects_and_unprojects) {
    const xn_viewport viewport = {10, 20, 200, 100, 0, 1};
    xn_matrix projection = xn_matrix_perspective_fov(XN_PI_OVER_2, 2, 1, 5),
              view = xn_matrix_translation(0, 0, -2);
    assert_floats(xn_viewport_project(viewport, V3(2, 1, 0), projection, view, xn_matrix_identity()), 160, 45,
                  0.625f);
    assert_floats(
        xn_viewport_unproject(viewport, V3(160, 45, 0.625f), projection, view, xn_matrix_identity()), 2, 1,
        0);
}

TEST(quaternions_turn_as_matrices_do) {
    xn_quat x = xn_quat_from_axis_angle(XN_VEC3_RIGHT, XN_PI_OVER_2),
            y = xn_quat_from_axis_angle(XN_VEC3_UP, XN_PI_OVER_2);
    assert_floats(x, 0.70710678f, 0, 0, 0.70710678f);
    assert_floats(xn_vec3_rotate(V3(1, 2, 3), xn_quat_concatenate(x, y)), 2, -3, -1);
    assert_true(xn_quat_length((xn_quat){1, -2, 4, 10}) == 11);
    assert_floats(xn_quat_multiply((xn_quat){2, 3, 4, 1}, (xn_quat){6, 7, 8, 5}), 12, 30, 24, -60);
    assert_close(xn_quat_multiply((xn_quat){2, 3, 4, 1}, xn_quat_inverse((xn_quat){2, 3, 4, 1})),
                 xn_quat_identity());
    const xn_quat largest_in_turn[] = {{0.8f, 0.4f, -0.4f, 0.2f},
                                       {0.4f, 0.8f, 0.2f, -0.4f},
                                       {-0.2f, 0.4f, 0.8f, 0.4f},
                                       {0.4f, -0.2f, 0.4f, 0.8f}};
    for (int i = 0; i < 4; i++)
        assert_close(xn_quat_from_matrix(xn_matrix_from_quat(largest_in_turn[i])), largest_in_turn[i]);
}

TEST(slerp_turns_at_a_constant_speed_the_shorter_way) {
    for (int i = 0; i <= 30; i++) {
        float angle = (float)i / 10;
        xn_quat end = xn_quat_from_axis_angle(XN_VEC3_UP, angle), negated = {0, -end.y, 0, -end.w};
        assert_close(xn_quat_slerp(xn_quat_identity(), end, 0.25f),
                     xn_quat_from_axis_angle(XN_VEC3_UP, angle / 4));
        assert_close(xn_quat_slerp(xn_quat_identity(), negated, 0.25f),
                     xn_quat_from_axis_angle(XN_VEC3_UP, angle / 4));
        assert_close(xn_quat_lerp(xn_quat_identity(), negated, 0.5f),
                     xn_quat_from_axis_angle(XN_VEC3_UP, angle / 2));
    }
}

TEST(decomposing_undoes_composing) {
    xn_quat turn = xn_quat_from_axis_angle(XN_VEC3_BACKWARD, XN_PI_OVER_2), rotation;
    xn_matrix matrix = xn_matrix_compose(V3(2, 3, -4), turn, V3(7, 8, 9));
    assert_floats(matrix, 0, 2, 0, 0, -3, 0, 0, 0, 0, 0, -4, 0, 7, 8, 9, 1);
    xn_vec3 scale, translation;
    assert_true(xn_matrix_decompose(matrix, &scale, &rotation, &translation));
    assert_floats(scale, 2, 3, -4);
    assert_close(rotation, turn);
    assert_floats(translation, 7, 8, 9);
    assert_false(xn_matrix_decompose(general, NULL, &rotation, NULL));
    assert_close(rotation, xn_quat_identity());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(multiplying_applies_the_left_matrix_first),
        cmocka_unit_test(inverting_gives_the_identity_back),
        cmocka_unit_test(rotations_are_right_handed),
        cmocka_unit_test(cameras_and_objects_look_along_negative_z),
        cmocka_unit_test(a_billboard_at_the_camera_faces_along_the_cameras_forward_or_else_backward),
        cmocka_unit_test(projections_map_depth_from_zero_to_one),
        cmocka_unit_test(a_viewport_projects_and_unprojects),
        cmocka_unit_test(quaternions_turn_as_matrices_do),
        cmocka_unit_test(slerp_turns_at_a_constant_speed_the_shorter_way),
        cmocka_unit_test(decomposing_undoes_composing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Models that are built from a description. */
#include "support/picture.h"

/* Two unit squares that share buffers: a red one on the bone "body", and a green one on its child "arm",
 * two units to the right. */
typedef struct robot {
    xn_model_bone bones[3];
    xn_model_part parts[2];
    xn_model_mesh meshes[2];
    xn_model_desc desc;
} robot;

static xn_effect flat_effect(xn_color color) {
    xn_effect effect = xn_stock_effect_create(test_device(), XN_BASIC_EFFECT);
    xn_stock_effect_set_color(test_device(), effect, xn_color_to_vec3(color), 1);
    return effect;
}

static robot *describe_robot(void) {
    require_capability(XN_CAP_THREE_D);
    /* The first vertex and the first index are there to be skipped. */
    const xn_vec3 corners[] = {{9, 9, 0}, {0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    const uint16_t order[] = {3, 0, 1, 2, 2, 1, 3};
    const xn_vertex_format format = {.elements = {{.usage = XN_USAGE_POSITION, .components = 3}}};
    xn_vertex_buffer vertices = xn_vertex_buffer_create(
        test_device(), &(xn_vertex_buffer_desc){.format = &format, .count = 5, .vertices = corners});
    xn_index_buffer indices =
        xn_index_buffer_create(test_device(), &(xn_index_buffer_desc){.count = 7, .indices = order});

    robot *robot = scratch(sizeof *robot);
    robot->bones[0] = (xn_model_bone){.transform = xn_matrix_scale(2, 2, 1)};
    robot->bones[1] = (xn_model_bone){"body", 0, xn_matrix_translation(0, 1, 0)};
    robot->bones[2] = (xn_model_bone){"arm", 1, xn_matrix_translation(2, 0, 0)};
    for (int i = 0; i < 2; i++) {
        robot->parts[i] = (xn_model_part){vertices, indices, flat_effect(i ? GREEN : RED), 1, 1, 2, NULL, 0};
        robot->meshes[i] = (xn_model_mesh){
            .name = i ? "hand" : "chest", .bone = i + 1, .parts = &robot->parts[i], .part_count = 1};
    }
    robot->desc =
        (xn_model_desc){.bones = robot->bones, .bone_count = 3, .meshes = robot->meshes, .mesh_count = 2};
    return robot;
}

/* One unit is one pixel, and the view moves everything down by one. */
static xn_result draw_at(xn_model model, float x) {
    xn_matrix world = xn_matrix_translation(x, 0, 0), view = xn_matrix_translation(0, 1, -0.5f);
    xn_matrix projection = xn_matrix_orthographic_off_center(0, SIDE, SIDE, 0, 0, 1);
    return xn_model_draw(test_device(), model, &world, &view, &projection);
}

TEST(a_model_draws_each_mesh_where_its_bones_put_it) {
    draw_at(xn_model_create(device, &describe_robot()->desc), 1);
    assert_art(screen(), 0, 2, "......../.RR..GG./.RR..GG./........");
}

TEST(moving_a_bone_moves_its_children) {
    xn_model model = xn_model_create(device, &describe_robot()->desc);
    xn_matrix lower = xn_matrix_translation(0, 5, 0), absolute[3];
    xn_model_set_bone_transforms(device, model, xn_model_find_bone(device, model, "body"), 1, &lower);
    xn_model_get_absolute_transforms(device, model, absolute, 3);
    assert_true(xn_vec3_equal(xn_matrix_get_translation(absolute[2]), (xn_vec3){4, 10, 0}));
    draw_at(model, 0);
    assert_art(screen(), 0, 10, "......./RR..GG./RR..GG./.......");
    assert_int_equal(xn_model_find_bone(device, model, "leg"), -1);
}

TEST(a_model_without_bones_gets_a_root) {
    robot *robot = describe_robot();
    robot->meshes[0].bone = 0;
    draw_at(xn_model_create(device, &(xn_model_desc){.meshes = robot->meshes, .mesh_count = 1}), 3);
    assert_only(screen(), RECT(3, 1, 1, 1), RED);
}

TEST(meshes_that_share_an_effect_each_get_their_own_transform) {
    robot *robot = describe_robot();
    xn_model model = xn_model_create(device, &robot->desc);
    int count;
    xn_model_get_effects(device, model, &count);
    assert_int_equal(count, 2);
    xn_model_set_part_effect(device, model, xn_model_find_mesh(device, model, "hand"), 0,
                             robot->parts[0].effect);
    assert_int_equal(xn_model_get_effects(device, model, &count)->id, robot->parts[0].effect.id);
    assert_int_equal(count, 1);
    draw_at(model, 0);
    assert_art(screen(), 0, 3, "RR..RR./RR..RR.");
}

TEST(one_mesh_draws_with_its_effects_as_they_are) {
    xn_model model = xn_model_create(device, &describe_robot()->desc);
    draw_at(model, 0);
    xn_clear(device, BLACK);
    xn_model_draw_mesh(device, model, 1);
    assert_only(screen(), RECT(4, 3, 2, 2), GREEN);
}

TEST(a_model_destroys_its_resources_only_if_it_owns_them) {
    uint64_t before = xn_device_get_stats(device).live_resources;
    robot *robot = describe_robot();
    xn_model_destroy(device, xn_model_create(device, &robot->desc));
    robot->desc.owns_resources = true;
    xn_model owner = xn_model_create(device, &robot->desc);
    xn_model_set_part_effect(device, owner, 0, 0, flat_effect(BLUE));
    xn_model_destroy(device, owner);
    assert_int_equal(xn_device_get_stats(device).live_resources, before + 1);
    assert_fails(draw_at(owner, 0), XN_DISPOSED, "model");
}

TEST(a_model_that_has_lost_an_effect_draws_nothing) {
    robot *robot = describe_robot();
    xn_model model = xn_model_create(device, &robot->desc);
    xn_effect_destroy(device, robot->parts[1].effect);
    assert_fails(draw_at(model, 0), XN_DISPOSED, "effect of part 0 of mesh 1");
    assert_all(screen(), BLACK);
}

TEST(a_model_refuses_what_does_not_exist) {
    robot *robot = describe_robot();
    xn_model model = xn_model_create(device, &robot->desc);
    xn_matrix matrices[2] = {0};
    assert_fails(xn_model_set_bone_transforms(device, model, 2, 2, matrices), XN_INVALID_ARGUMENT,
                 "from bone 2");
    assert_fails(xn_model_get_absolute_transforms(device, model, matrices, 2), XN_INVALID_ARGUMENT,
                 "3 bones");
    assert_fails(xn_model_draw_mesh(device, model, 2), XN_INVALID_ARGUMENT, "mesh 2");
    robot->parts[1].primitive_count = 3;
    assert_not_made(xn_model_create(device, &robot->desc), XN_INVALID_ARGUMENT, "7 indices");
    robot->meshes[0].bone = 3;
    assert_not_made(xn_model_create(device, &robot->desc), XN_INVALID_ARGUMENT, "bone 3");
    robot->bones[1].parent = 2;
    assert_not_made(xn_model_create(device, &robot->desc), XN_INVALID_ARGUMENT, "parent 2");
}

/* XNA's five stock effects. */
#include "effect_support.h"

static const rich_vertex facing_the_eye = {
    .normal = {0, 0, 1}, .color = {255, 128, 0, 255}, .weights = {1, 0, 0, 0}};

/* The square fills the screen, far in front of the eye. Light 0 shines along the line of sight. */
static xn_effect make(xn_stock_kind kind, xn_stock_properties *properties) {
    require_capability(XN_CAP_THREE_D);
    xn_effect effect = xn_stock_effect_create(test_device(), kind);
    xn_stock_effect_get(test_device(), effect, properties);
    properties->view.m[3][2] = -1000;
    properties->projection.m[2][2] = -0.0005f;
    properties->lights[0].direction = (xn_vec3){0, 0, -1};
    properties->texture = solid_texture(1, 1, WHITE);
    return effect;
}

static picture shade_with(xn_effect effect, const xn_stock_properties *properties, rich_vertex model) {
    xn_stock_effect_set(test_device(), effect, properties);
    return shade_square(effect, model);
}

#define assert_shades(effect, properties, ...)                                                               \
    assert_all_near(shade_with(effect, &(properties), facing_the_eye), RGBA(__VA_ARGS__), 1)

TEST(stock_effects_start_with_xnas_defaults) {
    xn_effect effect = xn_stock_effect_create(device, XN_SKINNED_EFFECT);
    xn_stock_properties p;
    xn_stock_effect_get(device, effect, &p);
    assert_int_equal(xn_stock_effect_kind(device, effect), XN_SKINNED_EFFECT);
    assert_int_equal(xn_effect_get_info(device, effect).pass_count, 1);
    assert_true(p.specular_power == 16 && p.alpha == 1 && p.fog_end == 1 && p.weights_per_vertex == 4);
    assert_true(p.alpha_function == XN_COMPARE_GREATER && p.environment_map_amount == 1 &&
                p.fresnel_factor == 1);
    assert_true(p.lights[0].enabled && !p.lights[1].enabled && !p.lighting_enabled && !p.texture_enabled);
    xn_enable_default_lighting(&p);
    assert_true(p.lighting_enabled && p.lights[2].enabled && p.ambient_light_color.z > 0);
}

TEST(stock_effects_refuse_bad_properties_and_keep_the_old_ones) {
    xn_effect effect = xn_stock_effect_create(device, XN_SKINNED_EFFECT);
    xn_stock_properties p;
    xn_stock_effect_get(device, effect, &p);
    p.weights_per_vertex = 3;
    assert_fails(xn_stock_effect_set(device, effect, &p), XN_INVALID_ARGUMENT, "1, 2 or 4");
    xn_stock_effect_get(device, effect, &p);
    assert_int_equal(p.weights_per_vertex, 4);
    assert_fails(xn_skinned_effect_set_bones(device, effect, &p.world, 73), XN_INVALID_ARGUMENT, "72");
    assert_fails(xn_effect_set_float(device, effect, "Alpha", 1), XN_INVALID_ARGUMENT, "properties");
    effect = xn_stock_effect_create(device, XN_ENVIRONMENT_MAP_EFFECT);
    p.environment_map = solid_texture(1, 1, RED);
    assert_fails(xn_stock_effect_set(device, effect, &p), XN_INVALID_ARGUMENT, "cube");
    assert_fails(xn_skinned_effect_set_bones(device, effect, &p.world, 1), XN_INVALID_ARGUMENT, "no bones");
    assert_not_made(xn_stock_effect_create(device, XN_NOT_STOCK), XN_INVALID_ARGUMENT, "kind");
}

TEST(basic_effect_multiplies_what_is_switched_on) {
    xn_stock_properties p;
    xn_effect effect = make(XN_BASIC_EFFECT, &p);
    p.texture = solid_texture(1, 1, RGBA(128, 255, 255, 255));
    assert_shades(effect, p, 255, 255, 255, 255);
    p.fog_enabled = true;
    p.fog_start = 2000;
    p.fog_end = 3000;
    assert_shades(effect, p, 255, 255, 255, 255);
    p.vertex_color_enabled = true;
    assert_shades(effect, p, 255, 128, 0, 255);
    p.texture_enabled = true;
    assert_shades(effect, p, 128, 128, 0, 255);

    xn_effect clone = xn_effect_clone(device, effect);
    xn_stock_effect_set_color(device, clone, (xn_vec3){1, 0.5f, 1}, 0.5f);
    xn_stock_effect_set_texture(device, clone, solid_texture(1, 1, WHITE));
    assert_all_near(shade_square(clone, facing_the_eye), RGBA(128, 32, 0, 128), 1);
    assert_all_near(shade_square(effect, facing_the_eye), RGBA(128, 128, 0, 255), 1);
}

TEST(basic_effect_lights_by_vertex_and_by_pixel) {
    xn_stock_properties p;
    xn_effect effect = make(XN_BASIC_EFFECT, &p);
    p.lighting_enabled = true;
    p.lights[0] = (xn_directional_light){true, {0, 0, -1}, {0.5f, 0, 0}, {0, 0, 1}};
    p.lights[1] = (xn_directional_light){true, {0, 0, 1}, {1, 1, 1}, {1, 1, 1}};
    p.lights[2] = (xn_directional_light){true, {0.8f, 0, -0.6f}, {0, 1, 0}, {0, 0, 0}};
    p.specular_color.z = 0.25f;
    p.ambient_light_color.x = 0.25f;
    p.emissive_color.y = 0.2f;
    for (int per_pixel = 0; per_pixel < 2; per_pixel++) {
        p.prefer_per_pixel_lighting = per_pixel;
        assert_shades(effect, p, 191, 204, 64, 255);
    }
}

TEST(normals_stay_upright_under_an_uneven_scale) {
    xn_stock_properties p;
    xn_effect effect = make(XN_BASIC_EFFECT, &p);
    p.lighting_enabled = true;
    p.world.m[2][2] = 4.0f / 3;
    assert_all_near(shade_with(effect, &p, (rich_vertex){.normal = {1, 0, 1}}), RGBA(153, 153, 153, 255), 1);
}

TEST(fog_grows_with_depth_in_every_stock_effect) {
    for (xn_stock_kind kind = XN_BASIC_EFFECT; kind <= XN_SKINNED_EFFECT; kind++) {
        in_case("kind %d", kind);
        xn_stock_properties p;
        xn_effect effect = make(kind, &p);
        p.diffuse_color = (xn_vec3){0, 0, 0};
        p.fog_enabled = true;
        p.fog_color = (xn_vec3){0, 0, 1};
        p.texture2 = p.texture;
        p.fog_start = 500;
        p.fog_end = 2500;
        assert_shades(effect, p, 0, 0, 64, 255);
        p.fog_start = p.fog_end;
        assert_shades(effect, p, 0, 0, 255, 255);
    }
}

TEST(alpha_test_effect_compares_with_the_reference) {
    static const char *const kept[] = {
        [XN_COMPARE_ALWAYS] = "RRR",     [XN_COMPARE_NEVER] = "...",    [XN_COMPARE_LESS] = "R..",
        [XN_COMPARE_LESS_EQUAL] = "RR.", [XN_COMPARE_EQUAL] = ".R.",    [XN_COMPARE_GREATER_EQUAL] = ".RR",
        [XN_COMPARE_GREATER] = "..R",    [XN_COMPARE_NOT_EQUAL] = "R.R"};
    xn_stock_properties p;
    xn_effect effect = make(XN_ALPHA_TEST_EFFECT, &p);
    picture alphas = solid_picture(SIDE, 1, RED);
    for (int x = 0; x < 3; x++) alphas.pixels[x].a = (uint8_t)(99 + x);
    p.texture = texture_of(alphas);
    p.reference_alpha = 100;
    xn_blend_state keep_alpha = XN_BLEND_OPAQUE;
    keep_alpha.alpha.source = XN_FACTOR_ZERO;
    keep_alpha.alpha.destination = XN_FACTOR_ONE;
    xn_set_blend_state(device, &keep_alpha);
    xn_set_sampler_state(device, 0, &XN_SAMPLER_POINT_CLAMP);
    for (p.alpha_function = XN_COMPARE_ALWAYS; p.alpha_function <= XN_COMPARE_NOT_EQUAL; p.alpha_function++)
        assert_art(shade_with(effect, &p, facing_the_eye), 0, 0, kept[p.alpha_function]);
}

TEST(dual_texture_effect_gives_twice_the_product) {
    xn_stock_properties p;
    xn_effect effect = make(XN_DUAL_TEXTURE_EFFECT, &p);
    p.texture = solid_texture(1, 1, RGBA(100, 60, 20, 255));
    p.texture2 = art_texture("BY");
    rich_vertex model = {.second_uv = {0.75f, 0.5f}};
    assert_all_near(shade_with(effect, &p, model), RGBA(200, 120, 0, 255), 1);
}

TEST(environment_map_effect_mirrors_the_cube) {
    xn_stock_properties p;
    xn_effect effect = make(XN_ENVIRONMENT_MAP_EFFECT, &p);
    p.texture = solid_texture(1, 1, RED);
    p.environment_map =
        xn_texture_create(device, &(xn_texture_desc){.width = 2, .height = 2, .kind = XN_TEXTURE_CUBE});
    xn_texture_set_data(device, p.environment_map, &(xn_region){.face = XN_FACE_POSITIVE_Z},
                        solid_picture(2, 2, GREEN).pixels, 4 * sizeof(xn_color));
    assert_shades(effect, p, 255, 0, 0, 255);
    p.fresnel_factor = 0;
    assert_shades(effect, p, 0, 255, 0, 255);
    p.environment_map_amount = 0.25f;
    p.environment_map_specular.z = 0.5f;
    assert_shades(effect, p, 191, 64, 128, 255);
}

TEST(skinned_effect_blends_one_two_or_four_bones) {
    xn_stock_properties p;
    xn_effect effect = make(XN_SKINNED_EFFECT, &p);
    xn_matrix bones[XN_MAX_SKIN_BONES], read[XN_MAX_SKIN_BONES];
    for (int i = 0; i < XN_MAX_SKIN_BONES; i++) bones[i] = xn_matrix_identity();
    /* These bones only add a shift, so the first weight keeps the square whole. */
    bones[1] = bones[2] = bones[71] = (xn_matrix){.m[3] = {0.5f, 0, 0, 1}};
    xn_skinned_effect_set_bones(device, effect, bones, XN_MAX_SKIN_BONES);
    xn_skinned_effect_get_bones(device, effect, read, XN_MAX_SKIN_BONES);
    assert_memory_equal(read, bones, sizeof bones);
    rich_vertex model = {.normal = {0, 0, 1}, .bones = {0, 71, 1, 2}, .weights = {1, 1, 1, 1}};
    for (p.weights_per_vertex = 1; p.weights_per_vertex <= 4; p.weights_per_vertex *= 2) {
        p.prefer_per_pixel_lighting = p.weights_per_vertex == 2;
        int left = (p.weights_per_vertex - 1) * SIDE / 4;
        assert_only(shade_with(effect, &p, model), RECT(left, 0, SIDE - left, SIDE), WHITE);
    }
    bones[71].m[3][0] = 0;
    xn_skinned_effect_set_bones(device, effect, bones, XN_MAX_SKIN_BONES);
    assert_only(shade_square(effect, model), RECT(SIDE / 2, 0, SIDE / 2, SIDE), WHITE);
}

TEST(a_screen_position_skips_the_matrices_and_the_lighting) {
    const xn_vertex_format format = {.elements = {{.usage = XN_USAGE_SCREEN_POSITION, .components = 4}}};
    const xn_vec4 corners[] = {{0, 0, 0, 1}, {8, 0, 0, 0.5f}, {0, 8, 0, 2}, {8, 8, 0, 1}};
    xn_stock_properties p;
    xn_effect effect = make(XN_BASIC_EFFECT, &p);
    p.world.m[3][0] = 100;
    p.diffuse_color = (xn_vec3){0, 1, 0};
    for (int lighting = 0; lighting < 3; lighting++) {
        p.lighting_enabled = lighting;
        p.prefer_per_pixel_lighting = lighting == 2;
        xn_clear(device, BLACK);
        xn_stock_effect_set(device, effect, &p);
        xn_effect_apply(device, effect, 0);
        xn_draw_primitives(
            device, &(xn_draw_desc){.primitive = XN_TRIANGLE_STRIP,
                                    .count = 2,
                                    .streams = {{.vertices = corners, .format = &format, .count = 4}}});
        assert_only(screen(), RECT(0, 0, 8, 8), GREEN);
    }
}

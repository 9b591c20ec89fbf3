/* Sampling a target's depth buffer, with and without a comparison. */
#include "compute_support.h"
#include "target_support.h"

#define SHADOW "layout(binding = 1) uniform sampler2DShadow shadow;"
#define DEPTHS "layout(binding = 1) uniform sampler2D depths;"

/* Bound, with its depth buffer in slot 1. */
static xn_texture bind_shadow_map(xn_depth_format format) {
    xn_device *device = test_device();
    require_capability(XN_CAP_CUSTOM_EFFECTS);
    require_in_shaders("shadow samplers");
    xn_texture target =
        target_of((xn_target_desc){.width = 3, .height = 2, .depth_format = format, .sampled_depth = true});
    xn_set_texture(device, 1, xn_target_get_depth(device, target));
    xn_set_sampler_state(device, 1, &XN_SAMPLER_POINT_CLAMP);
    xn_set_target(device, target);
    return target;
}

/* The top row gets the depths 0, 0.4 and 1, and the bottom row stays at 1. */
static xn_texture draw_shadow_map(xn_sprite_batch *batch, xn_depth_format format) {
    xn_texture target = bind_shadow_map(format);
    brush sprites = sprite_brush(batch);
    xn_set_depth_stencil_state(test_device(), &XN_DEPTH_DEFAULT);
    paint_at_depth(&sprites, RECT(0, 0, 1, 1), RED, 0);
    paint_at_depth(&sprites, RECT(1, 0, 1, 1), RED, 0.4f);
    xn_set_target(test_device(), XN_BACK_BUFFER);
    return target;
}

TEST(a_depth_buffer_reads_as_depth_and_ones) {
    for (xn_depth_format format = XN_DEPTH_FORMAT_16; format <= XN_DEPTH_FORMAT_24_STENCIL_8; format++) {
        in_case("depth format %u", format);
        xn_texture depth = xn_target_get_depth(device, draw_shadow_map(batch, format));
        assert_int_equal(xn_texture_get_info(device, depth).depth_format, format);
        picture result = sampled(batch, depth, 0);
        assert_pixel(result, 0, 0, CYAN);
        assert_pixel(result, 1, 0, RGBA(102, 255, 255, 255));
        assert_art(result, 0, 1, "WWW");
    }
}

TEST(every_comparison_has_the_reference_on_its_left) {
    /* The references 0.2, then 5, which counts as 1. */
    const char *expected[] = {[0] = ".WW/..W",
                              [XN_COMPARE_ALWAYS] = "WWW/WWW",
                              [XN_COMPARE_NEVER] = ".../...",
                              [XN_COMPARE_LESS] = ".WW/...",
                              [XN_COMPARE_LESS_EQUAL] = ".WW/..W",
                              [XN_COMPARE_EQUAL] = ".../..W",
                              [XN_COMPARE_GREATER_EQUAL] = "W../WWW",
                              [XN_COMPARE_GREATER] = "W../WW.",
                              [XN_COMPARE_NOT_EQUAL] = "WWW/WW."};
    draw_shadow_map(batch, XN_DEPTH_FORMAT_24);
    xn_sampler_state sampler = XN_SAMPLER_POINT_CLAMP;
    for (sampler.compare = 0; sampler.compare <= XN_COMPARE_NOT_EQUAL; sampler.compare++) {
        in_case("comparison %u", sampler.compare);
        xn_set_sampler_state(device, 1, &sampler);
        shade(batch, SHADOW,
              "color = vec4(vec3(texture(shadow, vec3(gl_FragCoord.x / 3.0, 0.25, gl_FragCoord.y < 1.0 ? 0.2 "
              ": 5.0))), 1);");
        assert_art(screen(), 0, 0, expected[sampler.compare]);
    }
    assert_fails(xn_set_sampler_state(device, 1, &sampler), XN_INVALID_ARGUMENT, "compare");
}

TEST(a_comparison_sampler_need_not_share_its_textures_slot) {
    draw_shadow_map(batch, XN_DEPTH_FORMAT_24);
    xn_sampler_state greater = XN_SAMPLER_POINT_CLAMP;
    greater.compare = XN_COMPARE_GREATER;
    xn_set_sampler_state(device, 2, &greater);
    xn_effect effect =
        hlsl_effect("Texture2D map : register(t1); SamplerComparisonState test : register(s2);"
                    "float4 main(float4 tint : COLOR0, float2 uv : TEXCOORD0) : SV_Target {"
                    "    return float4(tint.rgb * map.SampleCmpLevelZero(test, uv, 0.5), 1); }",
                    NULL);
    set_viewport_and_scissor(RECT(0, 0, 3, 2));
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = effect});
    xn_draw_rect(batch, solid_texture(1, 1, WHITE), RECT(0, 0, 3, 2), WHITE, NULL);
    xn_sprite_batch_end(batch);
    assert_art(screen(), 0, 0, "WW./...");
}

TEST(a_compute_shader_compares_as_a_pixel_shader_does) {
    draw_shadow_map(batch, XN_DEPTH_FORMAT_24);
    uint32_t *lit = run_compute(
        COMPUTE_GLSL("local_size_x = 3") SHADOW
        "void main() { uint x = gl_LocalInvocationID.x;"
        "data[x] = uint(8.0 * textureLod(shadow, vec3((float(x) + 0.5) / 3.0, 0.25, 0.2), 0.0)); }",
        3, 1, 1, 1);
    assert_words(lit, 3, i ? 8 : 0);
}

TEST(a_linear_filter_mixes_four_comparisons) {
    draw_shadow_map(batch, XN_DEPTH_FORMAT_16);
    xn_set_sampler_state(device, 1, &XN_SAMPLER_LINEAR_CLAMP);
    shade(batch, SHADOW, "color = vec4(texture(shadow, vec3(1.0 / 3.0, 0.5, 0.2)), 0, 0, 1);");
    assert_all_near(screen(), RGBA(191, 0, 0, 255), 1);
    assert_fails(shade(batch, DEPTHS, "color = texture(depths, uv);"), XN_NOT_SUPPORTED, "linear");
}

TEST(a_depth_buffer_shows_what_each_draw_was_issued_with_even_if_only_cleared) {
    xn_texture target = bind_shadow_map(XN_DEPTH_FORMAT_24);
    for (int i = 0; i < 2; i++) {
        xn_set_target(device, target);
        xn_clear_ex(device, XN_CLEAR_DEPTH, BLACK, (float)i, 0);
        xn_set_target(device, XN_BACK_BUFFER);
        set_viewport_and_scissor(RECT(2 * i, 0, 1, 1));
        shade(batch, SHADOW, "color = vec4(1, texture(shadow, vec3(0.5)), 0, 1);");
        set_viewport_and_scissor(RECT(2 * i + 1, 0, 1, 1));
        shade(batch, DEPTHS, "color = texture(depths, uv);");
    }
    xn_texture_destroy(device, target);
    assert_art(screen(), 0, 0, "RCYW");
}

TEST(an_empty_shadow_slot_is_lit_and_a_colour_texture_in_it_is_refused) {
    require_in_shaders("shadow samplers");
    const char *lit = "color = vec4(texture(shadow, vec3(0.9)));";
    shade(batch, SHADOW, lit);
    assert_all(screen(), WHITE);
    xn_set_texture(device, 1, solid_texture(1, 1, RED));
    assert_fails(shade(batch, SHADOW, lit), XN_INVALID_OPERATION, "depth buffer");
}

TEST(a_depth_handle_belongs_to_its_target) {
    xn_texture target = bind_shadow_map(XN_DEPTH_FORMAT_24), depth = xn_target_get_depth(device, target);
    float values[6] = {0};
    assert_int_equal(depth.id, current_states().textures[1].id);
    assert_fails(shade(batch, DEPTHS, "color = texture(depths, uv);"), XN_INVALID_OPERATION, "bound");
    xn_set_target(device, XN_BACK_BUFFER);
    assert_fails(xn_set_target(device, depth), XN_INVALID_ARGUMENT, "target");
    assert_fails(xn_texture_set_data(device, depth, NULL, values, sizeof values), XN_INVALID_ARGUMENT,
                 "sampled");
    assert_fails(xn_texture_destroy(device, depth), XN_INVALID_ARGUMENT, "with its target");
    xn_texture_destroy(device, target);
    assert_fails(xn_set_texture(device, 1, depth), XN_DISPOSED, "destroyed");

    assert_not_made(
        xn_target_get_depth(device, target_of((xn_target_desc){.depth_format = XN_DEPTH_FORMAT_24})),
        XN_INVALID_ARGUMENT, "sampled_depth");
    assert_not_made(target_of((xn_target_desc){.sampled_depth = true}), XN_INVALID_ARGUMENT, "sampled_depth");
}

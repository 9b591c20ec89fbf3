/* What happens to each sample of a multisampled target: depth, stencil, blending, queries and lines. */
#include "shapes.h"
#include "target_support.h"

static xn_texture bind_four_samples(xn_format format) {
    xn_texture target = target_of(
        (xn_target_desc){.format = format, .depth_format = XN_DEPTH_FORMAT_24_STENCIL_8, .samples = 4});
    xn_set_target(test_device(), target);
    return target;
}

/* Covers the left half of pixel column 3, and so two of its samples. */
static void draw_to_mid_pixel(xn_color color) {
    apply_vertex_colors();
    draw_vertices(XN_TRIANGLE_LIST, 2, (vertex[]){QUAD(0, 0, 3.5f, 8, color)}, 6);
}

static void assert_column_3_is_half_white(xn_texture target, uint8_t half) {
    picture result = leave_and_read(target);
    assert_area(result, RECT(0, 0, 3, 8), WHITE);
    assert_area_near(result, RECT(3, 0, 1, 8), RGBA(half, half, half, 255), 1);
    assert_area(result, RECT(4, 0, 4, 8), BLACK);
}

/* The discard makes the tests wait for the shader. */
TEST(surfaces_that_cross_within_a_pixel_share_its_samples) {
    static const char place[] = "#version 450\nlayout(location = 0) in vec3 at;\n"
                                "void main() { gl_Position = vec4(at.xy / 4.0 - 1.0, at.z, 1.0); }";
    static const char *const fills[] = {"#version 450\nout vec4 color; void main() { color = vec4(1.0); }",
                                        "#version 450\nout vec4 color; void main() { if (gl_FragCoord.x > "
                                        "6.0) discard; color = vec4(1.0); }"};
    vertex slope[] = {QUAD(0, 0, 8, 8, WHITE)};
    for (int i = 0; i < COUNT_OF(slope); i++) slope[i].position.z = slope[i].position.x / 8;
    xn_set_rasterizer_state(device, &XN_RASTERIZER_CULL_NONE);
    for (int i = 0; i < COUNT_OF(fills); i++) {
        in_case("shader %d", i);
        xn_texture target = bind_four_samples(XN_FORMAT_COLOR);
        xn_clear_ex(device, XN_CLEAR_DEPTH, BLACK, 3.5f / 8, 0);
        apply_shaders(place, fills[i]);
        draw_vertices(XN_TRIANGLE_LIST, 2, slope, 6);
        assert_column_3_is_half_white(target, 128);
    }
}

TEST(each_sample_has_its_own_stencil_value) {
    require_capability(XN_CAP_STENCIL_BUFFER);
    xn_texture target = bind_four_samples(XN_FORMAT_COLOR);
    xn_depth_stencil_state state = XN_DEPTH_NONE;
    state.stencil_enable = true;
    state.reference_stencil = 1;
    state.stencil.pass = XN_STENCIL_REPLACE;
    xn_set_depth_stencil_state(device, &state);
    draw_to_mid_pixel(RED);
    state.stencil.function = XN_COMPARE_EQUAL;
    xn_set_depth_stencil_state(device, &state);
    draw_vertices(XN_TRIANGLE_LIST, 2, (vertex[]){QUAD(0, 0, 8, 8, WHITE)}, 6);
    assert_column_3_is_half_white(target, 128);
}

/* Blending with the pixel's mean, or with its first sample, would give another colour. */
TEST(each_sample_blends_by_itself) {
    const xn_format formats[] = {XN_FORMAT_COLOR, XN_FORMAT_RGBA64};
    for (int i = 0; i < COUNT_OF(formats); i++) {
        in_case("%s", xn_format_name(formats[i]));
        xn_texture target = bind_four_samples(formats[i]);
        xn_set_blend_state(device, &XN_BLEND_ADDITIVE);
        draw_to_mid_pixel(RED);
        draw_vertices(XN_TRIANGLE_LIST, 2, (vertex[]){QUAD(0, 0, 8, 8, RGBA(100, 0, 0, 255))}, 6);
        xn_set_target(device, XN_BACK_BUFFER);
        assert_pixel_near(sampled(batch, target, 0), 3, 4, RGBA(178, 0, 0, 255), 1);
    }
}

TEST(a_query_counts_samples) {
    require_capability(XN_CAP_OCCLUSION_QUERY);
    require_readback();
    bind_four_samples(XN_FORMAT_COLOR);
    xn_query query = xn_query_create(device);
    xn_query_begin(device, query);
    draw_to_mid_pixel(WHITE);
    xn_query_end(device, query);
    uint64_t count = 0;
    assert_ok(xn_query_pixel_count(device, query, &count));
    assert_int_equal(count, 8 * (3 * 4 + 2));
}

TEST(a_line_between_two_rows_covers_half_of_each) {
    xn_texture target = bind_four_samples(XN_FORMAT_COLOR);
    apply_vertex_colors();
    draw_vertices(XN_LINE_LIST, 1, (vertex[]){VERTEX(1, 4, WHITE), VERTEX(6.5f, 4, WHITE)}, 2);
    picture result = leave_and_read(target);
    assert_area_near(result, RECT(2, 3, 4, 2), RGBA(128, 128, 128, 255), 1);
    assert_area(result, RECT(0, 0, 8, 3), BLACK);
    assert_area(result, RECT(0, 5, 8, 3), BLACK);
}

TEST(a_diagonal_line_is_one_pixel_wide) {
    require_readback();
    xn_texture target = target_of((xn_target_desc){.width = 64, .height = 64, .samples = 4});
    xn_set_target(device, target);
    apply_vertex_colors();
    draw_vertices(XN_LINE_LIST, 1, (vertex[]){VERTEX(50, 10, WHITE), VERTEX(10, 40, WHITE)}, 2);
    picture result = leave_and_read(target);
    int ink = 0;
    for (int i = 0; i < 64 * 64; i++) ink += result.pixels[i].r;
    assert_in_range(ink, 47 * 255, 54 * 255 - 1);
}

TEST(steady_frames_into_several_multisampled_targets_allocate_nothing) {
    require_capability(XN_CAP_MULTIPLE_RENDER_TARGETS);
    const xn_target_binding bindings[] = {
        {.target =
             target_of((xn_target_desc){.format = XN_FORMAT_HALF_VECTOR4, .mipmaps = true, .samples = 4})},
        {.target = target_of((xn_target_desc){.samples = 4})}};
    xn_texture white = solid_texture(2, 2, WHITE);
    long settled = 0;
    for (int frame = 0; frame < 16; frame++) {
        if (frame == 8) settled = test_watch()->total;
        for (int count = COUNT_OF(bindings); count >= 0; count--) {
            xn_set_targets(device, bindings, count);
            xn_sprite_batch_begin(batch, NULL);
            xn_draw_at(batch, count ? white : bindings[0].target, 1, 1);
            xn_sprite_batch_end(batch);
        }
        xn_present(device);
    }
    assert_int_equal(test_watch()->total, settled);
}

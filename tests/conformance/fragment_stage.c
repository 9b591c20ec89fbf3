/* What a pixel shader is told about its pixel, and what it decides beside the colour. */
#include "shapes.h"

#define GLSL(...) "#version 450\n" #__VA_ARGS__

/* Takes pixels. The blue byte, plus one, is w. */
#define PLACE_VERTEX                                                                                         \
    GLSL(layout(location = 0) in vec3 position; layout(location = 1) in vec4 color; void place() {           \
        gl_Position = vec4(position.x / 16.0 - 1.0, 1.0 - position.y / 16.0, position.z, 1.0) *              \
                      (1.0 + round(color.b * 255.0));                                                        \
    })

static const char PLACING_ONLY[] = PLACE_VERTEX "void main() { place(); }";

static void shade_with(const char *pixel_source) { apply_shaders(PLACING_ONLY, pixel_source); }

static void draw_screen(float depth, xn_color color) {
    vertex corners[] = {QUAD(0, 0, SIDE, SIDE, color)};
    for (int i = 0; i < 6; i++) corners[i].position.z = depth;
    draw_vertices(XN_TRIANGLE_LIST, 2, corners, 6);
}

TEST_WITH_DEPTH(a_shaders_own_depth_is_tested_and_written) {
    apply_vertex_colors();
    draw_screen(0.5f, RED);
    shade_with(GLSL(out vec4 color; void main() {
        color = vec4(0, 1, 0, 1);
        gl_FragDepth = gl_FragCoord.x / 32.0;
    }));
    draw_screen(0.9f, BLACK);
    apply_vertex_colors();
    draw_screen(0.25f, BLUE);
    assert_area(screen(), RECT(0, 0, 8, SIDE), GREEN);
    assert_area(screen(), RECT(8, 0, 24, SIDE), BLUE);
}

TEST_WITH_DEPTH(a_discarded_pixel_is_not_counted_and_leaves_the_stencil) {
    require_capability(XN_CAP_OCCLUSION_QUERY);
    xn_depth_stencil_state state = XN_DEPTH_NONE;
    state.stencil_enable = true;
    state.stencil.pass = XN_STENCIL_INCREMENT;
    xn_set_depth_stencil_state(device, &state);
    shade_with(GLSL(out vec4 color; void main() {
        if (gl_FragCoord.x > 5.0) discard;
        color = vec4(1);
    }));
    xn_query query = xn_query_create(device);
    xn_query_begin(device, query);
    draw_screen(0, BLACK);
    draw_screen(0, BLACK);
    xn_query_end(device, query);
    state.stencil.function = XN_COMPARE_EQUAL;
    state.reference_stencil = 2;
    xn_set_depth_stencil_state(device, &state);
    apply_vertex_colors();
    draw_screen(0, GREEN);
    assert_only(screen(), RECT(0, 0, 5, SIDE), GREEN);
    uint64_t count = 0;
    xn_query_pixel_count(device, query, &count);
    assert_int_equal(count, 2 * 5 * SIDE);
}

TEST(a_shader_sees_the_depth_the_w_and_the_facing) {
    shade_with(GLSL(out vec4 color; void main() { color = vec4(gl_FragCoord.zw, gl_FrontFacing, 1); }));
    xn_set_rasterizer_state(device, &XN_RASTERIZER_CULL_NONE);
    const xn_color w_of_five = {0, 0, 4, 255};
    vertex corners[] = {QUAD(0, 0, 2, 1, w_of_five), QUAD(4, 0, -2, 1, BLACK)};
    for (int i = 0; i < 12; i++) corners[i].position.z = i < 6 ? 0.4f : 0.8f;
    draw_vertices(XN_TRIANGLE_LIST, 4, corners, 12);
    assert_area_near(screen(), RECT(0, 0, 2, 1), RGBA(102, 51, 255, 255), 1);
    assert_area_near(screen(), RECT(2, 0, 2, 1), RGBA(204, 255, 0, 255), 1);
}

TEST(each_kind_of_varying_survives_clipping_with_its_derivative) {
    require_in_shaders("flat varyings");
    apply_shaders(PLACE_VERTEX "out float curved; flat out float last;"
                               "void main() { place(); curved = color.r; last = color.g; }",
                  GLSL(in float curved; flat in float last; out vec4 color;
                       void main() { color = vec4(curved, last, dFdx(curved) * 8.0, 1); }));
    /* Red rises to the right, where w is 2. The far plane cuts off the last corner. */
    const vertex corners[] = {
        {{0, 0, 0}, {0, 0, 0, 255}}, {{32, 0, 0}, {255, 0, 1, 255}}, {{0, 256, 2}, {0, 77, 0, 255}}};
    draw_vertices(XN_TRIANGLE_LIST, 1, corners, 3);
    picture drawn = screen();
    for (int x = 0; x < 28; x++) {
        float t = ((float)x + 0.5f) / 32, curved = t / (2 - t), slope = 2 / ((2 - t) * (2 - t)) / 32;
        in_case("column %d", x);
        assert_pixel_near(drawn, x, 3, RGBA((uint8_t)(curved * 255), 77, (uint8_t)(slope * 8 * 255), 255), 3);
    }
}

TEST(a_varying_without_perspective_stays_linear_through_clipping) {
    if (test_renderer()->category != XN_CATEGORY_SOFTWARE) skip_because("may lack noperspective");
    apply_shaders(PLACE_VERTEX "noperspective out float ramp; void main() { place(); ramp = color.r; }",
                  GLSL(noperspective in float ramp; out vec4 color;
                       void main() { color = vec4(ramp, dFdx(ramp) * 8.0, 0, 1); }));
    const vertex corners[] = {VERTEX(0, 0, BLACK), {{32, 0, 2}, {255, 0, 3, 255}}, VERTEX(0, 256, BLACK)};
    draw_vertices(XN_TRIANGLE_LIST, 1, corners, 3);
    picture drawn = screen();
    for (int x = 0; x < 16; x++) assert_pixel_near(drawn, x, 3, RGBA((uint8_t)(x * 8 + 4), 64, 0, 255), 1);
    assert_pixel(drawn, 16, 3, BLACK);
}

TEST(a_point_tells_where_in_it_the_pixel_centre_lies) {
    const char *source = GLSL(out vec4 color; void main() { color = vec4(gl_PointCoord, 0, 1); });
    if (is_restricted(XN_CAP_CUSTOM_EFFECTS, "gl_PointCoord")) {
        assert_not_made(
            make_effect(device, &(xn_effect_desc){.vertex_source = PLACING_ONLY, .source = source}),
            XN_NOT_SUPPORTED, "gl_PointCoord");
        return;
    }
    shade_with(source);
    draw_vertices(XN_POINT_LIST, 1, &VERTEX(4.25f, 6.75f, BLACK), 1);
    assert_pixel_near(screen(), 4, 6, RGBA(191, 64, 0, 255), 1);
}

TEST(an_endless_loop_on_the_cpu_is_an_error_and_the_device_goes_on) {
    if (test_renderer()->category != XN_CATEGORY_SOFTWARE) skip_because("would hang");
    shade_with(GLSL(out vec4 color; void main() {
        color = vec4(0);
        while (color.x < gl_FragCoord.x) color.x -= 1.0;
    }));
    draw_screen(0, BLACK);
    assert_fails(xn_device_finish(device), XN_INVALID_OPERATION, "does not end");
    apply_vertex_colors();
    draw_screen(0, GREEN);
    assert_all(screen(), GREEN);
}

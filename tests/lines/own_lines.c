/* Ends that lie exactly on a pixel's centre, which Vulkan and GL leave open, and the front end's outlines. */
#include "conformance/shapes.h"

TEST(a_line_between_pixel_centres_has_its_first_pixel_and_not_its_last) {
    apply_vertex_colors();
    vertex star[16];
    for (int i = 0, count = 0; i < 9; i++) {
        int right = i % 3 - 1, down = i / 3 - 1;
        if (!right && !down) continue;
        star[count++] = VERTEX(3.5f + (float)right, 3.5f + (float)down, RED);
        star[count++] = VERTEX(3.5f + 3 * (float)right, 3.5f + 3 * (float)down, RED);
    }
    draw_vertices(XN_LINE_LIST, 8, star, 16);
    assert_art(screen(), 0, 0, "......./.R.R.R./..RRR../.RR.RR./..RRR../.R.R.R./.......");
}

TEST(an_end_on_a_border_counts_for_the_pixel_above_or_to_the_left) {
    apply_vertex_colors();
    const vertex list[] = {VERTEX(0.5f, 1, RED),    VERTEX(3.5f, 1, RED),   VERTEX(3.5f, 3, GREEN),
                           VERTEX(0.5f, 3, GREEN),  VERTEX(5, 0.5f, BLUE),  VERTEX(5, 3.5f, BLUE),
                           VERTEX(7, 3.5f, YELLOW), VERTEX(7, 0.5f, YELLOW)};
    draw_vertices(XN_LINE_LIST, 4, list, 8);
    assert_art(screen(), 0, 0, "RRR.B.../....B.Y./.GGGB.Y./......Y.");
}

static void draw_square_in_wireframe(xn_sprite_batch *batch, xn_effect effect) {
    xn_rasterizer_state wires = XN_RASTERIZER_CULL_COUNTER_CLOCKWISE;
    wires.fill_mode = XN_FILL_WIREFRAME;
    xn_texture white = solid_texture(3, 3, WHITE);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.rasterizer = &wires, .effect = effect});
    xn_draw(batch, white, VEC2(0.5f, 0.5f), RED);
    xn_draw(batch, white, VEC2(5.5f, 0.5f), GREEN);
    xn_sprite_batch_end(batch);
    assert_art(screen(), 0, 0, "RRRR.GGGG./R.RR.G.GG./RR.R.GG.G./RRRR.GGGG./..........");
    xn_clear(test_device(), BLACK);
}

TEST(sprites_in_wireframe_are_exact_under_any_effect) {
    draw_square_in_wireframe(batch, (xn_effect){0});
    draw_square_in_wireframe(batch, apply_vertex_colors());
    draw_square_in_wireframe(
        batch,
        make_effect(device, &(xn_effect_desc){
                                .source = "in vec4 tint; out vec4 color; void main() { color = tint; }"}));
}

TEST(a_varying_without_perspective_is_linear_on_screen) {
    apply_shaders("#version 450\nlayout(location = 0) in vec3 place; layout(location = 0) noperspective out "
                  "float share;"
                  "void main() { share = place.x; gl_Position = vec4(place.x - 31.0 / 32.0, 31.0 / 32.0, 0, "
                  "1) * place.z; }",
                  "#version 450\nlayout(location = 0) noperspective in float share; layout(location = 0) out "
                  "vec4 color;"
                  "void main() { color = vec4(share, 0, 0, 1); }");
    draw_vertices(XN_LINE_LIST, 1, (vertex[]){{{0, 0, 1}, WHITE}, {{1, 0, 3}, WHITE}}, 2);
    assert_pixel_near(screen(), 4, 0, RGBA(64, 0, 0, 255), 1);
}

TEST(more_lines_than_a_stream_block_holds_are_drawn) {
    enum { LINES = 30000 };
    apply_vertex_colors();
    vertex *list = scratch(sizeof *list * 2 * LINES);
    for (int i = 0; i < 2 * LINES; i++) list[i] = VERTEX(0.5f, 0.5f, RED);
    list[2 * LINES - 1].position.x = 4.5f;
    draw_vertices(XN_LINE_LIST, LINES, list, 2 * LINES);
    assert_only(screen(), RECT(0, 0, 4, 1), RED);
}

TEST(lines_read_halves_signed_shorts_and_bytes) {
    static const xn_vertex_format format = {
        .elements = {{.usage = XN_USAGE_POSITION, .components = 4, .type = XN_UINT8},
                     {.usage = XN_USAGE_TEXCOORD, .components = 2, .type = XN_FLOAT16},
                     {.usage = XN_USAGE_NORMAL, .components = 2, .type = XN_SNORM16}}};
    apply_shaders("layout(location = 0) in uvec4 place; layout(location = 1) in vec2 halves; layout(location "
                  "= 2) in vec2 shorts;"
                  "out vec4 tint; void main() { tint = vec4(halves, -shorts.y, 1);"
                  "gl_Position = vec4(((vec2(place.xy) + 0.5) / 16.0 - 1.0) * vec2(1, -1), 0, 1); }",
                  "in vec4 tint; out vec4 color; void main() { color = tint; }");
    const struct {
        uint8_t place[4];
        uint16_t halves[2];
        int16_t shorts[2];
    } ends[] = {{{1, 2}, {0x3c00, 0x3400}, {0, -24576}}, {{200, 2}, {0x3c00, 0x3400}, {0, -24576}}};
    xn_draw_primitives(device,
                       &(xn_draw_desc){.primitive = XN_LINE_LIST,
                                       .count = 1,
                                       .streams = {{.vertices = ends, .format = &format, .count = 2}}});
    assert_only(screen(), RECT(1, 2, SIDE - 1, 1), RGBA(255, 64, 191, 255));
}

TEST(lines_are_drawn_again_after_a_loss) {
    if (!xn_device_get_info(device).can_lose_context) skip_because("cannot lose its context");
    apply_vertex_colors();
    for (int round = 0; round < 2; round++) {
        draw_vertices(XN_LINE_LIST, 1, (vertex[]){VERTEX(0.5f, 0.5f, RED), VERTEX(3.5f, 0.5f, RED)}, 2);
        assert_only(screen(), RECT(0, 0, 3, 1), RED);
        assert_ok(xn_device_simulate_context_loss(device));
    }
}

#define BLOCK(name) "layout(std430) readonly buffer " #name "s { vec4 " #name "; };"

TEST(a_pass_that_leaves_no_storage_block_for_its_lines_is_refused) {
    if (test_renderer()->category == XN_CATEGORY_SOFTWARE) skip_because("needs no storage block for lines");
    xn_effect effect = make_effect(
        device,
        &(xn_effect_desc){
            .vertex_source = "#version 450\n" BLOCK(a) BLOCK(b) "void main() { gl_Position = a + b; }",
            .source = "#version 450\n" BLOCK(c)
                BLOCK(d) "layout(location = 0) out vec4 color; void main() { color = c + d; }"});
    for (char name[] = "as"; *name <= 'd'; ++*name)
        xn_effect_set_storage_buffer(device, effect, name,
                                     xn_storage_buffer_create(device, sizeof(xn_vec4), NULL));
    xn_effect_apply(device, effect, 0);
    assert_fails(xn_draw_primitives(device, &(xn_draw_desc){.primitive = XN_LINE_LIST, .count = 1}),
                 XN_NOT_SUPPORTED, "uses all 4");
}

/* Draws that some APIs cannot make as they stand, from each place that their data can be in. */
#include <xenna/compute.h>

#include "compute_support.h"
#include "shapes.h"

#define PLACE                                                                                                \
    "#version 450\nvoid place(vec2 at) { gl_Position = vec4(at.x / 16.0 - 1.0, 1.0 - at.y / 16.0, 0, 1); }"

static const char show_paint[] =
    "#version 450\nflat in vec4 paint; out vec4 color; void main() { color = paint; }";

static void apply_flat_colors(void) {
    require_in_shaders("flat varyings");
    apply_shaders(PLACE "in vec3 position; in vec4 color; flat out vec4 paint;"
                        "void main() { place(position.xy); paint = color; }",
                  show_paint);
}

/* A strip over the top 16x8 pixels, after one vertex that is not drawn. Its triangles are clockwise. */
static const vertex strip[] = {{{99, 99, 0}, {9, 9, 9, 255}},   {{0, 8, 0}, {255, 255, 255, 255}},
                               {{0, 0, 0}, {255, 0, 255, 255}}, {{8, 8, 0}, {255, 0, 0, 255}},
                               {{8, 0, 0}, {0, 255, 0, 255}},   {{16, 8, 0}, {0, 0, 255, 255}}};
static const uint32_t strip_as_list[] = {0, 0, 1, 2, 2, 1, 3, 2, 3, 4};

static void assert_strip_and_clear(void) {
    picture drawn = screen();
    assert_pixel(drawn, 1, 6, RED);
    assert_pixel(drawn, 6, 1, GREEN);
    assert_pixel(drawn, 9, 6, BLUE);
    xn_clear(test_device(), BLACK);
}

TEST(a_flat_varying_comes_from_each_triangles_last_vertex) {
    apply_flat_colors();
    xn_draw_desc draw = {XN_TRIANGLE_STRIP, .count = 3, .start = 1, .streams = {stream_of(strip, 6)}};
    xn_draw_primitives(device, &draw);
    assert_strip_and_clear();
    draw = (xn_draw_desc){.count = 3,
                          .start = 1,
                          .base_vertex = 1,
                          .streams = {{.buffer = buffer_of(strip, 6, false)}},
                          .indices = {.indices = strip_as_list, .type = XN_INDEX_32, .count = 10}};
    xn_draw_primitives(device, &draw);
    assert_strip_and_clear();
}

TEST(a_flat_varying_comes_from_each_lines_last_vertex) {
    apply_flat_colors();
    const vertex ends[] = {VERTEX(0.5f, 0.5f, WHITE), VERTEX(8.5f, 0.5f, RED), VERTEX(8.5f, 8.5f, GREEN),
                           VERTEX(0.5f, 8.5f, BLUE)};
    for (int is_strip = 0; is_strip < 2; is_strip++) {
        draw_vertices(is_strip ? XN_LINE_STRIP : XN_LINE_LIST, 2 + is_strip, ends, 4);
        picture drawn = screen();
        assert_area(drawn, RECT(1, 0, 7, 1), RED);
        assert_area(drawn, RECT(8, 1, 1, 7), is_strip ? GREEN : BLACK);
        assert_area(drawn, RECT(1, 8, 7, 1), BLUE);
    }
}

TEST(a_flat_varying_comes_from_the_last_vertex_of_a_draw_from_storage) {
    require_capability(XN_CAP_INDIRECT_DRAW);
    apply_flat_colors();
    const xn_vertex_stream vertices = {.buffer = buffer_of(strip, 6, false)};
    const xn_index_source indices = {.storage = storage_of(strip_as_list, sizeof strip_as_list)};
    xn_draw_primitives(
        device,
        &(xn_draw_desc){.count = 3, .start = 1, .base_vertex = 1, .streams = {vertices}, .indices = indices});
    assert_strip_and_clear();
    const xn_draw_arguments plain = {5, 1, 1, 0};
    xn_draw_indirect(device, &(xn_draw_desc){XN_TRIANGLE_STRIP, .streams = {vertices}},
                     storage_of(&plain, sizeof plain), 0, 1);
    assert_strip_and_clear();
    const xn_indexed_draw_arguments indexed[] = {{3, 1, 1, 1, 0}, {6, 1, 4, 1, 0}};
    xn_draw_indirect(device, &(xn_draw_desc){.streams = {vertices}, .indices = indices},
                     storage_of(indexed, sizeof indexed), 0, 2);
    assert_strip_and_clear();
}

TEST(a_flat_varying_of_a_sprite_comes_from_its_lower_corners) {
    require_in_shaders("flat varyings");
    xn_effect effect =
        apply_shaders(PLACE "in vec3 position; in vec2 texcoord; flat out vec4 paint;"
                            "void main() { place(position.xy); paint = vec4(texcoord, 0, 1); }",
                      show_paint);
    picture drawn = shade_white(batch, effect);
    assert_pixel(drawn, 4, 4, GREEN);
    assert_pixel(drawn, 28, 28, YELLOW);
}

/* Each instance is a pixel of row 0, whose colour is four bytes of its stream that are read as floats. */
static void draw_instances_from(xn_vertex_stream colors, int frequency) {
    const vertex pixel[] = {QUAD(0, 0, 1, 1, WHITE)};
    colors.instance_frequency = frequency;
    colors.offset = 1;
    xn_clear(test_device(), BLACK);
    xn_draw_instanced(
        test_device(),
        &(xn_draw_desc){.count = 2, .first_instance = 1, .streams = {stream_of(pixel, 6), colors}}, 3);
}

static const xn_vertex_format byte_format = {
    .elements = {{.usage = XN_USAGE_NORMAL, .components = 1},
                 {.usage = XN_USAGE_TEXCOORD, .components = 4, .type = XN_UINT8}}};
static const uint8_t byte_colors[][8] = {
    {0}, {0}, {[4] = 2, 0, 0, 2}, {[4] = 0, 2, 0, 2}, {[4] = 0, 0, 2, 2}};

static void assert_steps_through(xn_vertex_stream colors) {
    require_capability(XN_CAP_INSTANCING);
    apply_shaders(PLACE
                  "in vec3 position; in vec4 texcoord; out vec4 paint;"
                  "void main() { place(position.xy + vec2(gl_InstanceIndex, 0)); paint = texcoord / 2.0; }",
                  "#version 450\nin vec4 paint; out vec4 color; void main() { color = paint; }");
    draw_instances_from(colors, 2);
    assert_art(screen(), 0, 0, "RRG.");
    draw_instances_from(colors, 1);
    assert_art(screen(), 0, 0, "RGB.");
}

TEST(instances_step_through_bytes_in_memory) {
    assert_steps_through((xn_vertex_stream){.vertices = byte_colors, .format = &byte_format, .count = 5});
}

TEST(instances_step_through_bytes_in_storage) {
    xn_storage_buffer storage = storage_of(byte_colors, sizeof byte_colors);
    assert_steps_through((xn_vertex_stream){.storage = storage, .format = &byte_format});
}

TEST(instances_step_through_bytes_in_a_write_only_buffer_and_see_a_write) {
    require_capability(XN_CAP_THREE_D);
    xn_vertex_buffer buffer = xn_vertex_buffer_create(
        device, &(xn_vertex_buffer_desc){
                    .format = &byte_format, .count = 5, .vertices = byte_colors, .write_only = true});
    assert_steps_through((xn_vertex_stream){.buffer = buffer});
    xn_vertex_buffer_set_data(device, buffer, 3, 1, byte_colors[2]);
    draw_instances_from((xn_vertex_stream){.buffer = buffer}, 1);
    assert_art(screen(), 0, 0, "RRB.");
}

TEST(writing_one_short_index_keeps_its_neighbours) {
    apply_vertex_colors();
    const vertex points[] = {VERTEX(0.5f, 0.5f, RED), VERTEX(1.5f, 0.5f, GREEN), VERTEX(2.5f, 0.5f, BLUE),
                             VERTEX(3.5f, 0.5f, WHITE)};
    const char *const expected[] = {".GBW", "R.BW", "RG.W"};
    for (int at = 0; at < 3; at++) {
        xn_index_buffer indices = xn_index_buffer_create(
            device, &(xn_index_buffer_desc){.count = 3, .indices = (uint16_t[]){0, 1, 2}});
        xn_index_buffer_set_data(device, indices, at, 1, &(uint16_t){3});
        xn_clear(device, BLACK);
        xn_draw_primitives(device,
                           &(xn_draw_desc){XN_POINT_LIST, .count = 3, .streams = {stream_of(points, 4)},
                                           .indices = {.buffer = indices}});
        assert_art(screen(), 0, 0, expected[at]);
    }
}

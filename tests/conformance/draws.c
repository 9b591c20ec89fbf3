/* Primitive types, ranges, indices, streams and instancing. */
#include <limits.h>

#include "shapes.h"

TEST(a_strip_keeps_its_winding_and_takes_two_more_vertices_than_triangles) {
    apply_vertex_colors();
    vertex strip[8];
    for (int i = 0; i < 8; i++) strip[i] = VERTEX(i % 2 ? 6 : 2, (float)(i - i % 2), RED);
    draw_vertices(XN_TRIANGLE_STRIP, 4, strip, 8);
    assert_only(screen(), RECT(2, 0, 4, 4), RED);
}

/* Graphics APIs leave an end on a pixel's exact centre open, so these are beside it. */
TEST(lines_leave_out_their_last_pixel) {
    apply_vertex_colors();
    const vertex list[] = {VERTEX(0.4f, 0.6f, RED),   VERTEX(4.4f, 0.6f, RED),  VERTEX(5.4f, 4.6f, GREEN),
                           VERTEX(5.4f, 1.6f, GREEN), VERTEX(0.4f, 1.6f, BLUE), VERTEX(3.4f, 4.6f, BLUE)};
    draw_vertices(XN_LINE_LIST, 3, list, 6);
    assert_art(screen(), 0, 0, "RRRR.../B....../.B...G./..B..G./.....G./.......");
}

TEST(a_line_strip_joins_without_gaps_or_double_hits) {
    apply_vertex_colors();
    xn_set_blend_state(device, &XN_BLEND_ADDITIVE);
    const xn_color dim = {100, 0, 0, 255};
    const vertex loop[] = {VERTEX(1.4f, 1.6f, dim), VERTEX(9.4f, 1.6f, dim), VERTEX(9.4f, 6.6f, dim),
                           VERTEX(1.4f, 6.6f, dim), VERTEX(1.4f, 1.6f, dim)};
    draw_vertices(XN_LINE_STRIP, 4, loop, 5);
    picture expected = solid_picture(SIDE, SIDE, BLACK);
    fill_picture(expected, RECT(1, 1, 9, 6), dim);
    fill_picture(expected, RECT(2, 2, 7, 4), BLACK);
    assert_picture(screen(), expected, 0);
}

TEST(a_point_is_the_pixel_that_it_lies_in) {
    apply_vertex_colors();
    const vertex points[] = {VERTEX(0.1f, 0.9f, RED), VERTEX(2.9f, 1.1f, GREEN), VERTEX(-0.6f, 1.5f, BLUE)};
    draw_vertices(XN_POINT_LIST, 3, points, 3);
    assert_art(screen(), 0, 0, "R.../..G./....");
}

TEST(each_primitive_type_takes_its_number_of_vertices) {
    apply_vertex_colors();
    const int needed[] = {[XN_TRIANGLE_LIST] = 12,
                          [XN_TRIANGLE_STRIP] = 6,
                          [XN_LINE_LIST] = 8,
                          [XN_LINE_STRIP] = 5,
                          [XN_POINT_LIST] = 4};
    for (xn_primitive primitive = XN_TRIANGLE_LIST; primitive <= XN_POINT_LIST; primitive++) {
        in_case("primitive %u", primitive);
        const vertex *vertices = scratch((size_t)needed[primitive] * sizeof *vertices);
        assert_ok(draw_vertices(primitive, 4, vertices, needed[primitive]));
        assert_fails(draw_vertices(primitive, 4, vertices, needed[primitive] - 1), XN_INVALID_ARGUMENT,
                     "xn_draw_primitives");
    }
}

/* Points along the top row: red, green, blue, yellow, cyan and magenta. */
static const vertex *dots(void) {
    picture colors = art_picture("RGBYCM");
    vertex *points = scratch(6 * sizeof *points);
    for (int i = 0; i < 6; i++) points[i] = VERTEX((float)i + 0.5f, 0.5f, colors.pixels[i]);
    return points;
}

static picture drawn(xn_draw_desc draw) {
    draw.primitive = XN_POINT_LIST;
    xn_clear(test_device(), BLACK);
    xn_draw_primitives(test_device(), &draw);
    return screen();
}

TEST(the_start_the_base_vertex_and_the_stream_offset_add_up) {
    apply_vertex_colors();
    const uint16_t shorts[] = {0, 1, 3};
    const uint32_t longs[] = {0, 1, 3};
    const xn_vertex_stream streams[] = {stream_of(dots(), 6),
                                        {.buffer = buffer_of(dots(), 6, false)},
                                        {.buffer = buffer_of(dots(), 6, true)}};
    const xn_index_source sources[] = {
        {.indices = shorts, .count = 3},
        {.indices = longs, .type = XN_INDEX_32, .count = 3},
        {.buffer = xn_index_buffer_create(device, &(xn_index_buffer_desc){.count = 3, .indices = shorts})},
        {.buffer = xn_index_buffer_create(
             device,
             &(xn_index_buffer_desc){.type = XN_INDEX_32, .count = 3, .indices = longs, .dynamic = true})}};
    for (int i = 0; i < COUNT_OF(streams); i++) {
        in_case("stream %d", i);
        xn_draw_desc draw = {.count = 2, .start = 1, .streams = {streams[i]}};
        draw.streams[0].offset = 1;
        assert_art(drawn(draw), 0, 0, "..BY..");
        for (int j = 0; j < COUNT_OF(sources); j++) {
            in_case("stream %d, indices %d", i, j);
            draw.indices = sources[j];
            draw.base_vertex = 1;
            assert_art(drawn(draw), 0, 0, "...Y.M");
            draw.base_vertex = -1;
            assert_art(drawn(draw), 0, 0, ".G.Y..");
        }
    }
}

TEST(a_bad_range_or_index_is_refused_and_draws_nothing) {
    apply_vertex_colors();
    const xn_index_source two = {.indices = (uint16_t[]){0, 5}, .count = 2};
    const xn_draw_desc bad[] = {
        {.count = -1},
        {.count = 1, .start = -1},
        {.count = 2, .start = 5},
        {.count = INT_MAX, .start = INT_MAX},
        {.count = 3, .indices = two},
        {.count = 2, .base_vertex = 1, .indices = two},
        {.count = 2, .base_vertex = -1, .indices = two},
        {.count = 2, .base_vertex = INT_MAX, .indices = two},
        {.count = 2, .indices = {.indices = (uint16_t[]){0, 6}, .count = 2}},
        {.count = 2, .indices = {.indices = (uint32_t[]){0, 0x10000}, .type = XN_INDEX_32, .count = 2}},
        {.count = 2,
         .base_vertex = 1,
         .indices = {.indices = (uint32_t[]){0, ~0u}, .type = XN_INDEX_32, .count = 2}}};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        in_case("draw %d", i);
        xn_draw_desc draw = bad[i];
        draw.primitive = XN_POINT_LIST;
        draw.streams[0] = stream_of(dots(), 6);
        assert_fails(xn_draw_primitives(device, &draw), XN_INVALID_ARGUMENT, "xn_draw_primitives");
    }
    assert_fails(draw_vertices(XN_POINT_LIST + 1, 1, dots(), 6), XN_INVALID_ARGUMENT, "primitive");
    assert_ok(draw_vertices(XN_POINT_LIST, 0, dots(), 6));
    assert_all(screen(), BLACK);
}

TEST(a_draw_needs_an_effect_and_all_of_its_inputs) {
    require_capability(XN_CAP_THREE_D);
    assert_fails(draw_vertices(XN_POINT_LIST, 1, dots(), 6), XN_INVALID_OPERATION, "effect");
    apply_vertex_colors();
    xn_draw_desc draw = {XN_POINT_LIST, 1,
                         .streams = {{.vertices = dots(), .format = &XN_POSITION_TEXTURE, .count = 1}}};
    assert_fails(xn_draw_primitives(device, &draw), XN_INVALID_OPERATION, "color");
}

TEST(the_index_65535_is_a_vertex_like_any_other) {
    apply_vertex_colors();
    vertex *vertices = scratch(65536 * sizeof *vertices);
    const vertex corners[] = {VERTEX(1, 1, RED), VERTEX(5, 1, RED), VERTEX(1, 5, RED), VERTEX(5, 5, RED)};
    const uint16_t indices[] = {0, 65535, 1, 2};
    for (int i = 0; i < 4; i++) vertices[indices[i]] = corners[i];
    xn_draw_primitives(device, &(xn_draw_desc){XN_TRIANGLE_STRIP, 2, .streams = {stream_of(vertices, 65536)},
                                               .indices = {.indices = indices, .count = 4}});
    assert_only(screen(), RECT(1, 1, 4, 4), RED);
}

TEST_WITH(a_mesh_of_a_hundred_thousand_vertices_is_drawn_whole, .width = 399, .height = 249) {
    apply_vertex_colors();
    enum { COLUMNS = 400, ROWS = 250, INDICES = 399 * 249 * 6 };
    vertex *vertices = scratch(sizeof *vertices * COLUMNS * ROWS);
    uint32_t *indices = scratch(INDICES * sizeof *indices), *next = indices;
    const uint32_t cell[] = {0, 1, COLUMNS, 1, COLUMNS + 1, COLUMNS};
    for (uint32_t y = 0; y < ROWS; y++)
        for (uint32_t x = 0; x < COLUMNS; x++) {
            vertices[y * COLUMNS + x] = VERTEX((float)x, (float)y, GREEN);
            for (int i = 0; i < 6 && x + 1 < COLUMNS && y + 1 < ROWS; i++)
                *next++ = y * COLUMNS + x + cell[i];
        }
    xn_index_buffer buffer = xn_index_buffer_create(
        device, &(xn_index_buffer_desc){.type = XN_INDEX_32, .count = INDICES, .indices = indices});
    xn_draw_primitives(device,
                       &(xn_draw_desc){.count = INDICES / 3,
                                       .streams = {{.buffer = buffer_of(vertices, COLUMNS * ROWS, false)}},
                                       .indices = {.buffer = buffer}});
    assert_all(screen(), GREEN);
}

static const xn_vertex_format positions_only = {.elements = {{.usage = XN_USAGE_POSITION, .components = 2}}};
static const xn_vertex_format colors_only = {
    .elements = {{.usage = XN_USAGE_COLOR, .components = 4, .type = XN_UNORM8}}};

static xn_draw_desc two_streams(const xn_vec2 *positions, int count, const char *colors) {
    picture row = art_picture(colors);
    return (xn_draw_desc){XN_POINT_LIST, count,
                          .streams = {{.vertices = positions, .format = &positions_only, .count = count},
                                      {.vertices = row.pixels, .format = &colors_only, .count = row.width}}};
}

static const xn_vec2 centres[] = {{0.5f, 0.5f}, {1.5f, 0.5f}, {2.5f, 0.5f}, {3.5f, 0.5f}};

TEST(attributes_come_from_several_streams_or_that_is_refused) {
    apply_vertex_colors();
    xn_draw_desc draw = two_streams(centres, 3, "WRGB");
    draw.streams[1].offset = 1;
    if (!xn_device_supports(device, XN_CAP_MULTI_STREAM_VERTEX_INPUT)) {
        assert_fails(xn_draw_primitives(device, &draw), XN_NOT_SUPPORTED, "stream");
        return;
    }
    assert_art(drawn(draw), 0, 0, "RGB.");
    draw.streams[1].offset = 2;
    assert_fails(xn_draw_primitives(device, &draw), XN_INVALID_ARGUMENT, "stream 1");
}

TEST(instance_streams_step_at_their_frequency_or_that_is_refused) {
    apply_vertex_colors();
    xn_draw_desc draw = two_streams(centres, 4, "WRG");
    draw.count = 1;
    draw.streams[0].instance_frequency = 1;
    draw.streams[1].instance_frequency = 3;
    draw.streams[1].offset = 1;
    if (!xn_device_supports(device, XN_CAP_INSTANCING)) {
        assert_fails(xn_draw_instanced(device, &draw, 4), XN_NOT_SUPPORTED, "instanc");
        return;
    }
    assert_fails(xn_draw_instanced(device, &draw, 5), XN_INVALID_ARGUMENT, "stream 0");
    assert_fails(xn_draw_instanced(device, &draw, -1), XN_INVALID_ARGUMENT, "instances");
    assert_ok(xn_draw_instanced(device, &draw, 0));
    assert_all(screen(), BLACK);
    xn_draw_instanced(device, &draw, 4);
    assert_art(screen(), 0, 0, "RRRG.");
}

TEST(the_base_vertex_leaves_instance_streams_alone_and_instances_draw_in_order) {
    require_capability(XN_CAP_INSTANCING);
    apply_vertex_colors();
    xn_draw_desc draw = two_streams(centres, 4, "RGBY");
    draw.count = 2;
    draw.base_vertex = 1;
    draw.indices = (xn_index_source){.indices = (uint16_t[]){0, 2}, .count = 2};
    draw.streams[1].instance_frequency = 1;
    xn_draw_instanced(device, &draw, 3);
    assert_art(screen(), 0, 0, ".B.B.");
}

static void draw_bar(xn_sprite_batch *batch, int x, xn_color color) {
    xn_sprite_batch_begin(batch, NULL);
    xn_draw(batch, solid_texture(8, 1, color), VEC2((float)x, 0), WHITE);
    xn_sprite_batch_end(batch);
}

TEST(batches_and_3d_draws_appear_in_call_order) {
    xn_effect effect = apply_vertex_colors();
    draw_bar(batch, 0, RED);
    draw_bar(batch, 1, GREEN);
    xn_effect_apply(device, effect, 0);
    draw_vertices(XN_TRIANGLE_LIST, 2, (vertex[]){QUAD(2, 0, 8, 1, BLUE)}, 6);
    draw_bar(batch, 3, YELLOW);
    assert_art(screen(), 0, 0, "RGBYY");
}

TEST_WITH_DEPTH(sprites_switch_off_depth_testing_until_the_states_are_restored) {
    xn_effect effect = apply_vertex_colors();
    xn_states saved;
    xn_get_states(device, &saved);
    xn_clear_ex(device, XN_CLEAR_DEPTH, BLACK, 0.25f, 0);
    draw_bar(batch, 0, RED);
    xn_effect_apply(device, effect, 0);
    draw_vertices(XN_POINT_LIST, 1, &(vertex){{0.5f, 0.5f, 0.5f}, GREEN}, 1);
    xn_set_states(device, &saved);
    draw_vertices(XN_POINT_LIST, 1, &(vertex){{1.5f, 0.5f, 0.5f}, GREEN}, 1);
    assert_art(screen(), 0, 0, "GR");
}

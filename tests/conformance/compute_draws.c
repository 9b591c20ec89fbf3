/* Draws that take vertices, indices or arguments from storage buffers, and the first instance. */
#include "compute_support.h"
#include "shapes.h"

/* Each point stands at its vertex's x, and its instance's y and colour; blue is added in instance 0. */
static xn_effect apply_points(void) {
    return apply_shaders(
        "#version 450\nlayout(location = 0) in vec3 at; layout(location = 2) in vec3 row; layout(location = "
        "3) in vec4 tint;"
        "layout(location = 0) out vec4 shade; void main() { shade = tint + vec4(0, 0, gl_InstanceIndex == 0, "
        "0);"
        "  gl_Position = vec4((at.x + 0.5) / 16.0 - 1.0, 1.0 - (row.y + 0.5) / 16.0, 0, 1); }",
        "#version 450\nlayout(location = 0) in vec4 shade; layout(location = 0) out vec4 color; void main() "
        "{ color = shade; }");
}

static xn_draw_desc points_by_rows(void) {
    const vertex items[] = {VERTEX(0, 0, BLACK), VERTEX(1, 1, RED), VERTEX(2, 2, GREEN),
                            VERTEX(3, 3, YELLOW)};
    xn_vertex_buffer buffer = buffer_of(items, 4, false);
    apply_points();
    return (xn_draw_desc){XN_POINT_LIST,
                          .streams = {{.buffer = buffer}, {.buffer = buffer, .instance_frequency = 1}}};
}

TEST(a_first_instance_skips_instance_data_and_shaders_count_from_zero) {
    xn_draw_desc draw = points_by_rows();
    draw.count = 2;
    draw.first_instance = 1;
    xn_draw_instanced(device, &draw, 2);
    assert_art(screen(), 0, 0, ".../MM./GG./...");
    assert_fails(xn_draw_instanced(device, &draw, 4), XN_INVALID_ARGUMENT, "holds 4");
    draw.first_instance = -1;
    assert_fails(xn_draw_instanced(device, &draw, 1), XN_INVALID_ARGUMENT, "first_instance");
}

TEST(indirect_draws_take_the_arguments_that_a_shader_wrote) {
    require_capability(XN_CAP_INDIRECT_DRAW);
    xn_effect writer = compute_effect(
        COMPUTE_GLSL("local_size_x = 13") "void main() {"
                                          "  data[gl_LocalInvocationIndex] = uint[](99u, 2u, 2u, 1u, 1u, 4u, "
                                          "0u, 0u, 0u, 1u, 1u, 3u, 3u)[gl_LocalInvocationIndex]; }");
    xn_storage_buffer arguments = storage_of(NULL, 52);
    xn_draw_desc draw = points_by_rows();
    xn_effect_set_storage_buffer(device, writer, "Data", arguments);
    xn_dispatch(device, writer, 0, 1, 1, 1);
    xn_draw_indirect(device, &draw, arguments, 4, 3);
    assert_art(screen(), 0, 0, "..../.MM./.GG./...W");
}

TEST(an_indexed_indirect_draw_has_a_first_index_and_a_base_vertex) {
    require_capability(XN_CAP_INDIRECT_DRAW);
    xn_storage_buffer arguments =
        storage_of(&(xn_indexed_draw_arguments){2, 2, 1, -4, 2}, sizeof(xn_indexed_draw_arguments));
    xn_draw_desc draw = points_by_rows();
    draw.indices.buffer =
        xn_index_buffer_create(device, &(xn_index_buffer_desc){.count = 3, .indices = (uint16_t[]){5, 7, 4}});
    xn_draw_indirect(device, &draw, arguments, 0, 1);
    assert_art(screen(), 0, 1, "..../C..C/Y..Y");
    draw.indices = (xn_index_source){.storage = storage_of((uint32_t[]){4, 5, 6}, 12)};
    xn_draw_indirect(device, &draw, arguments, 0, 1);
    assert_art(screen(), 0, 1, "..../CCCC/YYYY");
}

TEST(bad_indirect_draws_are_refused) {
    require_capability(XN_CAP_INDIRECT_DRAW);
    xn_storage_buffer arguments = storage_of(NULL, 36);
    xn_draw_desc draw = points_by_rows();
    assert_fails(xn_draw_indirect(device, &draw, arguments, 8, 2), XN_INVALID_ARGUMENT, "holds 36");
    assert_fails(xn_draw_indirect(device, &draw, arguments, 0, 1 << 28), XN_INVALID_ARGUMENT, "holds 36");
    assert_fails(xn_draw_indirect(device, &draw, arguments, 2, 1), XN_INVALID_ARGUMENT, "multiples of 4");
    assert_fails(xn_draw_indirect(device, &draw, arguments, 0, -1), XN_INVALID_ARGUMENT, "negative");
    draw.indices = (xn_index_source){.indices = (uint16_t[]){0}, .count = 1};
    assert_fails(xn_draw_indirect(device, &draw, arguments, 0, 1), XN_INVALID_ARGUMENT,
                 "static index buffer");
    draw.count = 1;
    assert_fails(xn_draw_indirect(device, &draw, arguments, 0, 1), XN_INVALID_ARGUMENT, "must be 0");
}

TEST(arguments_and_indices_that_reach_outside_their_buffers_do_no_harm) {
    require_capability(XN_CAP_INDIRECT_DRAW);
    xn_storage_buffer arguments =
        storage_of((xn_indexed_draw_arguments[]){{3000, 2, 0, 0, 100000}, {3, 1, 1 << 20, 1 << 24, 0}}, 40);
    xn_draw_desc draw = points_by_rows();
    draw.indices.storage = storage_of((uint32_t[]){0, 50000000, 2}, 12);
    xn_draw_indirect(device, &draw, arguments, 0, 2);
    assert_area(screen(), RECT(4, 4, SIDE - 4, SIDE - 4), BLACK);
}

TEST(a_shader_writes_the_vertices_and_indices_of_a_draw) {
    xn_effect writer = compute_effect(
        "#version 450\nlayout(local_size_x = 6) in; struct Vertex { vec3 at; uint color; };"
        "buffer Vertices { Vertex vertices[]; }; buffer Indices { uint indices[]; };"
        "void main() { uint i = gl_LocalInvocationIndex; indices[i + 1u] = uint[](0u, 1u, 2u, 1u, 3u, 2u)[i];"
        "  if (i < 4u) vertices[i + 2u] = Vertex(vec3(2u + i % 2u * 5u, 1u + i / 2u * 3u, 0), 0xff00ff00u); "
        "}");
    xn_storage_buffer vertices = storage_of(NULL, 6 * sizeof(vertex)), indices = storage_of(NULL, 28);
    xn_effect_set_storage_buffer(device, writer, "Vertices", vertices);
    xn_effect_set_storage_buffer(device, writer, "Indices", indices);
    apply_vertex_colors();
    xn_dispatch(device, writer, 0, 1, 1, 1);
    xn_draw_desc draw = {XN_TRIANGLE_LIST,
                         2,
                         1,
                         1,
                         {{.storage = vertices, .format = &XN_POSITION_COLOR, .offset = 1}},
                         .indices.storage = indices};
    xn_draw_primitives(device, &draw);
    assert_only(screen(), RECT(2, 1, 5, 3), GREEN);

    xn_clear(device, BLACK);
    draw = (xn_draw_desc){XN_TRIANGLE_STRIP, 2, 1, .streams = {draw.streams[0]}};
    xn_draw_primitives(device, &draw);
    assert_only(screen(), RECT(2, 1, 5, 3), GREEN);
    draw.start = 2;
    assert_fails(xn_draw_primitives(device, &draw), XN_INVALID_ARGUMENT, "holds 6");
}

TEST(vertex_and_pixel_shaders_read_storage) {
    xn_storage_buffer places[] = {storage_of((float[]){0, 2}, 8), storage_of((float[]){1, 4}, 8)};
    xn_storage_buffer colors = storage_of((xn_vec4[]){{1, 0, 0, 1}, {0, 0, 1, 1}}, 32);
    xn_effect effect = make_effect(
        device,
        &(xn_effect_desc){
            .vertex_source =
                "#version 450\nbuffer Places { float xs[]; }; layout(location = 0) flat out int which;"
                "void main() { which = gl_VertexIndex; gl_Position = vec4((xs[which] + 0.5) / 16.0 - 1.0, "
                "0.97, 0, 1); }",
            .source = "#version 450\nbuffer Colors { vec4 colors[]; }; layout(location = 0) flat in int "
                      "which; layout(location = 0) out vec4 color;"
                      "void main() { color = colors[which]; }"});
    assert_fails(xn_effect_apply(device, effect, 0), XN_INVALID_OPERATION, "is not set");
    xn_effect_set_storage_buffer(device, effect, "Colors", colors);
    for (int i = 0; i < 2; i++) {
        xn_effect_set_storage_buffer(device, effect, "Places", places[i]);
        xn_effect_apply(device, effect, 0);
        xn_draw_primitives(device, &(xn_draw_desc){.primitive = XN_POINT_LIST, .count = 2});
    }
    assert_art(screen(), 0, 0, "RRB.B.");
}

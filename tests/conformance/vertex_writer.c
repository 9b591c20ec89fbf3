/* Filling vertex buffers by pushing and sealing. */
#include <limits.h>

#include "shapes.h"

typedef struct rich_vertex {
    xn_vec3 position;
    xn_color color;
    xn_vec2 flat;
    xn_vec3 deep;
} rich_vertex;

static xn_vertex_buffer rich_buffer(int count) {
    require_capability(XN_CAP_THREE_D);
    xn_vertex_format format = {.elements = {{.usage = XN_USAGE_POSITION, .components = 3},
                                            {.usage = XN_USAGE_COLOR, .components = 4, .type = XN_UNORM8},
                                            {.usage = XN_USAGE_TEXCOORD, .components = 2},
                                            {.usage = XN_USAGE_TEXCOORD, .components = 3, .index = 1}}};
    return xn_vertex_buffer_create(test_device(),
                                   &(xn_vertex_buffer_desc){.format = &format, .count = count});
}

static void push_attributes(xn_vertex_writer *writer, const rich_vertex *from) {
    xn_push_texcoord3(writer, 1, from->deep);
    xn_push_position(writer, from->position);
    xn_push_color(writer, from->color);
    xn_push_texcoord2(writer, 0, from->flat);
    xn_seal_vertex(writer);
}

static void assert_holds(xn_vertex_buffer buffer, int count, const void *expected, size_t size) {
    void *read = scratch(size);
    assert_ok(xn_vertex_buffer_get_data(test_device(), buffer, 0, count, read));
    assert_memory_equal(read, expected, size);
}

TEST(attributes_whole_structs_and_one_bulk_copy_give_the_same_bytes) {
    enum { COUNT = 60000, BYTES = 2160000 };
    rich_vertex *vertices = scratch(BYTES);
    for (int i = 0; i < COUNT; i++) {
        float f = (float)i;
        vertices[i] = (rich_vertex){{f, -f, 1}, {(uint8_t)i, 2, 3, 4}, {f / 2, 5}, {6, f / 4, 7}};
    }
    xn_vertex_writer *writer = xn_vertex_writer_create(device);
    for (int way = 0; way < 3; way++) {
        in_case("way %d", way);
        xn_vertex_buffer buffer = rich_buffer(COUNT);
        xn_vertex_writer_lock(writer, buffer, 0, COUNT);
        for (int i = 0; way == 0 && i < COUNT; i++) push_attributes(writer, &vertices[i]);
        for (int i = 0; way == 1 && i < COUNT; i++) xn_push_vertices(writer, &vertices[i], 1);
        if (way == 2) xn_push_vertices(writer, vertices, COUNT);
        xn_vertex_writer_unlock(writer);
        assert_holds(buffer, COUNT, vertices, BYTES);
    }
}

TEST(any_element_can_be_pushed_and_gaps_are_zero) {
    require_capability(XN_CAP_THREE_D);
    xn_vertex_format format = {{{.usage = XN_USAGE_SCREEN_POSITION, .components = 4},
                                {.usage = XN_USAGE_NORMAL, .components = 3, .offset = 20},
                                {.usage = XN_USAGE_FOG, .components = 1, .index = 2, .offset = 32}},
                               36};
    xn_vertex_buffer buffer =
        xn_vertex_buffer_create(device, &(xn_vertex_buffer_desc){.format = &format, .count = 1});
    xn_vertex_writer *writer = xn_vertex_writer_create(device);
    xn_vertex_writer_lock(writer, buffer, 0, 1);
    xn_push_normal(writer, (xn_vec3){0, 0, 0});
    xn_push_normal(writer, (xn_vec3){5, 6, 7});
    xn_push_screen_position(writer, (xn_vec4){1, 2, 3, 4});
    xn_push_attribute(writer, XN_USAGE_FOG, 2, &(float){8}, 4);
    xn_seal_vertex(writer);
    xn_vertex_writer_unlock(writer);
    assert_holds(buffer, 1, (float[]){1, 2, 3, 4, 0, 5, 6, 7, 8}, 36);
}

TEST(only_sealed_vertices_are_written) {
    vertex expected[] = {QUAD(1, 2, 3, 4, RED)};
    xn_vertex_buffer buffer = buffer_of(expected, 6, false);
    xn_vertex_writer *writer = xn_vertex_writer_create(device);
    xn_vertex_writer_lock(writer, buffer, 2, 3);
    xn_push_vertices(writer, &VERTEX(9, 9, BLUE), 1);
    assert_holds(buffer, 6, expected, sizeof expected);
    xn_vertex_writer_unlock(writer);
    xn_vertex_writer_lock(writer, buffer, 0, 6);
    xn_vertex_writer_unlock(writer);
    expected[2] = VERTEX(9, 9, BLUE);
    assert_holds(buffer, 6, expected, sizeof expected);
}

TEST(writer_calls_out_of_order_are_refused_and_lose_nothing) {
    const xn_result misuse = XN_INVALID_OPERATION;
    const vertex expected[] = {VERTEX(1, 2, RED)};
    xn_vertex_buffer buffer = buffer_of(NULL, 2, false);
    xn_vertex_writer *writer = xn_vertex_writer_create(device);
    assert_fails(xn_push_color(writer, RED), misuse, "locked");
    assert_fails(xn_push_vertices(writer, expected, 1), misuse, "locked");
    assert_fails(xn_seal_vertex(writer), misuse, "locked");
    assert_fails(xn_vertex_writer_unlock(writer), misuse, "locked");

    xn_vertex_writer_lock(writer, buffer, 0, 1);
    assert_fails(xn_vertex_writer_lock(writer, buffer_of(NULL, 1, false), 0, 1), misuse, "already");
    assert_fails(xn_vertex_writer_lock(xn_vertex_writer_create(device), buffer, 1, 1), misuse, "already");
    assert_fails(xn_push_vertices(writer, expected, 2), misuse, "past");
    xn_push_position(writer, expected[0].position);
    assert_fails(xn_seal_vertex(writer), misuse, "missing Color 0");
    assert_fails(xn_vertex_writer_unlock(writer), misuse, "not sealed");
    assert_fails(xn_push_vertices(writer, expected, 1), misuse, "not sealed");
    xn_push_color(writer, RED);
    assert_ok(xn_seal_vertex(writer));

    xn_push_position(writer, (xn_vec3){7, 7, 7});
    xn_push_color(writer, BLUE);
    assert_fails(xn_seal_vertex(writer), misuse, "past");
    assert_ok(xn_vertex_writer_unlock(writer));
    assert_holds(buffer, 1, expected, sizeof expected);
}

TEST(a_bad_range_or_attribute_is_an_invalid_argument) {
    const xn_result invalid = XN_INVALID_ARGUMENT;
    xn_vertex_buffer buffer = rich_buffer(4);
    xn_vertex_writer *writer = xn_vertex_writer_create(device);
    assert_fails(xn_vertex_writer_lock(writer, buffer, 2, 3), invalid, "outside");
    assert_fails(xn_vertex_writer_lock(writer, buffer, -1, 2), invalid, "outside");
    assert_fails(xn_vertex_writer_lock(writer, buffer, INT_MAX, INT_MAX), invalid, "outside");
    assert_fails(xn_vertex_writer_lock(writer, (xn_vertex_buffer){0}, 0, 1), invalid, "vertex buffer");
    assert_ok(xn_vertex_writer_lock(writer, buffer, 0, 4));
    assert_fails(xn_push_normal(writer, (xn_vec3){0}), invalid, "no Normal 0");
    assert_fails(xn_push_texcoord2(writer, 2, VEC2(0, 0)), invalid, "no TextureCoordinate 2");
    assert_fails(xn_push_texcoord2(writer, 1, VEC2(0, 0)), invalid, "3 components");
    assert_fails(xn_push_attribute(writer, XN_USAGE_COLOR, 0, "too long", 8), invalid, "4 bytes");
    assert_fails(xn_push_attribute(writer, 99, 0, "four", 4), invalid, "99");
    assert_fails(xn_push_vertices(writer, NULL, 1), invalid, "vertices");
    assert_fails(xn_push_vertices(writer, "", -1), invalid, "-1");
    assert_ok(xn_vertex_writer_unlock(writer));
}

TEST(a_locked_buffer_cannot_be_drawn_or_written) {
    apply_vertex_colors();
    const vertex quad[] = {QUAD(1, 2, 3, 4, GREEN)};
    xn_vertex_buffer buffer = buffer_of(NULL, 6, false);
    xn_vertex_writer *writer = xn_vertex_writer_create(device);
    xn_vertex_writer_lock(writer, buffer, 0, 6);
    xn_push_vertices(writer, quad, 6);
    assert_fails(draw_buffer(buffer, 2), XN_INVALID_OPERATION, "locked");
    assert_fails(xn_vertex_buffer_set_data(device, buffer, 0, 1, quad), XN_INVALID_OPERATION, "locked");
    xn_vertex_writer_unlock(writer);
    draw_buffer(buffer, 2);
    assert_only(screen(), RECT(1, 2, 3, 4), GREEN);
}

TEST(a_lock_ends_with_its_writer_or_its_buffer) {
    xn_vertex_buffer buffer = buffer_of(NULL, 1, false);
    xn_vertex_writer *first = xn_vertex_writer_create(device), *second = xn_vertex_writer_create(device);
    xn_vertex_writer_lock(first, buffer, 0, 1);
    xn_push_vertices(first, &VERTEX(1, 1, RED), 1);
    xn_vertex_writer_destroy(first);
    assert_holds(buffer, 1, &(vertex){0}, sizeof(vertex));

    assert_ok(xn_vertex_writer_lock(second, buffer, 0, 1));
    xn_push_color(second, RED);
    xn_vertex_buffer_destroy(device, buffer);
    assert_fails(xn_vertex_writer_unlock(second), XN_DISPOSED, "vertex buffer");
    assert_ok(xn_vertex_writer_lock(second, buffer_of(NULL, 1, false), 0, 1));
}

TEST(an_unlock_that_runs_out_of_memory_keeps_the_lock_and_can_be_tried_again) {
    enum { COUNT = 1 << 18 }; /* more than the device has room at hand to upload */
    xn_vertex_buffer buffer = buffer_of(NULL, COUNT, false);
    vertex *vertices = scratch(COUNT * sizeof *vertices);
    vertices[COUNT - 1] = VERTEX(1, 2, RED);
    xn_vertex_writer *writer = xn_vertex_writer_create(device);
    xn_vertex_writer_lock(writer, buffer, 0, COUNT);
    xn_push_vertices(writer, vertices, COUNT);
    test_watch()->fail_at = test_watch()->total + 1;
    assert_fails(xn_vertex_writer_unlock(writer), XN_OUT_OF_MEMORY, "allocate");
    assert_fails(xn_vertex_buffer_set_data(device, buffer, 0, 1, vertices), XN_INVALID_OPERATION, "locked");
    assert_ok(xn_vertex_writer_unlock(writer));
    assert_holds(buffer, COUNT, vertices, COUNT * sizeof *vertices);
}

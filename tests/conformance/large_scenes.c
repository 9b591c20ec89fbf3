/* Coverage and draw order on scenes that span many of a CPU renderer's tiles, chunks and queues. */
#include "shapes.h"

#include <math.h>

/* Powers of two, so that clip positions are exact. */
enum { WIDTH = 512, HEIGHT = 128 };

#define WIDE_TEST(name)                                                                                      \
    TEST_WITH(name, .width = WIDTH, .height = HEIGHT, .depth_format = XN_DEPTH_FORMAT_24_STENCIL_8)

static const xn_color ONE_STEP = {1, 0, 0, 255};

static uint32_t next_below(uint32_t *seed, uint32_t limit) { return next_random(seed) % limit; }

static vertex at(float x, float y, float depth, xn_color color) {
    return (vertex){{x * 2 / WIDTH - 1, 1 - y * 2 / HEIGHT, depth}, color};
}

static xn_effect use_vertex_colors(xn_device *device, xn_stock_kind kind, xn_texture texture) {
    require_capability(XN_CAP_THREE_D);
    xn_effect effect = xn_stock_effect_create(device, kind);
    xn_stock_properties properties;
    xn_stock_effect_get(device, effect, &properties);
    properties.vertex_color_enabled = true;
    properties.texture = texture;
    properties.texture_enabled = texture.id;
    xn_stock_effect_set(device, effect, &properties);
    xn_effect_apply(device, effect, 0);
    xn_set_rasterizer_state(device, &XN_RASTERIZER_CULL_NONE);
    return effect;
}

/* Red then counts how often a pixel is drawn in ONE_STEP. */
static void count_coverage(xn_device *device) {
    use_vertex_colors(device, XN_BASIC_EFFECT, (xn_texture){0});
    xn_set_blend_state(device, &XN_BLEND_ADDITIVE);
    xn_set_depth_stencil_state(device, &XN_DEPTH_NONE);
}

static void draw_box(xn_rect box, float depth, xn_color color) {
    xn_vertex_position_color_texture corners[4];
    for (int i = 0; i < 4; i++) {
        int x = box.x + i % 2 * box.width, y = box.y + i / 2 * box.height;
        corners[i] =
            (xn_vertex_position_color_texture){at((float)x, (float)y, depth, color).position, color, {0, 0}};
    }
    xn_draw_primitives(test_device(), &(xn_draw_desc){.primitive = XN_TRIANGLE_STRIP,
                                                      .count = 2,
                                                      .streams = {{.vertices = corners,
                                                                   .format = &XN_POSITION_COLOR_TEXTURE,
                                                                   .count = 4}}});
}

/* The corners are in half pixels, so many edges pass through pixel centres. */
static bool covers(int corners[3][2], int x, int y) {
    int inside_clockwise = 0, inside_reversed = 0;
    for (int i = 0; i < 3; i++) {
        const int *from = corners[i], *to = corners[(i + 1) % 3];
        int rise = from[1] - to[1], run = to[0] - from[0];
        int side = rise * (2 * x + 1 - from[0]) + run * (2 * y + 1 - from[1]);
        int decider = side ? side : rise ? rise : run;
        inside_clockwise += decider > 0;
        inside_reversed += decider < 0;
    }
    return inside_clockwise == 3 || inside_reversed == 3;
}

WIDE_TEST(triangles_of_every_size_fill_by_the_top_left_rule) {
    enum { COUNT = 90 };
    vertex vertices[3 * COUNT];
    picture expected = solid_picture(WIDTH, HEIGHT, BLACK);
    uint32_t seed = 1;
    count_coverage(device);
    for (int i = 0; i < COUNT; i++) {
        uint32_t size = 4u << i % 7;
        int corners[3][2], left = (int)next_below(&seed, 2 * WIDTH - size + 1);
        int top = (int)next_below(&seed, 2 * HEIGHT - size + 1);
        for (int k = 0; k < 3; k++) {
            corners[k][0] = left + (int)next_below(&seed, size);
            corners[k][1] = top + (int)next_below(&seed, size);
            vertices[3 * i + k] = at((float)corners[k][0] / 2, (float)corners[k][1] / 2, 0, ONE_STEP);
        }
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                if (covers(corners, x, y)) pixel_at(expected, x, y)->r++;
    }
    draw_vertices(XN_TRIANGLE_LIST, COUNT, vertices, COUNT_OF(vertices));
    assert_picture(screen(), expected, 0);
}

WIDE_TEST(a_hidden_opaque_draw_leaves_a_blend_over_the_whole_target_alone) {
    const vertex over_all[] = {at(0, 0, 0, ONE_STEP), at(2 * WIDTH, 0, 0, ONE_STEP),
                               at(0, 2 * HEIGHT, 0, ONE_STEP)};
    xn_clear_ex(device, XN_CLEAR_ALL, BLUE, 0.25f, 0);
    count_coverage(device);
    draw_vertices(XN_TRIANGLE_LIST, 1, over_all, COUNT_OF(over_all));
    xn_set_blend_state(device, &XN_BLEND_OPAQUE);
    xn_set_depth_stencil_state(device, &XN_DEPTH_DEFAULT);
    draw_box(RECT(0, 0, WIDTH, HEIGHT), 0.5f, WHITE);
    assert_picture(screen(), solid_picture(WIDTH, HEIGHT, (xn_color){1, 0, 255, 255}), 0);
}

WIDE_TEST(a_fan_covers_each_pixel_once_however_far_it_reaches) {
    enum { BLADES = 23 };
    const float reaches[] = {700, 9000, 30000, 1e6f};
    count_coverage(device);
    for (int r = 0; r < COUNT_OF(reaches); r++) {
        vertex vertices[3 * BLADES];
        for (int i = 0; i < 3 * BLADES; i++) {
            float angle = (float)((i / 3 + i % 3) % BLADES) * 2 * (float)M_PI / BLADES,
                  reach = i % 3 ? reaches[r] : 0;
            vertices[i] = at(200.5f + reach * cosf(angle), 60.5f + reach * sinf(angle), 0.5f, ONE_STEP);
        }
        in_case("a reach of %g", reaches[r]);
        xn_clear(device, BLACK);
        draw_vertices(XN_TRIANGLE_LIST, BLADES, vertices, COUNT_OF(vertices));
        assert_all(screen(), ONE_STEP);
    }
}

WIDE_TEST(the_near_and_far_planes_cut_a_triangle_and_keep_its_colours) {
    use_vertex_colors(device, XN_BASIC_EFFECT, (xn_texture){0});
    const vertex strip[] = {at(0, 0, -0.5f, BLACK), at(WIDTH, 0, 1.5f, RED), at(0, HEIGHT, -0.5f, BLACK),
                            at(WIDTH, HEIGHT, 1.5f, RED)};
    draw_vertices(XN_TRIANGLE_STRIP, 2, strip, 4);
    picture expected = solid_picture(WIDTH, HEIGHT, BLACK);
    for (int x = WIDTH / 4; x < WIDTH * 3 / 4; x++)
        fill_picture(expected, RECT(x, 0, 1, HEIGHT), RGBA((uint8_t)(x * 256 / WIDTH), 0, 0, 255));
    assert_picture(screen(), expected, 1);
}

WIDE_TEST(forty_thousand_draws_are_each_drawn_once) {
    count_coverage(device);
    for (int i = 0; i < WIDTH * 80; i++) draw_box(RECT(i % WIDTH, i / WIDTH / 2, 1, 1), 0, ONE_STEP);
    assert_only(screen(), RECT(0, 0, WIDTH, 40), RGBA(2, 0, 0, 255));
}

WIDE_TEST(a_long_strip_with_scattered_indices_has_no_gap_and_keeps_its_winding) {
    enum { STEPS = 8 * WIDTH, COUNT = 2 * STEPS + 2, SPREAD = 8209 };
    vertex *vertices = scratch(SPREAD * sizeof *vertices);
    uint16_t *indices = scratch(COUNT * sizeof *indices);
    for (int i = 0; i < COUNT; i++) {
        int step = i / 2;
        indices[i] = (uint16_t)(i * 2731 % SPREAD);
        vertices[indices[i]] = at((float)step * WIDTH / STEPS, i % 2 ? 60 : 70, 0, ONE_STEP);
    }
    count_coverage(device);
    xn_set_rasterizer_state(device, &XN_RASTERIZER_CULL_COUNTER_CLOCKWISE);
    xn_draw_desc desc = {XN_TRIANGLE_STRIP, COUNT - 2, .streams = {stream_of(vertices, SPREAD)}};
    desc.indices = (xn_index_source){.indices = indices, .type = XN_INDEX_16, .count = COUNT};
    xn_draw_primitives(device, &desc);
    assert_only(screen(), RECT(0, 60, WIDTH, 10), ONE_STEP);
}

TEST_WITH(thousands_of_long_slivers_land_on_their_own_rows, .width = 4096, .height = 1024) {
    enum { ROWS = 1024 };
    vertex *vertices = scratch((size_t)6 * ROWS * sizeof *vertices);
    for (int i = 0; i < 6 * ROWS; i++) {
        int corner = "012213"[i % 6] - '0', y = i / 6 + corner / 2;
        vertices[i] = (vertex){{corner % 2 ? 1 : -1, 1 - (float)y * 2 / ROWS, 0}, ONE_STEP};
    }
    count_coverage(device);
    draw_vertices(XN_TRIANGLE_LIST, 2 * ROWS, vertices, 6 * ROWS);
    assert_all(screen(), ONE_STEP);
}

WIDE_TEST(opaque_blended_and_alpha_tested_draws_keep_their_order) {
    const xn_color colors[] = {RED, GREEN, BLUE, YELLOW, CLEAR};
    xn_texture textures[COUNT_OF(colors)];
    for (int i = 0; i < COUNT_OF(colors); i++) textures[i] = solid_texture(1, 1, colors[i]);
    const xn_effect effects[] = {use_vertex_colors(device, XN_BASIC_EFFECT, textures[0]),
                                 use_vertex_colors(device, XN_ALPHA_TEST_EFFECT, textures[0])};
    picture expected = solid_picture(WIDTH, HEIGHT, BLACK);
    uint8_t(*nearness)[WIDTH] = scratch((size_t)WIDTH * HEIGHT);
    uint32_t seed = 2;
    for (int i = 0; i < 3000; i++) {
        xn_rect box = {.x = (int)next_below(&seed, WIDTH - 16), .width = 3 + i % 14, .height = 3 + i % 13};
        box.y = (int)next_below(&seed, HEIGHT - 16);
        uint32_t texture = next_below(&seed, COUNT_OF(colors)), style = next_below(&seed, 8);
        uint8_t near = (uint8_t)next_below(&seed, 4);
        bool tests_alpha = style == 0, adds = style == 1;
        xn_set_blend_state(device, adds ? &XN_BLEND_ADDITIVE : &XN_BLEND_OPAQUE);
        xn_stock_effect_set_texture(device, effects[tests_alpha], textures[texture]);
        xn_effect_apply(device, effects[tests_alpha], 0);
        draw_box(box, 0.75f - (float)near / 8, WHITE);

        xn_color color = colors[texture];
        for (int y = box.y; y < box.y + box.height && (color.a || !tests_alpha); y++)
            for (int x = box.x; x < box.x + box.width; x++) {
                if (near < nearness[y][x]) continue;
                xn_color *pixel = pixel_at(expected, x, y), under = adds ? *pixel : CLEAR;
                *pixel = RGBA(under.r | color.r, under.g | color.g, under.b | color.b, under.a | color.a);
                nearness[y][x] = near;
            }
    }
    assert_picture(screen(), expected, 0);
}

/* One draw of many triangles, which covers `box`. */
static void draw_object(xn_rect box, float left_depth, float right_depth, xn_color color) {
    enum { STEPS = 256, COUNT = 2 * STEPS + 2 };
    vertex strip[COUNT];
    for (int i = 0; i < COUNT; i++) {
        int step = i / 2, y = box.y + i % 2 * box.height;
        float along = (float)step / STEPS;
        strip[i] = at((float)box.x + along * (float)box.width, (float)y,
                      left_depth + along * (right_depth - left_depth), color);
    }
    draw_vertices(XN_TRIANGLE_STRIP, COUNT - 2, strip, COUNT);
}

WIDE_TEST(of_two_objects_that_tie_the_later_wins_even_if_it_reaches_nearer) {
    use_vertex_colors(device, XN_BASIC_EFFECT, (xn_texture){0});
    draw_object(RECT(0, 0, 256, HEIGHT), 0.9f, 0.9f, BLUE);
    draw_object(RECT(0, 0, 256, HEIGHT), 0.5f, 0.5f, RED);
    draw_object(RECT(0, 0, 256, HEIGHT), 0.5f, 0.5f, GREEN);
    /* A CPU renderer takes this as a part of the green object. */
    draw_box(RECT(0, 0, 1, 1), 0.125f, GREEN);
    draw_object(RECT(0, 0, 256, HEIGHT), 0.75f, 0.75f, YELLOW);
    assert_only(screen(), RECT(0, 0, 256, HEIGHT), GREEN);
}

WIDE_TEST(an_object_shows_through_a_pinhole_and_where_depth_was_pushed_back) {
    use_vertex_colors(device, XN_BASIC_EFFECT, (xn_texture){0});
    for (int layer = 0; layer < 3; layer++) {
        draw_object(RECT(0, 0, 77, HEIGHT), 0.25f, 0.3f, BLACK);
        draw_object(RECT(78, 0, WIDTH - 78, HEIGHT), 0.25f, 0.3f, BLACK);
    }
    draw_object(RECT(0, 9, 256, 1), 0.5f, 0.6f, RED);
    assert_only(screen(), RECT(77, 9, 1, 1), RED);

    for (int layer = 0; layer < 3; layer++) draw_object(RECT(0, 0, WIDTH, HEIGHT), 0.1f, 0.1f, BLACK);
    xn_depth_stencil_state always = XN_DEPTH_DEFAULT;
    always.depth_function = XN_COMPARE_ALWAYS;
    xn_set_depth_stencil_state(device, &always);
    draw_box(RECT(140, 20, 3, 3), 1, BLACK);
    xn_set_depth_stencil_state(device, &XN_DEPTH_DEFAULT);
    draw_object(RECT(0, 0, 256, HEIGHT), 0.5f, 0.6f, GREEN);
    assert_only(screen(), RECT(140, 20, 3, 3), GREEN);
}

WIDE_TEST(many_small_opaque_draws_each_keep_their_texture) {
    enum { TEXTURES = 150, COLUMNS = 64 };
    picture colors = noise_picture(TEXTURES, 1, 5), expected = solid_picture(WIDTH, HEIGHT, BLACK);
    xn_texture textures[TEXTURES];
    for (int i = 0; i < TEXTURES; i++) textures[i] = solid_texture(1, 1, colors.pixels[i]);
    use_vertex_colors(device, XN_BASIC_EFFECT, textures[0]);
    for (int i = 0; i < 2 * TEXTURES; i++) {
        xn_rect box = RECT(i % COLUMNS * 2, i / COLUMNS * 2, 2, 2);
        xn_set_texture(device, 0, textures[i % TEXTURES]);
        draw_box(box, 0.5f, WHITE);
        fill_picture(expected, box, colors.pixels[i % TEXTURES]);
    }
    assert_picture(screen(), expected, 0);
}

WIDE_TEST(a_query_counts_pixels_that_a_later_draw_hides) {
    require_capability(XN_CAP_OCCLUSION_QUERY);
    use_vertex_colors(device, XN_BASIC_EFFECT, (xn_texture){0});
    xn_query query = xn_query_create(device);
    xn_query_begin(device, query);
    for (int layer = 0; layer < 50; layer++) draw_box(RECT(1, 1, 300, 100), 0.5f, RED);
    draw_box(RECT(1, 1, 300, 100), 0.75f, GREEN);
    xn_query_end(device, query);
    draw_box(RECT(0, 0, WIDTH, HEIGHT), 0, BLUE);
    uint64_t count = 0;
    xn_query_pixel_count(device, query, &count);
    if (has_readback()) assert_int_equal(count, 50 * 300 * 100);
    assert_all(screen(), BLUE);
}

WIDE_TEST(a_primitive_that_is_not_finite_is_dropped_on_the_cpu) {
    if (test_renderer()->category != XN_CATEGORY_SOFTWARE) skip_because("leaves this undefined");
    const float values[] = {NAN, INFINITY, -INFINITY};
    count_coverage(device);
    for (int i = 0; i < COUNT_OF(values); i++) {
        const vertex vertices[] = {at(values[i], 0, 0, RED), at(9, 9, 0, RED),      at(0, 9, 0, RED),
                                   at(0, 0, 0, ONE_STEP),    at(2, 0, 0, ONE_STEP), at(0, 2, 0, ONE_STEP)};
        draw_vertices(XN_TRIANGLE_LIST, 2, vertices, 6);
        draw_vertices(XN_LINE_LIST, 1, vertices, 2);
        draw_vertices(XN_POINT_LIST, 1, vertices, 1);
    }
    assert_only(screen(), RECT(0, 0, 1, 1), RGBA(3, 0, 0, 255));
}

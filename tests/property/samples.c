/* Multisampled triangles, held to a plain rasterizer with the standard sample positions. */
#include "seeds.h"
#include "support/picture.h"

/* Corners lie on the samples' own grid, so that many edges pass right through a sample. */
enum { WIDTH = 150, HEIGHT = 70, GRID = 8, TRIANGLES = 400, SAMPLES = 4 };

typedef struct triangle {
    int x[3], y[3];
    float depth;
    xn_color color;
} triangle;

static int roll(uint32_t *seed, int count) { return (int)next_random(seed) % count; }

static int edge_value(const triangle *shape, int from, int x, int y) {
    int to = (from + 1) % 3;
    return (shape->x[to] - shape->x[from]) * (y - shape->y[from]) -
           (shape->y[to] - shape->y[from]) * (x - shape->x[from]);
}

/* Clockwise, and from a part of a pixel to much of the target in size. */
static triangle any_triangle(uint32_t *seed) {
    triangle shape;
    do {
        int size = 4 << roll(seed, 9), x = roll(seed, WIDTH * GRID), y = roll(seed, HEIGHT * GRID);
        for (int i = 0; i < 3; i++) {
            shape.x[i] = x + roll(seed, size) - size / 2;
            shape.y[i] = y + roll(seed, size) - size / 2;
        }
    } while (edge_value(&shape, 0, shape.x[2], shape.y[2]) <= 0);
    shape.depth = (float)roll(seed, 64) / 64;
    shape.color = (xn_color){.r = (uint8_t)(roll(seed, 64) * SAMPLES), .a = 255};
    return shape;
}

static bool covers(const triangle *shape, int x, int y) {
    for (int from = 0; from < 3; from++) {
        int dx = shape->x[(from + 1) % 3] - shape->x[from], dy = shape->y[(from + 1) % 3] - shape->y[from];
        bool is_top_left = dy < 0 || (dy == 0 && dx > 0);
        if (edge_value(shape, from, x, y) + is_top_left <= 0) return false;
    }
    return true;
}

static xn_color expected_pixel(const triangle *shapes, int x, int y) {
    static const int positions[SAMPLES][2] = {{3, 1}, {7, 3}, {1, 5}, {5, 7}};
    int sum = 0;
    for (int s = 0; s < SAMPLES; s++) {
        triangle nearest = {.depth = 1};
        for (const triangle *shape = shapes; shape < shapes + TRIANGLES; shape++)
            if (shape->depth <= nearest.depth &&
                covers(shape, x * GRID + positions[s][0], y * GRID + positions[s][1]))
                nearest = *shape;
        sum += nearest.color.r;
    }
    return (xn_color){.r = (uint8_t)(sum / SAMPLES), .a = 255};
}

static void draw_triangles(xn_device *device, const triangle *shapes) {
    xn_vertex_position_color *vertices = scratch(sizeof *vertices * 3 * TRIANGLES);
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        const triangle *shape = &shapes[i / 3];
        vertices[i] =
            (xn_vertex_position_color){{(float)shape->x[i % 3] * 2 / (WIDTH * GRID) - 1,
                                        1 - (float)shape->y[i % 3] * 2 / (HEIGHT * GRID), shape->depth},
                                       shape->color};
    }
    xn_effect effect = xn_stock_effect_create(device, XN_BASIC_EFFECT);
    xn_stock_properties properties;
    xn_stock_effect_get(device, effect, &properties);
    properties.vertex_color_enabled = true;
    xn_stock_effect_set(device, effect, &properties);
    xn_effect_apply(device, effect, 0);
    xn_draw_primitives(device, &(xn_draw_desc){XN_TRIANGLE_LIST, TRIANGLES,
                                               .streams = {{.vertices = vertices,
                                                            .format = &XN_POSITION_COLOR,
                                                            .count = 3 * TRIANGLES}}});
}

TEST(each_sample_shows_the_nearest_triangle_that_covers_it) {
    xn_texture target = xn_target_create(
        device, &(xn_target_desc){WIDTH, HEIGHT, .depth_format = XN_DEPTH_FORMAT_24, .samples = SAMPLES});
    triangle *shapes = scratch(TRIANGLES * sizeof *shapes);
    picture expected = solid_picture(WIDTH, HEIGHT, BLACK);
    seeds seeds = choose_seeds(4);
    for (uint32_t round = 0; round < seeds.count; round++) {
        uint32_t seed = seeds.first + round;
        in_case("seed %u", seed);
        for (int i = 0; i < TRIANGLES; i++) shapes[i] = any_triangle(&seed);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            expected.pixels[i] = expected_pixel(shapes, i % WIDTH, i / WIDTH);
        xn_set_target(device, target);
        draw_triangles(device, shapes);
        xn_set_target(device, XN_BACK_BUFFER);
        assert_picture(picture_of(target), expected, 0);
    }
}

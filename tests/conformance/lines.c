/* The pixels of lines and wireframe: a line takes each pixel whose diamond it leaves. */
#include <math.h>

#include "shapes.h"

static const xn_color DIM = {60, 0, 0, 255};

/* Turned by 45 degrees, the diamond is a square. */
static bool leaves_diamond(xn_vec3 from, xn_vec3 to, int x, int y, double radius) {
    double enters = 0, leaves = INFINITY;
    for (int sign = -1; sign <= 1; sign += 2) {
        double start = from.x - (x + 0.5) + sign * (from.y - (y + 0.5));
        double step = (double)to.x - from.x + sign * ((double)to.y - from.y);
        enters = fmax(enters, fmin((-radius - start) / step, (radius - start) / step));
        leaves = fmin(leaves, fmax((-radius - start) / step, (radius - start) / step));
    }
    return enters < leaves && leaves < 1;
}

/* Adds DIM to the line's pixels. False if it grazes a diamond, where a driver's precision would decide. */
static bool add_line(picture expected, xn_vec3 from, xn_vec3 to) {
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            bool is_taken = leaves_diamond(from, to, x, y, 0.49);
            if (is_taken != leaves_diamond(from, to, x, y, 0.51)) return false;
            if (is_taken) pixel_at(expected, x, y)->r += DIM.r;
        }
    return true;
}

/* Never level with a pixel's centre, where graphics APIs leave an end open. */
static vertex random_vertex(uint32_t *seed, float corner, uint32_t side) {
    float place[2];
    for (int i = 0; i < 2; i++) place[i] = corner + ((float)(next_random(seed) % (side * 16)) + 0.5f) / 16;
    return VERTEX(place[0], place[1], DIM);
}

static void start_adding(xn_device *device) {
    apply_vertex_colors();
    xn_set_blend_state(device, &XN_BLEND_ADDITIVE);
}

static void set_wireframe(xn_device *device, xn_rasterizer_state state) {
    require_capability(XN_CAP_WIREFRAME);
    state.fill_mode = XN_FILL_WIREFRAME;
    xn_set_rasterizer_state(device, &state);
}

TEST(lines_of_any_direction_and_length_take_the_diamonds_that_they_leave) {
    start_adding(device);
    uint32_t seed = 1;
    for (int drawn = 0; drawn < 120;) {
        uint32_t side = drawn % 2 ? 28 : 3;
        const vertex ends[] = {random_vertex(&seed, 2, side), random_vertex(&seed, 2, side)};
        picture expected = solid_picture(SIDE, SIDE, BLACK);
        if (!add_line(expected, ends[0].position, ends[1].position)) continue;
        in_case("(%g, %g) to (%g, %g)", ends[0].position.x, ends[0].position.y, ends[1].position.x,
                ends[1].position.y);
        xn_clear(device, BLACK);
        draw_vertices(XN_LINE_LIST, 1, ends, 2);
        assert_picture(screen(), expected, 0);
        drawn++;
    }
}

TEST(a_line_along_a_border_takes_the_pixels_above_or_to_the_left) {
    apply_vertex_colors();
    const vertex list[] = {VERTEX(0.1f, 1, RED),    VERTEX(3.1f, 1, RED),   VERTEX(3.9f, 3, GREEN),
                           VERTEX(0.9f, 3, GREEN),  VERTEX(5, 0.1f, BLUE),  VERTEX(5, 3.1f, BLUE),
                           VERTEX(7, 3.9f, YELLOW), VERTEX(7, 0.9f, YELLOW)};
    draw_vertices(XN_LINE_LIST, 4, list, 8);
    assert_art(screen(), 0, 0, "RRR.B.../....B.Y./.GGGB.Y./......Y.");
}

TEST(wireframe_is_the_lines_of_the_triangles_that_are_not_culled) {
    start_adding(device);
    uint32_t seed = 2;
    for (int drawn = 0; drawn < 12;) {
        set_wireframe(device,
                      drawn % 2 ? XN_RASTERIZER_CULL_CLOCKWISE : XN_RASTERIZER_CULL_COUNTER_CLOCKWISE);
        vertex strip[4];
        for (int i = 0; i < 4; i++) strip[i] = random_vertex(&seed, 8, 12);
        picture expected = solid_picture(SIDE, SIDE, BLACK);
        bool is_clear = true;
        for (int i = 0; i < 2; i++) {
            xn_vec3 a = strip[i ? 2 : 0].position, b = strip[1].position, c = strip[2 + i].position;
            bool is_clockwise = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
            if (is_clockwise != drawn % 2)
                is_clear &= add_line(expected, a, b) && add_line(expected, b, c) && add_line(expected, c, a);
        }
        if (!is_clear) continue;
        in_case("strip %d", drawn++);
        xn_clear(device, BLACK);
        draw_vertices(XN_TRIANGLE_STRIP, 2, strip, 4);
        assert_picture(screen(), expected, 0);
    }
}

/* Takes a pixel's place in x and y, and z for w. The depth range is from w = 1 on. */
#define PERSPECTIVE                                                                                          \
    "gl_Position = vec4((position.xy / 16.0 - 1.0) * vec2(1, -1) * position.z, position.z - 1.0, "           \
    "position.z);"
#define INPUTS "layout(location = 0) in vec3 position; layout(location = 1) in vec4 color;"

TEST(a_line_that_runs_behind_the_eye_ends_at_the_near_plane) {
    apply_shaders(INPUTS "void main() {" PERSPECTIVE "}", "out vec4 color; void main() { color = vec4(1); }");
    /* It meets the plane half way, at x = 12.25. */
    const vertex list[] = {{{4.25f, 1.5f, 3}, WHITE},
                           {{-11.75f, 1.5f, -1}, WHITE},
                           {{4.25f, 5.5f, 0.5f}, WHITE},
                           {{20.25f, 5.5f, -2}, WHITE}};
    draw_vertices(XN_LINE_LIST, 2, list, 4);
    assert_only(screen(), RECT(4, 1, 8, 1), WHITE);
}

TEST(varyings_along_a_line_have_perspective_or_come_from_its_last_vertex) {
    require_in_shaders("flat varyings");
    apply_shaders(INPUTS "out float curved; flat out float last; out mat2 parts;"
                         "void main() {" PERSPECTIVE
                         "curved = last = color.r; parts = mat2(color.r * 0.5); }",
                  "in float curved; flat in float last; in mat2 parts; out vec4 color;"
                  "void main() { color = vec4(curved, last, parts[1][1], 1); }");
    const vertex ends[] = {{{0.5f, 0.5f, 2}, BLACK}, {{16.5f, 0.5f, 6}, RED}};
    draw_vertices(XN_LINE_LIST, 1, ends, 2);
    picture drawn = screen();
    assert_pixel_near(drawn, 8, 0, RGBA(64, 255, 32, 255), 1);
    assert_pixel_near(drawn, 12, 0, RGBA(128, 255, 64, 255), 1);
}

TEST(a_line_with_a_flat_varying_keeps_its_direction) {
    require_in_shaders("flat varyings");
    apply_shaders(INPUTS "flat out vec4 tint; flat out int index; void main() {" PERSPECTIVE
                         "tint = color; index = gl_VertexID; }",
                  "flat in vec4 tint; flat in int index; out vec4 color; void main() { color = tint + "
                  "vec4(0, 0, index / 2, 0); }");
    const vertex strip[] = {{{0.4f, 0.55f, 2}, RED}, {{3.4f, 0.55f, 2}, GREEN}, {{6.4f, 0.55f, 2}, RED}};
    for (int lines = 1; lines <= 2; lines++) draw_vertices(XN_LINE_STRIP, lines, strip, 3);
    assert_art(screen(), 0, 0, "GGGMMM../........");
}

TEST(indexed_lines_see_their_vertex_their_instance_and_its_stream) {
    require_capability(XN_CAP_INSTANCING);
    static const xn_vertex_format shorts = {
        .elements = {{.usage = XN_USAGE_POSITION, .components = 2, .type = XN_INT16}}};
    static const xn_vertex_format tints = {
        .elements = {{.usage = XN_USAGE_COLOR, .components = 4, .type = XN_UNORM8}}};
    apply_shaders(
        "layout(location = 0) in vec4 place; layout(location = 1) in vec4 color; out vec4 tint;"
        "void main() { vec2 pixel = place.xy + 0.5 + vec2(gl_VertexID, gl_InstanceID); tint = color;"
        "gl_Position = vec4((pixel / 16.0 - 1.0) * vec2(1, -1), place.zw); }",
        "in vec4 tint; out vec4 color; void main() { color = tint; }");
    const int16_t places[][2] = {{9, 9}, {9, 9}, {2, 0}, {-1, 0}};
    const xn_color colors[] = {BLUE, RED, GREEN};
    xn_draw_instanced(
        device,
        &(xn_draw_desc){
            .primitive = XN_LINE_LIST,
            .count = 1,
            .start = 1,
            .base_vertex = 1,
            .first_instance = 1,
            .indices = {.indices = (uint16_t[]){0, 2, 1}, .count = 3},
            .streams = {{.vertices = places, .format = &shorts, .count = 4},
                        {.vertices = colors, .format = &tints, .count = 3, .instance_frequency = 2}}},
        3);
    assert_art(screen(), 0, 0, ".RR./.RR./.GG./....");
}

TEST(an_indirect_draw_of_lines_takes_the_same_pixels) {
    require_capability(XN_CAP_INDIRECT_DRAW);
    apply_vertex_colors();
    const vertex strip[] = {VERTEX(9, 9, BLUE), VERTEX(0.5f, 0.5f, RED), VERTEX(2.5f, 0.5f, RED),
                            VERTEX(2.5f, 2.5f, RED)};
    const xn_draw_arguments arguments = {.vertex_count = 3, .instance_count = 1, .first_vertex = 1};
    xn_draw_indirect(
        device,
        &(xn_draw_desc){.primitive = XN_LINE_STRIP, .streams = {{.buffer = buffer_of(strip, 4, false)}}},
        xn_storage_buffer_create(device, sizeof arguments, &arguments), 0, 1);
    assert_art(screen(), 0, 0, "RRR./..R./....");
}

/* Vertex formats, as values and as what a vertex stage reads. */
#include "shapes.h"

#define POSITION {.usage = XN_USAGE_POSITION, .components = 3}
#define COLOR {.usage = XN_USAGE_COLOR, .components = 4, .type = XN_UNORM8}
#define SET(number, size) {.usage = XN_USAGE_TEXCOORD, .components = (size), .index = (number)}

TEST(a_compact_list_gets_the_offsets_of_the_plain_struct) {
    xn_vertex_format format = {.elements = {POSITION, COLOR, SET(0, 2), SET(1, 3)}};
    assert_ok(xn_vertex_format_resolve(&format, test_hooks()));
    const int offsets[] = {0, 12, 16, 24};
    for (int i = 0; i < COUNT_OF(offsets); i++) assert_int_equal(format.elements[i].offset, offsets[i]);
    assert_int_equal(format.stride, 36);
}

static size_t stride_of(xn_vertex_format format) {
    assert_ok(xn_vertex_format_resolve(&format, test_hooks()));
    return (size_t)format.stride;
}

TEST(xnas_formats_match_their_structs) {
    assert_int_equal(stride_of(XN_POSITION_COLOR), sizeof(xn_vertex_position_color));
    assert_int_equal(stride_of(XN_POSITION_TEXTURE), sizeof(xn_vertex_position_texture));
    assert_int_equal(stride_of(XN_POSITION_COLOR_TEXTURE), sizeof(xn_vertex_position_color_texture));
    assert_int_equal(stride_of(XN_POSITION_NORMAL_TEXTURE), sizeof(xn_vertex_position_normal_texture));
}

TEST(a_faulty_format_names_its_element_and_is_left_as_it_was) {
    const struct {
        xn_vertex_format format;
        const char *words;
    } cases[] = {
        {{.elements = {POSITION, {.usage = XN_USAGE_SCREEN_POSITION, .components = 4}}}, "element 1"},
        {{.elements = {POSITION, SET(3, 2), SET(3, 2)}}, "element 2"},
        {{.elements = {POSITION, SET(0, 0)}}, "element 1"},
        {{.elements = {POSITION, SET(0, 5)}}, "element 1"},
        {{.elements = {POSITION, {.usage = 99, .components = 1}}}, "element 1"},
        {{.elements = {{.usage = XN_USAGE_COLOR, .components = 4, .type = 99}}}, "element 0"},
        {{.elements = {{.usage = XN_USAGE_COLOR, .components = 3, .type = XN_UNORM8}}}, "element 0"},
        {{.stride = 0}, "empty"},
        {{{POSITION, {.usage = XN_USAGE_FOG, .components = 1, .offset = 8}}, 16}, "element 1"},
        {{{POSITION, {.usage = XN_USAGE_FOG, .components = 1, .offset = 16}}, 16}, "element 1"},
        {{{POSITION}, XN_MAX_VERTEX_STRIDE + 4}, "stride"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        in_case("format %d", i);
        xn_vertex_format format = cases[i].format;
        assert_fails(xn_vertex_format_resolve(&format, test_hooks()), XN_INVALID_ARGUMENT, cases[i].words);
        assert_memory_equal(&format, &cases[i].format, sizeof format);
    }
}

TEST(sets_are_limited_by_the_renderers_attribute_count) {
    require_capability(XN_CAP_THREE_D);
    int limit = (int)xn_device_limit(device, XN_LIMIT_VERTEX_ATTRIBUTES);
    assert_in_range(limit, 10, XN_MAX_VERTEX_ELEMENTS - 1);
    xn_vertex_format format = {.elements = {POSITION}};
    for (int i = 1; i < limit; i++) format.elements[i] = (xn_vertex_element)SET(i - 1, 2);
    xn_vertex_buffer_desc desc = {.format = &format, .count = 1};
    assert_int_not_equal(xn_vertex_buffer_create(device, &desc).id, 0);
    format.elements[limit] = (xn_vertex_element)COLOR;
    assert_not_made(xn_vertex_buffer_create(device, &desc), XN_NOT_SUPPORTED, "attributes");
}

TEST(elements_are_found_by_usage_at_their_own_offsets) {
    apply_vertex_colors();
    const struct {
        float unused;
        xn_color second, first;
        xn_vec2 position;
    } corners[] = {
        {9, RED, GREEN, {1, 2}}, {9, RED, GREEN, {5, 2}}, {9, RED, GREEN, {1, 8}}, {9, RED, GREEN, {5, 8}}};
    xn_vertex_format format = {
        {{.usage = XN_USAGE_COLOR, .components = 4, .type = XN_UNORM8, .index = 1, .offset = 4},
         {.usage = XN_USAGE_POSITION, .components = 2, .offset = 12},
         {.usage = XN_USAGE_COLOR, .components = 4, .type = XN_UNORM8, .offset = 8}},
        sizeof corners[0]};
    xn_draw_primitives(device,
                       &(xn_draw_desc){.primitive = XN_TRIANGLE_STRIP,
                                       .count = 2,
                                       .streams = {{.vertices = corners, .format = &format, .count = 4}}});
    assert_only(screen(), RECT(1, 2, 4, 6), GREEN);
}

/* Draws a point over the pixel at the target's centre, from one vertex with one element. */
static picture point_from(xn_vertex_element element, const void *value) {
    xn_vertex_format format = {.elements = {element}};
    xn_clear(test_device(), BLACK);
    xn_draw_primitives(test_device(),
                       &(xn_draw_desc){.primitive = XN_POINT_LIST,
                                       .count = 1,
                                       .streams = {{.vertices = value, .format = &format, .count = 1}}});
    return screen();
}

#define READS(type)                                                                                          \
    "#version 450\n"                                                                                         \
    "layout(location = 0) in " type " value;\n"                                                              \
    "layout(location = 0) out vec4 shade;\n"                                                                 \
    "layout(binding = 0) uniform Range { vec4 expected; };\n"                                                \
    "void main() {\n"                                                                                        \
    "    gl_Position = vec4(0, 0, 0, 1);\n"                                                                  \
    "    shade = vec4(lessThan(abs(vec4(value) - expected), vec4(1e-4)));\n"                                 \
    "}\n"

static const char shows_shade[] = "#version 450\n"
                                  "layout(location = 0) in vec4 shade;\n"
                                  "layout(location = 0) out vec4 color;\n"
                                  "void main() { color = shade; }\n";

typedef struct reading {
    xn_component_type type;
    int components;
    const void *bytes;
    xn_vec4 expected;
} reading;

static void assert_reads(const char *vertex_source, const reading *cases, int count) {
    xn_effect effect = apply_shaders(vertex_source, shows_shade);
    for (int i = 0; i < count; i++) {
        in_case("type %u with %d components", cases[i].type, cases[i].components);
        xn_effect_set_vec4(test_device(), effect, "expected", cases[i].expected);
        xn_effect_apply(test_device(), effect, 0);
        xn_vertex_element element = {
            .usage = XN_USAGE_TEXCOORD, .components = cases[i].components, .type = cases[i].type};
        assert_all(point_from(element, cases[i].bytes), WHITE);
    }
}

TEST_WITH(every_component_type_reads_as_floats, .width = 1, .height = 1) {
    const float floats[] = {0.5f, -2, 300, 7};
    const uint8_t bytes[] = {0, 51, 255, 204};
    const int16_t shorts[] = {-32767, 16384, 32767, -5};
    const uint16_t halves[] = {0x3800, 0xC000, 0x7BFF, 0x03FF};
    const reading cases[] = {
        {XN_FLOAT32, 1, floats, {0.5f, 0, 0, 1}},     {XN_FLOAT32, 2, floats, {0.5f, -2, 0, 1}},
        {XN_FLOAT32, 3, floats, {0.5f, -2, 300, 1}},  {XN_FLOAT32, 4, floats, {0.5f, -2, 300, 7}},
        {XN_UNORM8, 4, bytes, {0, 0.2f, 1, 0.8f}},    {XN_UINT8, 4, bytes, {0, 51, 255, 204}},
        {XN_INT16, 2, shorts, {-32767, 16384, 0, 1}}, {XN_INT16, 4, shorts, {-32767, 16384, 32767, -5}},
        {XN_SNORM16, 2, shorts, {-1, 0.5f, 0, 1}},    {XN_SNORM16, 4, shorts, {-1, 0.5f, 1, -5 / 32767.0f}},
        {XN_FLOAT16, 2, halves, {0.5f, -2, 0, 1}},    {XN_FLOAT16, 4, halves, {0.5f, -2, 65504, 6.1e-5f}}};
    assert_reads(READS("vec4"), cases, COUNT_OF(cases));
}

TEST_WITH(integer_types_reach_integer_inputs, .width = 1, .height = 1) {
    const reading unsigned_cases[] = {
        {XN_UINT8, 4, (uint8_t[]){0, 51, 255, 204}, {0, 51, 255, 204}},
        {XN_UINT32, 3, (uint32_t[]){1, 70000, 1u << 31}, {1, 70000, 2147483648.0f, 1}}};
    assert_reads(READS("uvec4"), unsigned_cases,
                 is_restricted(XN_CAP_CUSTOM_EFFECTS, "32-bit integers") ? 1 : COUNT_OF(unsigned_cases));
    assert_reads(READS("ivec4"), &(reading){XN_INT16, 2, (int16_t[]){-32768, 9}, {-32768, 9, 0, 1}}, 1);
}

TEST(a_screen_position_keeps_its_colour_and_its_pixel_under_any_viewport) {
    xn_effect effect = apply_vertex_colors();
    xn_stock_properties properties;
    xn_stock_effect_get(device, effect, &properties);
    xn_enable_default_lighting(&properties);
    properties.world = xn_matrix_rotation_y(1);
    properties.projection = xn_matrix_perspective_fov(1, 1, 1, 9);
    xn_stock_effect_set(device, effect, &properties);
    xn_effect_apply(device, effect, 0);
    const struct {
        xn_vec4 position;
        xn_color color;
    } corners[] = {
        {{0, 0, 0, 1}, CYAN}, {{8, 0, 0, 0.5f}, CYAN}, {{0, 8, 0.5f, 1}, CYAN}, {{8, 8, 0.9f, 0.25f}, CYAN}};
    xn_vertex_format format = {.elements = {{.usage = XN_USAGE_SCREEN_POSITION, .components = 4}, COLOR}};
    xn_draw_desc draw = {.primitive = XN_TRIANGLE_STRIP,
                         .count = 2,
                         .streams = {{.vertices = corners, .format = &format, .count = 4}}};
    xn_draw_primitives(device, &draw);
    assert_only(screen(), RECT(0, 0, 8, 8), CYAN);

    xn_clear(device, BLACK);
    xn_set_viewport(device, (xn_viewport){4, 2, 16, 16, 0, 1});
    xn_draw_primitives(device, &draw);
    assert_only(screen(), RECT(4, 2, 4, 6), CYAN);
}

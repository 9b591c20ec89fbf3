/* Walks every limit: it can be reached, and one more is refused. Each case uses `amount` of something. */
#include <stdio.h>

#include "brush.h"
#include "claims.h"
#include "effect_support.h"
#include "shapes.h"

typedef xn_result amount_attempt(xn_device *device, xn_sprite_batch *batch, int amount);

static xn_result use_texture_side(xn_device *device, xn_sprite_batch *batch, int side) {
    xn_texture texture = xn_texture_create(device, &(xn_texture_desc){.width = 1, .height = side});
    TRY_TO_MAKE(texture);
    xn_rect last = RECT(0, side - 1, 1, 1);
    xn_texture_set_data(device, texture, &(xn_region){.rect = &last}, &GREEN, 4);
    brush sprites = sprite_brush(batch);
    xn_set_sampler_state(device, 0, &XN_SAMPLER_POINT_CLAMP);
    paint_texture(&sprites, EVERYWHERE, texture, &last);
    assert_all(screen(), GREEN);
    return XN_OK;
}

static xn_result use_streams(xn_device *device, xn_sprite_batch *batch, int count) {
    (void)batch;
    return draw_from_streams(device, count);
}

enum { SOURCE_SIZE = 8192 };

/* `head`, then `each` for 0 to count - 1, then `tail`. `each` has the number in place of every '#'. */
static const char *repeated(const char *head, const char *each, int count, const char *tail) {
    char *text = scratch(SOURCE_SIZE), *next = text + sprintf(text, "%s", head);
    for (int i = 0; i < count; i++)
        for (const char *letter = each; *letter; letter++)
            next += *letter == '#' ? sprintf(next, "%d", i) : sprintf(next, "%c", *letter);
    sprintf(next, "%s", tail);
    return text;
}

static xn_result use_attributes(xn_device *device, xn_sprite_batch *batch, int count) {
    (void)batch;
    xn_vertex_format format = {0};
    float values[XN_MAX_VERTEX_ELEMENTS];
    for (int i = 0; i < count; i++) {
        format.elements[i] = (xn_vertex_element){.usage = XN_USAGE_TEXCOORD, .components = 1, .index = i};
        values[i] = (float)i + 1;
    }
    xn_vertex_buffer buffer = xn_vertex_buffer_create(
        device, &(xn_vertex_buffer_desc){.format = &format, .count = 1, .vertices = values});
    TRY_TO_MAKE(buffer);
    const char *inputs = repeated(
        "#version 450\n", "layout(location = #) in float a#;", count,
        "layout(location = 0) out float sum; void main() { gl_Position = vec4(-0.97, 0.97, 0, 1); sum = 0.0");
    apply_shaders(repeated(inputs, " + a#", count, "; }"),
                  "#version 450\nlayout(location = 0) in float sum; layout(location = 0) out vec4 color;"
                  "void main() { color = vec4(sum / 255.0, 0, 0, 1); }");
    TRY(xn_draw_primitives(device, &(xn_draw_desc){XN_POINT_LIST, 1, .streams = {{.buffer = buffer}}}));
    assert_pixel(screen(), 0, 0, RGBA((uint8_t)(count * (count + 1) / 2), 0, 0, 255));
    return XN_OK;
}

static xn_result use_textures(xn_device *device, xn_sprite_batch *batch, int count) {
    for (int slot = 1; slot < count; slot++) TRY(xn_set_texture(device, slot, solid_texture(1, 1, MAGENTA)));
    const char *samplers = repeated("#version 450\n", "layout(binding = #) uniform sampler2D t#;", count,
                                    "layout(location = 0) out vec4 color; void main() { color = vec4(0, 1.0");
    return shade_green(device, batch, repeated(samplers, " * texture(t#, vec2(0.5)).r", count, ", 0, 1); }"));
}

static xn_result use_uniform_bytes(xn_device *device, xn_sprite_batch *batch, int size) {
    int count = (size + 15) / 16;
    char source[512];
    snprintf(source, sizeof source,
             SPRITE_GLSL
             "layout(binding = 1) uniform Block { vec4 items[%d]; }; void main() { color = items[%d]; }",
             count, count - 1);
    require_effects();
    xn_effect effect = make_effect(device, &(xn_effect_desc){.source = source});
    TRY_TO_MAKE(effect);
    xn_vec4 *items = scratch((size_t)count * sizeof *items);
    items[count - 1] = (xn_vec4){0, 1, 0, 1};
    xn_effect_set_floats(device, effect, "items", &items->x, 4 * count);
    TRY(xn_effect_apply(device, effect, 0));
    assert_all(shade_white(batch, effect), GREEN);
    return XN_OK;
}

static const struct {
    amount_attempt *use;
    bool needs_effects;
    int most; /* that a call can ask for, if it is bounded */
} limit_cases[XN_LIMIT_COUNT] = {
    [XN_LIMIT_TEXTURE_SIDE] = {use_texture_side, false, 0},
    [XN_LIMIT_VERTEX_STREAMS] = {use_streams, true, XN_MAX_VERTEX_STREAMS},
    [XN_LIMIT_VERTEX_ATTRIBUTES] = {use_attributes, true, 0},
    [XN_LIMIT_COLOR_ATTACHMENTS] = {draw_to_targets, true, 0},
    [XN_LIMIT_SAMPLED_TEXTURES] = {use_textures, true, 0},
    [XN_LIMIT_UNIFORM_BUFFER_SIZE] = {use_uniform_bytes, true, 0},
};

/* These tell how the library feeds the renderer, and no call can pass them. */
static bool is_only_informative(xn_limit limit) {
    return limit == XN_LIMIT_UNIFORM_BUFFER_ALIGNMENT || limit == XN_LIMIT_STORAGE_BUFFER_ALIGNMENT ||
           limit == XN_LIMIT_VERTEX_INPUT_BINDINGS || limit == XN_LIMIT_VERTEX_STORAGE_BINDINGS ||
           limit == XN_LIMIT_TIMESTAMP_PERIOD;
}

static void assert_refused(xn_result result) {
    assert_true(result == XN_NOT_SUPPORTED || result == XN_INVALID_ARGUMENT);
    assert_logged(result, "");
}

TEST(every_limit_can_be_reached_and_one_more_is_refused) {
    xn_states states = current_states();
    for (xn_limit limit = 0; limit < XN_LIMIT_COUNT; limit++) {
        in_case("%s", xn_limit_name(limit));
        int amount = (int)xn_device_limit(device, limit);
        if (!amount || is_only_informative(limit)) continue;
        if (is_compute_limit(limit)) {
            assert_ok(use_compute_limit(limit, amount));
            xn_result beyond = use_compute_limit(limit, amount + 1);
            if (beyond == XN_BAD_DATA) /* the language has a limit of its own */
                assert_logged(beyond, "too large");
            else
                assert_refused(beyond);
            continue;
        }
        if (!limit_cases[limit].use) fail_at(HERE, "it is stated, but has no case here");
        if (limit_cases[limit].needs_effects && !xn_device_supports(device, XN_CAP_CUSTOM_EFFECTS)) continue;
        start_afresh(device, &states);
        assert_ok(limit_cases[limit].use(device, batch, amount));
        if (amount == limit_cases[limit].most) continue;
        assert_refused(limit_cases[limit].use(device, batch, amount + 1));
    }
}

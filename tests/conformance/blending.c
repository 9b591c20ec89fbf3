/* Blend states, against the equations computed in double precision. */
#include <math.h>

#include "target_support.h"

enum { ALPHA = 3 };

static double channel_of(xn_color color, int channel) { return ((const uint8_t *)&color)[channel] / 255.0; }

static double factor_of(xn_blend_factor factor, int c, xn_color source, xn_color destination,
                        xn_color constant) {
    switch (factor) {
    case XN_FACTOR_ONE: return 1;
    case XN_FACTOR_ZERO: return 0;
    case XN_FACTOR_SOURCE_COLOR: return channel_of(source, c);
    case XN_FACTOR_INVERSE_SOURCE_COLOR: return 1 - channel_of(source, c);
    case XN_FACTOR_SOURCE_ALPHA: return channel_of(source, ALPHA);
    case XN_FACTOR_INVERSE_SOURCE_ALPHA: return 1 - channel_of(source, ALPHA);
    case XN_FACTOR_DESTINATION_COLOR: return channel_of(destination, c);
    case XN_FACTOR_INVERSE_DESTINATION_COLOR: return 1 - channel_of(destination, c);
    case XN_FACTOR_DESTINATION_ALPHA: return channel_of(destination, ALPHA);
    case XN_FACTOR_INVERSE_DESTINATION_ALPHA: return 1 - channel_of(destination, ALPHA);
    case XN_FACTOR_BLEND_FACTOR: return channel_of(constant, c);
    case XN_FACTOR_INVERSE_BLEND_FACTOR: return 1 - channel_of(constant, c);
    default: return c == ALPHA ? 1 : fmin(channel_of(source, ALPHA), 1 - channel_of(destination, ALPHA));
    }
}

static double blend_channel(const xn_blend_state *state, int c, xn_color source, xn_color destination) {
    xn_blend_equation equation = c == ALPHA ? state->alpha : state->color;
    double s = channel_of(source, c), d = channel_of(destination, c);
    if (!(state->write_channels[0] & 1 << c)) return d;
    if (equation.function == XN_FUNCTION_MIN) return fmin(s, d);
    if (equation.function == XN_FUNCTION_MAX) return fmax(s, d);
    s *= factor_of(equation.source, c, source, destination, state->blend_factor);
    d *= factor_of(equation.destination, c, source, destination, state->blend_factor);
    if (equation.function == XN_FUNCTION_ADD) return fmin(s + d, 1);
    return fmax(equation.function == XN_FUNCTION_SUBTRACT ? s - d : d - s, 0);
}

/* In the bound target, which stays bound. Only the sprite brush can read another than the back buffer. */
static void assert_blends(const brush *brush, const xn_blend_state *state) {
    picture source = noise_picture(19, 8, 1), destination = noise_picture(19, 8, 2);
    xn_rect area = {0, 0, source.width, source.height};
    xn_set_sampler_state(test_device(), 0, &XN_SAMPLER_POINT_CLAMP);
    xn_set_blend_state(test_device(), &XN_BLEND_OPAQUE);
    paint_texture(brush, area, texture_of(destination), NULL);
    xn_set_blend_state(test_device(), state);
    paint_texture(brush, area, texture_of(source), NULL);

    picture expected = solid_picture(area.width, area.height, CLEAR);
    for (int i = 0; i < area.width * area.height; i++)
        for (int c = 0; c < 4; c++)
            ((uint8_t *)&expected.pixels[i])[c] =
                (uint8_t)lround(255 * blend_channel(state, c, source.pixels[i], destination.pixels[i]));
    xn_texture target = xn_get_target(test_device());
    assert_part(target.id == XN_BACK_BUFFER.id ? screen() : sampled(brush->batch, target, 0), 0, 0, expected,
                1);
    xn_set_target(test_device(), target);
}

TEST_BRUSHES(the_presets_blend_as_their_factors_say) {
    assert_blends(brush, &XN_BLEND_OPAQUE);
    assert_blends(brush, &XN_BLEND_ALPHA);
    assert_blends(brush, &XN_BLEND_NON_PREMULTIPLIED);
}

TEST_BRUSHES(additive_blending_adds_or_is_refused) {
    if (xn_device_supports(device, XN_CAP_ADDITIVE_BLENDING))
        assert_blends(brush, &XN_BLEND_ADDITIVE);
    else
        assert_fails(xn_set_blend_state(device, &XN_BLEND_ADDITIVE), XN_NOT_SUPPORTED, "additive");
}

/* Each factor takes each of the four places once, beside changing partners. */
static void assert_every_factor(const brush *brush) {
    require_capability(XN_CAP_ADDITIVE_BLENDING);
    enum { FACTORS = XN_FACTOR_SOURCE_ALPHA_SATURATION };
    for (unsigned i = 0; i < FACTORS; i++) {
        xn_blend_state state = XN_BLEND_OPAQUE;
        state.color = (xn_blend_equation){1 + i, 1 + (i + 5) % FACTORS, XN_FUNCTION_ADD};
        state.alpha = (xn_blend_equation){1 + (i + 3) % FACTORS, 1 + (i + 7) % FACTORS, XN_FUNCTION_ADD};
        state.blend_factor = RGBA(40, 110, 230, (uint8_t)(20 + 15 * i));
        in_case("colour %u, %u; alpha %u, %u", state.color.source, state.color.destination,
                state.alpha.source, state.alpha.destination);
        assert_blends(brush, &state);
    }
}

TEST_BRUSHES(every_factor_works_in_every_place) { assert_every_factor(brush); }

static void assert_every_function(const brush *brush) {
    require_capability(XN_CAP_ADDITIVE_BLENDING);
    for (xn_blend_function function = XN_FUNCTION_ADD; function <= XN_FUNCTION_MAX; function++) {
        xn_blend_state state = XN_BLEND_NON_PREMULTIPLIED;
        state.color.function = function;
        state.alpha.function = function % XN_FUNCTION_MAX + 1;
        in_case("colour function %u", function);
        assert_blends(brush, &state);
    }
}

TEST_BRUSHES(every_function_works_for_colour_and_for_alpha) { assert_every_function(brush); }

static void assert_masks(const brush *brush) {
    const uint8_t masks[] = {0, XN_CHANNEL_RED | XN_CHANNEL_ALPHA, XN_CHANNEL_RED | XN_CHANNEL_GREEN,
                             XN_CHANNEL_BLUE};
    for (int i = 0; i < COUNT_OF(masks); i++) {
        xn_blend_state state = i % 2 ? XN_BLEND_ALPHA : XN_BLEND_OPAQUE;
        state.write_channels[0] = masks[i];
        in_case("mask %d", masks[i]);
        assert_blends(brush, &state);
    }
}

TEST_BRUSHES(masked_channels_keep_their_values) { assert_masks(brush); }

TEST(a_target_of_halves_has_every_factor_function_and_mask) {
    require_format(XN_FORMAT_HALF_VECTOR4, XN_USE_BLEND);
    xn_set_target(device, target_of((xn_target_desc){SIDE, SIDE, .format = XN_FORMAT_HALF_VECTOR4}));
    brush sprites = sprite_brush(batch);
    assert_masks(&sprites);
    assert_every_factor(&sprites);
    assert_every_function(&sprites);
}

TEST_BRUSHES(each_draw_keeps_its_blend_factor) {
    xn_blend_state state = XN_BLEND_OPAQUE;
    state.color.source = XN_FACTOR_BLEND_FACTOR;
    const xn_color factors[] = {RED, GREEN, BLUE};
    for (int i = 0; i < COUNT_OF(factors); i++) {
        state.blend_factor = factors[i];
        xn_set_blend_state(device, &state);
        paint(brush, RECT(i, 0, 1, 1), WHITE);
    }
    assert_art(screen(), 0, 0, "RGB.");
}

TEST_BRUSHES(the_multisample_mask_is_ignored_with_one_sample) {
    xn_blend_state state = XN_BLEND_OPAQUE;
    state.multisample_mask = 0;
    xn_set_blend_state(device, &state);
    paint(brush, EVERYWHERE, RED);
    assert_all(screen(), RED);
}

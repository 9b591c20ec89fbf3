/* Render targets: making, binding, leaving and sampling them. */
#include "target_support.h"

static xn_texture preserved_target(void) {
    return target_of((xn_target_desc){.usage = XN_PRESERVE_CONTENTS});
}

TEST(a_target_has_xnas_defaults_and_starts_transparent) {
    xn_texture target = target_of((xn_target_desc){.width = 5, .height = 3});
    xn_texture_info info = xn_texture_get_info(device, target);
    assert_true(info.is_target && info.width == 5 && info.height == 3 && info.levels == 1);
    assert_int_equal(info.format, XN_FORMAT_COLOR);
    assert_int_equal(info.depth_format, XN_DEPTH_FORMAT_NONE);
    assert_int_equal(info.usage, XN_DISCARD_CONTENTS);
    assert_all(picture_of(target), CLEAR);
}

TEST(a_format_that_is_only_preferred_falls_back_to_color) {
    require_targets();
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++) {
        in_case("%s", xn_format_name(format));
        xn_target_desc desc = {
            .width = 4, .height = 4, .format = format, .samples = 4, .allow_fallback = true};
        xn_texture_info info = xn_texture_get_info(device, xn_target_create(device, &desc));
        assert_int_equal(info.format,
                         xn_device_supports_format(device, format, XN_USE_TARGET) ? format : XN_FORMAT_COLOR);
        assert_int_equal(info.samples,
                         xn_device_supports_format(device, info.format, XN_USE_MULTISAMPLE) ? 4 : 0);
    }
}

TEST(an_srgb_target_blends_and_averages_in_linear_light_and_is_cleared_to_a_colours_own_bytes) {
    xn_texture target =
        target_of((xn_target_desc){.width = 2, .height = 2, .format = XN_FORMAT_COLOR_SRGB, .mipmaps = true});
    brush sprites = sprite_brush(batch);
    xn_set_target(device, target);
    xn_clear(device, RGBA(100, 149, 237, 128));
    assert_all(leave_and_read(target), RGBA(100, 149, 237, 128));

    xn_set_target(device, target);
    paint(&sprites, RECT(0, 0, 2, 1), WHITE);
    xn_set_target(device, XN_BACK_BUFFER);
    assert_all_near(picture_of_level(target, 1), RGBA(188, 188, 188, 255), 1);

    xn_set_target(device, target);
    xn_set_blend_state(device, &XN_BLEND_NON_PREMULTIPLIED);
    paint(&sprites, EVERYWHERE, RGBA(255, 255, 255, 128));
    assert_all_near(leave_and_read(target), RGBA(188, 188, 188, 191), 1);
}

TEST(a_float_target_is_cleared_and_blended_without_clamping) {
    require_format(XN_FORMAT_VECTOR4, XN_USE_BLEND);
    require_readback();
    xn_texture target = target_of((xn_target_desc){.width = 1, .height = 1, .format = XN_FORMAT_VECTOR4});
    brush sprites = sprite_brush(batch);
    xn_set_target(device, target);
    xn_clear_vec4(device, XN_CLEAR_COLOR, (xn_vec4){7, -3, 1e9f, 0}, 1, 0);
    assert_fails(xn_clear_vec4(device, XN_CLEAR_COLOR, (xn_vec4){0, __builtin_nanf(""), 0, 0}, 1, 0),
                 XN_INVALID_ARGUMENT, "NaN");
    xn_set_blend_state(device, &XN_BLEND_ADDITIVE);
    paint(&sprites, EVERYWHERE, YELLOW);
    xn_set_target(device, XN_BACK_BUFFER);
    xn_vec4 texel;
    xn_texture_get_data(device, target, NULL, &texel, sizeof texel);
    assert_memory_equal(&texel, (&(xn_vec4){8, -2, 1e9f, 1}), sizeof texel);
}

TEST(a_missing_alpha_blends_as_one) {
    const xn_format formats[] = {XN_FORMAT_BYTE, XN_FORMAT_BGR565, XN_FORMAT_HALF_VECTOR2};
    xn_blend_state by_alpha = XN_BLEND_OPAQUE;
    by_alpha.color.source = XN_FACTOR_DESTINATION_ALPHA;
    brush sprites = sprite_brush(batch);
    int tried = 0;
    for (int i = 0; i < COUNT_OF(formats); i++) {
        if (!xn_device_supports_format(device, formats[i], XN_USE_BLEND | XN_USE_TARGET)) continue;
        tried++;
        in_case("%s", xn_format_name(formats[i]));
        xn_texture target = target_of((xn_target_desc){.format = formats[i]});
        xn_set_target(device, target);
        xn_clear(device, CLEAR);
        xn_set_blend_state(device, &by_alpha);
        paint(&sprites, EVERYWHERE, RGBA(255, 255, 255, 0));
        assert_pixel(sampled(batch, target, 0), 0, 0, WHITE);
    }
    if (!tried) skip_because("blends into no format without alpha");
}

TEST(a_bad_target_or_a_plain_texture_cannot_be_bound) {
    require_targets();
    assert_not_made(xn_target_create(device, &(xn_target_desc){.width = 4}), XN_INVALID_ARGUMENT, "0");
    assert_not_made(xn_target_create(device, &(xn_target_desc){.width = 4, .height = 4, .usage = 3}),
                    XN_INVALID_ARGUMENT, "usage");
    assert_not_made(xn_target_create(device, &(xn_target_desc){.width = 4, .height = 4, .depth_format = 4}),
                    XN_INVALID_ARGUMENT, "depth_format");
    assert_fails(xn_set_target(device, solid_texture(4, 4, RED)), XN_INVALID_ARGUMENT, "target");
    assert_int_equal(xn_get_target(device).id, XN_BACK_BUFFER.id);
}

static void paint_where_stencil_is(const brush *brush, uint8_t value, xn_rect area, xn_color color,
                                   float depth) {
    xn_depth_stencil_state state = XN_DEPTH_DEFAULT;
    state.stencil_enable = true;
    state.stencil.function = XN_COMPARE_EQUAL;
    state.reference_stencil = value;
    xn_set_depth_stencil_state(test_device(), &state);
    paint_at_depth(brush, area, color, depth);
}

TEST_BRUSHES(each_depth_format_has_the_planes_and_the_precision_asked_for) {
    /* Whether these show: a pixel behind, one behind by under 16 bits, and one that fails the stencil. */
    const char *expected[] = {"GGG", "RGG", "RRG", "RRR"};
    require_capability(XN_CAP_STENCIL_BUFFER);
    for (xn_depth_format format = XN_DEPTH_FORMAT_NONE; format <= XN_DEPTH_FORMAT_24_STENCIL_8; format++) {
        in_case("depth format %u", format);
        xn_texture target = target_of((xn_target_desc){.depth_format = format});
        assert_int_equal(xn_texture_get_info(device, target).depth_format, format);
        xn_set_target(device, target);
        paint_where_stencil_is(brush, 0, EVERYWHERE, RED, 0.25f);
        paint_where_stencil_is(brush, 0, RECT(0, 0, 1, 1), GREEN, 0.26f);
        paint_where_stencil_is(brush, 0, RECT(1, 0, 1, 1), GREEN, 0.25f + 1e-6f);
        paint_where_stencil_is(brush, 1, RECT(2, 0, 1, 1), GREEN, 0);
        assert_art(leave_and_read(target), 0, 0, expected[format]);
    }
}

TEST_BRUSHES(binding_resets_the_viewport_and_a_smaller_one_then_applies) {
    xn_texture target = target_of((xn_target_desc){.width = 40, .height = 12});
    set_viewport_and_scissor(RECT(1, 1, 2, 2));
    xn_set_target(device, target);
    assert_int_equal(xn_get_target(device).id, target.id);
    assert_viewport_and_scissor(RECT(0, 0, 40, 12));
    xn_set_viewport(device, (xn_viewport){30, 2, 6, 4, 0, 1});
    paint(brush, RECT(1, 1, 50, 50), RED);
    assert_only(leave_and_read(target), RECT(31, 3, 5, 3), RED);
    assert_viewport_and_scissor(EVERYWHERE);
    assert_all(screen(), BLACK);
}

TEST_BRUSHES(binding_what_is_bound_does_nothing) {
    xn_texture target = target_of((xn_target_desc){0});
    xn_set_target(device, target);
    set_viewport_and_scissor(RECT(1, 1, 2, 2));
    paint(brush, RECT(0, 0, 1, 2), RED);
    uint64_t passes = xn_device_get_stats(device).passes;
    xn_set_target(device, target);
    assert_viewport_and_scissor(RECT(1, 1, 2, 2));
    paint(brush, RECT(1, 0, 1, 2), RED);
    assert_int_equal(xn_device_get_stats(device).passes, passes);
    assert_only(leave_and_read(target), RECT(1, 1, 2, 2), RED);
}

TEST_BRUSHES(binding_discards_or_keeps_every_plane_as_the_usage_says) {
    require_capability(XN_CAP_STENCIL_BUFFER);
    for (xn_target_usage usage = XN_DISCARD_CONTENTS; usage <= XN_PLATFORM_CONTENTS; usage++) {
        in_case("usage %u", usage);
        xn_texture target =
            target_of((xn_target_desc){.depth_format = XN_DEPTH_FORMAT_24_STENCIL_8, .usage = usage});
        xn_set_target(device, target);
        xn_clear_ex(device, XN_CLEAR_ALL, RED, 0.5f, 7);
        assert_all(leave_and_read(target), RED);
        xn_set_target(device, target);
        paint_where_stencil_is(brush, 0, RECT(1, 0, 1, 1), GREEN, 1);
        paint_where_stencil_is(brush, 7, RECT(2, 0, 1, 1), GREEN, 0.4f);
        paint_where_stencil_is(brush, 7, RECT(3, 0, 1, 1), GREEN, 0.6f);
        assert_art(leave_and_read(target), 0, 0, usage == XN_DISCARD_CONTENTS ? ".G.." : "RRGR");
    }
}

TEST(a_clear_after_a_discard_overrides_only_its_planes) {
    xn_texture target = target_of((xn_target_desc){.depth_format = XN_DEPTH_FORMAT_24});
    xn_set_target(device, target);
    xn_clear_ex(device, XN_CLEAR_DEPTH, RED, 0.5f, 0);
    assert_all(leave_and_read(target), BLACK);
}

TEST_WITH(an_xna_exact_device_discards_to_purple, .xna_exact = true) {
    xn_texture target = target_of((xn_target_desc){0});
    xn_set_target(device, target);
    assert_all(leave_and_read(target), RGBA(68, 34, 136, 255));
}

static picture screen_after_a_detour(xn_device *device) {
    xn_clear(device, RED);
    xn_set_target(device, preserved_target());
    xn_clear(device, GREEN);
    xn_set_target(device, XN_BACK_BUFFER);
    return screen();
}

TEST(the_back_buffer_is_preserved_by_default_and_after_a_resize) {
    assert_all(screen_after_a_detour(device), RED);
    xn_device_resize(device, 9, 9);
    assert_all(screen_after_a_detour(device), RED);
}

TEST(a_targets_pixels_survive_a_resize) {
    xn_texture target = target_of((xn_target_desc){0});
    xn_set_target(device, target);
    xn_clear(device, GREEN);
    xn_device_resize(device, 50, 40);
    assert_all(leave_and_read(target), GREEN);
    xn_device_resize(device, 9, 9);
    assert_all(picture_of(target), GREEN);
}

TEST_WITH(the_back_buffer_can_discard_each_time_it_is_bound, .discard_back_buffer = true) {
    assert_all(screen_after_a_detour(device), BLACK);
    xn_device_resize(device, 9, 9);
    assert_all(screen_after_a_detour(device), BLACK);
}

TEST_BRUSHES(leaving_a_target_rebuilds_its_mips_whatever_is_bound_next) {
    xn_texture drawn = target_of((xn_target_desc){.mipmaps = true});
    xn_texture cleared = target_of((xn_target_desc){.mipmaps = true});
    xn_set_target(device, drawn);
    paint(brush, RECT(0, 0, 8, 4), RED);
    xn_set_target(device, cleared);
    xn_clear(device, GREEN);
    assert_art(picture_of_level(drawn, 2), 0, 0, "RR/..");
    xn_set_target(device, XN_BACK_BUFFER);
    assert_all(picture_of_level(cleared, 3), GREEN);
    xn_set_sampler_state(device, 0, &XN_SAMPLER_POINT_CLAMP);
    paint_texture(brush, RECT(0, 0, 1, 1), drawn, NULL);
    assert_pixel_near(screen(), 0, 0, RGBA(128, 0, 0, 255), 1);
}

TEST_BRUSHES(a_target_is_top_row_first_when_drawn_read_written_and_sampled) {
    xn_texture target = target_of((xn_target_desc){.width = 2, .height = 3, .usage = XN_PRESERVE_CONTENTS});
    xn_texture_set_data(device, target, NULL, art_picture("WW/GY/WW").pixels, 24);
    xn_set_target(device, target);
    paint(brush, RECT(0, 0, 2, 1), RED);
    paint(brush, RECT(1, 2, 1, 1), BLUE);
    assert_art(leave_and_read(target), 0, 0, "RR/GY/WB");
    xn_set_sampler_state(device, 0, &XN_SAMPLER_POINT_CLAMP);
    paint_texture(brush, RECT(0, 0, 2, 3), target, NULL);
    assert_art(screen(), 0, 0, "RR/GY/WB");
}

TEST_BRUSHES(a_target_can_be_redrawn_after_it_was_sampled_in_the_same_frame) {
    xn_texture target = preserved_target();
    const xn_color colors[] = {RED, GREEN, BLUE};
    for (int i = 0; i < COUNT_OF(colors); i++) {
        xn_set_target(device, target);
        paint(brush, EVERYWHERE, colors[i]);
        xn_set_target(device, XN_BACK_BUFFER);
        paint_texture(brush, RECT(i, 0, 1, 1), target, NULL);
    }
    xn_texture_destroy(device, target);
    assert_art(screen(), 0, 0, "RGB.");
}

TEST(a_bound_target_cannot_be_sampled_read_written_destroyed_or_presented) {
    xn_texture target = preserved_target();
    picture texels = solid_picture(8, 8, RED);
    xn_set_target(device, target);
    xn_clear(device, GREEN);
    assert_fails(xn_texture_get_data(device, target, NULL, texels.pixels, 256), XN_INVALID_OPERATION,
                 "bound");
    assert_fails(xn_texture_set_data(device, target, NULL, texels.pixels, 256), XN_INVALID_OPERATION,
                 "bound");
    assert_fails(xn_texture_destroy(device, target), XN_INVALID_OPERATION, "bound");
    assert_fails(xn_present(device), XN_INVALID_OPERATION, "bound");

    xn_sprite_batch_begin(batch, &(xn_batch_desc){.sort = XN_SORT_IMMEDIATE});
    assert_fails(xn_draw(batch, target, VEC2(0, 0), RED), XN_INVALID_OPERATION, "bound");
    xn_sprite_batch_end(batch);
    xn_sprite_batch_begin(batch, NULL);
    xn_draw(batch, target, VEC2(0, 0), RED);
    assert_fails(xn_sprite_batch_end(batch), XN_INVALID_OPERATION, "bound");
    assert_ok(xn_sprite_batch_begin(batch, NULL));
    assert_all(leave_and_read(target), GREEN);
}

TEST_BRUSHES(a_bound_target_may_sit_in_a_slot_that_is_not_sampled) {
    xn_texture target = preserved_target();
    xn_set_texture(device, 1, target);
    paint_texture(brush, EVERYWHERE, target, NULL);
    xn_set_target(device, target);
    paint(brush, EVERYWHERE, GREEN);
    assert_all(leave_and_read(target), GREEN);
}

TEST(premultiplied_colour_leaves_an_opaque_target_opaque) {
    xn_texture target = preserved_target();
    xn_set_target(device, target);
    xn_clear(device, BLUE);
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, solid_texture(8, 8, RGBA(128, 0, 0, 128)), 0, 0);
    xn_sprite_batch_end(batch);
    assert_all(leave_and_read(target), RGBA(128, 0, 127, 255));
    xn_clear(device, WHITE);
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, target, 0, 0);
    xn_sprite_batch_end(batch);
    assert_area(screen(), RECT(0, 0, 8, 8), RGBA(128, 0, 127, 255));
}

TEST(an_open_batch_survives_another_that_draws_to_a_target) {
    xn_texture target = preserved_target(), red = solid_texture(1, 1, RED);
    xn_matrix camera = {{{4, 0, 0, 0}, {0, 4, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.transform = &camera});
    xn_draw_at(batch, red, 1, 1);

    xn_texture previous = xn_get_target(device);
    xn_set_target(device, target);
    xn_sprite_batch *inner = xn_sprite_batch_create(device);
    xn_sprite_batch_begin(inner, NULL);
    xn_draw_at(inner, solid_texture(1, 1, GREEN), 1, 1);
    xn_sprite_batch_end(inner);
    xn_set_target(device, previous);

    xn_draw_at(batch, red, 2, 1);
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(4, 4, 8, 4), RED);
    assert_art(picture_of(target), 0, 0, "_____/_G___/_____/_____/_____");
}

TEST(a_deferred_batch_lands_on_what_is_bound_at_its_end) {
    xn_texture target = target_of((xn_target_desc){0});
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, solid_texture(2, 2, RED), 1, 1);
    xn_set_target(device, target);
    xn_sprite_batch_end(batch);
    assert_only(leave_and_read(target), RECT(1, 1, 2, 2), RED);
    assert_all(screen(), BLACK);
}

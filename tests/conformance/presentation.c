/* Logical and physical sizes, the presentation modes, and what reaches the window. */
#include <string.h>

#include "brush.h"

static xn_presentation_info applied(void) { return xn_device_get_presentation(test_device()); }

static void assert_rect(xn_rect actual, xn_rect expected) {
    assert_memory_equal(&actual, &expected, sizeof actual);
}

TEST_WITH(each_mode_places_800x480_on_1920x1080, .width = 1920, .height = 1080, .virtual_width = 800,
          .virtual_height = 480) {
    const struct {
        xn_presentation_mode mode;
        xn_rect destination;
        int logical_width, buffer_width, buffer_height;
    } cases[] = {{XN_PRESENT_LETTERBOX, {60, 0, 1800, 1080}, 800, 1800, 1080},
                 {XN_PRESENT_OVERSCAN, {0, -36, 1920, 1152}, 800, 1920, 1152},
                 {XN_PRESENT_STRETCH, {0, 0, 1920, 1080}, 800, 1920, 1080},
                 {XN_PRESENT_FIXED_HEIGHT, {0, 0, 1920, 1080}, 853, 1920, 1080},
                 {XN_PRESENT_NATIVE_BACK_BUFFER, {0, 0, 800, 480}, 800, 800, 480},
                 {XN_PRESENT_INTEGER_SCALE, {160, 60, 1600, 960}, 800, 800, 480}};
    assert_int_equal(applied().mode, XN_PRESENT_LETTERBOX);
    assert_true(xn_vec2_equal(xn_window_to_logical(device, VEC2(960, 540)), VEC2(400, 240)));
    assert_true(xn_window_to_logical(device, VEC2(30, 540)).x < 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        in_case("mode %d", cases[i].mode);
        assert_ok(xn_device_set_virtual_size(device, 800, 480, cases[i].mode));
        xn_rect area = cases[i].destination;
        xn_texture_info buffer = xn_texture_get_info(device, XN_BACK_BUFFER);
        assert_rect(applied().destination, area);
        assert_true(buffer.width == cases[i].buffer_width && buffer.height == cases[i].buffer_height);
        assert_int_equal(xn_device_get_info(device).width, cases[i].logical_width);
        assert_viewport_and_scissor(RECT(0, 0, cases[i].logical_width, 480));
        xn_vec2 logical = {(float)cases[i].logical_width, 480},
                corner = {(float)(area.x + area.width), (float)(area.y + area.height)};
        assert_true(xn_vec2_equal(xn_logical_to_window(device, logical), corner));
        assert_true(xn_vec2_equal(xn_window_to_logical(device, corner), logical));
    }
}

TEST_BRUSHES_WITH(the_scissor_is_logical_on_the_back_buffer_only, .width = 120, .height = 115,
                  .display_scale = 2) {
    assert_true(applied().logical_width == 120 && applied().window_width == 240 &&
                applied().back_buffer_height == 230);
    enable_scissor_test();
    xn_set_scissor(device, RECT(10, 10, 100, 100));
    paint(brush, RECT(0, 0, 120, 115), RED);
    assert_only(screen(), RECT(20, 20, 200, 200), RED);

    require_targets();
    xn_texture target = xn_target_create(device, &(xn_target_desc){.width = 240, .height = 230});
    xn_set_target(device, target);
    xn_set_scissor(device, RECT(10, 10, 100, 100));
    paint(brush, RECT(0, 0, 240, 230), RED);
    xn_set_target(device, XN_BACK_BUFFER);
    assert_only(picture_of(target), RECT(10, 10, 100, 100), RED);
    assert_viewport_and_scissor(RECT(0, 0, 120, 115));
}

TEST_BRUSHES_WITH(the_viewport_is_logical, .width = 48, .height = 32, .virtual_width = 16,
                  .virtual_height = 16, .presentation_mode = XN_PRESENT_STRETCH) {
    assert_fails(xn_set_viewport(device, (xn_viewport){0, 0, 17, 16, 0, 1}), XN_INVALID_ARGUMENT, "16x16");
    xn_set_viewport(device, (xn_viewport){4, 2, 8, 8, 0, 1});
    paint(brush, RECT(1, 1, 20, 2), GREEN);
    assert_only(screen(), RECT(15, 6, 21, 4), GREEN);
}

static void draw_half_size(xn_sprite_batch *batch, xn_texture texture) {
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_ex(batch, texture, VEC2(1.5f, 1), VEC2(0.5f, 0.5f), WHITE, NULL);
    xn_sprite_batch_end(batch);
}

TEST_WITH(sprites_keep_the_detail_of_physical_pixels, .display_scale = 2) {
    draw_half_size(batch, art_texture("RG/BW"));
    assert_art(screen(), 2, 2, ".RG./.BW.");
}

TEST_WITH(xna_pixel_centres_shift_no_scaled_sprite, .display_scale = 2, .xna_exact = true) {
    draw_half_size(batch, art_texture("RG/BW"));
    assert_art(screen(), 2, 2, ".RG./.BW.");
}

TEST_BRUSHES(a_minimised_window_keeps_its_size_and_draws_on) {
    assert_ok(xn_device_resize(device, 64, 36));
    assert_ok(xn_device_resize(device, 0, 0));
    assert_true(applied().minimized && applied().window_width == 64);
    assert_viewport_and_scissor(RECT(0, 0, 64, 36));
    paint(brush, RECT(60, 30, 4, 6), RED);
    assert_ok(xn_present(device));
    assert_ok(xn_device_resize(device, 64, 36));
    assert_false(applied().minimized);
    assert_only(screen(), RECT(60, 30, 4, 6), RED);
}

TEST(a_target_and_its_viewport_outlast_every_change_to_the_window) {
    require_targets();
    xn_texture target = xn_target_create(device, &(xn_target_desc){.width = 4, .height = 4});
    xn_set_target(device, target);
    xn_clear(device, GREEN);
    xn_device_resize(device, 50, 40), xn_device_resize(device, 0, 0), xn_device_resize(device, 60, 40);
    xn_device_set_display_scale(device, 2), xn_device_set_full_screen(device, true);
    assert_viewport_and_scissor(RECT(0, 0, 4, 4));
    xn_set_target(device, XN_BACK_BUFFER);
    assert_viewport_and_scissor(RECT(0, 0, 30, 20));
    assert_all(picture_of(target), GREEN);
    assert_false(xn_texture_get_info(device, target).content_lost);
}

TEST(what_is_not_honoured_shows_in_the_applied_values) {
    assert_ok(xn_device_set_back_buffer_format(device, XN_FORMAT_DXT1, XN_DEPTH_FORMAT_16, 7));
    assert_ok(xn_device_set_full_screen(device, true));
    assert_ok(xn_device_set_swap_interval(device, 2));
    assert_true(applied().format == XN_FORMAT_COLOR && !applied().full_screen &&
                applied().swap_interval == 0);
    assert_int_equal(applied().samples, xn_device_supports(device, XN_CAP_MULTISAMPLE_ANTIALIASING) ? 4 : 0);
    assert_int_equal(applied().depth_format, xn_device_supports(device, XN_CAP_DEPTH_STENCIL_BUFFER)
                                                 ? XN_DEPTH_FORMAT_16
                                                 : XN_DEPTH_FORMAT_NONE);
    xn_clear(device, CYAN);
    assert_all(screen(), CYAN);
    xn_device_set_back_buffer_format(device, XN_FORMAT_RGBA1010102, XN_DEPTH_FORMAT_NONE, 0);
    assert_int_equal(applied().format == XN_FORMAT_RGBA1010102,
                     xn_device_supports_format(device, XN_FORMAT_RGBA1010102, XN_USE_TARGET));
}

TEST(a_bad_presentation_request_changes_nothing) {
    xn_clear(device, RED);
    assert_fails(xn_device_set_virtual_size(device, 0, 8, 0), XN_INVALID_ARGUMENT, "virtual");
    assert_fails(xn_device_set_virtual_size(device, 8, 1 << 20, 0), XN_NOT_SUPPORTED, "limit");
    assert_fails(xn_device_set_virtual_size(device, 8, 8, 99), XN_INVALID_ARGUMENT, "mode 99");
    assert_fails(xn_device_set_display_scale(device, __builtin_nanf("")), XN_INVALID_ARGUMENT, "scale");
    assert_fails(xn_device_set_swap_interval(device, 3), XN_INVALID_ARGUMENT, "interval");
    assert_fails(xn_device_set_back_buffer_format(device, 99, 0, 0), XN_INVALID_ARGUMENT, "format 99");
    assert_fails(xn_device_set_surface(device, &(xn_surface){0}), XN_INVALID_OPERATION, "without a surface");
    assert_viewport_and_scissor(EVERYWHERE);
    assert_all(screen(), RED);
}

static bool keep_frame(void *user, const void *pixels, int width, int height, size_t pitch) {
    picture *shown = user;
    *shown = solid_picture(width, height, BLACK);
    for (int y = 0; y < height; y++)
        memcpy(pixel_at(*shown, 0, y), (const char *)pixels + (size_t)y * pitch, (size_t)width * 4);
    for (int i = 0; i < width * height; i++) shown->pixels[i].a = 255;
    return true;
}

TEST(a_window_of_the_programs_own_shows_each_mode) {
    static const xn_pixel_service service = {keep_frame};
    static const char *const expected[] = {
        "..RRGG../..RRGG../..BBWW../..BBWW..", "RRRRGGGG/RRRRGGGG/BBBBWWWW/BBBBWWWW",
        "RRRRGGGG/RRRRGGGG/BBBBWWWW/BBBBWWWW", "RG....../BW....../......../........",
        "RRGG..../RRGG..../BBWW..../BBWW....", "..RRGG../..RRGG../..BBWW../..BBWW.."};
    if (test_renderer()->window_kind != XN_WINDOW_PLAIN) skip_because("does not draw into plain windows");
    picture shown;
    xn_device *windowed = another_device((xn_device_desc){
        .surface = &(xn_surface){.user = &shown, .pixels = &service, .width = 8, .height = 4}});
    xn_sprite_batch *sprites = xn_sprite_batch_create(windowed);
    xn_texture art = texture_on(windowed, art_picture("RG/BW"));
    for (int mode = 0; mode < COUNT_OF(expected); mode++) {
        in_case("mode %d", mode);
        xn_device_set_virtual_size(windowed, 2, 2, (xn_presentation_mode)mode);
        xn_clear(windowed, BLACK);
        xn_sprite_batch_begin(sprites, &(xn_batch_desc){.sampler = &XN_SAMPLER_POINT_CLAMP});
        xn_draw_at(sprites, art, 0, 0);
        xn_sprite_batch_end(sprites);
        xn_present(windowed);
        assert_picture(shown, art_picture(expected[mode]), 0);
    }
    xn_device_resize(windowed, 1, 1); /* too small for whole pixels, so they are averaged */
    xn_present(windowed);
    assert_all_near(shown, RGBA(128, 128, 128, 255), 1);
    shown.width = 0;
    xn_device_resize(windowed, 0, 0);
    xn_present(windowed);
    assert_int_equal(shown.width, 0);
}

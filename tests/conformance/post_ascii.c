/* The ASCII effect, with shaders and by readback. */
#include "post_support.h"

static xn_effect ascii_effect(int width, int height, xn_ascii_mode mode) {
    if (!xn_device_supports(test_device(), XN_CAP_CUSTOM_EFFECTS)) require_readback();
    return xn_ascii_effect_create(test_device(), &(xn_ascii_settings){width, height, mode});
}

static const char PLUS[] = "...WW.../...WW.../...WW.../.WWWWWW./...WW.../...WW.../...WW.../........";

static picture plus_in(xn_color ink, xn_color paper) {
    picture plus = art_picture(PLUS);
    for (int i = 0; i < 64; i++) plus.pixels[i] = plus.pixels[i].r ? ink : paper;
    return plus;
}

TEST(ascii_inks_with_the_mean_over_a_quarter_of_it) {
    xn_effect effect = ascii_effect(1, 1, XN_ASCII_BLACK_WHITE);
    xn_ascii_effect_set(device, effect, NULL);
    picture source = solid_picture(8, 8, RGBA(250, 0, 80, 255));
    fill_picture(source, RECT(0, 4, 8, 4), RGBA(150, 200, 0, 255));
    picture result = post_picture(effect, source);
    assert_pixel(result, 0, 2, RGBA(200, 100, 40, 255));
    assert_pixel(result, 0, 0, RGBA(50, 25, 10, 255));
    assert_picture(post_picture(effect, solid_picture(8, 8, GRAY(128))), plus_in(GRAY(128), GRAY(32)), 0);
}

TEST(luma_picks_among_ten_glyphs_of_growing_ink) {
    require_readback();
    xn_effect effect = ascii_effect(8, 8, XN_ASCII_BLACK_WHITE);
    assert_art(post_picture(effect, solid_picture(8, 8, GRAY(128))), 0, 0, PLUS);
    int ink[10];
    for (int glyph = 0; glyph < 10; glyph++) {
        picture result = post_picture(effect, solid_picture(8, 8, GRAY((uint8_t)(glyph * 255 / 9))));
        ink[glyph] = count_pixels(result, WHITE);
        assert_int_equal(count_pixels(result, BLACK), 64 - ink[glyph]);
        assert_true(glyph ? ink[glyph] > ink[glyph - 1] : !ink[glyph]);
    }
    picture colors = opaque_noise(32, 32, 6);
    for (int i = 0; i < 256; i++) colors.pixels[i] = GRAY((uint8_t)i);
    colors.pixels[256] = RGBA(0, 204, 68, 255); /* exactly between two glyphs */
    xn_device_resize(device, 256, 256);
    xn_post_draw(device, texture_of(colors), ascii_effect(1, 1, XN_ASCII_BLACK_WHITE), NULL);
    picture result = screen();
    for (int i = 0; i < 32 * 32; i++) {
        xn_color c = colors.pixels[i];
        int count = 0;
        for (int dot = 0; dot < 64; dot++)
            count += pixel_at(result, i % 32 * 8 + dot % 8, i / 32 * 8 + dot / 8)->r / 255;
        assert_int_equal(count, ink[((299 * c.r + 587 * c.g + 114 * c.b) * 9 + 127500) / 255000]);
    }
}

TEST(the_grid_rounds_up_and_edge_cells_average_real_pixels) {
    xn_effect effect = ascii_effect(8, 8, XN_ASCII_COLOR);
    picture source = solid_picture(100, 50, BLACK);
    xn_ascii_grid grid = xn_ascii_effect_get_grid(device, effect, texture_of(source));
    assert_int_equal(grid.columns, 13);
    assert_int_equal(grid.rows, 7);
    fill_picture(source, RECT(96, 48, 3, 2), GRAY(160));
    fill_picture(source, RECT(99, 48, 1, 2), GRAY(32));
    picture expected = solid_picture(100, 50, BLACK);
    fill_picture(expected, RECT(96, 48, 3, 2), GRAY(32));
    fill_picture(expected, RECT(99, 48, 1, 2), GRAY(128));
    assert_picture(post_picture(effect, source), expected, 0);
}

TEST(the_largest_cell_averages_all_its_pixels) {
    enum { CELL = XN_MAX_ASCII_CELL_SIDE };
    picture source = solid_picture(CELL, CELL, GRAY(129));
    fill_picture(source, RECT(0, CELL - 2, CELL, 2), GRAY(9));
    xn_post_draw(device, texture_of(source), ascii_effect(CELL, CELL, XN_ASCII_COLOR),
                 &(xn_post_options){.destination = &RECT(0, 0, 8, 8)});
    assert_part(screen(), 0, 0, plus_in(GRAY(128), GRAY(32)), 0);
}

TEST_WITH(ascii_leaves_the_rest_of_the_target_alone, .discard_back_buffer = true) {
    xn_effect effect = ascii_effect(8, 8, XN_ASCII_BLACK_WHITE);
    xn_clear(device, RED);
    xn_set_viewport(device, (xn_viewport){3, 5, 8, 8, 0, 1});
    xn_post_draw(device, solid_texture(8, 8, GRAY(128)), effect, NULL);
    xn_set_viewport(device, (xn_viewport){10, 10, 20, 20, 0, 1});
    xn_post_draw(device, solid_texture(8, 8, GRAY(128)), effect,
                 &(xn_post_options){.destination = &RECT(7, 4, 8, 8)});
    picture result = screen();
    assert_art(result, 3, 5, PLUS);
    assert_art(result, 17, 14, PLUS);
    if (result.pixels) assert_int_equal(count_pixels(result, RED), SIDE * SIDE - 2 * 64);
}

TEST(ascii_keeps_each_cells_mean_alpha) {
    xn_effect effect = ascii_effect(8, 8, XN_ASCII_COLOR);
    assert_all(post_picture(effect, solid_picture(8, 8, CLEAR)), CLEAR);
    picture source = solid_picture(8, 8, RGBA(128, 128, 128, 200));
    assert_picture(post_picture(effect, source), plus_in(RGBA(128, 128, 128, 200), RGBA(32, 32, 32, 200)), 0);
    assert_picture(post_picture(ascii_effect(8, 8, XN_ASCII_BLACK_WHITE), source),
                   plus_in(RGBA(200, 200, 200, 200), RGBA(0, 0, 0, 200)), 0);
}

TEST(bad_ascii_settings_and_a_batch_are_refused) {
    xn_effect effect = ascii_effect(3, 5, XN_ASCII_BLACK_WHITE);
    assert_fails(xn_ascii_effect_set(device, effect, &(xn_ascii_settings){0, 8, 0}), XN_INVALID_ARGUMENT,
                 "0x8");
    assert_fails(xn_ascii_effect_set(device, effect, &(xn_ascii_settings){8, 241, 0}), XN_INVALID_ARGUMENT,
                 "240");
    assert_not_made(xn_ascii_effect_create(device, &(xn_ascii_settings){8, 8, 2}), XN_INVALID_ARGUMENT,
                    "mode 2");
    xn_ascii_settings settings;
    xn_ascii_effect_get(device, xn_effect_clone(device, effect), &settings);
    assert_memory_equal(&settings, (&(xn_ascii_settings){3, 5, XN_ASCII_BLACK_WHITE}), sizeof settings);
    assert_fails(xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = effect}), XN_INVALID_ARGUMENT,
                 "xn_post_draw");
}

/* ---- Renderers that lack something ---- */

typedef struct reduced_renderer {
    xn_renderer_desc desc;
    xn_renderer_functions functions;
} reduced_renderer;

static xn_device *device_without(const xn_renderer_desc *whole, bool shaders, bool readback) {
    reduced_renderer *reduced = scratch(sizeof *reduced);
    *reduced = (reduced_renderer){*whole, *whole->functions};
    reduced->desc.name = "reduced";
    reduced->desc.id = 1001;
    reduced->desc.functions = &reduced->functions;
    if (shaders) reduced->functions.create_shader = NULL;
    if (readback) reduced->functions.read_buffer = NULL;
    return another_device((xn_device_desc){.custom_renderer = &reduced->desc, .width = 90, .height = 70});
}

static const xn_renderer_desc *software(void) {
    const xn_renderer_desc *found = xn_renderer_find("software");
    if (!found) skip_because("was built without the software renderer");
    return found;
}

static picture draw_noise(xn_device *device, const xn_ascii_settings *settings, const xn_rect *destination) {
    xn_texture source = texture_on(device, premultiplied_noise(45, 175, 7));
    xn_clear(device, BLUE);
    xn_effect effect = xn_ascii_effect_create(device, settings);
    xn_post_draw(device, source, effect, &(xn_post_options){.destination = destination});
    return read_picture(HERE, device, XN_BACK_BUFFER, 0);
}

TEST_WITH(without_shaders_ascii_gives_the_same_bytes, .width = 90, .height = 70) {
    require_readback();
    xn_device *flat = device_without(software(), true, false);
    assert_false(xn_device_supports(flat, XN_CAP_CUSTOM_EFFECTS));
    const xn_ascii_settings settings[] = {{8, 8, 0}, {8, 8, 1}, {1, 1, 0},  {2, 1, 1},
                                          {4, 4, 0}, {3, 7, 0}, {99, 20, 0}};
    const xn_rect areas[] = {
        {0, -120, 45, 175}, {0, 0, 90, 70}, {7, 3, 61, 53}, {-300, -77, 1000, 500}, {95, 0, 9, 9}};
    for (int i = 0; i < COUNT_OF(settings); i++)
        for (int j = 0; j < COUNT_OF(areas); j++) {
            in_case("settings %d, area %d", i, j);
            assert_picture(draw_noise(device, &settings[i], &areas[j]),
                           draw_noise(flat, &settings[i], &areas[j]), 0);
        }
}

TEST(with_shaders_ascii_needs_no_readback) {
    xn_device *blind = device_without(software(), false, true);
    xn_texture source = xn_texture_create(blind, &(xn_texture_desc){.width = 8, .height = 8});
    assert_ok(xn_post_draw(blind, source, xn_ascii_effect_create(blind, NULL), NULL));
    assert_ok(xn_device_finish(blind));
}

TEST(post_effects_are_refused_where_they_cannot_run) {
    xn_device *bare = device_without(software(), true, true);
    assert_not_made(xn_ascii_effect_create(bare, NULL), XN_NOT_SUPPORTED, "neither effects nor readback");
    assert_not_made(xn_crt_effect_create(bare, NULL), XN_NOT_SUPPORTED, "CustomEffects");
    assert_not_made(xn_color_depth_effect_create(bare, NULL), XN_NOT_SUPPORTED, "CustomEffects");
    assert_not_made(xn_color_matrix_effect_create(bare, NULL), XN_NOT_SUPPORTED, "CustomEffects");
}

TEST(without_shaders_ascii_reads_other_formats_and_its_own_result) {
    require_readback();
    xn_device *flat = device_without(software(), true, false);
    const uint16_t red = 0xf800;
    xn_texture source = xn_texture_create(
        flat,
        &(xn_texture_desc){.width = 1, .height = 1, .format = XN_FORMAT_BGR565, .pixels = &red, .size = 2});
    xn_effect effect = xn_ascii_effect_create(flat, &(xn_ascii_settings){1, 1, XN_ASCII_COLOR});
    xn_post_chain *chain = xn_post_chain_create(flat, NULL);
    xn_post_options glyph = {.destination = &RECT(0, 0, 8, 8)};
    xn_post_chain_draw(chain, source, &effect, 1, &glyph);
    assert_pixel(read_picture(HERE, flat, XN_BACK_BUFFER, 0), 3, 3, RED);
    /* The first leaves the ink at the middle of its glyph in its one pixel. */
    xn_post_chain_draw(chain, source, (xn_effect[]){effect, effect}, 2, &glyph);
    assert_pixel(read_picture(HERE, flat, XN_BACK_BUFFER, 0), 0, 0, RGBA(64, 0, 0, 255));
}

TEST_WITH(ascii_is_placed_in_logical_units_and_drawn_in_pixels, .display_scale = 2) {
    xn_effect effect = ascii_effect(8, 8, XN_ASCII_BLACK_WHITE);
    xn_set_viewport(device, (xn_viewport){3, 2, 20, 20, 0, 1});
    xn_post_draw(device, solid_texture(8, 8, GRAY(128)), effect,
                 &(xn_post_options){.destination = &RECT(1, 5, 4, 4)});
    assert_art(screen(), 8, 14, PLUS);
}

/* The colour depth effect, against its rules in whole numbers. */
#include "post_support.h"

static xn_effect depth_effect(xn_color_depth mode, xn_dither dither) {
    require_capability(XN_CAP_CUSTOM_EFFECTS);
    return xn_color_depth_effect_create(test_device(), &(xn_color_depth_settings){mode, dither});
}

static picture reduced(xn_color_depth mode, xn_dither dither, xn_color color) {
    return post_picture(depth_effect(mode, dither), solid_picture(8, 8, color));
}

/* Each matrix is four copies of the one of half its side. */
static int bayer(int side, int x, int y) {
    static const int quarters[2][2] = {{0, 2}, {3, 1}};
    int entry = 0;
    for (int bit = 1; bit < side; bit *= 2) entry = entry * 4 + quarters[y / bit % 2][x / bit % 2];
    return entry;
}

/* The threshold, in 128ths. */
static int threshold(xn_dither dither, int x, int y) {
    int side = dither == XN_DITHER_BAYER_8X8 ? 8 : dither == XN_DITHER_BAYER_4X4 ? 4 : 1;
    return (2 * bayer(side, x, y) + 1) * 64 / (side * side) - 64;
}

static uint8_t share(int64_t part, int64_t whole, int of) {
    return (uint8_t)((2 * part * of + whole) / (2 * whole));
}

static uint8_t rounded(int64_t value, int64_t full, int levels, int t, int alpha) {
    return share((value * (levels - 1) * 128 + (t + 64) * full) / (128 * full), levels - 1, alpha);
}

/* The dark mixes, brown and then the bright mixes; the earlier wins a tie. */
static int list_palette(xn_color_depth mode, xn_color *palette) {
    int count = 0;
    for (int i = 0; mode == XN_PALETTE_256 && i < 216; i++)
        palette[count++] =
            RGBA((uint8_t)(i / 36 * 51), (uint8_t)(i / 6 % 6 * 51), (uint8_t)(i % 6 * 51), 255);
    for (int i = 0; mode == XN_PALETTE_16 && i < 16; i++) {
        uint8_t low = i < 8 ? 0 : 85, high = low + 170;
        if (i == 8) palette[count++] = RGBA(170, 85, 0, 255);
        if (i != 6) palette[count++] = RGBA(i & 4 ? high : low, i & 2 ? high : low, i & 1 ? high : low, 255);
    }
    return count;
}

static int64_t squared_gap(int value, int t, int entry) {
    int64_t gap = (value - entry) * 2048 + t * 255;
    return gap * gap;
}

static xn_color nearest(xn_color_depth mode, xn_color c, int t) {
    xn_color palette[216], best = BLACK;
    int64_t least = INT64_MAX;
    for (int i = 0, count = list_palette(mode, palette); i < count; i++) {
        int64_t distance = squared_gap(c.r, t, palette[i].r) + squared_gap(c.g, t, palette[i].g) +
                           squared_gap(c.b, t, palette[i].b);
        if (distance < least) least = distance, best = palette[i];
    }
    return RGBA(share(best.r, 255, c.a), share(best.g, 255, c.a), share(best.b, 255, c.a), c.a);
}

static xn_color expected_color(xn_color_depth mode, xn_color c, int t) {
    static const int levels[][3] = {{32, 64, 32}, {8, 8, 4}, {16}, {4}, {2}};
    if (!c.a) return CLEAR;
    c = RGBA(share(c.r, c.a, 255), share(c.g, c.a, 255), share(c.b, c.a, 255), c.a);
    if (mode >= XN_PALETTE_256) return nearest(mode, c, t);
    const int *count = levels[mode];
    if (mode <= XN_COLOR_8_BIT)
        return RGBA(rounded(c.r, 255, count[0], t, c.a), rounded(c.g, 255, count[1], t, c.a),
                    rounded(c.b, 255, count[2], t, c.a), c.a);
    uint8_t gray = rounded(299 * c.r + 587 * c.g + 114 * c.b, 255000, count[0], t, c.a);
    return RGBA(gray, gray, gray, c.a);
}

static void assert_every_mode(picture source) {
    xn_effect effect = depth_effect(XN_COLOR_16_BIT, XN_DITHER_NONE);
    picture expected = solid_picture(source.width, source.height, CLEAR);
    for (xn_color_depth mode = 0; mode <= XN_PALETTE_16; mode++)
        for (xn_dither dither = 0; dither <= XN_DITHER_BAYER_8X8; dither++) {
            in_case("mode %d, dither %d", mode, dither);
            xn_color_depth_effect_set(test_device(), effect, &(xn_color_depth_settings){mode, dither});
            for (int y = 0; y < source.height; y++)
                for (int x = 0; x < source.width; x++)
                    *pixel_at(expected, x, y) =
                        expected_color(mode, *pixel_at(source, x, y), threshold(dither, x, y));
            assert_picture(post_picture(effect, source), expected, 0);
        }
}

TEST(every_mode_and_dither_gives_exactly_its_rule) { assert_every_mode(opaque_noise(125, 99, 1)); }

TEST(every_gray_meets_every_threshold) {
    picture ramp = solid_picture(128, 128, BLACK);
    for (int i = 0; i < 256; i++) fill_picture(ramp, RECT(i % 16 * 8, i / 16 * 8, 8, 8), GRAY((uint8_t)i));
    assert_every_mode(ramp);
}

TEST(color_depth_works_on_straight_color_and_keeps_alpha) {
    assert_every_mode(premultiplied_noise(64, 61, 2));
    assert_all(reduced(XN_GRAYSCALE_1_BIT, XN_DITHER_NONE, RGBA(100, 100, 100, 128)),
               RGBA(128, 128, 128, 128));
    assert_all(reduced(XN_PALETTE_16, XN_DITHER_BAYER_8X8, CLEAR), CLEAR);
}

TEST(a_luma_of_exactly_one_half_rounds_up) {
    /* 0.587 * 204 + 0.114 * 68 is 127.5. */
    assert_all(reduced(XN_GRAYSCALE_1_BIT, XN_DITHER_NONE, RGBA(0, 204, 68, 255)), WHITE);
    assert_all(reduced(XN_GRAYSCALE_4_BIT, XN_DITHER_NONE, RGBA(0, 204, 68, 255)), GRAY(136));
}

TEST(color_depth_gives_the_documented_colors) {
    assert_all(reduced(XN_COLOR_8_BIT, XN_DITHER_NONE, GRAY(100)), RGBA(109, 109, 85, 255));
    assert_all(reduced(XN_GRAYSCALE_1_BIT, XN_DITHER_NONE, GRAY(127)), BLACK);
    assert_all(reduced(XN_GRAYSCALE_1_BIT, XN_DITHER_NONE, GRAY(128)), WHITE);
    assert_all(reduced(XN_PALETTE_16, XN_DITHER_NONE, RGBA(200, 90, 10, 255)), RGBA(170, 85, 0, 255));
    assert_all(post_picture(xn_color_depth_effect_create(device, NULL), solid_picture(8, 8, GRAY(100))),
               RGBA(99, 101, 99, 255));
}

TEST(dither_follows_the_targets_pixels_from_the_top) {
    static const int top_of_4[] = {0, 8, 2, 10}, top_of_8[] = {0, 32, 8, 40, 2, 34, 10, 42};
    for (int x = 0; x < 8; x++) {
        assert_int_equal(bayer(4, x % 4, 0), top_of_4[x % 4]);
        assert_int_equal(bayer(8, x, 0), top_of_8[x]);
    }
    xn_effect effect = depth_effect(XN_GRAYSCALE_1_BIT, XN_DITHER_BAYER_4X4);
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.effect = effect});
    xn_draw_at(batch, solid_texture(4, 4, GRAY(128)), 0, 0);
    xn_draw(batch, solid_texture(4, 4, WHITE), VEC2(5, 0), GRAY(128));
    xn_sprite_batch_end(batch);
    assert_art(screen(), 0, 0, ".W.W.W.W./W.W...W.W/.W.W.W.W./W.W...W.W");
}

TEST(bad_color_depth_settings_change_nothing) {
    xn_effect effect = depth_effect(XN_PALETTE_16, XN_DITHER_BAYER_8X8);
    assert_fails(xn_color_depth_effect_set(device, effect, &(xn_color_depth_settings){.mode = 7}),
                 XN_INVALID_ARGUMENT, "mode 7");
    assert_fails(xn_color_depth_effect_set(device, effect, &(xn_color_depth_settings){.dither = 3}),
                 XN_INVALID_ARGUMENT, "dither 3");
    xn_color_depth_settings settings;
    xn_color_depth_effect_get(device, effect, &settings);
    assert_int_equal(settings.mode, XN_PALETTE_16);
    assert_int_equal(settings.dither, XN_DITHER_BAYER_8X8);
}

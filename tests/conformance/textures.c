/* Making textures, and writing and reading their texels. */
#include <limits.h>

#include "brush.h"

static xn_texture mipmapped(int width, int height) {
    return xn_texture_create(test_device(),
                             &(xn_texture_desc){.width = width, .height = height, .mipmaps = true});
}

static void write_picture(xn_texture texture, int level, int x, int y, picture texels) {
    xn_texture_set_data(test_device(), texture,
                        &(xn_region){.level = level, .rect = &RECT(x, y, texels.width, texels.height)},
                        texels.pixels, xn_format_size(XN_FORMAT_COLOR, texels.width, texels.height));
}

TEST(a_texture_defaults_to_one_level_of_zeroed_color) {
    xn_texture_destroy(device, solid_texture(5, 3, RED));
    xn_device_finish(device);
    xn_texture texture = xn_texture_create(device, &(xn_texture_desc){.width = 5, .height = 3});
    xn_texture_info info = xn_texture_get_info(device, texture);
    assert_true(info.width == 5 && info.height == 3 && info.levels == 1 && !info.is_target);
    assert_int_equal(info.format, XN_FORMAT_COLOR);
    assert_all(picture_of(texture), CLEAR);
    assert_all(picture_of_level(mipmapped(8, 8), 2), CLEAR);
}

TEST(a_bad_texture_description_is_refused) {
    const struct {
        xn_texture_desc desc;
        const char *words;
    } cases[] = {{{.width = 0, .height = 1}, "0"},
                 {{.width = 1, .height = -3}, "-3"},
                 {{.width = 1, .height = 1, .format = XN_FORMAT_COUNT}, "format"},
                 {{.width = 1, .height = 1, .kind = 9}, "kind"},
                 {{.width = 2, .height = 2, .pixels = "four", .size = 4}, "16"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        in_case("description %d", i);
        assert_not_made(xn_texture_create(device, &cases[i].desc), XN_INVALID_ARGUMENT, cases[i].words);
    }
    assert_not_made(xn_texture_create(device, NULL), XN_INVALID_ARGUMENT, "desc");
}

TEST(a_texture_at_the_side_limit_works_and_one_texel_more_is_refused) {
    int side = (int)xn_device_limit(device, XN_LIMIT_TEXTURE_SIDE);
    picture texels = solid_picture(side, 1, RED);
    texels.pixels[side - 1] = GREEN;
    brush sprites = sprite_brush(batch);
    xn_set_sampler_state(device, 0, &XN_SAMPLER_POINT_CLAMP);
    paint_texture(&sprites, RECT(0, 0, 2, 1), texture_of(texels), &RECT(side - 2, 0, 2, 1));
    assert_art(screen(), 0, 0, "RG.");
    assert_not_made(xn_texture_create(device, &(xn_texture_desc){.width = 1, .height = side + 1}),
                    XN_NOT_SUPPORTED, "xn_texture_create");
    assert_not_made(xn_texture_create(device, &(xn_texture_desc){.width = INT_MAX, .height = INT_MAX}),
                    XN_NOT_SUPPORTED, "xn_texture_create");
}

TEST(a_mip_chain_halves_down_to_one_texel_and_every_level_has_storage) {
    assert_int_equal(xn_texture_get_info(device, mipmapped(1, 1)).levels, 1);
    assert_int_equal(xn_texture_get_info(device, mipmapped(2, 64)).levels, 7);
    xn_texture texture = mipmapped(100, 60);
    assert_int_equal(xn_texture_get_info(device, texture).levels, 7);
    const int sizes[][2] = {{100, 60}, {50, 30}, {25, 15}, {12, 7}, {6, 3}, {3, 1}, {1, 1}};
    picture levels[7];
    for (int level = 0; level < 7; level++) {
        levels[level] = noise_picture(sizes[level][0], sizes[level][1], (uint32_t)level);
        write_picture(texture, level, 0, 0, levels[level]);
    }
    for (int level = 0; level < 7; level++)
        assert_picture(picture_of_level(texture, level), levels[level], 0);
}

TEST(a_small_write_sends_its_bytes_and_leaves_the_rest) {
    xn_texture texture = solid_texture(1024, 1024, BLUE);
    uint64_t before = xn_device_get_stats(device).bytes_uploaded;
    write_picture(texture, 0, 700, 300, art_picture("RG/YW"));
    assert_int_equal(xn_device_get_stats(device).bytes_uploaded - before, 16);
    picture read = picture_of(texture);
    assert_art(read, 699, 299, "BBBB/BRGB/BYWB/BBBB");
    if (read.pixels) assert_int_equal(count_pixels(read, BLUE), 1024 * 1024 - 4);
}

TEST(a_rectangle_of_a_level_reads_back) {
    require_readback();
    xn_texture texture = mipmapped(8, 6);
    write_picture(texture, 1, 0, 0, art_picture("RRRR/RGBR/RYWC"));
    picture part = solid_picture(3, 2, CLEAR);
    xn_texture_get_data(device, texture, &(xn_region){.level = 1, .rect = &RECT(1, 1, 3, 2)}, part.pixels,
                        24);
    assert_art(part, 0, 0, "GBR/YWC");
}

TEST(a_bad_region_or_size_is_refused_and_changes_nothing) {
    xn_texture texture = mipmapped(4, 4);
    const struct {
        xn_region region;
        size_t size;
        const char *words;
    } cases[] = {{{.level = 3}, 4, "level"},
                 {{.level = -1}, 64, "level"},
                 {{.face = XN_FACE_NEGATIVE_X}, 64, "face"},
                 {{.rect = &RECT(3, 0, 2, 1)}, 8, "rect"},
                 {{.rect = &RECT(0, -1, 1, 2)}, 8, "rect"},
                 {{.rect = &RECT(2, 2, -1, -1)}, 4, "rect"},
                 {{.rect = &RECT(1, 0, INT_MAX, 1)}, 4, "rect"},
                 {{.level = 1, .rect = &RECT(0, 0, 3, 1)}, 12, "rect"},
                 {{0}, 63, "64"},
                 {{0}, 68, "64"}};
    picture data = solid_picture(5, 5, RED);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        in_case("region %d", i);
        assert_fails(xn_texture_set_data(device, texture, &cases[i].region, data.pixels, cases[i].size),
                     XN_INVALID_ARGUMENT, cases[i].words);
        assert_fails(xn_texture_get_data(device, texture, &cases[i].region, data.pixels, cases[i].size),
                     XN_INVALID_ARGUMENT, cases[i].words);
    }
    assert_fails(xn_texture_set_data(device, texture, NULL, NULL, 64), XN_INVALID_ARGUMENT, "data");
    assert_all(data, RED);
    assert_all(picture_of(texture), CLEAR);
}

TEST(writing_level_zero_leaves_the_others_until_mips_are_generated) {
    xn_texture texture = mipmapped(4, 2);
    write_picture(texture, 1, 0, 0, art_picture("GG"));
    write_picture(texture, 0, 0, 0, art_picture("RRB./RR.."));
    assert_all(picture_of_level(texture, 1), GREEN);
    assert_ok(xn_texture_generate_mips(device, texture));
    assert_pixel(picture_of_level(texture, 1), 0, 0, RED);
    assert_pixel_near(picture_of_level(texture, 1), 1, 0, RGBA(0, 0, 64, 255), 1);
    assert_all_near(picture_of_level(texture, 2), RGBA(128, 0, 32, 255), 1);
}

TEST_BRUSHES(each_draw_shows_the_texels_it_was_issued_with) {
    xn_texture texture = art_texture("WB");
    xn_set_sampler_state(device, 0, &XN_SAMPLER_POINT_CLAMP);
    for (int y = 0; y < SIDE; y++) {
        write_picture(texture, 0, 0, 0, art_picture(y % 2 ? "G" : "R"));
        paint_texture(brush, RECT(0, y, 2, 1), texture, NULL);
    }
    picture drawn = screen();
    for (int y = 0; y < SIDE; y += 2) assert_art(drawn, 0, y, "RB./GB.");
}

static void draw_red_then_green(xn_sprite_batch *batch, xn_sort_mode sort) {
    xn_texture texture = art_texture("R");
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.sort = sort});
    xn_draw_at(batch, texture, 0, 0);
    write_picture(texture, 0, 0, 0, art_picture("G"));
    xn_draw_at(batch, texture, 1, 0);
    xn_sprite_batch_end(batch);
}

TEST(a_write_inside_a_batch_reaches_its_earlier_sprites_unless_it_is_immediate) {
    draw_red_then_green(batch, XN_SORT_IMMEDIATE);
    assert_art(screen(), 0, 0, "RG");
    draw_red_then_green(batch, XN_SORT_DEFERRED);
    assert_art(screen(), 0, 0, "GG");
}

TEST_WITH(rows_are_tightly_packed_whatever_the_width, .width = 200, .height = 3) {
    picture texels = noise_picture(200, 3, 5);
    xn_texture texture = texture_of(texels);
    brush sprites = sprite_brush(batch);
    paint_texture(&sprites, RECT(0, 0, 200, 3), texture, NULL);
    assert_picture(screen(), texels, 0);
    assert_picture(picture_of(texture), texels, 0);
}

/* On a 32-bit machine these sizes wrap round to 0. */
TEST(a_texture_of_four_gibibytes_is_refused) {
    xn_texture_desc desc = {.width = 16384, .height = 16384, .format = XN_FORMAT_VECTOR4};
    assert_not_made(xn_texture_create(device, &desc), XN_NOT_SUPPORTED, "");
}

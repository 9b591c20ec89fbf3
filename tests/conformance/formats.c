/* Texture formats: their sizes, their bytes and their colours. */
#include <string.h>

#include "target_support.h"

TEST(every_format_has_a_name_and_its_size) {
    const size_t block_of_sixteen[XN_FORMAT_COUNT] = {64,  32,  32,  32, 8,  16,  16,  32, 64,
                                                      64,  64,  128, 16, 64, 128, 256, 32, 64,
                                                      128, 128, 64,  64, 16, 16,  16,  16, 32};
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++) {
        in_case("%s", xn_format_name(format));
        assert_non_null(xn_format_name(format));
        assert_int_equal(xn_format_size(format, 4, 4), block_of_sixteen[format]);
    }
    assert_string_equal(xn_format_name(XN_FORMAT_DXT1), "Dxt1");
    assert_null(xn_format_name(XN_FORMAT_COUNT));
    assert_int_equal(xn_format_size(XN_FORMAT_DXT1, 60, 30), 960);
    assert_int_equal(xn_format_size(XN_FORMAT_DXT1, 1, 1), 8);
    assert_int_equal(xn_format_size(XN_FORMAT_COLOR, -1, 1), 0);
    assert_int_equal(xn_format_size(XN_FORMAT_VECTOR4, 0x10000001, 1), sizeof(size_t) > 4 ? 0x100000010 : 0);
}

TEST(a_supported_format_keeps_its_bytes_at_every_level_and_any_other_is_refused) {
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++) {
        in_case("%s", xn_format_name(format));
        xn_texture_desc desc = {.width = 120, .height = 60, .format = format, .mipmaps = true};
        if (!xn_device_supports_format(device, format, XN_USE_TEXTURE)) {
            assert_not_made(xn_texture_create(device, &desc), XN_NOT_SUPPORTED, xn_format_name(format));
            continue;
        }
        xn_texture texture = xn_texture_create(device, &desc);
        for (int level = 0; level < 7; level++)
            assert_round_trip(texture, (xn_region){.level = level},
                              xn_format_size(format, 120 >> level, level < 6 ? 60 >> level : 1));
        assert_round_trip(texture, (xn_region){.level = 1, .rect = &RECT(8, 24, 12, 6)},
                          xn_format_size(format, 12, 6));
    }
}

static xn_texture texture_in(xn_format format, int width, int height, const void *bytes) {
    require_format(format, XN_USE_TEXTURE);
    return xn_texture_create(test_device(),
                             &(xn_texture_desc){.width = width,
                                                .height = height,
                                                .format = format,
                                                .pixels = bytes,
                                                .size = xn_format_size(format, width, height)});
}

static picture drawn(xn_sprite_batch *batch, xn_texture texture) {
    xn_sprite_batch_begin(batch, &(xn_batch_desc){.blend = &XN_BLEND_OPAQUE});
    xn_draw_at(batch, texture, 0, 0);
    xn_sprite_batch_end(batch);
    return screen();
}

TEST(the_sixteen_bit_formats_have_blue_in_their_low_bits) {
    picture result =
        drawn(batch, texture_in(XN_FORMAT_BGR565, 4, 1, (uint16_t[]){0xF800, 0x07E0, 0x001F, 0x8410}));
    assert_art(result, 0, 0, "RGB");
    assert_pixel_near(result, 3, 0, RGBA(132, 130, 132, 255), 1);

    result = drawn(batch, texture_in(XN_FORMAT_BGRA5551, 4, 1, (uint16_t[]){0xFC00, 0x83E0, 0x801F, 0x4210}));
    assert_art(result, 0, 0, "RGB");
    assert_pixel_near(result, 3, 0, RGBA(132, 132, 132, 0), 1);

    result = drawn(batch, texture_in(XN_FORMAT_BGRA4444, 4, 1, (uint16_t[]){0xFF00, 0xF0F0, 0xF00F, 0x8421}));
    assert_art(result, 0, 0, "RGB");
    assert_pixel(result, 3, 0, RGBA(68, 34, 17, 136));
}

TEST_WITH(an_odd_width_in_sixteen_bits_does_not_slant, .width = 257, .height = 3) {
    uint16_t texels[3][257] = {0};
    for (int y = 0; y < 3; y++) texels[y][256] = 0x07E0;
    xn_texture texture = texture_in(XN_FORMAT_BGR565, 257, 3, texels);
    assert_only(drawn(batch, texture), RECT(256, 0, 1, 3), GREEN);
    assert_round_trip(texture, (xn_region){0}, sizeof texels);
    assert_round_trip(texture, (xn_region){.rect = &RECT(1, 0, 3, 3)}, 18);
}

TEST(three_alpha_texels_a_row_do_not_slant) {
    xn_texture texture = texture_in(XN_FORMAT_ALPHA8, 3, 3, (uint8_t[]){0, 0, 255, 0, 0, 255, 0, 0, 255});
    assert_art(drawn(batch, texture), 0, 0, "__./__./__.");
    assert_round_trip(texture, (xn_region){0}, 9);
}

TEST(signed_bytes_run_from_minus_one_to_one) {
    xn_set_texture(device, 1, texture_in(XN_FORMAT_NORMALIZED_BYTE4, 1, 1, (int8_t[]){-128, -127, -76, 127}));
    shade(batch, "layout(binding = 1) uniform sampler2D bytes;",
          "color = texture(bytes, uv) * vec4(-0.2, -0.2, -1, 0.2);");
    assert_all(screen(), RGBA(51, 51, 153, 51));
}

TEST(every_half_keeps_its_bits) {
    require_readback();
    size_t size = xn_format_size(XN_FORMAT_HALF_SINGLE, 128, 512);
    uint16_t *halves = scratch(size), *read = scratch(size);
    for (int i = 0; i <= UINT16_MAX; i++) halves[i] = (uint16_t)i;
    xn_texture_get_data(device, texture_in(XN_FORMAT_HALF_SINGLE, 128, 512, halves), NULL, read, size);
    assert_true(!memcmp(read, halves, size));
}

/* BC7 is exact, so the renderers that leave it to a driver vouch for the hash, and it for our decoder. */
TEST_WITH(bc7_decodes_alike_in_every_mode_and_partition, .width = 256, .height = 128) {
    require_readback();
    uint8_t *blocks = (uint8_t *)noise_picture(4, 64 * 32, 7).pixels;
    for (size_t i = 0; i < (size_t)64 * 32; i++) {
        size_t header = (i % 64 * 2 + 1) << i / 64 % 8;
        blocks[16 * i] = (uint8_t)header;
        blocks[16 * i + 1] = (uint8_t)(header >> 8 | (blocks[16 * i + 1] & 0xC0u));
    }
    xn_texture texture = texture_in(XN_FORMAT_BC7, 256, 128, blocks);
    const uint8_t *bytes = (const uint8_t *)sampled(batch, texture, 0).pixels;
    uint32_t hash = 0;
    for (int i = 0; i < 256 * 128 * 4; i++) hash = hash * 31 + bytes[i];
    assert_int_equal(hash, 0xC4AD5420);
}

/* Each row of these takes the codes 0, 1, 2, 3. */
#define RED_TO_BLUE 0x00, 0xF8, 0x1F, 0x00, 0xE4, 0xE4, 0xE4, 0xE4
#define BLUE_TO_RED 0x1F, 0x00, 0x00, 0xF8, 0xE4, 0xE4, 0xE4, 0xE4
#define ALL_GREEN 0xE0, 0x07, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00

static void assert_row(picture actual, int y, const xn_color expected[4]) {
    for (int x = 0; x < 4; x++) assert_pixel_near(actual, x, y, expected[x], 1);
}

TEST(dxt1_has_four_colours_or_three_and_transparency) {
    picture result = drawn(batch, texture_in(XN_FORMAT_DXT1, 4, 8, (uint8_t[]){RED_TO_BLUE, BLUE_TO_RED}));
    assert_row(result, 3, (xn_color[]){RED, BLUE, {170, 0, 85, 255}, {85, 0, 170, 255}});
    assert_row(result, 4, (xn_color[]){BLUE, RED, {128, 0, 128, 255}, CLEAR});
}

TEST(dxt3_has_explicit_alpha_and_always_four_colours) {
    const uint8_t block[] = {0x8F, 0x01, 0, 0, 0, 0, 0, 0, BLUE_TO_RED};
    assert_row(drawn(batch, texture_in(XN_FORMAT_DXT3, 4, 4, block)), 0,
               (xn_color[]){BLUE, {255, 0, 0, 136}, {85, 0, 170, 17}, {170, 0, 85, 0}});
}

TEST(dxt5_interpolates_alpha_in_both_of_its_modes) {
    /* The first row of each takes the alpha codes 0, 2, 6, 7. */
    const uint8_t blocks[] = {210, 0,   0x90, 0x0F, 0, 0, 0, 0, ALL_GREEN,
                              50,  100, 0x90, 0x0F, 0, 0, 0, 0, ALL_GREEN};
    picture result = drawn(batch, texture_in(XN_FORMAT_DXT5, 4, 8, blocks));
    assert_row(result, 0, (xn_color[]){{0, 255, 0, 210}, {0, 255, 0, 180}, {0, 255, 0, 60}, {0, 255, 0, 30}});
    assert_row(result, 4, (xn_color[]){{0, 255, 0, 50}, {0, 255, 0, 60}, {0, 255, 0, 0}, GREEN});
}

TEST(every_dxt_level_draws_down_to_one_texel) {
    require_format(XN_FORMAT_DXT1, XN_USE_TEXTURE);
    xn_texture texture = xn_texture_create(
        device, &(xn_texture_desc){.width = 120, .height = 60, .format = XN_FORMAT_DXT1, .mipmaps = true});
    uint8_t *blocks = scratch(960);
    for (size_t at = 0; at < 960; at += 8) memcpy(blocks + at, (uint8_t[]){ALL_GREEN}, 8);
    const size_t sizes[] = {0, 960, 256, 64, 16, 8, 8};
    brush sprites = sprite_brush(batch);
    xn_sampler_state sampler = XN_SAMPLER_POINT_CLAMP;
    for (int level = 1; level < 7; level++) {
        in_case("level %d", level);
        xn_texture_set_data(device, texture, &(xn_region){.level = level}, blocks, sizes[level]);
        sampler.max_mip_level = level;
        xn_set_sampler_state(device, 0, &sampler);
        xn_clear(device, BLACK);
        paint_texture(&sprites, RECT(0, 0, 120, 60), texture, NULL);
        assert_all(screen(), GREEN);
    }
}

TEST(a_dxt_rectangle_must_lie_on_block_borders) {
    const uint8_t block[] = {ALL_GREEN};
    xn_texture texture = texture_in(XN_FORMAT_DXT1, 8, 8, scratch(32));
    assert_fails(xn_texture_set_data(device, texture, &(xn_region){.rect = &RECT(2, 0, 4, 4)}, block, 8),
                 XN_INVALID_ARGUMENT, "block");
    assert_fails(xn_texture_set_data(device, texture, &(xn_region){.rect = &RECT(0, 0, 3, 4)}, block, 8),
                 XN_INVALID_ARGUMENT, "block");
    xn_texture_set_data(device, texture, &(xn_region){.rect = &RECT(4, 4, 4, 4)}, block, 8);
    assert_only(drawn(batch, texture), RECT(4, 4, 4, 4), GREEN);
}

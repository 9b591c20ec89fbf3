/* DDS files. */
#include <glob.h>
#include <string.h>

#include "content/corpus.h"

enum {
    HAS_ALPHA = 1,
    ALPHA_ONLY = 2,
    HAS_FOUR_CC = 4,
    RGB = 0x40,
    LUMINANCE = 0x20000,
    CUBE = 0xfe00,
    VOLUME = 0x200000
};

typedef struct shape {
    int width, height, depth, levels, caps;
    const char *four_cc;
    uint32_t flags, bits, masks[4];
} shape;

#define COLOR_TEXELS .flags = RGB | HAS_ALPHA, .bits = 32, .masks = {0xff, 0xff00, 0xff0000, 0xff000000}

static file begin_dds(shape shape) {
    file dds = {0};
    put(&dds, "DDS ", 4);
    PUT_INTS(&dds, 124, 0, shape.height, shape.width, 0, shape.depth, shape.levels, [18] = 32);
    put_int(&dds, shape.four_cc ? HAS_FOUR_CC : shape.flags);
    put(&dds, shape.four_cc ? shape.four_cc : "none", 4);
    put_int(&dds, shape.bits);
    put(&dds, shape.masks, sizeof shape.masks);
    PUT_INTS(&dds, 0, shape.caps, 0, 0, 0);
    return dds;
}

static file with_art(file dds, const char *art) {
    put(&dds, art_picture(art).pixels, strlen(art) * 4);
    return dds;
}

static xn_texture load(file dds, xn_load_options options) {
    return xn_texture_load_memory(test_device(), dds.bytes, dds.size, &options);
}

static xn_texture load_plain(file dds) { return load(dds, (xn_load_options){0}); }

static xn_format format_of(xn_texture texture) { return xn_texture_get_info(test_device(), texture).format; }

static xn_color first_pixel(file dds) {
    xn_image image;
    assert_ok(xn_image_load_memory(dds.bytes, dds.size, NULL, test_hooks(), &image));
    xn_color first = image.pixels[0];
    xn_image_free(&image);
    return first;
}

static picture texels_of(xn_texture texture, xn_region region, int count) {
    picture texels = solid_picture(count, 1, CLEAR);
    xn_texture_get_data(test_device(), texture, &region, texels.pixels, (size_t)count * 4);
    return texels;
}

static file blue_blocks(const char *four_cc, uint8_t alpha) {
    file dds = begin_dds((shape){.width = 4, .height = 4, .four_cc = four_cc});
    if (four_cc[3] == '3') put(&dds, memset(scratch(8), alpha, 8), 8);
    if (four_cc[3] >= '4') PUT_BYTES(&dds, alpha, alpha, [7] = 0);
    PUT_INTS(&dds, 0x001f001f, 0);
    return dds;
}

TEST(dds_blocks_stay_compressed_and_decode_as_images) {
    const char *const names[] = {"DXT1", "DXT3", "DXT5"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        in_case("%s", names[i]);
        file dds = blue_blocks(names[i], 255);
        assert_int_equal(format_of(load_plain(dds)), XN_FORMAT_DXT1 + i);
        xn_sprite_batch_begin(batch, NULL);
        xn_draw_at(batch, load_plain(dds), (float)i * 4, 0);
        xn_sprite_batch_end(batch);
        assert_int_equal(color_distance(first_pixel(dds), BLUE), 0);
        assert_all(picture_of_level(load(dds, (xn_load_options){.mipmaps = true}), 2), BLUE);
        assert_picture(picture_of(load(dds, (xn_load_options){.width = 2})), solid_picture(2, 2, BLUE), 0);
    }
    assert_only(screen(), RECT(0, 0, 12, 4), BLUE);
}

TEST(a_translucent_dds_is_premultiplied_unless_it_is_already_or_is_wanted_raw) {
    assert_all(picture_of(load_plain(blue_blocks("DXT5", 128))), RGBA(0, 0, 128, 128));
    assert_int_equal(format_of(load(blue_blocks("DXT5", 128), (xn_load_options){.alpha = XN_ALPHA_RAW})),
                     XN_FORMAT_DXT5);
    assert_int_equal(format_of(load_plain(blue_blocks("DXT4", 128))), XN_FORMAT_DXT5);
}

TEST(dds_masks_place_the_channels) {
    const struct {
        uint32_t flags, bits, masks[4], texel;
        xn_color color;
        xn_format format;
    } cases[] = {
        {RGB, 24, {0xff0000, 0xff00, 0xff}, 0x102030, {16, 32, 48, 255}, XN_FORMAT_COLOR},
        {RGB, 32, {0xff0000, 0xff00, 0xff, 0xff000000}, 0x102030, {16, 32, 48, 255}, XN_FORMAT_COLOR},
        {RGB, 16, {0xf800, 0x7e0, 0x1f}, 0xffe0, {255, 255, 0, 255}, XN_FORMAT_BGR565},
        {RGB, 16, {0x7c00, 0x3e0, 0x1f}, 0x4000, {132, 0, 0, 255}, XN_FORMAT_COLOR},
        {RGB | HAS_ALPHA,
         24,
         {0xff, 0xff00, 0xff0000, 0xff000000},
         0x302010,
         {16, 32, 48, 255},
         XN_FORMAT_COLOR},
        {RGB, 8, {0xff}, 0x40, {64, 64, 64, 255}, XN_FORMAT_COLOR},
        {RGB, 16, {0xffff}, 0x4040, {64, 64, 64, 255}, XN_FORMAT_COLOR},
        {RGB | HAS_ALPHA, 16, {0xff, 0, 0, 0xff00}, 0x80ff, {128, 128, 128, 128}, XN_FORMAT_COLOR},
        {RGB, 32, {0xffffffff}, 0x3e800000, {64, 255, 255, 255}, XN_FORMAT_SINGLE},
        {RGB | HAS_ALPHA,
         32,
         {0x3ff00000, 0xffc00, 0x3ff, 0xc0000000},
         0xc00003ff,
         RED,
         XN_FORMAT_RGBA1010102},
        {RGB | HAS_ALPHA, 32, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}, 0xc00003ff, BLUE, XN_FORMAT_COLOR},
        {ALPHA_ONLY, 8, {0xff, 0xff, 0xff, 0xff}, 0x80, {0, 0, 0, 128}, XN_FORMAT_ALPHA8},
        {LUMINANCE | HAS_ALPHA, 8, {0xff, 0, 0, 0xff00}, 0x80ff, {128, 128, 128, 128}, XN_FORMAT_COLOR},
        {LUMINANCE | HAS_ALPHA, 16, {0xff, 0, 0, 0xff00}, 0x80ff, {128, 128, 128, 128}, XN_FORMAT_COLOR},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        in_case("%d", i);
        shape shape = {.width = 1, .height = 1, .flags = cases[i].flags, .bits = cases[i].bits};
        memcpy(shape.masks, cases[i].masks, sizeof shape.masks);
        file dds = begin_dds(shape);
        put_int(&dds, cases[i].texel);
        assert_int_equal(color_distance(first_pixel(dds), cases[i].color), 0);
        assert_int_equal(format_of(load_plain(dds)), cases[i].format);
    }
}

static file cube_dds(void) {
    return with_art(begin_dds((shape){2, 2, .levels = 2, .caps = CUBE, COLOR_TEXELS}),
                    "RRRRWGGGGWBBBBWYYYYWCCCCRMMMMG");
}

TEST(a_dds_holds_each_face_with_its_mips_and_each_level_with_its_slices) {
    xn_texture cube = load_plain(cube_dds());
    assert_all(texels_of(cube, (xn_region){.face = XN_FACE_POSITIVE_Y}, 4), BLUE);
    assert_all(texels_of(cube, (xn_region){.face = XN_FACE_NEGATIVE_Z, .level = 1}, 1), GREEN);
    xn_texture volume = load_plain(with_art(begin_dds((shape){1, 1, 4, 3, VOLUME, COLOR_TEXELS}), "RGBYCMW"));
    assert_art(texels_of(volume, (xn_region){0}, 4), 0, 0, "RGBY");
    assert_art(texels_of(volume, (xn_region){.level = 1}, 2), 0, 0, "CM");
    assert_not_made(load(cube_dds(), (xn_load_options){.width = 1}), XN_NOT_SUPPORTED, "box");
}

static file dx10_dds(int format, int flags, int array_size) {
    file dds = begin_dds((shape){.width = 1, .height = 1, .four_cc = "DX10"});
    PUT_INTS(&dds, format, 3, flags, array_size, 0);
    for (int face = 0; face < 6; face++) PUT_FLOATS(&dds, 0, 1, 0, 1);
    return dds;
}

TEST(the_dx10_header_names_formats_and_cubes) {
    xn_texture_info info = xn_texture_get_info(device, load_plain(dx10_dds(2, 4, 1)));
    assert_true(info.format == XN_FORMAT_VECTOR4 && info.kind == XN_TEXTURE_CUBE);
    assert_int_equal(color_distance(first_pixel(dx10_dds(2, 0, 1)), GREEN), 0);
    assert_int_equal(format_of(load_plain(dx10_dds(99, 0, 1))), XN_FORMAT_BC7_SRGB);
    assert_not_made(load_plain(dx10_dds(95, 0, 1)), XN_NOT_SUPPORTED, "DXGI format 95");
    assert_not_made(load_plain(dx10_dds(2, 0, 6)), XN_NOT_SUPPORTED, "array of 6");
    assert_not_made(load_plain(blue_blocks("ATI2", 0)), XN_NOT_SUPPORTED, "ATI2");
}

TEST(typeless_formats_lines_and_volumes_without_their_caps_load) {
    enum { FLAGS_AT = 8, HEIGHT_AT = 12, DIMENSION_AT = 132 };
    assert_int_equal(format_of(load_plain(dx10_dds(70, 0, 1))), XN_FORMAT_DXT1);
    assert_int_equal(format_of(load_plain(dx10_dds(92, 0, 1))), XN_FORMAT_COLOR);
    file line = dx10_dds(2, 0, 1);
    line.bytes[HEIGHT_AT] = 0;
    line.bytes[DIMENSION_AT] = 2;
    assert_int_equal(color_distance(first_pixel(line), GREEN), 0);
    file volume = with_art(begin_dds((shape){1, 1, 2, 1, COLOR_TEXELS}), "RG");
    volume.bytes[FLAGS_AT + 2] = 0x80;
    assert_art(texels_of(load_plain(volume), (xn_region){0}, 2), 0, 0, "RG");
}

static file one_texel(int format, int alpha_mode, const void *bytes, size_t size) {
    file dds = begin_dds((shape){.width = 1, .height = 1, .four_cc = "DX10"});
    PUT_INTS(&dds, format, 3, 0, 1, alpha_mode);
    put(&dds, bytes, size);
    return dds;
}

/* What a shader reads from the texture. */
static picture drawn(xn_sprite_batch *batch, xn_texture texture) {
    xn_clear(test_device(), BLACK);
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, texture, 0, 0);
    xn_sprite_batch_end(batch);
    return screen();
}

TEST(every_srgb_dds_is_read_as_linear_light_scaled_or_not) {
    const struct {
        int format;
        uint8_t bytes[16];
    } cases[] = {{29, {132, 0, 255, 255}},
                 {91, {255, 0, 132, 255}},
                 {93, {255, 0, 132, 0}},
                 {72, {0x1f, 0x80}},
                 {75, {255, 255, 255, 255, 255, 255, 255, 255, 0x1f, 0x80}},
                 {78, {255, [8] = 0x1f, 0x80}}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        in_case("DXGI format %d", cases[i].format);
        file dds = one_texel(cases[i].format, 0, cases[i].bytes, sizeof cases[i].bytes);
        assert_pixel(drawn(batch, load_plain(dds)), 0, 0, RGBA(59, 0, 255, 255));
        assert_pixel(drawn(batch, load(dds, (xn_load_options){.width = 2})), 1, 1, RGBA(59, 0, 255, 255));
    }
}

TEST(an_srgb_dds_is_premultiplied_once_and_in_linear_light) {
    enum { BGRA_SRGB = 91, PREMULTIPLIED = 2, CUSTOM = 4 };
    const file files[] = {one_texel(BGRA_SRGB, 0, &RGBA(0, 0, 255, 128), 4),
                          one_texel(BGRA_SRGB, PREMULTIPLIED, &RGBA(0, 0, 188, 128), 4),
                          one_texel(BGRA_SRGB, CUSTOM, &RGBA(0, 0, 188, 128), 4)};
    for (int i = 0; i < COUNT_OF(files); i++)
        for (int box = 0; box <= 2; box += 2) {
            in_case("file %d, box of %d", i, box);
            assert_pixel(drawn(batch, load(files[i], (xn_load_options){.width = box})), 0, 0,
                         RGBA(128, 0, 0, 255));
        }
}

TEST(the_first_header_is_srgb_only_by_the_mark_of_nvidias_tools) {
    enum { WRITER_AT = 68, HIGH_PIXEL_FLAGS_AT = 83 };
    file dds = blue_blocks("DXT5", 255);
    dds.bytes[HIGH_PIXEL_FLAGS_AT] = 0x40;
    assert_int_equal(format_of(load_plain(dds)), XN_FORMAT_DXT5);
    memcpy(dds.bytes + WRITER_AT, (char[]){'N', 'V', 'T', 'T'}, 4);
    assert_int_equal(format_of(load_plain(dds)), XN_FORMAT_DXT5_SRGB);
}

TEST(bc7_loads_by_its_four_letters_too) {
    const char *const names[] = {"BC7L", "BC7"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        file dds = begin_dds((shape){.width = 4, .height = 4, .four_cc = names[i]});
        put(&dds, scratch(16), 16);
        assert_int_equal(format_of(load_plain(dds)), XN_FORMAT_BC7);
    }
}

TEST(alpha_that_is_marked_as_data_is_not_premultiplied) {
    const xn_color data = {200, 100, 50, 0};
    file dds = one_texel(28, 4, &data, sizeof data);
    assert_all(picture_of(load_plain(dds)), data);
    assert_int_equal(color_distance(first_pixel(dds), data), 0);
}

TEST(masks_that_do_not_fit_the_texel_are_bad_data) {
    file dds = begin_dds((shape){1, 1, .flags = RGB, .bits = 16, .masks = {0xff0000, 0xff00, 0xff}});
    assert_not_made(load_plain(with_art(dds, "R")), XN_BAD_DATA, "16-bit texels");
}

TEST(a_dds_that_is_cut_off_or_too_large_is_bad_data) {
    file whole = cube_dds();
    for (size_t size = 0; size < whole.size; size++)
        assert_not_made(load_plain((file){whole.bytes, size, 0}), XN_BAD_DATA, "the data");
    assert_not_made(load_plain(begin_dds((shape){40000, 1, COLOR_TEXELS})), XN_BAD_DATA, "limit");
    assert_not_made(load_plain(begin_dds((shape){4096, 4096, 17, 1, VOLUME, COLOR_TEXELS})), XN_BAD_DATA,
                    "limit");
}

TEST(every_sample_image_of_the_corpus_loads) {
    glob_t found;
    assert_int_equal(glob(corpus_path("samples/*[!b]"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        in_case("%s", found.gl_pathv[i]);
        xn_image image;
        assert_ok(xn_image_load(found.gl_pathv[i], NULL, test_hooks(), &image));
        assert_int_equal(xn_texture_get_info(device, xn_texture_load(device, found.gl_pathv[i], NULL)).width,
                         image.width);
        xn_image_free(&image);
    }
    globfree(&found);
    assert_picture(
        picture_of(xn_texture_load(device, corpus_path("samples/LogoOnly_64px-R8G8B8.dds"), NULL)),
        picture_of(xn_texture_load(device, corpus_path("samples/LogoOnly_64px-X8R8G8B8.dds"), NULL)), 0);
}

/* Textures and fonts in XNB files. */
#include <stdio.h>

#include "content/command.h"
#include "content/xnb_writer.h"

static xn_texture load(file xnb) { return xn_texture_load_memory(test_device(), xnb.bytes, xnb.size, NULL); }

static xn_font load_font(file xnb) { return xn_font_load_memory(test_device(), xnb.bytes, xnb.size, NULL); }

/* 4x4 and red, then green, then blue. */
static file chain_xnb(int levels) {
    file xnb = begin_xnb(0);
    put_byte(&xnb, TEXTURE_2D);
    PUT_INTS(&xnb, XN_FORMAT_COLOR, 4, 4, levels);
    const xn_color colors[] = {RED, GREEN, BLUE};
    for (int i = 0; i < levels && i < 3; i++) put_level(&xnb, solid_picture(4 >> i, 4 >> i, colors[i]));
    return end_xnb(xnb);
}

/* A red "A" and a green euro sign. */
static file font_xnb(const char *default_character) {
    file xnb = begin_xnb(0);
    put_byte(&xnb, SPRITE_FONT);
    put_texture(&xnb, art_picture("RRG"));
    put_byte(&xnb, RECTANGLE_LIST);
    PUT_INTS(&xnb, 2, 0, 0, 2, 1, 2, 0, 1, 1);
    put_byte(&xnb, RECTANGLE_LIST);
    PUT_INTS(&xnb, 2, 0, 0, 2, 1, 0, 1, 1, 2);
    PUT_BYTES(&xnb, CHAR_LIST, 2, 0, 0, 0, 'A', 0xe2, 0x82, 0xac);
    PUT_INTS(&xnb, 7);
    PUT_FLOATS(&xnb, 1);
    PUT_BYTES(&xnb, VECTOR3_LIST, 2, 0, 0, 0);
    PUT_FLOATS(&xnb, 1, 2, 0, 0, 1, 0);
    put_byte(&xnb, 1);
    for (; *default_character; default_character++) put_byte(&xnb, (uint8_t)*default_character);
    return end_xnb(xnb);
}

TEST(an_xnb_texture_keeps_its_bytes) {
    picture translucent = solid_picture(3, 2, RGBA(200, 100, 50, 20));
    assert_picture(picture_of(xn_texture_load(device, save_file("A.XNB", texture_xnb(translucent)), NULL)),
                   translucent, 0);

    file xnb = begin_xnb(0);
    put_byte(&xnb, TEXTURE_2D);
    PUT_INTS(&xnb, XN_FORMAT_DXT1, 4, 4, 1, 8, 0x001f001f, 0);
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_at(batch, load(end_xnb(xnb)), 0, 0);
    xn_sprite_batch_end(batch);
    assert_only(screen(), RECT(0, 0, 4, 4), BLUE);
}

TEST(stored_mips_are_kept_and_missing_ones_are_made) {
    assert_all(picture_of_level(load(chain_xnb(3)), 2), BLUE);
    xn_texture completed = load(chain_xnb(2));
    assert_all(picture_of_level(completed, 1), GREEN);
    assert_all(picture_of_level(completed, 2), RED);
    file single = chain_xnb(1);
    assert_int_equal(xn_texture_get_info(device, load(single)).levels, 1);
    assert_all(picture_of_level(xn_texture_load_memory(device, single.bytes, single.size,
                                                       &(xn_load_options){.mipmaps = true}),
                                2),
               RED);
}

TEST(an_xnb_cube_keeps_its_faces_in_order) {
    xn_texture cube = load(cube_xnb());
    picture faces = solid_picture(6, 1, CLEAR);
    for (xn_cube_face face = 0; face < 6; face++)
        xn_texture_get_data(device, cube, &(xn_region){.face = face}, &faces.pixels[face], 4);
    assert_art(faces, 0, 0, "RGBYCM");
}

static file volume_xnb(void) {
    file xnb = begin_xnb(0);
    put_byte(&xnb, TEXTURE_3D);
    PUT_INTS(&xnb, XN_FORMAT_COLOR, 1, 1, 2, 2);
    put_level(&xnb, art_picture("RG"));
    put_level(&xnb, art_picture("B"));
    return end_xnb(xnb);
}

TEST(an_xnb_volume_keeps_its_slices_and_levels) {
    xn_texture volume = load(volume_xnb());
    picture texels = solid_picture(2, 1, CLEAR);
    xn_texture_get_data(device, volume, &(xn_region){.z = 1}, &texels.pixels[0], 4);
    xn_texture_get_data(device, volume, &(xn_region){.level = 1}, &texels.pixels[1], 4);
    assert_art(texels, 0, 0, "GB");
}

TEST(an_xnb_font_draws_and_owns_its_atlas) {
    uint64_t before = xn_device_get_stats(device).live_resources;
    xn_font font = xn_font_load(device, save_file("font.xnb", font_xnb("€")), NULL);
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_string(batch, font, "A€?", VEC2(0, 0), WHITE);
    xn_sprite_batch_end(batch);
    assert_art(screen(), 0, 0, ".RR...../....G.G.");
    assert_int_equal(xn_font_get_desc(device, font).line_spacing, 7);
    xn_font_destroy(device, font);
    assert_int_equal(xn_device_get_stats(device).live_resources, before);
}

TEST(a_content_manager_keeps_a_font_until_it_is_unloaded) {
    save_file("fonts/menu.xnb", font_xnb("A"));
    xn_content content = xn_content_create(device, test_path("fonts"));
    uint64_t before = xn_device_get_stats(device).live_resources;
    xn_font font = xn_content_font(device, content, "menu", 0);
    assert_int_equal(xn_content_font(device, content, "MENU", 0).id, font.id);
    assert_not_made(xn_content_font(device, content, "menu", 12), XN_NOT_SUPPORTED, "only its own size");
    assert_not_made(xn_content_font(device, content, "", 0), XN_INVALID_ARGUMENT, "empty");
    assert_int_equal(xn_font_get_desc(device, font).glyph_count, 2);
    xn_content_unload(device, content);
    assert_int_equal(xn_device_get_stats(device).live_resources, before);
}

TEST(the_command_describes_textures_and_fonts) {
    assert_described(save_file("a.xnb", chain_xnb(3)), NULL, "Texture: 2D, 4x4, Color, levels: 3\n");
    assert_described(save_file("a.xnb", cube_xnb()), NULL, "Texture: cube, 1x1, Color, levels: 1\n");
    assert_described(save_file("unnamed", volume_xnb()), NULL, "Texture: volume, 1x1x2, Color, levels: 2\n");
    assert_described(save_file("a.xnb", font_xnb("€")), NULL,
                     "Font: 2 glyphs, line spacing 7, spacing 1\n"
                     "Default character: U+20AC\n"
                     "Atlas: 2D, 3x1, Color, levels: 1\n");
    save_art("a.PNG", "RGB/RGB");
    assert_described(test_path("a.PNG"), NULL, "Texture: 2D, 3x2, Color, levels: 1\n");
}

#define XNA_CONTENT "Microsoft.Xna.Framework.Content."

TEST(the_command_says_which_assets_have_no_reader) {
    const char *const readers[] = {"Game.ModelReader", XNA_CONTENT "SoundEffectReader",
                                   XNA_CONTENT "ListReader`1[[Microsoft.Xna.Framework.Graphics.Texture2D]]"};
    for (int i = 0; i < COUNT_OF(readers); i++) {
        in_case("%s", readers[i]);
        file xnb = {0};
        PUT_BYTES(&xnb, 'X', 'N', 'B', 'd', 5, 0, 0, 0, 0, 0, 1);
        put_string(&xnb, readers[i]);
        PUT_BYTES(&xnb, 0, 0, 0, 0, 0, 1);
        char expected[512];
        snprintf(expected, sizeof expected,
                 "XNB for platform 'd', uncompressed, with a payload of %zu bytes\n"
                 "Asset: %s\nShared resources: 0\nReaders:\n  %s\n"
                 "Xenna has no reader for this asset; xn_xnb_file_load gives its bytes.\n",
                 xnb.size - XNB_SIZE_AT - 4, readers[i], readers[i]);
        assert_described(save_file("a.xnb", end_xnb(xnb)), NULL, expected);
    }
}

TEST(an_xnb_cut_off_at_any_length_is_bad_data) {
    uint64_t before = xn_device_get_stats(device).live_resources;
    const file files[] = {font_xnb("€"), chain_xnb(3), cube_xnb(), volume_xnb()};
    for (int i = 0; i < COUNT_OF(files); i++)
        for (size_t size = 0; size < files[i].size; size++) {
            in_case("file %d, %zu bytes", i, size);
            const file cuts[] = {{files[i].bytes, size, 0}, cut_xnb(files[i], size)};
            for (int j = 0; j < COUNT_OF(cuts); j++)
                if (i == 0)
                    assert_not_made(load_font(cuts[j]), XN_BAD_DATA, "the data");
                else
                    assert_not_made(load(cuts[j]), XN_BAD_DATA, "the data");
        }
    assert_int_equal(xn_device_get_stats(device).live_resources, before);
}

TEST(what_cannot_be_read_is_named) {
    file own = begin_xnb(0);
    put_byte(&own, GAMES_OWN_TYPE);
    assert_not_made(load(end_xnb(own)), XN_NOT_SUPPORTED, "Game.LevelReader");
    assert_not_made(load(font_xnb("A")), XN_BAD_DATA, "SpriteFontReader in place of a texture");
    assert_not_made(load(chain_xnb(4)), XN_BAD_DATA, "4 levels");

    file xnb = chain_xnb(1);
    assert_not_made(load_font(xnb), XN_BAD_DATA, "Texture2DReader in place of a font");
    assert_not_made(xn_texture_load_memory(device, xnb.bytes, xnb.size, &(xn_load_options){.width = 2}),
                    XN_NOT_SUPPORTED, "box");
    xnb.bytes[begin_xnb(0).size + 1] = 20;
    assert_not_made(load(xnb), XN_NOT_SUPPORTED, "surface format 20");
    xnb.bytes[XNB_VERSION_AT - 1] = 'x';
    assert_not_made(load(xnb), XN_NOT_SUPPORTED, "Xbox 360");
    xnb = chain_xnb(1);
    xnb.bytes[XNB_VERSION_AT] = 4;
    assert_not_made(load(xnb), XN_NOT_SUPPORTED, "version 4");
}

TEST(a_font_that_contradicts_itself_is_bad_data) {
    assert_int_equal(load_font(font_xnb("B")).id, 0);
    assert_int_equal(xn_device_last_error(device), XN_BAD_DATA);
    test_watch()->errors = 0; /* the font's own refusal is logged first */
}

static bool load_font_at(const void *path) { return xn_font_load(test_device(), path, NULL).id; }

TEST(running_out_of_memory_while_loading_a_font_leaves_nothing) {
    fail_each_allocation(load_font_at, save_file("font.xnb", font_xnb("A")));
}

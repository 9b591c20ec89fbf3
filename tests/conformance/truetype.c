/* TrueType and OpenType fonts. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lettering.h"

#define TEST_TEXT(name) TEST_WITH(name, .width = 128, .height = 64)

static picture shown(xn_sprite_batch *batch, xn_font font, const char *text) {
    require_readback();
    return picture_of_text(batch, font, text, VEC2(4, 4), NULL);
}

static bool look_alike(picture a, picture b) {
    return !memcmp(a.pixels, b.pixels, (size_t)a.width * (size_t)a.height * sizeof(xn_color));
}

/* Around the pixels that are at least half lit. */
static xn_rect ink_of(picture seen) {
    xn_rect box = {0};
    for (int y = 0; y < seen.height; y++)
        for (int x = 0; x < seen.width; x++)
            if (pixel_at(seen, x, y)->r >= 128)
                box = box.width ? xn_rect_union(box, RECT(x, y, 1, 1)) : RECT(x, y, 1, 1);
    return box;
}

TEST_TEXT(a_truetype_font_draws_at_its_size_within_its_measured_box) {
    for (int size = 12; size <= 48; size += 18) {
        in_case("size %d", size);
        xn_font font = dejavu_sans((float)size);
        xn_rect ink = ink_of(shown(batch, font, "H"));
        assert_true(fabsf((float)ink.height - 0.729f * (float)size) <= 1);          /* the font's capitals */
        assert_int_equal(ink.y + ink.height, 4 + (int)ceilf(0.928f * (float)size)); /* and its ascent */
        xn_vec2 box = size_of_text(font, "Ég,H", NULL);
        assert_true(xn_rect_contains(RECT(4, 4, (int)box.x, (int)box.y), ink_of(shown(batch, font, "Ég,H"))));
        assert_true(size_of_text(font, "a\r\nb", NULL).y == 2 * box.y);
        assert_true(size_of_text(font, "", NULL).y == 0);
    }
}

TEST_TEXT(truetype_glyphs_are_smooth_unless_monochrome) {
    picture smooth = shown(batch, dejavu_sans(20), "So");
    picture hard = shown(
        batch, xn_font_load(device, dejavu_path(false), &(xn_font_options){.size = 20, .monochrome = true}),
        "So");
    assert_true(count_pixels(smooth, WHITE) + count_pixels(smooth, BLACK) < 128 * 64 - 50);
    assert_int_equal(count_pixels(hard, WHITE) + count_pixels(hard, BLACK), 128 * 64);
    assert_in_range(count_pixels(hard, WHITE), 80, 200);
}

TEST(pairs_are_kerned_and_spacing_is_added) {
    xn_font font = dejavu_sans(100);
    float kerned = width_of_text(font, "AV");
    assert_true(kerned < width_of_text(font, "A") + width_of_text(font, "V") - 4);
    xn_font_set_spacing(device, font, 7);
    assert_true(width_of_text(font, "AV") == kerned + 7);
}

TEST_TEXT(ligatures_form_and_marks_combine) {
    xn_font font = dejavu_sans(30);
    assert_true(look_alike(shown(batch, font, "fi"), shown(batch, font, "\ufb01")));
    assert_false(look_alike(shown(batch, font, "fi"), shown(batch, font, "f\u200ci")));
    /* Unicode has no single character for this pair, so the mark must be lifted over the capital. */
    xn_rect plain = ink_of(shown(batch, font, "X")), marked = ink_of(shown(batch, font, "X\u0301"));
    assert_true(marked.y < plain.y - 3 && marked.x == plain.x && marked.width == plain.width);
}

TEST_TEXT(a_right_to_left_line_starts_at_the_right_and_joins_its_letters) {
    xn_font font = dejavu_sans(24);
    /* Hebrew alef, then a number, which still reads from the left. */
    picture line = shown(batch, font, "\u05d0 1.5"), number = shown(batch, font, "1.5");
    xn_rect ink = ink_of(number);
    for (int y = ink.y; y < ink.y + ink.height; y++)
        for (int x = ink.x; x < ink.x + ink.width; x++) assert_pixel(line, x, y, *pixel_at(number, x, y));
    picture lamed = shown(batch, font, "\u05dc"), word = shown(batch, font, "\u05d0 \u05dc");
    for (int y = 0; y < 64; y++) assert_pixel(word, 12, y, *pixel_at(lamed, 12, y));
    /* Two Arabic behs take their initial and final forms. */
    assert_true(look_alike(shown(batch, font, "\u0628\u0628"), shown(batch, font, "\ufe91\ufe90")));
}

TEST_TEXT(a_missing_character_comes_from_a_fallback_or_shows_as_a_box) {
    xn_font mono = xn_font_load(device, dejavu_path(true), NULL), sans = dejavu_sans(16);
    picture alef = shown(batch, sans, "\u05d0"), box = shown(batch, mono, "\u05d0"),
            own = shown(batch, mono, "i?");
    assert_true(ink_of(box).width > 0 && !look_alike(box, alef));
    xn_font_add_fallback(device, mono, sans);
    xn_font_destroy(device, sans);
    assert_picture(shown(batch, mono, "\u05d0"), alef, 0);
    xn_font_set_default_character(device, mono, '?');
    assert_picture(shown(batch, mono, "i一"), own, 0);
    assert_fails(xn_font_add_fallback(device, mono, xn_font_builtin(device)), XN_INVALID_ARGUMENT,
                 "fallback is not");
    assert_fails(xn_font_set_default_character(device, mono, 0x4e00), XN_INVALID_ARGUMENT, "U+4E00");
}

TEST_TEXT(the_atlas_grows_in_the_middle_of_a_batch) {
    picture expected = shown(batch, dejavu_sans(20), "old\nnew");
    char letters[2 * 0x180 + 1] = {0};
    for (size_t i = 0; i < 0x180; i++) { /* U+0100 onwards */
        letters[2 * i] = (char)(0xc4 + i / 64);
        letters[2 * i + 1] = (char)(0x80 + i % 64);
    }
    for (xn_sort_mode sort = XN_SORT_DEFERRED; sort <= XN_SORT_TEXTURE; sort++) {
        xn_font font = dejavu_sans(20);
        xn_clear(device, BLACK);
        xn_sprite_batch_begin(batch, &(xn_batch_desc){.sort = sort});
        xn_draw_string(batch, font, "old", VEC2(4, 4), WHITE);
        int side = xn_texture_get_info(device, xn_font_get_desc(device, font).atlas).width;
        xn_draw_string(batch, font, letters, VEC2(0, 100), WHITE);
        assert_true(xn_texture_get_info(device, xn_font_get_desc(device, font).atlas).width > side);
        xn_draw_string(batch, font, "\nnew", VEC2(4, 4), WHITE);
        xn_sprite_batch_end(batch);
        assert_picture(screen(), expected, 0);
        assert_picture(shown(batch, font, "old\nnew"), expected, 0);
    }
}

TEST(the_atlas_stops_at_its_bound_and_goes_on_working) {
    xn_font font = dejavu_sans(XN_MAX_FONT_SIZE);
    xn_sprite_batch_begin(batch, NULL);
    assert_fails(
        xn_draw_string(batch, font, "ABCDEFGHKLMNOPQRSTUVWXYZÀÁÂÃÄÅÆÒÓÔÕÖØÙÚÛÜÑ@%&#", VEC2(0, 0), WHITE),
        XN_NOT_SUPPORTED, "atlas");
    xn_draw_string(batch, font, "\u2588", VEC2(-200, -200), RED);
    assert_true(xn_texture_get_info(device, xn_font_get_desc(device, font).atlas).width <= 4096);
    xn_sprite_batch_end(batch);
    assert_all(screen(), RED);
}

TEST(steady_text_and_shapes_allocate_nothing) {
    xn_font font = dejavu_sans(14);
    const xn_vec2 arrow[] = {{0, 0}, {20, 10}, {0, 20}, {5, 10}};
    long settled = 0;
    for (int frame = 0; frame < 12; frame++) {
        if (frame == 8) settled = test_watch()->total;
        xn_sprite_batch_begin(batch, NULL);
        xn_draw_string_ex(batch, font, "The same words", XN_ZERO_TERMINATED, VEC2((float)frame, 0),
                          VEC2(1, 1), WHITE, &(xn_text_options){.wrap_width = 40});
        xn_outline_polygon(batch, arrow, COUNT_OF(arrow), 2, RED, NULL);
        xn_sprite_batch_end(batch);
        xn_present(device);
        xn_color pixels[SIDE * SIDE];
        if (has_readback()) xn_texture_get_data(device, XN_BACK_BUFFER, NULL, pixels, sizeof pixels);
    }
    assert_int_equal(test_watch()->total, settled);
}

enum { ROOM = 1 << 20 };

static size_t read_font(bool is_mono, uint8_t *bytes) {
    FILE *file = fopen(dejavu_path(is_mono), "rb");
    if (!file) fail_at(HERE, "the font does not open");
    size_t size = fread(bytes, 1, ROOM, file);
    fclose(file);
    return size;
}

TEST_TEXT(a_font_with_cff_outlines_draws_at_its_size) {
    const char *path = "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf";
    dejavu_path(false);
    if (access(path, R_OK)) skip_because("is on a machine without fonts-cantarell");
    xn_font font = xn_font_load(device, path, &(xn_font_options){.size = 40});
    assert_in_range(ink_of(shown(batch, font, "H")).height, 27, 29); /* its capitals are 0.694 em */
    assert_in_range(ink_of(shown(batch, font, "HH")).width - ink_of(shown(batch, font, "H")).width,
                    width_of_text(font, "H") - 1, width_of_text(font, "H"));
}

/* Each font starts at a multiple of ROOM, so its tables move by adding to one byte of their offsets. */
TEST_TEXT(each_face_of_a_collection_draws_as_its_own_file) {
    enum { TABLE_COUNT_AT = 5, FIRST_OFFSET_AT = 20, ENTRY_SIZE = 16, STEP = ROOM >> 16, SIZE = 3 * ROOM };
    uint8_t *bytes = scratch(SIZE);
    memcpy(bytes, (uint8_t[]){'t', 't', 'c', 'f', 0, 1, 0, 0, 0, 0, 0, 2, 0, STEP, 0, 0, 0, 2 * STEP}, 18);
    for (size_t face = 0; face < 2; face++) {
        uint8_t *font = bytes + (face + 1) * ROOM;
        read_font(face, font);
        for (size_t i = 0; i < font[TABLE_COUNT_AT]; i++)
            font[FIRST_OFFSET_AT + i * ENTRY_SIZE + 1] += (uint8_t)((face + 1) * STEP);
    }
    for (int face = 0; face < 2; face++) {
        xn_font font = xn_font_load_memory(device, bytes, SIZE, &(xn_font_options){.face_index = face});
        assert_true(look_alike(shown(batch, font, "Will"),
                               shown(batch, xn_font_load(device, dejavu_path(face), NULL), "Will")));
    }
    assert_not_made(xn_font_load_memory(device, bytes, SIZE, &(xn_font_options){.face_index = 2}),
                    XN_INVALID_ARGUMENT, "holds 2");
    bytes[11] = 0;
    assert_not_made(xn_font_load_memory(device, bytes, SIZE, NULL), XN_BAD_DATA, "no fonts");
}

TEST(a_font_loads_from_memory_and_a_bad_one_is_refused) {
    uint8_t *bytes = scratch(ROOM);
    size_t size = read_font(true, bytes);
    xn_font font = xn_font_load_memory(device, bytes, size, NULL);
    for (size_t cut = 4; cut < size; cut *= 3)
        assert_not_made(xn_font_load_memory(device, bytes, cut, NULL), XN_BAD_DATA, "cut off");
    assert_not_made(xn_font_load_memory(device, "words", 5, NULL), XN_BAD_DATA, "TrueType");
    assert_not_made(xn_font_load_memory(device, bytes, size, &(xn_font_options){.size = -1}),
                    XN_INVALID_ARGUMENT, "size");
    assert_not_made(xn_font_load_memory(device, bytes, size, &(xn_font_options){.face_index = 1}),
                    XN_INVALID_ARGUMENT, "face_index");
    memset(bytes + 4, 0, size - 4);
    assert_not_made(xn_font_load_memory(device, bytes, size, NULL), XN_BAD_DATA, "damaged");
    assert_true(width_of_text(font, "0123456789") == 97); /* 0.602 em each */
}

TEST(running_out_of_memory_for_a_font_is_an_error_and_leaks_nothing) {
    watch *watch = test_watch();
    bool ran_out = true;
    for (long allowed = 1; ran_out; allowed += 3) {
        in_case("allocation %ld", allowed);
        xn_sprite_batch_begin(batch, NULL);
        watch->fail_at = watch->total + allowed;
        xn_font font = dejavu_sans(12);
        if (font.id) xn_draw_string(batch, font, "ok", VEC2(0, 0), WHITE);
        ran_out = watch->total >= watch->fail_at;
        watch->fail_at = 0;
        if (watch->errors) assert_logged(XN_OUT_OF_MEMORY, "");
        xn_sprite_batch_end(batch);
        xn_font_destroy(device, font);
    }
}

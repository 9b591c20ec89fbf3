/* Wrapping, aligning and anchoring text. */
#include "lettering.h"

static void assert_wraps_to(xn_sprite_batch *batch, xn_font font, const char *text, const char *widest,
                            const char *lines) {
    in_case("\"%s\"", text);
    const xn_text_options options = {.wrap_width = width_of_text(font, widest)};
    assert_true(xn_vec2_equal(size_of_text(font, text, &options), size_of_text(font, lines, NULL)));
    picture expected = picture_of_text(batch, font, lines, VEC2(1, 1), NULL);
    assert_picture(picture_of_text(batch, font, text, VEC2(1, 1), &options), expected, 0);
}

static void check_wrapping(xn_sprite_batch *batch, xn_font font) {
    assert_wraps_to(batch, font, "one two three", "one two", "one two\nthree");
    assert_wraps_to(batch, font, "one two three", "one tw", "one\ntwo\nthree");
    assert_wraps_to(batch, font, "one   two  \r\n\n it", "two ", "one\ntwo\n\n it");
    assert_wraps_to(batch, font, "a ééééééé b", "ééé", "a\nééé\nééé\né b");
    assert_wraps_to(batch, font, "well-known", "well-kno", "well-\nknown");
    assert_wraps_to(batch, font, "xx 5\u00a0km", "xx 5\u00a0k", "xx\n5\u00a0km");
    assert_wraps_to(batch, font, "WW\n", "i", "W\nW\n");
}

TEST_WITH(a_bitmap_font_wraps_at_words_then_at_letters, .width = 64, .height = 64) {
    xn_font font = xn_font_builtin(device);
    check_wrapping(batch, font);
    assert_wraps_to(batch, font, "一二三。四", "一二三", "一二\n三。四");
}

TEST_WITH(a_truetype_font_wraps_at_words_then_at_letters, .width = 64, .height = 64) {
    xn_font font = dejavu_sans(12);
    check_wrapping(batch, font);
    assert_wraps_to(batch, font, "x\u0301x\u0301", "i", "x\u0301\nx\u0301");
}

TEST(lines_align_within_the_wrap_width_or_the_widest) {
    xn_font font = xn_font_builtin(device);
    xn_text_options options = {.wrap_width = 20, .align = XN_ALIGN_CENTER};
    assert_only(picture_of_text(batch, font, "|", VEC2(0, 0), &options), RECT(9, 3, 1, 8), WHITE);
    assert_true(size_of_text(font, "|", &options).x == 20);
    options.align = XN_ALIGN_RIGHT;
    assert_only(picture_of_text(batch, font, "|", VEC2(0, 0), &options), RECT(19, 3, 1, 8), WHITE);
    options.wrap_width = 0;
    assert_only(picture_of_text(batch, font, "|\n   ", VEC2(0, 0), &options),
                RECT((int)width_of_text(font, "   ") - 1, 3, 1, 8), WHITE);
}

TEST(an_anchor_is_a_share_of_the_block) {
    xn_font font = xn_font_builtin(device);
    picture expected = picture_of_text(batch, font, "Hi",
                                       xn_vec2_subtract(VEC2(30, 30), size_of_text(font, "Hi", NULL)), NULL);
    assert_picture(picture_of_text(batch, font, "Hi", VEC2(30, 30), &(xn_text_options){.anchor = {1, 1}}),
                   expected, 0);
}

TEST(a_kept_layout_follows_the_font_s_settings) {
    xn_font font = xn_font_builtin(device);
    const xn_text_options options = {.wrap_width = 100};
    assert_true(size_of_text(font, "||\n|", &options).x == 3);
    xn_font_set_spacing(device, font, 5);
    assert_true(size_of_text(font, "||\n|", &options).x == 7);
    xn_font_set_line_spacing(device, font, 40);
    assert_true(size_of_text(font, "||\n|", &options).y == 80);
    assert_true(size_of_text(font, "一", &options).x > 0);
    xn_font_set_default_character(device, font, 0);
    xn_vec2 size;
    assert_fails(xn_font_measure_ex(device, font, "一", XN_ZERO_TERMINATED, &options, &size),
                 XN_INVALID_ARGUMENT, "U+4E00");
    assert_fails(xn_font_measure_ex(device, font, "a", 1, &(xn_text_options){.wrap_width = -1}, &size),
                 XN_INVALID_ARGUMENT, "wrap_width");
}

TEST(layouts_stay_right_when_there_are_more_than_a_font_keeps) {
    xn_font font = xn_font_builtin(device);
    for (int width = 1; width < 20000; width++)
        assert_true(
            size_of_text(font, "|", &(xn_text_options){.wrap_width = (float)width, .align = XN_ALIGN_RIGHT})
                .x == (float)width);
}

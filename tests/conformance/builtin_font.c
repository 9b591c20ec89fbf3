/* The font that needs no file. */
#include "lettering.h"

TEST(the_built_in_font_is_proportional_with_descenders_and_accents) {
    assert_art(picture_of_text(batch, xn_font_builtin(device), "Tijé", VEC2(0, 0), NULL), 0, 2,
               ".............W../"
               "WWWWW.W..W..W.../"
               "..W............./"
               "..W...W..W..WW../"
               "..W...W..W.W..W./"
               "..W...W..W.WWWW./"
               "..W...W..W.W..../"
               "..W...W..W..WWW./"
               ".........W....../"
               "........W......./"
               "................");
}

TEST(formatted_text_of_any_length_is_the_text_that_printf_gives) {
    xn_font font = xn_font_builtin(device);
    const xn_text_options ending = {.anchor = {1, 0}};
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_string_ex(batch, font, " 7%", XN_ZERO_TERMINATED, VEC2(30, 0), VEC2(2, 2), RED, &ending);
    xn_sprite_batch_end(batch);
    picture expected = screen();
    for (int width = 4093; width <= 4096; width++) {
        xn_clear(device, BLACK);
        xn_sprite_batch_begin(batch, NULL);
        assert_ok(xn_draw_printf(batch, font, VEC2(30, 0), 2, RED, &ending, "%*d%%", width, 7));
        xn_sprite_batch_end(batch);
        assert_picture(screen(), expected, 0);
    }
}

TEST(the_built_in_font_covers_ascii_and_latin_1) {
    xn_font_desc font = xn_font_get_desc(device, xn_font_builtin(device));
    assert_int_equal(font.default_character, '?');
    picture atlas = picture_of(font.atlas);
    const xn_glyph *glyph = font.glyphs;
    for (uint32_t code_point = ' '; code_point <= 0xff; code_point++) {
        if ((code_point >= 0x7f && code_point < 0xa0) || code_point == 0xad)
            continue; /* these have no shape */
        in_case("U+%04X", code_point);
        assert_int_equal(glyph->code_point, code_point);
        /* A clear border keeps linear filtering from reaching a neighbour. */
        xn_rect box = glyph++->source;
        assert_int_equal(box.height == 0, code_point == ' ' || code_point == 0xa0);
        if (!box.height) continue;
        assert_area(atlas, RECT(box.x - 1, box.y - 1, box.width + 2, 2), CLEAR);
        assert_area(atlas, RECT(box.x - 1, box.y + box.height - 1, box.width + 2, 2), CLEAR);
        assert_area(atlas, RECT(box.x - 1, box.y, 2, box.height), CLEAR);
        assert_area(atlas, RECT(box.x + box.width - 1, box.y, 2, box.height), CLEAR);
    }
}

TEST(the_built_in_font_is_made_once_and_again_after_it_is_destroyed) {
    xn_font first = xn_font_builtin(device);
    assert_true(first.id && xn_font_builtin(device).id == first.id);
    xn_font_destroy(device, first);
    assert_only(picture_of_text(batch, xn_font_builtin(device), "|", VEC2(4, 0), NULL), RECT(4, 3, 1, 8),
                WHITE);
}

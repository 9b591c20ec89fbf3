/* The limits on the counts that calls take. Each is refused before the items are read. */
#include "limits/capped.h"

#include <limits.h>

CAPPED_TEST(a_resource_past_its_limit_is_refused) {
    assert_not_made(xn_texture_create(device, &(xn_texture_desc){.width = 16385, .height = 16385}),
                    XN_NOT_SUPPORTED, "16384");
    assert_not_made(xn_vertex_buffer_create(
                        device, &(xn_vertex_buffer_desc){.format = &XN_POSITION_COLOR, .count = INT_MAX}),
                    XN_INVALID_ARGUMENT, "1 GiB");
    assert_not_made(
        xn_index_buffer_create(device, &(xn_index_buffer_desc){.type = XN_INDEX_32, .count = INT_MAX}),
        XN_INVALID_ARGUMENT, "1 GiB");
    assert_not_made(xn_storage_buffer_create(device, (size_t)2 << 30, NULL), XN_NOT_SUPPORTED, "limit");
    assert_not_made(
        xn_model_create(device, &(xn_model_desc){.bones = &(xn_model_bone){0}, .bone_count = INT_MAX}),
        XN_INVALID_ARGUMENT, "1048576");
    assert_not_made(xn_font_create(device, &(xn_font_desc){solid_texture(1, 1, WHITE), &(xn_glyph){0},
                                                           .glyph_count = INT_MAX}),
                    XN_INVALID_ARGUMENT, "1114112");
}

CAPPED_TEST(text_past_its_limit_is_refused) {
    assert_fails(xn_font_measure(device, xn_font_builtin(device), "", (16 << 20) + 1, &(xn_vec2){0}),
                 XN_INVALID_ARGUMENT, "16777216");
}

CAPPED_TEST(wrapping_takes_time_in_step_with_the_text) {
    static const piece texts[][2] = {
        {{"a", 1000000}}, {{"a ", 500000}}, {{" ", 1000000}}, {{"\xff\n", 500000}}};
    xn_font font = xn_font_builtin(device);
    for (int i = 0; i < COUNT_OF(texts); i++) {
        in_case("%d", i);
        file text = text_of(texts[i]);
        xn_vec2 size = {0};
        xn_font_measure_ex(device, font, (const char *)text.bytes, text.size,
                           &(xn_text_options){.wrap_width = 100}, &size);
        assert_in_range(size.x, 1, 100);
    }
}

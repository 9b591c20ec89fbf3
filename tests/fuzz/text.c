/* UTF-8, and laying it out. */
#include "base/utf8.h"
#include "fuzz/target.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t encode(uint32_t code_point, uint8_t bytes[4]) {
    size_t size = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i; i--, code_point >>= 6) bytes[i] = 0x80 | (code_point & 0x3f);
    bytes[0] = (uint8_t)(size > 1 ? 0xf00u >> size | code_point : code_point);
    return size;
}

/* Anything but '?' comes from exactly its shortest form. */
static void check_decoding(const uint8_t *text, const uint8_t *end) {
    for (const uint8_t *start = text; start < end; start = text) {
        uint32_t code_point = xn_utf8_next(&text, end);
        uint8_t bytes[4];
        size_t size = encode(code_point, bytes);
        EXPECT(text > start && code_point <= 0x10ffff && (code_point < 0xd800 || code_point > 0xdfff));
        EXPECT(code_point == '?' || ((size_t)(text - start) == size && !memcmp(start, bytes, size)));
    }
}

static void lay_out(rig on, xn_font font, const char *text, size_t length, const xn_text_options *options) {
    xn_vec2 size;
    EXPECT(xn_font_measure_ex(on.device, font, text, length, options, &size) == XN_OK);
    EXPECT(isfinite(size.x) && isfinite(size.y));
    xn_sprite_batch_begin(on.batch, NULL);
    EXPECT(xn_draw_string_ex(on.batch, font, text, length, (xn_vec2){0}, (xn_vec2){1, 1}, XN_WHITE,
                             options) == XN_OK);
    xn_sprite_batch_end(on.batch);
    xn_device_finish(on.device);
}

/* Loaded once for each device, from XN_FUZZ_FONT or else from the system. */
static xn_font outline_font(xn_device *device) {
    static xn_font font;
    if (xn_font_get_desc(device, font).line_spacing) return font;
    const char *path = getenv("XN_FUZZ_FONT");
    font = xn_font_load(device, path ? path : "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", NULL);
    return font.id ? font : xn_font_builtin(device);
}

/* The first byte picks the font and the options, and the second the width. */
void fuzz_text(uint8_t *data, size_t size) {
    if (size < 2) return;
    check_decoding(data + 2, data + size);
    rig on = headless_rig();
    xn_font font = data[0] & 16 ? outline_font(on.device) : xn_font_builtin(on.device);
    xn_font_set_spacing(on.device, font, data[0] & 32 ? -9 : 0);
    lay_out(on, font, (const char *)data + 2, size - 2,
            &(xn_text_options){
                .wrap_width = data[1], .align = (xn_text_align)(data[0] % 3), .flip = data[0] >> 2 & 3});
}

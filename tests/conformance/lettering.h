/* Measuring text and taking its picture. */
#ifndef CONFORMANCE_LETTERING_H
#define CONFORMANCE_LETTERING_H

#include <unistd.h>

#include "support/picture.h"

static inline xn_vec2 size_of_text(xn_font font, const char *text, const xn_text_options *options) {
    xn_vec2 size = {0};
    xn_font_measure_ex(test_device(), font, text, XN_ZERO_TERMINATED, options, &size);
    return size;
}

static inline float width_of_text(xn_font font, const char *text) { return size_of_text(font, text, NULL).x; }

/* White on black. */
static inline picture picture_of_text(xn_sprite_batch *batch, xn_font font, const char *text,
                                      xn_vec2 position, const xn_text_options *options) {
    xn_clear(test_device(), BLACK);
    xn_sprite_batch_begin(batch, NULL);
    xn_draw_string_ex(batch, font, text, XN_ZERO_TERMINATED, position, VEC2(1, 1), WHITE, options);
    xn_sprite_batch_end(batch);
    return screen();
}

/* Skips the test if the file or the TrueType component is absent. */
static inline const char *dejavu_path(bool is_mono) {
    const char *path = is_mono ? "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf"
                               : "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    if (!HAS_TRUETYPE) skip_because("is in a build without TrueType");
    if (access(path, R_OK)) skip_because("is on a machine without fonts-dejavu-core");
    return path;
}

static inline xn_font dejavu_sans(float size) {
    return xn_font_load(test_device(), dejavu_path(false), &(xn_font_options){.size = size});
}

#endif

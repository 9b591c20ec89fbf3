/* Turns the drawings of the built-in font into an atlas. */
#include <string.h>
#include <xenna/font.h>
#include <xenna/texture.h>

#include "device/call.h"
#include "sprites/text/builtin_glyphs.h"

/* A glyph's rectangle takes in a clear pixel on each side, so that linear filtering fades its edges out
 * and never reaches a neighbour. */
enum {
    MARGIN = 1,
    LINE_HEIGHT = ACCENT_ROWS + GLYPH_ROWS,
    CELL_WIDTH = 16,
    CELL_HEIGHT = 16,
    COLUMNS = 16,
    ROWS = 16,
    ATLAS_WIDTH = COLUMNS * CELL_WIDTH,
    ATLAS_HEIGHT = ROWS * CELL_HEIGHT
};

typedef struct atlas {
    xn_color pixels[ATLAS_HEIGHT][ATLAS_WIDTH];
    xn_glyph glyphs[COLUMNS * ROWS];
    int glyph_count;
} atlas;

/* Some of the columns of some rows of text. */
typedef struct drawing {
    const char *const *rows;
    int left, width, top, bottom;
} drawing;

static drawing drawing_at(const glyph_strip *strip, int left) {
    return (drawing){strip->rows, left, (int)strcspn(strip->rows[0] + left, " "), 0, GLYPH_ROWS};
}

static drawing drawing_of(uint32_t character) {
    for (const glyph_strip *strip = glyph_strips;; strip++)
        for (int i = 0, left = 0; strip->characters[i]; i++) {
            drawing found = drawing_at(strip, left);
            if (strip->characters[i] == character) return found;
            left += found.width + 1;
        }
}

static const xn_glyph *add_glyph(atlas *atlas, uint32_t character, int width) {
    int cell = atlas->glyph_count++;
    atlas->glyphs[cell] =
        (xn_glyph){.code_point = character,
                   .source = {cell % COLUMNS * CELL_WIDTH + MARGIN, cell / COLUMNS * CELL_HEIGHT + MARGIN,
                              width + 2 * MARGIN, LINE_HEIGHT + 2 * MARGIN},
                   .crop = {-MARGIN, -MARGIN, width, LINE_HEIGHT},
                   .width = (float)width};
    return &atlas->glyphs[cell];
}

/* Centres the drawing in the glyph, `down` rows below the top of the line. */
static void paint(atlas *atlas, const xn_glyph *glyph, drawing art, int down) {
    int left = glyph->source.x + (glyph->source.width - art.width + 1) / 2,
        top = glyph->source.y + MARGIN + down;
    for (int y = art.top; y < art.bottom && art.rows[y]; y++)
        for (int x = 0; x < art.width; x++)
            if (art.rows[y][art.left + x] == '#')
                atlas->pixels[top + y][left + x] = (xn_color){255, 255, 255, 255};
}

static void add_strip(atlas *atlas, const glyph_strip *strip) {
    for (int i = 0, left = 0; strip->characters[i]; i++) {
        drawing art = drawing_at(strip, left);
        paint(atlas, add_glyph(atlas, strip->characters[i], art.width), art, ACCENT_ROWS);
        left += art.width + 1;
    }
}

static void add_accented(atlas *atlas, const accent *accent) {
    drawing mark = {accent->rows, 0, (int)strlen(accent->rows[0]), 0, ACCENT_ROWS};
    for (int i = 0; accent->characters[i]; i++) {
        drawing letter = drawing_of((uint32_t)accent->letters[i]);
        if (accent->letters[i] >= 'a') letter.top = SMALL_LETTER_TOP; /* which also drops the dot of an i */
        const xn_glyph *glyph = add_glyph(atlas, accent->characters[i], XN_MAX(letter.width, mark.width));
        paint(atlas, glyph, letter, ACCENT_ROWS);
        paint(atlas, glyph, mark, accent->place == BELOW ? ACCENT_ROWS + BASELINE : letter.top);
    }
}

static bool row_is_clear(const atlas *atlas, xn_rect box, int row) {
    for (int x = 0; x < box.width; x++)
        if (atlas->pixels[box.y + row][box.x + x].a) return false;
    return true;
}

/* Drops the clear rows beyond the margin, which would only cost time to draw. */
static void trim(const atlas *atlas, xn_glyph *glyph) {
    xn_rect *box = &glyph->source;
    for (; box->height > 2 * MARGIN && row_is_clear(atlas, *box, MARGIN); box->height--) {
        box->y++;
        glyph->crop.y++;
    }
    while (box->height > 2 * MARGIN && row_is_clear(atlas, *box, box->height - 1 - MARGIN)) box->height--;
    if (box->height == 2 * MARGIN) box->height = 0;
}

static xn_font make_font(xn_device *device) {
    atlas *atlas = xn_allocate_zeroed(xn_device_context(device), sizeof *atlas);
    if (!atlas) return (xn_font){0};
    for (size_t i = 0; i < XN_COUNT_OF(glyph_strips); i++) add_strip(atlas, &glyph_strips[i]);
    for (size_t i = 0; i < XN_COUNT_OF(accents); i++) add_accented(atlas, &accents[i]);
    for (int i = 0; i < atlas->glyph_count; i++) trim(atlas, &atlas->glyphs[i]);

    xn_texture texture = xn_texture_create(device, &(xn_texture_desc){.width = ATLAS_WIDTH,
                                                                      .height = ATLAS_HEIGHT,
                                                                      .pixels = atlas->pixels,
                                                                      .size = sizeof atlas->pixels});
    xn_font font = {0};
    if (texture.id)
        font = xn_font_create(device, &(xn_font_desc){.atlas = texture,
                                                      .glyphs = atlas->glyphs,
                                                      .glyph_count = atlas->glyph_count,
                                                      .line_spacing = LINE_HEIGHT,
                                                      .spacing = 1,
                                                      .default_character = '?',
                                                      .owns_atlas = true});
    if (!font.id) xn_texture_destroy(device, texture);
    xn_release(xn_device_context(device), atlas);
    return font;
}

static void release_memo(xn_device *device, void *memo) { xn_release(xn_device_context(device), memo); }

/* The device keeps the font's handle, and the font is an ordinary one that the user may destroy. */
static const xn_object_type memo_type = {"built-in font", release_memo};

xn_font xn_font_builtin(xn_device *device) {
    if (XN_ENTER(device) != XN_OK) return (xn_font){0};
    xn_font *memo = xn_device_get_shared(device, &memo_type);
    if (!memo) {
        memo = xn_allocate_zeroed(xn_device_context(device), sizeof *memo);
        if (!memo || xn_device_set_shared(device, &memo_type, memo) != XN_OK) return (xn_font){0};
    }
    if (!xn_handle_is_live(device, memo->id)) {
        xn_device_begin_nested(device);
        *memo = make_font(device);
        xn_device_end_nested(device);
    }
    return *memo;
}

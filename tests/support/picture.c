#include "support/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    char letter;
    xn_color color;
} palette[] = {{'.', {0, 0, 0, 255}},     {'_', {0, 0, 0, 0}},       {'W', {255, 255, 255, 255}},
               {'R', {255, 0, 0, 255}},   {'G', {0, 255, 0, 255}},   {'B', {0, 0, 255, 255}},
               {'Y', {255, 255, 0, 255}}, {'C', {0, 255, 255, 255}}, {'M', {255, 0, 255, 255}}};

static int max(int a, int b) { return a > b ? a : b; }

static size_t size_of(picture picture) {
    return (size_t)picture.width * (size_t)picture.height * sizeof(xn_color);
}

int color_distance(xn_color a, xn_color b) {
    return max(max(abs(a.r - b.r), abs(a.g - b.g)), max(abs(a.b - b.b), abs(a.a - b.a)));
}

int count_pixels(picture picture, xn_color color) {
    int count = 0;
    for (int i = 0; i < picture.width * picture.height; i++)
        count += color_distance(picture.pixels[i], color) == 0;
    return count;
}

void fill_picture(picture picture, xn_rect area, xn_color color) {
    for (int y = max(area.y, 0); y < area.y + area.height && y < picture.height; y++)
        for (int x = max(area.x, 0); x < area.x + area.width && x < picture.width; x++)
            *pixel_at(picture, x, y) = color;
}

picture solid_picture(int width, int height, xn_color color) {
    picture made = {width, height, NULL};
    made.pixels = scratch(size_of(made));
    fill_picture(made, RECT(0, 0, width, height), color);
    return made;
}

picture noise_picture(int width, int height, uint32_t seed) {
    picture made = solid_picture(width, height, CLEAR);
    for (size_t i = 0; i < size_of(made); i++)
        ((uint8_t *)made.pixels)[i] = (uint8_t)(next_random(&seed) >> 16);
    return made;
}

static xn_color color_of_letter(char letter) {
    for (int i = 0; i < COUNT_OF(palette); i++)
        if (palette[i].letter == letter) return palette[i].color;
    fail_at(HERE, "'%c' is not a colour", letter);
}

static char letter_of_color(xn_color color) {
    for (int i = 0; i < COUNT_OF(palette); i++)
        if (color_distance(palette[i].color, color) == 0) return palette[i].letter;
    return '?';
}

picture art_picture(const char *art) {
    int width = (int)strcspn(art, "/"), length = (int)strlen(art) + 1;
    if (length % (width + 1)) fail_at(HERE, "the rows of \"%s\" differ in length", art);
    picture made = solid_picture(width, length / (width + 1), CLEAR);
    for (int y = 0; y < made.height; y++)
        for (int x = 0; x < width; x++) *pixel_at(made, x, y) = color_of_letter(art[y * (width + 1) + x]);
    return made;
}

static xn_texture_desc desc_of(picture picture, bool mipmaps) {
    return (xn_texture_desc){picture.width, picture.height, .mipmaps = mipmaps, .pixels = picture.pixels,
                             .size = size_of(picture)};
}

xn_texture texture_on(xn_device *device, picture picture) {
    xn_texture_desc desc = desc_of(picture, false);
    return xn_texture_create(device, &desc);
}

xn_texture texture_of(picture picture) { return texture_on(test_device(), picture); }

xn_texture texture_with_mips(picture picture) {
    xn_texture_desc desc = desc_of(picture, true);
    xn_texture texture = xn_texture_create(test_device(), &desc);
    xn_texture_generate_mips(test_device(), texture);
    return texture;
}

xn_texture solid_texture(int width, int height, xn_color color) {
    return texture_of(solid_picture(width, height, color));
}

xn_texture art_texture(const char *art) { return texture_of(art_picture(art)); }

picture read_picture(place place, xn_device *device, xn_texture texture, int level) {
    xn_texture_info info = xn_texture_get_info(device, texture);
    check_ok(place, XN_OK);
    const xn_color unread = {0xCD, 0xCD, 0xCD, 0xCD};
    picture read = solid_picture(max(info.width >> level, 1), max(info.height >> level, 1), unread);
    xn_result result =
        xn_texture_get_data(device, texture, &(xn_region){.level = level}, read.pixels, size_of(read));
    if (has_readback()) {
        check_ok(place, result);
        return read;
    }
    check_fails(place, result, XN_NOT_SUPPORTED, "xn_texture_get_data");
    check_all(place, read, unread, 0);
    return (picture){read.width, read.height, NULL};
}

/* Shows the surroundings of a wrong pixel, beside what was expected of the part at (left, top). */
static void print_art(picture actual, picture expected, int left, int top, int wrong_x, int wrong_y) {
    enum { REACH = 20 };
    int x0 = max(wrong_x - REACH, 0), y0 = max(wrong_y - REACH, 0);
    fprintf(stderr, "got | expected, from (%d,%d):\n", x0, y0);
    for (int y = y0; y < actual.height && y < y0 + 2 * REACH; y++) {
        char got[2 * REACH + 1] = "", wanted[2 * REACH + 1] = "";
        for (int x = x0; x < actual.width && x < x0 + 2 * REACH; x++) {
            got[x - x0] = letter_of_color(*pixel_at(actual, x, y));
            wanted[x - x0] = ' ';
            if (x >= left && x < left + expected.width && y >= top && y < top + expected.height)
                wanted[x - x0] = letter_of_color(*pixel_at(expected, x - left, y - top));
        }
        fprintf(stderr, "%4d %s | %s\n", y, got, wanted);
    }
}

void check_part(place place, picture actual, int x, int y, picture expected, int tolerance) {
    if (x < 0 || y < 0 || x + expected.width > actual.width || y + expected.height > actual.height)
        fail_at(place, "the part to compare sticks out of the %dx%d picture", actual.width, actual.height);
    if (!actual.pixels) return;
    int wrong = 0, first_x = 0, first_y = 0;
    for (int row = 0; row < expected.height; row++)
        for (int column = 0; column < expected.width; column++) {
            xn_color got = *pixel_at(actual, x + column, y + row);
            if (color_distance(got, *pixel_at(expected, column, row)) <= tolerance || wrong++) continue;
            first_x = column;
            first_y = row;
        }
    if (!wrong) return;
    print_art(actual, expected, x, y, x + first_x, y + first_y);
    xn_color got = *pixel_at(actual, x + first_x, y + first_y), want = *pixel_at(expected, first_x, first_y);
    fail_at(place, "%d of %d pixels are wrong; (%d,%d) is (%d,%d,%d,%d), not (%d,%d,%d,%d) within %d", wrong,
            expected.width * expected.height, x + first_x, y + first_y, got.r, got.g, got.b, got.a, want.r,
            want.g, want.b, want.a, tolerance);
}

void check_picture(place place, picture actual, picture expected, int tolerance) {
    if (actual.width != expected.width || actual.height != expected.height)
        fail_at(place, "the picture is %dx%d, not %dx%d", actual.width, actual.height, expected.width,
                expected.height);
    check_part(place, actual, 0, 0, expected, tolerance);
}

void check_area(place place, picture actual, xn_rect area, xn_color color, int tolerance) {
    check_part(place, actual, area.x, area.y, solid_picture(area.width, area.height, color), tolerance);
}

void check_all(place place, picture actual, xn_color color, int tolerance) {
    check_area(place, actual, RECT(0, 0, actual.width, actual.height), color, tolerance);
}

void check_only(place place, picture actual, xn_rect area, xn_color color) {
    picture expected = solid_picture(actual.width, actual.height, BLACK);
    fill_picture(expected, area, color);
    check_picture(place, actual, expected, 0);
}

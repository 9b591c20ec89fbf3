/* Reading pixels back and asserting on them.
 *
 * On a renderer without readback, reading asserts the refusal and gives a picture with no pixels, which
 * the assertions pass over. So a pixel test still runs all its calls there. */
#ifndef SUPPORT_PICTURE_H
#define SUPPORT_PICTURE_H

#include "support/fixture.h"

#define RGBA(r, g, b, a) ((xn_color){r, g, b, a})
#define RECT(x, y, width, height) ((xn_rect){x, y, width, height})
#define VEC2(x, y) ((xn_vec2){x, y})

/* With their letters in art. */
#define BLACK RGBA(0, 0, 0, 255)       /* . */
#define CLEAR RGBA(0, 0, 0, 0)         /* _ */
#define WHITE RGBA(255, 255, 255, 255) /* W */
#define RED RGBA(255, 0, 0, 255)       /* R */
#define GREEN RGBA(0, 255, 0, 255)     /* G */
#define BLUE RGBA(0, 0, 255, 255)      /* B */
#define YELLOW RGBA(255, 255, 0, 255)  /* Y */
#define CYAN RGBA(0, 255, 255, 255)    /* C */
#define MAGENTA RGBA(255, 0, 255, 255) /* M */

/* The pixels last until the test ends. */
typedef struct picture {
    int width, height;
    xn_color *pixels;
} picture;

/* Level 0 of a Color texture, an unbound target or XN_BACK_BUFFER. */
#define picture_of(texture) read_picture(HERE, test_device(), texture, 0)
#define picture_of_level(texture, level) read_picture(HERE, test_device(), texture, level)
#define screen() picture_of(XN_BACK_BUFFER)
picture read_picture(place place, xn_device *device, xn_texture texture, int level);

/* 24 random bits. */
static inline uint32_t next_random(uint32_t *seed) {
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 8;
}

picture solid_picture(int width, int height, xn_color color);
picture noise_picture(int width, int height, uint32_t seed);

/* A letter for each pixel, with "/" between rows: "RG/BW". */
picture art_picture(const char *art);

void fill_picture(picture picture, xn_rect area, xn_color color);

static inline xn_color *pixel_at(picture picture, int x, int y) {
    return &picture.pixels[y * picture.width + x];
}

/* The largest difference in any channel. */
int color_distance(xn_color a, xn_color b);
int count_pixels(picture picture, xn_color color);

xn_texture texture_on(xn_device *device, picture picture);

/* Textures on the test's device. */
xn_texture texture_of(picture picture);
xn_texture texture_with_mips(picture picture);
xn_texture solid_texture(int width, int height, xn_color color);
xn_texture art_texture(const char *art);

/* Each takes a picture first. The _near forms end with a tolerance for each channel. */
#define assert_pixel(picture, x, y, color) assert_area(picture, RECT(x, y, 1, 1), color)
#define assert_pixel_near(picture, x, y, color, tolerance)                                                   \
    assert_area_near(picture, RECT(x, y, 1, 1), color, tolerance)
#define assert_area(picture, area, color) check_area(HERE, picture, area, color, 0)
#define assert_area_near(picture, area, color, tolerance) check_area(HERE, picture, area, color, tolerance)
#define assert_all(picture, color) assert_all_near(picture, color, 0)
#define assert_all_near(picture, color, tolerance) check_all(HERE, picture, color, tolerance)

/* The area has the colour, and all else is black. */
#define assert_only(picture, area, color) check_only(HERE, picture, area, color)

/* The part whose top-left corner is at (x, y) matches art, or another picture. */
#define assert_art(picture, x, y, art) check_part(HERE, picture, x, y, art_picture(art), 0)
#define assert_part(picture, x, y, expected, tolerance) check_part(HERE, picture, x, y, expected, tolerance)
#define assert_picture(picture, expected, tolerance) check_picture(HERE, picture, expected, tolerance)

void check_area(place place, picture actual, xn_rect area, xn_color color, int tolerance);
void check_all(place place, picture actual, xn_color color, int tolerance);
void check_only(place place, picture actual, xn_rect area, xn_color color);
void check_part(place place, picture actual, int x, int y, picture expected, int tolerance);
void check_picture(place place, picture actual, picture expected, int tolerance);

#endif

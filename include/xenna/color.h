/* Colours: XNA's named ones, and its operations. The numbers are in gamma space, and the default blend
 * state expects them premultiplied by alpha. */
#ifndef XENNA_COLOR_H
#define XENNA_COLOR_H

#include <xenna/types.h>

XN_BEGIN_DECLS

/* Clamps each channel to 0 to 255. */
XN_API xn_color xn_color_from_ints(int r, int g, int b, int a);

/* To and from channels of 0 to 1, clamping and rounding. A NaN gives 0; a vec3 is opaque. */
XN_API xn_color xn_color_from_vec3(xn_vec3 rgb);
XN_API xn_color xn_color_from_vec4(xn_vec4 rgba);
XN_API xn_vec3 xn_color_to_vec3(xn_color color);
XN_API xn_vec4 xn_color_to_vec4(xn_color color);

/* To and from XNA's PackedValue, 0xAABBGGRR. */
XN_API xn_color xn_color_from_packed(uint32_t packed);
XN_API uint32_t xn_color_to_packed(xn_color color);

/* An opaque colour from 0xRRGGBB, as CSS and paint programs write it. */
XN_API xn_color xn_color_from_hex(uint32_t rgb);

/* Whether all four channels are the same. */
XN_API bool xn_color_equal(xn_color a, xn_color b);

/* From `a` at amount 0 to `b` at amount 1, to which the amount is clamped. */
XN_API xn_color xn_color_lerp(xn_color a, xn_color b, float amount);

/* Scales all four channels, which is how a premultiplied colour fades. */
XN_API xn_color xn_color_multiply(xn_color color, float scale);

/* Between straight and premultiplied alpha, rounding to nearest. Alpha 0 gives XN_TRANSPARENT. */
XN_API xn_color xn_color_premultiply(xn_color straight);
XN_API xn_color xn_color_unpremultiply(xn_color premultiplied);

static const xn_color XN_TRANSPARENT = {0, 0, 0, 0};

static const xn_color XN_ALICE_BLUE = {240, 248, 255, 255};
static const xn_color XN_ANTIQUE_WHITE = {250, 235, 215, 255};
static const xn_color XN_AQUA = {0, 255, 255, 255};
static const xn_color XN_AQUAMARINE = {127, 255, 212, 255};
static const xn_color XN_AZURE = {240, 255, 255, 255};
static const xn_color XN_BEIGE = {245, 245, 220, 255};
static const xn_color XN_BISQUE = {255, 228, 196, 255};
static const xn_color XN_BLACK = {0, 0, 0, 255};
static const xn_color XN_BLANCHED_ALMOND = {255, 235, 205, 255};
static const xn_color XN_BLUE = {0, 0, 255, 255};
static const xn_color XN_BLUE_VIOLET = {138, 43, 226, 255};
static const xn_color XN_BROWN = {165, 42, 42, 255};
static const xn_color XN_BURLY_WOOD = {222, 184, 135, 255};
static const xn_color XN_CADET_BLUE = {95, 158, 160, 255};
static const xn_color XN_CHARTREUSE = {127, 255, 0, 255};
static const xn_color XN_CHOCOLATE = {210, 105, 30, 255};
static const xn_color XN_CORAL = {255, 127, 80, 255};
static const xn_color XN_CORNFLOWER_BLUE = {100, 149, 237, 255};
static const xn_color XN_CORNSILK = {255, 248, 220, 255};
static const xn_color XN_CRIMSON = {220, 20, 60, 255};
static const xn_color XN_CYAN = {0, 255, 255, 255};
static const xn_color XN_DARK_BLUE = {0, 0, 139, 255};
static const xn_color XN_DARK_CYAN = {0, 139, 139, 255};
static const xn_color XN_DARK_GOLDENROD = {184, 134, 11, 255};
static const xn_color XN_DARK_GRAY = {169, 169, 169, 255};
static const xn_color XN_DARK_GREEN = {0, 100, 0, 255};
static const xn_color XN_DARK_KHAKI = {189, 183, 107, 255};
static const xn_color XN_DARK_MAGENTA = {139, 0, 139, 255};
static const xn_color XN_DARK_OLIVE_GREEN = {85, 107, 47, 255};
static const xn_color XN_DARK_ORANGE = {255, 140, 0, 255};
static const xn_color XN_DARK_ORCHID = {153, 50, 204, 255};
static const xn_color XN_DARK_RED = {139, 0, 0, 255};
static const xn_color XN_DARK_SALMON = {233, 150, 122, 255};
static const xn_color XN_DARK_SEA_GREEN = {143, 188, 139, 255};
static const xn_color XN_DARK_SLATE_BLUE = {72, 61, 139, 255};
static const xn_color XN_DARK_SLATE_GRAY = {47, 79, 79, 255};
static const xn_color XN_DARK_TURQUOISE = {0, 206, 209, 255};
static const xn_color XN_DARK_VIOLET = {148, 0, 211, 255};
static const xn_color XN_DEEP_PINK = {255, 20, 147, 255};
static const xn_color XN_DEEP_SKY_BLUE = {0, 191, 255, 255};
static const xn_color XN_DIM_GRAY = {105, 105, 105, 255};
static const xn_color XN_DODGER_BLUE = {30, 144, 255, 255};
static const xn_color XN_FIREBRICK = {178, 34, 34, 255};
static const xn_color XN_FLORAL_WHITE = {255, 250, 240, 255};
static const xn_color XN_FOREST_GREEN = {34, 139, 34, 255};
static const xn_color XN_FUCHSIA = {255, 0, 255, 255};
static const xn_color XN_GAINSBORO = {220, 220, 220, 255};
static const xn_color XN_GHOST_WHITE = {248, 248, 255, 255};
static const xn_color XN_GOLD = {255, 215, 0, 255};
static const xn_color XN_GOLDENROD = {218, 165, 32, 255};
static const xn_color XN_GRAY = {128, 128, 128, 255};
static const xn_color XN_GREEN = {0, 128, 0, 255};
static const xn_color XN_GREEN_YELLOW = {173, 255, 47, 255};
static const xn_color XN_HONEYDEW = {240, 255, 240, 255};
static const xn_color XN_HOT_PINK = {255, 105, 180, 255};
static const xn_color XN_INDIAN_RED = {205, 92, 92, 255};
static const xn_color XN_INDIGO = {75, 0, 130, 255};
static const xn_color XN_IVORY = {255, 255, 240, 255};
static const xn_color XN_KHAKI = {240, 230, 140, 255};
static const xn_color XN_LAVENDER = {230, 230, 250, 255};
static const xn_color XN_LAVENDER_BLUSH = {255, 240, 245, 255};
static const xn_color XN_LAWN_GREEN = {124, 252, 0, 255};
static const xn_color XN_LEMON_CHIFFON = {255, 250, 205, 255};
static const xn_color XN_LIGHT_BLUE = {173, 216, 230, 255};
static const xn_color XN_LIGHT_CORAL = {240, 128, 128, 255};
static const xn_color XN_LIGHT_CYAN = {224, 255, 255, 255};
static const xn_color XN_LIGHT_GOLDENROD_YELLOW = {250, 250, 210, 255};
static const xn_color XN_LIGHT_GRAY = {211, 211, 211, 255};
static const xn_color XN_LIGHT_GREEN = {144, 238, 144, 255};
static const xn_color XN_LIGHT_PINK = {255, 182, 193, 255};
static const xn_color XN_LIGHT_SALMON = {255, 160, 122, 255};
static const xn_color XN_LIGHT_SEA_GREEN = {32, 178, 170, 255};
static const xn_color XN_LIGHT_SKY_BLUE = {135, 206, 250, 255};
static const xn_color XN_LIGHT_SLATE_GRAY = {119, 136, 153, 255};
static const xn_color XN_LIGHT_STEEL_BLUE = {176, 196, 222, 255};
static const xn_color XN_LIGHT_YELLOW = {255, 255, 224, 255};
static const xn_color XN_LIME = {0, 255, 0, 255};
static const xn_color XN_LIME_GREEN = {50, 205, 50, 255};
static const xn_color XN_LINEN = {250, 240, 230, 255};
static const xn_color XN_MAGENTA = {255, 0, 255, 255};
static const xn_color XN_MAROON = {128, 0, 0, 255};
static const xn_color XN_MEDIUM_AQUAMARINE = {102, 205, 170, 255};
static const xn_color XN_MEDIUM_BLUE = {0, 0, 205, 255};
static const xn_color XN_MEDIUM_ORCHID = {186, 85, 211, 255};
static const xn_color XN_MEDIUM_PURPLE = {147, 112, 219, 255};
static const xn_color XN_MEDIUM_SEA_GREEN = {60, 179, 113, 255};
static const xn_color XN_MEDIUM_SLATE_BLUE = {123, 104, 238, 255};
static const xn_color XN_MEDIUM_SPRING_GREEN = {0, 250, 154, 255};
static const xn_color XN_MEDIUM_TURQUOISE = {72, 209, 204, 255};
static const xn_color XN_MEDIUM_VIOLET_RED = {199, 21, 133, 255};
static const xn_color XN_MIDNIGHT_BLUE = {25, 25, 112, 255};
static const xn_color XN_MINT_CREAM = {245, 255, 250, 255};
static const xn_color XN_MISTY_ROSE = {255, 228, 225, 255};
static const xn_color XN_MOCCASIN = {255, 228, 181, 255};
static const xn_color XN_NAVAJO_WHITE = {255, 222, 173, 255};
static const xn_color XN_NAVY = {0, 0, 128, 255};
static const xn_color XN_OLD_LACE = {253, 245, 230, 255};
static const xn_color XN_OLIVE = {128, 128, 0, 255};
static const xn_color XN_OLIVE_DRAB = {107, 142, 35, 255};
static const xn_color XN_ORANGE = {255, 165, 0, 255};
static const xn_color XN_ORANGE_RED = {255, 69, 0, 255};
static const xn_color XN_ORCHID = {218, 112, 214, 255};
static const xn_color XN_PALE_GOLDENROD = {238, 232, 170, 255};
static const xn_color XN_PALE_GREEN = {152, 251, 152, 255};
static const xn_color XN_PALE_TURQUOISE = {175, 238, 238, 255};
static const xn_color XN_PALE_VIOLET_RED = {219, 112, 147, 255};
static const xn_color XN_PAPAYA_WHIP = {255, 239, 213, 255};
static const xn_color XN_PEACH_PUFF = {255, 218, 185, 255};
static const xn_color XN_PERU = {205, 133, 63, 255};
static const xn_color XN_PINK = {255, 192, 203, 255};
static const xn_color XN_PLUM = {221, 160, 221, 255};
static const xn_color XN_POWDER_BLUE = {176, 224, 230, 255};
static const xn_color XN_PURPLE = {128, 0, 128, 255};
static const xn_color XN_RED = {255, 0, 0, 255};
static const xn_color XN_ROSY_BROWN = {188, 143, 143, 255};
static const xn_color XN_ROYAL_BLUE = {65, 105, 225, 255};
static const xn_color XN_SADDLE_BROWN = {139, 69, 19, 255};
static const xn_color XN_SALMON = {250, 128, 114, 255};
static const xn_color XN_SANDY_BROWN = {244, 164, 96, 255};
static const xn_color XN_SEA_SHELL = {255, 245, 238, 255};
static const xn_color XN_SEA_GREEN = {46, 139, 87, 255};
static const xn_color XN_SIENNA = {160, 82, 45, 255};
static const xn_color XN_SILVER = {192, 192, 192, 255};
static const xn_color XN_SKY_BLUE = {135, 206, 235, 255};
static const xn_color XN_SLATE_BLUE = {106, 90, 205, 255};
static const xn_color XN_SLATE_GRAY = {112, 128, 144, 255};
static const xn_color XN_SNOW = {255, 250, 250, 255};
static const xn_color XN_SPRING_GREEN = {0, 255, 127, 255};
static const xn_color XN_STEEL_BLUE = {70, 130, 180, 255};
static const xn_color XN_TAN = {210, 180, 140, 255};
static const xn_color XN_TEAL = {0, 128, 128, 255};
static const xn_color XN_THISTLE = {216, 191, 216, 255};
static const xn_color XN_TOMATO = {255, 99, 71, 255};
static const xn_color XN_TURQUOISE = {64, 224, 208, 255};
static const xn_color XN_VIOLET = {238, 130, 238, 255};
static const xn_color XN_WHEAT = {245, 222, 179, 255};
static const xn_color XN_WHITE = {255, 255, 255, 255};
static const xn_color XN_WHITE_SMOKE = {245, 245, 245, 255};
static const xn_color XN_YELLOW = {255, 255, 0, 255};
static const xn_color XN_YELLOW_GREEN = {154, 205, 50, 255};

XN_END_DECLS

#endif

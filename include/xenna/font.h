/* SpriteFont: measuring and drawing UTF-8 text. A malformed sequence reads as "?". content.h loads
 * fonts from files. */
#ifndef XENNA_FONT_H
#define XENNA_FONT_H

#include <xenna/sprite_batch.h>

XN_BEGIN_DECLS

/* As a length: the text ends at its first zero byte. */
static const size_t XN_ZERO_TERMINATED = SIZE_MAX;

typedef struct xn_glyph {
    uint32_t code_point;
    xn_rect source; /* in the atlas */
    xn_rect crop;   /* x and y offset the glyph; the height counts towards the line's */
    float left_bearing, width, right_bearing;
} xn_glyph;

typedef struct xn_font_desc {
    xn_texture atlas;
    const xn_glyph *glyphs; /* in any order, each code point once */
    int glyph_count;
    int line_spacing;
    float spacing;              /* added between the glyphs of a line */
    uint32_t default_character; /* drawn in place of a missing glyph; 0 for none */
    bool owns_atlas;            /* destroying the font destroys the atlas */
} xn_font_desc;

enum { XN_MAX_FONT_SIZE = 1024 };

/* For loading a TrueType or OpenType font. */
typedef struct xn_font_options {
    float size;      /* pixels to the em, 1 to XN_MAX_FONT_SIZE; 16 if 0 */
    int face_index;  /* in a collection */
    bool monochrome; /* no smoothing, for pixel art */
} xn_font_options;

typedef enum xn_text_align { XN_ALIGN_LEFT, XN_ALIGN_CENTER, XN_ALIGN_RIGHT } xn_text_align;

/* These apply to the text as one block. */
typedef struct xn_text_options {
    xn_vec2 origin; /* the anchor and the pivot, in unscaled pixels from the block's top-left corner */
    float rotation, depth;
    unsigned flip; /* XN_FLIP_ flags: mirrors the block within its measured size */
    /* A share of the block's size, rounded down to pixels, that is added to the origin: (0.5, 0.5) centres
     * the block on its position. */
    xn_vec2 anchor;
    float wrap_width; /* longer lines are broken, between words if they can be; unscaled, and 0 for none */
    /* Centred or right-aligned lines lie within wrap_width, which is then the block's width, or else within
     * the widest line. */
    xn_text_align align;
} xn_text_options;

/* Makes a font from an atlas, copying the glyphs. */
XN_API xn_font xn_font_create(xn_device *device, const xn_font_desc *desc);

/* A small pixel font that needs no file. The device makes it on first use and returns that one from
 * then on. It is sharpest at whole scales with XN_SAMPLER_POINT_CLAMP. */
XN_API xn_font xn_font_builtin(xn_device *device);

/* Destroys a font, and its atlas if it owns that. A zero handle is ignored. */
XN_API xn_result xn_font_destroy(xn_device *device, xn_font font);

/* Reads a font back, or gives all zero. The glyphs are in code point order and last as long as it. A
 * TrueType font lists none, and its atlas is whichever texture it drew from last. */
XN_API xn_font_desc xn_font_get_desc(xn_device *device, xn_font font);

/* The pixels from one line's top to the next's, and those added between glyphs, which must be finite. */
XN_API xn_result xn_font_set_line_spacing(xn_device *device, xn_font font, int line_spacing);
XN_API xn_result xn_font_set_spacing(xn_device *device, xn_font font, float spacing);

/* What is drawn in place of a missing glyph; 0 for none. One that the font lacks gives
 * XN_INVALID_ARGUMENT. */
XN_API xn_result xn_font_set_default_character(xn_device *device, xn_font font, uint32_t code_point);

/* Characters that a TrueType font lacks will come from another, at that one's size, or from the fallbacks
 * that it has now. Earlier ones come first, up to 15. The other may then be destroyed. */
XN_API xn_result xn_font_add_fallback(xn_device *device, xn_font font, xn_font fallback);

/* The size of the text's layout box. "\n" starts a line and "\r" is skipped. Here and in drawing, a
 * missing glyph with no default character gives XN_INVALID_ARGUMENT, naming the code point; a TrueType
 * font shows its own box for it. Of the options, wrap_width and align count. */
XN_API xn_result xn_font_measure(xn_device *device, xn_font font, const char *text, size_t length,
                                 xn_vec2 *size);
XN_API xn_result xn_font_measure_ex(xn_device *device, xn_font font, const char *text, size_t length,
                                    const xn_text_options *options, xn_vec2 *size);

/* Draw text into an open batch. A call that fails draws none of it. */
XN_API xn_result xn_draw_string(xn_sprite_batch *batch, xn_font font, const char *text, xn_vec2 position,
                                xn_color tint);
XN_API xn_result xn_draw_string_ex(xn_sprite_batch *batch, xn_font font, const char *text, size_t length,
                                   xn_vec2 position, xn_vec2 scale, xn_color tint,
                                   const xn_text_options *options);

/* Draws what printf would print, at one scale. Text of up to 4,095 bytes allocates nothing. */
__attribute__((format(printf, 7, 8))) XN_API xn_result xn_draw_printf(xn_sprite_batch *batch, xn_font font,
                                                                      xn_vec2 position, float scale,
                                                                      xn_color tint,
                                                                      const xn_text_options *options,
                                                                      const char *format, ...);

XN_END_DECLS

#endif

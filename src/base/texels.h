/* The layouts of the 27 formats, and conversion between them and floats. Bytes need no alignment. */
#ifndef XN_BASE_TEXELS_H
#define XN_BASE_TEXELS_H

#include "base/common.h"
#include <xenna/texture.h>

typedef enum xn_texel_encoding {
    XN_TEXELS_UNORM,
    XN_TEXELS_SNORM,
    XN_TEXELS_HALF,
    XN_TEXELS_FLOAT,
    XN_TEXELS_BLOCKS
} xn_texel_encoding;

typedef struct xn_format_layout {
    const char *name;
    xn_texel_encoding encoding;
    uint8_t bytes;             /* of a texel, or of a 4x4 block */
    uint8_t bits[4], shift[4]; /* of R, G, B and A in a little-endian texel; 0 bits where one is absent */
    bool is_srgb;
} xn_format_layout;

extern const xn_format_layout xn_format_layouts[XN_FORMAT_COUNT];

/* 4 for the block formats, else 1. */
static inline int xn_format_block_side(xn_format format) {
    return xn_format_layouts[format].encoding == XN_TEXELS_BLOCKS ? 4 : 1;
}

/* The XN_CHANNEL_ flags of the channels that the format stores. */
unsigned xn_format_channels(xn_format format);

/* To and from what a shader reads and writes, for any format but the block ones: missing channels are
 * filled in, and sRGB is linear light. Encoding rounds to nearest; a fixed-point format clamps, and
 * stores NaN as 0. */
void xn_decode_texels(xn_format format, const void *source, size_t count, xn_vec4 *texels);
void xn_encode_texels(xn_format format, const xn_vec4 *texels, size_t count, void *destination);

/* Converts a tightly packed image from any format to any but a block one. It converts the stored
 * numbers, so sRGB is neither decoded nor encoded. */
void xn_convert_texels(xn_format from, const void *source, int width, int height, xn_format to,
                       void *destination);

/* One block of a block format, row by row. */
void xn_decode_block(xn_format format, const uint8_t *block, xn_color texels[16]);

extern const float xn_srgb_to_linear[256];
uint8_t xn_linear_to_srgb(float linear);

#endif

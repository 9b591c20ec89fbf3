#include "base/texels.h"

#define RGBA(bits)                                                                                           \
    {bits, bits, bits, bits}, { 0, bits, 2 * (bits), 3 * (bits) }
#define RG(bits)                                                                                             \
    {bits, bits}, { 0, bits }
#define R(bits) {bits}, {0}

const xn_format_layout xn_format_layouts[XN_FORMAT_COUNT] = {
    [XN_FORMAT_COLOR] = {"Color", XN_TEXELS_UNORM, 4, RGBA(8), false},
    [XN_FORMAT_BGR565] = {"Bgr565", XN_TEXELS_UNORM, 2, {5, 6, 5}, {11, 5, 0}, false},
    [XN_FORMAT_BGRA5551] = {"Bgra5551", XN_TEXELS_UNORM, 2, {5, 5, 5, 1}, {10, 5, 0, 15}, false},
    [XN_FORMAT_BGRA4444] = {"Bgra4444", XN_TEXELS_UNORM, 2, {4, 4, 4, 4}, {8, 4, 0, 12}, false},
    [XN_FORMAT_DXT1] = {"Dxt1", XN_TEXELS_BLOCKS, 8, RGBA(8), false},
    [XN_FORMAT_DXT3] = {"Dxt3", XN_TEXELS_BLOCKS, 16, RGBA(8), false},
    [XN_FORMAT_DXT5] = {"Dxt5", XN_TEXELS_BLOCKS, 16, RGBA(8), false},
    [XN_FORMAT_NORMALIZED_BYTE2] = {"NormalizedByte2", XN_TEXELS_SNORM, 2, RG(8), false},
    [XN_FORMAT_NORMALIZED_BYTE4] = {"NormalizedByte4", XN_TEXELS_SNORM, 4, RGBA(8), false},
    [XN_FORMAT_RGBA1010102] = {"Rgba1010102", XN_TEXELS_UNORM, 4, {10, 10, 10, 2}, {0, 10, 20, 30}, false},
    [XN_FORMAT_RG32] = {"Rg32", XN_TEXELS_UNORM, 4, RG(16), false},
    [XN_FORMAT_RGBA64] = {"Rgba64", XN_TEXELS_UNORM, 8, RGBA(16), false},
    [XN_FORMAT_ALPHA8] = {"Alpha8", XN_TEXELS_UNORM, 1, {0, 0, 0, 8}, {0}, false},
    [XN_FORMAT_SINGLE] = {"Single", XN_TEXELS_FLOAT, 4, R(32), false},
    [XN_FORMAT_VECTOR2] = {"Vector2", XN_TEXELS_FLOAT, 8, RG(32), false},
    [XN_FORMAT_VECTOR4] = {"Vector4", XN_TEXELS_FLOAT, 16, RGBA(32), false},
    [XN_FORMAT_HALF_SINGLE] = {"HalfSingle", XN_TEXELS_HALF, 2, R(16), false},
    [XN_FORMAT_HALF_VECTOR2] = {"HalfVector2", XN_TEXELS_HALF, 4, RG(16), false},
    [XN_FORMAT_HALF_VECTOR4] = {"HalfVector4", XN_TEXELS_HALF, 8, RGBA(16), false},
    [XN_FORMAT_HDR_BLENDABLE] = {"HdrBlendable", XN_TEXELS_HALF, 8, RGBA(16), false},
    [XN_FORMAT_COLOR_BGRA] = {"ColorBgra", XN_TEXELS_UNORM, 4, {8, 8, 8, 8}, {16, 8, 0, 24}, false},
    [XN_FORMAT_COLOR_SRGB] = {"ColorSrgb", XN_TEXELS_UNORM, 4, RGBA(8), true},
    [XN_FORMAT_DXT5_SRGB] = {"Dxt5Srgb", XN_TEXELS_BLOCKS, 16, RGBA(8), true},
    [XN_FORMAT_BC7] = {"Bc7", XN_TEXELS_BLOCKS, 16, RGBA(8), false},
    [XN_FORMAT_BC7_SRGB] = {"Bc7Srgb", XN_TEXELS_BLOCKS, 16, RGBA(8), true},
    [XN_FORMAT_BYTE] = {"Byte", XN_TEXELS_UNORM, 1, R(8), false},
    [XN_FORMAT_USHORT] = {"UShort", XN_TEXELS_UNORM, 2, R(16), false},
};

const char *xn_format_name(xn_format format) {
    return (unsigned)format < XN_FORMAT_COUNT ? xn_format_layouts[format].name : NULL;
}

unsigned xn_format_channels(xn_format format) {
    unsigned channels = 0;
    for (int c = 0; c < 4; c++) channels |= xn_format_layouts[format].bits[c] ? 1u << c : 0;
    return channels;
}

size_t xn_format_size(xn_format format, int width, int height) {
    if (!xn_format_name(format) || width < 1 || height < 1) return 0;
    size_t side = (size_t)xn_format_block_side(format), size;
    uint64_t row = (uint64_t)(((size_t)width + side - 1) / side) * xn_format_layouts[format].bytes;
    return __builtin_mul_overflow(row, ((size_t)height + side - 1) / side, &size) ? 0 : size;
}

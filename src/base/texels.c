/* Texels to and from floats. Work goes in short runs, a channel at a time, so that the loops stay simple. */
#include "base/texels.h"

#include <string.h>

enum { RUN = 64 };

typedef float texel[4];

static float from_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Both conversions keep a NaN's payload. */
static float half_to_float(uint16_t half) {
    uint32_t sign = (half & 0x8000u) << 16, size = half & 0x7fffu;
    if (size < 0x400) return (sign ? -0x1p-24f : 0x1p-24f) * (float)size;
    return from_bits(sign | ((size << 13) + ((size >= 0x7c00 ? 224u : 112u) << 23)));
}

static uint32_t shift_to_even(uint32_t value, uint32_t shift) {
    return (value + (1u << (shift - 1)) - 1 + (value >> shift & 1)) >> shift;
}

static uint16_t float_to_half(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t size = bits & 0x7fffffff, exponent = size >> 23, half = 0;
    if (size > 0x7f800000)
        half = 0x7c00 | XN_MAX(size >> 13 & 0x3ff, 1);
    else if (exponent > 112)
        half = XN_MIN(shift_to_even(size - (112u << 23), 13), 0x7c00);
    else if (exponent > 101)
        half = shift_to_even((size & 0x7fffff) | 0x800000, 126 - exponent);
    return (uint16_t)((bits >> 16 & 0x8000) | half);
}

/* With a constant size, each copy is one load or store. */
XN_INLINE void copy_each(void *to, size_t to_step, const void *from, size_t from_step, size_t size,
                         size_t count) {
    for (size_t i = 0; i < count; i++)
        memcpy((char *)to + i * to_step, (const char *)from + i * from_step, size);
}

static void copy_spaced(void *to, size_t to_step, const void *from, size_t from_step, size_t count) {
    if (to_step == from_step) {
        memcpy(to, from, count * to_step);
        return;
    }
    switch (XN_MIN(to_step, from_step)) {
    case 1: copy_each(to, to_step, from, from_step, 1, count); break;
    case 2: copy_each(to, to_step, from, from_step, 2, count); break;
    case 4: copy_each(to, to_step, from, from_step, 4, count); break;
    default: copy_each(to, to_step, from, from_step, 8, count); break;
    }
}

static void decode_channel(const xn_format_layout *layout, int c, const uint64_t *words, size_t count,
                           texel *texels) {
    uint32_t most = (1u << layout->bits[c]) - 1, shift = layout->shift[c];
    if (layout->encoding == XN_TEXELS_HALF)
        for (size_t i = 0; i < count; i++) texels[i][c] = half_to_float((uint16_t)(words[i] >> shift));
    else if (layout->encoding == XN_TEXELS_SNORM)
        for (size_t i = 0; i < count; i++)
            texels[i][c] = XN_MAX((float)(int8_t)(words[i] >> shift) / 127, -1);
    else if (layout->is_srgb && c < 3)
        for (size_t i = 0; i < count; i++) texels[i][c] = xn_srgb_to_linear[words[i] >> shift & most];
    else
        for (size_t i = 0; i < count; i++)
            texels[i][c] = (float)(int)(words[i] >> shift & most) / (float)most;
}

static void decode_run(const xn_format_layout *layout, const void *source, size_t count, texel *texels) {
    float missing = layout->bits[0] ? 1 : 0;
    for (size_t i = 0; i < count; i++)
        memcpy(texels[i], (texel){missing, missing, missing, 1}, sizeof(texel));
    if (layout->encoding == XN_TEXELS_FLOAT) {
        copy_spaced(texels, sizeof(texel), source, layout->bytes, count);
        return;
    }
    uint64_t words[RUN];
    memset(words, 0, count * sizeof *words);
    copy_spaced(words, sizeof *words, source, layout->bytes, count);
    for (int c = 0; c < 4; c++)
        if (layout->bits[c]) decode_channel(layout, c, words, count, texels);
}

XN_INLINE uint64_t to_unorm(float value, float most) {
    return value > 0 ? (uint32_t)(XN_MIN(value, 1) * most + 0.5f) : 0;
}

static void encode_channel(const xn_format_layout *layout, int c, const float *values, size_t count,
                           uint64_t *words) {
    uint32_t most = (1u << layout->bits[c]) - 1, shift = layout->shift[c];
    if (layout->encoding == XN_TEXELS_HALF)
        for (size_t i = 0; i < count; i++) words[i] |= (uint64_t)float_to_half(values[4 * i]) << shift;
    else if (layout->encoding == XN_TEXELS_SNORM)
        for (size_t i = 0; i < count; i++)
            words[i] |= ((to_unorm(values[4 * i], 127) - to_unorm(-values[4 * i], 127)) & most) << shift;
    else if (layout->is_srgb && c < 3)
        for (size_t i = 0; i < count; i++) words[i] |= (uint64_t)xn_linear_to_srgb(values[4 * i]) << shift;
    else
        for (size_t i = 0; i < count; i++) words[i] |= to_unorm(values[4 * i], (float)most) << shift;
}

static void encode_run(const xn_format_layout *layout, const void *texels, size_t count, void *destination) {
    if (layout->encoding == XN_TEXELS_FLOAT) {
        copy_spaced(destination, layout->bytes, texels, sizeof(texel), count);
        return;
    }
    uint64_t words[RUN];
    memset(words, 0, count * sizeof *words);
    for (int c = 0; c < 4; c++)
        if (layout->bits[c]) encode_channel(layout, c, (const float *)texels + c, count, words);
    copy_spaced(destination, layout->bytes, words, sizeof *words, count);
}

void xn_decode_texels(xn_format format, const void *source, size_t count, xn_vec4 *texels) {
    const xn_format_layout *layout = &xn_format_layouts[format];
    for (size_t at = 0; at < count; at += RUN)
        decode_run(layout, (const char *)source + at * layout->bytes, XN_MIN(count - at, RUN),
                   (texel *)(texels + at));
}

void xn_encode_texels(xn_format format, const xn_vec4 *texels, size_t count, void *destination) {
    const xn_format_layout *layout = &xn_format_layouts[format];
    for (size_t at = 0; at < count; at += RUN)
        encode_run(layout, texels + at, XN_MIN(count - at, RUN), (char *)destination + at * layout->bytes);
}

static bool is_narrow(const xn_format_layout *layout) {
    return layout->encoding == XN_TEXELS_UNORM && layout->bits[0] <= 8;
}

/* Channels of up to 8 bits scale straight from one width to another, in loops that vectorise. */
static void convert_narrow_run(const xn_format_layout *in, const void *source, size_t count,
                               const xn_format_layout *out, void *destination) {
    uint32_t from[RUN] = {0}, to[RUN] = {0};
    copy_spaced(from, sizeof *from, source, in->bytes, count);
    for (int c = 0; c < 4; c++) {
        if (!out->bits[c]) continue;
        uint32_t in_most = (1u << in->bits[c]) - 1, in_shift = in->shift[c], out_shift = out->shift[c];
        float out_most = (float)((1u << out->bits[c]) - 1), scale = out_most / (float)XN_MAX(in_most, 1);
        float offset = 0.5f + (!in_most && in->bits[0] ? out_most : 0);
        for (size_t i = 0; i < RUN; i++)
            to[i] |= (uint32_t)(int32_t)((float)(int32_t)(from[i] >> in_shift & in_most) * scale + offset)
                     << out_shift;
    }
    copy_spaced(destination, out->bytes, to, sizeof *to, count);
}

/* Every frame that goes to a window of Windows takes this way. */
static void swap_red_and_blue(const char *source, size_t count, char *destination) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, source + i * sizeof bits, sizeof bits);
        bits = (bits & 0xff00ff00) | (bits >> 16 & 0xff) | (bits & 0xff) << 16;
        memcpy(destination + i * sizeof bits, &bits, sizeof bits);
    }
}

static void convert(xn_format from, const char *source, size_t count, xn_format to, char *destination) {
    xn_format_layout in = xn_format_layouts[from], out = xn_format_layouts[to];
    if (in.encoding == out.encoding && !memcmp(in.bits, out.bits, 4) && !memcmp(in.shift, out.shift, 4)) {
        memcpy(destination, source, count * in.bytes);
        return;
    }
    if ((from == XN_FORMAT_COLOR && to == XN_FORMAT_COLOR_BGRA) ||
        (from == XN_FORMAT_COLOR_BGRA && to == XN_FORMAT_COLOR)) {
        swap_red_and_blue(source, count, destination);
        return;
    }
    in.is_srgb = out.is_srgb = false;
    for (size_t at = 0; at < count; at += RUN) {
        texel texels[RUN];
        size_t run = XN_MIN(count - at, RUN);
        if (is_narrow(&in) && is_narrow(&out)) {
            convert_narrow_run(&in, source + at * in.bytes, run, &out, destination + at * out.bytes);
            continue;
        }
        decode_run(&in, source + at * in.bytes, run, texels);
        encode_run(&out, texels, run, destination + at * out.bytes);
    }
}

/* Up to four rows, from one row of blocks. */
static void convert_blocks(xn_format from, const uint8_t *block, size_t width, size_t rows, xn_format to,
                           char *destination) {
    for (size_t left = 0; left < width; left += RUN) {
        xn_color strip[4][RUN], texels[16];
        size_t run = XN_MIN(width - left, RUN);
        for (size_t x = 0; x < run; x += 4, block += xn_format_layouts[from].bytes) {
            xn_decode_block(from, block, texels);
            copy_each(&strip[0][x], sizeof strip[0], texels, 4 * sizeof *texels, 4 * sizeof *texels, 4);
        }
        for (size_t y = 0; y < rows; y++)
            convert(XN_FORMAT_COLOR, (const char *)strip[y], run, to,
                    destination + (y * width + left) * xn_format_layouts[to].bytes);
    }
}

void xn_convert_texels(xn_format from, const void *source, int width, int height, xn_format to,
                       void *destination) {
    if (xn_format_block_side(from) == 1) {
        convert(from, source, (size_t)width * (size_t)height, to, destination);
        return;
    }
    for (int y = 0; y < height; y += 4)
        convert_blocks(from, (const uint8_t *)source + xn_format_size(from, width, y), (size_t)width,
                       (size_t)XN_MIN(height - y, 4), to, (char *)destination + xn_format_size(to, width, y));
}

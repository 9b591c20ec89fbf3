/* A DDS file's headers, and where its texels are. */
#include <ctype.h>
#include <string.h>

#include "base/texels.h"
#include "content/dds/dds.h"

#define FOUR_CC(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)

typedef struct header {
    uint32_t magic, size, flags, height, width, pitch, depth, levels, reserved[9], writer, writer_version;
    uint32_t pixel_size, pixel_flags, four_cc, bits, masks[4];
    uint32_t caps, caps2, unused[3];
} header;

typedef struct dx10_header {
    uint32_t format, dimension, flags, array_size, alpha_mode;
} dx10_header;

enum { HAS_ALPHA = 1, ALPHA_ONLY = 2, HAS_FOUR_CC = 4, RGB = 0x40, LUMINANCE = 0x20000, SIGNED = 0x80000 };
enum { NVTT_SRGB = 0x40000000 }; /* in files whose writer is NVIDIA's Texture Tools */
enum { CAPS_CUBE = 0x200, CAPS_ALL_FACES = 0xfc00, CAPS_VOLUME = 0x200000 };
enum { HAS_DEPTH = 0x800000 };
enum { DX10_LINE = 2, DX10_VOLUME = 4, DX10_CUBE = 4, DX10_PREMULTIPLIED = 2, DX10_CUSTOM_ALPHA = 4 };
enum {
    DXGI_BC1_SRGB = 72,
    DXGI_BC2_SRGB = 75,
    DXGI_BGRX = 88,
    DXGI_BGRA_SRGB = 91,
    DXGI_BGRX_TYPELESS,
    DXGI_BGRX_SRGB
};

/* Each format's number in the first header, and in the DX10 one; 0 for none. */
static const struct {
    xn_format format;
    uint32_t four_cc, dxgi;
} numbered_formats[] = {
    {XN_FORMAT_DXT1, FOUR_CC('D', 'X', 'T', '1'), 71},
    {XN_FORMAT_DXT3, FOUR_CC('D', 'X', 'T', '3'), 74},
    {XN_FORMAT_DXT5, FOUR_CC('D', 'X', 'T', '5'), 77},
    {XN_FORMAT_DXT1, 0, DXGI_BC1_SRGB},
    {XN_FORMAT_DXT3, FOUR_CC('D', 'X', 'T', '2'), DXGI_BC2_SRGB},
    {XN_FORMAT_DXT5, FOUR_CC('D', 'X', 'T', '4'), 0},
    {XN_FORMAT_DXT5_SRGB, 0, 78},
    {XN_FORMAT_BC7, FOUR_CC('B', 'C', '7', 'L'), 98},
    {XN_FORMAT_BC7, FOUR_CC('B', 'C', '7', 0), 0},
    {XN_FORMAT_BC7_SRGB, 0, 99},
    {XN_FORMAT_COLOR, 0, 28},
    /* Typeless ones, as graphics debuggers save them. */
    {XN_FORMAT_COLOR, 0, 27},
    {XN_FORMAT_DXT1, 0, 70},
    {XN_FORMAT_DXT3, 0, 73},
    {XN_FORMAT_DXT5, 0, 76},
    {XN_FORMAT_COLOR_BGRA, 0, 90},
    {XN_FORMAT_BC7, 0, 97},
    {XN_FORMAT_COLOR_SRGB, 0, 29},
    {XN_FORMAT_COLOR_BGRA, 0, 87},
    {XN_FORMAT_COLOR_BGRA, 0, DXGI_BGRA_SRGB},
    {XN_FORMAT_BGR565, 0, 85},
    {XN_FORMAT_BGRA5551, 0, 86},
    {XN_FORMAT_BGRA4444, 0, 115},
    {XN_FORMAT_NORMALIZED_BYTE2, 0, 51},
    {XN_FORMAT_NORMALIZED_BYTE4, 0, 31},
    {XN_FORMAT_RGBA1010102, 0, 24},
    {XN_FORMAT_RG32, 0, 35},
    {XN_FORMAT_RGBA64, 36, 11},
    {XN_FORMAT_ALPHA8, 0, 65},
    {XN_FORMAT_BYTE, 0, 61},
    {XN_FORMAT_USHORT, 0, 56},
    {XN_FORMAT_HALF_SINGLE, 111, 54},
    {XN_FORMAT_HALF_VECTOR2, 112, 34},
    {XN_FORMAT_HALF_VECTOR4, 113, 10},
    {XN_FORMAT_SINGLE, 114, 41},
    {XN_FORMAT_VECTOR2, 115, 16},
    {XN_FORMAT_VECTOR4, 116, 2},
};

typedef struct parser {
    xn_context *context;
    const xn_source *source;
    size_t position;
    header header;
    bool is_masked; /* no format matches, so the texels are unpacked to Color */
} parser;

bool xn_is_dds(const xn_source *source) { return source->size >= 4 && !memcmp(source->data, "DDS ", 4); }

/* NULL after logging why. */
static const uint8_t *take(parser *in, size_t size) {
    if (size > in->source->size - in->position) {
        xn_report(in->context, XN_BAD_DATA, "%s is cut off", in->source->name);
        return NULL;
    }
    in->position += size;
    return in->source->data + in->position - size;
}

static xn_result take_copy(parser *in, void *copy, size_t size) {
    const uint8_t *bytes = take(in, size);
    if (!bytes) return XN_BAD_DATA;
    memcpy(copy, bytes, size);
    return XN_OK;
}

static xn_result find_numbered(parser *in, bool is_dxgi, uint32_t number, xn_format *format) {
    for (size_t i = 0; number && i < XN_COUNT_OF(numbered_formats); i++)
        if (number == (is_dxgi ? numbered_formats[i].dxgi : numbered_formats[i].four_cc)) {
            *format = numbered_formats[i].format;
            return XN_OK;
        }
    char letters[5] = {0};
    for (int i = 0; i < 4 && isalnum((int)(number >> 8 * i & 0xff)); i++)
        letters[i] = (char)(number >> 8 * i);
    if (!is_dxgi && strlen(letters) > 2)
        return XN_FAIL(in->context, XN_NOT_SUPPORTED, "%s has the format %s, which Xenna lacks",
                       in->source->name, letters);
    return XN_FAIL(in->context, XN_NOT_SUPPORTED, "%s has %s format %u, which Xenna lacks", in->source->name,
                   is_dxgi ? "DXGI" : "Direct3D", number);
}

static bool has_layout(const header *header, xn_format format) {
    const xn_format_layout *layout = &xn_format_layouts[format];
    xn_texel_encoding encoding = header->pixel_flags & SIGNED ? XN_TEXELS_SNORM : XN_TEXELS_UNORM;
    if (layout->encoding != encoding || layout->bytes * 8u != header->bits) return false;
    for (int c = 0; c < 4; c++)
        if (header->masks[c] != ((1u << layout->bits[c]) - 1) << layout->shift[c]) return false;
    return true;
}

/* Leaves the masks and the size as their writer meant them. */
static void mend_masks(header *header) {
    uint32_t flags = header->pixel_flags, *masks = header->masks;
    if (!(flags & (HAS_ALPHA | ALPHA_ONLY | SIGNED))) masks[3] = 0;
    /* Old versions of NVIDIA's tools mark grey as RGB with only red. */
    if (flags & LUMINANCE || (flags & RGB && !masks[1] && !masks[2])) masks[1] = masks[2] = masks[0];
    if (!(flags & (RGB | LUMINANCE | SIGNED))) masks[0] = masks[1] = masks[2] = 0;
    /* Some writers count only the grey of grey with alpha. */
    if (flags & LUMINANCE && header->bits == 8 && masks[3] == 0xff00) header->bits = 16;
    if (!(masks[3] & UINT32_MAX >> (32 - header->bits))) masks[3] = 0;
    /* D3DX swaps the red and blue masks of 10:10:10:2, and Microsoft's readers expect that of every file. */
    if (masks[1] == 0xffc00 && (masks[0] | masks[2]) == 0x3ff003ff) {
        uint32_t red = masks[2];
        masks[2] = masks[0];
        masks[0] = red;
    }
}

static xn_result read_masks(parser *in, xn_format *format) {
    header *header = &in->header;
    uint32_t flags = header->pixel_flags, bits = header->bits, *masks = header->masks;
    if (!(flags & (RGB | LUMINANCE | ALPHA_ONLY | SIGNED)) || !bits || bits > 32 || bits % 8)
        return XN_FAIL(
            in->context, XN_NOT_SUPPORTED,
            "%s has %u-bit texels of kind 0x%x; only RGB, grey and alpha ones of 8 to 32 bits load",
            in->source->name, bits, flags);
    if (flags & RGB && bits == 32 && masks[0] == UINT32_MAX) {
        *format = XN_FORMAT_SINGLE; /* Direct3D 9's only format with one channel of 32 bits */
        return XN_OK;
    }
    mend_masks(header);
    uint64_t used = masks[0] | masks[1] | masks[2] | masks[3];
    if (!used || used >> header->bits)
        return XN_FAIL(in->context, XN_BAD_DATA,
                       "%s is damaged: its masks are empty, or wider than its %u-bit texels",
                       in->source->name, header->bits);
    /* ColorBgra is left out: as Color it works everywhere that XNA's own formats do. */
    for (*format = XN_FORMAT_COLOR; *format <= XN_FORMAT_ALPHA8; ++*format)
        if (has_layout(header, *format)) return XN_OK;
    if (flags & SIGNED)
        return XN_FAIL(in->context, XN_NOT_SUPPORTED, "%s has signed texels in a layout that Xenna lacks",
                       in->source->name);
    *format = XN_FORMAT_COLOR;
    in->is_masked = true;
    return XN_OK;
}

static xn_result read_dx10_header(parser *in, xn_dds *dds) {
    dx10_header more;
    XN_TRY(take_copy(in, &more, sizeof more));
    if (more.array_size > 1)
        return XN_FAIL(in->context, XN_NOT_SUPPORTED, "%s is an array of %u textures; save each by itself",
                       in->source->name, more.array_size);
    if (more.dimension == DX10_LINE) in->header.height = 1;
    if (more.dimension == DX10_VOLUME) in->header.caps2 = CAPS_VOLUME;
    if (more.flags & DX10_CUBE) in->header.caps2 = CAPS_CUBE | CAPS_ALL_FACES;
    dds->is_premultiplied = (more.alpha_mode & 7) == DX10_PREMULTIPLIED;
    dds->alpha_is_data = (more.alpha_mode & 7) == DX10_CUSTOM_ALPHA;
    dds->is_srgb = more.format == DXGI_BC1_SRGB || more.format == DXGI_BC2_SRGB ||
                   more.format == DXGI_BGRA_SRGB || more.format == DXGI_BGRX_SRGB;
    if (more.format != DXGI_BGRX && more.format != DXGI_BGRX_TYPELESS && more.format != DXGI_BGRX_SRGB)
        return find_numbered(in, true, more.format, &dds->stored.format);
    in->header.pixel_flags = RGB;
    in->header.bits = 32;
    for (int c = 0; c < 3; c++) in->header.masks[c] = 0xff0000u >> 8 * c;
    return read_masks(in, &dds->stored.format);
}

static xn_result read_format(parser *in, xn_dds *dds) {
    uint32_t four_cc = in->header.four_cc;
    dds->is_srgb = in->header.writer == FOUR_CC('N', 'V', 'T', 'T') && in->header.pixel_flags & NVTT_SRGB;
    if (!(in->header.pixel_flags & HAS_FOUR_CC)) return read_masks(in, &dds->stored.format);
    if (four_cc == FOUR_CC('D', 'X', '1', '0')) return read_dx10_header(in, dds);
    dds->is_premultiplied = four_cc == FOUR_CC('D', 'X', 'T', '2') || four_cc == FOUR_CC('D', 'X', 'T', '4');
    return find_numbered(in, false, four_cc, &dds->stored.format);
}

static xn_result read_shape(parser *in, xn_stored_texture *stored) {
    const header *header = &in->header;
    if (header->caps2 & CAPS_CUBE && (header->caps2 & CAPS_ALL_FACES) != CAPS_ALL_FACES)
        return XN_FAIL(in->context, XN_NOT_SUPPORTED, "%s is a cube without all six faces", in->source->name);
    bool is_volume = header->caps2 & CAPS_VOLUME || (header->flags & HAS_DEPTH && header->depth > 1);
    stored->kind = header->caps2 & CAPS_CUBE ? XN_TEXTURE_CUBE
                   : is_volume               ? XN_TEXTURE_VOLUME
                                             : XN_TEXTURE_2D;
    stored->width = (int)header->width;
    stored->height = (int)header->height;
    stored->depth = stored->kind == XN_TEXTURE_VOLUME ? (int)header->depth : 1;
    stored->levels = (int)XN_MAX(header->levels, 1);
    return xn_stored_check(in->context, in->source->name, stored);
}

static void unpack_masked(const header *header, const uint8_t *packed, size_t count, uint8_t *colors) {
    size_t size = header->bits / 8;
    for (size_t c = 0; c < 4; c++) {
        uint32_t mask = header->masks[c];
        double scale = mask ? 255.0 / mask : 0, offset = !mask && c == 3 ? 255 : 0.5;
        for (size_t i = 0; i < count; i++) {
            uint32_t texel = 0;
            for (size_t byte = 0; byte < size; byte++) texel |= (uint32_t)packed[i * size + byte] << 8 * byte;
            colors[i * 4 + c] = (uint8_t)((texel & mask) * scale + offset);
        }
    }
}

static xn_result read_level(parser *in, xn_arena *arena, xn_stored_texture *stored, int face, int level) {
    size_t count = xn_stored_texel_count(stored, level), size = xn_stored_size(stored, level);
    const uint8_t *bytes = take(in, in->is_masked ? count * (in->header.bits / 8) : size);
    if (!bytes) return XN_BAD_DATA;
    stored->texels[face][level] = bytes;
    if (!in->is_masked) return XN_OK;
    uint8_t *colors = xn_arena_take(in->context, arena, size);
    if (!colors) return XN_OUT_OF_MEMORY;
    unpack_masked(&in->header, bytes, count, colors);
    stored->texels[face][level] = colors;
    return XN_OK;
}

xn_result xn_dds_parse(xn_context *context, xn_arena *arena, const xn_source *source, xn_dds *dds) {
    parser in = {.context = context, .source = source};
    *dds = (xn_dds){0};
    XN_TRY(take_copy(&in, &in.header, sizeof in.header));
    if (in.header.size != sizeof in.header - sizeof in.header.magic)
        return XN_FAIL(context, XN_BAD_DATA, "%s is damaged: its header claims %u bytes", source->name,
                       in.header.size);
    XN_TRY(read_format(&in, dds));
    dds->is_srgb |= xn_format_layouts[dds->stored.format].is_srgb;
    XN_TRY(read_shape(&in, &dds->stored));
    for (int face = 0; face < xn_stored_faces(&dds->stored); face++)
        for (int level = 0; level < dds->stored.levels; level++)
            XN_TRY(read_level(&in, arena, &dds->stored, face, level));
    return XN_OK;
}

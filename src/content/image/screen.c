/* Refuses the files that stb_image 2.27, which Debian 12 has, would get wrong or take too long over. */
#include <string.h>

#include "content/image/image.h"

/* stb cannot decode the first kind, and silently loses the end of the second one's palette. */
static xn_result check_bmp_kind(xn_context *context, const xn_source *source) {
    enum {
        HEADER_SIZE_AT = 14,
        OS2_HEADER_SIZE = 12,
        OS2_BITS_AT = 24,
        COMPRESSION_AT = 30,
        RLE8 = 1,
        RLE4 = 2
    };
    const uint8_t *bytes = source->data;
    if (source->size <= COMPRESSION_AT || memcmp(bytes, "BM", 2) != 0) return XN_OK;
    bool os2 = bytes[HEADER_SIZE_AT] == OS2_HEADER_SIZE;
    if (os2 ? bytes[OS2_BITS_AT] > 8 : bytes[COMPRESSION_AT] != RLE8 && bytes[COMPRESSION_AT] != RLE4)
        return XN_OK;
    return XN_FAIL(context, XN_NOT_SUPPORTED, "%s is a BMP with %s; save it as a PNG or a 24-bit BMP",
                   source->name, os2 ? "an OS/2 palette" : "run-length compression");
}

/* Whether each table from `at` to `end` has at most the 256 codes that stb has room for. */
static bool huffman_tables_fit(const uint8_t *bytes, size_t at, size_t end) {
    enum { LENGTHS = 16, MAX_CODES = 256 };
    while (at < end) {
        if (end - at < 1 + LENGTHS) return false;
        size_t codes = 0;
        for (size_t i = 1; i <= LENGTHS; i++) codes += bytes[at + i];
        if (codes > MAX_CODES) return false;
        at += 1 + LENGTHS + codes;
    }
    return true;
}

static xn_result check_jpeg_segments(xn_context *context, const xn_source *source) {
    enum {
        MARKER = 0xff,
        HUFFMAN_TABLES = 0xc4,
        FIRST_RESTART = 0xd0,
        START_OF_IMAGE = 0xd8,
        END_OF_IMAGE = 0xd9,
        START_OF_SCAN = 0xda,
        MAX_SCANS = 256 /* each walks the whole image, however few bytes it has */
    };
    const uint8_t *bytes = source->data;
    size_t size = source->size, at = 0, scans = 0;
    while (at < size && bytes[at] == MARKER) at++;
    if (!at || at == size || bytes[at] != START_OF_IMAGE) return XN_OK;

    for (const uint8_t *marker; at + 4 <= size && (marker = memchr(bytes + at, MARKER, size - at - 3));) {
        uint8_t kind = marker[1];
        at = (size_t)(marker - bytes) + 1;
        if (kind == END_OF_IMAGE) break;
        if (!kind || kind == MARKER || (kind >= FIRST_RESTART && kind <= START_OF_IMAGE))
            continue; /* no length */
        size_t end = XN_MIN(at + 1 + (size_t)(marker[2] << 8 | marker[3]), size);
        if (kind == HUFFMAN_TABLES && !huffman_tables_fit(bytes, at + 3, end))
            return XN_FAIL(context, XN_BAD_DATA, "%s is cut off or damaged in a Huffman table", source->name);
        if (kind == START_OF_SCAN && ++scans > MAX_SCANS)
            return XN_FAIL(context, XN_BAD_DATA, "%s has more scans than the limit of %d", source->name,
                           MAX_SCANS);
        at = end;
    }
    return XN_OK;
}

xn_result xn_screen_image(xn_context *context, const xn_source *source) {
    XN_TRY(check_bmp_kind(context, source));
    return check_jpeg_segments(context, source);
}

/* Mips that the front end makes itself, for a renderer that generates only those of targets. */
#include "base/texels.h"
#include "device/device.h"

enum { MOST_TAPS = 8 };

/* Each tap is the first texel of a row, and the next texel's is `step` bytes on. */
typedef struct taps {
    const uint8_t *rows[MOST_TAPS];
    int count;
    size_t step;
} taps;

static void average_bytes(const taps *from, size_t width, uint8_t *to) {
    for (size_t x = 0; x < width; x++)
        for (size_t channel = 0, at = x * from->step; channel < 4; channel++, at++)
            *to++ = (uint8_t)((from->rows[0][at] + from->rows[1][at] + from->rows[2][at] + from->rows[3][at] +
                               2) /
                              4);
}

static void average_texels(xn_format format, const taps *from, size_t width, uint8_t *to) {
    float share = 1 / (float)from->count;
    for (size_t x = 0; x < width; x++, to += xn_format_layouts[format].bytes) {
        xn_vec4 sum = {0}, tap;
        for (int i = 0; i < from->count; i++) {
            xn_decode_texels(format, from->rows[i] + x * from->step, 1, &tap);
            sum = (xn_vec4){sum.x + tap.x * share, sum.y + tap.y * share, sum.z + tap.z * share,
                            sum.w + tap.w * share};
        }
        xn_encode_texels(format, &sum, 1, to);
    }
}

/* In place, since each row lands before the rows that it is made from, or over texels already read. */
static void halve(xn_format format, const xn_texture_region *above, const xn_texture_region *below,
                  uint8_t *texels) {
    size_t size = xn_format_layouts[format].bytes, width = (size_t)below->rect.width;
    size_t pitch = (size_t)above->rect.width * size, slice = pitch * (size_t)above->rect.height;
    size_t right = above->rect.width > 1 ? size : 0, down = above->rect.height > 1 ? pitch : 0;
    taps from = {.count = above->depth > 1 ? 8 : 4, .step = 2 * size};
    uint8_t *to = texels;
    for (size_t z = 0; z < (size_t)below->depth; z++) {
        for (size_t y = 0; y < (size_t)below->rect.height; y++, to += width * size) {
            for (size_t i = 0; i < (size_t)from.count; i++)
                from.rows[i] =
                    texels + (2 * z + i / 4) * slice + 2 * y * pitch + i / 2 % 2 * down + i % 2 * right;
            if (format == XN_FORMAT_COLOR && from.count == 4)
                average_bytes(&from, width, to);
            else
                average_texels(format, &from, width, to);
        }
    }
}

/* `texels` has room for level 0 as it is held, and after that in the texture's own format. */
static xn_result average_face(xn_device *device, xn_texture_object *texture, int face, uint8_t *texels) {
    xn_texture_region above = xn_level_region(&texture->info, 0, face);
    bool is_converted = texture->held != texture->info.format;
    uint8_t *own = is_converted ? texels + xn_region_size(texture->held, &above) : texels;
    if (texture->copy && !texture->info.storage)
        xn_texture_read_copy(texture, &above, own);
    else
        XN_TRY(xn_texture_read(device, texture, &above, own));
    if (is_converted) xn_convert_region(&above, texture->info.format, own, texture->held, texels);
    for (int level = 1; level < texture->info.levels; level++) {
        xn_texture_region below = xn_level_region(&texture->info, level, face);
        halve(texture->held, &above, &below, texels);
        XN_TRY(xn_texture_upload(device, texture, &below, texture->held, texels));
        texture->unwritten_levels[face] &= ~(1u << level);
        above = below;
    }
    return XN_OK;
}

xn_result xn_texture_average_mips(xn_device *device, xn_texture_object *texture) {
    xn_texture_region all = xn_level_region(&texture->info, 0, 0);
    size_t converted = texture->held == texture->info.format ? 0 : xn_region_size(texture->info.format, &all);
    uint8_t *texels = xn_allocate(&device->context, xn_region_size(texture->held, &all) + converted);
    xn_result result = texels ? XN_OK : XN_OUT_OF_MEMORY;
    for (int face = 0; result == XN_OK && face < xn_face_count(&texture->info); face++)
        result = average_face(device, texture, face, texels);
    xn_release(&device->context, texels);
    return result;
}

#include "content/stored_texture.h"

#include "base/sizes.h"
#include "base/texels.h"
#include "content/image/image.h"
#include "device/call.h"

static int side_at(int side, int level) { return XN_MAX(side >> level, 1); }

static int full_chain(const xn_stored_texture *stored) {
    int longest = XN_MAX(XN_MAX(stored->width, stored->height), stored->depth), levels = 0;
    while (longest >> levels) levels++;
    return levels;
}

xn_result xn_stored_check(xn_context *context, const char *name, const xn_stored_texture *stored) {
    XN_TRY(xn_check_image_size(context, XN_BAD_DATA, name, stored->width, stored->height));
    int most_slices = XN_MIN(XN_MAX_IMAGE_PIXELS / (stored->width * stored->height), XN_MAX_IMAGE_SIDE);
    if (stored->depth < 1 || stored->depth > most_slices)
        return XN_FAIL(context, XN_BAD_DATA, "%s has %d slices of %dx%d; the limit is 1 to %d", name,
                       stored->depth, stored->width, stored->height, most_slices);
    if (stored->kind == XN_TEXTURE_CUBE && stored->width != stored->height)
        return XN_FAIL(context, XN_BAD_DATA, "%s is damaged: a cube cannot be %dx%d", name, stored->width,
                       stored->height);
    if (stored->levels < 1 || stored->levels > full_chain(stored))
        return XN_FAIL(context, XN_BAD_DATA, "%s is damaged: a %dx%d texture cannot have %d levels", name,
                       stored->width, stored->height, stored->levels);
    return XN_OK;
}

size_t xn_stored_texel_count(const xn_stored_texture *stored, int level) {
    return (size_t)side_at(stored->width, level) * (size_t)side_at(stored->height, level) *
           (size_t)side_at(stored->depth, level);
}

size_t xn_stored_size(const xn_stored_texture *stored, int level) {
    uint64_t slice =
        xn_format_size(stored->format, side_at(stored->width, level), side_at(stored->height, level));
    return xn_fit_size(slice ? slice * (uint64_t)side_at(stored->depth, level)
                             : UINT64_MAX); /* 0: it overflowed */
}

xn_result xn_stored_decode(xn_context *context, xn_arena *arena, xn_stored_texture *stored) {
    for (int face = 0; face < xn_stored_faces(stored); face++)
        for (int level = 0; level < stored->levels; level++) {
            int width = side_at(stored->width, level), height = side_at(stored->height, level);
            size_t count = xn_stored_texel_count(stored, level);
            xn_color *colors = xn_arena_take(context, arena, count * sizeof *colors);
            if (!colors) return XN_OUT_OF_MEMORY;
            const uint8_t *slice = stored->texels[face][level];
            for (size_t done = 0; done < count; done += (size_t)width * (size_t)height) {
                xn_convert_texels(stored->format, slice, width, height, XN_FORMAT_COLOR, colors + done);
                slice += xn_format_size(stored->format, width, height);
            }
            stored->texels[face][level] = (const uint8_t *)colors;
        }
    stored->format = xn_format_layouts[stored->format].is_srgb ? XN_FORMAT_COLOR_SRGB : XN_FORMAT_COLOR;
    return XN_OK;
}

static xn_result upload(xn_device *device, xn_texture texture, const xn_stored_texture *stored,
                        bool mipmaps) {
    int levels = mipmaps ? stored->levels : 1;
    for (int level = 0; level < levels; level++) {
        for (int face = 0; face < xn_stored_faces(stored); face++)
            XN_TRY(xn_texture_set_data(device, texture,
                                       &(xn_region){.level = level, .face = (xn_cube_face)face},
                                       stored->texels[face][level], xn_stored_size(stored, level)));
        if (level == 0 && mipmaps && levels < full_chain(stored))
            XN_TRY(xn_texture_generate_mips(device, texture));
    }
    return XN_OK;
}

xn_texture xn_stored_create(xn_device *device, xn_arena *arena, xn_stored_texture *stored, bool mipmaps) {
    bool is_volume = stored->kind == XN_TEXTURE_VOLUME, is_whole = stored->levels == full_chain(stored);
    /* Blocks can be neither generated nor held in a volume. */
    if (xn_format_block_side(stored->format) > 1 && (is_volume || (mipmaps && !is_whole)) &&
        xn_stored_decode(xn_device_context(device), arena, stored) != XN_OK)
        return (xn_texture){0};
    /* A chain that stops early would sample black. Only a Color one is completed unasked. */
    mipmaps |= stored->levels > 1 && (is_whole || stored->format == XN_FORMAT_COLOR);
    xn_texture texture = xn_texture_create(device, &(xn_texture_desc){.width = stored->width,
                                                                      .height = stored->height,
                                                                      .depth = is_volume ? stored->depth : 0,
                                                                      .format = stored->format,
                                                                      .kind = stored->kind,
                                                                      .mipmaps = mipmaps});
    if (!texture.id || upload(device, texture, stored, mipmaps) == XN_OK) return texture;
    xn_texture_destroy(device, texture);
    return (xn_texture){0};
}

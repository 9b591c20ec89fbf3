/* Making an image or a texture of a DDS file, with the alpha that was asked for. */
#include "base/texels.h"
#include "content/dds/dds.h"
#include "content/image/image.h"
#include "device/call.h"
#include "math/premultiply.h"

static xn_color scaled_in_linear_light(xn_color color, float factor) {
    return (xn_color){xn_linear_to_srgb(xn_srgb_to_linear[color.r] * factor),
                      xn_linear_to_srgb(xn_srgb_to_linear[color.g] * factor),
                      xn_linear_to_srgb(xn_srgb_to_linear[color.b] * factor), color.a};
}

static xn_color straightened(xn_color color, bool is_srgb) {
    return is_srgb && color.a ? scaled_in_linear_light(color, 255 / (float)color.a)
                              : xn_unpremultiplied(color);
}

static xn_result first_image(xn_context *context, const xn_dds *dds, xn_image *image) {
    *image = (xn_image){.width = dds->stored.width, .height = dds->stored.height};
    size_t count = xn_pixel_count(image);
    if (!(image->pixels = xn_allocate(context, count * sizeof(xn_color)))) return XN_OUT_OF_MEMORY;
    xn_convert_texels(dds->stored.format, dds->stored.texels[0][0], image->width, image->height,
                      XN_FORMAT_COLOR, image->pixels);
    for (size_t i = 0; dds->is_premultiplied && i < count; i++)
        image->pixels[i] = straightened(image->pixels[i], dds->is_srgb);
    return XN_OK;
}

xn_result xn_dds_decode_image(xn_context *context, const xn_source *source, xn_image *image,
                              xn_alpha_mode *alpha) {
    xn_arena arena = {0};
    xn_dds dds;
    xn_result result = xn_dds_parse(context, &arena, source, &dds);
    if (result == XN_OK) result = first_image(context, &dds, image);
    if (dds.alpha_is_data) *alpha = XN_ALPHA_RAW;
    xn_arena_free(context, &arena);
    return result;
}

/* Wider and signed formats hold data, whose fourth channel is seldom coverage. Dxt1 is clear only where it
 * is black. */
static bool may_need_premultiplying(xn_format format) {
    const xn_format_layout *layout = &xn_format_layouts[format];
    return layout->encoding != XN_TEXELS_SNORM && format != XN_FORMAT_DXT1 && layout->bits[3] &&
           layout->bits[0] && layout->bits[0] <= 8;
}

/* Says whether any changed. */
static bool convert_colors(xn_color *colors, size_t count, xn_alpha_mode alpha, bool is_srgb) {
    bool changed = false;
    for (xn_color *color = colors; color < colors + count; color++) {
        if (!xn_alpha_changes(alpha, *color) || !(color->r | color->g | color->b)) continue;
        *color = is_srgb ? scaled_in_linear_light(*color, (float)color->a / 255) : xn_premultiplied(*color);
        changed = true;
    }
    return changed;
}

/* The file's format is kept unless a texel has to change. */
static xn_result convert_alpha(xn_context *context, xn_arena *arena, xn_dds *dds, xn_alpha_mode alpha) {
    if (alpha == XN_ALPHA_RAW || dds->is_premultiplied || dds->alpha_is_data ||
        !may_need_premultiplying(dds->stored.format))
        return XN_OK;
    xn_stored_texture decoded = dds->stored;
    XN_TRY(xn_stored_decode(context, arena, &decoded));
    for (int face = 0; face < xn_stored_faces(&decoded); face++)
        for (int level = 0; level < decoded.levels; level++)
            if (convert_colors((xn_color *)decoded.texels[face][level],
                               xn_stored_texel_count(&decoded, level), alpha,
                               decoded.format == XN_FORMAT_COLOR_SRGB))
                dds->stored = decoded;
    return XN_OK;
}

/* A format of colours that has no sRGB twin is decoded. */
static xn_result make_srgb(xn_context *context, xn_arena *arena, xn_stored_texture *stored) {
    xn_format format = stored->format;
    if (format == XN_FORMAT_COLOR_BGRA || format == XN_FORMAT_DXT1 || format == XN_FORMAT_DXT3)
        XN_TRY(xn_stored_decode(context, arena, stored));
    if (stored->format == XN_FORMAT_COLOR) stored->format = XN_FORMAT_COLOR_SRGB;
    if (format == XN_FORMAT_DXT5) stored->format = XN_FORMAT_DXT5_SRGB;
    if (format == XN_FORMAT_BC7) stored->format = XN_FORMAT_BC7_SRGB;
    return XN_OK;
}

static xn_texture create_scaled(xn_device *device, const xn_source *source, const xn_dds *dds,
                                xn_load_options options) {
    if (!dds->is_srgb) return xn_load_image_texture(device, source, &options);
    xn_alpha_mode alpha = dds->alpha_is_data ? XN_ALPHA_RAW : options.alpha;
    options.alpha = XN_ALPHA_RAW; /* an image would be premultiplied in gamma space */
    xn_image image;
    if (xn_load_image(xn_device_context(device), source, &options, &image) != XN_OK) return (xn_texture){0};
    if (alpha != XN_ALPHA_RAW) convert_colors(image.pixels, xn_pixel_count(&image), alpha, true);
    xn_texture texture = xn_image_texture(device, &image, XN_FORMAT_COLOR_SRGB, options.mipmaps);
    xn_image_free(&image);
    return texture;
}

static xn_texture create(xn_device *device, xn_arena *arena, const xn_source *source,
                         const xn_load_options *options) {
    xn_context *context = xn_device_context(device);
    xn_dds dds;
    if (xn_check_alpha_mode(context, options->alpha) != XN_OK ||
        xn_dds_parse(context, arena, source, &dds) != XN_OK)
        return (xn_texture){0};
    if (options->width || options->height) {
        if (dds.stored.kind == XN_TEXTURE_2D) return create_scaled(device, source, &dds, *options);
        xn_report(context, XN_NOT_SUPPORTED, "%s is a cube or a volume, which cannot be scaled into a box",
                  source->name);
        return (xn_texture){0};
    }
    if (dds.is_srgb && make_srgb(context, arena, &dds.stored) != XN_OK) return (xn_texture){0};
    if (convert_alpha(context, arena, &dds, options->alpha) != XN_OK) return (xn_texture){0};
    return xn_stored_create(device, arena, &dds.stored, options->mipmaps);
}

xn_texture xn_dds_load_texture(xn_device *device, const xn_source *source, const xn_load_options *options) {
    xn_arena arena = {0};
    xn_texture texture = create(device, &arena, source, options);
    xn_arena_free(xn_device_context(device), &arena);
    return texture;
}

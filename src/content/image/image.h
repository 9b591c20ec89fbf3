/* The steps of loading and saving an image. Pixels come from xn_allocate. */
#ifndef XN_CONTENT_IMAGE_IMAGE_H
#define XN_CONTENT_IMAGE_IMAGE_H

#include <xenna/image.h>

#include "content/source.h"

static inline size_t xn_pixel_count(const xn_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

/* Fails with `result` unless the size is within the limits. `what` starts the message. */
xn_result xn_check_image_size(xn_context *context, xn_result result, const char *what, int64_t width,
                              int64_t height);

xn_result xn_check_alpha_mode(xn_context *context, xn_alpha_mode alpha);

/* Whether a mode other than raw premultiplies this straight colour. */
static inline bool xn_alpha_changes(xn_alpha_mode alpha, xn_color color) {
    return color.a < 255 && (alpha == XN_ALPHA_PREMULTIPLIED || !color.a);
}

/* Refuses what the decoder must not see. */
xn_result xn_screen_image(xn_context *context, const xn_source *source);

/* Gives straight alpha. */
xn_result xn_decode_image(xn_context *context, const xn_source *source, xn_image *image);

/* Replaces a straight-alpha image with one scaled into the options' box. On failure it is unchanged. */
xn_result xn_fit_image(xn_context *context, const xn_load_options *options, xn_image *image);

/* Decodes, fits and converts alpha. `options` may be NULL. */
xn_result xn_load_image(xn_context *context, const xn_source *source, const xn_load_options *options,
                        xn_image *image);

xn_texture xn_image_texture(xn_device *device, const xn_image *image, xn_format format, bool mipmaps);
xn_texture xn_load_image_texture(xn_device *device, const xn_source *source, const xn_load_options *options);

xn_result xn_write_png(xn_context *context, const xn_image *straight, const char *path);

/* May convert the pixels in place. */
xn_result xn_save_image(xn_context *context, xn_image *image, xn_alpha_mode alpha, const char *path);

#endif

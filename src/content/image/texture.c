#include "content/image/image.h"
#include "content/stored_texture.h"
#include "device/call.h"

xn_texture xn_image_texture(xn_device *device, const xn_image *image, xn_format format, bool mipmaps) {
    xn_stored_texture stored = {.format = format,
                                .width = image->width,
                                .height = image->height,
                                .depth = 1,
                                .levels = 1,
                                .texels = {{(const uint8_t *)image->pixels}}};
    return xn_stored_create(device, NULL, &stored, mipmaps);
}

xn_texture xn_load_image_texture(xn_device *device, const xn_source *source, const xn_load_options *options) {
    xn_image image;
    if (xn_load_image(xn_device_context(device), source, options, &image) != XN_OK) return (xn_texture){0};
    xn_texture texture = xn_image_texture(device, &image, XN_FORMAT_COLOR, options->mipmaps);
    xn_image_free(&image);
    return texture;
}

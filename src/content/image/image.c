#include "content/image/image.h"

#include <inttypes.h>

#include "content/dds/dds.h"
#include "math/premultiply.h"

xn_result xn_check_image_size(xn_context *context, xn_result result, const char *what, int64_t width,
                              int64_t height) {
    if (XN_MIN(width, height) >= 1 && XN_MAX(width, height) <= XN_MAX_IMAGE_SIDE &&
        width * height <= XN_MAX_IMAGE_PIXELS)
        return XN_OK;
    return XN_FAIL(context, result,
                   "%s is %" PRId64 "x%" PRId64 "; the limit is 1 to %d a side, and %d pixels", what, width,
                   height, XN_MAX_IMAGE_SIDE, XN_MAX_IMAGE_PIXELS);
}

xn_result xn_check_alpha_mode(xn_context *context, xn_alpha_mode alpha) {
    if ((unsigned)alpha <= XN_ALPHA_STRAIGHT) return XN_OK;
    return XN_FAIL(context, XN_INVALID_ARGUMENT, "alpha %d is not an xn_alpha_mode", (int)alpha);
}

static void convert_alpha(xn_image *image, xn_alpha_mode alpha) {
    if (alpha == XN_ALPHA_RAW) return;
    for (xn_color *pixel = image->pixels, *end = pixel + xn_pixel_count(image); pixel < end; pixel++)
        if (xn_alpha_changes(alpha, *pixel)) *pixel = xn_premultiplied(*pixel);
}

xn_result xn_load_image(xn_context *context, const xn_source *source, const xn_load_options *options,
                        xn_image *image) {
    xn_load_options chosen = options ? *options : (xn_load_options){0};
    XN_TRY(xn_check_alpha_mode(context, chosen.alpha));
    if (chosen.width < 0 || chosen.height < 0)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "the box of %dx%d has a side below 0", chosen.width,
                       chosen.height);
    xn_image loaded;
    XN_TRY(xn_is_dds(source) ? xn_dds_decode_image(context, source, &loaded, &chosen.alpha)
                             : xn_decode_image(context, source, &loaded));
    xn_result result = xn_fit_image(context, &chosen, &loaded);
    if (result != XN_OK) {
        xn_release(context, loaded.pixels);
        return result;
    }
    convert_alpha(&loaded, chosen.alpha);
    loaded.hooks = context->hooks;
    *image = loaded;
    return XN_OK;
}

xn_result xn_save_image(xn_context *context, xn_image *image, xn_alpha_mode alpha, const char *path) {
    if (alpha == XN_ALPHA_PREMULTIPLIED)
        for (xn_color *pixel = image->pixels, *end = pixel + xn_pixel_count(image); pixel < end; pixel++)
            *pixel = xn_unpremultiplied(*pixel);
    return xn_write_png(context, image, path);
}

xn_result xn_image_load(const char *path, const xn_load_options *options, const xn_hooks *hooks,
                        xn_image *image) {
    xn_context context;
    xn_context_init(&context, hooks, __func__);
    XN_REQUIRE(&context, image);
    xn_source source;
    XN_TRY(xn_source_from_file(&context, path, &source));
    xn_result result = xn_load_image(&context, &source, options, image);
    xn_source_free(&context, &source);
    return result;
}

xn_result xn_image_load_memory(const void *data, size_t size, const xn_load_options *options,
                               const xn_hooks *hooks, xn_image *image) {
    xn_context context;
    xn_context_init(&context, hooks, __func__);
    XN_REQUIRE(&context, image);
    xn_source source;
    XN_TRY(xn_source_from_memory(&context, data, size, &source));
    return xn_load_image(&context, &source, options, image);
}

void xn_image_free(xn_image *image) {
    if (!image) return;
    if (image->pixels && image->hooks.release) image->hooks.release(image->hooks.user, image->pixels);
    *image = (xn_image){0};
}

xn_result xn_image_save_png(const xn_image *image, xn_alpha_mode alpha, const char *path,
                            const xn_hooks *hooks) {
    xn_context context;
    xn_context_init(&context, hooks, __func__);
    XN_REQUIRE(&context, image);
    XN_REQUIRE(&context, image->pixels);
    XN_REQUIRE(&context, path);
    XN_TRY(xn_check_alpha_mode(&context, alpha));
    XN_TRY(xn_check_image_size(&context, XN_INVALID_ARGUMENT, "the image", image->width, image->height));
    xn_image copy = *image;
    copy.pixels = xn_duplicate(&context, image->pixels, xn_pixel_count(image) * sizeof(xn_color));
    xn_result result = copy.pixels ? xn_save_image(&context, &copy, alpha, path) : XN_OUT_OF_MEMORY;
    xn_release(&context, copy.pixels);
    return result;
}

/* Decoding through stb_image. */
#include <stdlib.h>
#include <string.h>

#include "content/image/image.h"
#include "content/image/stb_session.h"

#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_MALLOC(size) xn_stb_reallocate(NULL, size)
#define STBI_REALLOC xn_stb_reallocate
#define STBI_FREE xn_stb_release
#define STBI_ASSERT(condition) ((condition) ? (void)0 : xn_stb_refuse("is damaged"))
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#else
#undef STB_IMAGE_STATIC
#endif
#include <stb_image.h>

enum { SMALL_BLOCK = 1 << 20 }; /* more than any decoder's tables */

typedef struct decoding {
    xn_context *context;
    const xn_source *source;
    xn_image image;
    size_t position;
    const char *read_ahead; /* stb's own buffer, which it fills first */
} decoding;

/* From memory, stb makes up zeros past the end. Through callbacks we see it ask for them. */
static void skip_bytes(void *user, int count) {
    decoding *job = user;
    if ((size_t)count > job->source->size - job->position) xn_stb_refuse("is cut off");
    job->position += (size_t)count;
}

static int read_bytes(void *user, char *bytes, int count) {
    decoding *job = user;
    size_t left = job->source->size - job->position;
    if (!job->read_ahead) job->read_ahead = bytes;
    if (bytes == job->read_ahead && left) count = (int)XN_MIN((size_t)count, left);
    const uint8_t *start = job->source->data + job->position;
    skip_bytes(job, count);
    memcpy(bytes, start, (size_t)count);
    return count;
}

static int at_end(void *user) {
    const decoding *job = user;
    return job->position == job->source->size;
}

/* Twice what each format can reach, or more. */
static size_t most_pixels_a_byte(const xn_source *source) {
    switch (source->data[0]) {
    case 0x89: /* a one-bit PNG */
    case 'G': return 16384;
    default: return 1024; /* a JPEG with one bit a block */
    }
}

static xn_result read_size(void *user) {
    decoding *job = user;
    const xn_source *source = job->source;
    int width = 0, height = 0;
    if (!source->size) xn_stb_refuse("is empty");
    if (!stbi_info_from_memory(source->data, (int)source->size, &width, &height, NULL))
        xn_stb_refuse("is not a PNG, JPEG, BMP, TGA, GIF or DDS image, or its header is damaged or past the "
                      "size limit");
    /* A top-down BMP has a negative height. */
    XN_TRY(xn_check_image_size(job->context, XN_BAD_DATA, source->name, width, llabs(height)));
    job->image = (xn_image){.width = width, .height = abs(height)};
    if (xn_pixel_count(&job->image) / most_pixels_a_byte(source) > source->size) xn_stb_refuse("is cut off");
    return XN_OK;
}

static xn_result read_pixels(void *user) {
    decoding *job = user;
    xn_image *image = &job->image;
    const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, at_end};
    int channels = 0;
    const stbi_uc *pixels =
        stbi_load_from_callbacks(&callbacks, job, &image->width, &image->height, &channels, 4);
    if (!pixels) {
        const char *reason = stbi_failure_reason();
        return XN_FAIL(job->context, XN_BAD_DATA, "%s cannot be decoded: %s", job->source->name,
                       reason && *reason ? reason : "it is damaged");
    }
    image->pixels = xn_duplicate(job->context, pixels, xn_pixel_count(image) * sizeof(xn_color));
    return image->pixels ? XN_OK : XN_OUT_OF_MEMORY;
}

xn_result xn_decode_image(xn_context *context, const xn_source *source, xn_image *image) {
    decoding job = {.context = context, .source = source};
    XN_TRY(xn_screen_image(context, source));
    XN_TRY(xn_stb_run(context, source->name, SMALL_BLOCK, read_size, &job));
    /* The padded image at 16 bits a channel, or the file, in a buffer that grows by doubling. */
    size_t padded = (size_t)(job.image.width + 32) * (size_t)(job.image.height + 32) * 8;
    XN_TRY(xn_stb_run(context, source->name, 2 * (padded + source->size) + SMALL_BLOCK, read_pixels, &job));
    *image = job.image;
    return XN_OK;
}

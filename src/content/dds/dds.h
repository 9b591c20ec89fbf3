/* DDS files. */
#ifndef XN_CONTENT_DDS_DDS_H
#define XN_CONTENT_DDS_DDS_H

#include <xenna/image.h>

#include "content/source.h"
#include "content/stored_texture.h"

typedef struct xn_dds {
    xn_stored_texture stored;
    bool is_premultiplied, alpha_is_data;
    bool is_srgb; /* whether or not the stored format says so */
} xn_dds;

bool xn_is_dds(const xn_source *source);

/* The texels are the source's own bytes, or are in the arena if no format matches their layout. */
xn_result xn_dds_parse(xn_context *context, xn_arena *arena, const xn_source *source, xn_dds *dds);

/* Level 0 of the first face or slice, with straight alpha. A file whose alpha is data sets `alpha` to raw. */
xn_result xn_dds_decode_image(xn_context *context, const xn_source *source, xn_image *image,
                              xn_alpha_mode *alpha);

xn_texture xn_dds_load_texture(xn_device *device, const xn_source *source, const xn_load_options *options);

#endif

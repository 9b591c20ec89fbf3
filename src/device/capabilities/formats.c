#include "device/capabilities/formats.h"

#include "device/device.h"

enum {
    SHAPES = XN_USE_TEXTURE | XN_USE_CUBE | XN_USE_VOLUME,
    ROLES = SHAPES | XN_USE_TARGET,
    LEAST_VOLUME_SIDE = 256
};

xn_format xn_stand_in(xn_format format) {
    switch (format) {
    case XN_FORMAT_COLOR:
    case XN_FORMAT_COLOR_SRGB:
    case XN_FORMAT_VECTOR4: return XN_FORMAT_COUNT;
    case XN_FORMAT_DXT5_SRGB:
    case XN_FORMAT_BC7_SRGB: return XN_FORMAT_COLOR_SRGB;
    case XN_FORMAT_NORMALIZED_BYTE2: return XN_FORMAT_NORMALIZED_BYTE4;
    case XN_FORMAT_RGBA1010102: return XN_FORMAT_RGBA64;
    case XN_FORMAT_USHORT: return XN_FORMAT_SINGLE;
    case XN_FORMAT_RG32:
    case XN_FORMAT_SINGLE: return XN_FORMAT_VECTOR2;
    case XN_FORMAT_HALF_SINGLE: return XN_FORMAT_HALF_VECTOR2;
    case XN_FORMAT_NORMALIZED_BYTE4:
    case XN_FORMAT_HALF_VECTOR2:
    case XN_FORMAT_HDR_BLENDABLE: return XN_FORMAT_HALF_VECTOR4;
    case XN_FORMAT_RGBA64:
    case XN_FORMAT_VECTOR2:
    case XN_FORMAT_HALF_VECTOR4: return XN_FORMAT_VECTOR4;
    default: return XN_FORMAT_COLOR;
    }
}

/* A target in finer channels would draw another picture. */
static bool rounds_alike(xn_format format, xn_format held) {
    const xn_format_layout *own = &xn_format_layouts[format], *other = &xn_format_layouts[held];
    for (int c = 0; c < 4; c++)
        if (own->bits[c] && own->bits[c] != other->bits[c]) return false;
    return own->encoding == other->encoding;
}

xn_format xn_held_format(const xn_device *device, xn_format format, unsigned uses) {
    if (device->takes_color_only && format != XN_FORMAT_COLOR) return XN_FORMAT_COUNT;
    for (xn_format held = format; held != XN_FORMAT_COUNT; held = xn_stand_in(held))
        if ((device->caps.formats[held] & uses) == uses &&
            (!(uses & XN_USE_TARGET) || rounds_alike(format, held)))
            return held;
    return XN_FORMAT_COUNT;
}

unsigned xn_format_uses(const xn_device *device, xn_format format) {
    unsigned uses = 0, in_every_role = XN_USE_LINEAR_FILTER | XN_USE_MIP_GENERATION;
    if (xn_format_block_side(format) > 1) in_every_role = XN_USE_LINEAR_FILTER;
    for (unsigned role = 1; role <= ROLES; role *= 2) {
        xn_format held = xn_held_format(device, format, role);
        if (held == XN_FORMAT_COUNT) continue;
        unsigned native = device->caps.formats[held];
        in_every_role &= native;
        uses |= role;
        if (role == XN_USE_TARGET) uses |= native & (XN_USE_BLEND | XN_USE_MULTISAMPLE);
    }
    return uses ? uses | in_every_role | (device->caps.formats[format] & XN_USE_STORAGE_IMAGE) : 0;
}

xn_format xn_download_format(const xn_device *device, xn_format held) {
    return device->caps.downloads_as_vector4 >> held & 1 ? XN_FORMAT_VECTOR4 : held;
}

/* Many blocks give the same texels, -128 and -127 are both -1, and a GPU may change a half's NaN. */
bool xn_download_is_lossy(const xn_device *device, xn_format format, xn_format held) {
    xn_texel_encoding encoding = xn_format_layouts[format].encoding;
    xn_format sent = xn_download_format(device, held);
    if (encoding == XN_TEXELS_HALF) return sent != held;
    return (encoding == XN_TEXELS_BLOCKS || encoding == XN_TEXELS_SNORM) && sent != format;
}

xn_result xn_check_format(xn_device *device, xn_format format, unsigned uses) {
    static const char *const names[] = {"textures",        "cube textures",    "render targets",
                                        "volume textures", "linear filtering", "blending",
                                        "mip generation",  "multisampling",    "storage images"};
    if (!xn_format_name(format))
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "format %d is not an xn_format", (int)format);
    unsigned lacking = uses & ~xn_format_uses(device, format);
    if (!lacking && xn_held_format(device, format, uses & ROLES) != XN_FORMAT_COUNT) return XN_OK;
    return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "renderer '%s' has no %s of format %s%s",
                   device->renderer_desc->name, lacking ? names[__builtin_ctz(lacking)] : "cube targets",
                   xn_format_name(format),
                   lacking == XN_USE_LINEAR_FILTER ? ": use a point sampler"
                   : lacking == XN_USE_BLEND       ? ": use an opaque blend state"
                                                   : "");
}

void xn_settle_formats(xn_device *device) {
    xn_renderer_caps *caps = &device->caps;
    bool *has = caps->capabilities, has_shaders = caps->dialect != XN_DIALECT_NONE;
    device->takes_color_only = !caps->formats[XN_FORMAT_COLOR];
    caps->formats[XN_FORMAT_COLOR] |=
        XN_USE_TEXTURE | XN_USE_LINEAR_FILTER | XN_USE_BLEND | XN_USE_MIP_GENERATION;
    unsigned color = caps->formats[XN_FORMAT_COLOR];
    caps->sample_counts &= 2 | 4 | 8 | 16 | 32;
    caps->depth_sampling &= has_shaders && has[XN_CAP_DEPTH_STENCIL_BUFFER];
    has[XN_CAP_TEXTURE_3D] &= has_shaders && (color & XN_USE_VOLUME);
    has[XN_CAP_MULTISAMPLE_ANTIALIASING] &= caps->sample_counts && (color & XN_USE_MULTISAMPLE);
    has[XN_CAP_MULTIPLE_RENDER_TARGETS] &= has_shaders && caps->limits[XN_LIMIT_COLOR_ATTACHMENTS] > 1;
    if (caps->volume_side < 1) caps->volume_side = LEAST_VOLUME_SIDE;
    for (int format = 0; format < XN_FORMAT_COUNT; format++) {
        if (!has[XN_CAP_TEXTURE_3D]) caps->formats[format] &= (uint16_t)~XN_USE_VOLUME;
        if (!has[XN_CAP_MULTISAMPLE_ANTIALIASING]) caps->formats[format] &= (uint16_t)~XN_USE_MULTISAMPLE;
    }
    unsigned half = xn_format_uses(device, XN_FORMAT_HALF_VECTOR4);
    has[XN_CAP_FLOAT_RENDER_TARGETS] = xn_format_uses(device, XN_FORMAT_VECTOR4) & XN_USE_TARGET;
    has[XN_CAP_HALF_FLOAT_RENDER_TARGETS] = half & XN_USE_TARGET;
    has[XN_CAP_HALF_FLOAT_TEXTURE_LINEAR_FILTERING] = half & XN_USE_LINEAR_FILTER;
}

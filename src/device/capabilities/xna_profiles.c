#include "device/capabilities/xna_profiles.h"

#include "device/device.h"

const char *xn_xna_profile_name(xn_xna_profile profile) {
    return profile == XN_PROFILE_REACH ? "Reach" : profile == XN_PROFILE_HIDEF ? "HiDef" : NULL;
}

bool xn_xna_profile_allows(xn_xna_profile profile, xn_capability capability) {
    switch (capability) {
    case XN_CAP_COMPUTE_SHADERS:
    case XN_CAP_INDIRECT_DRAW:
    case XN_CAP_HALF_FLOAT_TEXTURE_LINEAR_FILTERING: return !profile;
    case XN_CAP_MULTIPLE_RENDER_TARGETS:
    case XN_CAP_OCCLUSION_QUERY:
    case XN_CAP_TEXTURE_3D:
    case XN_CAP_INSTANCING:
    case XN_CAP_FLOAT_RENDER_TARGETS:
    case XN_CAP_HALF_FLOAT_RENDER_TARGETS: return profile != XN_PROFILE_REACH;
    default: return true;
    }
}

unsigned xn_xna_profile_format_uses(xn_xna_profile profile, xn_format format) {
    const unsigned all = ~0u;
    bool is_reach = profile == XN_PROFILE_REACH;
    if (!profile) return all;
    switch (format) {
    case XN_FORMAT_COLOR:
    case XN_FORMAT_BGR565:
    case XN_FORMAT_BGRA5551:
    case XN_FORMAT_BGRA4444:
    case XN_FORMAT_DXT1:
    case XN_FORMAT_DXT3:
    case XN_FORMAT_DXT5:
    case XN_FORMAT_NORMALIZED_BYTE2:
    case XN_FORMAT_NORMALIZED_BYTE4: return is_reach ? all & ~(unsigned)XN_USE_VOLUME : all;
    case XN_FORMAT_RGBA1010102:
    case XN_FORMAT_RG32:
    case XN_FORMAT_RGBA64:
    case XN_FORMAT_ALPHA8: return is_reach ? 0 : all;
    case XN_FORMAT_SINGLE:
    case XN_FORMAT_VECTOR2:
    case XN_FORMAT_VECTOR4:
    case XN_FORMAT_HALF_SINGLE:
    case XN_FORMAT_HALF_VECTOR2:
    case XN_FORMAT_HALF_VECTOR4:
    case XN_FORMAT_HDR_BLENDABLE: return is_reach ? 0 : all & ~(unsigned)XN_USE_LINEAR_FILTER;
    default: return 0;
    }
}

int64_t xn_xna_profile_limit(xn_xna_profile profile, xn_limit limit) {
    if (profile && limit == XN_LIMIT_TEXTURE_SIDE) return profile == XN_PROFILE_REACH ? 2048 : 4096;
    return profile == XN_PROFILE_REACH && limit == XN_LIMIT_COLOR_ATTACHMENTS ? 1 : INT64_MAX;
}

static bool has_odd_size(const xn_texture_info *info) {
    return (info->width & (info->width - 1)) || (info->height & (info->height - 1));
}

static xn_result refuse_odd_size(xn_device *device, const xn_texture_info *info, const char *what) {
    return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                   "the Reach profile allows %s only where sides are powers of two, not %dx%d", what,
                   info->width, info->height);
}

xn_result xn_xna_profile_check_texture(xn_device *device, const xn_texture_info *info) {
    const char *name = xn_xna_profile_name(device->xna_profile);
    bool is_reach = device->xna_profile == XN_PROFILE_REACH, is_volume = info->kind == XN_TEXTURE_VOLUME;
    if (!(xn_xna_profile_format_uses(device->xna_profile, info->format) &
          (is_volume ? XN_USE_VOLUME : XN_USE_TEXTURE)))
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "the %s profile has no %s of format %s", name,
                       is_volume ? "volumes" : "textures", xn_format_name(info->format));
    long long side = xn_xna_profile_limit(device->xna_profile, XN_LIMIT_TEXTURE_SIDE);
    if (is_volume) side = 256;
    if (is_reach && info->kind == XN_TEXTURE_CUBE) side = 512;
    int longest = XN_MAX(XN_MAX(info->width, info->height), info->depth);
    if (longest > side)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                       "a side of %d is over the %s profile's limit of %lld", longest, name, side);
    if (!is_reach || !has_odd_size(info)) return XN_OK;
    if (info->kind == XN_TEXTURE_CUBE) return refuse_odd_size(device, info, "cubes");
    if (info->levels != 1) return refuse_odd_size(device, info, "mips");
    bool is_dxt = info->format >= XN_FORMAT_DXT1 && info->format <= XN_FORMAT_DXT5;
    return is_dxt ? refuse_odd_size(device, info, "DXT") : XN_OK;
}

xn_result xn_xna_profile_check_sampling(xn_device *device, const xn_texture_info *info,
                                        const xn_sampler_state *sampler) {
    if (sampler->filter != XN_FILTER_POINT &&
        !(xn_xna_profile_format_uses(device->xna_profile, info->format) & XN_USE_LINEAR_FILTER))
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                       "the %s profile samples format %s only with a point filter",
                       xn_xna_profile_name(device->xna_profile), xn_format_name(info->format));
    bool clamps = sampler->address_u == XN_ADDRESS_CLAMP && sampler->address_v == XN_ADDRESS_CLAMP;
    if (device->xna_profile != XN_PROFILE_REACH || clamps || !has_odd_size(info)) return XN_OK;
    return refuse_odd_size(device, info, "an address mode other than clamp");
}

xn_result xn_xna_profile_check_primitives(xn_device *device, int count) {
    int most = device->xna_profile == XN_PROFILE_REACH ? 65535 : 1048575;
    if (count <= most) return XN_OK;
    return XN_FAIL(&device->context, XN_NOT_SUPPORTED,
                   "count is %d, over the %s profile's limit of %d primitives a draw", count,
                   xn_xna_profile_name(device->xna_profile), most);
}

/* Checking and converting the parts of textures that users write and read. */
#include "base/float_mode.h"
#include "base/texels.h"
#include "device/textures/textures.h"

static bool lies_on_blocks(int start, int length, int edge, int side) {
    return start % side == 0 && (length % side == 0 || start + length == edge);
}

static xn_result check_rect(xn_context *context, const xn_texture_info *info, int level, xn_rect rect) {
    xn_rect all = xn_level_rect(info, level);
    if (rect.x < 0 || rect.y < 0 || rect.width < 1 || rect.height < 1 || rect.width > all.width - rect.x ||
        rect.height > all.height - rect.y)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "the rectangle (%d, %d, %d, %d) is empty or outside level %d, which is %dx%d", rect.x,
                       rect.y, rect.width, rect.height, level, all.width, all.height);
    int side = xn_format_block_side(info->format);
    if (!lies_on_blocks(rect.x, rect.width, all.width, side) ||
        !lies_on_blocks(rect.y, rect.height, all.height, side))
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "the rectangle (%d, %d, %d, %d) does not lie on the 4x4 blocks of %s", rect.x, rect.y,
                       rect.width, rect.height, xn_format_name(info->format));
    return XN_OK;
}

xn_result xn_check_region(xn_context *context, const xn_texture_object *texture, const xn_region *given,
                          xn_texture_region *region) {
    const xn_texture_info *info = &texture->info;
    xn_region part = given ? *given : (xn_region){0};
    if (texture->depth_owner)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "a depth buffer can only be sampled");
    if (part.level < 0 || part.level >= info->levels)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "level %d does not exist: the texture has %d",
                       part.level, info->levels);
    if ((unsigned)part.face >= (unsigned)xn_face_count(info))
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "face %d does not exist: the texture has %d",
                       (int)part.face, xn_face_count(info));
    *region = xn_level_region(info, part.level, (int)part.face);
    if (part.z < 0 || part.z >= region->depth || part.depth < 0 || part.depth > region->depth - part.z)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "%d slices from z = %d on are outside level %d, which has %d", part.depth, part.z,
                       part.level, region->depth);
    region->z = part.z;
    region->depth = part.depth ? part.depth : region->depth - part.z;
    if (part.rect) region->rect = *part.rect;
    return check_rect(context, info, part.level, region->rect);
}

xn_result xn_check_region_size(xn_context *context, xn_format format, const xn_texture_region *region,
                               size_t size) {
    size_t expected = xn_region_size(format, region);
    if (size == expected) return XN_OK;
    return XN_FAIL(context, XN_INVALID_ARGUMENT, "size is %zu, but %dx%d%s%.0d %s texels take %zu bytes",
                   size, region->rect.width, region->rect.height, region->depth > 1 ? "x" : "",
                   region->depth > 1 ? region->depth : 0, xn_format_name(format), expected);
}

void xn_convert_region(const xn_texture_region *region, xn_format from, const void *source, xn_format to,
                       void *destination) {
    int width = region->rect.width, height = region->rect.height;
    xn_float_mode callers = xn_enter_standard_float_mode();
    for (size_t z = 0; z < (size_t)region->depth; z++)
        xn_convert_texels(from, (const char *)source + z * xn_format_size(from, width, height), width, height,
                          to, (char *)destination + z * xn_format_size(to, width, height));
    xn_leave_standard_float_mode(callers);
}

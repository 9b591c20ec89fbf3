/* Textures and render targets. */
#include <string.h>

#include "values.h"

static const char faces[] = "PositiveX NegativeX PositiveY NegativeY PositiveZ NegativeZ";

static xn_format take_format(scene *scene, json *fields) {
    const json *value = take(scene, fields, "format");
    if (!value) return XN_FORMAT_COLOR;
    for (xn_format format = 0; format < XN_FORMAT_COUNT; format++)
        if (!strcmp(as_text(scene, value), xn_format_name(format))) return format;
    fail(scene, "the format \"%s\" is unknown", value->text);
}

static void set_levels(scene *scene, xn_texture texture, const json *levels) {
    xn_texture_info info = xn_texture_get_info(scene->device, texture);
    int count = list_length(scene, levels, 1), needed = info.levels * (info.kind == XN_TEXTURE_CUBE ? 6 : 1),
        index = 0;
    if (count != needed) fail(scene, "\"data\" has %d levels, not %d", count, needed);
    for (const json *level = levels->child; level; level = level->next, index++) {
        size_t size = (size_t)list_length(scene, level, 1);
        uint8_t *bytes = scratch(scene, size), *next = bytes;
        for (const json *item = level->child; item; item = item->next)
            *next++ = (uint8_t)as_integer(scene, item, 0, 255);
        xn_region region = {.level = index % info.levels, .face = (xn_cube_face)(index / info.levels)};
        xn_texture_set_data(scene->device, texture, &region, bytes, size);
    }
}

static void take_size(scene *scene, json *fields, xn_texture_kind kind, int *width, int *height) {
    bool cube = kind == XN_TEXTURE_CUBE;
    *width = as_int(scene, take_required(scene, fields, cube ? "size" : "width"), 0);
    *height = cube ? *width : as_int(scene, take_required(scene, fields, "height"), 0);
}

static xn_texture texture_of_kind(scene *scene, json *fields, xn_texture_kind kind) {
    if (*find_member(fields, "asset"))
        return xn_texture_load(scene->device, take_asset(scene, fields),
                               &(xn_load_options){.alpha = XN_ALPHA_RAW});
    xn_texture_desc desc = {.kind = kind};
    take_size(scene, fields, kind, &desc.width, &desc.height);
    desc.format = take_format(scene, fields);
    desc.mipmaps = as_bool(scene, take(scene, fields, "mipmap"), false);
    xn_texture texture = xn_texture_create(scene->device, &desc);
    check_library(scene);
    const json *levels = take(scene, fields, "data");
    if (levels) set_levels(scene, texture, levels);
    return texture;
}

void make_texture(scene *scene, json *fields, resource *made) {
    made->texture = texture_of_kind(scene, fields, XN_TEXTURE_2D);
}

void make_cube(scene *scene, json *fields, resource *made) {
    made->texture = texture_of_kind(scene, fields, XN_TEXTURE_CUBE);
}

xn_target_desc take_target_shape(scene *scene, json *fields, xn_texture_kind kind) {
    xn_target_desc desc = {.kind = kind};
    take_size(scene, fields, kind, &desc.width, &desc.height);
    desc.depth_format = (xn_depth_format)as_enum(scene, take(scene, fields, "depth_format"),
                                                 "None Depth16 Depth24 Depth24Stencil8", 0, 0);
    desc.samples = as_int(scene, take(scene, fields, "samples"), 0);
    return desc;
}

/* Most scenes have a depth buffer that they never use. take_states refuses those that do. */
xn_texture create_target(scene *scene, xn_target_desc desc) {
    if (!xn_device_supports(scene->device, XN_CAP_DEPTH_STENCIL_BUFFER))
        desc.depth_format = XN_DEPTH_FORMAT_NONE;
    return xn_target_create(scene->device, &desc);
}

static xn_texture target_of_kind(scene *scene, json *fields, xn_texture_kind kind) {
    xn_target_desc desc = take_target_shape(scene, fields, kind);
    desc.format = take_format(scene, fields);
    desc.mipmaps = as_bool(scene, take(scene, fields, "mipmap"), false);
    desc.usage = (xn_target_usage)as_enum(scene, take(scene, fields, "usage"),
                                          "DiscardContents PreserveContents PlatformContents", 0, 0);
    return create_target(scene, desc);
}

void make_target(scene *scene, json *fields, resource *made) {
    made->texture = target_of_kind(scene, fields, XN_TEXTURE_2D);
}

void make_cube_target(scene *scene, json *fields, resource *made) {
    made->texture = target_of_kind(scene, fields, XN_TEXTURE_CUBE);
}

void set_targets(scene *scene, json *fields) {
    const json *targets = take_required(scene, fields, "targets");
    xn_cube_face face = (xn_cube_face)as_enum(scene, take(scene, fields, "face"), faces, 0, 0);
    int count = list_length(scene, targets, 1);
    if (count > XN_MAX_TARGETS)
        fail(scene, "\"targets\" has %d ids, over the limit of %d", count, XN_MAX_TARGETS);
    xn_target_binding bindings[XN_MAX_TARGETS] = {{.target = scene->output}}, *next = bindings;
    for (const json *id = targets->child; id; id = id->next, next++) {
        next->target = as_resource(scene, id, TEXTURE)->texture;
        if (xn_texture_get_info(scene->device, next->target).kind == XN_TEXTURE_CUBE) next->face = face;
    }
    xn_set_targets(scene->device, bindings, count ? count : 1);
}

void copy_pixels(scene *scene, json *fields) {
    xn_texture from = as_resource(scene, take_required(scene, fields, "from"), TEXTURE)->texture;
    xn_texture to = as_resource(scene, take_required(scene, fields, "to"), TEXTURE)->texture;
    xn_rect rect = as_rect(scene, take_required(scene, fields, "rect"));
    xn_region region = {.level = as_int(scene, take(scene, fields, "level"), 0), .rect = &rect};
    xn_texture_info info = xn_texture_get_info(scene->device, to);
    if (info.width != rect.width || info.height != rect.height)
        fail(scene, "\"to\" is %dx%d, but \"rect\" is %dx%d", info.width, info.height, rect.width,
             rect.height);
    size_t size = xn_format_size(XN_FORMAT_COLOR, rect.width, rect.height);
    void *pixels = scratch(scene, size);
    if (xn_texture_get_data(scene->device, from, &region, pixels, size) == XN_OK)
        xn_texture_set_data(scene->device, to, NULL, pixels, size);
}

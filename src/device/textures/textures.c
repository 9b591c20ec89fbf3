#include "device/textures/textures.h"

#include "device/capabilities/formats.h"
#include "device/device.h"

static const size_t LARGEST_LEVEL = (size_t)2 << 30;

static bool shares_depth(const xn_texture_info *info, int face) {
    return face > 0 && info->usage == XN_DISCARD_CONTENTS;
}

static void destroy_native(xn_device *device, void **native) {
    if (*native) device->functions->destroy_texture(device->renderer, *native);
    *native = NULL;
}

static void drop_texture(xn_device *device, void *object) {
    xn_texture_object *texture = object;
    if (texture->depth_owner) return;
    destroy_native(device, &texture->native);
    for (int face = 0; texture->info.is_target && face < xn_face_count(&texture->info); face++) {
        if (shares_depth(&texture->info, face)) texture->faces[face].depth = NULL;
        destroy_native(device, &texture->faces[face].multisampled);
        destroy_native(device, &texture->faces[face].depth);
    }
}

static const xn_recovery_hooks recovery_hooks = {drop_texture, xn_texture_restore};

static void free_texture(xn_device *device, xn_resource *resource) {
    xn_texture_object *texture = (xn_texture_object *)resource;
    drop_texture(device, texture);
    if (texture->depth_owner) xn_resource_release(device, &texture->depth_owner->resource);
    xn_release(&device->context, texture->copy);
    xn_release(&device->context, texture);
}

static void destroy_texture(xn_device *device, void *object) {
    xn_texture_object *texture = object;
    texture->id = XN_NO_HANDLE;
    if (xn_handle_find(&device->handles, texture->depth_id, &xn_texture_type))
        xn_handle_destroy(device, texture->depth_id, &xn_texture_type);
    xn_resource_release(device, &texture->resource);
}

const xn_object_type xn_texture_type = {.name = "texture", .destroy = destroy_texture};

size_t xn_level_offset(const xn_texture_info *info, int face, int level) {
    size_t face_size = 0, offset = 0;
    for (int i = 0; i < info->levels; i++) {
        if (i == level) offset = face_size;
        xn_texture_region all = xn_level_region(info, i, 0);
        face_size += xn_region_size(info->format, &all);
    }
    return (size_t)face * face_size + offset;
}

static xn_format held_format(const xn_device *device, const xn_texture_info *info) {
    /* The back buffer is Color even on a renderer that has no targets. */
    if (info->format == XN_FORMAT_COLOR) return XN_FORMAT_COLOR;
    int side = device->caps.needs_whole_blocks ? xn_format_block_side(info->format) : 1;
    xn_format format = info->width % side || info->height % side ? xn_stand_in(info->format) : info->format;
    return xn_held_format(device, format, xn_kind_uses(info->kind, info->is_target));
}

static uint64_t first_level_size(const xn_texture_info *info, xn_format format) {
    int side = xn_format_block_side(format), depth = xn_level_region(info, 0, 0).depth;
    return (uint64_t)xn_format_size(format, info->width, 1) * (uint64_t)((info->height - 1) / side + 1) *
           (uint64_t)depth;
}

static xn_result check_size(xn_device *device, const xn_texture_info *info) {
    xn_context *context = &device->context;
    long long limit = device->caps.limits[XN_LIMIT_TEXTURE_SIDE];
    if (info->kind == XN_TEXTURE_VOLUME) limit = XN_MIN(limit, device->caps.volume_side);
    if (info->width < 1 || info->height < 1)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "width and height must be at least 1, not %dx%d",
                       info->width, info->height);
    if (info->depth < 1 || (info->depth > 1 && info->kind != XN_TEXTURE_VOLUME))
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "depth is %d: a volume needs at least 1, and other kinds take none", info->depth);
    if (info->width > limit || info->height > limit)
        return XN_FAIL(context, XN_NOT_SUPPORTED, "the size %dx%d is over the limit of %lld a side",
                       info->width, info->height, limit);
    if (info->depth > limit)
        return XN_FAIL(context, XN_NOT_SUPPORTED, "the depth %d is over the limit of %lld a side",
                       info->depth, limit);
    if (info->kind == XN_TEXTURE_CUBE && info->width != info->height)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "a cube's width and height must be equal, not %dx%d",
                       info->width, info->height);
    xn_format held = held_format(device, info);
    unsigned long long size = first_level_size(info, held);
    if (size > LARGEST_LEVEL)
        return XN_FAIL(context, XN_NOT_SUPPORTED, "a level of %llu bytes is over the limit of 2 GiB", size);
    /* So that no size of its levels, or of their copies, overflows. */
    size = first_level_size(info, xn_download_format(device, held)) * (unsigned)xn_face_count(info);
    if (size > SIZE_MAX / 4)
        return XN_FAIL(context, XN_NOT_SUPPORTED,
                       "reading it back takes %llu bytes, and a 32-bit program's limit is 1 GiB", size);
    return XN_OK;
}

static xn_result create_native(xn_device *device, const xn_renderer_texture_desc *desc, void **native) {
    void *made = NULL;
    XN_TRY(device->functions->create_texture(device->renderer, desc, &made));
    *native = made;
    return XN_OK;
}

static xn_result create_attachments(xn_device *device, xn_texture_object *target, int face) {
    const xn_texture_info *info = &target->info;
    xn_renderer_texture_desc desc = {.width = info->width,
                                     .height = info->height,
                                     .levels = 1,
                                     .depth = 1,
                                     .samples = target->held_samples,
                                     .format = target->held,
                                     .is_target = true};
    if (info->samples) XN_TRY(create_native(device, &desc, &target->faces[face].multisampled));
    if (shares_depth(info, face)) target->faces[face].depth = target->faces[0].depth;
    if (!info->depth_format || shares_depth(info, face)) return XN_OK;
    desc.depth_format = info->depth_format;
    desc.is_sampled = target->has_sampled_depth;
    return create_native(device, &desc, &target->faces[face].depth);
}

xn_result xn_texture_create_natives(xn_device *device, xn_texture_object *texture) {
    const xn_texture_info *info = &texture->info;
    if (texture->depth_owner) return XN_OK;
    XN_TRY(create_native(device,
                         &(xn_renderer_texture_desc){.kind = info->kind,
                                                     .width = info->width,
                                                     .height = info->height,
                                                     .levels = info->levels,
                                                     .depth = info->depth,
                                                     .samples = 1,
                                                     .format = texture->held,
                                                     .is_target = info->is_target,
                                                     .is_sampled = true,
                                                     .is_storage = info->storage},
                         &texture->native));
    texture->has_pending_work = true;
    for (int face = 0; face < xn_face_count(info); face++) {
        if (info->is_target)
            XN_TRY(create_attachments(device, texture, face));
        else
            texture->unwritten_levels[face] = (1u << info->levels) - 1;
    }
    return XN_OK;
}

static xn_texture_object *allocate_object(xn_device *device, const xn_texture_info *info) {
    size_t faces = info->is_target ? (size_t)xn_face_count(info) : 0;
    xn_texture_object *texture =
        xn_allocate_zeroed(&device->context, sizeof *texture + faces * sizeof *texture->faces);
    if (!texture) return NULL;
    texture->resource = (xn_resource){.free = free_texture, .references = 1};
    texture->id = XN_NO_HANDLE;
    texture->info = *info;
    return texture;
}

xn_result xn_texture_object_create(xn_device *device, const xn_texture_info *info, bool has_sampled_depth,
                                   xn_texture_object **created) {
    XN_TRY(check_size(device, info));
    xn_texture_object *texture = allocate_object(device, info);
    if (!texture) return XN_OUT_OF_MEMORY;
    int longest = XN_MAX(info->width, XN_MAX(info->height, info->depth));
    if (!info->levels) texture->info.levels = 32 - __builtin_clz((unsigned)longest);
    texture->resource.size = xn_level_offset(&texture->info, xn_face_count(info), 0);
    texture->held = held_format(device, info);
    /* The least count that the renderer has, of those that are enough. */
    texture->held_samples =
        info->samples ? 1 << __builtin_ctz(device->caps.sample_counts & -(unsigned)info->samples) : 1;
    texture->filters_linearly = xn_format_uses(device, info->format) & XN_USE_LINEAR_FILTER;
    texture->has_sampled_depth = has_sampled_depth;

    xn_result result = xn_texture_create_natives(device, texture);
    if (result == XN_OK && !info->is_target &&
        (device->recovery.keeps_copies || xn_download_is_lossy(device, info->format, texture->held))) {
        texture->copy = xn_allocate_zeroed(&device->context, texture->resource.size);
        if (!texture->copy) result = XN_OUT_OF_MEMORY;
    }
    if (result != XN_OK) {
        free_texture(device, &texture->resource);
        return result;
    }
    xn_recovery_track(device, &texture->resource.recoverable, &recovery_hooks, texture);
    *created = texture;
    return XN_OK;
}

xn_texture xn_texture_publish(xn_device *device, xn_texture_object *texture) {
    uint64_t id = xn_handle_create(device, &xn_texture_type, texture);
    if (id) texture->id = id;
    return (xn_texture){id};
}

static xn_result check_desc(xn_device *device, const xn_texture_desc *desc, const xn_texture_info *info) {
    xn_context *context = &device->context;
    if ((unsigned)desc->kind > XN_TEXTURE_VOLUME)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "kind %d is not an xn_texture_kind", (int)desc->kind);
    XN_TRY(xn_check_format(device, desc->format, xn_kind_uses(desc->kind, false)));
    if (device->xna_profile) XN_TRY(xn_xna_profile_check_texture(device, info));
    if (desc->storage && desc->kind != XN_TEXTURE_2D)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "only a 2D texture can be a storage image");
    if (desc->storage) XN_TRY(xn_check_format(device, desc->format, XN_USE_STORAGE_IMAGE));
    XN_TRY(check_size(device, info));
    if (!desc->pixels) return XN_OK;
    if (desc->kind == XN_TEXTURE_CUBE)
        return XN_FAIL(
            context, XN_INVALID_ARGUMENT,
            "pixels is for 2D textures and volumes; write each face of a cube with xn_texture_set_data");
    xn_texture_region all = xn_level_region(info, 0, 0);
    return xn_check_region_size(context, desc->format, &all, desc->size);
}

static xn_result create_texture(xn_device *device, const xn_texture_desc *desc, xn_texture_object **texture) {
    XN_REQUIRE(&device->context, desc);
    xn_texture_info info = {.width = desc->width,
                            .height = desc->height,
                            .depth = desc->depth || desc->kind == XN_TEXTURE_VOLUME ? desc->depth : 1,
                            .levels = !desc->mipmaps,
                            .format = desc->format,
                            .kind = desc->kind,
                            .storage = desc->storage};
    XN_TRY(check_desc(device, desc, &info));
    XN_TRY(xn_submit_if_full(device));
    XN_TRY(xn_texture_object_create(device, &info, false, texture));
    if (!desc->pixels) return XN_OK;
    xn_texture_region all = xn_level_region(&info, 0, 0);
    xn_result result = xn_texture_write(device, *texture, &all, desc->pixels);
    if (result != XN_OK) destroy_texture(device, *texture);
    return result;
}

xn_texture xn_texture_create(xn_device *device, const xn_texture_desc *desc) {
    xn_texture_object *texture;
    if (XN_ENTER(device) != XN_OK || create_texture(device, desc, &texture) != XN_OK) return (xn_texture){0};
    return xn_texture_publish(device, texture);
}

xn_texture xn_target_get_depth(xn_device *device, xn_texture target) {
    xn_texture_object *owner = XN_ENTER(device) == XN_OK ? xn_resolve_texture(device, target) : NULL;
    if (owner && !owner->has_sampled_depth)
        xn_report(&device->context, XN_INVALID_ARGUMENT,
                  "that is not a target that was made with sampled_depth");
    if (!owner || !owner->has_sampled_depth) return (xn_texture){0};
    if (owner->depth_id) return (xn_texture){owner->depth_id};
    xn_texture_object *depth =
        allocate_object(device, &(xn_texture_info){.width = owner->info.width,
                                                   .height = owner->info.height,
                                                   .depth = 1,
                                                   .levels = 1,
                                                   .format = XN_FORMAT_SINGLE,
                                                   .depth_format = owner->info.depth_format});
    if (!depth) return (xn_texture){0};
    depth->depth_owner = owner;
    owner->resource.references++;
    owner->depth_id = xn_texture_publish(device, depth).id;
    return (xn_texture){owner->depth_id};
}

xn_texture_object *xn_resolve_texture(xn_device *device, xn_texture texture) {
    if (texture.id != XN_BACK_BUFFER.id) return xn_handle_resolve(device, texture.id, &xn_texture_type);
    xn_report(&device->context, XN_INVALID_ARGUMENT,
              "the back buffer is not a texture: it can only be bound, described and read");
    return NULL;
}

xn_texture_object *xn_resolve_texture_or_back_buffer(xn_device *device, xn_texture texture) {
    return texture.id == XN_BACK_BUFFER.id ? device->back_buffer : xn_resolve_texture(device, texture);
}

xn_result xn_check_not_bound(xn_device *device, const xn_texture_object *texture, const char *action) {
    if (!texture->is_bound && !(texture->depth_owner && texture->depth_owner->is_bound)) return XN_OK;
    return XN_FAIL(&device->context, XN_INVALID_OPERATION, "a render target cannot be %s while it is bound",
                   action);
}

xn_result xn_texture_destroy(xn_device *device, xn_texture texture) {
    XN_TRY(XN_ENTER(device));
    if (!texture.id) return XN_OK;
    const xn_texture_object *object = xn_resolve_texture(device, texture);
    if (!object) return device->context.last_error;
    if (object->depth_owner)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "a depth buffer is destroyed with its target");
    XN_TRY(xn_check_not_bound(device, object, "destroyed"));
    return xn_handle_destroy(device, texture.id, &xn_texture_type);
}

xn_texture_info xn_texture_get_info(xn_device *device, xn_texture texture) {
    const xn_texture_object *object =
        XN_ENTER(device) == XN_OK ? xn_resolve_texture_or_back_buffer(device, texture) : NULL;
    return object ? object->info : (xn_texture_info){0};
}

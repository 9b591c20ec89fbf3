/* Render targets: making and binding them. */
#include "device/capabilities/formats.h"
#include "device/device.h"

static const xn_color OPAQUE_BLACK = {0, 0, 0, 255}, XNA_DISCARD_COLOR = {68, 34, 136, 255};

static xn_result check_fields(xn_context *context, const xn_target_desc *desc) {
    if ((unsigned)desc->depth_format > XN_DEPTH_FORMAT_24_STENCIL_8)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "depth_format %d is not an xn_depth_format",
                       (int)desc->depth_format);
    if ((unsigned)desc->usage > XN_PLATFORM_CONTENTS)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "usage %d is not an xn_target_usage", (int)desc->usage);
    if (desc->kind != XN_TEXTURE_2D && desc->kind != XN_TEXTURE_CUBE)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "kind is %d, but a target is 2D or a cube",
                       (int)desc->kind);
    if (desc->samples < 0)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "samples is %d, which is negative", desc->samples);
    if (desc->sampled_depth && (!desc->depth_format || desc->samples > 1 || desc->kind != XN_TEXTURE_2D))
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "sampled_depth needs a 2D target with a depth_format and no multisampling");
    return XN_OK;
}

static xn_result check_depth(xn_device *device, const xn_target_desc *desc) {
    if (desc->depth_format) XN_TRY(xn_require_capability(device, XN_CAP_DEPTH_STENCIL_BUFFER));
    if (desc->depth_format == XN_DEPTH_FORMAT_24_STENCIL_8)
        XN_TRY(xn_require_capability(device, XN_CAP_STENCIL_BUFFER));
    if (!desc->sampled_depth || device->caps.depth_sampling) return XN_OK;
    return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "renderer '%s' cannot sample a depth buffer",
                   device->renderer_desc->name);
}

static unsigned uses_of(const xn_target_desc *desc) { return xn_kind_uses(desc->kind, true); }

static int highest_bit(unsigned value) { return 1 << (31 - __builtin_clz(value)); }

static xn_result choose_format_and_samples(xn_device *device, const xn_target_desc *desc,
                                           xn_texture_info *info) {
    info->format = desc->format;
    if (desc->allow_fallback && xn_format_name(desc->format) &&
        (xn_held_format(device, desc->format, uses_of(desc)) == XN_FORMAT_COUNT ||
         !xn_xna_profile_format_uses(device->xna_profile, desc->format)))
        info->format = XN_FORMAT_COLOR;
    if (info->format != XN_FORMAT_COLOR) XN_TRY(xn_check_format(device, info->format, uses_of(desc)));
    if (desc->samples < 2 ||
        (desc->allow_fallback && !(xn_format_uses(device, info->format) & XN_USE_MULTISAMPLE)))
        return XN_OK;
    XN_TRY(xn_require_capability(device, XN_CAP_MULTISAMPLE_ANTIALIASING));
    XN_TRY(xn_check_format(device, info->format, XN_USE_MULTISAMPLE));
    info->samples = XN_MIN(highest_bit((unsigned)desc->samples), highest_bit(device->caps.sample_counts));
    return XN_OK;
}

xn_result xn_target_object_create(xn_device *device, const xn_target_desc *desc, xn_color color,
                                  xn_texture_object **target) {
    XN_TRY(check_fields(&device->context, desc));
    XN_TRY(check_depth(device, desc));
    xn_texture_info info = {.width = desc->width,
                            .height = desc->height,
                            .depth = 1,
                            .levels = !desc->mipmaps,
                            .kind = desc->kind,
                            .is_target = true,
                            .depth_format = desc->depth_format,
                            .usage = desc->usage};
    XN_TRY(choose_format_and_samples(device, desc, &info));
    if (desc->mipmaps) XN_TRY(xn_check_format(device, info.format, XN_USE_MIP_GENERATION));
    XN_TRY(xn_texture_object_create(device, &info, desc->sampled_depth, target));
    xn_clear_every_face(*target, color);
    return XN_OK;
}

static xn_result create_users_target(xn_device *device, const xn_target_desc *desc,
                                     xn_texture_object **target) {
    XN_REQUIRE(&device->context, desc);
    bool may_become_color = desc->allow_fallback && xn_format_name(desc->format);
    XN_TRY(check_fields(&device->context, desc));
    XN_TRY(xn_check_format(device, may_become_color ? XN_FORMAT_COLOR : desc->format, uses_of(desc)));
    if (device->xna_profile)
        XN_TRY(xn_xna_profile_check_texture(
            device, &(xn_texture_info){.width = desc->width,
                                       .height = desc->height,
                                       .levels = !desc->mipmaps,
                                       .format = may_become_color ? XN_FORMAT_COLOR : desc->format,
                                       .kind = desc->kind}));
    XN_TRY(xn_submit_if_full(device));
    return xn_target_object_create(device, desc, (xn_color){0}, target);
}

xn_texture xn_target_create(xn_device *device, const xn_target_desc *desc) {
    xn_texture_object *target;
    if (XN_ENTER(device) != XN_OK || create_users_target(device, desc, &target) != XN_OK)
        return (xn_texture){0};
    return xn_texture_publish(device, target);
}

void xn_bind_targets(xn_device *device, const xn_target_list *targets) {
    for (int i = 0; i < device->targets.count; i++) device->targets.items[i].target->is_bound = false;
    for (int i = 0; i < targets->count; i++) targets->items[i].target->is_bound = true;
    for (int i = 0; i < targets->count; i++) targets->items[i].target->info.content_lost = false;
    device->targets = *targets;
    device->target = targets->items[0].target;
    xn_reset_viewport(device);
}

xn_result xn_replace_back_buffer(xn_device *device, const xn_target_desc *desc) {
    xn_texture_object *old = device->back_buffer;
    XN_TRY(xn_close_pass(device));
    XN_TRY(xn_submit_if_full(device));
    XN_TRY(xn_target_object_create(device, desc, OPAQUE_BLACK, &device->back_buffer));
    if (device->target == old) xn_bind_targets(device, &(xn_target_list){1, {{device->back_buffer, 0}}});
    if (old) xn_resource_release(device, &old->resource);
    return XN_OK;
}

static xn_result append_binding(xn_device *device, xn_target_binding binding, xn_target_list *list) {
    xn_context *context = &device->context;
    xn_texture_object *target = xn_resolve_texture_or_back_buffer(device, binding.target);
    if (!target) return context->last_error;
    const xn_texture_info *info = &target->info;
    if (!info->is_target)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "the texture is not a render target: make it with xn_target_create");
    if ((unsigned)binding.face >= (unsigned)xn_face_count(info))
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "face %d does not exist: the target has %d",
                       (int)binding.face, xn_face_count(info));
    for (int i = 0; i < list->count; i++) {
        const xn_texture_object *other = list->items[i].target;
        if (other == target && list->items[i].face == (int)binding.face)
            return XN_FAIL(context, XN_INVALID_ARGUMENT, "target %d is a duplicate of target %d", list->count,
                           i);
        if (other == device->back_buffer || target == device->back_buffer)
            return XN_FAIL(context, XN_INVALID_ARGUMENT, "the back buffer can only be bound alone");
        if (other->info.width != info->width || other->info.height != info->height ||
            other->info.samples != info->samples)
            return XN_FAIL(
                context, XN_INVALID_ARGUMENT,
                "targets must match in size and samples, but one is %dx%d with %d, and another %dx%d with %d",
                other->info.width, other->info.height, other->info.samples, info->width, info->height,
                info->samples);
    }
    list->items[list->count].target = target;
    list->items[list->count++].face = (int)binding.face;
    return XN_OK;
}

static bool same_targets(const xn_target_list *a, const xn_target_list *b) {
    for (int i = 0; i < a->count; i++)
        if (a->items[i].target != b->items[i].target || a->items[i].face != b->items[i].face) return false;
    return a->count == b->count;
}

static xn_result set_targets(xn_device *device, const xn_target_binding *bindings, int count) {
    xn_target_list list = {0};
    for (int i = 0; i < count; i++) XN_TRY(append_binding(device, bindings[i], &list));
    if (same_targets(&list, &device->targets)) return XN_OK;
    XN_TRY(xn_close_pass(device));
    for (int i = 0; i < device->targets.count; i++) {
        xn_texture_object *left = device->targets.items[i].target;
        if (left->info.levels > 1) left->has_pending_work = left->has_stale_mips = true;
    }
    xn_bind_targets(device, &list);
    if (device->target->info.usage == XN_DISCARD_CONTENTS)
        xn_clear_bound_targets(device, XN_CLEAR_ALL, device->xna_exact ? XNA_DISCARD_COLOR : OPAQUE_BLACK, 1,
                               0);
    return XN_OK;
}

xn_result xn_set_target(xn_device *device, xn_texture target) {
    XN_TRY(XN_ENTER(device));
    const xn_texture_object *object = xn_handle_find(&device->handles, target.id, &xn_texture_type);
    if (object && object->info.is_target && object->info.kind == XN_TEXTURE_CUBE)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT,
                       "the target is a cube: bind a face of it with xn_set_targets");
    return set_targets(device, &(xn_target_binding){.target = target}, 1);
}

xn_result xn_set_targets(xn_device *device, const xn_target_binding *bindings, int count) {
    XN_TRY(XN_ENTER(device));
    if (!count) return set_targets(device, &(xn_target_binding){.target = XN_BACK_BUFFER}, 1);
    XN_REQUIRE(&device->context, bindings);
    if (count < 0 || count > XN_MAX_TARGETS)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "count is %d, outside 0 to %d", count,
                       XN_MAX_TARGETS);
    if (count > 1) XN_TRY(xn_require_capability(device, XN_CAP_MULTIPLE_RENDER_TARGETS));
    long long limit = device->caps.limits[XN_LIMIT_COLOR_ATTACHMENTS];
    if (count > limit)
        return XN_FAIL(&device->context, XN_NOT_SUPPORTED, "%d targets are over the limit of %lld", count,
                       limit);
    return set_targets(device, bindings, count);
}

static xn_texture handle_of(const xn_device *device, const xn_texture_object *target) {
    return target == device->back_buffer ? XN_BACK_BUFFER : (xn_texture){target->id};
}

xn_texture xn_get_target(xn_device *device) {
    return XN_ENTER(device) == XN_OK ? handle_of(device, device->target) : (xn_texture){0};
}

static xn_result get_targets(xn_device *device, xn_target_binding *bindings) {
    XN_REQUIRE(&device->context, bindings);
    for (int i = 0; i < device->targets.count; i++)
        bindings[i] = (xn_target_binding){handle_of(device, device->targets.items[i].target),
                                          (xn_cube_face)device->targets.items[i].face};
    return XN_OK;
}

int xn_get_targets(xn_device *device, xn_target_binding *bindings) {
    return XN_ENTER(device) == XN_OK && get_targets(device, bindings) == XN_OK ? device->targets.count : 0;
}

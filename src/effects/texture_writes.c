/* A user's write to a texture. It is here, above the device, because no API uploads into a multisampled
 * attachment: those texels are drawn, with the sprite effect. */
#include "device/device.h"
#include "effects/sprite_effect.h"

#include <xenna/matrix.h>

static xn_result draw_texture(xn_device *device, xn_texture_object *texture, xn_rect area) {
    device->states.blend = XN_BLEND_OPAQUE;
    device->states.depth_stencil = XN_DEPTH_NONE;
    device->states.rasterizer = XN_RASTERIZER_CULL_NONE;
    device->states.samplers[0] = XN_SAMPLER_POINT_CLAMP;
    const xn_matrix identity = xn_matrix_identity();
    xn_vec2 size = {(float)device->target->info.width, (float)device->target->info.height};
    xn_sprite_view view = xn_make_sprite_view(device, &identity, size, false);
    xn_sprite_record record = {.corner = {(float)area.x, (float)area.y},
                               .right = {(float)area.width, 0},
                               .down = {0, (float)area.height},
                               .tint = {255, 255, 255, 255},
                               .source = {0, 0, (int16_t)area.width, (int16_t)area.height}};
    xn_sprite_draw draw = {.view = &view, .source = {.texture = texture}, .records = &record, .count = 1};
    XN_TRY(xn_sprite_effect_program(device, true, false, &draw.stock));
    XN_TRY(xn_device_draw_sprites(device, &draw));
    return xn_close_pass(device);
}

/* Leaves the user's targets, states, statistics and open query as they were. */
static xn_result draw_aside(xn_device *device, xn_texture_object *target, const xn_texture_region *region,
                            xn_texture_object *texture) {
    XN_TRY(xn_close_pass(device));
    xn_states states = device->states;
    xn_target_list targets = device->targets;
    xn_query_object *query = device->query;
    xn_device_stats stats = device->stats;
    bool xna_exact = device->xna_exact;
    device->query = NULL;
    device->xna_exact = false;
    xn_bind_targets(device, &(xn_target_list){1, {{target, region->face}}});
    xn_result result = draw_texture(device, texture, region->rect);
    /* A pass that failed half way must not go on under the user's targets. */
    device->list.pass.count = 0;
    xn_bind_targets(device, &targets);
    device->states = states;
    device->stats = stats;
    device->query = query;
    device->xna_exact = xna_exact;
    return result;
}

static xn_result write_samples(xn_device *device, xn_texture_object *target, const xn_texture_region *region,
                               const void *data) {
    xn_texture_info info = {.width = region->rect.width,
                            .height = region->rect.height,
                            .depth = 1,
                            .levels = 1,
                            .format = target->info.format};
    xn_texture_region all = xn_level_region(&info, 0, 0);
    xn_texture_object *texture;
    XN_TRY(xn_texture_settle(device, target));
    XN_TRY(xn_texture_object_create(device, &info, false, &texture));
    xn_result result = xn_texture_write(device, texture, &all, data);
    if (result == XN_OK) result = draw_aside(device, target, region, texture);
    xn_resource_release(device, &texture->resource);
    target->faces[region->face].needs_resolve = false; /* the caller uploads the same texels */
    return result;
}

xn_result xn_texture_set_data(xn_device *device, xn_texture texture, const xn_region *region,
                              const void *data, size_t size) {
    XN_TRY(XN_ENTER(device));
    xn_texture_object *object = xn_resolve_texture(device, texture);
    if (!object) return device->context.last_error;
    XN_REQUIRE(&device->context, data);
    xn_texture_region checked;
    XN_TRY(xn_check_region(&device->context, object, region, &checked));
    XN_TRY(xn_check_region_size(&device->context, object->info.format, &checked, size));
    XN_TRY(xn_check_not_bound(device, object, "written"));
    XN_TRY(xn_submit_if_full(device));
    if (object->info.samples && checked.level == 0) XN_TRY(write_samples(device, object, &checked, data));
    XN_TRY(xn_texture_complete_copy(device, object, &checked));
    return xn_texture_write(device, object, &checked, data);
}

#include "device/draw/derived.h"

#include "base/texels.h"
#include "device/device.h"

#include <string.h>
#include <xenna/rect.h>

static xn_rect clip_rect(const xn_device *device) {
    const xn_states *states = &device->states;
    xn_viewport area = states->viewport;
    xn_rect clip = {area.x, area.y, area.width, area.height};
    if (states->rasterizer.scissor_test) clip = xn_rect_intersection(clip, states->scissor);
    return xn_to_target_pixels(device, clip);
}

xn_vec2 xn_missing_channels(const xn_device *device) {
    return (xn_vec2){device->derived.missing_channels[0], device->derived.missing_channels[1]};
}

void xn_note_texture(xn_device *device, int slot, const xn_texture_object *texture) {
    const xn_texture_info *info = &texture->info;
    const uint32_t sizes[] = {(uint32_t)info->width, (uint32_t)info->height, (uint32_t)info->depth,
                              (uint32_t)info->levels};
    memcpy(device->derived.texture_sizes[slot], sizes, sizeof sizes);
    unsigned channels = texture->depth_owner ? XN_CHANNEL_RED : xn_format_channels(texture->held);
    uint16_t *missing = device->derived.missing_channels, was[] = {missing[0], missing[1]};
    for (int i = 0; i < 2; i++) {
        bool lacks = channels & XN_CHANNEL_RED && !(channels & (i ? XN_CHANNEL_BLUE : XN_CHANNEL_GREEN));
        missing[i] = (uint16_t)((missing[i] & ~(1u << slot)) | (unsigned)lacks << slot);
    }
    xn_system_uniforms *system = (xn_system_uniforms *)device->uniforms[XN_SYSTEM_UNIFORM_SLOT].items;
    if (!system || !memcmp(was, missing, sizeof was)) return;
    system->missing_channels = xn_missing_channels(device);
    device->bound.uniform_slots &= ~(1u << XN_SYSTEM_UNIFORM_SLOT);
}

static xn_result set_system_uniforms(xn_device *device, const xn_draw_shape *shape) {
    const xn_states *states = &device->states;
    float width = (float)states->viewport.width, height = (float)states->viewport.height;
    xn_system_uniforms system = {.depth_bias = states->rasterizer.depth_bias,
                                 .pixel_to_clip = {2 / width, -2 / height,
                                                   -1 - 2 * (float)states->viewport.x / width,
                                                   1 + 2 * (float)states->viewport.y / height}};
    /* Sampling pixels at their corners is the same as moving all geometry by half a pixel. */
    if (device->xna_exact)
        system.position_shift =
            (xn_vec2){1 / (float)device->derived.viewport.width, -1 / (float)device->derived.viewport.height};
    if (device->caps.dialect == XN_DIALECT_D3D9_BYTECODE) {
        xn_viewport area = device->derived.viewport;
        system.to_whole_pixels = (xn_vec2){-1 / (float)area.width, 1 / (float)area.height};
        system.min_depth = area.min_depth;
        system.depth_scale = area.max_depth - area.min_depth;
    }
    system.missing_channels = xn_missing_channels(device);
    system.screen_position = xn_has_screen_position(shape);
    for (int slot = 0; slot < XN_MAX_TEXTURE_SLOTS; slot++)
        system.mip_bias[slot] = states->samplers[slot].mip_bias;
    return xn_device_set_uniforms(device, XN_SYSTEM_UNIFORM_SLOT, &system, sizeof system);
}

xn_result xn_derive(xn_device *device, const xn_draw_shape *shape) {
    xn_derived_state *derived = &device->derived;
    if (!derived->is_current) {
        derived->clip = clip_rect(device);
        derived->viewport = xn_physical_viewport(device);
        derived->known_samplers = 0;
        derived->is_current = true;
        device->bound.has_derived = false;
    }
    derived->shape.program = NULL;
    XN_TRY(xn_get_pipeline(device, shape, &derived->pipeline));
    XN_TRY(set_system_uniforms(device, shape));
    derived->shape = *shape;
    return XN_OK;
}

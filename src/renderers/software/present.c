/* Hands a frame to the window's pixel service. */
#include "renderers/software/software.h"

#include "base/float_mode.h"
#include "renderers/showing.h"

static xn_result fit_window_image(xn_sw_renderer *self, int width, int height) {
    xn_sw_texture *old = self->window_image;
    if (old && old->desc.width == width && old->desc.height == height) return XN_OK;
    xn_renderer_texture_desc desc = {.width = width, .height = height, .levels = 1, .is_target = true};
    XN_TRY(xn_sw_texture_create(&self->context, &desc, &self->window_image));
    if (old) xn_sw_texture_destroy(&self->context, old);
    return XN_OK;
}

/* The frame is one opaque sprite on black. */
static xn_result compose(xn_sw_renderer *self, const xn_presentation *presentation) {
    static const xn_pipeline_desc opaque = {.cull_mode = XN_CULL_NONE, .write_channels = {XN_CHANNEL_ALL}};
    static const uint32_t black = 0xff000000;
    const xn_sw_texture *frame = presentation->texture;
    xn_rect to = presentation->destination;
    xn_sampler_desc sampler = {.address = {XN_ADDRESS_CLAMP, XN_ADDRESS_CLAMP, XN_ADDRESS_CLAMP},
                               .anisotropy = 1,
                               .linear_min = presentation->linear,
                               .linear_mag = presentation->linear};
    xn_sw_draw_state state = {.pipeline = &opaque,
                              .scissor = {0, 0, presentation->window_width, presentation->window_height},
                              .resources.textures = {{frame, &sampler}}};
    xn_sprite_record records[1 + XN_SW_SLACK / sizeof(xn_sprite_record)] = {
        {.corner = {(float)to.x, (float)to.y},
         .right = {(float)to.width, 0},
         .down = {0, (float)to.height},
         .tint = {255, 255, 255, 255},
         .source = {0, 0, (int16_t)frame->desc.width, (int16_t)frame->desc.height}}};
    xn_sprite_run run = {
        .records = records, .count = 1, .x_axis = {1, 0}, .y_axis = {0, 1}, .source_scale = {1, 1}};
    XN_TRY(xn_sw_sprites_add(self->sprites, &state, &run));
    return xn_sw_sprites_flush(self->sprites, self->window_image->levels, &black);
}

xn_result xn_sw_present(void *renderer, const xn_presentation *presentation) {
    xn_sw_renderer *self = renderer;
    int width = presentation->window_width, height = presentation->window_height;
    const xn_sw_texture *frame = presentation->texture;
    xn_showing plan = xn_plan_showing(presentation, &frame->desc, width, height);
    xn_sw_level shown = frame->levels[0];
    if (plan.covers_window && !plan.is_scaled) {
        shown.texels += (ptrdiff_t)plan.in_picture.y * shown.pitch + plan.in_picture.x;
    } else {
        XN_TRY(fit_window_image(self, width, height));
        xn_float_mode callers = xn_enter_standard_float_mode();
        xn_result result = compose(self, presentation);
        xn_leave_standard_float_mode(callers);
        XN_TRY(result);
        shown = self->window_image->levels[0];
    }
    const xn_surface *surface = self->surface;
    if (surface->pixels->present(surface->user, shown.texels, width, height, (size_t)shown.pitch * 4))
        return XN_OK;
    return XN_FAIL(&self->context, XN_DEVICE_LOST, "the window did not take the frame");
}

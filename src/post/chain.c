/* Running effects one after another, through targets. */
#include "base/float_mode.h"
#include "base/null_object.h"
#include "device/capabilities/formats.h"
#include "device/device.h"
#include "device/states.h"
#include "effects/sprite_effect.h"
#include "post/ascii.h"

#include <xenna/effect.h>

struct xn_post_chain {
    xn_post_workspace work;
    uint64_t id;
    xn_post_chain_desc desc;
    bool is_open;
    xn_post_place before; /* what the begin call found */
};

/* One drawing of a picture through effects. A step is one pass, or all of the ASCII effect. */
typedef struct run {
    xn_post_workspace *work;
    xn_post_options options; /* with nothing left out */
    xn_post_place place;
    xn_rect whole, destination;
    xn_texture input;
    int64_t steps_done, step_count;
} run;

static void destroy_chain(xn_device *device, void *object) {
    xn_post_chain *chain = object;
    xn_workspace_free(&chain->work);
    xn_release(&device->context, chain);
}

static const xn_object_type chain_type = {"post chain", destroy_chain};

static xn_result check_desc(xn_device *device, const xn_post_chain_desc *desc) {
    long long limit = device->caps.limits[XN_LIMIT_TEXTURE_SIDE];
    if ((desc->width || desc->height) &&
        (XN_MIN(desc->width, desc->height) < 1 || XN_MAX(desc->width, desc->height) > limit))
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT,
                       "the size is %dx%d, and its sides must be 1 to %lld, or both 0", desc->width,
                       desc->height, limit);
    if ((unsigned)desc->depth_format > XN_DEPTH_FORMAT_24_STENCIL_8)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "depth_format %d is not an xn_depth_format",
                       (int)desc->depth_format);
    return desc->format == XN_FORMAT_COLOR ? XN_OK : xn_check_format(device, desc->format, XN_USE_TARGET);
}

static xn_post_chain *create(xn_device *device, const xn_post_chain_desc *desc) {
    xn_post_chain *chain = !desc || check_desc(device, desc) == XN_OK
                               ? xn_allocate_zeroed(&device->context, sizeof *chain)
                               : NULL;
    if (!chain) return NULL;
    if (desc) chain->desc = *desc;
    if (xn_workspace_init(&chain->work, device) != XN_OK) {
        xn_release(&device->context, chain);
        return NULL;
    }
    uint64_t id = xn_handle_create(device, &chain_type, chain);
    if (!id) return NULL;
    chain->id = id;
    return chain;
}

static xn_result count_steps(xn_device *device, const xn_effect *effects, int count, int64_t *steps) {
    if (count < 0)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "count is %d, which is negative", count);
    if (count) XN_REQUIRE(&device->context, effects);
    for (int i = 0; i < count; i++) {
        int passes = effects[i].id != 0;
        if (passes && !xn_is_ascii_effect(device, effects[i]))
            XN_TRY(xn_effect_sprite_passes(device, effects[i], &passes));
        *steps += passes;
    }
    return XN_OK;
}

static xn_result take_source(xn_device *device, xn_texture source, run *self) {
    const xn_texture_object *texture = xn_resolve_texture(device, source);
    if (!texture) return device->context.last_error;
    if (texture->info.kind != XN_TEXTURE_2D)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT, "the source is not a 2D texture");
    self->input = source;
    self->whole = xn_level_rect(&texture->info, 0);
    return xn_check_not_bound(device, texture, "sampled");
}

static xn_result take_options(xn_device *device, const xn_post_options *given, run *self) {
    xn_post_options *options = &self->options;
    if (given) *options = *given;
    if (!options->blend) options->blend = &XN_BLEND_OPAQUE;
    if (!options->sampler) options->sampler = &XN_SAMPLER_LINEAR_CLAMP;
    xn_viewport viewport = self->place.viewport;
    self->destination =
        options->destination ? *options->destination : (xn_rect){0, 0, viewport.width, viewport.height};
    if (self->destination.width < 0 || self->destination.height < 0)
        return XN_FAIL(&device->context, XN_INVALID_ARGUMENT,
                       "the destination's size is %dx%d, which is negative", self->destination.width,
                       self->destination.height);
    XN_TRY(xn_check_blend_state(device, options->blend));
    return xn_check_sampler_state(device, options->sampler);
}

static xn_result draw_step(run *self, xn_effect effect, int pass) {
    xn_post_workspace *work = self->work;
    xn_device *device = work->device;
    bool is_ascii = xn_is_ascii_effect(device, effect);
    xn_ascii_job ascii;
    if (is_ascii) XN_TRY(xn_ascii_begin(work, effect, self->input, &ascii));

    xn_texture input = self->input;
    self->input = work->between[self->steps_done++ % 2];
    bool is_last = self->steps_done >= self->step_count;
    XN_TRY(is_last ? xn_return_to_place(device, &self->place) : xn_set_target(device, self->input));
    if (!is_last) XN_TRY(xn_clear(device, (xn_color){0}));

    xn_rect area = is_last ? self->destination : self->whole;
    const xn_blend_state *blend = is_last ? self->options.blend : &XN_BLEND_OPAQUE;
    if (is_ascii) return xn_ascii_finish(work, &ascii, area, blend);
    xn_vec2 scale = {(float)area.width / (float)self->whole.width,
                     (float)area.height / (float)self->whole.height};
    return xn_workspace_draw(work, &(xn_post_quad){input,
                                                   self->whole,
                                                   {(float)area.x, (float)area.y},
                                                   scale,
                                                   effect,
                                                   pass,
                                                   blend,
                                                   self->options.sampler});
}

static xn_result draw_steps(run *self, const xn_effect *effects, int count) {
    xn_device *device = self->work->device;
    if (!self->step_count) return draw_step(self, (xn_effect){0}, 0);
    for (int i = 0; i < count; i++) {
        if (!effects[i].id) continue;
        int passes =
            xn_is_ascii_effect(device, effects[i]) ? 1 : xn_effect_get_info(device, effects[i]).pass_count;
        for (int pass = 0; pass < passes; pass++) XN_TRY(draw_step(self, effects[i], pass));
    }
    return XN_OK;
}

static xn_result draw(xn_post_chain *chain, xn_texture source, const xn_effect *effects, int count,
                      const xn_post_options *options) {
    xn_device *device = chain->work.device;
    run self = {.work = &chain->work, .place = xn_current_place(device)};
    XN_TRY(take_source(device, source, &self));
    XN_TRY(take_options(device, options, &self));
    XN_TRY(count_steps(device, effects, count, &self.step_count));
    for (int i = 0; i < 2 && i + 1 < self.step_count; i++)
        XN_TRY(xn_workspace_fit_target(self.work, &self.work->between[i],
                                       &(xn_target_desc){.width = self.whole.width,
                                                         .height = self.whole.height,
                                                         .format = chain->desc.format}));

    xn_states states = device->states;
    xn_result result = draw_steps(&self, effects, count);
    if (result != XN_OK) (void)xn_return_to_place(device, &self.place);
    xn_device_set_program(device, NULL, 0);
    xn_result restored = xn_set_states(device, &states);
    return result != XN_OK ? result : restored;
}

static xn_result begin(xn_post_chain *chain) {
    xn_device *device = chain->work.device;
    const xn_post_chain_desc *desc = &chain->desc;
    const xn_texture_info *bound = &device->target->info;
    chain->before = xn_current_place(device);
    xn_viewport logical = chain->before.viewport, pixels = xn_physical_viewport(device);
    bool can_multisample = xn_format_uses(device, desc->format) & XN_USE_MULTISAMPLE;
    XN_TRY(xn_workspace_fit_target(
        &chain->work, &chain->work.scene,
        &(xn_target_desc){.width = desc->width ? desc->width : pixels.width,
                          .height = desc->height ? desc->height : pixels.height,
                          .format = desc->format,
                          .depth_format = desc->depth_format ? desc->depth_format : bound->depth_format,
                          .samples = can_multisample ? bound->samples : 0}));
    /* The scene keeps both the units and the resolution that it would have without the chain. */
    xn_texture_object *scene = xn_resolve_texture(device, chain->work.scene);
    scene->logical_width = desc->width ? desc->width : logical.width;
    scene->logical_height = desc->height ? desc->height : logical.height;
    XN_TRY(xn_set_target(device, chain->work.scene));
    chain->is_open = true;
    return xn_clear(device, (xn_color){0, 0, 0, 255});
}

/* The scene's target must not stay bound, even if the one before it is gone. */
static xn_result close_chain(xn_post_chain *chain) {
    chain->is_open = false;
    xn_result result = xn_return_to_place(chain->work.device, &chain->before);
    if (result != XN_OK) (void)xn_set_target(chain->work.device, XN_BACK_BUFFER);
    return result;
}

/* Starts a public call, within which others keep its name. `leave` ends it. */
static xn_result enter(xn_post_chain *chain, const char *call, bool must_be_open) {
    if (!chain) return xn_refuse_null_object(call, "chain");
    xn_device *device = chain->work.device;
    XN_TRY(xn_device_enter(device, call));
    if (chain->is_open != must_be_open)
        return XN_FAIL(&device->context, XN_INVALID_OPERATION, "the chain is %s first",
                       must_be_open ? "not open: call xn_post_chain_begin" : "open: call xn_post_chain_end");
    xn_device_begin_nested(device);
    return XN_OK;
}

static xn_result leave(xn_device *device, xn_result result) {
    xn_device_end_nested(device);
    return result;
}

static xn_result draw_in_standard_mode(xn_post_chain *chain, xn_texture source, const xn_effect *effects,
                                       int count, const xn_post_options *options) {
    xn_float_mode callers = xn_enter_standard_float_mode();
    xn_result result = draw(chain, source, effects, count, options);
    xn_leave_standard_float_mode(callers);
    return result;
}

xn_post_chain *xn_post_chain_create(xn_device *device, const xn_post_chain_desc *desc) {
    if (XN_ENTER(device) != XN_OK) return NULL;
    xn_device_begin_nested(device);
    xn_post_chain *chain = create(device, desc);
    xn_device_end_nested(device);
    return chain;
}

void xn_post_chain_destroy(xn_post_chain *chain) {
    if (!chain || enter(chain, __func__, chain->is_open) != XN_OK) return;
    xn_device *device = chain->work.device;
    if (chain->is_open) (void)close_chain(chain);
    (void)leave(device, xn_handle_destroy(device, chain->id, &chain_type));
}

xn_result xn_post_chain_begin(xn_post_chain *chain) {
    XN_TRY(enter(chain, __func__, false));
    return leave(chain->work.device, begin(chain));
}

xn_result xn_post_chain_end(xn_post_chain *chain, const xn_effect *effects, int count,
                            const xn_post_options *options) {
    XN_TRY(enter(chain, __func__, true));
    xn_result result = close_chain(chain);
    if (result == XN_OK) result = draw_in_standard_mode(chain, chain->work.scene, effects, count, options);
    return leave(chain->work.device, result);
}

xn_result xn_post_chain_draw(xn_post_chain *chain, xn_texture source, const xn_effect *effects, int count,
                             const xn_post_options *options) {
    XN_TRY(enter(chain, __func__, false));
    return leave(chain->work.device, draw_in_standard_mode(chain, source, effects, count, options));
}

/* The device frees its own chain with the other handles. */
static void forget(xn_device *device, void *chain) { (void)device, (void)chain; }

static xn_result draw_with_own_chain(xn_device *device, xn_texture source, xn_effect effect,
                                     const xn_post_options *options) {
    static const xn_object_type own_chain = {"post chain", forget};
    xn_post_chain *chain = xn_device_get_shared(device, &own_chain);
    if (!chain) {
        if (!(chain = create(device, NULL))) return device->context.last_error;
        XN_TRY(xn_device_set_shared(device, &own_chain, chain));
    }
    return draw_in_standard_mode(chain, source, &effect, 1, options);
}

xn_result xn_post_draw(xn_device *device, xn_texture source, xn_effect effect,
                       const xn_post_options *options) {
    XN_TRY(XN_ENTER(device));
    xn_device_begin_nested(device);
    return leave(device, draw_with_own_chain(device, source, effect, options));
}

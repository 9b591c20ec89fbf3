/* A sprite batch's life: making it, and its begin and end calls. */
#include "sprites/batch.h"

#include "base/float_mode.h"
#include "base/null_object.h"
#include "device/device.h"
#include "device/states.h"
#include "effects/sprite_effect.h"

#include <float.h>
#include <math.h>
#include <xenna/matrix.h>

void xn_destroy_own_texture(xn_device *device, xn_texture texture) {
    if (!xn_handle_is_live(device, texture.id)) return;
    xn_device_begin_nested(device);
    (void)xn_texture_destroy(device, texture);
    xn_device_end_nested(device);
}

static void destroy_batch(xn_device *device, void *object) {
    xn_sprite_batch *batch = object;
    xn_context *context = &device->context;
    xn_recovery_forget(&batch->recoverable);
    xn_batch_clear_queue(batch);
    XN_ARRAY_FREE(context, &batch->runs);
    XN_ARRAY_FREE(context, &batch->blocks);
    XN_ARRAY_FREE(context, &batch->records);
    XN_ARRAY_FREE(context, &batch->sort_keys);
    XN_ARRAY_FREE(context, &batch->run_numbers);
    XN_ARRAY_FREE(context, &batch->scratch);
    xn_sweep_free(context, &batch->sweep);
    xn_destroy_own_texture(device, batch->white);
    xn_release(context, batch);
}

static const xn_object_type batch_type = {"sprite batch", destroy_batch};

static void leave_stream(xn_device *device, void *batch) {
    (void)device;
    xn_batch_leave_stream(batch);
}

static const xn_recovery_hooks recovery_hooks = {leave_stream, NULL};

xn_sprite_batch *xn_sprite_batch_create(xn_device *device) {
    xn_sprite_batch *batch =
        XN_ENTER(device) == XN_OK ? xn_allocate_zeroed(&device->context, sizeof *batch) : NULL;
    if (!batch) return NULL;
    batch->device = device;
    batch->thread = device->thread;
    xn_batch_clear_queue(batch);
    uint64_t id = xn_handle_create(device, &batch_type, batch);
    if (!id) return NULL;
    batch->id = id;
    xn_recovery_track(device, &batch->recoverable, &recovery_hooks, batch);
    return batch;
}

void xn_sprite_batch_destroy(xn_sprite_batch *batch) {
    if (batch && XN_ENTER(batch->device) == XN_OK)
        (void)xn_handle_destroy(batch->device, batch->id, &batch_type);
}

xn_result xn_batch_enter(xn_sprite_batch *batch, const char *call) {
    if (XN_UNLIKELY(!batch)) return xn_refuse_null_object(call, "batch");
    /* The batch's own calls leave what it drew ahead in place. */
    bool is_ahead = batch->thread == xn_this_thread() && batch->device->ahead.owner == batch;
    if (is_ahead) batch->device->ahead.owner = NULL;
    xn_result entered = xn_device_enter(batch->device, call);
    if (is_ahead) batch->device->ahead.owner = batch;
    XN_TRY(entered);
    if (batch->is_open) return XN_OK;
    return XN_FAIL(&batch->device->context, XN_INVALID_OPERATION,
                   "the batch is not open: call xn_sprite_batch_begin first");
}

static xn_result check_transform(xn_context *context, const xn_matrix *transform) {
    bool is_finite = true;
    for (int i = 0; i < 16; i++) is_finite &= isfinite(transform->m[i / 4][i % 4]) != 0;
    return is_finite ? XN_OK : XN_FAIL(context, XN_INVALID_ARGUMENT, "transform holds a NaN or an infinity");
}

static xn_result check_desc(xn_device *device, const xn_batch_desc *desc) {
    xn_context *context = &device->context;
    if ((unsigned)desc->sort > XN_SORT_FRONT_TO_BACK)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "sort %d is not an xn_sort_mode", (int)desc->sort);
    if (desc->blend) XN_TRY(xn_check_blend_state(device, desc->blend));
    if (desc->sampler) XN_TRY(xn_check_sampler_state(device, desc->sampler));
    if (desc->depth_stencil) XN_TRY(xn_check_depth_stencil_state(device, desc->depth_stencil));
    if (desc->rasterizer) XN_TRY(xn_check_rasterizer_state(device, desc->rasterizer));
    if (desc->transform) XN_TRY(check_transform(context, desc->transform));
    if (!desc->effect.id) return XN_OK;
    if (desc->clamp_to_source)
        return XN_FAIL(context, XN_INVALID_ARGUMENT,
                       "clamp_to_source cannot be used with an effect, which does its own sampling");
    int passes;
    return xn_effect_sprite_passes(device, desc->effect, &passes);
}

/* XNA clips a sprite whose depth the transform takes outside 0 to 1. Under a flat transform that is all
 * of the sprite or none, and is decided as it is queued. */
static void set_depth_range(xn_sprite_batch *batch) {
    batch->least_depth = -FLT_MAX;
    batch->most_depth = FLT_MAX;
    if (!batch->device->xna_exact || batch->effect.id || !xn_transform_is_flat(&batch->transform)) return;
    float scale = batch->transform.m[2][2], offset = batch->transform.m[3][2];
    if (scale == 0) {
        if (offset < 0 || offset > 1) batch->least_depth = INFINITY;
        return;
    }
    float at_0 = -offset / scale, at_1 = (1 - offset) / scale;
    batch->least_depth = XN_MAX(XN_MIN(at_0, at_1), -FLT_MAX);
    batch->most_depth = XN_MIN(XN_MAX(at_0, at_1), FLT_MAX);
}

static void apply_states(xn_sprite_batch *batch) {
    xn_device *device = batch->device;
    XN_STORE_STATE(device, blend, &batch->blend);
    XN_STORE_STATE(device, samplers[0], &batch->sampler);
    XN_STORE_STATE(device, depth_stencil, &batch->depth_stencil);
    XN_STORE_STATE(device, rasterizer, &batch->rasterizer);
    xn_device_set_program(device, NULL, 0);
    batch->projected_size =
        (xn_vec2){(float)device->states.viewport.width, (float)device->states.viewport.height};
}

xn_result xn_sprite_batch_begin(xn_sprite_batch *batch, const xn_batch_desc *desc) {
    static const xn_batch_desc defaults = {0};
    if (!batch) return xn_refuse_null_object(__func__, "batch");
    XN_TRY(XN_ENTER(batch->device));
    if (batch->is_open)
        return XN_FAIL(&batch->device->context, XN_INVALID_OPERATION,
                       "the batch is already open: call xn_sprite_batch_end first");
    if (!desc) desc = &defaults;
    XN_TRY(check_desc(batch->device, desc));

    batch->is_open = true;
    batch->has_standard_float_mode = xn_get_float_mode() == XN_STANDARD_FLOAT_MODE;
    batch->sort = desc->sort;
    batch->effect = desc->effect;
    batch->blend = desc->blend ? *desc->blend : XN_BLEND_ALPHA;
    batch->sampler = desc->sampler ? *desc->sampler : XN_SAMPLER_LINEAR_CLAMP;
    batch->depth_stencil = desc->depth_stencil ? *desc->depth_stencil : XN_DEPTH_NONE;
    batch->rasterizer = desc->rasterizer ? *desc->rasterizer : XN_RASTERIZER_CULL_COUNTER_CLOCKWISE;
    batch->transform = desc->transform ? *desc->transform : xn_matrix_identity();
    batch->clamp_to_source = desc->clamp_to_source;
    set_depth_range(batch);
    xn_batch_plan_ahead(batch);
    if (batch->sort == XN_SORT_IMMEDIATE) apply_states(batch);
    return XN_OK;
}

xn_result xn_batch_draw_deferred(xn_sprite_batch *batch) {
    xn_batch_close_run(batch);
    for (size_t i = batch->drawn_runs; i < batch->runs.count; i++)
        XN_TRY(xn_check_not_bound(batch->device, batch->runs.items[i].source.texture, "sampled"));
    apply_states(batch);
    return xn_batch_draw_queue(batch);
}

xn_result xn_sprite_batch_end(xn_sprite_batch *batch) {
    XN_TRY(xn_batch_enter(batch, __func__));
    xn_float_mode callers = xn_enter_standard_float_mode();
    bool is_ahead = xn_batch_resume_ahead(batch);
    xn_result result = batch->sort == XN_SORT_IMMEDIATE ? XN_OK : xn_batch_draw_deferred(batch);
    if (is_ahead) (result == XN_OK ? xn_ahead_keep : xn_ahead_take_back)(batch->device);
    xn_leave_standard_float_mode(callers);
    xn_batch_clear_queue(batch);
    batch->is_open = false;
    return result;
}

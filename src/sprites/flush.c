/* Draws a batch's sprites in the order of its sort mode, once for each pass of its effect. */
#include "sprites/batch.h"

#include "device/device.h"
#include "effects/sprite_effect.h"
#include "sprites/sort.h"

enum { GATHERED_AT_ONCE = 2048, PREFETCH_DISTANCE = 16 };

/* What every draw of one flush shares. */
typedef struct flush {
    xn_sprite_batch *batch;
    xn_sprite_view view;
    bool is_stock;
    xn_program *stock[2]; /* by whether the mip level is moot; each is found when first needed */
    int passes;
} flush;

static xn_result start_flush(xn_sprite_batch *batch, bool clamps, flush *self) {
    xn_device *device = batch->device;
    self->batch = batch;
    self->view = xn_make_sprite_view(device, &batch->transform, batch->projected_size, clamps);
    self->stock[0] = self->stock[1] = NULL;
    self->passes = 1;
    /* In immediate mode, an effect that was applied since the begin call takes the stock one's place. */
    self->is_stock = !batch->effect.id && !device->program;
    return batch->effect.id ? xn_effect_sprite_passes(device, batch->effect, &self->passes) : XN_OK;
}

/* With one level and one filter, it makes no difference how far the texture is scaled. */
static xn_result choose_stock(flush *self, const xn_sprite_source *source, xn_program **stock) {
    xn_device *device = self->batch->device;
    xn_filter filter = device->states.samplers[0].filter;
    bool points = xn_device_samples_points(device);
    bool one_level = source->texture->info.levels == 1 && !source->is_wide &&
                     (points || filter == XN_FILTER_LINEAR || filter == XN_FILTER_LINEAR_MIP_POINT);
    if (!self->stock[one_level])
        XN_TRY(xn_sprite_effect_program(device, self->view.clamp_to_source || points, one_level,
                                        &self->stock[one_level]));
    *stock = self->stock[one_level];
    return XN_OK;
}

static xn_result draw(flush *self, const xn_sprite_source *source, const xn_sprite_record *records,
                      size_t count, xn_stream_block *block) {
    const xn_sprite_batch *batch = self->batch;
    flush clamped;
    if (XN_UNLIKELY(source->is_clamped && self->is_stock)) {
        XN_TRY(start_flush(self->batch, true, &clamped));
        self = &clamped;
    }
    xn_program *stock = NULL;
    if (self->is_stock) XN_TRY(choose_stock(self, source, &stock));
    for (int pass = 0; pass < self->passes; pass++) {
        if (batch->effect.id) XN_TRY(xn_effect_apply_to_sprites(batch->device, batch->effect, pass));
        XN_TRY(xn_device_draw_sprites(batch->device,
                                      &(xn_sprite_draw){&self->view, stock, *source, records, count, block}));
    }
    return XN_OK;
}

xn_result xn_batch_draw_now(xn_sprite_batch *batch, const xn_sprite_source *source,
                            const xn_sprite_record *records, size_t count) {
    flush self;
    XN_TRY(start_flush(batch, batch->clamp_to_source, &self));
    return draw(&self, source, records, count, NULL);
}

static xn_result draw_in_call_order(flush *self) {
    const xn_sprite_batch *batch = self->batch;
    const xn_queued_run *end = batch->runs.items + batch->runs.count;
    for (const xn_queued_run *run = batch->runs.items + batch->drawn_runs, *next; run < end; run = next) {
        size_t count = run->count;
        for (next = run + 1;
             next < end && next->block == run->block && xn_same_source(&next->source, &run->source); next++)
            count += next->count;
        const xn_sprite_record *records =
            run->block ? (const xn_sprite_record *)run->block->memory : batch->records.items;
        XN_TRY(draw(self, &run->source, records + run->first, count, run->block));
    }
    return XN_OK;
}

/* An item is a sprite's key and then its number. */
static void make_sort_items(xn_sprite_batch *batch, uint64_t *items) {
    uint32_t textures_seen = 0, reversed = batch->sort == XN_SORT_BACK_TO_FRONT ? UINT32_MAX : 0;
    for (size_t number = 0; number < batch->runs.count; number++) {
        const xn_queued_run *run = &batch->runs.items[number];
        xn_texture_object *texture = run->source.texture;
        if (!texture->sort_rank) texture->sort_rank = ++textures_seen;
        for (size_t i = run->first; i < run->first + run->count; i++) {
            uint32_t key = batch->sort == XN_SORT_TEXTURE
                               ? texture->sort_rank
                               : xn_float_key(batch->records.items[i].depth) ^ reversed;
            items[i] = (uint64_t)key << 32 | i;
            batch->run_numbers.items[i] = (uint32_t)number;
        }
    }
    for (size_t number = 0; number < batch->runs.count; number++)
        batch->runs.items[number].source.texture->sort_rank = 0;
}

static xn_result draw_sorted(flush *self) {
    xn_sprite_batch *batch = self->batch;
    xn_context *context = &batch->device->context;
    size_t count = batch->records.count, gathered = 0;
    /* An effect's passes each go over all the sprites of a texture, so those are gathered whole. */
    size_t at_once = self->passes > 1 ? count : XN_MIN(count, GATHERED_AT_ONCE);
    XN_TRY(XN_RESERVE(context, &batch->sort_keys, 2 * count));
    XN_TRY(XN_RESERVE(context, &batch->run_numbers, count));
    XN_TRY(XN_RESERVE(context, &batch->scratch, at_once));
    make_sort_items(batch, batch->sort_keys.items);
    const uint64_t *order =
        xn_sort_by_upper_half(batch->sort_keys.items, batch->sort_keys.items + count, count);

    const xn_sprite_source *source = NULL;
    for (size_t i = 0; i < count; i++) {
        uint32_t number = (uint32_t)order[i],
                 later = (uint32_t)order[XN_MIN(i + PREFETCH_DISTANCE, count - 1)];
        __builtin_prefetch(&batch->records.items[later]);
        const xn_sprite_source *own = &batch->runs.items[batch->run_numbers.items[number]].source;
        if (gathered && (gathered == at_once || !xn_same_source(source, own))) {
            XN_TRY(draw(self, source, batch->scratch.items, gathered, NULL));
            gathered = 0;
        }
        source = own;
        batch->scratch.items[gathered++] = batch->records.items[number];
    }
    return gathered ? draw(self, source, batch->scratch.items, gathered, NULL) : XN_OK;
}

xn_result xn_batch_draw_queue(xn_sprite_batch *batch) {
    if (!batch->runs.count) return XN_OK;
    flush self;
    XN_TRY(start_flush(batch, batch->clamp_to_source, &self));
    return batch->sort == XN_SORT_DEFERRED ? draw_in_call_order(&self) : draw_sorted(&self);
}

/* The calls that add one sprite. They run a million times a frame, so the common case is kept apart. */
#include "sprites/batch.h"

#include "base/float_mode.h"
#include "device/device.h"
#include "math/trig.h"

#include <math.h>

static const xn_sprite_options NO_OPTIONS = {0};

typedef int32_t integers __attribute__((vector_size(16)));

xn_result xn_check_placement(xn_context *context, xn_vec2 position, xn_vec2 scale, xn_vec2 origin,
                             float rotation, float depth, unsigned flip) {
    const struct {
        const char *name;
        xn_vec2 value;
    } arguments[] = {{"position", position},
                     {"scale", scale},
                     {"origin", origin},
                     {"rotation", {rotation, 0}},
                     {"depth", {depth, 0}}};
    for (size_t i = 0; i < XN_COUNT_OF(arguments); i++)
        if (!isfinite(arguments[i].value.x) || !isfinite(arguments[i].value.y))
            return XN_FAIL(context, XN_INVALID_ARGUMENT, "%s is not finite: it holds a NaN or an infinity",
                           arguments[i].name);
    if (flip > (XN_FLIP_HORIZONTALLY | XN_FLIP_VERTICALLY))
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "flip is %u, which is not a mix of XN_FLIP_ flags",
                       flip);
    return XN_OK;
}

XN_INLINE xn_rect source_of(const xn_texture_object *texture, const xn_sprite_options *options) {
    return options->source ? *options->source : (xn_rect){0, 0, texture->info.width, texture->info.height};
}

/* Writes all but the source. `at` is the position, and then the scale or else the size. Returns a number that
 * is finite only if the arguments were. */
XN_INLINE float place(xn_sprite_record *record, xn_vec2_pair at, bool is_size, xn_vec2_pair source_size,
                      xn_color tint, const xn_sprite_options *options) {
    xn_vec2_pair origin = {options->origin.x, options->origin.y}, corner;
    xn_vec2_pair box = __builtin_shufflevector(-origin, source_size, 0, 1, 4, 5) *
                       __builtin_shufflevector(at, at, 2, 3, 2, 3);
    if (is_size)
        box = (xn_vec2_pair){source_size[0] != 0 ? box[0] / source_size[0] : box[0] * 0,
                             source_size[1] != 0 ? box[1] / source_size[1] : box[1] * 0, at[2], at[3]};
    float rotation = options->rotation;
    record->depth = options->depth;
    record->tint = tint;
    if (rotation == 0) {
        corner = (xn_vec2_pair)((integers)at & (integers){-1, -1, 0, 0}) + box;
        integers corner_right = (integers)corner & (integers){-1, -1, -1, 0},
                 down = (integers)box & (integers){0, 0, 0, -1};
        memcpy(record, &corner_right, sizeof corner_right);
        memcpy(&record->down, (const char *)&down + sizeof(xn_vec2), sizeof(xn_vec2));
    } else {
        corner = xn_place_record(record, at, box, xn_cos_sin(rotation));
    }
    return corner[0] + corner[1];
}

XN_NOINLINE xn_result add_checked(xn_sprite_batch *batch, xn_texture_object *texture, xn_vec2_pair at,
                                  bool is_size, xn_color tint, const xn_sprite_options *options) {
    xn_rect rect = source_of(texture, options);
    xn_sprite_source source = {.texture = texture, .is_wide = !xn_source_fits(rect), .wide = rect};
    xn_sprite_record record;
    if (!isfinite(place(&record, at, is_size, (xn_vec2_pair){(float)rect.width, (float)rect.height}, tint,
                        options) +
                  options->depth) ||
        options->flip > (XN_FLIP_HORIZONTALLY | XN_FLIP_VERTICALLY))
        XN_TRY(xn_check_placement(&batch->device->context, (xn_vec2){at[0], at[1]}, (xn_vec2){at[2], at[3]},
                                  options->origin, options->rotation, options->depth, options->flip));
    xn_set_record_source(&record, source.is_wide ? (xn_rect){0, 0, 1, 1} : rect, options->flip);
    return xn_batch_add(batch, &source, &record, 1);
}

XN_NOINLINE xn_result add_slowly(xn_sprite_batch *batch, xn_texture handle, xn_vec2_pair at, xn_color tint,
                                 const xn_sprite_options *options, bool is_size, const char *call) {
    XN_TRY(xn_batch_enter(batch, call));
    xn_texture_object *texture = xn_handle_find(&batch->device->handles, handle.id, &xn_texture_type);
    if (!texture && !(texture = xn_resolve_texture(batch->device, handle)))
        return batch->device->context.last_error;
    if (texture->info.kind != XN_TEXTURE_2D)
        return XN_FAIL(&batch->device->context, XN_INVALID_ARGUMENT,
                       "a sprite's texture must be 2D, not a cube or a volume");
    xn_float_mode callers = xn_batch_enter_float_mode(batch);
    xn_result result = add_checked(batch, texture, at, is_size, tint, options);
    xn_leave_standard_float_mode(callers);
    return result;
}

XN_INLINE bool add_quickly(xn_sprite_batch *batch, xn_texture texture, xn_vec2_pair at, bool is_size,
                           xn_color tint, const xn_sprite_options *options) {
    if (XN_UNLIKELY(!batch || batch->thread != xn_this_thread() || batch->next == batch->end ||
                    batch->texture->id != texture.id))
        return false;
    xn_rect source = source_of(batch->texture, options);
    /* That is enough for xn_source_fits, and true of nearly every source. */
    bool is_small = (unsigned)(source.x | source.y | source.width | source.height) < 8192;
    if (XN_UNLIKELY(!is_small || options->flip > (XN_FLIP_HORIZONTALLY | XN_FLIP_VERTICALLY) ||
                    !(options->depth >= batch->least_depth && options->depth <= batch->most_depth)))
        return false;
    xn_sprite_record *record = batch->next;
    uint32_t start = (uint32_t)(source.x | source.y << 16),
             size = (uint32_t)(source.width | source.height << 16);
    xn_set_record_corners(record, start, start + size, options->flip);
    xn_vec2_pair source_size = __builtin_convertvector((integers){source.width, source.height}, xn_vec2_pair);
    if (XN_UNLIKELY(!isfinite(place(record, at, is_size, source_size, tint, options)))) return false;
    batch->next = record + 1;
    XN_PREFETCH_AHEAD(record, true);
    return true;
}

XN_INLINE xn_result add(xn_sprite_batch *batch, xn_texture texture, xn_vec2_pair at, bool is_size,
                        xn_color tint, const xn_sprite_options *options, const char *call) {
    if (add_quickly(batch, texture, at, is_size, tint, options)) return XN_OK;
    return add_slowly(batch, texture, at, tint, options, is_size, call);
}

xn_result xn_draw(xn_sprite_batch *batch, xn_texture texture, xn_vec2 position, xn_color tint) {
    return add(batch, texture, xn_pair(position, (xn_vec2){1, 1}), false, tint, &NO_OPTIONS, __func__);
}

xn_result xn_draw_at(xn_sprite_batch *batch, xn_texture texture, float x, float y) {
    return add(batch, texture, (xn_vec2_pair){x, y, 1, 1}, false, (xn_color){255, 255, 255, 255}, &NO_OPTIONS,
               __func__);
}

xn_result xn_draw_ex(xn_sprite_batch *batch, xn_texture texture, xn_vec2 position, xn_vec2 scale,
                     xn_color tint, const xn_sprite_options *options) {
    return add(batch, texture, xn_pair(position, scale), false, tint, options ? options : &NO_OPTIONS,
               __func__);
}

xn_result xn_draw_rect(xn_sprite_batch *batch, xn_texture texture, xn_rect destination, xn_color tint,
                       const xn_sprite_options *options) {
    integers at = {destination.x, destination.y, destination.width, destination.height};
    return add(batch, texture, __builtin_convertvector(at, xn_vec2_pair), true, tint,
               options ? options : &NO_OPTIONS, __func__);
}

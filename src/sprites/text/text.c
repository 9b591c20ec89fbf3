/* The calls that measure and draw text. */
#include "device/call.h"
#include "math/trig.h"
#include "sprites/batch.h"
#include "sprites/text/bitmap_line.h"
#include "sprites/text/outline_font.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const xn_text_options NO_OPTIONS = {0};

typedef struct request {
    xn_font_object *font;
    xn_text text;
    const xn_text_options *options;
} request;

static xn_result check_options(xn_context *context, const xn_text_options *options) {
    if (!(options->wrap_width >= 0 && isfinite(options->wrap_width)))
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "wrap_width is %g, and must be finite and at least 0",
                       options->wrap_width);
    if ((unsigned)options->align > XN_ALIGN_RIGHT)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "align %d is not an xn_text_align", (int)options->align);
    if (!isfinite(options->anchor.x + options->anchor.y))
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "anchor is not finite: it holds a NaN or an infinity");
    return XN_OK;
}

XN_INLINE xn_result read_request(xn_device *device, xn_font font, const char *text, size_t length,
                                 const xn_text_options *options, request *self) {
    xn_context *context = xn_device_context(device);
    *self = (request){.font = xn_handle_resolve(device, font.id, &xn_font_type),
                      .options = options ? options : &NO_OPTIONS};
    if (!self->font) return context->last_error;
    XN_REQUIRE(context, text);
    if (length == XN_ZERO_TERMINATED) length = strlen(text);
    if (length > XN_MAX_BATCH_SPRITES)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "the text has %zu bytes, over the limit of %d", length,
                       XN_MAX_BATCH_SPRITES);
    self->text = (xn_text){(const unsigned char *)text, (const unsigned char *)text + length};
    return options ? check_options(context, options) : XN_OK;
}

/* Such text is placed as fast as it could be looked up, so it needs no layout kept. */
static bool is_plain(const request *self) {
    return !self->font->outline && self->options->wrap_width == 0 && self->options->align == XN_ALIGN_LEFT;
}

static xn_result measure(xn_context *context, const request *self, xn_vec2 *size) {
    xn_vec2 found = {0};
    if (!is_plain(self)) {
        xn_layout *layout;
        XN_TRY(xn_get_layout(context, self->font, self->text, self->options, &layout));
        found = layout->size;
    } else if (self->text.start != self->text.end) {
        xn_bitmap_pen pen = xn_start_bitmap_pen(self->font, self->text);
        for (xn_vec2 corner; xn_next_bitmap_glyph(&pen, &corner);) {
        }
        XN_TRY(xn_finish_bitmap_pen(context, &pen, &found));
    }
    *size = found;
    return XN_OK;
}

static xn_result measure_string(xn_device *device, xn_font font, const char *text, size_t length,
                                const xn_text_options *options, xn_vec2 *size) {
    request self;
    XN_TRY(read_request(device, font, text, length, options, &self));
    XN_REQUIRE(xn_device_context(device), size);
    xn_float_mode callers = xn_enter_standard_float_mode();
    xn_result result = measure(xn_device_context(device), &self, size);
    xn_leave_standard_float_mode(callers);
    return result;
}

xn_result xn_font_measure(xn_device *device, xn_font font, const char *text, size_t length, xn_vec2 *size) {
    XN_TRY(XN_ENTER(device));
    return measure_string(device, font, text, length, NULL, size);
}

xn_result xn_font_measure_ex(xn_device *device, xn_font font, const char *text, size_t length,
                             const xn_text_options *options, xn_vec2 *size) {
    XN_TRY(XN_ENTER(device));
    return measure_string(device, font, text, length, options, size);
}

/* Turns glyphs into records. */
typedef struct stamp {
    xn_sprite_record *next;
    xn_vec2 position, scale, origin, turn, block;
    float depth;
    unsigned flip;
    xn_color tint;
} stamp;

XN_INLINE void stamp_glyph(stamp *self, xn_vec2 corner, xn_rect source) {
    if (!source.width || !source.height) return;
    xn_vec2 size = {(float)source.width, (float)source.height}, scale = self->scale;
    if (self->flip & XN_FLIP_HORIZONTALLY) corner.x = self->block.x - corner.x - size.x;
    if (self->flip & XN_FLIP_VERTICALLY) corner.y = self->block.y - corner.y - size.y;
    xn_vec2 offset = {(corner.x - self->origin.x) * scale.x, (corner.y - self->origin.y) * scale.y};
    xn_sprite_record *record = self->next++;
    xn_place_record(record, xn_pair(self->position, self->position),
                    (xn_vec2_pair){offset.x, offset.y, size.x * scale.x, size.y * scale.y}, self->turn);
    xn_set_record_source(record, source, self->flip);
    record->depth = self->depth;
    record->tint = self->tint;
}

XN_INLINE xn_result stamp_plain(xn_sprite_batch *batch, const request *self, stamp *out) {
    xn_context *context = xn_device_context(batch->device);
    XN_TRY(XN_RESERVE(context, &batch->scratch, (size_t)(self->text.end - self->text.start) + 1));
    out->next = batch->scratch.items;
    xn_bitmap_pen pen = xn_start_bitmap_pen(self->font, self->text);
    xn_vec2 corner, size;
    for (const xn_glyph *glyph; (glyph = xn_next_bitmap_glyph(&pen, &corner));)
        stamp_glyph(out, corner, glyph->source);
    return xn_finish_bitmap_pen(context, &pen, &size);
}

XN_INLINE xn_result stamp_layout(xn_sprite_batch *batch, const request *self, stamp *out) {
    xn_context *context = xn_device_context(batch->device);
    xn_font_object *font = self->font;
    xn_layout *layout;
    XN_TRY(xn_get_layout(context, font, self->text, self->options, &layout));
    if (font->outline) XN_TRY(xn_prepare_outlines(batch->device, font, layout));
    XN_TRY(XN_RESERVE(context, &batch->scratch, layout->glyph_count + 1));
    out->next = batch->scratch.items;
    const xn_glyph_image *images = font->outline ? font->outline->images.items : NULL;
    const xn_placed_glyph *glyphs = font->layouts.glyphs.items;
    for (size_t i = layout->first_glyph, end = i + layout->glyph_count; i < end; i++) {
        xn_placed_glyph glyph = glyphs[i];
        xn_vec2 offset = images ? images[glyph.number].offset : (xn_vec2){0, 0};
        stamp_glyph(out, (xn_vec2){glyph.at.x + offset.x, glyph.at.y + offset.y},
                    images ? images[glyph.number].source : font->glyphs[glyph.number].source);
    }
    return XN_OK;
}

XN_NOINLINE xn_result draw(xn_sprite_batch *batch, const request *self, xn_vec2 position, xn_vec2 scale,
                           xn_color tint) {
    xn_context *context = xn_device_context(batch->device);
    const xn_text_options *options = self->options;
    xn_vec2 block = {0}, origin = options->origin, anchor = options->anchor;
    if (options->flip || anchor.x != 0 || anchor.y != 0) {
        XN_TRY(measure(context, self, &block));
        origin = (xn_vec2){origin.x + floorf(anchor.x * block.x), origin.y + floorf(anchor.y * block.y)};
    }
    stamp out = {.position = position,
                 .scale = scale,
                 .origin = origin,
                 .turn = options->rotation == 0 ? (xn_vec2){1, 0} : xn_cos_sin(options->rotation),
                 .block = block,
                 .depth = options->depth,
                 .flip = options->flip,
                 .tint = tint};
    XN_TRY(is_plain(self) ? stamp_plain(batch, self, &out) : stamp_layout(batch, self, &out));
    xn_sprite_source source = {.texture = xn_resolve_texture(batch->device, self->font->desc.atlas)};
    if (!source.texture) return context->last_error;
    return xn_batch_add(batch, &source, batch->scratch.items, (size_t)(out.next - batch->scratch.items));
}

static xn_result draw_string(xn_sprite_batch *batch, xn_font font, const char *text, size_t length,
                             xn_vec2 position, xn_vec2 scale, xn_color tint, const xn_text_options *options) {
    request self;
    XN_TRY(read_request(batch->device, font, text, length, options, &self));
    options = self.options;
    XN_TRY(xn_check_placement(xn_device_context(batch->device), position, scale, options->origin,
                              options->rotation, options->depth, options->flip));
    xn_float_mode callers = xn_batch_enter_float_mode(batch);
    xn_result result = draw(batch, &self, position, scale, tint);
    xn_leave_standard_float_mode(callers);
    return result;
}

xn_result xn_draw_string(xn_sprite_batch *batch, xn_font font, const char *text, xn_vec2 position,
                         xn_color tint) {
    XN_TRY(xn_batch_enter(batch, __func__));
    return draw_string(batch, font, text, XN_ZERO_TERMINATED, position, (xn_vec2){1, 1}, tint, NULL);
}

xn_result xn_draw_string_ex(xn_sprite_batch *batch, xn_font font, const char *text, size_t length,
                            xn_vec2 position, xn_vec2 scale, xn_color tint, const xn_text_options *options) {
    XN_TRY(xn_batch_enter(batch, __func__));
    return draw_string(batch, font, text, length, position, scale, tint, options);
}

xn_result xn_draw_printf(xn_sprite_batch *batch, xn_font font, xn_vec2 position, float scale, xn_color tint,
                         const xn_text_options *options, const char *format, ...) {
    XN_TRY(xn_batch_enter(batch, __func__));
    xn_context *context = xn_device_context(batch->device);
    XN_REQUIRE(context, format);
    char short_text[4096], *text = short_text;
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(text, sizeof short_text, format, arguments);
    va_end(arguments);
    if (length > XN_MAX_BATCH_SPRITES)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "the format fails, or gives over %d bytes",
                       XN_MAX_BATCH_SPRITES);
    if (length >= sizeof short_text) {
        if (!(text = xn_allocate(context, length + 1))) return XN_OUT_OF_MEMORY;
        va_start(arguments, format);
        vsnprintf(text, length + 1, format, arguments);
        va_end(arguments);
    }
    xn_result result =
        draw_string(batch, font, text, length, position, (xn_vec2){scale, scale}, tint, options);
    if (text != short_text) xn_release(context, text);
    return result;
}

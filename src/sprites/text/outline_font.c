#include "sprites/text/outline_font.h"

#include "base/module.h"
#include "base/utf8.h"
#include "device/call.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_SIZE = 16, LINES_AN_ATLAS = 8 };

bool xn_is_outline_font(const uint8_t *data, size_t size) {
    static const char tags[][5] = {"\0\1\0\0", "OTTO", "true", "ttcf"};
    for (size_t i = 0; size >= 4 && i < XN_COUNT_OF(tags); i++)
        if (!memcmp(data, tags[i], 4)) return true;
    return false;
}

static xn_result open_face(xn_context *context, const char *name, const uint8_t *data, size_t size,
                           xn_font_options options, xn_outline_font *font) {
    if (options.size == 0) options.size = DEFAULT_SIZE;
    if (!(options.size >= 1 && options.size <= XN_MAX_FONT_SIZE))
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "size is %g, outside 1 to %d", options.size,
                       XN_MAX_FONT_SIZE);
    if (!(font->module = xn_module_symbol(XN_TRUETYPE_MODULE, "xn_truetype_module")))
        return XN_FAIL(context, XN_NOT_SUPPORTED, "%s needs the TrueType component, which is missing (%s)",
                       name, xn_library_error());
    XN_TRY(font->module->open(context, name, data, size, &options, font->shaping.faces, &font->metrics));
    font->shaping.face_count = 1;
    return XN_OK;
}

xn_font xn_outline_font_create(xn_device *device, const char *name, const uint8_t *data, size_t size,
                               xn_font_options options) {
    xn_context *context = xn_device_context(device);
    xn_font_object *font = xn_allocate_zeroed(context, sizeof *font);
    if (!font) return (xn_font){0};
    font->outline = xn_allocate_zeroed(context, sizeof *font->outline);
    if (!font->outline || open_face(context, name, data, size, options, font->outline) != XN_OK) {
        xn_font_type.destroy(device, font);
        return (xn_font){0};
    }
    font->desc.line_spacing = font->outline->metrics.line_spacing;
    return (xn_font){xn_handle_create(device, &xn_font_type, font)};
}

void xn_outline_font_destroy(xn_device *device, xn_outline_font *font) {
    xn_context *context = xn_device_context(device);
    for (uint32_t i = 0; i < font->shaping.face_count; i++) font->module->release(font->shaping.faces[i]);
    XN_ARRAY_FREE(context, &font->shaping.text);
    XN_ARRAY_FREE(context, &font->shaping.glyphs);
    XN_ARRAY_FREE(context, &font->images);
    xn_map_free(context, &font->image_numbers, NULL, NULL);
    xn_atlas_free(device, &font->atlas);
    xn_release(context, font);
}

bool xn_outline_font_has(const xn_outline_font *font, uint32_t code_point) {
    for (uint32_t i = 0; i < font->shaping.face_count; i++)
        if (font->module->has(font->shaping.faces[i], code_point)) return true;
    return false;
}

xn_result xn_outline_font_add_faces(xn_context *context, xn_outline_font *font,
                                    const xn_outline_font *fallback) {
    uint32_t count = fallback->shaping.face_count;
    if (font->shaping.face_count + count > XN_MAX_TYPEFACES)
        return XN_FAIL(context, XN_INVALID_OPERATION, "a font has at most %d fallbacks",
                       XN_MAX_TYPEFACES - 1);
    for (uint32_t i = 0; i < count; i++) {
        font->module->retain(fallback->shaping.faces[i]);
        font->shaping.faces[font->shaping.face_count++] = fallback->shaping.faces[i];
    }
    return XN_OK;
}

static xn_result find_image(xn_context *context, xn_outline_font *font, xn_glyph_key key, uint32_t *number) {
    uintptr_t found = (uintptr_t)xn_map_find(&font->image_numbers, &key, sizeof key);
    if (!found) {
        XN_TRY(XN_PUSH(context, &font->images, (xn_glyph_image){.key = key}));
        found = font->images.count;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the images move, so the map holds their numbers */
        XN_TRY(xn_map_add(context, &font->image_numbers, &key, sizeof key, (void *)found));
    }
    *number = (uint32_t)found - 1;
    return XN_OK;
}

/* Every image lies on whole pixels, and so stays sharp. The fraction picks one of the glyph's phases. */
static xn_result place_glyph(xn_context *context, xn_outline_font *font, xn_shaped_glyph glyph,
                             xn_placed_glyphs *glyphs) {
    float steps = font->metrics.wants_phases ? XN_GLYPH_PHASES : 1,
          x = floorf(glyph.origin.x * steps + 0.5f) / steps;
    xn_placed_glyph placed = {.at = {floorf(x), floorf(glyph.origin.y + 0.5f) + (float)font->metrics.ascent}};
    int phase = isfinite(x) ? (int)((x - placed.at.x) * steps) : 0;
    XN_TRY(find_image(context, font, (xn_glyph_key){glyph.face, glyph.id, phase}, &placed.number));
    return XN_PUSH(context, glyphs, placed);
}

xn_result xn_lay_out_outlines(xn_context *context, xn_font_object *font, xn_text line,
                              xn_placed_glyphs *glyphs, xn_vec2 *size) {
    xn_outline_font *outline = font->outline;
    xn_shaping *shaping = &outline->shaping;
    shaping->spacing = font->desc.spacing;
    shaping->default_character = font->desc.default_character;
    shaping->text.count = 0;
    XN_TRY(XN_RESERVE(context, &shaping->text, (size_t)(line.end - line.start)));
    while (line.start < line.end) {
        uint32_t character = xn_utf8_next(&line.start, line.end);
        if (character != '\r' && character != XN_BYTE_ORDER_MARK)
            shaping->text.items[shaping->text.count++] = character == '\t' ? ' ' : character;
    }
    XN_TRY(outline->module->shape(shaping));
    *size = (xn_vec2){ceilf(XN_MAX(shaping->width, 0)),
                      (float)XN_MAX(font->desc.line_spacing, outline->metrics.height)};
    for (size_t i = 0; glyphs && i < shaping->glyphs.count; i++)
        XN_TRY(place_glyph(context, outline, shaping->glyphs.items[i], glyphs));
    return XN_OK;
}

/* Leaves the image's generation as it is if there is no room. */
static xn_result add_image(xn_device *device, xn_outline_font *font, xn_glyph_image *image) {
    xn_coverage glyph;
    XN_TRY(font->module->rasterize(font->shaping.faces[image->key.face], image->key.id, image->key.phase,
                                   xn_atlas_largest_side(device) - 2 * XN_GLYPH_MARGIN, &glyph));
    image->source = (xn_rect){0};
    if (glyph.box.width && glyph.box.height) {
        XN_TRY(xn_atlas_add(device, &font->atlas, &glyph, &image->source));
        if (!image->source.width) return XN_OK;
    }
    image->offset = (xn_vec2){(float)(glyph.box.x - XN_GLYPH_MARGIN), (float)(glyph.box.y - XN_GLYPH_MARGIN)};
    image->atlas_generation = font->atlas.generation;
    return XN_OK;
}

static xn_result add_images(xn_device *device, xn_font_object *font, xn_layout *layout) {
    xn_outline_font *outline = font->outline;
    for (size_t i = layout->first_glyph; i < layout->first_glyph + layout->glyph_count; i++) {
        xn_glyph_image *image = &outline->images.items[font->layouts.glyphs.items[i].number];
        if (image->atlas_generation != outline->atlas.generation) XN_TRY(add_image(device, outline, image));
        if (image->atlas_generation != outline->atlas.generation) return XN_OK;
    }
    layout->atlas_generation = outline->atlas.generation;
    return XN_OK;
}

xn_result xn_prepare_outlines(xn_device *device, xn_font_object *font, xn_layout *layout) {
    xn_atlas *atlas = &font->outline->atlas;
    for (bool is_new = false;; is_new = true) {
        if (atlas->generation) {
            if (layout->atlas_generation != atlas->generation) XN_TRY(add_images(device, font, layout));
            if (layout->atlas_generation == atlas->generation) return XN_OK;
        }
        if (is_new && atlas->side == xn_atlas_largest_side(device))
            return XN_FAIL(xn_device_context(device), XN_NOT_SUPPORTED,
                           "the text's glyphs do not fit in an atlas of %dx%d: draw it in parts", atlas->side,
                           atlas->side);
        XN_TRY(xn_atlas_renew(device, atlas, LINES_AN_ATLAS * font->outline->metrics.height));
        font->desc.atlas = atlas->texture;
    }
}

#include "sprites/text/font.h"

#include "device/call.h"
#include "device/textures/textures.h"
#include "sprites/batch.h"
#include "sprites/text/outline_font.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LAST_CODE_POINT = 0x10ffff };

static void destroy_font(xn_device *device, void *object) {
    xn_font_object *font = object;
    if (font->desc.owns_atlas) xn_destroy_own_texture(device, font->desc.atlas);
    if (font->outline) xn_outline_font_destroy(device, font->outline);
    xn_free_layouts(xn_device_context(device), &font->layouts);
    xn_release(xn_device_context(device), font);
}

const xn_object_type xn_font_type = {"font", destroy_font};

static int compare_glyphs(const void *a, const void *b) {
    uint32_t first = ((const xn_glyph *)a)->code_point, second = ((const xn_glyph *)b)->code_point;
    return (first > second) - (first < second);
}

const xn_glyph *xn_font_search(const xn_font_object *font, uint32_t code_point) {
    return bsearch(&(xn_glyph){.code_point = code_point}, font->glyphs, (size_t)font->desc.glyph_count,
                   sizeof(xn_glyph), compare_glyphs);
}

static xn_result set_default_character(xn_context *context, xn_font_object *font, uint32_t code_point) {
    const xn_glyph *glyph = code_point ? xn_font_find(font, code_point) : NULL;
    if (code_point && !glyph && !(font->outline && xn_outline_font_has(font->outline, code_point)))
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "the default character U+%04X is not in the font",
                       code_point);
    font->desc.default_character = code_point;
    font->default_glyph = glyph;
    xn_forget_layouts(&font->layouts);
    return XN_OK;
}

static xn_result check_spacing(xn_context *context, float spacing) {
    return isfinite(spacing) ? XN_OK : XN_FAIL(context, XN_INVALID_ARGUMENT, "spacing is not finite");
}

static const char *glyph_fault(const xn_glyph *glyph) {
    if (glyph->code_point > LAST_CODE_POINT) return "is not a code point";
    if (glyph->source.width < 0 || glyph->source.height < 0 || !xn_source_fits(glyph->source))
        return "has a source rectangle of negative size, or far outside any atlas";
    return isfinite(glyph->left_bearing + glyph->width + glyph->right_bearing)
               ? NULL
               : "has a bearing or a width that is not finite";
}

static xn_result check_desc(xn_device *device, const xn_font_desc *desc) {
    xn_context *context = xn_device_context(device);
    XN_REQUIRE(context, desc);
    const xn_texture_object *atlas = xn_resolve_texture(device, desc->atlas);
    if (!atlas) return context->last_error;
    if (atlas->info.kind != XN_TEXTURE_2D)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "the atlas must be a 2D texture");
    if (desc->glyph_count < 1 || desc->glyph_count > LAST_CODE_POINT + 1)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "glyph_count is %d, outside 1 to %d", desc->glyph_count,
                       LAST_CODE_POINT + 1);
    XN_REQUIRE(context, desc->glyphs);
    for (int i = 0; i < desc->glyph_count; i++) {
        const char *fault = glyph_fault(&desc->glyphs[i]);
        if (fault)
            return XN_FAIL(context, XN_INVALID_ARGUMENT, "glyph U+%04X %s", desc->glyphs[i].code_point,
                           fault);
    }
    return check_spacing(context, desc->spacing);
}

static xn_result index_glyphs(xn_context *context, xn_font_object *font, const xn_font_desc *desc) {
    size_t count = (size_t)desc->glyph_count;
    memcpy(font->glyphs, desc->glyphs, count * sizeof(xn_glyph));
    qsort(font->glyphs, count, sizeof(xn_glyph), compare_glyphs);
    font->desc = *desc;
    font->desc.glyphs = font->glyphs;
    font->desc.owns_atlas = false; /* until nothing can fail */
    for (size_t i = 0; i < count; i++) {
        uint32_t code_point = font->glyphs[i].code_point;
        if (i && code_point == font->glyphs[i - 1].code_point)
            return XN_FAIL(context, XN_INVALID_ARGUMENT, "glyph U+%04X is given twice", code_point);
        if (code_point < XN_DIRECT_GLYPHS) font->direct[code_point] = &font->glyphs[i];
    }
    return set_default_character(context, font, desc->default_character);
}

xn_font xn_font_create(xn_device *device, const xn_font_desc *desc) {
    if (XN_ENTER(device) != XN_OK || check_desc(device, desc) != XN_OK) return (xn_font){0};
    xn_context *context = xn_device_context(device);
    xn_font_object *font =
        xn_allocate_zeroed(context, sizeof *font + (size_t)desc->glyph_count * sizeof(xn_glyph));
    if (!font || index_glyphs(context, font, desc) != XN_OK) {
        xn_release(context, font);
        return (xn_font){0};
    }
    uint64_t id = xn_handle_create(device, &xn_font_type, font);
    if (id) font->desc.owns_atlas = desc->owns_atlas;
    return (xn_font){id};
}

xn_result xn_font_destroy(xn_device *device, xn_font font) {
    XN_TRY(XN_ENTER(device));
    return xn_handle_destroy(device, font.id, &xn_font_type);
}

static xn_result enter(xn_device *device, xn_font font, const char *call, xn_font_object **object) {
    XN_TRY(xn_device_enter(device, call));
    *object = xn_handle_resolve(device, font.id, &xn_font_type);
    return *object ? XN_OK : xn_device_context(device)->last_error;
}

xn_font_desc xn_font_get_desc(xn_device *device, xn_font font) {
    xn_font_object *object = NULL;
    (void)enter(device, font, __func__, &object);
    return object ? object->desc : (xn_font_desc){0};
}

xn_result xn_font_set_line_spacing(xn_device *device, xn_font font, int line_spacing) {
    xn_font_object *object = NULL;
    xn_result result = enter(device, font, __func__, &object);
    if (!object) return result;
    if (object->desc.line_spacing != line_spacing) xn_forget_layouts(&object->layouts);
    object->desc.line_spacing = line_spacing;
    return XN_OK;
}

xn_result xn_font_set_spacing(xn_device *device, xn_font font, float spacing) {
    xn_font_object *object = NULL;
    xn_result result = enter(device, font, __func__, &object);
    if (!object) return result;
    XN_TRY(check_spacing(xn_device_context(device), spacing));
    if (object->desc.spacing != spacing) xn_forget_layouts(&object->layouts);
    object->desc.spacing = spacing;
    return XN_OK;
}

xn_result xn_font_set_default_character(xn_device *device, xn_font font, uint32_t code_point) {
    xn_font_object *object = NULL;
    xn_result result = enter(device, font, __func__, &object);
    return object ? set_default_character(xn_device_context(device), object, code_point) : result;
}

xn_result xn_font_add_fallback(xn_device *device, xn_font font, xn_font fallback) {
    xn_font_object *object = NULL, *other = NULL;
    xn_result result = enter(device, font, __func__, &object);
    if (object) result = enter(device, fallback, __func__, &other);
    if (!other) return result;
    xn_context *context = xn_device_context(device);
    if (!object->outline || !other->outline)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "%s is not a TrueType or OpenType font",
                       object->outline ? "fallback" : "font");
    xn_forget_layouts(&object->layouts);
    return xn_outline_font_add_faces(context, object->outline, other->outline);
}

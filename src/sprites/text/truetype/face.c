#include "sprites/text/truetype/face.h"

#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>
#include <math.h>
#include <string.h>

enum { LARGEST_SIZE_WITH_PHASES = 40, DIRECTORY_SIZE = 12, TABLE_ENTRY_SIZE = 16 };

static void *allocate_for_freetype(FT_Memory memory, long size) {
    xn_typeface *face = memory->user;
    void *block = xn_try_allocate(face->context, (size_t)size);
    face->ran_out |= !block;
    return block;
}
static void release_for_freetype(FT_Memory memory, void *block) {
    xn_release(((xn_typeface *)memory->user)->context, block);
}

static void *resize_for_freetype(FT_Memory memory, long old_size, long size, void *block) {
    void *resized = allocate_for_freetype(memory, size);
    if (!resized) return NULL;
    memcpy(resized, block, (size_t)XN_MIN(old_size, size));
    release_for_freetype(memory, block);
    return resized;
}

static xn_result check(const xn_typeface *face, FT_Error error, const char *name) {
    if (face->ran_out) return XN_FAIL(face->context, XN_OUT_OF_MEMORY, "out of memory for %s", name);
    return error ? XN_FAIL(face->context, XN_BAD_DATA, "%s is damaged (FreeType error %d)", name, error)
                 : XN_OK;
}

static uint64_t read_32(const uint8_t *at) {
    return (uint64_t)at[0] << 24 | (uint64_t)(at[1] << 16 | at[2] << 8 | at[3]);
}

/* FreeType passes over a table that the file ends before, and would draw a cut-off font without it. */
static xn_result check_tables(xn_context *context, const char *name, const uint8_t *data, size_t size,
                              int index) {
    bool is_whole = size >= DIRECTORY_SIZE, is_collection = is_whole && !memcmp(data, "ttcf", 4);
    uint64_t faces = is_collection ? read_32(data + 8) : 1, at = 0;
    if (!faces) return XN_FAIL(context, XN_BAD_DATA, "%s is damaged: it is a collection of no fonts", name);
    if (index < 0 || (uint64_t)index >= faces)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "face_index is %d, but %s holds %u", index, name,
                       (unsigned)faces);
    if (is_collection) {
        at = DIRECTORY_SIZE + 4 * (uint64_t)index;
        is_whole = at + 4 <= size && (at = read_32(data + at)) + DIRECTORY_SIZE <= size;
    }
    uint64_t tables = is_whole ? read_32(data + at + 4) >> 16 : 0;
    for (at += DIRECTORY_SIZE; is_whole && tables--; at += TABLE_ENTRY_SIZE)
        is_whole = at + TABLE_ENTRY_SIZE <= size && read_32(data + at + 8) + read_32(data + at + 12) <= size;
    return is_whole ? XN_OK : XN_FAIL(context, XN_BAD_DATA, "%s is cut off: a table lies past its end", name);
}

static xn_result open_outlines(xn_typeface *face, const char *name, size_t size,
                               const xn_font_options *options) {
    xn_context *context = face->context;
    face->memory =
        (struct FT_MemoryRec_){face, allocate_for_freetype, release_for_freetype, resize_for_freetype};
    XN_TRY(check(face, FT_New_Library(&face->memory, &face->library), name));
    FT_Add_Default_Modules(face->library);
    XN_TRY(check(
        face,
        FT_New_Memory_Face(face->library, face->data, (FT_Long)size, options->face_index, &face->outlines),
        name));
    if (!FT_IS_SCALABLE(face->outlines) && FT_HAS_FIXED_SIZES(face->outlines))
        return XN_FAIL(context, XN_NOT_SUPPORTED,
                       "%s holds bitmaps, as a colour emoji font does, and no outlines", name);
    if (!FT_IS_SCALABLE(face->outlines) || !face->outlines->charmap)
        return XN_FAIL(context, XN_BAD_DATA, "%s lacks outlines or a Unicode character map", name);
    return check(face, FT_Set_Char_Size(face->outlines, 0, lroundf(options->size * 64), 72, 72), name);
}

static xn_result open_shaper(xn_typeface *face, size_t size, const xn_font_options *options) {
    hb_blob_t *blob =
        hb_blob_create((const char *)face->data, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, (unsigned)options->face_index);
    face->shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    int scale = (int)lroundf(options->size * XN_SHAPING_STEPS);
    hb_font_set_scale(face->shaper, scale, scale);
    face->buffer = hb_buffer_create();
    face->ran_out |= face->shaper == hb_font_get_empty();
    return check(face, FT_Err_Ok, "the font");
}

static void retain_face(xn_typeface *face) { face->references++; }

static void release_face(xn_typeface *face) {
    if (--face->references) return;
    hb_buffer_destroy(face->buffer);
    hb_font_destroy(face->shaper);
    if (face->library) FT_Done_Library(face->library);
    xn_release(face->context, face->data);
    xn_release(face->context, face);
}

static xn_typeface_metrics find_metrics(const xn_typeface *face, float size) {
    FT_Face outlines = face->outlines;
    float scale = size / (float)outlines->units_per_EM;
    int ascent = (int)ceilf((float)outlines->ascender * scale),
        height = ascent + (int)ceilf((float)-outlines->descender * scale);
    return (xn_typeface_metrics){ascent, height,
                                 XN_MAX((int)lroundf((float)outlines->height * scale), height),
                                 size <= LARGEST_SIZE_WITH_PHASES && !face->is_monochrome};
}

static xn_result open_face(xn_context *context, const char *name, const uint8_t *data, size_t size,
                           const xn_font_options *options, xn_typeface **opened,
                           xn_typeface_metrics *metrics) {
    XN_TRY(check_tables(context, name, data, size, options->face_index));
    xn_typeface *face = xn_allocate(context, sizeof *face);
    if (!face) return XN_OUT_OF_MEMORY;
    *face = (xn_typeface){.context = context,
                          .references = 1,
                          .data = xn_duplicate(context, data, size),
                          .is_monochrome = options->monochrome};
    xn_result result = face->data ? open_outlines(face, name, size, options) : XN_OUT_OF_MEMORY;
    if (result == XN_OK) result = open_shaper(face, size, options);
    if (result != XN_OK) {
        release_face(face);
        return result;
    }
    *metrics = find_metrics(face, options->size);
    *opened = face;
    return XN_OK;
}

bool xn_typeface_has(const xn_typeface *face, uint32_t code_point) {
    hb_codepoint_t id;
    return hb_font_get_nominal_glyph(face->shaper, code_point, &id);
}

static xn_result rasterize(xn_typeface *face, uint32_t id, int phase, int most, xn_coverage *coverage) {
    const char *name = "a glyph of the font";
    face->ran_out = false;
    /* Light hinting moves nothing sideways, so the shaper's positions stay right. */
    FT_Int32 hinting = face->is_monochrome ? FT_LOAD_TARGET_MONO : FT_LOAD_TARGET_LIGHT;
    XN_TRY(check(face, FT_Load_Glyph(face->outlines, id, FT_LOAD_NO_BITMAP | hinting), name));
    FT_GlyphSlot glyph = face->outlines->glyph;
    FT_Outline_Translate(&glyph->outline, phase * 64 / XN_GLYPH_PHASES, 0);
    FT_BBox box;
    FT_Outline_Get_CBox(&glyph->outline, &box);
    if (XN_MAX(box.xMax - box.xMin, box.yMax - box.yMin) / 64 + 2 > most)
        return XN_FAIL(face->context, XN_NOT_SUPPORTED, "glyph %u is over the limit of %d pixels a side", id,
                       most);
    XN_TRY(check(face,
                 FT_Render_Glyph(glyph, face->is_monochrome ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL),
                 name));
    const FT_Bitmap *bitmap = &glyph->bitmap;
    *coverage = (xn_coverage){{glyph->bitmap_left, -glyph->bitmap_top, (int)bitmap->width, (int)bitmap->rows},
                              bitmap->buffer,
                              bitmap->pitch,
                              face->is_monochrome};
    return XN_OK;
}

XN_EXPORT const xn_typeface_functions xn_truetype_module = {open_face,       retain_face,       release_face,
                                                            xn_typeface_has, xn_typeface_shape, rasterize};

/* Writing a texture's texels, and the work on them that was put off. */
#include "device/capabilities/formats.h"
#include "device/device.h"

#include <string.h>

/* Copies between tightly packed rows and their place in `copy`, one way or the other. */
static void exchange_with_copy(const xn_texture_object *texture, const xn_texture_region *region,
                               uint8_t *rows, bool into_copy) {
    xn_format format = texture->info.format;
    xn_rect rect = region->rect, all = xn_level_rect(&texture->info, region->level);
    size_t pitch = xn_format_size(format, all.width, 1), row = xn_format_size(format, rect.width, 1), at = 0;
    uint8_t *corner = texture->copy + xn_level_offset(&texture->info, region->face, region->level) +
                      xn_format_size(format, all.width, rect.y) + xn_format_size(format, rect.x, 1);
    for (int z = region->z; z < region->z + region->depth; z++) {
        uint8_t *kept = corner + (size_t)z * xn_format_size(format, all.width, all.height);
        for (size_t end = at + xn_format_size(format, rect.width, rect.height); at < end;
             at += row, kept += pitch)
            memcpy(into_copy ? kept : rows + at, into_copy ? rows + at : kept, row);
    }
}

void xn_texture_read_copy(const xn_texture_object *texture, const xn_texture_region *region, void *data) {
    exchange_with_copy(texture, region, data, false);
}

static xn_result record_upload(xn_device *device, xn_texture_object *texture, const xn_texture_region *region,
                               xn_buffer_range source) {
    source.size = xn_region_size(texture->held, region);
    return xn_record(device, &texture->resource,
                     &(xn_command){.kind = XN_COMMAND_UPLOAD_TEXTURE,
                                   .upload_texture = {texture->native, *region, source}});
}

xn_result xn_texture_upload(xn_device *device, xn_texture_object *texture, const xn_texture_region *region,
                            xn_format format, const void *data) {
    xn_stream_piece piece;
    XN_TRY(xn_stream_allocate(device, xn_region_size(texture->held, region), XN_STREAM_ALIGNMENT, &piece));
    if (texture->held == format)
        memcpy(piece.memory, data, piece.range.size);
    else
        xn_convert_region(region, format, data, texture->held, piece.memory);
    return record_upload(device, texture, region, piece.range);
}

/* Fills memory with what zero bytes of the texture's own format are held as. */
static void fill_with_zero_texels(const xn_texture_object *texture, uint8_t *memory, size_t size) {
    uint8_t zeros[sizeof(xn_vec4)] = {0}, pattern[256] = {0};
    size_t step = xn_format_layouts[texture->held].bytes;
    if (texture->held != texture->info.format)
        xn_convert_texels(texture->info.format, zeros, 1, 1, texture->held, pattern);
    for (size_t at = step; at < sizeof pattern; at++) pattern[at] = pattern[at - step];
    for (size_t at = 0; at < size; at += sizeof pattern)
        memcpy(memory + at, pattern, XN_MIN(size - at, sizeof pattern));
}

/* Every band of rows is uploaded from the same small piece. */
static xn_result zero_level(xn_device *device, xn_texture_object *texture, int face, int level) {
    xn_texture_region all = xn_level_region(&texture->info, level, face);
    int width = all.rect.width, height = all.rect.height;
    int band = XN_MIN(height, XN_MAX((int)(XN_BLOCK_SIZE / xn_format_size(texture->held, width, 4)), 1) * 4);
    xn_stream_piece piece;
    XN_TRY(
        xn_stream_allocate(device, xn_format_size(texture->held, width, band), XN_STREAM_ALIGNMENT, &piece));
    fill_with_zero_texels(texture, piece.memory, piece.range.size);
    for (int z = 0; z < all.depth; z++)
        for (int y = 0; y < height; y += band)
            XN_TRY(record_upload(
                device, texture,
                &(xn_texture_region){level, face, {0, y, width, XN_MIN(band, height - y)}, z, 1},
                piece.range));
    return XN_OK;
}

static xn_result settle_level(xn_device *device, xn_texture_object *texture, int face, int level) {
    if (texture->unwritten_levels[face] >> level & 1) XN_TRY(zero_level(device, texture, face, level));
    texture->unwritten_levels[face] &= ~(1u << level);
    return XN_OK;
}

static xn_result settle_target_face(xn_device *device, xn_texture_object *target, int face) {
    xn_target_face *state = &target->faces[face];
    if (state->clear.planes & (XN_CLEAR_COLOR | (target->has_sampled_depth ? XN_CLEAR_DEPTH : 0)))
        XN_TRY(xn_record_clear(device, target, face));
    if (state->needs_resolve)
        XN_TRY(xn_record(device, &target->resource,
                         &(xn_command){.kind = XN_COMMAND_RESOLVE,
                                       .resolve = {state->multisampled, target->native, face}}));
    state->needs_resolve = false;
    return XN_OK;
}

static xn_result record_mips(xn_device *device, xn_texture_object *texture) {
    return xn_record(device, &texture->resource,
                     &(xn_command){.kind = XN_COMMAND_GENERATE_MIPS, .mip_texture = texture->native});
}

xn_result xn_texture_do_pending_work(xn_device *device, xn_texture_object *texture) {
    for (int face = 0; face < xn_face_count(&texture->info); face++) {
        if (texture->info.is_target) XN_TRY(settle_target_face(device, texture, face));
        for (int level = 0; level < texture->info.levels; level++)
            XN_TRY(settle_level(device, texture, face, level));
    }
    if (texture->has_stale_mips) XN_TRY(record_mips(device, texture));
    texture->has_pending_work = texture->has_stale_mips = false;
    return XN_OK;
}

xn_result xn_texture_write(xn_device *device, xn_texture_object *texture, const xn_texture_region *region,
                           const void *data) {
    xn_texture_region all = xn_level_region(&texture->info, region->level, region->face);
    if (texture->info.is_target) XN_TRY(xn_texture_settle(device, texture));
    if (memcmp(region, &all, sizeof all) != 0)
        XN_TRY(settle_level(device, texture, region->face, region->level));
    XN_TRY(xn_texture_upload(device, texture, region, texture->info.format, data));
    texture->unwritten_levels[region->face] &= ~(1u << region->level);
    if (texture->copy) exchange_with_copy(texture, region, (void *)data, true);
    texture->copied_levels[region->face] |= 1u << region->level;
    texture->info.content_lost = false;
    device->stats.bytes_uploaded += xn_region_size(texture->info.format, region);
    return XN_OK;
}

xn_result xn_texture_complete_copy(xn_device *device, xn_texture_object *texture,
                                   const xn_texture_region *region) {
    xn_texture_region all = xn_level_region(&texture->info, region->level, region->face);
    bool is_generated =
        texture->generated_levels && all.level && !(texture->copied_levels[all.face] >> all.level & 1);
    if (!is_generated || !texture->copy || !device->recovery.keeps_copies ||
        !device->functions->read_buffer || !memcmp(region, &all, sizeof all))
        return XN_OK;
    return xn_texture_read(device, texture, &all,
                           texture->copy + xn_level_offset(&texture->info, all.face, all.level));
}

static xn_result generate_mips(xn_device *device, xn_texture_object *texture) {
    for (int face = 0; face < xn_face_count(&texture->info); face++)
        XN_TRY(settle_level(device, texture, face, 0));
    bool averages = device->caps.generates_only_target_mips && !texture->info.is_target;
    XN_TRY(averages ? xn_texture_average_mips(device, texture) : record_mips(device, texture));
    memset(texture->unwritten_levels, 0, sizeof texture->unwritten_levels);
    return XN_OK;
}

static xn_result upload_copied_levels(xn_device *device, xn_texture_object *texture, int first, int end) {
    for (int face = 0; face < xn_face_count(&texture->info); face++) {
        for (int level = first; level < end; level++) {
            if (!(texture->copied_levels[face] >> level & 1)) continue;
            xn_texture_region all = xn_level_region(&texture->info, level, face);
            XN_TRY(xn_submit_if_full(device));
            XN_TRY(xn_texture_upload(device, texture, &all, texture->info.format,
                                     texture->copy + xn_level_offset(&texture->info, face, level)));
            texture->unwritten_levels[face] &= ~(1u << level);
        }
    }
    return XN_OK;
}

xn_result xn_texture_restore(xn_device *device, void *object) {
    xn_texture_object *texture = object;
    XN_TRY(xn_texture_create_natives(device, texture));
    if (texture->info.is_target) {
        xn_clear_every_face(texture, (xn_color){.a = texture == device->back_buffer ? 255 : 0});
        texture->info.content_lost = texture != device->back_buffer;
        return XN_OK;
    }
    XN_TRY(upload_copied_levels(device, texture, 0, 1));
    if (texture->generated_levels) XN_TRY(generate_mips(device, texture));
    return upload_copied_levels(device, texture, 1, texture->info.levels);
}

xn_result xn_texture_generate_mips(xn_device *device, xn_texture texture) {
    XN_TRY(XN_ENTER(device));
    xn_texture_object *object = xn_resolve_texture(device, texture);
    if (!object) return device->context.last_error;
    XN_TRY(xn_check_not_bound(device, object, "written"));
    XN_TRY(xn_check_format(device, object->info.format, XN_USE_MIP_GENERATION));
    if (object->info.levels == 1) return XN_OK;
    XN_TRY(xn_submit_if_full(device));
    if (object->info.is_target) XN_TRY(xn_texture_settle(device, object));
    XN_TRY(generate_mips(device, object));
    for (int face = 0; face < xn_face_count(&object->info); face++) object->copied_levels[face] &= 1;
    object->generated_levels = true;
    return XN_OK;
}

/* The object behind a texture's or a target's handle. */
#ifndef XN_DEVICE_TEXTURES_TEXTURES_H
#define XN_DEVICE_TEXTURES_TEXTURES_H

#include "device/handles.h"
#include "device/resource.h"
#include <xenna/renderer.h>
#include <xenna/target.h>

typedef struct xn_pending_clear {
    unsigned planes;
    xn_vec4 color;
    float depth;
    uint8_t stencil;
} xn_pending_clear;

/* What a target has for each face. The faces of a cube that discards share one depth attachment. */
typedef struct xn_target_face {
    void *multisampled, *depth; /* the renderer's attachments, or NULL */
    xn_pending_clear clear;
    bool needs_resolve;
} xn_target_face;

typedef struct xn_texture_object {
    xn_resource resource;
    uint64_t id; /* XN_NO_HANDLE once it is destroyed, or if it never had one */
    xn_texture_info info;
    int logical_width, logical_height; /* of a target that stands in for the back buffer; else 0 */
    uint32_t sort_rank;                /* scratch for a batch that groups by texture; 0 outside that */

    void *native;
    xn_format held;            /* the format of `native` */
    int held_samples;          /* of the attachments */
    uint8_t *copy;             /* every level in its own format, for recovery or where downloads are lossy */
    uint32_t copied_levels[6]; /* by face: those that `copy` holds as the renderer does */
    bool generated_levels;     /* those after the first may be the renderer's work, which `copy` lacks */
    bool filters_linearly, is_bound, has_sampled_depth;

    /* Work that is put off until the texels are needed, since a later call often makes it moot. */
    bool has_pending_work, has_stale_mips;
    uint32_t unwritten_levels[6]; /* by face */

    /* A sampled depth buffer is an object of its own, with no `native`. */
    struct xn_texture_object *depth_owner;
    uint64_t depth_id;

    xn_target_face faces[]; /* of a target */
} xn_texture_object;

/* No handle's id, and not 0, which callers can pass. */
static const uint64_t XN_NO_HANDLE = 1;

extern const xn_object_type xn_texture_type;

static inline int xn_face_count(const xn_texture_info *info) { return info->kind == XN_TEXTURE_CUBE ? 6 : 1; }
static inline xn_rect xn_level_rect(const xn_texture_info *info, int level) {
    return (xn_rect){0, 0, XN_MAX(info->width >> level, 1), XN_MAX(info->height >> level, 1)};
}
static inline xn_texture_region xn_level_region(const xn_texture_info *info, int level, int face) {
    return (xn_texture_region){level, face, xn_level_rect(info, level), 0, XN_MAX(info->depth >> level, 1)};
}
static inline size_t xn_region_size(xn_format format, const xn_texture_region *region) {
    return xn_format_size(format, region->rect.width, region->rect.height) * (size_t)region->depth;
}

/* The XN_USE_ flags that a texture or target of this kind needs. */
static inline unsigned xn_kind_uses(xn_texture_kind kind, bool is_target) {
    unsigned shape = kind == XN_TEXTURE_CUBE ? XN_USE_CUBE : kind == XN_TEXTURE_VOLUME ? XN_USE_VOLUME : 0;
    return is_target ? shape | XN_USE_TARGET : shape ? shape : XN_USE_TEXTURE;
}

/* The object whose pending work and lifetime stand for this one's. */
static inline xn_texture_object *xn_texture_storage(xn_texture_object *texture) {
    return texture->depth_owner ? texture->depth_owner : texture;
}

/* The bytes of the levels that come before this one, in the texture's own format. */
size_t xn_level_offset(const xn_texture_info *info, int face, int level);

/* Checks the size, and makes an object that has no handle, in a format that the device takes.
 * `info->levels` is 1, or 0 for all. */
xn_result xn_texture_object_create(xn_device *device, const xn_texture_info *info, bool has_sampled_depth,
                                   xn_texture_object **created);

/* Makes all that the renderer holds for the object. The contents are zero, or for a target undefined. */
xn_result xn_texture_create_natives(xn_device *device, xn_texture_object *texture);

/* Gives the object a handle, or else destroys it. */
xn_texture xn_texture_publish(xn_device *device, xn_texture_object *texture);

/* The object, or NULL after logging why. The first also takes XN_BACK_BUFFER. */
xn_texture_object *xn_resolve_texture_or_back_buffer(xn_device *device, xn_texture texture);
xn_texture_object *xn_resolve_texture(xn_device *device, xn_texture texture);

/* Fails if it is a bound target, or the depth buffer of one. `action` is a participle, such as "sampled". */
xn_result xn_check_not_bound(xn_device *device, const xn_texture_object *texture, const char *action);

/* Checks a user's region of a texture whose texels can be written and read. */
xn_result xn_check_region(xn_context *context, const xn_texture_object *texture, const xn_region *given,
                          xn_texture_region *region);
xn_result xn_check_region_size(xn_context *context, xn_format format, const xn_texture_region *region,
                               size_t size);

/* Converts a region's tightly packed texels. */
void xn_convert_region(const xn_texture_region *region, xn_format from, const void *source, xn_format to,
                       void *destination);

/* Writes a region of `copy` as tightly packed texels. */
void xn_texture_read_copy(const xn_texture_object *texture, const xn_texture_region *region, void *data);

/* Records an upload of a region that is known to be valid. */
xn_result xn_texture_write(xn_device *device, xn_texture_object *texture, const xn_texture_region *region,
                           const void *data);

/* The upload alone, of texels in `format`. */
xn_result xn_texture_upload(xn_device *device, xn_texture_object *texture, const xn_texture_region *region,
                            xn_format format, const void *data);

/* Waits for a region that is known to be valid, and reads it. */
xn_result xn_texture_read(xn_device *device, xn_texture_object *texture, const xn_texture_region *region,
                          void *data);

/* Recovery uploads whole levels, so `copy` needs the rest of a generated one before a part is written. */
xn_result xn_texture_complete_copy(xn_device *device, xn_texture_object *texture,
                                   const xn_texture_region *region);

/* Makes every level after the first on the CPU. */
xn_result xn_texture_average_mips(xn_device *device, xn_texture_object *texture);

/* Makes the natives again after a lost context, and fills them. */
xn_result xn_texture_restore(xn_device *device, void *object);

xn_result xn_texture_do_pending_work(xn_device *device, xn_texture_object *texture);

/* Records what was put off. The open pass stays open unless it draws into the texture. */
static inline xn_result xn_texture_settle(xn_device *device, xn_texture_object *texture) {
    return XN_UNLIKELY(texture->has_pending_work) ? xn_texture_do_pending_work(device, texture) : XN_OK;
}

#endif

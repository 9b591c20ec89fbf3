/* The object behind a vertex or an index buffer's handle. */
#ifndef XN_DEVICE_BUFFERS_BUFFERS_H
#define XN_DEVICE_BUFFERS_BUFFERS_H

#include "device/buffers/index_range.h"
#include "device/buffers/vertex_layout.h"
#include "device/handles.h"
#include "device/resource.h"
#include <xenna/renderer.h>

enum { XN_MAX_BUFFER_SIZE = 1 << 30 };

typedef struct xn_buffer_object {
    xn_resource resource;
    void *native;  /* NULL if it is dynamic: each draw then takes what it needs through the stream */
    uint8_t *copy; /* NULL only for static, write-only vertices that nothing will need again */
    size_t count, item_size;
    bool write_only, locked;

    const xn_vertex_layout *layout;   /* of vertices */
    struct xn_buffer_object *widened; /* the same with floats for integers, or NULL */
    xn_index_type index_type;
    xn_index_range *index_summary;

    /* What the latest draw found or did, which the next one often repeats. A write forgets both. */
    struct {
        size_t first, end;
        xn_index_range range;
    } scanned;
    struct {
        uint64_t serial;
        size_t first, end;
        xn_buffer_range range;
    } streamed;
} xn_buffer_object;

extern const xn_object_type xn_vertex_buffer_type, xn_index_buffer_type;

/* Makes an index buffer that has no handle. */
xn_result xn_index_buffer_object_create(xn_device *device, const xn_index_buffer_desc *desc,
                                        xn_buffer_object **buffer);

/* Makes `widened` from as many vertices, in place of any earlier one. */
xn_result xn_buffer_set_widened(xn_device *device, xn_buffer_object *buffer, const xn_vertex_layout *layout,
                                const void *vertices);

/* Where the open pass finds the items [first, end). The range may go on past them. */
xn_result xn_buffer_range_for_draw(xn_device *device, xn_buffer_object *buffer, size_t first, size_t end,
                                   xn_buffer_range *range);

xn_result xn_check_index_type(xn_device *device, xn_index_type type);

/* While a buffer is locked, it cannot be drawn or written. Locking or unlocking twice is an error. */
xn_result xn_vertex_buffer_set_locked(xn_device *device, xn_vertex_buffer buffer, bool locked);

#endif

/* A user's draw, once it is checked. */
#ifndef XN_DEVICE_DRAW_DRAW_H
#define XN_DEVICE_DRAW_DRAW_H

#include "device/buffers/buffers.h"
#include "device/buffers/storage_buffers.h"
#include "device/draw/pipeline.h"

/* Vertices or indices, in a buffer, a storage buffer or else the caller's memory. */
typedef struct xn_draw_source {
    xn_buffer_object *buffer;
    const uint8_t *items; /* NULL if only the renderer has them */
    size_t count, item_size;
    xn_storage_object *storage;
} xn_draw_source;

typedef struct xn_checked_draw {
    xn_draw_shape shape;
    int stream_count;
    xn_draw_source streams[XN_MAX_VERTEX_STREAMS], indices;
    xn_index_type index_type;
    size_t element_count; /* vertices, or indices */
    xn_index_range used;  /* of the indices, or 0 to element_count - 1 */
    int first_instance;
    int64_t base; /* the vertex that index 0 stands for */
} xn_checked_draw;

static inline xn_draw_source xn_buffer_source(xn_buffer_object *buffer) {
    return (xn_draw_source){buffer, buffer->copy, buffer->count, buffer->item_size, NULL};
}

/* The items of a stream that the draw reads, from index `lowest` on. */
typedef struct xn_item_span {
    int64_t first, end;
} xn_item_span;

static inline xn_item_span xn_stream_span(const xn_checked_draw *draw, const xn_vertex_stream *stream,
                                          uint32_t lowest, int instances) {
    if (stream->instance_frequency) {
        int64_t first = (int64_t)stream->offset + draw->first_instance;
        return (xn_item_span){first, first + (instances - 1) / stream->instance_frequency + 1};
    }
    return (xn_item_span){stream->offset + draw->base + lowest,
                          stream->offset + draw->base + draw->used.highest + 1};
}

/* ---- checks.c ---- */

xn_result xn_check_draw(xn_device *device, const xn_draw_desc *desc, int instances, xn_checked_draw *draw);
xn_result xn_check_indirect_draw(xn_device *device, const xn_draw_desc *desc, xn_checked_draw *draw);

/* Finds the indices that are used, and checks them against the streams. */
xn_result xn_check_draw_ranges(xn_context *context, const xn_draw_desc *desc, int instances,
                               xn_checked_draw *draw);

/* ---- draw.c ---- */

/* As xn_draw_instanced, within a call that has entered the device. */
xn_result xn_draw_instances(xn_device *device, const xn_draw_desc *desc, int instances);

/* Records a prepared draw whose indices or arguments only the renderer sees, and which may so read any
 * vertex. */
xn_result xn_draw_unseen(xn_device *device, const xn_checked_draw *draw, const xn_draw_desc *desc,
                         xn_draw_command *command);

/* ---- restating.c ---- */

bool xn_needs_restating(const xn_device *device, const xn_checked_draw *draw);

/* Changes both to a draw that the renderer takes, and that gives the same picture. */
xn_result xn_restate_draw(xn_device *device, xn_draw_desc *desc, int instances, xn_checked_draw *draw);

/* Makes the whole draw, for which xn_is_shape_drawn_as_outline holds. */
xn_result xn_restate_as_outline(xn_device *device, xn_draw_desc desc, int instances, xn_checked_draw *draw);

/* Reads the arguments at `offset` back, and makes the direct draw that they stand for. */
xn_result xn_restate_indirect_draw(xn_device *device, const xn_draw_desc *desc, const xn_checked_draw *draw,
                                   xn_storage_object *buffer, size_t offset);

#endif

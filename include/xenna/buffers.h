/* Vertex and index buffers. Counts and offsets are in vertices or indices; a buffer holds at most
 * 1 GiB. */
#ifndef XENNA_BUFFERS_H
#define XENNA_BUFFERS_H

#include <xenna/vertex.h>

XN_BEGIN_DECLS

typedef enum xn_index_type { XN_INDEX_16, XN_INDEX_32 } xn_index_type;

typedef struct xn_vertex_buffer_desc {
    const xn_vertex_format *format;
    int count;
    const void *vertices; /* `count` of them, or NULL for zeros */
    bool dynamic;         /* rewritten often: a write never waits, and never interrupts drawing */
    bool write_only;      /* refuses xn_vertex_buffer_get_data */
} xn_vertex_buffer_desc;

typedef struct xn_index_buffer_desc {
    xn_index_type type;
    int count;
    const void *indices;
    bool dynamic, write_only;
} xn_index_buffer_desc;

typedef struct xn_vertex_buffer_info {
    xn_vertex_format format; /* with its offsets and stride */
    int count;
    bool dynamic, write_only;
} xn_vertex_buffer_info;

typedef struct xn_index_buffer_info {
    xn_index_type type;
    int count;
    bool dynamic, write_only;
} xn_index_buffer_info;

/* Make a buffer of at least one item, and copy the data into it. 32-bit indices give XN_NOT_SUPPORTED on a
 * renderer or under a profile that lacks them. */
XN_API xn_vertex_buffer xn_vertex_buffer_create(xn_device *device, const xn_vertex_buffer_desc *desc);
XN_API xn_index_buffer xn_index_buffer_create(xn_device *device, const xn_index_buffer_desc *desc);

/* Destroy a buffer. Draws that were already issued are unaffected. A zero handle is ignored. */
XN_API xn_result xn_vertex_buffer_destroy(xn_device *device, xn_vertex_buffer buffer);
XN_API xn_result xn_index_buffer_destroy(xn_device *device, xn_index_buffer buffer);

/* Describe a buffer. All zero on failure. */
XN_API xn_vertex_buffer_info xn_vertex_buffer_get_info(xn_device *device, xn_vertex_buffer buffer);
XN_API xn_index_buffer_info xn_index_buffer_get_info(xn_device *device, xn_index_buffer buffer);

/* Write `count` items from item `first` on. Each draw shows the data it was issued with, so XNA's
 * Discard and NoOverwrite hints have no counterpart. */
XN_API xn_result xn_vertex_buffer_set_data(xn_device *device, xn_vertex_buffer buffer, int first, int count,
                                           const void *vertices);
XN_API xn_result xn_index_buffer_set_data(xn_device *device, xn_index_buffer buffer, int first, int count,
                                          const void *indices);

/* Read the latest data. A write-only buffer gives XN_NOT_SUPPORTED. */
XN_API xn_result xn_vertex_buffer_get_data(xn_device *device, xn_vertex_buffer buffer, int first, int count,
                                           void *vertices);
XN_API xn_result xn_index_buffer_get_data(xn_device *device, xn_index_buffer buffer, int first, int count,
                                          void *indices);

XN_END_DECLS

#endif

/* Drawing primitives with the effect that was applied last, and counting the pixels drawn. */
#ifndef XENNA_DRAW_H
#define XENNA_DRAW_H

#include <xenna/buffers.h>

XN_BEGIN_DECLS

enum { XN_MAX_VERTEX_STREAMS = 8 };

/* With the vertices or indices that n primitives take. */
typedef enum xn_primitive {
    XN_TRIANGLE_LIST,  /* 3n */
    XN_TRIANGLE_STRIP, /* n + 2 */
    XN_LINE_LIST,      /* 2n */
    XN_LINE_STRIP,     /* n + 1 */
    XN_POINT_LIST      /* n, of one pixel each */
} xn_primitive;

typedef struct xn_storage_buffer {
    uint64_t id;
} xn_storage_buffer; /* see compute.h */

/* Vertices from a buffer, or else from memory, which the call copies, or else from a storage buffer. */
typedef struct xn_vertex_stream {
    xn_vertex_buffer buffer;
    const void *vertices;
    const xn_vertex_format *format; /* of `vertices` or `storage` */
    int count;                      /* of `vertices` */
    int offset;                     /* vertices to skip */
    int instance_frequency;         /* n steps once in n instances; 0 steps with each vertex */
    xn_storage_buffer storage;
} xn_vertex_stream;

/* Indices from a buffer, or else from memory, which the call copies, or else from a storage buffer. */
typedef struct xn_index_source {
    xn_index_buffer buffer;
    const void *indices;
    xn_index_type type;        /* of `indices` */
    int count;                 /* of `indices` */
    xn_storage_buffer storage; /* holds 32-bit indices */
} xn_index_source;

typedef struct xn_draw_desc {
    xn_primitive primitive;
    int count;       /* of primitives; 0 draws nothing */
    int start;       /* the first index, or the first vertex if there are no indices */
    int base_vertex; /* added to each index */
    xn_vertex_stream streams[XN_MAX_VERTEX_STREAMS]; /* the list ends at the first empty one */
    xn_index_source indices;                         /* optional */
    int first_instance; /* items to skip in each per-instance stream; shaders still count from 0 */
} xn_draw_desc;

/* Stands for XNA's four Draw...Primitives calls. A range or an index past the end of its data gives
 * XN_INVALID_ARGUMENT. No applied effect, an effect input that the streams lack, a locked buffer or
 * sampling the bound target gives XN_INVALID_OPERATION. */
XN_API xn_result xn_draw_primitives(xn_device *device, const xn_draw_desc *desc);

/* Draws `instances` copies; 0 draws nothing. */
XN_API xn_result xn_draw_instanced(xn_device *device, const xn_draw_desc *desc, int instances);

/* An occlusion query counts the pixels that pass the depth and stencil tests between its begin and its end,
 * or on a multisampled target the samples. It needs XN_CAP_OCCLUSION_QUERY. One can be open at a time: a
 * begin or end out of order gives XN_INVALID_OPERATION. */
XN_API xn_query xn_query_create(xn_device *device);
XN_API xn_result xn_query_destroy(xn_device *device, xn_query query);
XN_API xn_result xn_query_begin(xn_device *device, xn_query query);
XN_API xn_result xn_query_end(xn_device *device, xn_query query);

/* Whether xn_query_pixel_count would return without waiting. False until the query has ended. */
XN_API bool xn_query_is_complete(xn_device *device, xn_query query);

/* Waits for the query's count. One that has not ended gives XN_INVALID_OPERATION. */
XN_API xn_result xn_query_pixel_count(xn_device *device, xn_query query, uint64_t *count);

XN_END_DECLS

#endif

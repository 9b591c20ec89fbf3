/* Vertex formats that were checked once and are shared, so that a pointer stands for one. */
#ifndef XN_DEVICE_BUFFERS_VERTEX_LAYOUT_H
#define XN_DEVICE_BUFFERS_VERTEX_LAYOUT_H

#include <xenna/vertex.h>

typedef struct xn_vertex_layout {
    xn_vertex_format format; /* with its offsets and stride */
    int element_count;
    uint32_t small_integers; /* a bit for each element of XN_UINT8 or XN_INT16 */
    bool has_screen_position;
} xn_vertex_layout;

/* The layout lasts as long as the device. */
xn_result xn_get_vertex_layout(xn_device *device, const xn_vertex_format *format,
                               const xn_vertex_layout **layout);

void xn_free_vertex_layouts(xn_device *device);

/* In bytes. */
int xn_element_size(const xn_vertex_element *element);

/* XNA's name for a usage that is in the enum. */
const char *xn_usage_name(xn_vertex_usage usage);

#endif

/* Fills a vertex buffer one attribute at a time, with no struct for its format:
 *
 *     xn_vertex_writer_lock(writer, buffer, 0, 3);
 *     for (int i = 0; i < 3; i++) {
 *         xn_push_position(writer, corners[i]);
 *         xn_push_color(writer, XN_RED);
 *         xn_seal_vertex(writer);
 *     }
 *     xn_vertex_writer_unlock(writer);
 *
 * A call out of order gives XN_INVALID_OPERATION, and leaves the lock and the vertices as they were. */
#ifndef XENNA_VERTEX_WRITER_H
#define XENNA_VERTEX_WRITER_H

#include <xenna/buffers.h>

XN_BEGIN_DECLS

typedef struct xn_vertex_writer xn_vertex_writer;

/* Makes a writer, or returns NULL. It serves any number of buffers, one at a time. */
XN_API xn_vertex_writer *xn_vertex_writer_create(xn_device *device);

/* Destroys a writer, and gives up an open lock without writing. NULL is ignored. */
XN_API void xn_vertex_writer_destroy(xn_vertex_writer *writer);

/* Locks `count` vertices from `first` on. Until the unlock, the buffer cannot be drawn, written or
 * locked again, and it reads back its old data. A range outside it gives XN_INVALID_ARGUMENT. */
XN_API xn_result xn_vertex_writer_lock(xn_vertex_writer *writer, xn_vertex_buffer buffer, int first,
                                       int count);

/* Writes the sealed vertices, in one copy; the rest of the range keeps its data. It refuses while a
 * vertex is half pushed. If the buffer was destroyed, it gives XN_DISPOSED and the lock is gone. */
XN_API xn_result xn_vertex_writer_unlock(xn_vertex_writer *writer);

/* Set an attribute of the next vertex, in any order; a second push replaces the first. One that the
 * format lacks, or holds as another type, gives XN_INVALID_ARGUMENT. `set` is the element's index. */
XN_API xn_result xn_push_position(xn_vertex_writer *writer, xn_vec3 position);
XN_API xn_result xn_push_screen_position(xn_vertex_writer *writer, xn_vec4 position);
XN_API xn_result xn_push_normal(xn_vertex_writer *writer, xn_vec3 normal);
XN_API xn_result xn_push_color(xn_vertex_writer *writer, xn_color color);
XN_API xn_result xn_push_texcoord2(xn_vertex_writer *writer, int set, xn_vec2 coordinates);
XN_API xn_result xn_push_texcoord3(xn_vertex_writer *writer, int set, xn_vec3 coordinates);

/* The same for any element, from its bytes. `size` must be the element's. */
XN_API xn_result xn_push_attribute(xn_vertex_writer *writer, xn_vertex_usage usage, int index,
                                   const void *value, size_t size);

/* Ends a vertex. Every attribute must have been pushed, and the range must have room. */
XN_API xn_result xn_seal_vertex(xn_vertex_writer *writer);

/* Adds `count` whole vertices in the buffer's format, in one copy. They need no sealing. */
XN_API xn_result xn_push_vertices(xn_vertex_writer *writer, const void *vertices, int count);

XN_END_DECLS

#endif

/* Gathers loose points, lines and triangles into few draws, with no buffers to manage:
 *
 *     xn_effect_apply(device, effect, 0);
 *     xn_primitive_batch_begin(batch, &XN_POSITION_COLOR);
 *     xn_primitive_batch_add(batch, XN_TRIANGLE_LIST, triangle, 3);
 *     xn_primitive_batch_add(batch, XN_LINE_STRIP, outline, 5);
 *     xn_primitive_batch_end(batch);
 *
 * It draws through xn_draw_primitives alone, so your own code can take its place. */
#ifndef XENNA_PRIMITIVE_BATCH_H
#define XENNA_PRIMITIVE_BATCH_H

#include <xenna/draw.h>

XN_BEGIN_DECLS

typedef struct xn_primitive_batch xn_primitive_batch;

/* Makes a batch that serves for any number of frames, or returns NULL. */
XN_API xn_primitive_batch *xn_primitive_batch_create(xn_device *device);

/* Destroys a batch, and drops whatever it has queued. NULL is ignored. */
XN_API void xn_primitive_batch_destroy(xn_primitive_batch *batch);

/* Opens the batch for vertices of one format. A call out of order gives XN_INVALID_OPERATION. */
XN_API xn_result xn_primitive_batch_begin(xn_primitive_batch *batch, const xn_vertex_format *format);

/* Copies vertices that make whole primitives; 0 adds nothing. Neighbouring triangles share a draw, as
 * lists or as strips, and so do lines and points. The queue holds up to 1 GiB of vertices. */
XN_API xn_result xn_primitive_batch_add(xn_primitive_batch *batch, xn_primitive primitive,
                                        const void *vertices, int vertex_count);

/* Draws what is queued, in call order, with the effect, states and target that are current now. Call
 * it before you change those or draw something directly. What it fails to draw stays queued. */
XN_API xn_result xn_primitive_batch_flush(xn_primitive_batch *batch);

/* Flushes, and closes the batch even if drawing fails. */
XN_API xn_result xn_primitive_batch_end(xn_primitive_batch *batch);

XN_END_DECLS

#endif

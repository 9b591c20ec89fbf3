/* Compute shaders, storage buffers, indirect draws and timers. docs/compute.md describes the source.
 * Everything takes effect in the order of the calls, so there are no barriers to place. */
#ifndef XENNA_COMPUTE_H
#define XENNA_COMPUTE_H

#include <xenna/draw.h>
#include <xenna/effect.h>

XN_BEGIN_DECLS

/* ---- Storage buffers (XN_CAP_COMPUTE_SHADERS) ----
 *
 * Compute shaders read and write them, and vertex and pixel shaders read them. They also serve as a draw's
 * vertices, indices or indirect arguments. Sizes and offsets are in bytes, and multiples of 4. */

/* Makes a buffer. `size` is 4 to XN_LIMIT_STORAGE_BUFFER_SIZE. `data` is that many bytes, or NULL for
 * zeros. */
XN_API xn_storage_buffer xn_storage_buffer_create(xn_device *device, size_t size, const void *data);

/* Destroys it. Work that was already issued is unaffected. A zero handle is ignored. */
XN_API xn_result xn_storage_buffer_destroy(xn_device *device, xn_storage_buffer buffer);

/* The size that it was made with, or 0 on failure. */
XN_API size_t xn_storage_buffer_size(xn_device *device, xn_storage_buffer buffer);

/* Write and read `size` bytes from `offset` on. Writing never waits. Reading waits for all that was
 * issued. */
XN_API xn_result xn_storage_buffer_set_data(xn_device *device, xn_storage_buffer buffer, size_t offset,
                                            const void *data, size_t size);
XN_API xn_result xn_storage_buffer_get_data(xn_device *device, xn_storage_buffer buffer, size_t offset,
                                            void *data, size_t size);

/* A storage block is a parameter under the block's name. An image is set as a texture is. */
XN_API xn_result xn_effect_set_storage_buffer(xn_device *device, xn_effect effect, const char *name,
                                              xn_storage_buffer value);
XN_API xn_result xn_parameter_set_storage_buffer(xn_device *device, xn_parameter parameter,
                                                 xn_storage_buffer value);

/* ---- Dispatching ---- */

/* Runs x * y * z work groups of a compute pass of the current technique, with the parameters as they are
 * now. The applied effect stays. A storage block or an image that is not set gives XN_INVALID_OPERATION. */
XN_API xn_result xn_dispatch(xn_device *device, xn_effect effect, int pass, int x, int y, int z);

/* ---- Indirect draws (XN_CAP_INDIRECT_DRAW) ---- */

/* What an indirect draw reads from its buffer, without and with indices. */
typedef struct xn_draw_arguments {
    uint32_t vertex_count, instance_count, first_vertex, first_instance;
} xn_draw_arguments;

typedef struct xn_indexed_draw_arguments {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t first_instance;
} xn_indexed_draw_arguments;

/* Makes `count` draws, from as many records that lie one after another from `offset` on. They stand for the
 * description's count, start, base_vertex and first_instance, which must be 0. Any indices are in a static
 * index buffer or a storage buffer. */
XN_API xn_result xn_draw_indirect(xn_device *device, const xn_draw_desc *desc, xn_storage_buffer arguments,
                                  size_t offset, int count);

/* ---- Timers (XN_FEATURE_GPU_TIMERS) ---- */

typedef struct xn_timer {
    uint64_t id;
} xn_timer;

/* A timer measures how long the renderer takes over what is issued between its begin and its end, each of
 * which ends the pass. Timers may nest and overlap. Making one gives XN_NOT_SUPPORTED without the feature,
 * and a begin or end out of order XN_INVALID_OPERATION. */
XN_API xn_timer xn_timer_create(xn_device *device);
XN_API xn_result xn_timer_destroy(xn_device *device, xn_timer timer);
XN_API xn_result xn_timer_begin(xn_device *device, xn_timer timer);
XN_API xn_result xn_timer_end(xn_device *device, xn_timer timer);

/* Whether xn_timer_nanoseconds would return without waiting. False until the timer has ended. */
XN_API bool xn_timer_is_complete(xn_device *device, xn_timer timer);

/* Waits for the timer's result. One that has not ended gives XN_INVALID_OPERATION. */
XN_API xn_result xn_timer_nanoseconds(xn_device *device, xn_timer timer, uint64_t *nanoseconds);

XN_END_DECLS

#endif

/* The one ring through which sprites, uniforms, dynamic vertices and uploads reach the renderer. */
#ifndef XN_DEVICE_STREAM_H
#define XN_DEVICE_STREAM_H

#include "base/array.h"
#include <xenna/renderer.h>

/* A block holds as many sprites as 16-bit indices can reach. */
enum { XN_BLOCK_SPRITES = 16383, XN_BLOCK_SIZE = XN_BLOCK_SPRITES * sizeof(xn_sprite_record) };

/* Of vertices, indices and uploads. */
enum { XN_STREAM_ALIGNMENT = 16 };

typedef struct xn_stream_block {
    void *buffer;
    uint8_t *memory;
    size_t size, used, submitted;
    uint64_t last_use, last_frame;
    bool taken;
} xn_stream_block;

typedef struct xn_stream {
    XN_ARRAY(xn_stream_block *) blocks;
    XN_ARRAY(xn_buffer_range) written;
    xn_stream_block *current; /* where xn_stream_allocate goes on */
} xn_stream;

typedef struct xn_stream_piece {
    xn_stream_block *block;
    xn_buffer_range range;
    void *memory; /* slow to read on some renderers */
} xn_stream_piece;

/* Memory for the commands of the submission being recorded. `alignment` may be any number. */
xn_result xn_stream_allocate(xn_device *device, size_t size, size_t alignment, xn_stream_piece *piece);
xn_result xn_stream_copy(xn_device *device, const void *data, size_t size, size_t alignment,
                         xn_buffer_range *range);

/* Lends the free end of a block, at least `size` bytes from `used` on. It stays the borrower's across
 * submissions, until the borrower clears `taken`. */
xn_result xn_stream_take(xn_device *device, size_t size, xn_stream_block **block);

/* Notes that the submission being recorded reads the block up to `end`. */
void xn_stream_use(xn_device *device, xn_stream_block *block, size_t end);

/* Lists what is new since the last submission in `written`. */
void xn_stream_collect_writes(xn_device *device);

/* Empties the blocks whose submissions were waited for, and frees those that have long been idle. So a steady
 * frame needs the same blocks however fast the GPU is. */
void xn_stream_recycle(xn_device *device);

void xn_stream_free(xn_device *device);

#endif

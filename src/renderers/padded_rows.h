/* Rows of bytes as an API lays them out, where the contract's are tightly packed. */
#ifndef XN_RENDERERS_PADDED_ROWS_H
#define XN_RENDERERS_PADDED_ROWS_H

#include "base/common.h"
#include <string.h>

typedef struct xn_padded_rows {
    uint8_t *first;
    size_t size, pitch;        /* of a row, without and with its padding */
    size_t count, slice_pitch; /* the rows in a slice, and the bytes from one slice to the next */
} xn_padded_rows;

/* `row` counts through all the slices. */
static inline uint8_t *xn_padded_row(xn_padded_rows rows, size_t row) {
    return rows.first + row / rows.count * rows.slice_pitch + row % rows.count * rows.pitch;
}

/* `offset` and `size` are in packed bytes. */
static inline void xn_read_padded_rows(xn_padded_rows rows, size_t offset, size_t size, void *packed) {
    for (size_t done = 0, part; done < size; done += part) {
        size_t column = (offset + done) % rows.size;
        part = XN_MIN(size - done, rows.size - column);
        memcpy((uint8_t *)packed + done, xn_padded_row(rows, (offset + done) / rows.size) + column, part);
    }
}

static inline void xn_write_padded_rows(xn_padded_rows rows, size_t size, const void *packed) {
    for (size_t row = 0; row < size / rows.size; row++)
        memcpy(xn_padded_row(rows, row), (const uint8_t *)packed + row * rows.size, rows.size);
}

#endif

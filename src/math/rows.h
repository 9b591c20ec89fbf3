/* Matrix rows as vectors, for the code that runs for every draw. */
#ifndef XN_MATH_ROWS_H
#define XN_MATH_ROWS_H

#include <string.h>
#include <xenna/types.h>

typedef float xn_row __attribute__((vector_size(16)));

static inline xn_row xn_load_row(const float floats[4]) {
    xn_row row;
    memcpy(&row, floats, sizeof row);
    return row;
}

static inline void xn_store_row(float floats[4], xn_row row) { memcpy(floats, &row, sizeof row); }

static inline void xn_multiply_into(xn_matrix *product, const xn_matrix *a, const xn_matrix *b) {
    const xn_row rows[] = {xn_load_row(b->m[0]), xn_load_row(b->m[1]), xn_load_row(b->m[2]),
                           xn_load_row(b->m[3])};
    for (int i = 0; i < 4; i++)
        xn_store_row(product->m[i], a->m[i][0] * rows[0] + a->m[i][1] * rows[1] + a->m[i][2] * rows[2] +
                                        a->m[i][3] * rows[3]);
}

#endif

/* Matrix algebra, and transforming vectors. */
#include "math/rows.h"
#include <xenna/matrix.h>

xn_matrix xn_matrix_multiply(xn_matrix a, xn_matrix b) {
    xn_matrix product;
    xn_multiply_into(&product, &a, &b);
    return product;
}

xn_matrix xn_matrix_transpose(xn_matrix matrix) {
    xn_matrix transposed;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) transposed.m[i][j] = matrix.m[j][i];
    return transposed;
}

/* In double precision, as a projection's terms nearly cancel. */
static inline double cofactor(const xn_matrix *matrix, int row, int column) {
    const float *a = matrix->m[(row + 1) & 3], *b = matrix->m[(row + 2) & 3], *c = matrix->m[(row + 3) & 3];
    int x = (column + 1) & 3, y = (column + 2) & 3, z = (column + 3) & 3;
    double minor = a[x] * ((double)b[y] * c[z] - (double)b[z] * c[y]) +
                   a[y] * ((double)b[z] * c[x] - (double)b[x] * c[z]) +
                   a[z] * ((double)b[x] * c[y] - (double)b[y] * c[x]);
    return (row + column) & 1 ? -minor : minor;
}

static double determinant(const xn_matrix *matrix) {
    double sum = 0;
#pragma GCC unroll 4
    for (int j = 0; j < 4; j++) sum += matrix->m[0][j] * cofactor(matrix, 0, j);
    return sum;
}

float xn_matrix_determinant(xn_matrix matrix) { return (float)determinant(&matrix); }

xn_matrix xn_matrix_invert(xn_matrix matrix) {
    double scale = 1 / determinant(&matrix);
    xn_matrix inverse;
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) inverse.m[i / 4][i % 4] = (float)(cofactor(&matrix, i % 4, i / 4) * scale);
    return inverse;
}

bool xn_matrix_equal(xn_matrix a, xn_matrix b) {
    bool equal = true;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) equal &= a.m[i][j] == b.m[i][j];
    return equal;
}

xn_matrix xn_matrix_add(xn_matrix a, xn_matrix b) {
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) a.m[i][j] += b.m[i][j];
    return a;
}

xn_matrix xn_matrix_subtract(xn_matrix a, xn_matrix b) {
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) a.m[i][j] -= b.m[i][j];
    return a;
}

xn_matrix xn_matrix_multiply_scalar(xn_matrix matrix, float factor) {
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) matrix.m[i][j] *= factor;
    return matrix;
}

xn_matrix xn_matrix_lerp(xn_matrix a, xn_matrix b, float amount) {
    return xn_matrix_add(a, xn_matrix_multiply_scalar(xn_matrix_subtract(b, a), amount));
}

static xn_vec3 xyz(const float *row) { return (xn_vec3){row[0], row[1], row[2]}; }

xn_vec3 xn_matrix_get_right(xn_matrix matrix) { return xyz(matrix.m[0]); }

xn_vec3 xn_matrix_get_up(xn_matrix matrix) { return xyz(matrix.m[1]); }

xn_vec3 xn_matrix_get_forward(xn_matrix matrix) { return xn_vec3_negate(xyz(matrix.m[2])); }

xn_vec3 xn_matrix_get_translation(xn_matrix matrix) { return xyz(matrix.m[3]); }

xn_vec2 xn_vec2_transform_normal(xn_vec2 normal, xn_matrix matrix) {
    return (xn_vec2){normal.x * matrix.m[0][0] + normal.y * matrix.m[1][0],
                     normal.x * matrix.m[0][1] + normal.y * matrix.m[1][1]};
}

xn_vec2 xn_vec2_transform(xn_vec2 position, xn_matrix matrix) {
    return xn_vec2_add(xn_vec2_transform_normal(position, matrix), (xn_vec2){matrix.m[3][0], matrix.m[3][1]});
}

xn_vec3 xn_vec3_transform_normal(xn_vec3 normal, xn_matrix matrix) {
    float out[3];
    for (int j = 0; j < 3; j++)
        out[j] = normal.x * matrix.m[0][j] + normal.y * matrix.m[1][j] + normal.z * matrix.m[2][j];
    return xyz(out);
}

xn_vec3 xn_vec3_transform(xn_vec3 position, xn_matrix matrix) {
    return xn_vec3_add(xn_vec3_transform_normal(position, matrix), xyz(matrix.m[3]));
}

xn_vec4 xn_vec4_transform(xn_vec4 v, xn_matrix matrix) {
    float out[4];
    for (int j = 0; j < 4; j++)
        out[j] = v.x * matrix.m[0][j] + v.y * matrix.m[1][j] + v.z * matrix.m[2][j] + v.w * matrix.m[3][j];
    return (xn_vec4){out[0], out[1], out[2], out[3]};
}

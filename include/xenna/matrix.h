/* XNA's Matrix. Vectors are rows, so xn_matrix_multiply(a, b) applies `a` first. */
#ifndef XENNA_MATRIX_H
#define XENNA_MATRIX_H

#include <xenna/states.h>
#include <xenna/vector.h>

XN_BEGIN_DECLS

/* Matrices that leave a point alone, move it, and scale it about the origin. */
XN_API xn_matrix xn_matrix_identity(void);
XN_API xn_matrix xn_matrix_translation(float x, float y, float z);
XN_API xn_matrix xn_matrix_scale(float x, float y, float z);

/* Counter-clockwise, looking from the axis's tip to the origin. `axis` has length 1. */
XN_API xn_matrix xn_matrix_rotation_x(float radians);
XN_API xn_matrix xn_matrix_rotation_y(float radians);
XN_API xn_matrix xn_matrix_rotation_z(float radians);
XN_API xn_matrix xn_matrix_from_axis_angle(xn_vec3 axis, float radians);

/* Rolls about z, then pitches about x, then yaws about y. */
XN_API xn_matrix xn_matrix_from_yaw_pitch_roll(float yaw, float pitch, float roll);

/* Places an object so that its -z points along `forward`. */
XN_API xn_matrix xn_matrix_world(xn_vec3 position, xn_vec3 forward, xn_vec3 up);

/* Place an object so that its -z points at the camera, freely or by turning about `axis` (of length 1)
 * alone. The forward directions may be NULL; they decide where the positions do not. */
XN_API xn_matrix xn_matrix_billboard(xn_vec3 position, xn_vec3 camera, xn_vec3 camera_up,
                                     const xn_vec3 *camera_forward);
XN_API xn_matrix xn_matrix_constrained_billboard(xn_vec3 position, xn_vec3 camera, xn_vec3 axis,
                                                 const xn_vec3 *camera_forward,
                                                 const xn_vec3 *object_forward);

/* A view matrix. */
XN_API xn_matrix xn_matrix_look_at(xn_vec3 camera, xn_vec3 target, xn_vec3 up);

/* Projections. The near and far planes are distances along -z, and map to depth 0 and 1. A perspective
 * one needs 0 < near_plane < far_plane, and a vertical field of view between 0 and pi: where XNA throws,
 * every element is NaN. */
XN_API xn_matrix xn_matrix_perspective_fov(float field_of_view, float aspect_ratio, float near_plane,
                                           float far_plane);
XN_API xn_matrix xn_matrix_perspective(float width, float height, float near_plane, float far_plane);
XN_API xn_matrix xn_matrix_perspective_off_center(float left, float right, float bottom, float top,
                                                  float near_plane, float far_plane);
XN_API xn_matrix xn_matrix_orthographic(float width, float height, float near_plane, float far_plane);
XN_API xn_matrix xn_matrix_orthographic_off_center(float left, float right, float bottom, float top,
                                                   float near_plane, float far_plane);

/* The product, which applies `a` and then `b`; the transpose; the determinant. */
XN_API xn_matrix xn_matrix_multiply(xn_matrix a, xn_matrix b);
XN_API xn_matrix xn_matrix_transpose(xn_matrix matrix);
XN_API float xn_matrix_determinant(xn_matrix matrix);

/* The inverse. A matrix whose determinant is 0 gives infinities and NaNs, as in XNA. */
XN_API xn_matrix xn_matrix_invert(xn_matrix matrix);

/* Element by element. */
XN_API bool xn_matrix_equal(xn_matrix a, xn_matrix b);
XN_API xn_matrix xn_matrix_add(xn_matrix a, xn_matrix b);
XN_API xn_matrix xn_matrix_subtract(xn_matrix a, xn_matrix b);
XN_API xn_matrix xn_matrix_multiply_scalar(xn_matrix matrix, float factor);
XN_API xn_matrix xn_matrix_lerp(xn_matrix a, xn_matrix b, float amount);

/* The first three rows, with forward as the third negated, and the fourth. */
XN_API xn_vec3 xn_matrix_get_right(xn_matrix matrix);
XN_API xn_vec3 xn_matrix_get_up(xn_matrix matrix);
XN_API xn_vec3 xn_matrix_get_forward(xn_matrix matrix);
XN_API xn_vec3 xn_matrix_get_translation(xn_matrix matrix);

/* A position gets the translation and a normal does not. Neither is divided by w. */
XN_API xn_vec2 xn_vec2_transform(xn_vec2 position, xn_matrix matrix);
XN_API xn_vec3 xn_vec3_transform(xn_vec3 position, xn_matrix matrix);
XN_API xn_vec4 xn_vec4_transform(xn_vec4 v, xn_matrix matrix);
XN_API xn_vec2 xn_vec2_transform_normal(xn_vec2 normal, xn_matrix matrix);
XN_API xn_vec3 xn_vec3_transform_normal(xn_vec3 normal, xn_matrix matrix);

/* From object space to (pixel x, pixel y, depth), and back. */
XN_API xn_vec3 xn_viewport_project(xn_viewport viewport, xn_vec3 position, xn_matrix projection,
                                   xn_matrix view, xn_matrix world);
XN_API xn_vec3 xn_viewport_unproject(xn_viewport viewport, xn_vec3 pixel, xn_matrix projection,
                                     xn_matrix view, xn_matrix world);

XN_END_DECLS

#endif

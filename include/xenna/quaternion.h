/* XNA's Quaternion. One that stands for a rotation has length 1. */
#ifndef XENNA_QUATERNION_H
#define XENNA_QUATERNION_H

#include <xenna/types.h>

XN_BEGIN_DECLS

typedef struct xn_quat {
    float x, y, z, w;
} xn_quat;

/* These turn as their namesakes in matrix.h do. The matrix must be a pure rotation. */
XN_API xn_quat xn_quat_identity(void);
XN_API xn_quat xn_quat_from_axis_angle(xn_vec3 axis, float radians);
XN_API xn_quat xn_quat_from_yaw_pitch_roll(float yaw, float pitch, float roll);
XN_API xn_quat xn_quat_from_matrix(xn_matrix rotation);
XN_API xn_matrix xn_matrix_from_quat(xn_quat rotation);

/* Multiplying applies `b` first. Concatenating applies `first` first, as multiplying matrices does. */
XN_API xn_quat xn_quat_multiply(xn_quat a, xn_quat b);
XN_API xn_quat xn_quat_concatenate(xn_quat first, xn_quat second);

/* As XNA's. Normalizing or inverting a quaternion of length 0 gives NaNs. */
XN_API float xn_quat_dot(xn_quat a, xn_quat b);
XN_API float xn_quat_length(xn_quat q);
XN_API xn_quat xn_quat_normalize(xn_quat q);
XN_API xn_quat xn_quat_conjugate(xn_quat q);
XN_API xn_quat xn_quat_inverse(xn_quat q);

/* Both take the shorter way round and give a rotation; slerp turns at a constant speed. */
XN_API xn_quat xn_quat_lerp(xn_quat a, xn_quat b, float amount);
XN_API xn_quat xn_quat_slerp(xn_quat a, xn_quat b, float amount);

/* XNA's Vector3.Transform by a quaternion. */
XN_API xn_vec3 xn_vec3_rotate(xn_vec3 v, xn_quat rotation);

/* Scales, then rotates, then translates. */
XN_API xn_matrix xn_matrix_compose(xn_vec3 scale, xn_quat rotation, xn_vec3 translation);

/* The reverse; any output may be NULL. A mirroring matrix gets its largest scale negated. One that
 * shears, or scales an axis to nothing, gives false and the identity rotation. */
XN_API bool xn_matrix_decompose(xn_matrix matrix, xn_vec3 *scale, xn_quat *rotation, xn_vec3 *translation);

XN_END_DECLS

#endif

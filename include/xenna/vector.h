/* XNA's MathHelper and its three vector types. matrix.h and quaternion.h transform them. */
#ifndef XENNA_VECTOR_H
#define XENNA_VECTOR_H

#include <xenna/types.h>

/* Single operations can be inlined, and the library exports them too. Compound ones stay in the library,
 * where the caller's compiler cannot fuse their steps and change the result. */
#if !defined(XN_MATH_INLINE) && defined(_WIN32)
#define XN_MATH_INLINE inline /* with dllexport, every file would define them */
#elif !defined(XN_MATH_INLINE)
#define XN_MATH_INLINE XN_API inline
#endif

XN_BEGIN_DECLS

#define XN_PI 3.14159265358979f
#define XN_TWO_PI 6.28318530717959f
#define XN_PI_OVER_2 1.57079632679490f
#define XN_PI_OVER_4 0.785398163397448f

/* Forward is -z. */
static const xn_vec3 XN_VEC3_RIGHT = {1, 0, 0}, XN_VEC3_LEFT = {-1, 0, 0};
static const xn_vec3 XN_VEC3_UP = {0, 1, 0}, XN_VEC3_DOWN = {0, -1, 0};
static const xn_vec3 XN_VEC3_BACKWARD = {0, 0, 1}, XN_VEC3_FORWARD = {0, 0, -1};

/* Angles, and a value held between two bounds. */
XN_API float xn_to_radians(float degrees);
XN_API float xn_to_degrees(float radians);
XN_API float xn_wrap_angle(float radians); /* into (-pi, pi] */
XN_API float xn_clamp(float value, float low, float high);

/* From `a` at amount 0 to `b` at amount 1. Only smooth step clamps the amount. */
XN_API float xn_lerp(float a, float b, float amount);
XN_API float xn_smooth_step(float a, float b, float amount);
XN_API float xn_hermite(float a, float tangent_a, float b, float tangent_b, float amount);

/* From `b` to `c`, on the curve through all four. */
XN_API float xn_catmull_rom(float a, float b, float c, float d, float amount);

/* a + amount_b * (b - a) + amount_c * (c - a). */
XN_API float xn_barycentric(float a, float b, float c, float amount_b, float amount_c);

/* Vector2. Multiply, divide, min, max and clamp work component by component. */
XN_MATH_INLINE xn_vec2 xn_vec2_add(xn_vec2 a, xn_vec2 b) {
    xn_vec2 result = {a.x + b.x, a.y + b.y};
    return result;
}
XN_MATH_INLINE xn_vec2 xn_vec2_subtract(xn_vec2 a, xn_vec2 b) {
    xn_vec2 result = {a.x - b.x, a.y - b.y};
    return result;
}
XN_MATH_INLINE xn_vec2 xn_vec2_multiply(xn_vec2 a, xn_vec2 b) {
    xn_vec2 result = {a.x * b.x, a.y * b.y};
    return result;
}
XN_MATH_INLINE xn_vec2 xn_vec2_divide(xn_vec2 a, xn_vec2 b) {
    xn_vec2 result = {a.x / b.x, a.y / b.y};
    return result;
}
XN_MATH_INLINE xn_vec2 xn_vec2_scale(xn_vec2 v, float scale) {
    xn_vec2 result = {v.x * scale, v.y * scale};
    return result;
}
XN_MATH_INLINE xn_vec2 xn_vec2_negate(xn_vec2 v) {
    xn_vec2 result = {-v.x, -v.y};
    return result;
}
XN_API bool xn_vec2_equal(xn_vec2 a, xn_vec2 b);
XN_API float xn_vec2_dot(xn_vec2 a, xn_vec2 b);
XN_API float xn_vec2_length(xn_vec2 v);
XN_API float xn_vec2_length_squared(xn_vec2 v);
XN_API float xn_vec2_distance(xn_vec2 a, xn_vec2 b);
XN_API float xn_vec2_distance_squared(xn_vec2 a, xn_vec2 b);
XN_API xn_vec2 xn_vec2_normalize(xn_vec2 v); /* a zero vector gives NaNs, as in XNA */
XN_API xn_vec2 xn_vec2_min(xn_vec2 a, xn_vec2 b);
XN_API xn_vec2 xn_vec2_max(xn_vec2 a, xn_vec2 b);
XN_API xn_vec2 xn_vec2_clamp(xn_vec2 v, xn_vec2 low, xn_vec2 high);
XN_API xn_vec2 xn_vec2_lerp(xn_vec2 a, xn_vec2 b, float amount);
XN_API xn_vec2 xn_vec2_smooth_step(xn_vec2 a, xn_vec2 b, float amount);
XN_API xn_vec2 xn_vec2_barycentric(xn_vec2 a, xn_vec2 b, xn_vec2 c, float amount_b, float amount_c);
XN_API xn_vec2 xn_vec2_catmull_rom(xn_vec2 a, xn_vec2 b, xn_vec2 c, xn_vec2 d, float amount);
XN_API xn_vec2 xn_vec2_hermite(xn_vec2 a, xn_vec2 tangent_a, xn_vec2 b, xn_vec2 tangent_b, float amount);
XN_API xn_vec2 xn_vec2_reflect(xn_vec2 v, xn_vec2 normal);
XN_API xn_vec2 xn_vec2_from_angle(float radians); /* (cos, sin) */

/* Vector3. Multiply, divide, min, max and clamp work component by component. */
XN_MATH_INLINE xn_vec3 xn_vec3_add(xn_vec3 a, xn_vec3 b) {
    xn_vec3 result = {a.x + b.x, a.y + b.y, a.z + b.z};
    return result;
}
XN_MATH_INLINE xn_vec3 xn_vec3_subtract(xn_vec3 a, xn_vec3 b) {
    xn_vec3 result = {a.x - b.x, a.y - b.y, a.z - b.z};
    return result;
}
XN_MATH_INLINE xn_vec3 xn_vec3_multiply(xn_vec3 a, xn_vec3 b) {
    xn_vec3 result = {a.x * b.x, a.y * b.y, a.z * b.z};
    return result;
}
XN_MATH_INLINE xn_vec3 xn_vec3_divide(xn_vec3 a, xn_vec3 b) {
    xn_vec3 result = {a.x / b.x, a.y / b.y, a.z / b.z};
    return result;
}
XN_MATH_INLINE xn_vec3 xn_vec3_scale(xn_vec3 v, float scale) {
    xn_vec3 result = {v.x * scale, v.y * scale, v.z * scale};
    return result;
}
XN_MATH_INLINE xn_vec3 xn_vec3_negate(xn_vec3 v) {
    xn_vec3 result = {-v.x, -v.y, -v.z};
    return result;
}
XN_API bool xn_vec3_equal(xn_vec3 a, xn_vec3 b);
XN_API float xn_vec3_dot(xn_vec3 a, xn_vec3 b);
XN_API float xn_vec3_length(xn_vec3 v);
XN_API float xn_vec3_length_squared(xn_vec3 v);
XN_API float xn_vec3_distance(xn_vec3 a, xn_vec3 b);
XN_API float xn_vec3_distance_squared(xn_vec3 a, xn_vec3 b);
XN_API xn_vec3 xn_vec3_normalize(xn_vec3 v); /* a zero vector gives NaNs, as in XNA */
XN_API xn_vec3 xn_vec3_min(xn_vec3 a, xn_vec3 b);
XN_API xn_vec3 xn_vec3_max(xn_vec3 a, xn_vec3 b);
XN_API xn_vec3 xn_vec3_clamp(xn_vec3 v, xn_vec3 low, xn_vec3 high);
XN_API xn_vec3 xn_vec3_lerp(xn_vec3 a, xn_vec3 b, float amount);
XN_API xn_vec3 xn_vec3_smooth_step(xn_vec3 a, xn_vec3 b, float amount);
XN_API xn_vec3 xn_vec3_barycentric(xn_vec3 a, xn_vec3 b, xn_vec3 c, float amount_b, float amount_c);
XN_API xn_vec3 xn_vec3_catmull_rom(xn_vec3 a, xn_vec3 b, xn_vec3 c, xn_vec3 d, float amount);
XN_API xn_vec3 xn_vec3_hermite(xn_vec3 a, xn_vec3 tangent_a, xn_vec3 b, xn_vec3 tangent_b, float amount);
XN_API xn_vec3 xn_vec3_reflect(xn_vec3 v, xn_vec3 normal);
XN_API xn_vec3 xn_vec3_cross(xn_vec3 a, xn_vec3 b);

/* Vector4. Multiply, divide, min, max and clamp work component by component. */
XN_MATH_INLINE xn_vec4 xn_vec4_add(xn_vec4 a, xn_vec4 b) {
    xn_vec4 result = {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
    return result;
}
XN_MATH_INLINE xn_vec4 xn_vec4_subtract(xn_vec4 a, xn_vec4 b) {
    xn_vec4 result = {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
    return result;
}
XN_MATH_INLINE xn_vec4 xn_vec4_multiply(xn_vec4 a, xn_vec4 b) {
    xn_vec4 result = {a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
    return result;
}
XN_MATH_INLINE xn_vec4 xn_vec4_divide(xn_vec4 a, xn_vec4 b) {
    xn_vec4 result = {a.x / b.x, a.y / b.y, a.z / b.z, a.w / b.w};
    return result;
}
XN_MATH_INLINE xn_vec4 xn_vec4_scale(xn_vec4 v, float scale) {
    xn_vec4 result = {v.x * scale, v.y * scale, v.z * scale, v.w * scale};
    return result;
}
XN_MATH_INLINE xn_vec4 xn_vec4_negate(xn_vec4 v) {
    xn_vec4 result = {-v.x, -v.y, -v.z, -v.w};
    return result;
}
XN_API bool xn_vec4_equal(xn_vec4 a, xn_vec4 b);
XN_API float xn_vec4_dot(xn_vec4 a, xn_vec4 b);
XN_API float xn_vec4_length(xn_vec4 v);
XN_API float xn_vec4_length_squared(xn_vec4 v);
XN_API float xn_vec4_distance(xn_vec4 a, xn_vec4 b);
XN_API float xn_vec4_distance_squared(xn_vec4 a, xn_vec4 b);
XN_API xn_vec4 xn_vec4_normalize(xn_vec4 v); /* a zero vector gives NaNs, as in XNA */
XN_API xn_vec4 xn_vec4_min(xn_vec4 a, xn_vec4 b);
XN_API xn_vec4 xn_vec4_max(xn_vec4 a, xn_vec4 b);
XN_API xn_vec4 xn_vec4_clamp(xn_vec4 v, xn_vec4 low, xn_vec4 high);
XN_API xn_vec4 xn_vec4_lerp(xn_vec4 a, xn_vec4 b, float amount);
XN_API xn_vec4 xn_vec4_smooth_step(xn_vec4 a, xn_vec4 b, float amount);
XN_API xn_vec4 xn_vec4_barycentric(xn_vec4 a, xn_vec4 b, xn_vec4 c, float amount_b, float amount_c);
XN_API xn_vec4 xn_vec4_catmull_rom(xn_vec4 a, xn_vec4 b, xn_vec4 c, xn_vec4 d, float amount);
XN_API xn_vec4 xn_vec4_hermite(xn_vec4 a, xn_vec4 tangent_a, xn_vec4 b, xn_vec4 tangent_b, float amount);

XN_END_DECLS

#endif

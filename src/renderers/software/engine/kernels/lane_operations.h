/* What each lane operation computes. Kernels, scalar code and constant folding all come from here. */
#ifndef XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_LANE_OPERATIONS_H
#define XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_LANE_OPERATIONS_H

#include "renderers/software/engine/kernels/elementary.h"
#include "renderers/software/half_lanes.h"

/* Doubles hold every quotient of 32-bit numbers closely enough to truncate. */
XN_INLINE xn_u32 xn_divide_unsigned(xn_u32 a, xn_u32 b) {
    typedef double wide __attribute__((vector_size(XN_WIDTH * 8)));
    xn_u32 by_zero = (xn_u32)(b == 0);
    wide quotient = __builtin_convertvector(a, wide) / __builtin_convertvector(b | by_zero, wide);
    return __builtin_convertvector(quotient, xn_u32) | by_zero;
}

XN_INLINE xn_u32 xn_negate_where(xn_u32 value, xn_i32 mask) { return (value ^ (xn_u32)mask) - (xn_u32)mask; }

XN_INLINE xn_u32 xn_divide_signed(xn_i32 a, xn_i32 b) {
    xn_u32 size = xn_divide_unsigned(xn_negate_where((xn_u32)a, a < 0), xn_negate_where((xn_u32)b, b < 0));
    return xn_negate_where(size, (a ^ b) < 0) | (xn_u32)(b == 0);
}

XN_INLINE xn_i32 xn_to_int_saturated(xn_f32 x) {
    xn_i32 whole = xn_truncate(xn_clamp_f32(x, xn_splat_f32(-0x1p31f), xn_splat_f32(0x1.fffffep30f)));
    return xn_select_i32(x >= 0x1p31f, xn_splat_i32(INT32_MAX), whole & (x < 0x1p31f));
}

XN_INLINE xn_u32 xn_to_uint_saturated(xn_f32 x) {
    xn_i32 high = x >= 0x1p31f;
    xn_f32 low = xn_max_f32(xn_select_f32(high, x - 0x1p31f, x), xn_splat_f32(0));
    return (xn_u32)(xn_to_int_saturated(low) | (high & INT32_MIN));
}

XN_INLINE xn_f32 xn_dot(const xn_f32 *a, const xn_f32 *b, int count) {
    xn_f32 sum = a[0] * b[0];
#pragma GCC unroll 4
    for (int i = 1; i < count; i++) sum = xn_fma(a[i], b[i], sum);
    return sum;
}

XN_INLINE xn_f32 xn_smooth(xn_f32 t) { return t * t * xn_fma(t, xn_splat_f32(-2), xn_splat_f32(3)); }

#define XN_DEFINE_OPERATION(name, type, ...)                                                                 \
    XN_INLINE xn_f32 xn_compute_##name(const xn_f32 *x) {                                                    \
        __attribute__((unused)) type a = (type)x[0], b = (type)x[1], c = (type)x[2];                         \
        return (xn_f32)(__VA_ARGS__);                                                                        \
    }

/* clang-format off */
XN_DEFINE_OPERATION(ADD, xn_f32, a + b)
XN_DEFINE_OPERATION(SUB, xn_f32, a - b)
XN_DEFINE_OPERATION(MUL, xn_f32, a * b)
XN_DEFINE_OPERATION(DIV, xn_f32, a / b)
XN_DEFINE_OPERATION(FMA, xn_f32, xn_fma(a, b, c))
XN_DEFINE_OPERATION(FMS, xn_f32, xn_fma(a, b, -c))
XN_DEFINE_OPERATION(FNMA, xn_f32, xn_fma(-a, b, c))
XN_DEFINE_OPERATION(DOT2, xn_f32, xn_dot(x, x + 2, 2))
XN_DEFINE_OPERATION(DOT3, xn_f32, xn_dot(x, x + 3, 3))
XN_DEFINE_OPERATION(DOT4, xn_f32, xn_dot(x, x + 4, 4))
XN_DEFINE_OPERATION(MIN, xn_f32, xn_min_f32(a, b))
XN_DEFINE_OPERATION(MAX, xn_f32, xn_max_f32(a, b))
XN_DEFINE_OPERATION(CLAMP, xn_f32, xn_clamp_f32(a, b, c))
XN_DEFINE_OPERATION(STEP, xn_f32, xn_select_f32(b < a, xn_splat_f32(0), xn_splat_f32(1)))
XN_DEFINE_OPERATION(SMOOTH, xn_f32, xn_smooth(xn_saturate(a)))
XN_DEFINE_OPERATION(FLOOR, xn_f32, xn_floor(a))
XN_DEFINE_OPERATION(ROUND, xn_f32, xn_round(a))
XN_DEFINE_OPERATION(FRACT, xn_f32, xn_min_f32(xn_splat_f32(0x1.fffffep-1f), a - xn_floor(a)))
XN_DEFINE_OPERATION(SQRT, xn_f32, xn_sqrt(a))
XN_DEFINE_OPERATION(RSQRT, xn_f32, 1 / xn_sqrt(a))
XN_DEFINE_OPERATION(SIN, xn_f32, xn_sin(a))
XN_DEFINE_OPERATION(COS, xn_f32, xn_cos(a))
XN_DEFINE_OPERATION(ATAN2, xn_f32, xn_atan2(a, b))
XN_DEFINE_OPERATION(EXP2, xn_f32, xn_exp2(a))
XN_DEFINE_OPERATION(LOG2, xn_f32, xn_log2(a))
XN_DEFINE_OPERATION(POW, xn_f32, xn_pow(a, b))

XN_DEFINE_OPERATION(FEQ, xn_f32, a == b)
XN_DEFINE_OPERATION(FLT, xn_f32, a < b)
XN_DEFINE_OPERATION(FLE, xn_f32, a <= b)
XN_DEFINE_OPERATION(IEQ, xn_i32, a == b)
XN_DEFINE_OPERATION(ILT, xn_i32, a < b)
XN_DEFINE_OPERATION(ULT, xn_u32, a < b)
XN_DEFINE_OPERATION(AND, xn_u32, a & b)
XN_DEFINE_OPERATION(OR, xn_u32, a | b)
XN_DEFINE_OPERATION(XOR, xn_u32, a ^ b)
XN_DEFINE_OPERATION(IADD, xn_u32, a + b)
XN_DEFINE_OPERATION(ISUB, xn_u32, a - b)
XN_DEFINE_OPERATION(IMUL, xn_u32, a * b)
XN_DEFINE_OPERATION(IDIV, xn_i32, xn_divide_signed(a, b))
XN_DEFINE_OPERATION(UDIV, xn_u32, xn_divide_unsigned(a, b))
XN_DEFINE_OPERATION(SHL, xn_u32, a << (b & 31))
XN_DEFINE_OPERATION(SHR, xn_u32, a >> (b & 31))
XN_DEFINE_OPERATION(SAR, xn_i32, a >> (b & 31))
XN_DEFINE_OPERATION(XOR_SHL, xn_u32, a ^ a << (b & 31))
XN_DEFINE_OPERATION(XOR_SHR, xn_u32, a ^ a >> (b & 31))
XN_DEFINE_OPERATION(IMIN, xn_i32, xn_min_i32(a, b))
XN_DEFINE_OPERATION(IMAX, xn_i32, xn_max_i32(a, b))
XN_DEFINE_OPERATION(UMIN, xn_u32, xn_select_i32(a < b, (xn_i32)a, (xn_i32)b))
XN_DEFINE_OPERATION(UMAX, xn_u32, xn_select_i32(a > b, (xn_i32)a, (xn_i32)b))
XN_DEFINE_OPERATION(FROM_INT, xn_i32, xn_to_f32(a))
XN_DEFINE_OPERATION(FROM_UINT, xn_u32, __builtin_convertvector(a, xn_f32))
XN_DEFINE_OPERATION(TO_INT, xn_f32, xn_to_int_saturated(a))
XN_DEFINE_OPERATION(TO_UINT, xn_f32, xn_to_uint_saturated(a))
XN_DEFINE_OPERATION(TO_HALF, xn_f32, xn_to_half(a))
XN_DEFINE_OPERATION(FROM_HALF, xn_u32, xn_from_half(a, false))
XN_DEFINE_OPERATION(SELECT, xn_i32, xn_select_i32(a, b, c))
XN_DEFINE_OPERATION(COPY, xn_u32, a)
/* clang-format on */

#endif

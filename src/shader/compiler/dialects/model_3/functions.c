/* The functions of GLSL.std.450. */
#include "shader/compiler/dialects/model_3/model_3.h"

static const float PI = 3.14159265f, LOG2_E = 1.44269504f;
static const xn_scalar zeros[4] = {0};

static xn_scalar root(xn_m3 *self, xn_scalar x) {
    return xn_m3_apply(self, XN_M3_RCP, xn_m3_apply(self, XN_M3_RSQ, x));
}
static xn_scalar exponential(xn_m3 *self, xn_scalar x) {
    return xn_m3_apply(self, XN_M3_EXP, xn_m3_scale(self, x, LOG2_E));
}

static xn_scalar affine(xn_m3 *self, xn_scalar x, float factor, float term) {
    return xn_m3_multiply_add(self, x, xn_m3_literal(factor), xn_m3_literal(term));
}

/* `sincos` takes angles from -pi to pi. */
static xn_scalar circular(xn_m3 *self, xn_m3_opcode opcode, xn_scalar angle) {
    xn_scalar turns = xn_m3_floor(self, affine(self, angle, 0.5f / PI, 0.5f));
    return xn_m3_apply(self, opcode, xn_m3_multiply_add(self, turns, xn_m3_literal(-2 * PI), angle));
}

static xn_scalar tangent(xn_m3 *self, xn_scalar angle) {
    xn_scalar sine = circular(self, XN_M3_SIN, angle);
    return xn_m3_divide(self, sine, circular(self, XN_M3_COS, angle));
}

/* From the first octant, by Hastings's polynomial, which is within 1e-5. */
static xn_scalar angle_of(xn_m3 *self, xn_scalar y, xn_scalar x) {
    static const float terms[] = {0.0208351f, -0.0851330f, 0.1801410f, -0.3302995f, 0.9998660f};
    xn_scalar up = xn_m3_abs(self, y), across = xn_m3_abs(self, x), lesser = xn_m3_min(self, up, across);
    xn_scalar slope =
        xn_m3_divide(self, lesser, xn_m3_max(self, xn_m3_max(self, up, across), xn_m3_literal(1e-37f)));
    xn_scalar square = xn_m3_multiply(self, slope, slope), angle = xn_m3_literal(0);
    for (size_t i = 0; i < XN_COUNT_OF(terms); i++)
        angle = xn_m3_multiply_add(self, angle, square, xn_m3_literal(terms[i]));
    angle = xn_m3_multiply(self, angle, slope);
    xn_scalar steep = affine(self, angle, -1, PI / 2);
    angle = xn_m3_by_sign(self, xn_m3_subtract(self, across, up), angle, steep);
    angle = xn_m3_by_sign(self, x, angle, affine(self, angle, -1, PI));
    return xn_m3_by_sign(self, y, angle, xn_m3_negate(angle));
}

/* Of a right triangle whose hypotenuse is 1. */
static xn_scalar other_side(xn_m3 *self, xn_scalar x) {
    return root(self, xn_m3_multiply_add(self, xn_m3_negate(x), x, xn_m3_literal(1)));
}

static xn_scalar hyperbolic(xn_m3 *self, xn_scalar x, float sign) {
    xn_scalar rising = xn_m3_scale(self, exponential(self, x), 0.5f);
    return xn_m3_multiply_add(self, exponential(self, xn_m3_negate(x)), xn_m3_literal(sign / 2), rising);
}

static xn_scalar hyperbolic_tangent(xn_m3 *self, xn_scalar x) {
    xn_scalar below = xn_m3_add(self, exponential(self, xn_m3_scale(self, x, 2)), xn_m3_literal(1));
    return affine(self, xn_m3_apply(self, XN_M3_RCP, below), -2, 1);
}

static xn_scalar round_to_even(xn_m3 *self, xn_scalar x) {
    xn_scalar half_up = xn_m3_floor(self, affine(self, x, 1, 0.5f));
    xn_scalar is_odd_tie =
        xn_m3_equal(self, xn_m3_apply(self, XN_M3_FRC, xn_m3_scale(self, x, 0.5f)), xn_m3_literal(0.25f));
    return xn_m3_subtract(self, half_up, is_odd_tie);
}

static xn_scalar sign_of(xn_m3 *self, xn_scalar x) {
    xn_scalar is_negative = xn_m3_less(self, x, xn_m3_literal(0));
    return xn_m3_subtract(self, xn_m3_less(self, xn_m3_literal(0), x), is_negative);
}

static xn_scalar clamp(xn_m3 *self, xn_scalar x, xn_scalar low, xn_scalar high) {
    if (xn_m3_is(low, 0) && xn_m3_is(high, 1) && !xn_m3_is_known(x))
        return xn_m3_apply(self, XN_M3_SATURATE, x);
    return xn_m3_min(self, xn_m3_max(self, x, low), high);
}

static xn_scalar mix(xn_m3 *self, xn_scalar a, xn_scalar b, xn_scalar t) {
    return xn_m3_multiply_add(self, b, t, xn_m3_multiply_add(self, xn_m3_negate(a), t, a));
}

static xn_scalar smooth_step(xn_m3 *self, xn_scalar low, xn_scalar high, xn_scalar x) {
    xn_scalar range = xn_m3_subtract(self, high, low);
    xn_scalar t = xn_m3_apply(self, XN_M3_SATURATE, xn_m3_divide(self, xn_m3_subtract(self, x, low), range));
    xn_scalar square = xn_m3_multiply(self, t, t);
    return xn_m3_multiply(self, square, affine(self, t, -2, 3));
}

static bool run_elementary(xn_m3 *self, uint32_t function, const xn_scalar *x, xn_scalar *result) {
    switch (function) {
    case GLSLstd450Sin: *result = circular(self, XN_M3_SIN, x[0]); break;
    case GLSLstd450Cos: *result = circular(self, XN_M3_COS, x[0]); break;
    case GLSLstd450Tan: *result = tangent(self, x[0]); break;
    case GLSLstd450Asin: *result = angle_of(self, x[0], other_side(self, x[0])); break;
    case GLSLstd450Acos: *result = angle_of(self, other_side(self, x[0]), x[0]); break;
    case GLSLstd450Atan: *result = angle_of(self, x[0], xn_m3_literal(1)); break;
    case GLSLstd450Atan2: *result = angle_of(self, x[0], x[1]); break;
    case GLSLstd450Sinh: *result = hyperbolic(self, x[0], -1); break;
    case GLSLstd450Cosh: *result = hyperbolic(self, x[0], 1); break;
    case GLSLstd450Tanh: *result = hyperbolic_tangent(self, x[0]); break;
    case GLSLstd450Pow:
        *result = xn_m3_compute(self, (xn_m3_instruction){XN_M3_POW, .sources = {x[0], x[1]}});
        break;
    case GLSLstd450Exp: *result = exponential(self, x[0]); break;
    case GLSLstd450Exp2: *result = xn_m3_apply(self, XN_M3_EXP, x[0]); break;
    case GLSLstd450Log: *result = xn_m3_scale(self, xn_m3_apply(self, XN_M3_LOG, x[0]), 1 / LOG2_E); break;
    case GLSLstd450Log2: *result = xn_m3_apply(self, XN_M3_LOG, x[0]); break;
    case GLSLstd450Sqrt: *result = root(self, x[0]); break;
    case GLSLstd450InverseSqrt: *result = xn_m3_apply(self, XN_M3_RSQ, x[0]); break;
    case GLSLstd450Ldexp: *result = xn_m3_multiply(self, x[0], xn_m3_apply(self, XN_M3_EXP, x[1])); break;
    default: return false;
    }
    return true;
}

static bool run_on_component(xn_m3 *self, uint32_t function, const xn_scalar *x, xn_scalar *result) {
    switch (function) {
    case GLSLstd450Round:
    case GLSLstd450RoundEven: *result = round_to_even(self, x[0]); break;
    case GLSLstd450Trunc: *result = xn_m3_truncate(self, x[0]); break;
    case GLSLstd450Floor: *result = xn_m3_floor(self, x[0]); break;
    case GLSLstd450Ceil: *result = xn_m3_negate(xn_m3_floor(self, xn_m3_negate(x[0]))); break;
    case GLSLstd450Fract: *result = xn_m3_apply(self, XN_M3_FRC, x[0]); break;
    case GLSLstd450FAbs:
    case GLSLstd450SAbs: *result = xn_m3_abs(self, x[0]); break;
    case GLSLstd450FSign:
    case GLSLstd450SSign: *result = sign_of(self, x[0]); break;
    case GLSLstd450Radians: *result = xn_m3_scale(self, x[0], PI / 180); break;
    case GLSLstd450Degrees: *result = xn_m3_scale(self, x[0], 180 / PI); break;
    case GLSLstd450FMin:
    case GLSLstd450SMin:
    case GLSLstd450UMin:
    case GLSLstd450NMin: *result = xn_m3_min(self, x[0], x[1]); break;
    case GLSLstd450FMax:
    case GLSLstd450SMax:
    case GLSLstd450UMax:
    case GLSLstd450NMax: *result = xn_m3_max(self, x[0], x[1]); break;
    case GLSLstd450FClamp:
    case GLSLstd450SClamp:
    case GLSLstd450UClamp:
    case GLSLstd450NClamp: *result = clamp(self, x[0], x[1], x[2]); break;
    case GLSLstd450FMix: *result = mix(self, x[0], x[1], x[2]); break;
    case GLSLstd450Step: *result = xn_m3_at_least(self, x[1], x[0]); break;
    case GLSLstd450SmoothStep: *result = smooth_step(self, x[0], x[1], x[2]); break;
    case GLSLstd450Fma: *result = xn_m3_multiply_add(self, x[0], x[1], x[2]); break;
    default: return run_elementary(self, function, x, result);
    }
    return true;
}

/* a * factor + b */
static void add_scaled(xn_m3 *self, const xn_scalar *a, xn_scalar factor, const xn_scalar *b, uint32_t count,
                       xn_scalar *result) {
    for (uint32_t i = 0; i < count; i++) result[i] = xn_m3_multiply_add(self, a[i], factor, b[i]);
}

static void refract(xn_m3 *self, const xn_scalar *ray, const xn_scalar *normal, xn_scalar ratio,
                    uint32_t count, xn_scalar *result) {
    xn_scalar cosine = xn_m3_dot(self, ray, 1, normal, count), square = xn_m3_multiply(self, ratio, ratio);
    xn_scalar k = xn_m3_multiply_add(
        self, square, xn_m3_multiply_add(self, cosine, cosine, xn_m3_literal(-1)), xn_m3_literal(1));
    xn_scalar inward = xn_m3_negate(xn_m3_multiply_add(self, ratio, cosine, root(self, k)));
    for (uint32_t i = 0; i < count; i++) {
        xn_scalar bent = xn_m3_multiply_add(self, normal[i], inward, xn_m3_multiply(self, ray[i], ratio));
        result[i] = xn_m3_by_sign(self, k, bent, xn_m3_literal(0));
    }
}

static bool run_on_vectors(xn_m3 *self, uint32_t function, const xn_scalar *const *v, uint32_t count,
                           xn_scalar *result) {
    xn_scalar apart[4];
    switch (function) {
    case GLSLstd450Length:
    case GLSLstd450Distance:
        add_scaled(self, v[1], xn_m3_literal(-1), v[0], count, apart);
        *result =
            count == 1 ? xn_m3_abs(self, apart[0]) : root(self, xn_m3_dot(self, apart, 1, apart, count));
        break;
    case GLSLstd450Normalize:
        add_scaled(self, v[0], xn_m3_apply(self, XN_M3_RSQ, xn_m3_dot(self, v[0], 1, v[0], count)), zeros,
                   count, result);
        break;
    case GLSLstd450Reflect:
        add_scaled(self, v[1], xn_m3_scale(self, xn_m3_dot(self, v[0], 1, v[1], count), -2), v[0], count,
                   result);
        break;
    case GLSLstd450Refract: refract(self, v[0], v[1], v[2][0], count, result); break;
    case GLSLstd450FaceForward:
        add_scaled(
            self, v[0],
            xn_m3_by_sign(self, xn_m3_dot(self, v[1], 1, v[2], count), xn_m3_literal(-1), xn_m3_literal(1)),
            zeros, count, result);
        break;
    case GLSLstd450Cross:
        for (uint32_t i = 0; i < 3; i++)
            result[i] =
                xn_m3_multiply_add(self, v[0][(i + 1) % 3], v[1][(i + 2) % 3],
                                   xn_m3_multiply(self, xn_m3_negate(v[0][(i + 2) % 3]), v[1][(i + 1) % 3]));
        break;
    default: return false;
    }
    return true;
}

bool xn_m3_run_function(xn_m3 *self, const xn_op *op, xn_scalar *result) {
    enum { FUNCTION = 3, FIRST, MOST_OPERANDS = 3 };
    if (op->code != SpvOpExtInst || op->count > FIRST + MOST_OPERANDS ||
        op->words[FUNCTION] == GLSLstd450Frexp ||
        xn_type_of(self->code, op->words[FIRST])->code == SpvOpTypePointer)
        return false;
    const xn_scalar *operands[MOST_OPERANDS] = {zeros, zeros, zeros};
    uint32_t count = xn_m3_size_of(self, op->words[FIRST]);
    for (uint32_t i = FIRST; i < op->count; i++) operands[i - FIRST] = xn_m3_value(self, op->words[i]);
    if (run_on_vectors(self, op->words[FUNCTION], operands, count, result)) return true;
    for (uint32_t i = 0; i < count; i++) {
        xn_scalar x[MOST_OPERANDS] = {0};
        for (uint32_t j = FIRST; j < op->count; j++)
            x[j - FIRST] = operands[j - FIRST][xn_m3_size_of(self, op->words[j]) == 1 ? 0 : i];
        if (!run_on_component(self, op->words[FUNCTION], x, &result[i])) return false;
    }
    return true;
}

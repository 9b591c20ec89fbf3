/* SPIR-V's operators. */
#include "shader/compiler/dialects/model_3/model_3.h"

#include <math.h>

/* Rounds toward zero. The half keeps a quotient off the whole numbers, where a reciprocal's error would tell.
 */
static xn_scalar quotient(xn_m3 *self, xn_scalar a, xn_scalar b) {
    xn_scalar above = xn_m3_add(self, xn_m3_abs(self, a), xn_m3_literal(0.5f));
    xn_scalar size = xn_m3_floor(self, xn_m3_divide(self, above, xn_m3_abs(self, b)));
    return xn_m3_by_sign(self, xn_m3_multiply(self, a, b), size, xn_m3_negate(size));
}

static xn_scalar rest_after(xn_m3 *self, xn_scalar a, xn_scalar b, xn_scalar times) {
    return xn_m3_multiply_add(self, xn_m3_negate(times), b, a);
}

static xn_scalar modulus(xn_m3 *self, xn_scalar a, xn_scalar b) {
    xn_scalar rest = rest_after(self, a, b, quotient(self, a, b));
    return xn_m3_by_sign(self, xn_m3_multiply(self, rest, b), rest, xn_m3_add(self, rest, b));
}

static float power_of_two(xn_m3 *self, xn_scalar bits) {
    if (!xn_m3_is_known(bits))
        xn_refuse(self->translation, "shader model 3 has no integers, so it shifts only by a constant");
    return ldexpf(1, (int)fminf(fabsf(bits.value), 31));
}

static xn_scalar low_bits(xn_m3 *self, xn_scalar x, int count) {
    float size = ldexpf(1, count);
    return count ? rest_after(self, x, xn_m3_literal(size), xn_m3_floor(self, xn_m3_scale(self, x, 1 / size)))
                 : xn_m3_literal(0);
}

/* Each run of ones in the constant keeps the difference of two remainders. */
static xn_scalar and_bits(xn_m3 *self, xn_scalar a, xn_scalar b) {
    if (!xn_m3_is_known(b) && xn_m3_is_known(a)) return and_bits(self, b, a);
    if (!xn_m3_is_known(b) || !(fabsf(b.value) <= 1 << 24))
        xn_refuse(
            self->translation,
            "shader model 3 has no integers, so &, | and ^ need a constant of up to 24 bits on one side");
    if (b.value < 0) return xn_m3_subtract(self, a, and_bits(self, a, xn_m3_literal(-1 - b.value)));
    xn_scalar sum = xn_m3_literal(0);
    for (uint32_t bits = (uint32_t)b.value; bits; bits &= bits + (bits & -bits)) {
        int first = __builtin_ctz(bits), end = __builtin_ctz(bits + (1u << first));
        xn_scalar below = low_bits(self, a, first);
        sum = xn_m3_add(self, sum, xn_m3_subtract(self, low_bits(self, a, end), below));
    }
    return sum;
}

static xn_scalar sum_less_common_bits(xn_m3 *self, xn_scalar a, xn_scalar b, float times) {
    xn_scalar sum = xn_m3_add(self, a, b);
    return xn_m3_multiply_add(self, and_bits(self, a, b), xn_m3_literal(-times), sum);
}

/* For a result that folds, where an integer would wrap or a float would round. */
static void check_integer(xn_m3 *self, double exact) {
    if (exact < INT32_MIN || exact > INT32_MAX || (float)exact != exact)
        xn_refuse(self->translation, "shader model 3 has no integers, and a float cannot stand for %.0f",
                  exact);
}

/* A factor this large is a hash's, which counts on wrapping, unless it only shifts. */
static void check_factor(xn_m3 *self, xn_scalar x) {
    enum { LARGEST = 1 << 16 };
    int exponent;
    if (xn_m3_is_known(x) && fabsf(x.value) > LARGEST && frexpf(fabsf(x.value), &exponent) != 0.5f)
        xn_refuse(self->translation,
                  "shader model 3 has no integers, and a product with %.0f would neither be exact nor wrap",
                  (double)x.value);
}

static xn_scalar integer_product(xn_m3 *self, xn_scalar a, xn_scalar b) {
    if (xn_m3_is_known(a) && xn_m3_is_known(b))
        check_integer(self, (double)a.value * b.value);
    else
        check_factor(self, xn_m3_is_known(a) ? a : b);
    return xn_m3_multiply(self, a, b);
}

static xn_scalar integer_sum(xn_m3 *self, xn_scalar a, xn_scalar b) {
    if (xn_m3_is_known(a) && xn_m3_is_known(b)) check_integer(self, (double)a.value + b.value);
    return xn_m3_add(self, a, b);
}

static xn_scalar derivative(xn_m3 *self, xn_m3_opcode opcode, xn_scalar x) {
    if (x.source != XN_M3_TEMPORARY && x.source != XN_M3_INPUT) return xn_m3_literal(0);
    return xn_m3_apply(self, opcode, x);
}

static xn_scalar change_across(xn_m3 *self, xn_scalar x) {
    xn_scalar across = xn_m3_abs(self, derivative(self, XN_M3_DSX, x));
    return xn_m3_add(self, across, xn_m3_abs(self, derivative(self, XN_M3_DSY, x)));
}

static bool run_unary(xn_m3 *self, SpvOp code, xn_scalar x, xn_scalar *result) {
    switch (code) {
    case SpvOpFNegate:
    case SpvOpSNegate: *result = xn_m3_negate(x); break;
    case SpvOpNot: *result = xn_m3_subtract(self, xn_m3_literal(-1), x); break;
    case SpvOpLogicalNot: *result = xn_m3_not(self, x); break;
    case SpvOpConvertFToS: *result = xn_m3_truncate(self, x); break;
    case SpvOpConvertFToU: *result = xn_m3_floor(self, xn_m3_max(self, x, xn_m3_literal(0))); break;
    case SpvOpIsNan:
        *result = xn_m3_not(self, xn_m3_at_least(self, xn_m3_abs(self, x), xn_m3_literal(0)));
        break;
    case SpvOpIsInf:
        *result = xn_m3_at_least(self, xn_m3_scale(self, xn_m3_abs(self, x), 0.5f), xn_m3_literal(0x1p127f));
        break;
    case SpvOpDPdx:
    case SpvOpDPdxCoarse:
    case SpvOpDPdxFine: *result = derivative(self, XN_M3_DSX, x); break;
    case SpvOpDPdy:
    case SpvOpDPdyCoarse:
    case SpvOpDPdyFine: *result = derivative(self, XN_M3_DSY, x); break;
    case SpvOpFwidth:
    case SpvOpFwidthCoarse:
    case SpvOpFwidthFine: *result = change_across(self, x); break;
    default: return false;
    }
    return true;
}

static bool run_comparison(xn_m3 *self, SpvOp code, xn_scalar a, xn_scalar b, xn_scalar *result) {
    switch (code) {
    case SpvOpLogicalEqual:
    case SpvOpIEqual:
    case SpvOpFOrdEqual:
    case SpvOpFUnordEqual: *result = xn_m3_equal(self, a, b); break;
    case SpvOpLogicalNotEqual:
    case SpvOpINotEqual:
    case SpvOpFOrdNotEqual:
    case SpvOpFUnordNotEqual: *result = xn_m3_not(self, xn_m3_equal(self, a, b)); break;
    case SpvOpULessThan:
    case SpvOpSLessThan:
    case SpvOpFOrdLessThan:
    case SpvOpFUnordLessThan: *result = xn_m3_less(self, a, b); break;
    case SpvOpUGreaterThan:
    case SpvOpSGreaterThan:
    case SpvOpFOrdGreaterThan:
    case SpvOpFUnordGreaterThan: *result = xn_m3_less(self, b, a); break;
    case SpvOpULessThanEqual:
    case SpvOpSLessThanEqual:
    case SpvOpFOrdLessThanEqual:
    case SpvOpFUnordLessThanEqual: *result = xn_m3_at_least(self, b, a); break;
    case SpvOpUGreaterThanEqual:
    case SpvOpSGreaterThanEqual:
    case SpvOpFOrdGreaterThanEqual:
    case SpvOpFUnordGreaterThanEqual: *result = xn_m3_at_least(self, a, b); break;
    default: return false;
    }
    return true;
}

static bool run_binary(xn_m3 *self, SpvOp code, xn_scalar a, xn_scalar b, xn_scalar *result) {
    switch (code) {
    case SpvOpIAdd: *result = integer_sum(self, a, b); break;
    case SpvOpISub: *result = integer_sum(self, a, xn_m3_negate(b)); break;
    case SpvOpIMul: *result = integer_product(self, a, b); break;
    case SpvOpFAdd: *result = xn_m3_add(self, a, b); break;
    case SpvOpFSub: *result = xn_m3_subtract(self, a, b); break;
    case SpvOpFMul:
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
    case SpvOpLogicalAnd: *result = xn_m3_multiply(self, a, b); break;
    case SpvOpLogicalOr: *result = xn_m3_max(self, a, b); break;
    case SpvOpFDiv: *result = xn_m3_divide(self, a, b); break;
    case SpvOpFRem: *result = rest_after(self, a, b, xn_m3_truncate(self, xn_m3_divide(self, a, b))); break;
    case SpvOpSDiv:
    case SpvOpUDiv: *result = quotient(self, a, b); break;
    case SpvOpUMod: *result = rest_after(self, a, b, quotient(self, a, b)); break;
    case SpvOpSMod: *result = modulus(self, a, b); break;
    case SpvOpShiftLeftLogical:
        *result = integer_product(self, a, xn_m3_literal(power_of_two(self, b)));
        break;
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        *result = xn_m3_floor(self, xn_m3_scale(self, a, 1 / power_of_two(self, b)));
        break;
    case SpvOpBitwiseAnd: *result = and_bits(self, a, b); break;
    case SpvOpBitwiseOr: *result = sum_less_common_bits(self, a, b, 1); break;
    case SpvOpBitwiseXor: *result = sum_less_common_bits(self, a, b, 2); break;
    default: return run_comparison(self, code, a, b, result);
    }
    return true;
}

/* A scalar operand counts for every component. */
static xn_scalar component(xn_m3 *self, uint32_t value, uint32_t i) {
    return xn_m3_value(self, value)[xn_m3_size_of(self, value) == 1 ? 0 : i];
}

/* A vector on the left is one row, and on the right one column. */
static void multiply_matrices(xn_m3 *self, const xn_op *op, xn_scalar *result, uint32_t size) {
    const xn_op *left = xn_type_of(self->code, op->words[2]);
    uint32_t inner = left->words[2], rows = xn_m3_size(self, left) / inner;
    for (uint32_t i = 0; i < size; i++)
        result[i] = xn_m3_dot(self, xn_m3_value(self, op->words[2]) + i % rows, rows,
                              xn_m3_value(self, op->words[3]) + (size_t)(i / rows) * inner, inner);
}

static xn_scalar reduce(xn_m3 *self, const xn_op *op) {
    const xn_scalar *truths = xn_m3_value(self, op->words[2]);
    xn_scalar result = truths[0];
    for (uint32_t i = 1; i < xn_m3_size_of(self, op->words[2]); i++)
        result = op->code == SpvOpAny ? xn_m3_max(self, result, truths[i])
                                      : xn_m3_multiply(self, result, truths[i]);
    return result;
}

static bool is_operator(SpvOp code) {
    return (code >= SpvOpConvertFToU && code <= SpvOpConvertFToS) ||
           (code >= SpvOpSNegate && code <= SpvOpNot) || (code >= SpvOpDPdx && code <= SpvOpFwidthCoarse);
}

bool xn_m3_run_arithmetic(xn_m3 *self, const xn_op *op, xn_scalar *result) {
    if (!is_operator(op->code)) return false;
    uint32_t size = xn_m3_size_of(self, op->words[1]);
    if (op->code == SpvOpDot || (op->code >= SpvOpVectorTimesMatrix && op->code <= SpvOpMatrixTimesMatrix)) {
        multiply_matrices(self, op, result, size);
        return true;
    }
    if (op->code == SpvOpAny || op->code == SpvOpAll) {
        *result = reduce(self, op);
        return true;
    }
    if (op->code >= SpvOpIAddCarry && op->code <= SpvOpSMulExtended) return false;
    for (uint32_t i = 0; i < size; i++) {
        xn_scalar x[3] = {0};
        for (uint32_t j = 2; j < op->count; j++) x[j - 2] = component(self, op->words[j], i);
        if (op->code == SpvOpSelect)
            result[i] = xn_m3_select(self, x[0], x[1], x[2]);
        else if (!run_unary(self, op->code, x[0], &result[i]) &&
                 !run_binary(self, op->code, x[0], x[1], &result[i]))
            return false;
    }
    return true;
}

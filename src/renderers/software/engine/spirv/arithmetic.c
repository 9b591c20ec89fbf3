/* SPIR-V's own operations on scalars and vectors. */
#include "renderers/software/engine/spirv/lowering.h"

static const xn_ref UNKNOWN = UINT32_MAX;

enum { SWAPPED = 1, NEGATED = 2 };

/* Those that are one operation. An unordered comparison is the negation of an ordered one. */
static const struct direct {
    SpvOp instruction;
    xn_operation op;
    int form;
} direct[] = {
    {SpvOpFAdd, XN_OP_ADD, 0},
    {SpvOpFSub, XN_OP_SUB, 0},
    {SpvOpFMul, XN_OP_MUL, 0},
    {SpvOpFDiv, XN_OP_DIV, 0},
    {SpvOpVectorTimesScalar, XN_OP_MUL, 0},
    {SpvOpMatrixTimesScalar, XN_OP_MUL, 0},
    {SpvOpIAdd, XN_OP_IADD, 0},
    {SpvOpISub, XN_OP_ISUB, 0},
    {SpvOpIMul, XN_OP_IMUL, 0},
    {SpvOpSDiv, XN_OP_IDIV, 0},
    {SpvOpUDiv, XN_OP_UDIV, 0},
    {SpvOpShiftLeftLogical, XN_OP_SHL, 0},
    {SpvOpShiftRightLogical, XN_OP_SHR, 0},
    {SpvOpShiftRightArithmetic, XN_OP_SAR, 0},
    {SpvOpBitwiseAnd, XN_OP_AND, 0},
    {SpvOpBitwiseOr, XN_OP_OR, 0},
    {SpvOpBitwiseXor, XN_OP_XOR, 0},
    {SpvOpLogicalAnd, XN_OP_AND, 0},
    {SpvOpLogicalOr, XN_OP_OR, 0},
    {SpvOpLogicalNotEqual, XN_OP_XOR, 0},
    {SpvOpLogicalEqual, XN_OP_XOR, NEGATED},
    {SpvOpNot, XN_OP_XOR, NEGATED},
    {SpvOpLogicalNot, XN_OP_XOR, NEGATED},
    {SpvOpSNegate, XN_OP_ISUB, SWAPPED},
    {SpvOpSelect, XN_OP_SELECT, 0},
    {SpvOpConvertFToS, XN_OP_TO_INT, 0},
    {SpvOpConvertFToU, XN_OP_TO_UINT, 0},
    {SpvOpConvertSToF, XN_OP_FROM_INT, 0},
    {SpvOpConvertUToF, XN_OP_FROM_UINT, 0},
    {SpvOpIEqual, XN_OP_IEQ, 0},
    {SpvOpINotEqual, XN_OP_IEQ, NEGATED},
    {SpvOpSLessThan, XN_OP_ILT, 0},
    {SpvOpSGreaterThan, XN_OP_ILT, SWAPPED},
    {SpvOpSGreaterThanEqual, XN_OP_ILT, NEGATED},
    {SpvOpSLessThanEqual, XN_OP_ILT, SWAPPED | NEGATED},
    {SpvOpULessThan, XN_OP_ULT, 0},
    {SpvOpUGreaterThan, XN_OP_ULT, SWAPPED},
    {SpvOpUGreaterThanEqual, XN_OP_ULT, NEGATED},
    {SpvOpULessThanEqual, XN_OP_ULT, SWAPPED | NEGATED},
    {SpvOpFOrdEqual, XN_OP_FEQ, 0},
    {SpvOpFUnordNotEqual, XN_OP_FEQ, NEGATED},
    {SpvOpFOrdLessThan, XN_OP_FLT, 0},
    {SpvOpFOrdGreaterThan, XN_OP_FLT, SWAPPED},
    {SpvOpFOrdLessThanEqual, XN_OP_FLE, 0},
    {SpvOpFOrdGreaterThanEqual, XN_OP_FLE, SWAPPED},
    {SpvOpFUnordGreaterThanEqual, XN_OP_FLT, NEGATED},
    {SpvOpFUnordLessThanEqual, XN_OP_FLT, SWAPPED | NEGATED},
    {SpvOpFUnordGreaterThan, XN_OP_FLE, NEGATED},
    {SpvOpFUnordLessThan, XN_OP_FLE, SWAPPED | NEGATED},
};

/* Operands that the instruction lacks are zero. */
static xn_ref apply_direct(xn_graph *graph, SpvOp instruction, const xn_ref *x) {
    for (const struct direct *row = direct; row < direct + XN_COUNT_OF(direct); row++) {
        if (row->instruction != instruction) continue;
        int swap = row->form & SWAPPED;
        xn_ref result = xn_ir_apply(graph, row->op, (xn_ref[XN_MAX_ARGUMENTS]){x[swap], x[!swap], x[2]});
        return row->form & NEGATED ? xn_ir_not(graph, result) : result;
    }
    return UNKNOWN;
}

xn_ref xn_lower_truncate(xn_graph *graph, xn_ref x) {
    xn_ref sign = XN_IR(graph, AND, x, xn_ir_bits(graph, 0x80000000));
    return XN_IR(graph, OR, XN_IR(graph, FLOOR, xn_ir_abs(graph, x)), sign);
}

static xn_ref remainder_of(xn_graph *graph, xn_ref a, xn_ref b, xn_ref quotient) {
    return XN_IR(graph, ISUB, a, XN_IR(graph, IMUL, quotient, b));
}

/* With the sign of the divisor. */
static xn_ref signed_modulo(xn_graph *graph, xn_ref a, xn_ref b) {
    xn_ref rest = remainder_of(graph, a, b, XN_IR(graph, IDIV, a, b));
    xn_ref signs_differ = XN_IR(graph, ILT, XN_IR(graph, XOR, rest, b), XN_IR_ZERO);
    xn_ref step = XN_IR(graph, SELECT, XN_IR(graph, IEQ, rest, XN_IR_ZERO), XN_IR_ZERO, b);
    return XN_IR(graph, IADD, rest, XN_IR(graph, AND, signs_differ, step));
}

/* Not fused: the product is rounded as the quotient was, so a multiple of `b` leaves nothing. */
static xn_ref float_remainder(xn_graph *graph, xn_ref a, xn_ref b, xn_ref whole) {
    graph->precise = true;
    return XN_IR(graph, SUB, a, XN_IR(graph, MUL, b, whole));
}

static xn_ref count_bits(xn_graph *graph, xn_ref x) {
    static const uint32_t masks[] = {0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff};
    for (uint32_t i = 0; i < XN_COUNT_OF(masks); i++) {
        xn_ref mask = xn_ir_bits(graph, masks[i]), high = XN_IR(graph, SHR, x, xn_ir_bits(graph, 1u << i));
        x = XN_IR(graph, IADD, XN_IR(graph, AND, x, mask), XN_IR(graph, AND, high, mask));
    }
    return x;
}

/* Moves the field to the top, and down again with `shift_down`. */
static xn_ref extract_field(xn_graph *graph, xn_operation shift_down, const xn_ref *x) {
    xn_ref spare = XN_IR(graph, ISUB, xn_ir_bits(graph, 32), x[2]);
    xn_ref top = XN_IR(graph, SHL, x[0], XN_IR(graph, ISUB, spare, x[1]));
    xn_ref field = xn_ir_apply(graph, shift_down, (xn_ref[XN_MAX_ARGUMENTS]){top, spare});
    return XN_IR(graph, SELECT, XN_IR(graph, IEQ, x[2], XN_IR_ZERO), XN_IR_ZERO, field);
}

/* Flips the bits in which the old field differs from the new. */
static xn_ref insert_field(xn_graph *graph, const xn_ref *x) {
    xn_ref changed = XN_IR(graph, XOR, XN_IR(graph, SHR, x[0], x[2]), x[1]);
    changed = extract_field(graph, XN_OP_SHR, (xn_ref[]){changed, XN_IR_ZERO, x[3]});
    return XN_IR(graph, XOR, x[0], XN_IR(graph, SHL, changed, x[2]));
}

/* Processors disagree on the bits of a computed NaN. */
static xn_ref bits_of_float(xn_graph *graph, xn_ref x) {
    xn_operation op = xn_ir_node(graph, x)->op;
    if (op == XN_OP_CONSTANT || op == XN_OP_INPUT || op == XN_OP_UNIFORM || op == XN_OP_UNIFORM_AT) return x;
    return XN_IR(graph, SELECT, XN_IR(graph, FEQ, x, x), x, xn_ir_bits(graph, 0x7fc00000));
}

static xn_ref derivative(xn_lowering *l, xn_ref x, bool down) {
    xn_ir_expect(l->graph, l->module.model == SpvExecutionModelFragment, "a vertex stage takes a derivative");
    return xn_ir_derivative(l->graph, x, down);
}

static xn_ref differs(xn_graph *graph, xn_ref a, xn_ref b) {
    return XN_IR(graph, OR, XN_IR(graph, FLT, a, b), XN_IR(graph, FLT, b, a));
}

static bool is_float(const xn_spv_type *type) {
    return (type->element ? type->element : type)->kind == SpvOpTypeFloat;
}

static xn_ref apply_composed(xn_lowering *l, const xn_ref *x) {
    xn_graph *graph = l->graph;
    xn_ref a = x[0], b = x[1];
    switch (xn_spv_op(l->words)) {
    case SpvOpFNegate: return xn_ir_negate(graph, a);
    case SpvOpFMod: return float_remainder(graph, a, b, XN_IR(graph, FLOOR, XN_IR(graph, DIV, a, b)));
    case SpvOpFRem: return float_remainder(graph, a, b, xn_lower_truncate(graph, XN_IR(graph, DIV, a, b)));
    case SpvOpUMod: return remainder_of(graph, a, b, XN_IR(graph, UDIV, a, b));
    case SpvOpSRem: return remainder_of(graph, a, b, XN_IR(graph, IDIV, a, b));
    case SpvOpSMod: return signed_modulo(graph, a, b);
    case SpvOpBitCount: return count_bits(graph, a);
    case SpvOpBitFieldInsert: return insert_field(graph, x);
    case SpvOpBitFieldUExtract: return extract_field(graph, XN_OP_SHR, x);
    case SpvOpBitFieldSExtract: return extract_field(graph, XN_OP_SAR, x);
    case SpvOpBitcast: return is_float(xn_lower_operand(l, 3).type) ? bits_of_float(graph, a) : a;
    case SpvOpIsNan: return xn_ir_not(graph, XN_IR(graph, FEQ, a, a));
    case SpvOpIsInf: return XN_IR(graph, IEQ, xn_ir_abs(graph, a), xn_ir_bits(graph, 0x7f800000));
    case SpvOpFOrdNotEqual: return differs(graph, a, b);
    case SpvOpFUnordEqual: return xn_ir_not(graph, differs(graph, a, b));
    case SpvOpDPdx:
    case SpvOpDPdxFine:
    case SpvOpDPdxCoarse: return derivative(l, a, false);
    case SpvOpDPdy:
    case SpvOpDPdyFine:
    case SpvOpDPdyCoarse: return derivative(l, a, true);
    case SpvOpFwidth:
    case SpvOpFwidthFine:
    case SpvOpFwidthCoarse: {
        xn_ref across = xn_ir_abs(graph, derivative(l, a, false));
        return XN_IR(graph, ADD, across, xn_ir_abs(graph, derivative(l, a, true)));
    }
    default: return UNKNOWN;
    }
}

static void reduce(xn_lowering *l, xn_value result) {
    xn_value a = xn_lower_operand(l, 3);
    xn_lower_expect_scalars(l, result, 1);
    if (xn_spv_op(l->words) == SpvOpDot) {
        xn_value b = xn_lower_operand(l, 4);
        xn_lower_expect_scalars(l, b, a.type->scalars);
        result.at[0] = xn_ir_dot(l->graph, a.at, b.at, a.type->scalars);
        return;
    }
    result.at[0] = a.at[0];
    for (uint32_t i = 1; i < a.type->scalars; i++)
        result.at[0] = xn_spv_op(l->words) == SpvOpAny ? XN_IR(l->graph, OR, result.at[0], a.at[i])
                                                       : XN_IR(l->graph, AND, result.at[0], a.at[i]);
}

bool xn_lower_arithmetic(xn_lowering *l, xn_value result) {
    SpvOp op = xn_spv_op(l->words);
    if (op == SpvOpDot || op == SpvOpAny || op == SpvOpAll) return reduce(l, result), true;
    /* In this range, every operand is a value. */
    if (op < SpvOpConvertFToU || op > SpvOpFwidthCoarse) return false;
    if (op > SpvOpMatrixTimesScalar && op <= SpvOpOuterProduct) return false;
    xn_value operands[4];
    uint32_t count = XN_MIN(xn_spv_length(l->words) - 3, XN_COUNT_OF(operands));
    for (uint32_t k = 0; k < count; k++) operands[k] = xn_lower_operand(l, 3 + k);
    for (uint32_t i = 0; i < result.type->scalars; i++) {
        xn_ref x[XN_COUNT_OF(operands)] = {0};
        for (uint32_t k = 0; k < count; k++) x[k] = xn_lower_component(l, operands[k], i);
        xn_ref value = apply_direct(l->graph, op, x);
        if (value == UNKNOWN && (value = apply_composed(l, x)) == UNKNOWN) return false;
        result.at[i] = value;
    }
    return true;
}

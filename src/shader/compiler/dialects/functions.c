/* Rewrites the built-in functions that some compilers lack. */
#include "shader/compiler/dialects/dialects.h"

static uint32_t expand_modf(xn_place at) {
    const uint32_t *words = at.before->words;
    uint32_t value = words[4], type = xn_type_of(at.code, value)->words[0];
    uint32_t whole = XN_CALL(at, Trunc, type, value);
    if (words[3] == GLSLstd450Modf)
        xn_spirv_insert(at.code, at.before, SpvOpStore, XN_WORDS(words[5], whole));
    uint32_t rest = XN_EMIT(at, FSub, type, value, whole);
    return words[3] == GLSLstd450Modf ? rest : XN_EMIT(at, CompositeConstruct, words[0], rest, whole);
}

static uint32_t expand_outer_product(xn_place at) {
    const uint32_t *words = at.before->words;
    const xn_op *matrix = xn_spirv_find(at.code, words[0]);
    uint32_t columns[4];
    for (uint32_t i = 0; i < matrix->words[2]; i++)
        columns[i] =
            XN_EMIT(at, VectorTimesScalar, matrix->words[1], words[2], xn_components(at, words[3], i, 1));
    return xn_spirv_emit(at.code, at.before, SpvOpCompositeConstruct, words[0],
                         (xn_words){columns, matrix->words[2]});
}

/* By the bits, which no optimizer takes for a number. */
static uint32_t expand_class_test(xn_place at) {
    const uint32_t *words = at.before->words;
    uint32_t width = xn_width(xn_spirv_find(at.code, words[0])), type = xn_uint_type(at.code, width);
    uint32_t infinity = xn_splat(at.code, xn_uint(at.code, 0x7f800000), width),
             bits = XN_EMIT(at, Bitcast, type, words[2]);
    bits = XN_EMIT(at, BitwiseAnd, type, bits, xn_splat(at.code, xn_uint(at.code, INT32_MAX), width));
    return at.before->code == SpvOpIsNan ? XN_EMIT(at, UGreaterThan, words[0], bits, infinity)
                                         : XN_EMIT(at, IEqual, words[0], bits, infinity);
}

/* Wine 10 gets the fraction of a negative number wrong wherever it can work that number out. */
static uint32_t expand_fraction(xn_place at) {
    uint32_t type = at.before->words[0], x = at.before->words[4];
    return XN_EMIT(at, FSub, type, x, XN_CALL(at, Floor, type, x));
}

static uint32_t expand_mod(xn_place at) {
    uint32_t type = at.before->words[0], x = at.before->words[2], y = at.before->words[3];
    uint32_t whole = XN_CALL(at, Floor, type, XN_EMIT(at, FDiv, type, x, y));
    return XN_EMIT(at, FSub, type, x, XN_EMIT(at, FMul, type, y, whole));
}

static uint32_t expand_inverse_hyperbolic(xn_place at) {
    const uint32_t *words = at.before->words;
    uint32_t type = words[0], x = words[4], width = xn_width(xn_spirv_find(at.code, type));
    uint32_t one = xn_splat(at.code, xn_spirv_float(at.code, 1), width);
    if (words[3] == GLSLstd450Atanh) {
        uint32_t above = XN_EMIT(at, FAdd, type, one, x), below = XN_EMIT(at, FSub, type, one, x);
        return XN_CALL(at, Log, type, XN_CALL(at, Sqrt, type, XN_EMIT(at, FDiv, type, above, below)));
    }
    uint32_t size = XN_CALL(at, FAbs, type, x), square = XN_EMIT(at, FMul, type, x, x);
    square = words[3] == GLSLstd450Asinh ? XN_EMIT(at, FAdd, type, square, one)
                                         : XN_EMIT(at, FSub, type, square, one);
    uint32_t result = XN_CALL(at, Log, type, XN_EMIT(at, FAdd, type, size, XN_CALL(at, Sqrt, type, square)));
    return XN_EMIT(at, FMul, type, result, XN_CALL(at, FSign, type, x));
}

static uint32_t insert_component(xn_place at, uint32_t vector, uint32_t value, uint32_t index) {
    const xn_op *type = xn_type_of(at.code, vector);
    uint32_t parts[4], number = xn_cast_bits(at, xn_int_type(at.code, 1), index);
    for (uint32_t i = 0; i < xn_width(type); i++) {
        uint32_t is_it = XN_EMIT(at, IEqual, xn_bool_type(at.code, 1), number, xn_int(at.code, i));
        parts[i] = XN_EMIT(at, Select, type->words[1], is_it, value, xn_components(at, vector, i, 1));
    }
    return xn_spirv_emit(at.code, at.before, SpvOpCompositeConstruct, type->words[0],
                         (xn_words){parts, xn_width(type)});
}

/* Only where no other invocation sees the vector. */
static void store_whole_vector(xn_place at) {
    uint32_t *words = at.before->words, storage = xn_type_of(at.code, words[0])->words[1];
    if (storage == SpvStorageClassUniform || storage == SpvStorageClassWorkgroup) return;
    const xn_op *chain = xn_spirv_find(at.code, words[0]);
    uint32_t pointer = xn_point_to_vector(at, words[0]);
    if (!pointer) return;
    uint32_t whole = XN_EMIT(at, Load, xn_type_of(at.code, pointer)->words[2], pointer);
    words[0] = pointer;
    words[1] = insert_component(at, whole, words[1], chain->words[chain->count - 1]);
}

/* Of the matrix's columns and rows that have a bit, along the first of those columns. */
static uint32_t determinant(xn_place at, uint32_t (*cells)[4], uint32_t columns, uint32_t rows) {
    uint32_t type = xn_float_type(at.code, 1), column = (uint32_t)__builtin_ctz(columns), sum = 0, sign = 0;
    columns &= columns - 1;
    for (uint32_t left = rows; left; left &= left - 1, sign ^= 1) {
        uint32_t row = (uint32_t)__builtin_ctz(left), term = cells[column][row];
        if (columns)
            term = XN_EMIT(at, FMul, type, term, determinant(at, cells, columns, rows & ~(1u << row)));
        sum = !sum ? term : sign ? XN_EMIT(at, FSub, type, sum, term) : XN_EMIT(at, FAdd, type, sum, term);
    }
    return sum;
}

static uint32_t expand_matrix_function(xn_place at) {
    const uint32_t *words = at.before->words;
    const xn_op *matrix = xn_type_of(at.code, words[4]);
    uint32_t type = xn_float_type(at.code, 1), side = matrix->words[2], all = (1u << side) - 1, cells[4][4],
             columns[4];
    for (uint32_t i = 0; i < side * side; i++)
        cells[i / side][i % side] = XN_EMIT(at, CompositeExtract, type, words[4], i / side, i % side);
    uint32_t whole = determinant(at, cells, all, all);
    if (words[3] == GLSLstd450Determinant) return whole;
    uint32_t share = XN_EMIT(at, FDiv, type, xn_spirv_float(at.code, 1), whole);
    for (uint32_t column = 0; column < side; column++) {
        uint32_t cofactors[4];
        for (uint32_t row = 0; row < side; row++) {
            cofactors[row] = determinant(at, cells, all & ~(1u << row), all & ~(1u << column));
            if ((row + column) % 2) cofactors[row] = XN_EMIT(at, FNegate, type, cofactors[row]);
        }
        columns[column] = xn_spirv_emit(at.code, at.before, SpvOpCompositeConstruct, matrix->words[1],
                                        (xn_words){cofactors, side});
        columns[column] = XN_EMIT(at, VectorTimesScalar, matrix->words[1], columns[column], share);
    }
    return xn_spirv_emit(at.code, at.before, SpvOpCompositeConstruct, words[0], (xn_words){columns, side});
}

/* Adds neighbouring fields, each time twice as wide. */
static uint32_t expand_bit_count(xn_place at) {
    uint32_t width = xn_width(xn_spirv_find(at.code, at.before->words[0])),
             type = xn_uint_type(at.code, width);
    uint32_t sums = xn_cast_bits(at, type, at.before->words[2]);
    for (uint32_t bits = 1; bits < 32; bits *= 2) {
        uint32_t mask = xn_splat(at.code, xn_uint(at.code, UINT32_MAX / ((1u << bits) + 1)), width);
        uint32_t low = XN_EMIT(at, BitwiseAnd, type, sums, mask);
        uint32_t high =
            XN_EMIT(at, ShiftRightLogical, type, sums, xn_splat(at.code, xn_uint(at.code, bits), width));
        sums = XN_EMIT(at, IAdd, type, low, XN_EMIT(at, BitwiseAnd, type, high, mask));
    }
    return xn_cast_bits(at, at.before->words[0], sums);
}

static uint32_t spread_as_unsigned(xn_place at, uint32_t scalar, uint32_t width) {
    return xn_spread(at, xn_cast_bits(at, xn_uint_type(at.code, 1), scalar), width);
}

/* Wine 10 cannot choose among the overloads that SPIRV-Cross writes for these. */
static uint32_t expand_bit_field(xn_place at) {
    const uint32_t *words = at.before->words, *last = words + at.before->count - 1;
    uint32_t width = xn_width(xn_spirv_find(at.code, words[0])), type = xn_uint_type(at.code, width);
    uint32_t base = xn_cast_bits(at, type, words[2]), one = xn_splat(at.code, xn_uint(at.code, 1), width);
    uint32_t offset = spread_as_unsigned(at, last[-1], width), bits = spread_as_unsigned(at, *last, width);
    /* In two halves, since no shift may be by 32. */
    uint32_t half = XN_EMIT(at, ShiftRightLogical, type, bits, one),
             rest = XN_EMIT(at, ISub, type, bits, half);
    uint32_t size = XN_EMIT(at, ShiftLeftLogical, type, XN_EMIT(at, ShiftLeftLogical, type, one, half), rest);
    uint32_t mask = XN_EMIT(at, ISub, type, size, one),
             lowered = XN_EMIT(at, ShiftRightLogical, type, base, offset);
    uint32_t result = XN_EMIT(at, BitwiseAnd, type, lowered, mask);
    if (at.before->code == SpvOpBitFieldSExtract) {
        uint32_t sign = XN_EMIT(at, IAdd, type, XN_EMIT(at, ShiftRightLogical, type, mask, one), one);
        result = XN_EMIT(at, ISub, type, XN_EMIT(at, BitwiseXor, type, result, sign), sign);
    } else if (at.before->code == SpvOpBitFieldInsert) {
        uint32_t inserted = XN_EMIT(at, BitwiseAnd, type, xn_cast_bits(at, type, words[3]), mask);
        uint32_t change = XN_EMIT(at, BitwiseXor, type, result, inserted);
        result = XN_EMIT(at, BitwiseXor, type, base, XN_EMIT(at, ShiftLeftLogical, type, change, offset));
    }
    return xn_cast_bits(at, words[0], result);
}

static uint32_t expand_call(xn_place at, xn_expansion extent) {
    uint32_t function = at.before->words[3];
    if (function == GLSLstd450Modf || function == GLSLstd450ModfStruct) return expand_modf(at);
    if (extent < XN_EXPAND_FOR_MODEL_3) return 0;
    if (function == GLSLstd450Fract && extent >= XN_EXPAND_FOR_MODEL_5) return expand_fraction(at);
    if (function >= GLSLstd450Asinh && function <= GLSLstd450Atanh) return expand_inverse_hyperbolic(at);
    return function == GLSLstd450Determinant || function == GLSLstd450MatrixInverse
               ? expand_matrix_function(at)
               : 0;
}

/* Gives the new result, or 0 to keep the instruction. */
static uint32_t expand(xn_place at, xn_expansion extent) {
    const uint32_t *words = at.before->words;
    SpvOp code = at.before->code;
    if (code == SpvOpExtInst) return expand_call(at, extent);
    if (code == SpvOpOuterProduct) return expand_outer_product(at);
    if (extent < XN_EXPAND_FOR_MODEL_3) return 0;
    if (code == SpvOpFMod) return expand_mod(at);
    if (code == SpvOpVectorInsertDynamic) return insert_component(at, words[2], words[3], words[4]);
    if (extent < XN_EXPAND_FOR_MODEL_5) return 0;
    if (code == SpvOpStore) store_whole_vector(at);
    if (code == SpvOpBitCount) return expand_bit_count(at);
    if (code >= SpvOpBitFieldInsert && code <= SpvOpBitFieldUExtract) return expand_bit_field(at);
    return code == SpvOpIsNan || code == SpvOpIsInf ? expand_class_test(at) : 0;
}

void xn_expand_functions(xn_spirv *code, xn_expansion extent) {
    for (xn_op *op = code->globals_end; op; op = op->next) {
        uint32_t value = expand((xn_place){code, op}, extent);
        if (value) xn_yield((xn_place){code, op}, value);
    }
}

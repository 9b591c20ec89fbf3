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

void xn_expand_functions(xn_spirv *code, bool class_tests) {
    for (xn_op *op = code->globals_end; op; op = op->next) {
        xn_place at = {code, op};
        if (op->code == SpvOpExtInst &&
            (op->words[3] == GLSLstd450Modf || op->words[3] == GLSLstd450ModfStruct))
            xn_yield(at, expand_modf(at));
        else if (op->code == SpvOpOuterProduct)
            xn_yield(at, expand_outer_product(at));
        else if (class_tests && (op->code == SpvOpIsNan || op->code == SpvOpIsInf))
            xn_yield(at, expand_class_test(at));
    }
}

static bool compares(const xn_op *sample) { return (sample->code - SpvOpImageSampleImplicitLod) & 2; }

static void project(xn_spirv *code, xn_op *sample) {
    xn_place at = {code, sample};
    const xn_op *image = xn_spirv_find(code, xn_type_of(code, sample->words[2])->words[1]);
    uint32_t count = image->words[2] == SpvDim2D ? 2 : 3, type = xn_float_type(code, count);
    uint32_t q = xn_components(at, sample->words[3], count, 1), all[] = {q, q, q};
    uint32_t divisor = xn_spirv_emit(code, sample, SpvOpCompositeConstruct, type, (xn_words){all, count});
    sample->words[3] = XN_EMIT(at, FDiv, type, xn_components(at, sample->words[3], 0, count), divisor);
    if (compares(sample)) sample->words[4] = XN_EMIT(at, FDiv, xn_float_type(code, 1), sample->words[4], q);
    sample->code -= SpvOpImageSampleProjImplicitLod - SpvOpImageSampleImplicitLod;
}

static void compare_at_level_zero(xn_spirv *code, xn_op *sample) {
    enum { MASK = 5, OFFSETS = SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask };
    const uint32_t *old = sample->words;
    if (sample->count <= MASK || !(old[MASK] & ~(uint32_t)OFFSETS)) return;
    uint32_t offset = old[MASK] & OFFSETS;
    uint32_t words[] = {old[0],
                        old[1],
                        old[2],
                        old[3],
                        old[4],
                        SpvImageOperandsLodMask | offset,
                        xn_spirv_float(code, 0),
                        old[sample->count - 1]};
    xn_spirv_replace(code, sample, SpvOpImageSampleDrefExplicitLod,
                     (xn_words){words, XN_COUNT_OF(words) - !offset});
}

void xn_simplify_sampling(xn_spirv *code) {
    for (xn_op *op = code->globals_end; op; op = op->next) {
        if (!xn_is_sampling(op)) continue;
        if (op->code >= SpvOpImageSampleProjImplicitLod) project(code, op);
        if (compares(op)) compare_at_level_zero(code, op);
    }
}

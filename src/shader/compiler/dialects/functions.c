/* Rewrites the built-in functions that some compilers lack. */
#include "shader/compiler/dialects/dialects.h"

void xn_expand_modf(xn_spirv *code) {
    for (xn_op *op = code->globals_end; op; op = op->next) {
        if (op->code != SpvOpExtInst ||
            (op->words[3] != GLSLstd450Modf && op->words[3] != GLSLstd450ModfStruct))
            continue;
        xn_place at = {code, op};
        uint32_t value = op->words[4], type = xn_type_of(code, value)->words[0];
        uint32_t whole = XN_CALL(at, Trunc, type, value);
        if (op->words[3] == GLSLstd450Modf)
            xn_spirv_insert(code, op, SpvOpStore, XN_WORDS(op->words[5], whole));
        uint32_t rest = XN_EMIT(at, FSub, type, value, whole);
        xn_yield(at, op->words[3] == GLSLstd450Modf
                         ? rest
                         : XN_EMIT(at, CompositeConstruct, op->words[0], rest, whole));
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

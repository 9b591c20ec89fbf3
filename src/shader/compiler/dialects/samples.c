/* Rewrites the ways of sampling that some compilers lack. */
#include "shader/compiler/dialects/dialects.h"

bool xn_takes_derivatives(const xn_op *op) {
    bool picks_level = xn_is_sampling(op) && (op->code - SpvOpImageSampleImplicitLod) % 2 == 0;
    return picks_level || op->code == SpvOpImageQueryLod ||
           (op->code >= SpvOpDPdx && op->code <= SpvOpFwidthCoarse);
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

void xn_fold_comparison_offsets(xn_translation *self) {
    enum { MASK = 5, OFFSETS = SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask };
    xn_spirv *code = self->unit.code;
    for (xn_op *op = code->globals_end; op; op = op->next) {
        if (!xn_is_sampling(op) || !compares(op) || op->count <= MASK || !(op->words[MASK] & OFFSETS))
            continue;
        xn_place at = {code, op};
        uint32_t type = xn_float_type(code, 2), slot = xn_slot_of(code, xn_root_of(code, op->words[2]));
        uint32_t size =
            xn_load_sizes(self, at, offsetof(xn_size_uniforms, textures) + slot * sizeof(xn_vec4), 2);
        size = XN_EMIT(at, ConvertUToF, type, size);
        uint32_t step = XN_EMIT(at, FDiv, type, XN_EMIT(at, ConvertSToF, type, op->words[--op->count]), size);
        op->words[3] = XN_EMIT(at, FAdd, type, xn_components(at, op->words[3], 0, 2), step);
        op->words[MASK] &= ~(uint32_t)OFFSETS;
    }
}

/* The reference of a projected sample is yet to be divided, so its range ends at the divisor. */
void xn_clamp_references(xn_spirv *code) {
    for (xn_op *op = code->globals_end; op; op = op->next) {
        if (!(xn_is_sampling(op) && compares(op)) && op->code != SpvOpImageDrefGather) continue;
        xn_place at = {code, op};
        uint32_t type = xn_float_type(code, 1), zero = xn_spirv_float(code, 0);
        uint32_t low = zero, high = xn_spirv_float(code, 1);
        if (xn_is_sampling(op) && op->code >= SpvOpImageSampleProjImplicitLod) {
            uint32_t divisor = xn_components(at, op->words[3], 2, 1);
            low = XN_CALL(at, FMin, type, divisor, zero);
            high = XN_CALL(at, FMax, type, divisor, zero);
        }
        op->words[4] = XN_CALL(at, FClamp, type, op->words[4], low, high);
    }
}

void xn_turn_offset_biases_to_gradients(xn_spirv *code) {
    enum { MASK = 4, BIAS, OFFSET };
    for (xn_op *op = code->globals_end; op; op = op->next) {
        const uint32_t *old = op->words;
        if (op->code != SpvOpImageSampleImplicitLod || op->count <= OFFSET) continue;
        xn_place at = {code, op};
        uint32_t type = xn_type_of(code, old[3])->words[0],
                 scale = XN_CALL(at, Exp2, xn_float_type(code, 1), old[BIAS]);
        uint32_t across = XN_EMIT(at, VectorTimesScalar, type, XN_EMIT(at, DPdx, type, old[3]), scale),
                 down = XN_EMIT(at, VectorTimesScalar, type, XN_EMIT(at, DPdy, type, old[3]), scale);
        uint32_t mask = old[MASK] ^ SpvImageOperandsBiasMask ^ SpvImageOperandsGradMask;
        xn_spirv_replace(code, op, SpvOpImageSampleExplicitLod,
                         XN_WORDS(old[0], old[1], old[2], old[3], mask, across, down, old[OFFSET]));
    }
}

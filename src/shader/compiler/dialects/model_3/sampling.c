/* Reading textures. The model only samples, so fetches and offsets go by the sizes that the front end gives.
 */
#include "shader/compiler/dialects/model_3/model_3.h"

#include <string.h>

enum { LEVEL = 3, ACROSS, DOWN = ACROSS + 3 }; /* among a sample's sources */

static xn_scalar size_word(xn_m3 *self, uint32_t slot, uint32_t word) {
    return xn_m3_uniform(xn_sizes_slot(self->translation),
                         offsetof(xn_size_uniforms, textures) + (slot * 4 + word) * sizeof(uint32_t), true);
}

static xn_scalar side_at(xn_m3 *self, uint32_t slot, uint32_t axis, xn_scalar level) {
    xn_scalar side = size_word(self, slot, axis);
    if (xn_m3_is(level, 0)) return side;
    xn_scalar share = xn_m3_apply(self, XN_M3_EXP, xn_m3_negate(level));
    side = xn_m3_floor(self, xn_m3_multiply(self, xn_m3_add(self, side, xn_m3_literal(0.5f)), share));
    return xn_m3_max(self, side, xn_m3_literal(1));
}

static xn_scalar longest_step_squared(xn_m3 *self, const xn_m3_instruction *sample, uint32_t axes) {
    xn_scalar longest = xn_m3_literal(1e-30f);
    for (uint32_t down = 0; down < 2; down++) {
        xn_scalar texels[3];
        for (uint32_t i = 0; i < axes; i++) {
            xn_scalar step = sample->opcode == XN_M3_TEXLDD
                                 ? sample->sources[(down ? DOWN : ACROSS) + i]
                                 : xn_m3_apply(self, down ? XN_M3_DSY : XN_M3_DSX, sample->sources[i]);
            texels[i] = xn_m3_multiply(self, step, size_word(self, sample->port, i));
        }
        longest = xn_m3_max(self, longest, xn_m3_dot(self, texels, 1, texels, axes));
    }
    return longest;
}

/* An offset counts in texels of the level nearest to the one that is sampled. */
static void add_offset(xn_m3 *self, xn_m3_instruction *sample, const xn_scalar *offset, uint32_t axes) {
    xn_scalar level = sample->sources[LEVEL];
    if (sample->opcode != XN_M3_TEXLDL)
        level =
            xn_m3_multiply_add(self, xn_m3_apply(self, XN_M3_LOG, longest_step_squared(self, sample, axes)),
                               xn_m3_literal(0.5f), level);
    level = xn_m3_max(self, xn_m3_floor(self, xn_m3_add(self, level, xn_m3_literal(0.5f))), xn_m3_literal(0));
    if (!xn_m3_is(level, 0))
        level = xn_m3_min(self, level, xn_m3_add(self, size_word(self, sample->port, 3), xn_m3_literal(-1)));
    for (uint32_t i = 0; i < axes; i++)
        sample->sources[i] = xn_m3_add(self, sample->sources[i],
                                       xn_m3_divide(self, offset[i], side_at(self, sample->port, i, level)));
}

static void sample_texture(xn_m3 *self, const xn_op *op, uint32_t slot, xn_scalar *result) {
    enum { MASK = 4 };
    const xn_stage_record *stage = &self->translation->unit.record;
    uint32_t axes = (stage->cube_slots | stage->volume_slots) >> slot & 1 ? 3 : 2;
    uint32_t mask = op->count > MASK ? op->words[MASK] : 0;
    const uint32_t *next = op->words + XN_MIN(op->count, MASK + 1);
    bool fetches = op->code == SpvOpImageFetch;
    xn_m3_instruction sample = {fetches || !self->is_pixel ? XN_M3_TEXLDL : XN_M3_TEXLD, .port = slot};
    memcpy(sample.sources, xn_m3_value(self, op->words[3]), axes * sizeof(xn_scalar));
    if (mask & (SpvImageOperandsBiasMask | SpvImageOperandsLodMask)) {
        sample.opcode = mask & SpvImageOperandsBiasMask ? XN_M3_TEXLDB : XN_M3_TEXLDL;
        sample.sources[LEVEL] = *xn_m3_value(self, *next++);
    } else if (mask & SpvImageOperandsGradMask) {
        if (!self->is_pixel) xn_refuse(self->translation, "a vertex shader of model 3 has no textureGrad");
        sample.opcode = XN_M3_TEXLDD;
        memcpy(sample.sources + ACROSS, xn_m3_value(self, *next++), axes * sizeof(xn_scalar));
        memcpy(sample.sources + DOWN, xn_m3_value(self, *next++), axes * sizeof(xn_scalar));
    }
    for (uint32_t i = 0; fetches && i < axes; i++) {
        xn_scalar centre = xn_m3_add(self, sample.sources[i], xn_m3_literal(0.5f));
        sample.sources[i] = xn_m3_divide(self, centre, side_at(self, slot, i, sample.sources[LEVEL]));
    }
    if (mask & (SpvImageOperandsConstOffsetMask | SpvImageOperandsOffsetMask))
        add_offset(self, &sample, xn_m3_value(self, *next), axes);
    uint32_t first = xn_m3_compute(self, sample).index;
    for (uint32_t i = 0; i < 4; i++) result[i] = xn_m3_temporary(first + i);
}

bool xn_m3_run_sampling(xn_m3 *self, const xn_op *op, xn_scalar *result) {
    bool samples = op->code == SpvOpImageSampleImplicitLod || op->code == SpvOpImageSampleExplicitLod ||
                   op->code == SpvOpImageFetch;
    if (!samples && op->code != SpvOpImageQuerySizeLod && op->code != SpvOpImageQueryLevels) return false;
    uint32_t slot = xn_slot_of(self->code, xn_root_of(self->code, op->words[2]));
    if (samples) sample_texture(self, op, slot, result);
    if (op->code == SpvOpImageQueryLevels) *result = size_word(self, slot, 3);
    for (uint32_t i = 0; op->code == SpvOpImageQuerySizeLod && i < xn_m3_size_of(self, op->words[1]); i++)
        result[i] = side_at(self, slot, i, *xn_m3_value(self, op->words[3]));
    return true;
}

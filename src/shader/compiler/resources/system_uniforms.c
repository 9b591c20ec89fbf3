/* Adds the code that applies xn_system_uniforms, once for every dialect. */
#include "shader/compiler/spirv/emit.h"
#include "shader/compiler/unit.h"

#include <string.h>

/* The members of the block, which xn_bind_block lays out. */
enum { POSITION_SHIFT, DEPTH_BIAS, SCREEN_POSITION, PIXEL_TO_CLIP, MIP_BIAS, MISSING_CHANNELS };

static uint32_t system_block(xn_unit *unit) {
    if (unit->system_block) return unit->system_block;
    xn_spirv *code = unit->code;
    uint32_t scalar = xn_float_type(code, 1), vec2 = xn_float_type(code, 2), vec4 = xn_float_type(code, 4);
    uint32_t biases = xn_row_array_type(code, vec4, XN_MAX_TEXTURE_SLOTS / 4);
    uint32_t type = xn_spirv_emit(code, code->globals_end, SpvOpTypeStruct, 0,
                                  XN_WORDS(vec2, scalar, scalar, vec4, biases, vec2));
    xn_spirv_decorate(code, type, XN_NO_MEMBER, XN_WORDS(SpvDecorationBlock));
    xn_bind_block(unit, xn_spirv_add_variable(code, SpvStorageClassUniform, type), XN_UNIFORM_SET,
                  XN_SYSTEM_UNIFORM_SLOT);
    return unit->system_block;
}

static uint32_t load_floats(xn_unit *unit, xn_place at, uint32_t width, xn_words path) {
    uint32_t block = system_block(unit), indices[3];
    for (uint32_t i = 0; i < path.count; i++) indices[i] = xn_int(at.code, path.items[i]);
    return xn_load_part(at, xn_float_type(at.code, width), block, (xn_words){indices, path.count});
}

uint32_t xn_load_missing_channels(xn_unit *unit, xn_op *before) {
    return load_floats(unit, (xn_place){unit->code, before}, 2, XN_WORDS(MISSING_CHANNELS));
}

/* A pointer to a built-in output, which stands alone or in gl_PerVertex, or 0. */
static uint32_t find_output(xn_place at, SpvBuiltIn wanted, uint32_t type) {
    xn_spirv *code = at.code;
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(code, op, SpvStorageClassOutput));) {
        if (xn_built_in_of(code, op->words[1]) == wanted) return op->words[1];
        const xn_op *block = xn_spirv_variable_type(code, op);
        for (uint32_t i = 0; block->code == SpvOpTypeStruct && i + 1 < block->count; i++)
            if (xn_spirv_decoration_value(code, block->words[0], (int)i, SpvDecorationBuiltIn, ~0u) == wanted)
                return XN_EMIT(at, AccessChain, xn_pointer_type(code, SpvStorageClassOutput, type),
                               op->words[1], xn_int(code, i));
    }
    return 0;
}

uint32_t xn_point_to_position(xn_unit *vertex, xn_op *before) {
    return find_output((xn_place){vertex->code, before}, SpvBuiltInPosition, xn_float_type(vertex->code, 4));
}

/* The bias moves z up to the near or the far plane, but never across one. */
static uint32_t depth_step(xn_unit *vertex, xn_place at, uint32_t z, uint32_t w) {
    uint32_t scalar = xn_float_type(at.code, 1), zero = xn_spirv_float(at.code, 0),
             step = XN_EMIT(at, FMul, scalar, load_floats(vertex, at, 1, XN_WORDS(DEPTH_BIAS)), w);
    step =
        XN_CALL(at, FMax, scalar, step, XN_CALL(at, FMin, scalar, XN_EMIT(at, FSub, scalar, zero, z), zero));
    return XN_CALL(at, FMin, scalar, step, XN_CALL(at, FMax, scalar, XN_EMIT(at, FSub, scalar, w, z), zero));
}

static void adjust_position(xn_unit *vertex, xn_place at) {
    uint32_t scalar = xn_float_type(at.code, 1), vec4 = xn_float_type(at.code, 4),
             output = xn_point_to_position(vertex, at.before), parts[4];
    if (!output) xn_job_fail(vertex->job, XN_BAD_DATA, "the vertex shader writes no position");
    uint32_t position = XN_EMIT(at, Load, vec4, output);
    for (uint32_t i = 0; i < 4; i++) parts[i] = XN_EMIT(at, CompositeExtract, scalar, position, i);
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t step = i == 2 ? depth_step(vertex, at, parts[2], parts[3])
                               : XN_EMIT(at, FMul, scalar,
                                         load_floats(vertex, at, 1, XN_WORDS(POSITION_SHIFT, i)), parts[3]);
        parts[i] = XN_EMIT(at, FAdd, scalar, parts[i], step);
    }
    position = xn_spirv_emit(at.code, at.before, SpvOpCompositeConstruct, vec4, (xn_words){parts, 4});
    xn_spirv_insert(at.code, at.before, SpvOpStore, XN_WORDS(output, position));
}

/* A point is one pixel, and GLSL ES and Vulkan have no default size. */
static void set_point_size(xn_place at) {
    xn_spirv *code = at.code;
    uint32_t scalar = xn_float_type(code, 1), output = find_output(at, SpvBuiltInPointSize, scalar);
    if (!output) {
        output = xn_spirv_add_variable(code, SpvStorageClassOutput, scalar);
        xn_spirv_decorate(code, output, XN_NO_MEMBER, XN_WORDS(SpvDecorationBuiltIn, SpvBuiltInPointSize));
    }
    xn_spirv_insert(code, at.before, SpvOpStore, XN_WORDS(output, xn_spirv_float(at.code, 1)));
}

void xn_apply_position_uniforms(xn_unit *vertex) {
    xn_op *op = xn_spirv_find(vertex->code, vertex->code->entry_point->words[1]);
    for (; op->code != SpvOpFunctionEnd; op = op->next) {
        if (op->code != SpvOpReturn) continue;
        adjust_position(vertex, (xn_place){vertex->code, op});
        set_point_size((xn_place){vertex->code, op});
    }
}

void xn_apply_mip_bias(xn_unit *pixel, xn_op *sample, uint32_t slot) {
    enum { MASK = 4, FIRST_OPERAND, MAX_WORDS = 16 };
    if (sample->code != SpvOpImageSampleImplicitLod && sample->code != SpvOpImageSampleExplicitLod &&
        sample->code != SpvOpImageSampleProjImplicitLod && sample->code != SpvOpImageSampleProjExplicitLod)
        return; /* a comparison reads a depth buffer, which has one level */
    uint32_t mask = sample->count > MASK ? sample->words[MASK] : 0;
    if (mask & SpvImageOperandsLodMask) return;
    xn_place at = {pixel->code, sample};
    uint32_t scalar = xn_float_type(at.code, 1);
    uint32_t bias = load_floats(pixel, at, 1, XN_WORDS(MIP_BIAS, slot / 4, slot % 4));
    uint32_t *operands = sample->words + XN_MIN(sample->count, FIRST_OPERAND);
    if (mask & SpvImageOperandsGradMask) {
        uint32_t scale = XN_CALL(at, Exp2, scalar, bias);
        for (int i = 0; i < 2; i++)
            operands[i] = XN_EMIT(at, VectorTimesScalar, xn_spirv_find(pixel->code, operands[i])->words[0],
                                  operands[i], scale);
    } else if (mask & SpvImageOperandsBiasMask) {
        operands[0] = XN_EMIT(at, FAdd, scalar, operands[0], bias);
    } else {
        uint32_t words[MAX_WORDS] = {[MASK] = mask | SpvImageOperandsBiasMask, bias};
        uint32_t others = (uint32_t)(sample->words + sample->count - operands);
        memcpy(words, sample->words, MASK * sizeof *words);
        memcpy(words + FIRST_OPERAND + 1, operands, others * sizeof *words);
        xn_spirv_replace(pixel->code, sample, sample->code, (xn_words){words, FIRST_OPERAND + 1 + others});
    }
}

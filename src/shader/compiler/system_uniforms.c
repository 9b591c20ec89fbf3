/* Adds the code that applies xn_system_uniforms, once for every dialect. */
#include "shader/compiler/emit.h"
#include "shader/compiler/unit.h"

#include <string.h>

/* The members of the block, which xn_bind_block lays out. */
enum { POSITION_SHIFT, DEPTH_BIAS, SCREEN_POSITION, PIXEL_TO_CLIP, MIP_BIAS, MISSING_CHANNELS };

/* Where code is being inserted. */
typedef struct cursor {
    xn_unit *unit;
    xn_op *before;
    uint32_t scalar; /* the type float */
} cursor;

static cursor cursor_at(xn_unit *unit, xn_op *before) {
    return (cursor){unit, before, xn_float_type(unit->code, 1)};
}

static uint32_t emit(cursor at, SpvOp code, uint32_t type, xn_words operands) {
    return xn_spirv_emit(at.unit->code, at.before, code, type, operands);
}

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

static uint32_t load_floats(cursor at, uint32_t width, xn_words path) {
    xn_spirv *code = at.unit->code;
    uint32_t block = system_block(at.unit), indices[3];
    for (uint32_t i = 0; i < path.count; i++) indices[i] = xn_int(code, path.items[i]);
    return xn_load_part((xn_place){code, at.before}, xn_float_type(code, width), block,
                        (xn_words){indices, path.count});
}

static uint32_t load_float(cursor at, xn_words path) { return load_floats(at, 1, path); }

uint32_t xn_load_missing_channels(xn_unit *unit, xn_op *before) {
    return load_floats(cursor_at(unit, before), 2, XN_WORDS(MISSING_CHANNELS));
}

/* A pointer to a built-in output, which stands alone or in gl_PerVertex, or 0. */
static uint32_t find_output(cursor at, SpvBuiltIn wanted, uint32_t type) {
    xn_spirv *code = at.unit->code;
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(code, op, SpvStorageClassOutput));) {
        if (xn_built_in_of(code, op->words[1]) == wanted) return op->words[1];
        const xn_op *block = xn_spirv_variable_type(code, op);
        for (uint32_t i = 0; block->code == SpvOpTypeStruct && i + 1 < block->count; i++)
            if (xn_spirv_decoration_value(code, block->words[0], (int)i, SpvDecorationBuiltIn, ~0u) == wanted)
                return emit(at, SpvOpAccessChain, xn_pointer_type(code, SpvStorageClassOutput, type),
                            XN_WORDS(op->words[1], xn_int(code, i)));
    }
    return 0;
}

static uint32_t arithmetic(cursor at, SpvOp code, uint32_t left, uint32_t right) {
    return emit(at, code, at.scalar, XN_WORDS(left, right));
}

static uint32_t call(cursor at, enum GLSLstd450 function, uint32_t left, uint32_t right) {
    return emit(at, SpvOpExtInst, at.scalar,
                XN_WORDS(xn_spirv_library(at.unit->code), function, left, right));
}

/* The bias moves z up to the near or the far plane, but never across one. */
static uint32_t depth_step(cursor at, uint32_t z, uint32_t w) {
    uint32_t zero = xn_spirv_float(at.unit->code, 0),
             step = arithmetic(at, SpvOpFMul, load_float(at, XN_WORDS(DEPTH_BIAS)), w);
    step = call(at, GLSLstd450FMax, step, call(at, GLSLstd450FMin, arithmetic(at, SpvOpFSub, zero, z), zero));
    return call(at, GLSLstd450FMin, step, call(at, GLSLstd450FMax, arithmetic(at, SpvOpFSub, w, z), zero));
}

static void adjust_position(cursor at) {
    uint32_t vec4 = xn_float_type(at.unit->code, 4), output = find_output(at, SpvBuiltInPosition, vec4),
             parts[4];
    if (!output) xn_job_fail(at.unit->job, XN_BAD_DATA, "the vertex shader writes no position");
    uint32_t position = emit(at, SpvOpLoad, vec4, XN_WORDS(output));
    for (uint32_t i = 0; i < 4; i++)
        parts[i] = emit(at, SpvOpCompositeExtract, at.scalar, XN_WORDS(position, i));
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t step =
            i == 2 ? depth_step(at, parts[2], parts[3])
                   : arithmetic(at, SpvOpFMul, load_float(at, XN_WORDS(POSITION_SHIFT, i)), parts[3]);
        parts[i] = arithmetic(at, SpvOpFAdd, parts[i], step);
    }
    position = emit(at, SpvOpCompositeConstruct, vec4, (xn_words){parts, 4});
    xn_spirv_insert(at.unit->code, at.before, SpvOpStore, XN_WORDS(output, position));
}

/* A point is one pixel, and GLSL ES and Vulkan have no default size. */
static void set_point_size(cursor at) {
    xn_spirv *code = at.unit->code;
    uint32_t output = find_output(at, SpvBuiltInPointSize, at.scalar);
    if (!output) {
        output = xn_spirv_add_variable(code, SpvStorageClassOutput, at.scalar);
        xn_spirv_decorate(code, output, XN_NO_MEMBER, XN_WORDS(SpvDecorationBuiltIn, SpvBuiltInPointSize));
    }
    xn_spirv_insert(code, at.before, SpvOpStore, XN_WORDS(output, xn_spirv_float(at.unit->code, 1)));
}

void xn_apply_position_uniforms(xn_unit *vertex) {
    xn_op *op = xn_spirv_find(vertex->code, vertex->code->entry_point->words[1]);
    for (; op->code != SpvOpFunctionEnd; op = op->next) {
        if (op->code != SpvOpReturn) continue;
        adjust_position(cursor_at(vertex, op));
        set_point_size(cursor_at(vertex, op));
    }
}

void xn_apply_mip_bias(xn_unit *pixel, xn_op *sample, uint32_t slot) {
    enum { MASK = 4, FIRST_OPERAND, MAX_WORDS = 16 };
    if (sample->code != SpvOpImageSampleImplicitLod && sample->code != SpvOpImageSampleExplicitLod &&
        sample->code != SpvOpImageSampleProjImplicitLod && sample->code != SpvOpImageSampleProjExplicitLod)
        return; /* a comparison reads a depth buffer, which has one level */
    uint32_t mask = sample->count > MASK ? sample->words[MASK] : 0;
    if (mask & SpvImageOperandsLodMask) return;
    cursor at = cursor_at(pixel, sample);
    uint32_t bias = load_float(at, XN_WORDS(MIP_BIAS, slot / 4, slot % 4));
    uint32_t *operands = sample->words + XN_MIN(sample->count, FIRST_OPERAND);
    if (mask & SpvImageOperandsGradMask) {
        uint32_t scale = emit(at, SpvOpExtInst, at.scalar,
                              XN_WORDS(xn_spirv_library(at.unit->code), GLSLstd450Exp2, bias));
        for (int i = 0; i < 2; i++)
            operands[i] = emit(at, SpvOpVectorTimesScalar, xn_spirv_find(pixel->code, operands[i])->words[0],
                               XN_WORDS(operands[i], scale));
    } else if (mask & SpvImageOperandsBiasMask) {
        operands[0] = arithmetic(at, SpvOpFAdd, operands[0], bias);
    } else {
        uint32_t words[MAX_WORDS] = {[MASK] = mask | SpvImageOperandsBiasMask, bias};
        uint32_t others = (uint32_t)(sample->words + sample->count - operands);
        memcpy(words, sample->words, MASK * sizeof *words);
        memcpy(words + FIRST_OPERAND + 1, operands, others * sizeof *words);
        xn_spirv_replace(pixel->code, sample, sample->code, (xn_words){words, FIRST_OPERAND + 1 + others});
    }
}

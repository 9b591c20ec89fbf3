/* Values as lists of scalars, and the instructions that only move those about. */
#include "shader/compiler/dialects/model_3/model_3.h"

#include <string.h>

enum { MOST_SCALARS = 4096, MOST_EXACT = 1 << 24 };

uint32_t xn_m3_part_offset(xn_m3 *self, const xn_op *type, uint32_t part) {
    uint64_t offset = 0;
    if (type->code != SpvOpTypeStruct)
        offset = (uint64_t)part * xn_m3_size(self, xn_spirv_part_type(self->code, type, 0));
    for (uint32_t i = 0; type->code == SpvOpTypeStruct && i < part; i++)
        offset += xn_m3_size(self, xn_spirv_part_type(self->code, type, i));
    if (offset > MOST_SCALARS)
        xn_refuse(self->translation, "a variable of over %d numbers fits no registers of shader model 3",
                  MOST_SCALARS);
    return (uint32_t)offset;
}

uint32_t xn_m3_size(xn_m3 *self, const xn_op *type) {
    uint32_t parts = xn_spirv_part_count(self->code, type);
    return parts ? xn_m3_part_offset(self, type, parts) : 1;
}

uint32_t xn_m3_size_of(xn_m3 *self, uint32_t value) {
    return xn_m3_size(self, xn_type_of(self->code, value));
}

xn_scalar *xn_m3_take(xn_m3 *self, uint32_t count) {
    return xn_job_take(self->job, count * sizeof(xn_scalar));
}

static void copy(xn_m3 *self, xn_scalar *to, uint32_t value) {
    memcpy(to, xn_m3_value(self, value), xn_m3_size_of(self, value) * sizeof *to);
}

static void construct(xn_m3 *self, const xn_op *op, xn_scalar *result) {
    for (uint32_t i = 2; i < op->count; result += xn_m3_size_of(self, op->words[i++]))
        copy(self, result, op->words[i]);
}

static xn_scalar number(xn_m3 *self, const xn_op *type, uint32_t bits) {
    if (type->code == SpvOpTypeFloat) return (xn_scalar){XN_M3_LITERAL, .index = bits};
    int64_t value = type->words[2] ? (int64_t)(int32_t)bits : bits;
    if (value > MOST_EXACT || value < -MOST_EXACT)
        xn_refuse(self->translation, "shader model 3 has no integers, and a float cannot hold %lld",
                  (long long)value);
    return xn_m3_literal((float)value);
}

static xn_scalar *global_value(xn_m3 *self, const xn_op *op) {
    const xn_op *type = op->code == SpvOpVariable ? xn_spirv_variable_type(self->code, op)
                                                  : xn_spirv_find(self->code, op->words[0]);
    uint32_t size = xn_m3_size(self, type);
    xn_scalar *value = xn_m3_take(self, size);
    switch (op->code) {
    case SpvOpConstant:
    case SpvOpSpecConstant: *value = number(self, type, op->words[2]); break;
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue: *value = xn_m3_literal(1); break;
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse:
    case SpvOpConstantNull:
        for (uint32_t i = 0; i < size; i++) value[i] = xn_m3_literal(0);
        break;
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: construct(self, op, value); break;
    case SpvOpSpecConstantOp: xn_refuse(self->translation, "it calculates with a specialization constant");
    case SpvOpVariable:
        if (op->count > 3) copy(self, value, op->words[3]);
        break;
    default: break; /* undefined, as is what only a skipped block defines */
    }
    return value;
}

xn_scalar *xn_m3_value(xn_m3 *self, uint32_t id) {
    if (!self->values[id]) self->values[id] = global_value(self, xn_spirv_find(self->code, id));
    return self->values[id];
}

/* Of the part that the literals from word `first` on lead to. */
static uint32_t offset_in(xn_m3 *self, uint32_t whole, const xn_op *op, uint32_t first) {
    const xn_op *type = xn_type_of(self->code, whole);
    uint32_t offset = 0;
    for (uint32_t i = first; i < op->count; type = xn_spirv_part_type(self->code, type, op->words[i++]))
        offset += xn_m3_part_offset(self, type, op->words[i]);
    return offset;
}

static void shuffle(xn_m3 *self, const xn_op *op, xn_scalar *result) {
    xn_scalar both[8] = {0};
    copy(self, both, op->words[2]);
    copy(self, both + xn_m3_size_of(self, op->words[2]), op->words[3]);
    for (uint32_t i = 4; i < op->count; i++)
        if (op->words[i] < XN_COUNT_OF(both)) result[i - 4] = both[op->words[i]];
}

static void extract_dynamic(xn_m3 *self, const xn_op *op, xn_scalar *result) {
    xn_scalar index = *xn_m3_value(self, op->words[3]);
    for (uint32_t i = 0; i < xn_m3_size_of(self, op->words[2]); i++)
        *result = xn_m3_by_sign(self, xn_m3_add(self, index, xn_m3_literal(-(float)i)),
                                xn_m3_value(self, op->words[2])[i], *result);
}

static void transpose(xn_m3 *self, const xn_op *op, xn_scalar *result, uint32_t size) {
    uint32_t columns = xn_type_of(self->code, op->words[2])->words[2], rows = size / columns;
    for (uint32_t i = 0; i < size; i++)
        result[i % rows * columns + i / rows] = xn_m3_value(self, op->words[2])[i];
}

static void cast_bits(xn_m3 *self, const xn_op *op, xn_scalar *result, uint32_t size) {
    const xn_spirv *code = self->code;
    copy(self, result, op->words[2]);
    if (xn_scalar_of(code, xn_type_of(code, op->words[1]))->code ==
        xn_scalar_of(code, xn_type_of(code, op->words[2]))->code)
        return;
    for (uint32_t i = 0; i < size; i++) result[i] = xn_m3_cast_bits(self, result[i]);
}

static bool move(xn_m3 *self, const xn_op *op, xn_scalar *result, uint32_t size) {
    const uint32_t *words = op->words;
    switch (op->code) {
    case SpvOpUndef: break;
    case SpvOpLoad: xn_m3_load(self, words[2], result); break;
    case SpvOpCopyObject:
    case SpvOpConvertSToF:
    case SpvOpConvertUToF: copy(self, result, words[2]); break;
    case SpvOpBitcast: cast_bits(self, op, result, size); break;
    case SpvOpCompositeConstruct: construct(self, op, result); break;
    case SpvOpCompositeExtract:
        memcpy(result, xn_m3_value(self, words[2]) + offset_in(self, words[2], op, 3), size * sizeof *result);
        break;
    case SpvOpCompositeInsert:
        copy(self, result, words[3]);
        copy(self, result + offset_in(self, words[3], op, 4), words[2]);
        break;
    case SpvOpVectorShuffle: shuffle(self, op, result); break;
    case SpvOpVectorExtractDynamic: extract_dynamic(self, op, result); break;
    case SpvOpTranspose: transpose(self, op, result, size); break;
    default: return false;
    }
    return true;
}

static const char *name_of_missing(const xn_op *op) {
    if (op->code == SpvOpBitCount) return "bitCount";
    if (op->code >= SpvOpBitFieldInsert && op->code <= SpvOpBitReverse) return "bitfield functions";
    if (op->code == SpvOpImageGather || op->code == SpvOpImageDrefGather) return "textureGather";
    if (op->code == SpvOpExtInst && op->words[3] >= GLSLstd450PackSnorm4x8 &&
        op->words[3] <= GLSLstd450UnpackDouble2x32)
        return "pack and unpack functions";
    return NULL;
}

void xn_m3_run(xn_m3 *self, const xn_op *op) {
    if (op->code == SpvOpStore) return xn_m3_store(self, op->words[0], xn_m3_value(self, op->words[1]));
    bool has_result, has_type;
    SpvHasResultAndType(op->code, &has_result, &has_type);
    if (!has_type) return;
    /* Pointers and textures are traced back where they are used. */
    const xn_op *type = xn_spirv_find(self->code, op->words[0]);
    if (type->code == SpvOpTypePointer || type->code == SpvOpTypeSampledImage || type->code == SpvOpTypeImage)
        return;
    uint32_t size = xn_m3_size(self, type);
    xn_scalar *result = self->values[op->words[1]] ? self->values[op->words[1]] : xn_m3_take(self, size);
    memset(result, 0, size * sizeof *result);
    self->values[op->words[1]] = result;
    if (move(self, op, result, size) || xn_m3_run_arithmetic(self, op, result) ||
        xn_m3_run_function(self, op, result) || xn_m3_run_sampling(self, op, result))
        return;
    if (name_of_missing(op)) xn_refuse(self->translation, "shader model 3 has no %s", name_of_missing(op));
    xn_refuse(self->translation, "shader model 3 has nothing for %s instruction %u",
              op->code == SpvOpExtInst ? "GLSL.std.450" : "SPIR-V",
              op->code == SpvOpExtInst ? op->words[3] : op->code);
}

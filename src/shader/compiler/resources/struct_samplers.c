/* GLSL lets a uniform struct hold samplers, and Vulkan's SPIR-V does not. glslang then leaves the loose
 * uniforms among the textures; this makes them a block again, with a float where each sampler was. */
#include "shader/compiler/unit.h"

const xn_op *xn_image_of(const xn_spirv *module, const xn_op *type) {
    while (type->code == SpvOpTypeArray || type->code == SpvOpTypeSampledImage)
        type = xn_spirv_find(module, type->words[1]);
    return type->code == SpvOpTypeImage && !xn_is_storage_image(type) ? type : NULL;
}

static void retype_pointer(xn_spirv *module, xn_op *op, uint32_t pointee) {
    op->words[0] = xn_spirv_global(module, SpvOpTypePointer, 0, XN_WORDS(SpvStorageClassUniform, pointee));
}

/* A function sees its struct argument without the block's layout, in which a bool is a uint. */
static uint32_t convert(xn_spirv *code, xn_op *before, uint32_t value, const xn_op *from, const xn_op *to) {
    if (from == to) return value;
    if (to->code == SpvOpTypeBool) {
        uint32_t zero = xn_spirv_global(code, SpvOpConstant, from->words[0], XN_WORDS(0));
        return xn_spirv_emit(code, before, SpvOpINotEqual, to->words[0], XN_WORDS(value, zero));
    }
    uint32_t count = xn_spirv_part_count(code, to), *parts = xn_job_take(code->job, count * sizeof *parts);
    for (uint32_t i = 0; i < count; i++) {
        const xn_op *type = xn_spirv_part_type(code, from, i);
        uint32_t part =
            xn_spirv_emit(code, before, SpvOpCompositeExtract, type->words[0], XN_WORDS(value, i));
        parts[i] = convert(code, before, part, type, xn_spirv_part_type(code, to, i));
    }
    return xn_spirv_emit(code, before, SpvOpCompositeConstruct, to->words[0], (xn_words){parts, count});
}

static void retype_use(xn_spirv *code, xn_op *op) {
    const xn_op *base = xn_spirv_find(code, op->words[2]);
    if (xn_spirv_find(code, base->words[0])->words[1] != SpvStorageClassUniform) return;
    const xn_op *type = xn_spirv_variable_type(code, base);
    if (op->code == SpvOpAccessChain) {
        for (uint32_t i = 3; i < op->count; i++) {
            const xn_op *index = xn_spirv_find(code, op->words[i]);
            type = xn_spirv_part_type(code, type, type->code == SpvOpTypeStruct ? index->words[2] : 0);
        }
        retype_pointer(code, op, type->words[0]);
    } else if (type->words[0] != op->words[0]) {
        uint32_t value = xn_spirv_emit(code, op, SpvOpLoad, type->words[0], XN_WORDS(op->words[2]));
        value = convert(code, op, value, type, xn_spirv_find(code, op->words[0]));
        xn_spirv_replace(code, op, SpvOpCopyObject, XN_WORDS(op->words[0], op->words[1], value));
    }
}

static bool restore_block(xn_spirv *module) {
    for (xn_op *op = NULL; (op = xn_spirv_next_variable(module, op, SpvStorageClassUniformConstant));) {
        uint32_t type = xn_spirv_variable_type(module, op)->words[0];
        if (!xn_spirv_decoration(module, type, XN_NO_MEMBER, SpvDecorationBlock)) continue;
        retype_pointer(module, op, type);
        op->words[2] = SpvStorageClassUniform;
        xn_spirv_insert(module, module->globals_end, op->code, (xn_words){op->words, op->count});
        op->code = SpvOpNop;
        return true;
    }
    return false;
}

void xn_restore_loose_uniforms(xn_unit *unit) {
    restore_block(unit->declared);
    if (!restore_block(unit->code)) return;
    for (xn_op *op = unit->code->globals_end; op; op = op->next)
        if (op->code == SpvOpAccessChain || op->code == SpvOpLoad) retype_use(unit->code, op);
}

void xn_drop_struct_samplers(xn_spirv *code) {
    for (xn_op *op = code->decorations_end; op != code->globals_end; op = op->next)
        for (uint32_t i = 1; op->code == SpvOpTypeStruct && i < op->count; i++) {
            const xn_op *image = xn_image_of(code, xn_spirv_find(code, op->words[i]));
            if (image) op->words[i] = image->words[1];
        }
}

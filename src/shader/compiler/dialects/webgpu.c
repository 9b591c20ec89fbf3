/* SPIR-V that wgpu's translator, naga, accepts. */
#include "shader/compiler/dialects/dialects.h"

static void split_sampler(xn_spirv *code, xn_op *variable) {
    uint32_t slot = xn_slot_of(code, variable);
    uint32_t types[] = {xn_spirv_variable_type(code, variable)->words[1],
                        xn_spirv_global(code, SpvOpTypeSampler, 0, (xn_words){&slot, 0})},
             halves[2];
    for (uint32_t i = 0; i < 2; i++) {
        halves[i] = xn_spirv_add_variable(code, SpvStorageClassUniformConstant, types[i]);
        xn_spirv_bind(code, halves[i], XN_TEXTURE_SET, 2 * slot + i);
    }
    /* A sampled image must be made in the block that uses it. */
    for (xn_op *op = code->globals_end; op; op = op->next) {
        bool gathers = op->code == SpvOpImageGather || op->code == SpvOpImageDrefGather;
        if (!(xn_is_sampling(op) || gathers || op->code == SpvOpImageQueryLod || op->code == SpvOpImage) ||
            xn_root_of(code, op->words[2]) != variable)
            continue;
        xn_place at = {code, op};
        uint32_t image = XN_EMIT(at, Load, types[0], halves[0]);
        if (op->code == SpvOpImage) {
            xn_yield(at, image);
            continue;
        }
        uint32_t sampler = XN_EMIT(at, Load, types[1], halves[1]);
        op->words[2] = XN_EMIT(at, SampledImage, xn_type_of(code, op->words[2])->words[0], image, sampler);
    }
    variable->code = SpvOpNop;
    for (xn_op *op = code->globals_end; op; op = op->next)
        if ((op->code == SpvOpLoad || op->code == SpvOpCopyObject) &&
            xn_spirv_find(code, op->words[2])->code == SpvOpNop)
            op->code = SpvOpNop;
}

static bool is_array(const xn_op *type) {
    return type->code == SpvOpTypeArray || type->code == SpvOpTypeRuntimeArray;
}

static bool holds_matrix(const xn_spirv *code, const xn_op *type, uint32_t most_rows) {
    if (type->code == SpvOpTypeMatrix) return xn_width(xn_spirv_part_type(code, type, 0)) <= most_rows;
    uint32_t parts = type->code == SpvOpTypeStruct ? type->count - 1 : is_array(type);
    for (uint32_t i = 0; i < parts; i++)
        if (holds_matrix(code, xn_spirv_part_type(code, type, i), most_rows)) return true;
    return false;
}

/* naga checks a struct's layout even if nothing uses it. */
static void forget_layouts(xn_spirv *code, const xn_op *type) {
    while (is_array(type)) type = xn_spirv_part_type(code, type, 0);
    for (uint32_t i = 0; type->code == SpvOpTypeStruct && i + 1 < type->count; i++) {
        xn_spirv_undecorate(code, type->words[0], (int)i, SpvDecorationMatrixStride);
        forget_layouts(code, xn_spirv_part_type(code, type, i));
    }
}

/* std140 sets their columns 16 bytes apart, and naga knows only 8. */
static void flatten_two_row_matrices(xn_translation *self) {
    xn_spirv *code = self->unit.code;
    const xn_op *types[XN_MAX_UNIFORM_SLOTS];
    uint32_t slots = 0;
    for (xn_op *op = NULL; (op = xn_next_resource(code, op));) {
        const xn_op *type = xn_spirv_variable_type(code, op);
        if (xn_set_of(code, op) != XN_UNIFORM_SET || !holds_matrix(code, type, 2)) continue;
        types[xn_slot_of(code, op)] = type;
        slots |= 1u << xn_slot_of(code, op);
    }
    xn_flatten_uniforms(self, slots);
    for (; slots; slots &= slots - 1) forget_layouts(code, types[__builtin_ctz(slots)]);
}

static bool takes_signed_extremes(const xn_spirv *code, const xn_op *variable) {
    for (const xn_op *op = code->globals_end; op; op = op->next)
        if ((op->code == SpvOpAtomicSMin || op->code == SpvOpAtomicSMax) &&
            xn_root_of(code, op->words[2]) == variable)
            return true;
    return false;
}

/* naga stores a row-major matrix by columns, and wgpu drops a whole frame over a buffer that is shorter than
 * its block. Neither can happen to plain words, but those are unsigned. */
static void flatten_storage(xn_translation *self) {
    xn_spirv *code = self->unit.code;
    const xn_op *types[XN_MAX_COMPUTE_STORAGE_SLOTS];
    uint32_t slots = 0;
    for (xn_op *op = NULL; (op = xn_next_resource(code, op));) {
        const xn_op *type = xn_spirv_variable_type(code, op);
        if (xn_set_of(code, op) != XN_STORAGE_SET ||
            (takes_signed_extremes(code, op) && !holds_matrix(code, type, 4)))
            continue;
        types[xn_slot_of(code, op)] = type;
        slots |= 1u << xn_slot_of(code, op);
    }
    xn_feed_sizes(self, false);
    xn_make_word_buffers(self, slots, false);
    for (; slots; slots &= slots - 1) {
        xn_op *old = xn_spirv_find(code, types[__builtin_ctz(slots)]->words[0]);
        xn_spirv_undecorate(code, old->words[0], XN_NO_MEMBER, SpvDecorationBufferBlock);
        forget_layouts(code, old);
        /* Only a block may end in an array without a length. */
        if (xn_spirv_find(code, old->words[old->count - 1])->code == SpvOpTypeRuntimeArray)
            old->code = SpvOpNop;
    }
}

static bool uses_type(const xn_op *op, uint32_t type) {
    for (uint32_t i = 1; op->code == SpvOpTypeFunction && i < op->count; i++)
        if (op->words[i] == type) return true;
    return op->code != SpvOpNop && op->code != SpvOpTypePointer && op->count && op->words[0] == type;
}

static bool is_used(const xn_op *type) {
    for (const xn_op *op = type->next; op; op = op->next)
        if (uses_type(op, type->words[0])) return true;
    return false;
}

/* What is left of samplers in uniform structs is no valid type to naga. */
static void drop_unused_pointer_types(xn_spirv *code) {
    for (xn_op *type = code->decorations_end; type && type != code->globals_end; type = type->next) {
        if (type->code != SpvOpTypePointer ||
            (type->words[1] != SpvStorageClassUniform && type->words[1] != SpvStorageClassUniformConstant))
            continue;
        if (!is_used(type)) type->code = SpvOpNop;
    }
}

xn_bytes xn_write_for_webgpu(xn_translation *self) {
    xn_spirv *code = self->unit.code;
    xn_expand_functions(code, XN_EXPAND_FOR_WEBGPU);
    xn_simplify_sampling(code);
    xn_clamp_references(code);
    xn_avoid_naga_faults(self);
    xn_fill_missing_channels(self);
    xn_correct_index(self, SpvBuiltInInstanceIndex);
    xn_make_ports_plain(self, false);
    flatten_storage(self);
    xn_settle_storage_access(self);
    flatten_two_row_matrices(self);
    for (xn_op *op = NULL; (op = xn_next_resource(code, op));)
        if (xn_spirv_variable_type(code, op)->code == SpvOpTypeSampledImage) split_sampler(code, op);
    if (self->is_outline) xn_make_outline_form(self);
    drop_unused_pointer_types(code);
    return xn_spirv_write(code, false);
}

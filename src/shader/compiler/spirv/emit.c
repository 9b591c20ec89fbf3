#include "shader/compiler/spirv/emit.h"

#include <string.h>

uint32_t xn_vector_type(xn_spirv *code, uint32_t scalar, uint32_t width) {
    return width == 1 ? scalar : xn_spirv_global(code, SpvOpTypeVector, 0, XN_WORDS(scalar, width));
}

uint32_t xn_float_type(xn_spirv *code, uint32_t width) {
    return xn_vector_type(code, xn_spirv_global(code, SpvOpTypeFloat, 0, XN_WORDS(32)), width);
}

uint32_t xn_int_type(xn_spirv *code, uint32_t width) {
    return xn_vector_type(code, xn_spirv_global(code, SpvOpTypeInt, 0, XN_WORDS(32, 1)), width);
}

uint32_t xn_uint_type(xn_spirv *code, uint32_t width) {
    return xn_vector_type(code, xn_spirv_global(code, SpvOpTypeInt, 0, XN_WORDS(32, 0)), width);
}

uint32_t xn_bool_type(xn_spirv *code, uint32_t width) {
    return xn_vector_type(code, xn_spirv_global(code, SpvOpTypeBool, 0, (xn_words){&width, 0}), width);
}

uint32_t xn_pointer_type(xn_spirv *code, SpvStorageClass storage, uint32_t type) {
    return xn_spirv_global(code, SpvOpTypePointer, 0, XN_WORDS(storage, type));
}

uint32_t xn_row_array_type(xn_spirv *code, uint32_t element, uint32_t length) {
    uint32_t count = xn_int(code, length);
    uint32_t type = xn_spirv_emit(code, code->globals_end, SpvOpTypeArray, 0, XN_WORDS(element, count));
    xn_spirv_decorate(code, type, XN_NO_MEMBER, XN_WORDS(SpvDecorationArrayStride, XN_MATRIX_ROW_SIZE));
    return type;
}

uint32_t xn_int(xn_spirv *code, uint32_t value) {
    return xn_spirv_global(code, SpvOpConstant, xn_int_type(code, 1), XN_WORDS(value));
}

uint32_t xn_uint(xn_spirv *code, uint32_t value) {
    return xn_spirv_global(code, SpvOpConstant, xn_uint_type(code, 1), XN_WORDS(value));
}

uint32_t xn_splat(xn_spirv *code, uint32_t constant, uint32_t width) {
    if (width == 1) return constant;
    uint32_t parts[] = {constant, constant, constant, constant};
    return xn_spirv_global(code, SpvOpConstantComposite,
                           xn_vector_type(code, xn_type_of(code, constant)->words[0], width),
                           (xn_words){parts, width});
}

uint32_t xn_spread(xn_place at, uint32_t scalar, uint32_t width) {
    if (width == 1) return scalar;
    uint32_t type = xn_vector_type(at.code, xn_type_of(at.code, scalar)->words[0], width);
    return xn_spirv_emit(at.code, at.before, SpvOpCompositeConstruct, type,
                         (xn_words){(uint32_t[]){scalar, scalar, scalar, scalar}, width});
}

xn_op *xn_type_of(const xn_spirv *code, uint32_t value) {
    return xn_spirv_find(code, xn_spirv_find(code, value)->words[0]);
}

uint32_t xn_width(const xn_op *type) { return type->code == SpvOpTypeVector ? type->words[2] : 1; }

const xn_op *xn_scalar_of(const xn_spirv *code, const xn_op *type) {
    return type->code == SpvOpTypeVector ? xn_spirv_find(code, type->words[1]) : type;
}

uint32_t xn_cast_bits(xn_place at, uint32_t type, uint32_t value) {
    return xn_type_of(at.code, value)->words[0] == type ? value : XN_EMIT(at, Bitcast, type, value);
}

uint32_t xn_components(xn_place at, uint32_t value, uint32_t first, uint32_t count) {
    const xn_op *whole = xn_type_of(at.code, value);
    if (count == xn_width(whole)) return value;
    uint32_t type = xn_vector_type(at.code, whole->words[1], count);
    if (count == 1) return XN_EMIT(at, CompositeExtract, type, value, first);
    uint32_t operands[] = {value, value, first, first + 1, first + 2};
    return xn_spirv_emit(at.code, at.before, SpvOpVectorShuffle, type, (xn_words){operands, 2 + count});
}

uint32_t xn_load_part(xn_place at, uint32_t type, uint32_t variable, xn_words path) {
    uint32_t chain[4] = {variable}, storage = xn_spirv_find(at.code, variable)->words[2];
    memcpy(chain + 1, path.items, path.count * sizeof *chain);
    uint32_t pointer =
        xn_spirv_emit(at.code, at.before, SpvOpAccessChain, xn_pointer_type(at.code, storage, type),
                      (xn_words){chain, path.count + 1});
    return XN_EMIT(at, Load, type, pointer);
}

uint32_t xn_repeat(xn_place at) {
    const xn_op *op = at.before;
    return xn_spirv_emit(at.code, at.before, op->code, op->words[0],
                         (xn_words){op->words + 2, op->count - 2});
}

void xn_yield(xn_place at, uint32_t value) {
    xn_op *op = at.before, *last = op->previous;
    uint32_t type = op->words[0], id = op->words[1];
    if (last != xn_spirv_find(at.code, value)) {
        xn_spirv_replace(at.code, op, SpvOpCopyObject, XN_WORDS(type, id, value));
        return;
    }
    xn_spirv_replace(at.code, op, last->code, (xn_words){last->words, last->count});
    op->words[1] = id;
    last->code = SpvOpNop;
}

xn_place xn_start_of_entry(xn_spirv *code) {
    xn_op *op = xn_spirv_find(code, code->entry_point->words[1]);
    while (op->code == SpvOpFunction || op->code == SpvOpLabel || op->code == SpvOpVariable ||
           op->code == SpvOpNop)
        op = op->next;
    return (xn_place){code, op};
}

void xn_leave_interface(xn_spirv *code, uint32_t variable) {
    xn_op *entry = code->entry_point;
    for (uint32_t i = entry->count - 1; i > 3; i--)
        if (entry->words[i] == variable) entry->words[i] = entry->words[--entry->count];
}

SpvBuiltIn xn_built_in_of(const xn_spirv *code, uint32_t variable) {
    return xn_spirv_decoration_value(code, variable, XN_NO_MEMBER, SpvDecorationBuiltIn, SpvBuiltInMax);
}

xn_op *xn_root_of(const xn_spirv *code, uint32_t id) {
    xn_op *op = xn_spirv_find(code, id);
    while (op->code == SpvOpAccessChain || op->code == SpvOpLoad || op->code == SpvOpCopyObject ||
           op->code == SpvOpImage)
        op = xn_spirv_find(code, op->words[2]);
    return op;
}

void xn_make_private(xn_spirv *code, xn_op *variable) {
    uint32_t id = variable->words[1];
    for (xn_op *op = code->globals_end; op; op = op->next)
        if (op->code == SpvOpAccessChain && xn_root_of(code, op->words[2]) == variable)
            op->words[0] =
                xn_pointer_type(code, SpvStorageClassPrivate, xn_spirv_variable_type(code, op)->words[0]);
    uint32_t type =
        xn_pointer_type(code, SpvStorageClassPrivate, xn_spirv_variable_type(code, variable)->words[0]);
    variable->code = SpvOpNop;
    xn_spirv_insert(code, code->globals_end, SpvOpVariable, XN_WORDS(type, id, SpvStorageClassPrivate));
    xn_spirv_strip(code, id);
    xn_leave_interface(code, id);
}

/* Shorthands for adding types, constants and instructions to a SPIR-V module. */
#ifndef XN_SHADER_COMPILER_EMIT_H
#define XN_SHADER_COMPILER_EMIT_H

#include "shader/compiler/spirv/spirv.h"

#include <GLSL.std.450.h>

/* Where instructions are being inserted. */
typedef struct xn_place {
    xn_spirv *code;
    xn_op *before;
} xn_place;

/* Each gives the new result's id. */
#define XN_EMIT(at, operation, type, ...)                                                                    \
    xn_spirv_emit((at).code, (at).before, SpvOp##operation, type, XN_WORDS(__VA_ARGS__))
#define XN_CALL(at, function, type, ...)                                                                     \
    XN_EMIT(at, ExtInst, type, xn_spirv_library((at).code), GLSLstd450##function, __VA_ARGS__)

/* A vector of `width` scalars, or for 1 the scalar. */
uint32_t xn_vector_type(xn_spirv *code, uint32_t scalar, uint32_t width);
uint32_t xn_float_type(xn_spirv *code, uint32_t width);
uint32_t xn_int_type(xn_spirv *code, uint32_t width);
uint32_t xn_uint_type(xn_spirv *code, uint32_t width);
uint32_t xn_bool_type(xn_spirv *code, uint32_t width);
uint32_t xn_pointer_type(xn_spirv *code, SpvStorageClass storage, uint32_t type);

/* A new type, with elements 16 bytes apart. */
uint32_t xn_row_array_type(xn_spirv *code, uint32_t element, uint32_t length);

uint32_t xn_int(xn_spirv *code, uint32_t value);
uint32_t xn_uint(xn_spirv *code, uint32_t value);

/* The constant in each of `width` components. */
uint32_t xn_splat(xn_spirv *code, uint32_t constant, uint32_t width);

/* The same for a scalar that is worked out. */
uint32_t xn_spread(xn_place at, uint32_t scalar, uint32_t width);

xn_op *xn_type_of(const xn_spirv *code, uint32_t value);

/* These take a scalar or a vector type. */
uint32_t xn_width(const xn_op *type);
const xn_op *xn_scalar_of(const xn_spirv *code, const xn_op *type);

/* The value's bits as another type, which may be its own. */
uint32_t xn_cast_bits(xn_place at, uint32_t type, uint32_t value);

/* `count` components of a scalar or a vector, from `first` on. */
uint32_t xn_components(xn_place at, uint32_t value, uint32_t first, uint32_t count);

/* Loads a part of a variable, which `path` gives as the ids of indices. */
uint32_t xn_load_part(xn_place at, uint32_t type, uint32_t variable, xn_words path);

/* Repeats the instruction at the place under a new id, so that its result can be worked on. */
uint32_t xn_repeat(xn_place at);

/* Makes the instruction at the place yield `value` instead, which nothing else may use. */
void xn_yield(xn_place at, uint32_t value);

static inline bool xn_is_sampling(const xn_op *op) {
    return op->code >= SpvOpImageSampleImplicitLod && op->code <= SpvOpImageSampleProjDrefExplicitLod;
}

/* The first instruction of the entry point after its variables. */
xn_place xn_start_of_entry(xn_spirv *code);

void xn_leave_interface(xn_spirv *code, uint32_t variable);

/* The built-in that a variable stands for, or SpvBuiltInMax. */
SpvBuiltIn xn_built_in_of(const xn_spirv *code, uint32_t variable);

/* The variable that a pointer, or something loaded through one, stems from. */
xn_op *xn_root_of(const xn_spirv *code, uint32_t id);

/* Moves an input or output to the private storage class, under the same id. */
void xn_make_private(xn_spirv *code, xn_op *variable);

#endif

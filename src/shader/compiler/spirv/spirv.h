/* A SPIR-V module from glslang, as a list of instructions that can be edited. */
#ifndef XN_SHADER_COMPILER_SPIRV_H
#define XN_SHADER_COMPILER_SPIRV_H

#include "shader/compiler/job.h"

#define SPV_ENABLE_UTILITY_CODE
#include <spirv.h>

enum { XN_NO_MEMBER = -1 };

typedef struct xn_op {
    struct xn_op *previous, *next;
    struct xn_op *next_annotation; /* of the same id */
    SpvOp code;                    /* SpvOpNop once it is removed */
    uint32_t count;
    uint32_t *words; /* the operands */
} xn_op;

typedef struct xn_spirv {
    xn_compile_job *job;
    xn_op *first, *entry_point;
    xn_op *names_end, *decorations_end, *globals_end; /* where new ones go */
    xn_bytes ids;
} xn_spirv;

typedef struct xn_words {
    const uint32_t *items;
    uint32_t count;
} xn_words;

#define XN_WORDS(...)                                                                                        \
    ((xn_words){(uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})

xn_spirv *xn_spirv_parse(xn_compile_job *job, uint32_t *words, size_t count);

/* Leaves out glslang's names, the precision hints, and all that refers to what was removed. */
xn_bytes xn_spirv_write(xn_spirv *module, bool with_names);

/* Makes the names that were parsed ones that are written out. */
void xn_spirv_keep_names(xn_spirv *module);

/* All ids are below it. */
uint32_t xn_spirv_id_bound(const xn_spirv *module);

/* The instruction that defines an id. Its code is SpvOpNop if there is none. */
xn_op *xn_spirv_find(const xn_spirv *module, uint32_t id);

/* The next global variable of a storage class, from NULL on. */
xn_op *xn_spirv_next_variable(const xn_spirv *module, const xn_op *previous, SpvStorageClass storage);

/* The type that a variable holds. */
xn_op *xn_spirv_variable_type(const xn_spirv *module, const xn_op *variable);

uint32_t xn_spirv_array_length(const xn_spirv *module, const xn_op *array);

/* The members, elements, columns or components of a type. */
uint32_t xn_spirv_part_count(const xn_spirv *module, const xn_op *type);
xn_op *xn_spirv_part_type(const xn_spirv *module, const xn_op *type, uint32_t part);

/* The name in the source, or "". */
const char *xn_spirv_name(const xn_spirv *module, uint32_t id, int member);

/* A name that is written out. */
void xn_spirv_set_name(xn_spirv *module, uint32_t id, const char *name);

/* The decoration's instruction, whose last word is its value, or NULL. */
xn_op *xn_spirv_decoration(const xn_spirv *module, uint32_t id, int member, SpvDecoration decoration);
uint32_t xn_spirv_decoration_value(const xn_spirv *module, uint32_t id, int member, SpvDecoration decoration,
                                   uint32_t otherwise);

/* `words` are the decoration and its value, if it has one. Replaces an earlier one. */
void xn_spirv_decorate(xn_spirv *module, uint32_t id, int member, xn_words words);
void xn_spirv_undecorate(xn_spirv *module, uint32_t id, int member, SpvDecoration decoration);

/* Takes the name and every decoration from an id and its members. */
void xn_spirv_strip(xn_spirv *module, uint32_t id);

void xn_spirv_bind(xn_spirv *module, uint32_t variable, uint32_t set, uint32_t binding);

xn_op *xn_spirv_insert(xn_spirv *module, xn_op *before, SpvOp code, xn_words words);
void xn_spirv_replace(xn_spirv *module, xn_op *op, SpvOp code, xn_words words);

/* Inserts an instruction with a new id, which it returns. `type` is 0 for one that declares a type. */
uint32_t xn_spirv_emit(xn_spirv *module, xn_op *before, SpvOp code, uint32_t type, xn_words operands);

/* Finds a type or a constant, or else adds it. */
uint32_t xn_spirv_global(xn_spirv *module, SpvOp code, uint32_t type, xn_words operands);

uint32_t xn_spirv_float(xn_spirv *module, float value);

/* The import of GLSL.std.450. */
uint32_t xn_spirv_library(xn_spirv *module);

uint32_t xn_spirv_add_variable(xn_spirv *module, SpvStorageClass storage, uint32_t type);

#endif

/* Compiled Direct3D 9 effects (fx_2_0). MojoShader trusts its input, so the container, the constant tables
 * and the preshaders are read here, and it sees only checked instructions. Its GLSL then goes through
 * glslang. */
#ifndef XN_SHADER_COMPILER_D3D9_H
#define XN_SHADER_COMPILER_D3D9_H

#include "shader/compiler/passes.h"

/* ---- cursor.c: bytes of the file. Going past their end gives XN_BAD_DATA. ---- */

typedef struct xn_cursor {
    xn_compile_job *job;
    const uint8_t *bytes;
    size_t size;
} xn_cursor;

__attribute__((noreturn)) void xn_d3d9_damaged(xn_compile_job *job, const char *part);

xn_cursor xn_cursor_take(xn_cursor *from, uint64_t size);
xn_cursor xn_cursor_at(xn_cursor whole, uint64_t offset);
uint32_t xn_cursor_word(xn_cursor *from);

/* A size, and then so many bytes, padded to a word. */
xn_cursor xn_cursor_block(xn_cursor *from);

/* The text at its start, which a zero must end. No bytes give "". */
const char *xn_cursor_text(xn_cursor from);

/* Among the comments that follow a shader's version, the one with this tag; its bytes are NULL if none. */
xn_cursor xn_find_comment(xn_cursor shader, const char *tag);

/* ---- parameters.c ---- */

enum { XN_D3D9_CLASS_COLUMNS = 3, XN_D3D9_CLASS_OBJECT, XN_D3D9_CLASS_STRUCT };

typedef enum xn_d3d9_source { XN_D3D9_CODE, XN_D3D9_PARAMETER, XN_D3D9_SELECTOR } xn_d3d9_source;

typedef struct xn_d3d9_state {
    uint32_t state, index, value;
    xn_d3d9_source source;
    xn_cursor resource; /* what the file attaches to it, if anything */
} xn_d3d9_state;

typedef struct xn_d3d9_states {
    xn_d3d9_state *items;
    uint32_t count;
} xn_d3d9_states;

/* A parameter, or a member of a struct. */
typedef struct xn_d3d9_parameter {
    const char *name;
    uint32_t elements;
    xn_parameter_record numbers; /* zero for an object */
    xn_d3d9_states *samplers;    /* one for each element, if it is a sampler */
    xn_cursor objects;           /* or else the elements' numbers among the objects */
} xn_d3d9_parameter;

typedef struct xn_d3d9_effect {
    xn_compile_job *job;
    xn_cursor heap; /* what offsets count from */
    uint32_t items; /* read so far; offsets may repeat, so the file's size does not bound them */
    xn_cursor *objects;
    uint32_t object_count;
} xn_d3d9_effect;

/* Reads a count, and charges it to the limit on the effect's items. */
uint32_t xn_d3d9_count(xn_d3d9_effect *effect, xn_cursor *from);

/* Reads the offset of a name. */
const char *xn_d3d9_name(const xn_d3d9_effect *effect, xn_cursor *from);

xn_d3d9_states xn_d3d9_read_states(xn_d3d9_effect *effect, xn_cursor *from, uint32_t count);

/* Adds it to the effect file too. A struct gives NULL. */
xn_d3d9_parameter *xn_d3d9_read_parameter(xn_d3d9_effect *effect, xn_cursor type, xn_cursor value);

const xn_d3d9_parameter *xn_d3d9_find_parameter(xn_compile_job *job, const char *name);

/* ---- constants.c: which parameter each register holds ---- */

typedef enum xn_d3d9_set { XN_D3D9_BOOLS, XN_D3D9_INTS, XN_D3D9_FLOATS, XN_D3D9_SAMPLERS } xn_d3d9_set;

typedef struct xn_d3d9_register {
    xn_step_record parts[4]; /* a load from the values, or the constant 0 */
} xn_d3d9_register;

typedef struct xn_d3d9_symbol {
    const char *name;
    xn_d3d9_set set;
    uint32_t first, count;
    uint32_t per_element; /* the registers of one element, if it is an array */
    xn_d3d9_register *registers;
} xn_d3d9_symbol;

/* Gives an xn_d3d9_symbol for each entry in a shader's or a preshader's constant table. */
xn_bytes xn_d3d9_read_symbols(xn_cursor shader);

/* NULL if no symbol has the register. */
const xn_d3d9_symbol *xn_d3d9_find_symbol(const xn_bytes *symbols, xn_d3d9_set set, uint32_t number);

/* ---- preshader.c: arithmetic on parameters that Direct3D runs ahead of a shader ---- */

enum { XN_D3D9_REGISTERS = 256 };

/* Only shaders work these out. */
enum {
    XN_STEP_EXP2 = XN_STEP_KINDS,
    XN_STEP_LOG2,
    XN_STEP_RSQRT,
    XN_STEP_SIN,
    XN_STEP_COS,
    XN_STEP_ASIN,
    XN_STEP_ACOS,
    XN_STEP_ATAN,
    XN_STEP_ATAN2
};

typedef struct xn_d3d9_preshader {
    xn_expression expression;
    uint32_t outputs[XN_D3D9_SAMPLERS][4 * XN_D3D9_REGISTERS]; /* steps; 0 where it writes nothing */
} xn_d3d9_preshader;

xn_d3d9_preshader *xn_d3d9_read_preshader(xn_cursor code);

/* Of a preshader with one result. */
xn_expression xn_d3d9_read_expression(xn_cursor code);

/* ---- instructions.c ---- */

enum { XN_D3D9_MAX_OPERANDS = 15 };

typedef struct xn_d3d9_instruction {
    uint32_t token, operands[XN_D3D9_MAX_OPERANDS];
    uint32_t count;
} xn_d3d9_instruction;

/* Appends its tokens, or those of several that do its work where MojoShader would get it wrong. */
void xn_d3d9_write_instruction(xn_compile_job *job, xn_bytes *output, xn_d3d9_instruction instruction,
                               uint32_t model);

/* ---- bytecode.c ---- */

/* A copy of the shader that is safe for MojoShader. In it, each float constant is its index in `floats`. */
xn_bytes xn_d3d9_check_bytecode(xn_cursor shader, xn_stage_kind kind, const xn_bytes *symbols,
                                xn_bytes *floats);

/* ---- registers.c: GLSL that fills constant registers from the block of parameters ---- */

typedef struct xn_d3d9_writer {
    xn_compile_job *job;
    xn_bytes text, symbols;
    const xn_d3d9_preshader *preshader; /* or NULL */
    uint32_t first_row, end_row;        /* of the values that it reads, in units of 16 bytes */
} xn_d3d9_writer;

#define XN_D3D9_WRITE(writer, ...)                                                                           \
    xn_append_text((writer)->job, &(writer)->text, xn_job_format((writer)->job, __VA_ARGS__))

const char *xn_d3d9_float_text(xn_compile_job *job, float value);
void xn_d3d9_write_preshader(xn_d3d9_writer *self);
void xn_d3d9_write_register(xn_d3d9_writer *self, const char *name, xn_d3d9_set set, uint32_t number);

/* The function xn_arrayFIRST, which reads the registers of the symbol at `first` by an index. */
void xn_d3d9_write_array(xn_d3d9_writer *self, uint32_t first);

/* Declares the block for what has been written, and gives its place in the values. */
const char *xn_d3d9_block(const xn_d3d9_writer *self, xn_span *values);

/* ---- translation.c ---- */

/* Its samplers are named ps_sN or vs_sN, and have no plans yet. */
xn_shader_plan xn_d3d9_translate(xn_cursor shader, xn_stage_kind kind, const xn_bytes *symbols);

/* ---- container.c ---- */

/* Gives an xn_pass_plan for each pass of the job's binary. */
xn_bytes xn_plan_d3d9_passes(xn_compile_job *job);

#endif

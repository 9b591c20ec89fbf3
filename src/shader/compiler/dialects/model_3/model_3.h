/* Writes a stage as Direct3D 9 bytecode.
 *
 * The stage is run once, on symbols: every value is a list of scalars, and each operation on them is folded
 * or becomes one instruction. Both sides of a branch run, under a mask, so derivatives stay legal. A loop
 * unrolls while its test folds, and else becomes a `rep`. Integers are floats, and a truth is 0 or 1. */
#ifndef XN_SHADER_COMPILER_MODEL_3_H
#define XN_SHADER_COMPILER_MODEL_3_H

#include "shader/compiler/dialects/dialects.h"

enum {
    XN_M3_MOST_INSTRUCTIONS = 32768,
    XN_M3_MOST_VARYINGS = 10,
    XN_M3_VERTEX_SAMPLERS = 4,
    XN_M3_REP_ROUNDS = 255
};

/* Direct3D's numbers, and then those that stand for several of its instructions. */
typedef enum xn_m3_opcode {
    XN_M3_NOP,
    XN_M3_MOV,
    XN_M3_ADD,
    XN_M3_MAD = 4,
    XN_M3_MUL,
    XN_M3_RCP,
    XN_M3_RSQ,
    XN_M3_MIN = 10,
    XN_M3_MAX,
    XN_M3_SLT,
    XN_M3_SGE,
    XN_M3_EXP,
    XN_M3_LOG,
    XN_M3_FRC = 19,
    XN_M3_DCL = 31,
    XN_M3_POW,
    XN_M3_SINCOS = 37,
    XN_M3_REP,
    XN_M3_ENDREP,
    XN_M3_IF_GE = 41 | 3 << 16,
    XN_M3_ENDIF = 43,
    XN_M3_BREAK_EQ = 45 | 2 << 16,
    XN_M3_MOVA = 46,
    XN_M3_DEFI = 48,
    XN_M3_TEXKILL = 65,
    XN_M3_TEXLD,
    XN_M3_TEXLDB = XN_M3_TEXLD | 2 << 16,
    XN_M3_DEF = 81,
    XN_M3_CMP = 88, /* a >= 0 ? b : c */
    XN_M3_DSX = 91,
    XN_M3_DSY,
    XN_M3_TEXLDD,
    XN_M3_TEXLDL = 95,
    XN_M3_SATURATE = 256,
    XN_M3_COS,
    XN_M3_SIN,
    XN_M3_LOAD,  /* of `count` uniforms `stride` words apart, from b on, the one that a counts to */
    XN_M3_OUTPUT /* `count` sources to a port */
} xn_m3_opcode;

/* The ports that follow the locations. */
enum {
    XN_M3_VERTEX_INDEX = XN_MAX_ATTRIBUTES,
    XN_M3_INSTANCE_INDEX,
    XN_M3_CLIP_ZW, /* a varying, since vPos has only x and y */
    XN_M3_POSITION,
    XN_M3_FACE,
    XN_M3_DEPTH,
    XN_M3_PORTS
};

/* An undefined scalar reads as the literal 0. */
typedef enum xn_m3_source {
    XN_M3_UNDEFINED,
    XN_M3_LITERAL,
    XN_M3_TEMPORARY,
    XN_M3_UNIFORM,
    XN_M3_INPUT
} xn_m3_source;

typedef struct xn_scalar {
    uint8_t source;
    bool is_absolute, is_negated;
    bool is_integer; /* a uniform's bits are an int's */
    union {
        float value;
        uint32_t index; /* a temporary's number, a uniform's slot << 16 | word, or an input's port * 4 +
                           component */
    };
} xn_scalar;

typedef struct xn_m3_instruction {
    xn_m3_opcode opcode;
    uint32_t result; /* a temporary, or 0; a sample has four in a row */
    uint32_t port;   /* or texture slot */
    uint32_t stride, count;
    xn_scalar sources[10]; /* a sample has four coordinates, and three for each gradient */
} xn_m3_instruction;

static inline bool xn_m3_samples(xn_m3_opcode opcode) {
    return opcode == XN_M3_TEXLD || opcode == XN_M3_TEXLDB || opcode == XN_M3_TEXLDD ||
           opcode == XN_M3_TEXLDL;
}

typedef struct xn_m3 {
    xn_translation *translation;
    xn_compile_job *job;
    xn_spirv *code;
    bool is_pixel;
    xn_scalar **values; /* by id; a variable's are its contents */
    xn_scalar mask;     /* whether the block in hand is really reached */
    xn_bytes instructions;
    uint32_t temporaries; /* the last one's number */
    uint32_t centroid_ports;
    uint8_t input_widths[XN_M3_PORTS];
} xn_m3;

/* ---- scalars.c ---- */

static inline xn_scalar xn_m3_literal(float value) { return (xn_scalar){XN_M3_LITERAL, .value = value}; }
static inline bool xn_m3_is_known(xn_scalar x) { return x.source <= XN_M3_LITERAL; }
static inline bool xn_m3_is(xn_scalar x, float value) { return xn_m3_is_known(x) && x.value == value; }

static inline xn_scalar xn_m3_uniform(uint32_t slot, size_t offset, bool is_integer) {
    return (xn_scalar){XN_M3_UNIFORM, .is_integer = is_integer, .index = slot << 16 | (uint32_t)offset / 4};
}

static inline xn_scalar xn_m3_temporary(uint32_t number) {
    return (xn_scalar){XN_M3_TEMPORARY, .index = number};
}

void xn_m3_add_instruction(xn_m3 *self, xn_m3_instruction instruction);

/* Adds an instruction with a new result, as it is. */
xn_scalar xn_m3_compute(xn_m3 *self, xn_m3_instruction instruction);
xn_scalar xn_m3_apply(xn_m3 *self, xn_m3_opcode opcode, xn_scalar x);

/* These fold what they can. */
xn_scalar xn_m3_negate(xn_scalar x);
xn_scalar xn_m3_abs(xn_m3 *self, xn_scalar x);
xn_scalar xn_m3_floor(xn_m3 *self, xn_scalar x);
xn_scalar xn_m3_truncate(xn_m3 *self, xn_scalar x);
xn_scalar xn_m3_not(xn_m3 *self, xn_scalar x);
xn_scalar xn_m3_add(xn_m3 *self, xn_scalar a, xn_scalar b);
xn_scalar xn_m3_subtract(xn_m3 *self, xn_scalar a, xn_scalar b);
xn_scalar xn_m3_multiply(xn_m3 *self, xn_scalar a, xn_scalar b);
xn_scalar xn_m3_scale(xn_m3 *self, xn_scalar x, float factor);
xn_scalar xn_m3_divide(xn_m3 *self, xn_scalar a, xn_scalar b);
xn_scalar xn_m3_min(xn_m3 *self, xn_scalar a, xn_scalar b);
xn_scalar xn_m3_max(xn_m3 *self, xn_scalar a, xn_scalar b);
xn_scalar xn_m3_less(xn_m3 *self, xn_scalar a, xn_scalar b);
xn_scalar xn_m3_at_least(xn_m3 *self, xn_scalar a, xn_scalar b);
xn_scalar xn_m3_equal(xn_m3 *self, xn_scalar a, xn_scalar b);
xn_scalar xn_m3_multiply_add(xn_m3 *self, xn_scalar a, xn_scalar b, xn_scalar c);
xn_scalar xn_m3_by_sign(xn_m3 *self, xn_scalar x, xn_scalar not_negative, xn_scalar negative);
xn_scalar xn_m3_select(xn_m3 *self, xn_scalar truth, xn_scalar yes, xn_scalar no);

/* Of `count` scalars that are `a_step` apart in `a`, and neighbours in `b`. */
xn_scalar xn_m3_dot(xn_m3 *self, const xn_scalar *a, uint32_t a_step, const xn_scalar *b, uint32_t count);

/* ---- values.c ---- */

/* The scalars in a type. A matrix has its columns in a row. */
uint32_t xn_m3_size(xn_m3 *self, const xn_op *type);
uint32_t xn_m3_part_offset(xn_m3 *self, const xn_op *type, uint32_t part);
uint32_t xn_m3_size_of(xn_m3 *self, uint32_t value);
xn_scalar *xn_m3_take(xn_m3 *self, uint32_t count);
xn_scalar *xn_m3_value(xn_m3 *self, uint32_t id);

/* Runs an instruction that is not control flow. */
void xn_m3_run(xn_m3 *self, const xn_op *op);

/* ---- Each writes an instruction's result, or returns false if it is not of its kind ---- */

bool xn_m3_run_arithmetic(xn_m3 *self, const xn_op *op, xn_scalar *result);
bool xn_m3_run_function(xn_m3 *self, const xn_op *op, xn_scalar *result);
bool xn_m3_run_sampling(xn_m3 *self, const xn_op *op, xn_scalar *result);

/* ---- memory.c ---- */

void xn_m3_load(xn_m3 *self, uint32_t pointer, xn_scalar *result);
void xn_m3_store(xn_m3 *self, uint32_t pointer, const xn_scalar *value);

/* A float's bits as an int or the reverse, which only a uniform has. */
xn_scalar xn_m3_cast_bits(xn_m3 *self, xn_scalar x);

/* ---- ports.c ---- */

void xn_m3_read_inputs(xn_m3 *self);
void xn_m3_write_outputs(xn_m3 *self);

/* ---- counters.c ---- */

static inline bool xn_m3_ends_block(SpvOp code) { return code >= SpvOpBranch && code <= SpvOpUnreachable; }

/* The most rounds until a loop's phi, which is at `now`, gives `condition` that outcome. Infinite if that
 * cannot be proved. */
double xn_m3_count_rounds(xn_m3 *self, const xn_op *phi, xn_scalar now, uint32_t condition, bool outcome);

/* ---- flow.c ---- */

void xn_m3_run_entry(xn_m3 *writer);

/* ---- registers.c ---- */

enum { XN_M3_SCRATCH_REGISTERS = 3, XN_M3_TEMPORARY_REGISTERS = 32 };

/* One uniform, or the series of them that a load chooses from. Words are register * 4 + component. */
typedef struct xn_m3_constant {
    uint32_t count, stride, index, is_integer; /* as in the load or the scalar */
    uint32_t word, registers_apart;
} xn_m3_constant;

typedef struct xn_m3_layout {
    uint8_t *temporary_words; /* 0 for one that is not read */
    xn_bytes constants;
    uint32_t constant_registers;
    uint32_t used_inputs, used_samplers;
} xn_m3_layout;

/* Drops the instructions that no output needs, places the rest, and records the runs of constants. */
xn_m3_layout xn_m3_lay_out(xn_m3 *self);

/* For a uniform among the instruction's sources. */
const xn_m3_constant *xn_m3_find_constant(const xn_m3_layout *layout, const xn_m3_instruction *user,
                                          const xn_scalar *uniform);

/* Refuses if the stage needs this many. */
void xn_m3_check_registers(xn_m3 *self, size_t constant_registers);

/* ---- tokens.c ---- */

xn_bytes xn_m3_encode(xn_m3 *writer, const xn_m3_layout *layout);

#endif

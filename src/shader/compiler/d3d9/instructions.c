/* Instructions that MojoShader translates wrongly get their result in a spare register, and then move it. */
#include "shader/compiler/d3d9/d3d9.h"

enum {
    MOVE = 1,
    SUBTRACT = 3,
    AT_LEAST = 13,
    EXPONENTIAL,
    LIGHTING = 16,
    DISTANCE,
    FRACTION = 19,
    CROSS = 33,
    NORMALIZE = 36,
    PARTIAL_EXPONENTIAL = 78,
    CHOOSE = 88
};
enum { X = 1 << 16, Y = X << 1, Z = X << 2, W = X << 3, ALL = X | Y | Z | W }; /* a result's mask */
enum { XXXX = 0, YYYY = 0x55 << 16, XYZW = 0xe4 << 16 };                       /* a source's swizzle */

/* A temporary past those of every model. */
static const uint32_t SPARE = 0x80000000 | 32;

typedef struct writer {
    xn_compile_job *job;
    xn_bytes *output;
    uint32_t model;
} writer;

static void put(const writer *self, const xn_d3d9_instruction *instruction) {
    xn_append(self->job, self->output, instruction, sizeof(uint32_t) * (1 + instruction->count));
}

/* `second` is 0 for an instruction with one source. */
static void put_new(const writer *self, uint32_t code, uint32_t result, uint32_t first, uint32_t second) {
    uint32_t count = second ? 3 : 2;
    put(self,
        &(xn_d3d9_instruction){code | (self->model > 1 ? count << 24 : 0), {result, first, second}, count});
}

/* In model 1 it gives the power of the whole part, the fraction, the power and 1. */
static void put_partial_exponential(const writer *self, uint32_t source) {
    put_new(self, FRACTION, SPARE | Y, source, 0);
    put_new(self, SUBTRACT, SPARE | X, source, SPARE | YYYY);
    put_new(self, EXPONENTIAL, SPARE | X, SPARE | XXXX, 0);
    put_new(self, EXPONENTIAL, SPARE | Z, source, 0);
    put_new(self, AT_LEAST, SPARE | W, source, source);
}

/* The components to work out in the spare register, or 0 for an instruction that needs none. */
static uint32_t spare_mask(uint32_t code, uint32_t mask) {
    switch (code) {
    case CHOOSE: return mask; /* it would go component by component, and read what it has just written */
    case LIGHTING:            /* these would ignore the mask */
    case DISTANCE:
    case NORMALIZE: return ALL;
    case CROSS: return X | Y | Z;
    default: return 0;
    }
}

void xn_d3d9_write_instruction(xn_compile_job *job, xn_bytes *output, xn_d3d9_instruction instruction,
                               uint32_t model) {
    const writer self = {job, output, model};
    uint32_t code = instruction.token & 0xffff, result = instruction.operands[0];
    uint32_t mask = spare_mask(code, result & ALL);
    if (model == 1 && code == PARTIAL_EXPONENTIAL && instruction.count == 2) {
        put_partial_exponential(&self, instruction.operands[1]);
    } else if (mask && instruction.count) {
        instruction.operands[0] = SPARE | mask;
        put(&self, &instruction);
    } else {
        put(&self, &instruction);
        return;
    }
    put_new(&self, MOVE, result, SPARE | XYZW, 0);
}

/* Branches and loops, and the choice of a kernel for each instruction. */
#include "renderers/software/engine/kernels/kernel.h"

static const xn_instruction *jump(const xn_instruction *instruction, ptrdiff_t bytes) {
    return (const xn_instruction *)((const char *)instruction + bytes);
}

/* `flip` is all ones to look for lanes where the mask does not hold. */
XN_INLINE bool has_lane(const char *mask, int32_t flip, uint32_t at, int lane_count) {
    xn_i32 exists = xn_lane_numbers() < lane_count - (int)(at / sizeof(float));
    return xn_mask_bits((*(const xn_i32 *)(mask + at) ^ flip) & exists);
}

/* Trims the vectors without such a lane from both ends. */
XN_INLINE xn_lane_range narrowed(const xn_machine *machine, const char *mask, int32_t flip) {
    xn_lane_range range = machine->range;
    while (range.begin < range.end && !has_lane(mask, flip, range.begin, machine->lane_count))
        range.begin += XN_VECTOR_SIZE;
    while (range.begin < range.end && !has_lane(mask, flip, range.end - XN_VECTOR_SIZE, machine->lane_count))
        range.end -= XN_VECTOR_SIZE;
    /* Trimming a few would not make up for losing the unrolled kernels. */
    bool is_whole = machine->range.end - machine->range.begin == XN_REGISTER_SIZE;
    return is_whole && range.end - range.begin > XN_REGISTER_SIZE / 2 ? machine->range : range;
}

static XN_DEFINE_KERNEL(run_guard) {
    xn_lane_range range =
        narrowed(machine, registers + instruction->operands[0], -(instruction->op == XN_OP_IF_NOT_ALL));
    if (range.begin == range.end) return jump(instruction, (int32_t)instruction->immediate);
    *machine->wider++ = machine->range;
    machine->range = range;
    return xn_next_instruction(instruction);
}

static XN_DEFINE_KERNEL(run_scalar_guard) {
    (void)machine;
    bool holds = xn_word_at(registers + instruction->operands[0]);
    if (holds == (instruction->op == XN_OP_IF_ANY)) return xn_next_instruction(instruction);
    return jump(instruction, (int32_t)instruction->immediate);
}

/* Its operands are the cost of a round, and the lanes that are still running. */
static XN_DEFINE_KERNEL(run_repeat) {
    const char *running = registers + instruction->operands[1];
    if (instruction->scalars) {
        if (!xn_word_at(running)) return xn_next_instruction(instruction);
    } else {
        xn_lane_range range = narrowed(machine, running, 0);
        if (range.begin == range.end) return xn_next_instruction(instruction);
        machine->range = range;
    }
    machine->loop_budget -= instruction->operands[0];
    return machine->loop_budget < 0 ? NULL : jump(instruction, -(ptrdiff_t)instruction->immediate);
}

static XN_DEFINE_KERNEL(run_widen) {
    (void)registers;
    machine->range = *--machine->wider;
    return xn_next_instruction(instruction);
}

static XN_DEFINE_KERNEL(run_barrier) {
    (void)registers;
    machine->resume = xn_next_instruction(instruction);
    return NULL;
}

static XN_DEFINE_KERNEL(run_end) {
    (void)instruction, (void)registers, (void)machine;
    return NULL;
}

static xn_kernel *vector_kernel(xn_operation op) {
    switch (op) {
    case XN_OP_UNIFORM: return XN_KERNEL(xn_run_uniform);
    case XN_OP_UNIFORM_AT: return XN_KERNEL(xn_run_uniform_at);
    case XN_OP_TABLE: return XN_KERNEL(xn_run_table);
    case XN_OP_QUAD_DX:
    case XN_OP_QUAD_DY: return XN_KERNEL(xn_run_quad_difference);
    case XN_OP_NORMALIZE: return XN_KERNEL(xn_run_normalize);
    case XN_OP_SAMPLE: return XN_KERNEL(xn_run_sample);
    case XN_OP_FETCH: return XN_KERNEL(xn_run_fetch);
    case XN_OP_TEXTURE_SIZE: return XN_KERNEL(xn_run_texture_size);
    case XN_OP_EXTENT: return XN_KERNEL(xn_run_extent);
    case XN_OP_LOAD: return XN_KERNEL(xn_run_load);
    case XN_OP_IMAGE_LOAD: return XN_KERNEL(xn_run_image_load);
    case XN_OP_STORE: return XN_KERNEL(xn_run_store);
    case XN_OP_ATOMIC: return XN_KERNEL(xn_run_atomic);
    case XN_OP_IMAGE_STORE: return XN_KERNEL(xn_run_image_store);
    case XN_OP_BARRIER: return run_barrier;
    case XN_OP_WIDEN: return run_widen;
    default: return run_end;
    }
}

/* Runs a vector kernel on one vector, in registers of its own, and keeps the first lane. */
static XN_DEFINE_KERNEL(run_as_scalar) {
    enum { OPERANDS = XN_MAX_RESULTS + XN_MAX_ARGUMENTS };
    xn_u32 own[OPERANDS];
    union {
        xn_instruction copy;
        char room[sizeof(xn_instruction) + OPERANDS * sizeof(uint32_t)];
    } made;
    memcpy(&made, instruction, sizeof *instruction);
    int results = xn_result_count(instruction->op),
        count = results + __builtin_popcount(instruction->scalars);
    for (int i = 0; i < count; i++) {
        made.copy.operands[i] = (uint32_t)i * XN_VECTOR_SIZE;
        if (i >= results) xn_set_word((char *)&own[i], xn_word_at(registers + instruction->operands[i]));
    }
    xn_machine narrow = *machine;
    narrow.range = (xn_lane_range){0, XN_VECTOR_SIZE};
    vector_kernel(instruction->op)(&made.copy, (char *)own, &narrow);
    for (int i = 0; i < results; i++)
        if (instruction->operands[i] != XN_UNUSED_RESULT)
            xn_set_word(registers + instruction->operands[i], own[i][0]);
    return xn_next_instruction(instruction);
}

static xn_kernel *find_kernel(xn_operation op, unsigned scalars, bool scalar_result) {
    if ((int)op < XN_LANE_OPERATION_COUNT) return XN_KERNEL(xn_find_lane_kernel)(op, scalars, scalar_result);
    if (op == XN_OP_IF_ANY || op == XN_OP_IF_NOT_ALL) return scalars ? run_scalar_guard : run_guard;
    if (op == XN_OP_REPEAT) return run_repeat;
    if (!scalar_result) return vector_kernel(op);
    return op == XN_OP_UNIFORM_AT ? XN_KERNEL(xn_run_scalar_uniform_at) : run_as_scalar;
}

const xn_interpreter XN_KERNEL(xn_interpreter) = {XN_VECTOR_SIZE, find_kernel, XN_KERNEL(xn_evaluate),
                                                  XN_KERNEL(xn_find_link), XN_KERNEL(xn_run_chain)};

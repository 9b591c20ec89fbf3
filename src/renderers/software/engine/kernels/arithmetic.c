/* Kernels for the operations that need only their arguments. */
#include "renderers/software/engine/kernels/forms.h"
#include "renderers/software/records.h"

/* ---- Any mix of registers and scalars ---- */

#define GENERAL_KERNEL(name, arity, cost)                                                                    \
    static XN_DEFINE_KERNEL(run_##name) {                                                                    \
        xn_u32 spare[arity];                                                                                 \
        xn_source sources[arity];                                                                            \
        XN_UNROLLED(i, arity) sources[i] = xn_source_of(instruction, registers, 1, i, &spare[i]);            \
        char *result = registers + instruction->operands[0];                                                 \
        XN_FOR_VECTORS(at, machine) {                                                                        \
            xn_f32 x[XN_MAX_ARITY] = {0};                                                                    \
            XN_UNROLLED(i, arity) x[i] = xn_read(sources[i], at);                                            \
            xn_write(result, at, xn_compute_##name(x));                                                      \
        }                                                                                                    \
        return xn_next_instruction(instruction);                                                             \
    }
XN_LANE_OPERATIONS(GENERAL_KERNEL)

#define GENERAL_ENTRY(name, arity, cost) run_##name,
static xn_kernel *const general_kernels[] = {XN_LANE_OPERATIONS(GENERAL_ENTRY)};

/* ---- The common forms, unrolled for whole registers ---- */

#define COMMON_STEP(name, arity, scalars)                                                                    \
    {                                                                                                        \
        XN_UNROLLED(i, arity) if (!((scalars) >> i & 1)) x[i] = *(const xn_f32 *)(starts[i] + at);           \
        xn_write(result, at, xn_compute_##name(x));                                                          \
    }

#define COMMON_KERNEL(name, arity, scalars)                                                                  \
    static XN_DEFINE_KERNEL(run_##name##_##scalars) {                                                        \
        const char *starts[arity];                                                                           \
        xn_f32 x[XN_MAX_ARITY] = {0};                                                                        \
        XN_UNROLLED(i, arity) {                                                                              \
            starts[i] = registers + instruction->operands[1 + i];                                            \
            if ((scalars) >> i & 1) x[i] = (xn_f32)xn_splat_u32(xn_word_at(starts[i]));                      \
        }                                                                                                    \
        char *result = registers + instruction->operands[0];                                                 \
        const xn_instruction *next = xn_next_instruction(instruction);                                       \
        if (machine->range.end - machine->range.begin == XN_REGISTER_SIZE) {                                 \
            _Pragma("GCC unroll 16") for (size_t at = 0; at < XN_REGISTER_SIZE; at += XN_VECTOR_SIZE)        \
                COMMON_STEP(name, arity, scalars)                                                            \
        } else {                                                                                             \
            XN_FOR_VECTORS(at, machine) COMMON_STEP(name, arity, scalars)                                    \
        }                                                                                                    \
        return next;                                                                                         \
    }
XN_COMMON_FORMS(COMMON_KERNEL)

#define COMMON_ENTRY(name, arity, scalars) run_##name##_##scalars,
xn_kernel *const XN_KERNEL(xn_common_kernels)[] = {XN_COMMON_FORMS(COMMON_ENTRY)};

/* A select on a scalar is a move, and often one to where the value already is. */
static XN_DEFINE_KERNEL(run_choice) {
    int side = xn_word_at(registers + instruction->operands[1]) ? 1 : 2;
    uint32_t to = instruction->operands[0], from = instruction->operands[1 + side];
    if (to != from) {
        union {
            xn_instruction move;
            uint32_t room[8];
        } made = {0};
        made.move.operands[0] = to, made.move.operands[1] = from;
        (instruction->scalars >> side & 1 ? run_COPY_1 : run_COPY_0)(&made.move, registers, machine);
    }
    return xn_next_instruction(instruction);
}

/* In groups of vectors, which share the walk over the exponent's bits. A group may reach past the range,
 * where a register holds nothing that matters. */
static void raise_by_squaring(const char *bases, unsigned exponent, char *result, xn_lane_range range) {
    enum { GROUP = 8, GROUP_SIZE = GROUP * XN_VECTOR_SIZE };
    xn_f32 least = xn_least_base(xn_splat_f32((float)exponent));
    for (size_t at = (size_t)range.begin / GROUP_SIZE * GROUP_SIZE; at < range.end; at += GROUP_SIZE) {
        xn_f32 base[GROUP], product[GROUP];
        XN_UNROLLED(i, GROUP)
        product[i] = base[i] = xn_base_to_square(((const xn_f32 *)(bases + at))[i], least);
        for (int bit = 30 - __builtin_clz(exponent); bit >= 0; bit--) {
            XN_UNROLLED(i, GROUP) product[i] *= product[i];
            if (exponent >> bit & 1) XN_UNROLLED(i, GROUP) product[i] *= base[i];
        }
        XN_UNROLLED(i, GROUP)((xn_f32 *)(result + at))[i] = product[i];
    }
}

/* xn_pow for one exponent. Two short loops overlap more of their rounds than one long one. */
static XN_DEFINE_KERNEL(run_power) {
    const char *bases = registers + instruction->operands[1];
    char *result = registers + instruction->operands[0];
    xn_f32 exponent = (xn_f32)xn_splat_u32(xn_word_at(registers + instruction->operands[2]));
    if (xn_mask_bits(xn_is_whole_exponent(exponent))) {
        raise_by_squaring(bases, (unsigned)exponent[0], result, machine->range);
    } else {
        XN_FOR_VECTORS(at, machine)
        xn_write(result, at, exponent * xn_log2_for_power(*(const xn_f32 *)(bases + at)));
        XN_FOR_VECTORS(at, machine) xn_write(result, at, xn_exp2(*(const xn_f32 *)(result + at)));
    }
    return xn_next_instruction(instruction);
}

/* ---- Scalars ---- */

/* Clang 14 never finishes turning some operations on one WebAssembly lane into scalar code. */
XN_INLINE xn_f32 keep_as_vector(xn_f32 value) { return XN_WASM_OR((volatile xn_f32[]){value}[0], value); }

#define SCALAR_CASE(name, arity, cost)                                                                       \
    case XN_OP_##name:                                                                                       \
        XN_UNROLLED(i, arity) x[i] = keep_as_vector((xn_f32)xn_splat_u32(xn_word_at(words + offsets[i])));   \
        return ((xn_u32)keep_as_vector(xn_compute_##name(x)))[0];

static uint32_t compute_scalar(xn_operation op, const char *words, const uint32_t *offsets) {
    xn_f32 x[XN_MAX_ARITY] = {0};
    switch (op) {
        XN_LANE_OPERATIONS(SCALAR_CASE)
    default: return 0;
    }
}

uint32_t XN_KERNEL(xn_evaluate)(xn_operation op, const uint32_t *arguments) {
    static const uint32_t offsets[XN_MAX_ARITY] = {0, 4, 8, 12, 16, 20, 24, 28};
    return compute_scalar(op, (const char *)arguments, offsets);
}

static XN_DEFINE_KERNEL(run_scalar) {
    (void)machine;
    xn_set_word(registers + instruction->operands[0],
                compute_scalar(instruction->op, registers, instruction->operands + 1));
    return xn_next_instruction(instruction);
}

xn_kernel *XN_KERNEL(xn_find_lane_kernel)(xn_operation op, unsigned scalars, bool scalar_result) {
    if (scalar_result) return run_scalar;
    if (op == XN_OP_SELECT && scalars & 1) return run_choice;
    if (op == XN_OP_POW && scalars == 2) return run_power;
    int form = XN_KERNEL(xn_find_link)(op, scalars, XN_FIRST_REGISTER(scalars));
    return form < 0 ? general_kernels[op] : XN_KERNEL(xn_common_kernels)[form];
}

/* ---- Beyond one result, or one lane ---- */

XN_DEFINE_KERNEL(XN_KERNEL(xn_run_normalize)) {
    xn_u32 spare[3];
    xn_f32 unused[XN_SW_LANES / XN_WIDTH];
    xn_source sources[3];
    char *results[3];
    XN_UNROLLED(i, 3) {
        sources[i] = xn_source_of(instruction, registers, 3, i, &spare[i]);
        results[i] = instruction->operands[i] == XN_UNUSED_RESULT ? (char *)unused
                                                                  : registers + instruction->operands[i];
    }
    XN_FOR_VECTORS(at, machine) {
        xn_f32 v[3] = {xn_read(sources[0], at), xn_read(sources[1], at), xn_read(sources[2], at)};
        xn_f32 scale = 1 / xn_sqrt(xn_dot(v, v, 3));
        XN_UNROLLED(i, 3) xn_write(results[i], at, v[i] * scale);
    }
    return xn_next_instruction(instruction);
}

#define IN_QUADS(v, ...) __builtin_shufflevector(v, v, XN_IN_FOURS(__VA_ARGS__))

XN_DEFINE_KERNEL(XN_KERNEL(xn_run_quad_difference)) {
    xn_u32 spare;
    xn_source source = xn_source_of(instruction, registers, 1, 0, &spare);
    char *result = registers + instruction->operands[0];
    bool down = instruction->op == XN_OP_QUAD_DY;
    XN_FOR_VECTORS(at, machine) {
        xn_f32 v = xn_read(source, at);
        xn_write(result, at,
                 down ? IN_QUADS(v, 2, 3, 2, 3) - IN_QUADS(v, 0, 1, 0, 1)
                      : IN_QUADS(v, 1, 1, 3, 3) - IN_QUADS(v, 0, 0, 2, 2));
    }
    return xn_next_instruction(instruction);
}

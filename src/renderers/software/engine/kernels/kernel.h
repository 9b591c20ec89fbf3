/* What the interpreter's kernels share. */
#ifndef XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_KERNEL_H
#define XN_RENDERERS_SOFTWARE_ENGINE_KERNELS_KERNEL_H

#include "renderers/software/engine/code.h"
#include "renderers/software/simd.h"

enum { XN_VECTOR_SIZE = sizeof(xn_u32), XN_REGISTER_SIZE = sizeof(xn_sw_register) };

#define XN_DEFINE_KERNEL(name)                                                                               \
    const xn_instruction *name(const xn_instruction *instruction, char *registers, xn_machine *machine)

/* `at` is a byte offset within a register. */
#define XN_FOR_VECTORS(at, machine)                                                                          \
    for (size_t at = (machine)->range.begin, end_of_range = (machine)->range.end; (at) < end_of_range;       \
         (at) += XN_VECTOR_SIZE)

XN_INLINE void xn_set_word(char *memory, uint32_t word) { memcpy(memory, &word, sizeof word); }

/* An argument that may be a register or a scalar. */
typedef struct xn_source {
    const char *start;
    size_t moves; /* all ones for a register */
} xn_source;

/* A scalar is spread into `spare`, which must last as long as the source. */
XN_INLINE xn_source xn_source_of(const xn_instruction *instruction, const char *registers, int results,
                                 int argument, xn_u32 *spare) {
    const char *start = registers + instruction->operands[results + argument];
    if (!(instruction->scalars >> argument & 1)) return (xn_source){start, SIZE_MAX};
    *spare = xn_splat_u32(xn_word_at(start));
    return (xn_source){(const char *)spare, 0};
}

XN_INLINE xn_f32 xn_read(xn_source source, size_t at) {
    return *(const xn_f32 *)(source.start + (at & source.moves));
}

XN_INLINE void xn_write(char *start, size_t at, xn_f32 value) { *(xn_f32 *)(start + at) = value; }

/* A bit for each lane of one vector that exists, and for which the mask holds. */
XN_INLINE uint32_t xn_active_lanes(xn_source masks, size_t at, const xn_machine *machine) {
    return xn_mask_bits((xn_i32)xn_read(masks, at) &
                        (xn_lane_numbers() < machine->lane_count - (int)(at / 4)));
}

/* arithmetic.c */
xn_kernel *XN_KERNEL(xn_find_lane_kernel)(xn_operation op, unsigned scalars, bool scalar_result);
uint32_t XN_KERNEL(xn_evaluate)(xn_operation op, const uint32_t *arguments);
xn_kernel XN_KERNEL(xn_run_normalize), XN_KERNEL(xn_run_quad_difference);
/* chains.c */
int XN_KERNEL(xn_find_link)(xn_operation op, unsigned scalars, unsigned held);
xn_kernel XN_KERNEL(xn_run_chain);
/* loads.c */
xn_kernel XN_KERNEL(xn_run_uniform), XN_KERNEL(xn_run_uniform_at), XN_KERNEL(xn_run_scalar_uniform_at);
xn_kernel XN_KERNEL(xn_run_table), XN_KERNEL(xn_run_fetch), XN_KERNEL(xn_run_texture_size);
/* storage.c */
xn_kernel XN_KERNEL(xn_run_load), XN_KERNEL(xn_run_store), XN_KERNEL(xn_run_atomic), XN_KERNEL(xn_run_extent);

/* images.c */
xn_kernel XN_KERNEL(xn_run_image_load), XN_KERNEL(xn_run_image_store);
/* sampler.c */
xn_kernel XN_KERNEL(xn_run_sample);

#endif

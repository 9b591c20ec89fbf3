/* From a finished stage to each renderer's dialect, as renderer.h lays them down. */
#ifndef XN_SHADER_COMPILER_DIALECTS_H
#define XN_SHADER_COMPILER_DIALECTS_H

#include "shader/compiler/emit.h"
#include "shader/compiler/unit.h"

#include <spirv_cross_c.h>

/* One stage on its way into one dialect. */
typedef struct xn_translation {
    xn_unit unit; /* with its own copy of the code to edit */
    xn_code_record record;
    uint32_t sizes_block; /* the variable of xn_size_uniforms, once there is one */
    const char *reason;
    jmp_buf refused;
} xn_translation;

/* Ends the translation: the dialect cannot express the stage. The reason follows "because". */
__attribute__((noreturn, format(printf, 2, 3))) void xn_refuse(xn_translation *self, const char *format, ...);

/* Each edits the code, and gives it as text, or as NULL where it stays SPIR-V. */
const char *xn_write_glsl(xn_translation *self);
const char *xn_write_for_sdl(xn_translation *self);
const char *xn_write_for_webgpu(xn_translation *self);
const char *xn_write_hlsl_5(xn_translation *self);
const char *xn_write_hlsl_3(xn_translation *self);

/* ---- resources.c ---- */

/* A resource's set, which tells its kind, and its slot. A variable that is none has XN_NO_SET. */
enum { XN_NO_SET = XN_IMAGE_SET + 1 };
uint32_t xn_set_of(const xn_spirv *code, const xn_op *variable);
uint32_t xn_slot_of(const xn_spirv *code, const xn_op *variable);

/* The next variable of any set, from NULL on. */
xn_op *xn_next_resource(const xn_spirv *code, const xn_op *previous);

/* How many of the slots lie below `slot`. */
static inline uint32_t xn_slot_rank(uint32_t slots, uint32_t slot) {
    return (uint32_t)__builtin_popcount(slots & ((1u << slot) - 1));
}

/* Leaves a storage block read-only if the stage does not write it, and else open to both. */
void xn_settle_storage_access(xn_translation *self);

/* ---- front_end_inputs.c: what an API cannot tell a shader, and the front end does ---- */

void xn_fill_missing_channels(xn_translation *self);

/* Makes the vertex or the instance index count as the contract says, in an API where it does not. */
void xn_correct_index(xn_translation *self, SpvBuiltIn index);

/* Takes storage blocks' lengths from xn_size_uniforms, or with `all` the images' sizes and the number of
 * work groups too. */
void xn_feed_sizes(xn_translation *self, bool all);

/* ---- plain_ports.c ---- */

typedef enum xn_port_style {
    XN_PORTS_AS_TYPED,
    XN_PORTS_AS_REGISTERS, /* each varying is a vec4, holding an integer's bits, and no location is skipped */
    XN_PORTS_AS_FLOATS     /* integers are converted */
} xn_port_style;

/* Leaves one scalar or vector at each location, and a vec4 for each target. */
void xn_make_ports_plain(xn_translation *self, xn_port_style style);

/* ---- addresses.c: blocks as plain memory ---- */

enum { XN_MAX_INDICES = 8 };

/* A place in a uniform or storage block: `offset` plus each index times its stride, in bytes. */
typedef struct xn_address {
    const xn_op *variable, *type;
    uint32_t offset, index_count;
    struct {
        uint32_t id, stride;
    } indices[XN_MAX_INDICES];
    uint32_t column_stride, component_stride;
    /* What the first index counts through. */
    const xn_op *array;
    uint32_t array_offset;
} xn_address;

/* Whether the pointer leads into a block of the set. */
bool xn_find_address(xn_translation *self, uint32_t pointer, uint32_t set, xn_address *address);

/* Of a member, element, column or component. */
xn_address xn_address_of_part(const xn_spirv *code, xn_address whole, uint32_t part);

/* An int: `first` plus each index times its stride in units of `unit` bytes. */
uint32_t xn_count_units(xn_place at, const xn_address *address, uint32_t first, uint32_t unit);

/* Builds the value from the parts that `load` takes. It gives 0 for one that must be taken apart further. */
typedef uint32_t xn_part_loader(void *user, xn_place at, const xn_address *address);
uint32_t xn_load_in_parts(xn_place at, const xn_address *address, xn_part_loader *load, void *user);

/* Turns each load of one component that a variable picks into a load of the whole vector. */
void xn_load_whole_vectors(xn_spirv *code);

/* Removes a block whose loads and stores are replaced, and the pointers into it. */
void xn_remove_block(xn_spirv *code, xn_op *variable);

/* Redeclares the uniform blocks in `slots` as arrays of uvec4, which every language lays out alike. */
void xn_flatten_uniforms(xn_translation *self, uint32_t slots);

/* ---- word_buffers.c ---- */

void xn_make_word_buffers(xn_translation *self);

/* ---- functions.c ---- */

/* Spells out modf and outerProduct, and with `class_tests` isnan and isinf. */
void xn_expand_functions(xn_spirv *code, bool class_tests);

/* Divides projected coordinates, and takes the choice of level from comparisons: a depth buffer has one. */
void xn_simplify_sampling(xn_spirv *code);

/* ---- cross.c ---- */

typedef struct xn_cross_option {
    spvc_compiler_option option;
    unsigned value;
} xn_cross_option;

/* Writes the code through SPIRV-Cross, or refuses. `prepare` may be NULL, and must not end the job. */
const char *xn_cross_compile(xn_translation *self, spvc_backend backend, const xn_cross_option *options,
                             size_t option_count, void (*prepare)(spvc_compiler, const xn_translation *));

/* Replaces each `old` that does not continue a name. */
const char *xn_replace_text(xn_compile_job *job, const char *text, const char *old, const char *replacement);

#endif

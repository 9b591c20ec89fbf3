/* From a finished stage to each renderer's dialect, as renderer.h lays them down. */
#ifndef XN_SHADER_COMPILER_DIALECTS_H
#define XN_SHADER_COMPILER_DIALECTS_H

#include "shader/compiler/spirv/emit.h"
#include "shader/compiler/unit.h"

#include <spirv_cross_c.h>
#include <string.h>

/* One stage on its way into one dialect. */
typedef struct xn_translation {
    xn_unit unit; /* with its own copy of the code to edit */
    xn_code_record record;
    uint32_t sizes_block; /* the variable of xn_size_uniforms, once there is one */
    bool is_outline;      /* the outline form of a vertex stage is wanted */
    const char *reason;
    jmp_buf refused;
} xn_translation;

/* Ends the translation: the dialect cannot express the stage. The reason follows "because". */
__attribute__((noreturn, format(printf, 2, 3))) void xn_refuse(xn_translation *self, const char *format, ...);

/* Each edits the stage's code, and gives the result. */
xn_bytes xn_write_glsl(xn_translation *self);
xn_bytes xn_write_for_sdl(xn_translation *self);
xn_bytes xn_write_for_webgpu(xn_translation *self);
xn_bytes xn_write_hlsl_5(xn_translation *self);
xn_bytes xn_write_model_3(xn_translation *translation);

static inline xn_bytes xn_text_bytes(const char *text) {
    return (xn_bytes){.bytes = (char *)text, .size = strlen(text)};
}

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

/* The uniform slot of xn_size_uniforms, or else a refusal. */
uint32_t xn_sizes_slot(xn_translation *self);

/* `count` of its words, from within one row. */
uint32_t xn_load_sizes(xn_translation *self, xn_place at, size_t offset, uint32_t count);

/* Takes storage blocks' lengths from xn_size_uniforms, or with `all` the images' sizes and the number of
 * work groups too. */
void xn_feed_sizes(xn_translation *self, bool all);

/* ---- plain_ports.c ---- */

static inline bool xn_is_leaf(const xn_op *type) {
    return type->code != SpvOpTypeStruct && type->code != SpvOpTypeArray && type->code != SpvOpTypeMatrix;
}

/* Leaves one scalar or vector at each location, and a vec4 for each target. `as_registers`, each varying is a
 * vec4 too, which holds an integer's bits, and no location is skipped. */
void xn_make_ports_plain(xn_translation *self, bool as_registers);

/* ---- addresses.c: blocks as plain memory ---- */

enum { XN_MAX_INDICES = 8 };

/* A place in a uniform or storage block: `offset` plus each index times its stride, in bytes. */
typedef struct xn_address {
    const xn_op *variable, *type;
    uint32_t offset, index_count;
    struct {
        uint32_t id, stride, count; /* `count` is 0 for an array of no stated length */
    } indices[XN_MAX_INDICES];
    uint32_t column_stride, component_stride;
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

/* If the pointer leads to a component that a variable picks, gives a pointer to the vector, and else 0. */
uint32_t xn_point_to_vector(xn_place at, uint32_t pointer);

/* Turns each load of a uniform's component that a variable picks into a load of the whole vector. */
void xn_load_whole_vectors(xn_spirv *code);

/* Removes a block whose loads and stores are replaced, and the pointers into it. */
void xn_remove_block(xn_spirv *code, xn_op *variable);

/* Redeclares the uniform blocks in `slots` as arrays of uvec4, which every language lays out alike. */
void xn_flatten_uniforms(xn_translation *self, uint32_t slots);

/* ---- word_buffers.c ---- */

/* The blocks' lengths must already be fed. */
void xn_make_word_buffers(xn_translation *self, uint32_t slots, bool as_texels);

/* The texels are unsigned, so a signed minimum or maximum becomes a loop in the HLSL text. */
const char *xn_mend_signed_atomics(xn_compile_job *job, const char *text);

/* ---- functions.c ---- */

/* Each also takes in those before it. */
typedef enum xn_expansion {
    XN_EXPAND_FOR_WEBGPU,  /* modf and outerProduct */
    XN_EXPAND_FOR_MODEL_3, /* mod, inverse, determinant, asinh and its kin */
    XN_EXPAND_FOR_MODEL_5  /* fract, isnan, isinf, bitCount, bit fields, stores to a variable component */
} xn_expansion;

/* Spells functions out in simpler instructions. */
void xn_expand_functions(xn_spirv *code, xn_expansion extent);

/* ---- samples.c ---- */

bool xn_takes_derivatives(const xn_op *op);

/* Divides projected coordinates, and takes the choice of level from comparisons: a depth buffer has one. */
void xn_simplify_sampling(xn_spirv *code);

/* Adds a comparison's texel offset to its coordinates. */
void xn_fold_comparison_offsets(xn_translation *self);

/* Wine 10 cannot run a sample that has both a bias and a texel offset. */
void xn_turn_offset_biases_to_gradients(xn_spirv *code);

/* A depth buffer of floats, which some GPUs give for 24 bits, compares with the reference as it is. */
void xn_clamp_references(xn_spirv *code);

/* ---- outline_form.c, outline_corners.c ---- */

/* Adds a function and a storage block, so it follows the rewrites that expect all code in the entry point. */
void xn_make_outline_form(xn_translation *translation);

/* The ids of values. */
typedef struct xn_outline_line {
    uint32_t positions[3]; /* its ends, and then its triangle's third vertex if it `is_edge` */
    uint32_t half_viewport, is_edge;
    uint32_t is_at_end, is_second_side; /* which corner is wanted */
} xn_outline_line;

/* Each weight is the second end's, for varyings with and without perspective. */
typedef struct xn_outline_corner {
    uint32_t position, smooth_weight, linear_weight;
} xn_outline_corner;

xn_outline_corner xn_emit_outline_corner(xn_place at, const xn_outline_line *line);

/* Exact where the weight is 0 or the two are equal. */
uint32_t xn_emit_mix(xn_place at, uint32_t from, uint32_t to, uint32_t weight);

/* ---- naga_faults.c ---- */

void xn_avoid_naga_faults(xn_translation *self);

/* ---- switches.c ---- */

/* Leaves a switch with only a default, so that `break` still works, and a row of ifs in that. */
void xn_turn_switch_into_ifs(xn_spirv *code, xn_op *branch);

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

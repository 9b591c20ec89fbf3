/* One stage of one pass on its way through the compiler, and the steps that it takes. */
#ifndef XN_SHADER_COMPILER_UNIT_H
#define XN_SHADER_COMPILER_UNIT_H

#include "shader/compiler/passes.h"
#include "shader/compiler/spirv/spirv.h"
#include "shader/compiler/text/tokens.h"

enum { XN_UNIFORM_SET, XN_TEXTURE_SET, XN_STORAGE_SET, XN_IMAGE_SET };

typedef struct xn_unit {
    xn_compile_job *job;
    const xn_source *source;
    xn_stage_kind kind;
    xn_shader_plan *shader;
    xn_bytes optimized; /* what `code` is parsed from, anew for each pass */
    xn_tokens tokens;
    /* `code` is inlined and has lost what it does not use. `declared` still has every global, under the
     * same ids. `initial`, if there is one, has the uniforms with initial values as plain globals. */
    xn_spirv *code, *declared, *initial;
    uint32_t system_block; /* the variable of xn_system_uniforms, once there is one */
    xn_stage_record record;
} xn_unit;

xn_tokens xn_preprocess(xn_unit *unit);

/* Makes the preprocessed tokens into what glslang takes. */
void xn_rewrite_tokens(xn_unit *unit);

/* Fills in the tokens, `declared`, `initial` and `optimized`. */
void xn_run_glslang(xn_unit *unit);

/* Edits to the tokens that make up for what glslang's C API lacks. The last leaves them fit only for
 * the `initial` module, and returns false if none is needed. */
void xn_rename_entry(xn_unit *unit);
void xn_annotate_semantics(xn_unit *unit);
bool xn_expose_initial_values(xn_unit *unit);

/* The image type of a texture or of an array of textures, or else NULL. */
const xn_op *xn_image_of(const xn_spirv *module, const xn_op *type);

/* For samplers in uniform structs: the first runs before blocks are placed, the second after textures are. */
void xn_restore_loose_uniforms(xn_unit *unit);
void xn_drop_struct_samplers(xn_spirv *code);

/* Each of these works on a pass's stages together. `vertex` is NULL in a pass for sprites, and in a compute
 * pass, whose stage stands for `pixel`. */
void xn_place_blocks(xn_unit *vertex, xn_unit *pixel);
void xn_place_textures(xn_unit *vertex, xn_unit *pixel);
void xn_link_varyings(xn_unit *vertex, xn_unit *pixel);

bool xn_has_flat_ports(const xn_spirv *code);

void xn_place_vertex_inputs(xn_unit *vertex);

/* `variable` is of the `declared` module. */
void xn_place_storage_block(xn_unit *unit, const xn_op *variable, uint32_t *next_slot);
void xn_place_images(xn_unit *unit);
bool xn_is_storage_image(const xn_op *type);

/* Records the group's size, and checks its shared memory. */
void xn_describe_work_group(xn_unit *compute);

/* For Vulkan alone, where the instance index would otherwise start at an indirect draw's first instance. */
void xn_count_instances_from_zero(xn_unit *vertex);

/* Makes the members of a block that is laid out into parameters, and gives its place in the values. */
uint32_t xn_add_block_parameters(xn_unit *unit, const xn_op *variable, uint32_t size);

/* Gives a block's variable its place and its name in the renderer contract. */
void xn_bind_block(xn_unit *unit, uint32_t variable, uint32_t set, uint32_t slot);

/* Adds a uniform block that is one array of uvec4, and gives its variable. */
uint32_t xn_add_row_block(xn_unit *unit, uint32_t slot, uint32_t size);

/* Add the code that applies xn_system_uniforms. */
void xn_apply_position_uniforms(xn_unit *vertex);
void xn_apply_mip_bias(xn_unit *pixel, xn_op *sample, uint32_t slot);

/* Gives a pointer to the position that the stage writes, or 0. */
uint32_t xn_point_to_position(xn_unit *vertex, xn_op *before);

/* Gives xn_system_uniforms' `missing_channels`. */
uint32_t xn_load_missing_channels(xn_unit *unit, xn_op *before);

/* Gives the code records of a finished stage, one for each dialect that the description asks for. */
xn_span xn_add_code(const xn_unit *unit);

#endif

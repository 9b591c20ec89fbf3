/* The effect file: every dialect of an effect's shaders, and their reflection. docs/internals/effect-file.md
 * gives the format. Each record is a run of 32-bit words, and may gain more at its end; the words and
 * tables that an earlier file lacks read as zeros. */
#ifndef XN_SHADER_EFFECT_FILE_H
#define XN_SHADER_EFFECT_FILE_H

#include "base/arena.h"
#include "shader/stage.h"

#include <xenna/effect.h>
#include <xenna/texture.h>

enum {
    XN_EFFECT_FILE_MAGIC = 0x58464e58, /* "XNFX" */
    XN_EFFECT_FILE_VERSION = 1,
    XN_MAX_EFFECT_FILE_SIZE = 64 << 20,
    XN_MAX_PASSES = 1024, /* and techniques */
    XN_MAX_PASS_STATES = 1024,
    XN_MAX_STAGE_CODES = 64,
    XN_MAX_PARAMETERS = 65536,
    XN_MAX_PARAMETER_NAME = 1024,
    XN_MAX_STEPS = 1024, /* of one expression */
    XN_MAX_BLOCK_SIZE = 65536,
    XN_FIRST_PARAMETER_SLOT = 2, /* the uniform slots below it are the front end's */
    XN_MATRIX_ROW_SIZE = 16,
    XN_VERTEX_REGISTERS = 256, /* of shader model 3 */
    XN_PIXEL_REGISTERS = 224
};

#define XN_D3D9_EFFECT_MAGIC 0xfeff0901u
#define XN_XNA_EFFECT_MAGIC 0xbcf00bcfu

typedef struct xn_effect_file_header {
    uint32_t magic, version, size;
    uint32_t checksum; /* of all that follows the header */
    uint32_t table_count;
} xn_effect_file_header;

typedef struct xn_table_header {
    uint32_t offset, count, record_size;
} xn_table_header;

typedef enum xn_table {
    XN_TABLE_DATA,   /* bytes: names and code, each followed by a zero */
    XN_TABLE_VALUES, /* bytes: the initial contents of the uniform blocks, and room for texture handles */
    XN_TABLE_TECHNIQUES,
    XN_TABLE_PASSES,
    XN_TABLE_STAGES,
    XN_TABLE_INPUTS,
    XN_TABLE_CODE,
    XN_TABLE_BINDINGS,
    XN_TABLE_PARAMETERS,
    XN_TABLE_STATES, /* this and what follows may be absent */
    XN_TABLE_STEPS,
    XN_TABLE_CONSTANTS, /* of xn_constant_run */
    XN_TABLE_COUNT
} xn_table;

typedef struct xn_span {
    uint32_t first, count;
} xn_span;

typedef struct xn_technique_record {
    uint32_t name;
    xn_span passes;
} xn_technique_record;

typedef struct xn_pass_record {
    uint32_t name;
    xn_span stages, bindings, states;
    /* Where parameters pick the vertex and the pixel shader from arrays, the pass that runs is
     * first_variant + vertex * choices[1] + pixel. Otherwise these are zero. */
    uint32_t first_variant, choices[2];
    xn_span selectors[2]; /* of steps */
} xn_pass_record;

typedef enum xn_stage_kind {
    XN_STAGE_VERTEX,
    XN_STAGE_PIXEL,
    XN_STAGE_COMPUTE,
    XN_STAGE_KINDS
} xn_stage_kind;

typedef struct xn_stage_record {
    uint32_t kind;
    uint32_t uniform_slots, texture_slots, storage_slots, cube_slots;
    xn_span inputs, code;
    uint32_t volume_slots, shadow_slots;
    uint8_t slot_sources[XN_MAX_TEXTURE_SLOTS];
    uint32_t output_changes; /* the targets that a pixel stage writes, with the bit of target 0 flipped */
    uint32_t image_slots, group_size[3];
    uint8_t image_formats[XN_MAX_IMAGE_SLOTS];
    uint32_t written_storage_slots, read_image_slots, written_image_slots, has_flat_inputs;
    uint32_t uniform_sizes[XN_MAX_UNIFORM_SLOTS], sizes_slot;
} xn_stage_record;

typedef struct xn_input_record {
    uint32_t location, usage, index, is_integer;
} xn_input_record;

/* With this bit in `dialect`, the data says why the stage cannot be written in it. */
enum { XN_REFUSED_DIALECT = 1 << 16 };

/* With this one, the record is of a vertex stage's outline form: see xn_has_outline_forms. */
enum { XN_OUTLINE_FORM = 1 << 17 };

typedef struct xn_code_record {
    uint32_t dialect;
    xn_span data;
    uint32_t added_uniform_slots; /* that this dialect reads besides the stage's */
    uint32_t draw_start_input;    /* 1 plus its location, or 0 */
    xn_span constants;
    uint32_t added_input_locations; /* those past the attributes, which the renderer supplies */
} xn_code_record;

typedef enum xn_feed { XN_FEED_UNIFORMS, XN_FEED_TEXTURE, XN_FEED_STORAGE, XN_FEED_IMAGE } xn_feed;

/* What applying a pass hands to the device. */
typedef struct xn_binding_record {
    uint32_t feed, slot;
    xn_span values;
} xn_binding_record;

/* One place of a parameter in the values. They are sorted by name, and a parameter that several blocks
 * hold has a record for each. */
typedef struct xn_parameter_record {
    uint32_t name, type, rows, columns, elements;
    uint32_t offset, stride;
} xn_parameter_record;

typedef struct xn_state_record {
    uint32_t state, slot, value; /* see pass_states.h */
    xn_span expression;          /* of steps; if there are any, they give the value */
} xn_state_record;

/* The operands a, b and c are earlier steps of the same expression, unless the comment says otherwise. */
typedef enum xn_step {
    XN_STEP_CONSTANT, /* the float with the bits a */
    XN_STEP_FLOAT,    /* at offset a of the values */
    XN_STEP_INT,
    XN_STEP_CHOOSE, /* among the c steps from b on, the one that the result of a counts to */
    XN_STEP_ADD,
    XN_STEP_MULTIPLY,
    XN_STEP_DIVIDE,
    XN_STEP_MIN,
    XN_STEP_MAX,
    XN_STEP_LESS,
    XN_STEP_AT_LEAST,
    XN_STEP_FRACTION,
    XN_STEP_SELECT, /* a >= 0 ? b : c */
    XN_STEP_KINDS
} xn_step;

typedef struct xn_step_record {
    uint32_t operation, operands[3];
} xn_step_record;

/* The size of a table's records in this version. */
size_t xn_table_record_size(xn_table table);

uint32_t xn_effect_file_checksum(const uint8_t *bytes, size_t size);

/* A file whose every offset has been checked. */
typedef struct xn_effect_file {
    xn_arena arena;
    uint32_t counts[XN_TABLE_COUNT];
    union {
        const void *tables[XN_TABLE_COUNT];
        struct {
            const char *data;
            const uint8_t *values;
            const xn_technique_record *techniques;
            const xn_pass_record *passes;
            const xn_stage_record *stages;
            const xn_input_record *inputs;
            const xn_code_record *code;
            const xn_binding_record *bindings;
            const xn_parameter_record *parameters;
            const xn_state_record *states;
            const xn_step_record *steps;
            const xn_constant_run *constants;
        };
    };
} xn_effect_file;

bool xn_is_effect_file(const void *bytes, size_t size);

/* Direct3D 9's, bare or behind the header that XNA adds. Four bytes tell. */
bool xn_is_d3d9_effect(const void *bytes, size_t size);

/* Copies what it needs. `name` is for messages. */
xn_result xn_effect_file_read(xn_context *context, const char *name, const void *bytes, size_t size,
                              xn_effect_file *file);
void xn_effect_file_free(const xn_context *context, xn_effect_file *file);

/* False if the pass has no such stage. The stage points into the file. */
bool xn_effect_file_stage(const xn_effect_file *file, uint32_t pass, xn_stage_kind kind, xn_dialect dialect,
                          xn_stage *stage);

/* The same for the outline form of its vertex stage. */
bool xn_effect_file_outline(const xn_effect_file *file, uint32_t pass, xn_dialect dialect, xn_stage *stage);

/* Whether its value is a handle, which a storage buffer's is too. */
static inline bool xn_is_texture_parameter(const xn_parameter_record *parameter) {
    return parameter->type >= XN_PARAMETER_TEXTURE;
}

static inline xn_texture_kind xn_parameter_texture_kind(uint32_t type) {
    if (type == XN_PARAMETER_CUBE_TEXTURE || type == XN_PARAMETER_CUBE_SHADOW_TEXTURE) return XN_TEXTURE_CUBE;
    return type == XN_PARAMETER_VOLUME_TEXTURE ? XN_TEXTURE_VOLUME : XN_TEXTURE_2D;
}

/* The bytes from an element's start to its end. */
static inline uint32_t xn_parameter_element_size(const xn_parameter_record *parameter) {
    if (xn_is_texture_parameter(parameter)) return sizeof(xn_texture);
    return (parameter->rows - 1) * XN_MATRIX_ROW_SIZE + parameter->columns * 4;
}

static inline bool xn_same_parameter_shape(const xn_parameter_record *a, const xn_parameter_record *b) {
    return a->type == b->type && a->rows == b->rows && a->columns == b->columns;
}

#endif

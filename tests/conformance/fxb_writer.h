/* Builds compiled Direct3D 9 effects. Each list is an array whose unused entries are zero. */
#ifndef CONFORMANCE_FXB_WRITER_H
#define CONFORMANCE_FXB_WRITER_H

#include "support/picture.h"

enum { FXB_LIST = 8, FXB_STATES = 48 };
enum {
    FXB_BOOL = 1,
    FXB_INT,
    FXB_FLOAT,
    FXB_TEXTURE = 5,
    FXB_SAMPLER = 10,
    FXB_SHADER = 15,
    FXB_STRUCT = 99
};
enum { FXB_VERTEX_SHADER = 146, FXB_PIXEL_SHADER, FXB_SAMPLER_TEXTURE = 164 };

/* A parameter in registers, such as {"Tint", 'c', 0, 1}. A matrix goes by columns. */
typedef struct fxb_constant {
    const char *name;
    char set;
    uint32_t first, count;
} fxb_constant;

/* A preshader's instruction, and its operands. */
#define OPERATION(code, parts, operands) (uint32_t)(code) << 20 | (parts), operands
#define LITERAL(offset) 0, 1, offset
#define INPUT(offset) 0, 2, offset
#define OUTPUT(offset) 0, 4, offset
#define BOOL_OUTPUT(offset) 0, 5, offset
#define INT_OUTPUT(offset) 0, 6, offset
#define TEMPORARY(offset) 0, 7, offset
#define INPUT_AT(offset, index) 1, 2, index, 2, offset

typedef struct fxb_preshader {
    fxb_constant constants[FXB_LIST];
    double literals[4];
    uint32_t instructions, code[64];
} fxb_preshader;

typedef struct fxb_shader {
    const char *assembly;
    fxb_constant constants[FXB_LIST];
    const fxb_preshader *preshader;
} fxb_shader;

/* With both a parameter and an expression, it picks from that array of shaders. */
typedef struct fxb_state {
    uint32_t state, value;
    const char *parameter;
    const fxb_preshader *expression;
    const fxb_shader *shader;
    uint32_t slot; /* of a sampler's state in a pass */
} fxb_state;

typedef struct fxb_parameter {
    const char *name;
    uint32_t type, rows, columns, elements; /* a struct has `columns` members */
    const void *values;                     /* NULL for zeros; fxb_shaders for shaders */
    const struct fxb_parameter *members;    /* or the elements of an array of samplers */
    fxb_state states[4];
} fxb_parameter;

/* Each technique has one pass. */
typedef struct fxb_effect {
    fxb_parameter parameters[FXB_LIST];
    struct {
        const char *name;
        fxb_state states[FXB_STATES];
    } techniques[3];
    bool has_xna_header;
} fxb_effect;

#define PIXEL_PASS(pixel) .techniques = {{"Only", {{FXB_PIXEL_SHADER, .shader = (pixel)}}}}

typedef struct fxb_file {
    uint8_t *bytes; /* they last until the test ends */
    size_t size;
} fxb_file;

/* Without MojoShader, which assembles them, the shaders are left empty. */
fxb_file write_fxb(const fxb_effect *effect);

/* Loads it on the test's device, or skips. */
xn_effect load_fxb(const fxb_effect *effect);

/* A pixel shader that writes white. */
extern const fxb_shader fxb_white;

/* A sprite effect that inverts its texture. */
fxb_file inverting_fxb(void);

#endif

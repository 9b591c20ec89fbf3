/* The passes that an effect asks for. */
#ifndef XN_SHADER_COMPILER_PASSES_H
#define XN_SHADER_COMPILER_PASSES_H

#include "shader/compiler/states.h"
#include "shader/compiler/text/source.h"

/* Direct3D 9 numbers a vertex shader's samplers apart. Here they take the last four slots. */
enum { XN_FIRST_VERTEX_SAMPLER = 12 };

/* One shader, which any number of passes may use. */
typedef struct xn_shader_plan {
    const xn_source *source;
    const char *entry;
    const char *defines;    /* as preprocessor lines */
    xn_statement arguments; /* for the entry's uniform parameters */
    bool clamps_colors;     /* as a vertex shader before model 3 does */
    xn_bytes samplers;      /* of xn_sampler_plan */
    xn_span values;         /* what its one block holds, if the parameters are laid out already */
    struct xn_unit *compiled;
} xn_shader_plan;

/* The shaders that a stage of a pass may run: none, one, or those that the selector picks among. */
typedef struct xn_stage_plan {
    xn_shader_plan *shaders;
    uint32_t count;
    xn_expression selector;
} xn_stage_plan;

typedef struct xn_pass_plan {
    const char *technique;   /* the passes of one technique share this pointer */
    const char *name;        /* NULL for a numbered one */
    xn_stage_plan stages[2]; /* vertex and pixel */
    xn_bytes states;         /* of xn_state_plan */
    bool is_compute;         /* its one shader then stands in the pixel stage's place */
} xn_pass_plan;

/* Gives an xn_pass_plan for each pass of an .fx file, each `#pragma pass`, or else the job's description. */
xn_bytes xn_plan_passes(xn_compile_job *job);

void xn_check_pass_count(xn_compile_job *job, uint64_t count);

#endif

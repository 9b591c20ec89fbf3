/* The states that passes and samplers set, and the expressions of parameters that they may follow. */
#ifndef XN_SHADER_COMPILER_STATES_H
#define XN_SHADER_COMPILER_STATES_H

#include "shader/compiler/text/tokens.h"
#include "shader/pass_states.h"

/* Its last step is its result. Source becomes steps only once the parameters have their places. */
typedef struct xn_expression {
    xn_bytes steps; /* of xn_step_record */
    xn_statement source;
} xn_expression;

/* Each returns the new step's number. */
uint32_t xn_add_step(xn_compile_job *job, xn_expression *expression, xn_step_record step);
uint32_t xn_add_constant(xn_compile_job *job, xn_expression *expression, float value);

/* Adds to the table of steps. An empty expression gives an empty span. */
xn_span xn_add_expression(xn_compile_job *job, xn_expression expression);

/* Reads a literal, `true` or `false`, and moves past it. */
bool xn_parse_number(xn_token **token, double *number);

typedef struct xn_state_plan {
    uint32_t state, slot, value; /* the slot is for a sampler's state that a pass sets itself */
    xn_expression expression;    /* if it is not empty, it gives the value */
} xn_state_plan;

/* Appends to `states`, unless the state changes nothing. One that we lack ends the job. */
void xn_plan_state(xn_compile_job *job, xn_bytes *states, xn_state_plan plan);

void xn_add_states(xn_compile_job *job, const xn_bytes *states, uint32_t slot);

typedef struct xn_sampler_plan {
    const char *name;
    const char *texture;    /* the parameter that fills its slot; NULL for one under its own name */
    xn_parameter_type type; /* if its declaration tells */
    xn_bytes states;        /* of xn_state_plan */
} xn_sampler_plan;

#endif

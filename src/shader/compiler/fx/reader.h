/* Reads what an .fx file wraps around its HLSL, and leaves HLSL that glslang takes. */
#ifndef XN_SHADER_COMPILER_FX_READER_H
#define XN_SHADER_COMPILER_FX_READER_H

#include "shader/compiler/passes.h"

typedef struct xn_fx_reader {
    xn_compile_job *job;
    const xn_source *source;
    xn_tokens tokens, edited; /* as written, and a copy that becomes the HLSL */
    xn_token *at;
    xn_bytes samplers;            /* of xn_sampler_plan */
    xn_bytes techniques, shaders; /* of xn_statement; the second are variables such as arrays of shaders */
} xn_fx_reader;

/* ---- reader.c ---- */

/* Whether the token is one of the words, which blanks keep apart. Letter case does not count. */
bool xn_fx_is_any(const xn_token *token, const char *words);
bool xn_fx_is_name(const xn_token *token);

bool xn_fx_accept(xn_fx_reader *self, const char *word);
void xn_fx_expect(xn_fx_reader *self, const char *word);
const char *xn_fx_take_name(xn_fx_reader *self);

/* Makes later messages name the line in hand. */
void xn_fx_locate(const xn_fx_reader *self);
__attribute__((noreturn)) void xn_fx_fail(const xn_fx_reader *self, const char *wanted);

/* Moves to the first of the characters that no brackets enclose, and gives what it passed. */
xn_statement xn_fx_skip_to(xn_fx_reader *self, const char *stops);

/* Moves past `open`...`close`, if that comes next. */
bool xn_fx_skip_group(xn_fx_reader *self, const char *open, const char *close);

/* The tokens as one line. */
const char *xn_fx_text(xn_compile_job *job, xn_statement statement);

/* ---- declarations.c ---- */

xn_fx_reader *xn_fx_read(xn_compile_job *job, const xn_source *source, xn_tokens tokens);

/* ---- assignments.c: `name = value;` for a state of a pass or of a sampler ---- */

void xn_fx_read_state(xn_fx_reader *self, xn_bytes *states);

/* ---- techniques.c ---- */

/* Gives an xn_pass_plan for each pass. Its shaders start as copies of `base`. */
xn_bytes xn_fx_plan_passes(xn_fx_reader *self, const xn_shader_plan *base);

/* ---- intrinsics.c ---- */

void xn_fx_mend_intrinsics(xn_compile_job *job, xn_tokens tokens);

/* ---- functions.c ---- */

/* Gives the edited tokens, with the shader's arguments in its entry and with Direct3D 9's functions. */
xn_tokens xn_fx_finish(xn_fx_reader *self, const xn_shader_plan *shader);

#endif

/* Refuses source that would overflow glslang's stack, or take it without end. It has no limits of its own. */
#ifndef XN_SHADER_COMPILER_SIZE_CHECKS_H
#define XN_SHADER_COMPILER_SIZE_CHECKS_H

#include "shader/compiler/spirv/spirv.h"
#include "shader/compiler/text/source.h"
#include "shader/compiler/text/tokens.h"

enum { XN_MAX_SOURCE_DEPTH = 256 }; /* of brackets, of macros, and of calls and structs */

/* Before preprocessing. `defines` are lines that come before the source. */
void xn_check_macros(xn_compile_job *job, const xn_source *source, const char *defines);

/* After it. */
void xn_check_tokens(xn_compile_job *job, const xn_source *source, xn_tokens tokens);

/* Before optimising. */
void xn_check_variables(const xn_spirv *module);

#endif

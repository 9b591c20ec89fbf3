/* A source file with its includes put in place. glslang's C API has no include callback before
 * version 13, and reloading needs the list of files. */
#ifndef XN_SHADER_COMPILER_SOURCE_H
#define XN_SHADER_COMPILER_SOURCE_H

#include "shader/compiler/job.h"

typedef struct xn_line_origin {
    const char *file;
    uint32_t line;
} xn_line_origin;

/* The words after `#pragma pass`. */
typedef struct xn_pass_pragma {
    char *words;
    xn_line_origin origin;
} xn_pass_pragma;

typedef struct xn_source {
    const char *name;
    bool is_hlsl;
    bool is_fx; /* it follows Direct3D 9's rules for samplers' slots and for varyings */
    xn_bytes text;
    xn_bytes origins; /* an xn_line_origin for each line of the text */
    xn_bytes passes;  /* of xn_pass_pragma */
} xn_source;

/* Reads `path` unless there is `text`. With no path, messages call it `unnamed`. */
xn_source *xn_load_source(xn_compile_job *job, const char *path, const char *text, const char *unnamed);

/* "file:line" for a line of the text, counted from 1. */
const char *xn_source_place(xn_compile_job *job, const xn_source *source, unsigned long line);

/* Ends the job with glslang's log, its line numbers turned back into files and lines. */
__attribute__((noreturn)) void xn_fail_with_log(xn_compile_job *job, const xn_source *source,
                                                const char *log);

#endif

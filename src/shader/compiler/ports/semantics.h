/* Names such as TEXCOORD1, which tie shader inputs to vertex elements and to each other. */
#ifndef XN_SHADER_COMPILER_SEMANTICS_H
#define XN_SHADER_COMPILER_SEMANTICS_H

#include "shader/compiler/job.h"

typedef struct xn_semantic {
    const char *name; /* in capitals, without underscores and the index */
    uint32_t index;
} xn_semantic;

xn_semantic xn_parse_semantic(xn_compile_job *job, const char *text);

/* 0 if the name is none of the vertex usages. */
xn_vertex_usage xn_semantic_usage(xn_semantic semantic);

/* glslang's C API drops semantics, so each travels through it as a location that no shader would use. */
uint32_t xn_semantic_to_location(xn_compile_job *job, xn_semantic semantic);
bool xn_semantic_from_location(const xn_compile_job *job, uint32_t location, xn_semantic *semantic);

#endif

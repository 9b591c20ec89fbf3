/* The system's HLSL compiler, which the Direct3D renderers share. It is loaded on first use. */
#ifndef XN_RENDERERS_HLSL_COMPILER_H
#define XN_RENDERERS_HLSL_COMPILER_H

#include "base/context.h"

#ifndef COBJMACROS
#define COBJMACROS
#endif
#include <d3dcommon.h>

/* A function of a library that then stays loaded, or NULL. */
void *xn_d3d_function(const char *library, const char *name);

/* NULL if shaders can be compiled here, or else a static string that says why not. */
const char *xn_hlsl_compiler_fault(void);

/* Compiles the `main` of zero-terminated text for a profile such as "vs_3_0". Release the bytecode with
 * ID3D10Blob_Release. A refusal gives XN_NOT_SUPPORTED, with the effect's name and the compiler's words. */
xn_result xn_compile_hlsl(xn_context *context, const char *name, const char *source, const char *profile,
                          ID3D10Blob **bytecode);

#endif

/* Compiling source to an effect file. The compiler is a module that is loaded on first use, so that a
 * program that compiles nothing pays nothing for it. */
#ifndef XN_SHADER_COMPILE_H
#define XN_SHADER_COMPILE_H

#include "shader/file_watch.h"

#include <xenna/effect.h>

/* Gives an effect file from source or from a compiled Direct3D 9 effect, or the one that the path names.
 * Free it with xn_release. `watch` gains each file that was looked for, even on failure. */
xn_result xn_compile(xn_context *context, const xn_effect_desc *desc, xn_file_watch *watch,
                     xn_compiled_effect *compiled);

/* The same for a compiled Direct3D 9 effect in memory. */
xn_result xn_compile_d3d9(xn_context *context, const char *name, const void *bytes, size_t size,
                          uint32_t dialects, xn_compiled_effect *compiled);

bool xn_compiler_is_installed(void);

/* Whether the compiler is there, and has MojoShader. */
bool xn_can_compile_d3d9(void);

/* The module's one export. With a binary, `desc` gives only its name. */
typedef xn_result xn_compile_function(xn_context *context, const xn_effect_desc *desc, const void *binary,
                                      size_t binary_size, xn_file_watch *watch, xn_compiled_effect *compiled);
XN_EXPORT xn_compile_function xn_compiler_module_run;

#endif

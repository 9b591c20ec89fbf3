/* Effects from source, also in a build without the compiler.
 *
 * With XN_TEST_KEEP naming a pack, a native test program adds all that it compiles to that file, under a hash
 * of the request. A cross-built one loads from the pack in place of compiling, and fails on a miss. So does
 * any program if XN_TEST_PACK names one. */
#ifndef SUPPORT_EFFECTS_H
#define SUPPORT_EFFECTS_H

#include <xenna/effect.h>

/* As xn_effect_create. Skips the test if there is neither a compiler nor a pack, or if the source is at
 * fault and only a compiler could say how. */
xn_effect make_effect(xn_device *device, const xn_effect_desc *desc);

/* As xn_effect_load_memory, for a compiled Direct3D 9 effect. */
xn_effect convert_effect(xn_device *device, const void *bytes, size_t size);

/* The effect file, in memory that lasts until the test ends. */
xn_compiled_effect effect_file_of(const xn_effect_desc *desc);

/* Skips a test of the compiler itself where there is none, or where a pack is in use. */
void require_compiler(void);

#endif

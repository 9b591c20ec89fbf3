/* The limits past which the engine refuses a shader. docs/limits.md states them. */
#ifndef XN_RENDERERS_SOFTWARE_ENGINE_SHADER_LIMITS_H
#define XN_RENDERERS_SOFTWARE_ENGINE_SHADER_LIMITS_H

enum {
    XN_MAX_SPIRV_BYTES = 4 << 20,
    XN_MAX_SPIRV_IDS = 1 << 18,
    XN_MAX_TYPE_DEPTH = 32,
    XN_MAX_LOCATIONS = 32,
    XN_MAX_VARIABLE_SCALARS = 1 << 16, /* in one type, and in the variables of one chain of calls */
    XN_MAX_CALL_DEPTH = 64,
    XN_MAX_LOOP_DEPTH = 16,
    XN_MAX_NODES = 1 << 18,
    XN_MAX_LOWERING_WORK = 1 << 25, /* words taken and steps made, which bounds both time and memory */
    XN_MAX_REGISTERS = 4096,
#ifdef XN_FUZZING
    XN_MAX_LOOP_COST = 1 << 12, /* damaged loops seldom end */
#else
    XN_MAX_LOOP_COST = 1 << 25, /* of the loops of one run, in additions */
#endif
    /* Deeper conditions are still right, but skip no work. */
    XN_MAX_GUARD_DEPTH = 24
};

#endif

#include "renderers/software/settings.h"

#include "base/system.h"
#include "base/thread_pool.h"
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

const char *xn_sw_instruction_set_name(xn_instruction_set set) {
    static const char *const names[XN_SET_COUNT] = {
#if defined(__x86_64__) && !defined(XN_PORTABLE_ONLY)
        "avx512", "avx2",
#elif defined(__aarch64__) && !defined(XN_PORTABLE_ONLY)
        "neon",
#endif
        "portable"};
    return names[set];
}

/* Each set includes those after it. */
static xn_instruction_set best_instruction_set(void) {
#if defined(__x86_64__) && !defined(XN_PORTABLE_ONLY)
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2"))
        return XN_SET_PORTABLE;
    if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vl"))
        return XN_SET_AVX2;
#endif
    return (xn_instruction_set)0;
}

xn_result xn_sw_choose_instruction_set(xn_context *context, xn_instruction_set *set) {
    const char *wanted = getenv("XN_SIMD");
    char offered[64];
    size_t length = 0;
    for (*set = best_instruction_set(); *set < XN_SET_COUNT; ++*set) {
        const char *name = xn_sw_instruction_set_name(*set);
        if (!wanted || !*wanted || !strcasecmp(wanted, name)) return XN_OK;
        length +=
            (size_t)snprintf(offered + length, sizeof offered - length, "%s%s", length ? ", " : "", name);
    }
    return XN_FAIL(context, XN_NOT_SUPPORTED, "XN_SIMD is '%s', but this processor runs only %s", wanted,
                   offered);
}

xn_result xn_sw_choose_thread_count(xn_context *context, int *threads) {
    const char *wanted = getenv("XN_THREADS");
    if (!wanted || !*wanted) {
        int processors = xn_processor_count();
        *threads = XN_MIN(processors, XN_MAX_THREADS);
        return XN_OK;
    }
    char *end;
    long count = strtol(wanted, &end, 10);
    if (*end || count < 1 || count > XN_MAX_THREADS)
        return XN_FAIL(context, XN_INVALID_ARGUMENT, "XN_THREADS is '%s', but must be a number from 1 to %d",
                       wanted, XN_MAX_THREADS);
    *threads = (int)count;
    return XN_OK;
}

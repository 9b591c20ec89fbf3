/* Names the builds of a kernel source, so that plain code can choose one at run time. */
#ifndef XN_RENDERERS_SOFTWARE_INSTRUCTION_SET_H
#define XN_RENDERERS_SOFTWARE_INSTRUCTION_SET_H

#include "base/common.h"

#if defined(__x86_64__) && !defined(XN_PORTABLE_ONLY)
typedef enum xn_instruction_set {
    XN_SET_AVX512,
    XN_SET_AVX2,
    XN_SET_PORTABLE,
    XN_SET_COUNT
} xn_instruction_set;
#define XN_KERNELS(prefix, name) prefix name##_avx512, prefix name##_avx2, prefix name##_portable
#elif defined(__aarch64__) && !defined(XN_PORTABLE_ONLY)
typedef enum xn_instruction_set { XN_SET_NEON, XN_SET_PORTABLE, XN_SET_COUNT } xn_instruction_set;
#define XN_KERNELS(prefix, name) prefix name##_neon, prefix name##_portable
#else
typedef enum xn_instruction_set { XN_SET_PORTABLE, XN_SET_COUNT } xn_instruction_set;
#define XN_KERNELS(prefix, name) prefix name##_portable
#endif

/* For a function or an object that a kernel source defines as XN_KERNEL(name):
 *
 *     extern type XN_KERNELS(, name);
 *     static type *const by_set[XN_SET_COUNT] = {XN_KERNELS(&, name)}; */

#endif

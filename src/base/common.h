/* Small helpers that every folder uses. */
#ifndef XN_BASE_COMMON_H
#define XN_BASE_COMMON_H

#include <xenna/base.h>

#define XN_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define XN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define XN_MAX(a, b) ((a) > (b) ? (a) : (b))
#define XN_CLAMP(value, low, high) XN_MIN(XN_MAX(value, low), high)

#define XN_INLINE static inline __attribute__((always_inline))
#define XN_NOINLINE static __attribute__((noinline))
#define XN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Checks a call's format, as the `format` attribute. MinGW's `printf` would mean Microsoft's old one. */
#if defined(__MINGW32__) && !defined(__clang__)
#define XN_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define XN_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

/* For data of the library's own, so that code reaches it without a table. In a DLL all of it is. */
#ifdef _WIN32
#define XN_HIDDEN
#else
#define XN_HIDDEN __attribute__((visibility("hidden")))
#endif

/* Returns a failed result to the caller. */
#define XN_TRY(call)                                                                                         \
    do {                                                                                                     \
        xn_result tried = (call);                                                                            \
        if (XN_UNLIKELY(tried != XN_OK)) return tried;                                                       \
    } while (0)

/* For a walk through memory in order. The address need not be valid. */
#define XN_PREFETCH_AHEAD(pointer, for_writing)                                                              \
    __builtin_prefetch((const char *)(pointer) + 2048, for_writing)

/* `alignment` is a power of two. */
static inline size_t xn_align(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

#endif

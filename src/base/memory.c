#include "base/memory.h"

#include <string.h>

#ifdef XN_FUZZING
#include <sanitizer/asan_interface.h>
#endif

void *xn_try_allocate(const xn_context *context, size_t size) {
    if (size > PTRDIFF_MAX) return NULL;
    size_t padded = xn_align(XN_MAX(size, 1), XN_CACHE_LINE);
    char *memory = context->hooks.allocate(context->hooks.user, padded, XN_CACHE_LINE);
#ifdef XN_FUZZING
    if (memory) ASAN_POISON_MEMORY_REGION(memory + size, padded - size);
#endif
    return memory;
}

void *xn_allocate(xn_context *context, size_t size) {
    void *memory = xn_try_allocate(context, size);
    if (!memory) xn_report(context, XN_OUT_OF_MEMORY, "cannot allocate %zu bytes", size);
    return memory;
}

void *xn_allocate_zeroed(xn_context *context, size_t size) {
    void *memory = xn_allocate(context, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *xn_duplicate(xn_context *context, const void *data, size_t size) {
    void *memory = xn_allocate(context, size);
    return memory && size ? memcpy(memory, data, size) : memory;
}

void xn_release(const xn_context *context, void *memory) {
    if (memory) context->hooks.release(context->hooks.user, memory);
}

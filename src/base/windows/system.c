#include "base/system.h"

#include "base/windows/wide.h"

#include <malloc.h>

void *xn_system_allocate(void *user, size_t size, size_t alignment) {
    (void)user;
    return _aligned_malloc(size, alignment);
}

void xn_system_release(void *user, void *memory) {
    (void)user;
    _aligned_free(memory);
}

int xn_processor_count(void) {
    DWORD_PTR allowed = 0, present;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    /* The mask is empty in a process that spans several groups of processors. */
    return allowed ? __builtin_popcountll(allowed) : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

const char *xn_setting(const char *name, char space[XN_PATH_SIZE]) {
    wchar_t wide_name[XN_PATH_SIZE], value[XN_PATH_SIZE];
    DWORD length = xn_widen(name, wide_name) ? GetEnvironmentVariableW(wide_name, value, XN_PATH_SIZE) : 0;
    return length && length < XN_PATH_SIZE && xn_narrow(value, space, XN_PATH_SIZE) ? space : NULL;
}

#include "base/system.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>

static const size_t HUGE_PAGE = 2 << 20;

void *xn_system_allocate(void *user, size_t size, size_t alignment) {
    (void)user;
    if (size < 2 * HUGE_PAGE) return aligned_alloc(alignment, size);
    /* A tile's rows lie on as many small pages, which overflows the TLB. */
    void *memory = NULL;
    if (!posix_memalign(&memory, HUGE_PAGE, size)) madvise(memory, size, MADV_HUGEPAGE);
    return memory;
}

void xn_system_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

int xn_processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
}

const char *xn_setting(const char *name, char space[XN_PATH_SIZE]) {
    (void)space;
    const char *value = secure_getenv(name);
    return value && *value ? value : NULL;
}

bool xn_program_path(char path[XN_PATH_SIZE]) { return realpath("/proc/self/exe", path); }

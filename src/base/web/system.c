#include "base/system.h"

#include <emscripten/threading.h>
#include <stdlib.h>
#include <string.h>

void *xn_system_allocate(void *user, size_t size, size_t alignment) {
    (void)user;
    return aligned_alloc(alignment, size);
}

void xn_system_release(void *user, void *memory) {
    (void)user;
    free(memory);
}

int xn_processor_count(void) {
    return emscripten_has_threading_support() ? emscripten_num_logical_cores() : 1;
}

const char *xn_setting(const char *name, char space[XN_PATH_SIZE]) {
    (void)space;
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* The files that ship with a page are at the root of its file system. */
bool xn_program_path(char path[XN_PATH_SIZE]) { return memcpy(path, "/program", sizeof "/program"); }

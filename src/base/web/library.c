/* A page is one static program. */
#include "base/library.h"

void *xn_library_open(const char *name) {
    (void)name;
    return NULL;
}

void *xn_library_open_closable(const char *name) { return xn_library_open(name); }

void *xn_library_symbol(void *library, const char *name) {
    (void)library, (void)name;
    return NULL;
}

void xn_library_close(void *library) { (void)library; }

const char *xn_library_error(void) { return "a page loads no libraries"; }

bool xn_own_library_path(char path[XN_PATH_SIZE]) { return xn_program_path(path); }

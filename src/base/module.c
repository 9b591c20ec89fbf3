#include "base/module.h"

static bool find_near(const char *file, const char *file_name, char path[XN_PATH_SIZE]) {
    static const char *const folders[] = {"", "../lib/"}; /* beside the library, or a static program */
    int length = (int)(xn_file_name(file) - file);
    for (size_t i = 0; length && i < XN_COUNT_OF(folders); i++) {
        snprintf(path, XN_PATH_SIZE, "%.*s%s%s", length, file, folders[i], file_name);
        if (xn_status_of(path).kind == XN_REGULAR_FILE) return true;
    }
    return false;
}

/* False if it is in neither place, and then `path` is the bare name, for the loader to find. */
static bool find_module(const char *file_name, char path[XN_PATH_SIZE]) {
    char self[XN_PATH_SIZE];
    if (xn_own_library_path(self) && find_near(self, file_name, path)) return true;
    /* In a static program, that path is the one typed to start it, which may no longer lead there. */
    if (xn_program_path(self) && find_near(self, file_name, path)) return true;
    snprintf(path, XN_PATH_SIZE, "%s", file_name);
    return false;
}

void *xn_module_symbol(const char *file_name, const char *symbol) {
    char path[XN_PATH_SIZE];
    find_module(file_name, path);
    void *module = xn_library_open(path), *found = module ? xn_library_symbol(module, symbol) : NULL;
    if (found) xn_library_close(module);
    return found;
}

bool xn_module_exists(const char *file_name) {
    char path[XN_PATH_SIZE];
    return find_module(file_name, path) || xn_library_open(path);
}

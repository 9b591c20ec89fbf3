#include "base/module.h"

/* False if it is not in the library's folder, and then `path` is the bare name, for the loader to find. */
static bool find_module(const char *file_name, char path[XN_PATH_SIZE]) {
    static const char *const folders[] = {"", "../lib/"}; /* beside the library, or a static program */
    char self[XN_PATH_SIZE];
    int length = xn_own_library_path(self) ? (int)(xn_file_name(self) - self) : 0;
    for (size_t i = 0; length && i < XN_COUNT_OF(folders); i++) {
        snprintf(path, XN_PATH_SIZE, "%.*s%s%s", length, self, folders[i], file_name);
        if (xn_status_of(path).kind == XN_REGULAR_FILE) return true;
    }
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

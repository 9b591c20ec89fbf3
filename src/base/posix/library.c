#include "base/library.h"

#include <dlfcn.h>

void *xn_library_open(const char *name) { return dlopen(name, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE); }
void *xn_library_open_closable(const char *name) { return dlopen(name, RTLD_NOW | RTLD_LOCAL); }
void *xn_library_symbol(void *library, const char *name) { return dlsym(library, name); }
void xn_library_close(void *library) { dlclose(library); }

const char *xn_library_error(void) {
    const char *text = dlerror();
    return text ? text : "no reason is given";
}

bool xn_own_library_path(char path[XN_PATH_SIZE]) {
    static const char marker;
    Dl_info self = {0};
    return dladdr(&marker, &self) && self.dli_fname &&
           snprintf(path, XN_PATH_SIZE, "%s", self.dli_fname) < XN_PATH_SIZE;
}

#include "base/library.h"

#include "base/windows/wide.h"

#include <string.h>

static _Thread_local char last_error[1024];

/* Notes why `found` is NULL, if it is. */
static void *explained(void *found, const char *name) {
    if (found) return found;
    DWORD error = GetLastError();
    wchar_t wide[256];
    char reason[3 * XN_COUNT_OF(wide)];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, error, 0,
                                  wide, XN_COUNT_OF(wide), NULL);
    if (!length || !xn_narrow(wide, reason, sizeof reason))
        snprintf(reason, sizeof reason, "error %lu", error);
    snprintf(last_error, sizeof last_error, "%s: %.*s", name, (int)strcspn(reason, "\r\n"), reason);
    return NULL;
}

/* Neither form searches the working folder, where a stranger's file of that name may lie. */
void *xn_library_open_closable(const char *name) {
    wchar_t wide[XN_PATH_SIZE];
    bool is_bare = xn_file_name(name) == name;
    if (!(is_bare ? xn_widen(name, wide) : xn_widen_path(name, wide))) return explained(NULL, name);
    DWORD search = LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | (is_bare ? 0 : LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR),
          callers_mode;
    SetThreadErrorMode(SEM_FAILCRITICALERRORS, &callers_mode); /* or a damaged file opens a dialogue */
    void *library = explained(LoadLibraryExW(wide, NULL, search), name);
    SetThreadErrorMode(callers_mode, NULL);
    return library;
}

void *xn_library_open(const char *name) {
    HMODULE library = xn_library_open_closable(name);
    if (library)
        GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                           (const wchar_t *)library, &library);
    return library;
}

void *xn_library_symbol(void *library, const char *name) {
    return explained((void *)GetProcAddress(library, name), name);
}

void xn_library_close(void *library) { FreeLibrary(library); }

const char *xn_library_error(void) { return last_error; }

bool xn_own_library_path(char path[XN_PATH_SIZE]) {
    static const wchar_t marker;
    HMODULE self;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                  GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                              &marker, &self) &&
           xn_module_path(self, path);
}

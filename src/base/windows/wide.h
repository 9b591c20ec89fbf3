/* Between Xenna's UTF-8 and Windows' UTF-16. */
#ifndef XN_BASE_WINDOWS_WIDE_H
#define XN_BASE_WINDOWS_WIDE_H

#include "base/file_system.h"

#include <windows.h>

/* These fail, with the thread's last error set, on text that is malformed or does not fit. */
static inline bool xn_widen(const char *text, wchar_t wide[XN_PATH_SIZE]) {
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, XN_PATH_SIZE);
}

static inline bool xn_narrow(const wchar_t *wide, char *text, int size) {
    return WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, text, size, NULL, NULL);
}

/* A full path with backslashes, in a form that Windows takes at any length. */
bool xn_widen_path(const char *path, wchar_t wide[XN_PATH_SIZE]);

/* The real path of a loaded module, or with NULL of the program. */
bool xn_module_path(HMODULE module, char path[XN_PATH_SIZE]);

#endif

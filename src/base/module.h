/* Optional parts of the library, which are loaded on first use so that other programs start without them. */
#ifndef XN_BASE_MODULE_H
#define XN_BASE_MODULE_H

#include "base/library.h"

/* A symbol of the module with this file name, or NULL, and then xn_library_error says why. */
void *xn_module_symbol(const char *file_name, const char *symbol);

/* Does not load a module that lies in the library's folder. */
bool xn_module_exists(const char *file_name);

#endif

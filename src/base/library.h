/* Shared libraries that are loaded at run time. */
#ifndef XN_BASE_LIBRARY_H
#define XN_BASE_LIBRARY_H

#include "base/file_system.h"

/* Takes a path, or a bare name for the system to find. The library stays loaded for the process's life, as
 * drivers need. Gives NULL on failure. */
void *xn_library_open(const char *name);

/* The same, but xn_library_close unloads it. */
void *xn_library_open_closable(const char *name);

void *xn_library_symbol(void *library, const char *name);

void xn_library_close(void *library);

/* Why this thread's last call of those above failed. */
const char *xn_library_error(void);

/* The file that holds this code: Xenna's library, or a program that links it statically. */
bool xn_own_library_path(char path[XN_PATH_SIZE]);

#endif

/* Reading and writing whole files. Paths are UTF-8. */
#ifndef XN_BASE_FILE_H
#define XN_BASE_FILE_H

#include "base/file_system.h"
#include "base/memory.h"

enum { XN_MAX_FILE_SIZE = 1 << 30 };

/* Reads a regular file, adding a zero byte that `size` does not count. Free it with xn_release. */
xn_result xn_read_file(xn_context *context, const char *path, uint8_t **data, size_t *size);

/* Writes through a temporary file, so that a failure leaves an existing file as it was. */
xn_result xn_write_file(xn_context *context, const char *path, const void *data, size_t size);

/* Extends `path`, a folder or "", by the parts of `name`, each in the letter case that its file has. */
bool xn_find_in_any_case(char path[XN_PATH_SIZE], const char *name);

/* A real path's length without the slash that ends a root, as in "/" and "C:/". */
size_t xn_bare_length(const char *folder);

/* Of two real paths: what follows `folder` in `path`, or NULL if the path is elsewhere. */
const char *xn_part_under(const char *folder, const char *path);

#endif

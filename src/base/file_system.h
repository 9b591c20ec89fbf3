/* The system's files, by UTF-8 paths. A function that fails sets errno, and logs nothing. */
#ifndef XN_BASE_FILE_SYSTEM_H
#define XN_BASE_FILE_SYSTEM_H

#include "base/common.h"

#include <stdio.h>

enum { XN_PATH_SIZE = 4096 }; /* in bytes, with the zero that ends it */

/* XN_SPECIAL_FILE is a pipe or a device. */
typedef enum xn_file_kind { XN_NO_FILE, XN_REGULAR_FILE, XN_FOLDER, XN_SPECIAL_FILE } xn_file_kind;

typedef struct xn_file_status {
    xn_file_kind kind;
    int64_t size, modified;  /* the time is in the system's own unit */
    uint64_t volume, number; /* the same for every path to one file */
} xn_file_status;

/* Follows links. All zero if there is no such file. */
xn_file_status xn_status_of(const char *path);

/* As fopen. */
FILE *xn_open_file(const char *path, const char *mode);

/* Moves `source` to `target` in one step. A file that was there passes on its permissions. */
bool xn_replace_file(const char *source, const char *target);

void xn_remove_file(const char *path);

/* An existing file's absolute path, free of links and of "..", with '/' between its parts. */
bool xn_real_path(const char *path, char real[XN_PATH_SIZE]);

/* The real path of the running program. */
bool xn_program_path(char path[XN_PATH_SIZE]);

/* What follows the path's last folder, which may be the whole path. */
const char *xn_file_name(const char *path);

bool xn_path_is_absolute(const char *path);

/* Where letter case matters, rewrites the last part of a path that names no file to that of a file which
 * differs only in case. False if there is none. */
bool xn_correct_case(char path[XN_PATH_SIZE]);

#endif

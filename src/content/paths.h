/* Finding files by the names that Windows games use, without leaving the content folder. */
#ifndef XN_CONTENT_PATHS_H
#define XN_CONTENT_PATHS_H

#include "base/context.h"
#include "base/file_system.h"

/* Real paths, free of links and of "..", so that comparing them as text is enough. */
typedef struct xn_place {
    char root[XN_PATH_SIZE];   /* the content folder */
    char folder[XN_PATH_SIZE]; /* what names are relative to */
} xn_place;

/* For the names in `file`, or with NULL for those relative to `root`. A NULL root is the file's folder. */
xn_result xn_place_init(xn_context *context, xn_place *place, const char *root, const char *file);

typedef enum xn_lookup { XN_FOUND, XN_ABSENT, XN_OUTSIDE } xn_lookup;

/* Finds the regular file `name` plus `extension`, with either slash and in any letter case. Logs nothing. */
xn_lookup xn_place_find(const xn_place *place, const char *name, const char *extension,
                        char real[XN_PATH_SIZE]);

#endif

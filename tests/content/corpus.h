/* The sample files of the XNA reference corpus. */
#ifndef TESTS_CONTENT_CORPUS_H
#define TESTS_CONTENT_CORPUS_H

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "content/files.h"

/* A path under its assets/. Skips the test if the corpus is absent. */
static inline const char *corpus_path(const char *name) {
    const char *corpus = getenv("XENNA_SCENE_CORPUS");
    if (!corpus || access(corpus, R_OK)) skip_because("has no corpus: XENNA_SCENE_CORPUS names no folder");
    char *path = scratch(PATH_MAX);
    snprintf(path, PATH_MAX, "%s/assets/%s", corpus, name);
    return path;
}

#endif

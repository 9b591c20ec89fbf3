/* `xenna info FILE`, on the files that the tests build. */
#ifndef TESTS_CONTENT_COMMAND_H
#define TESTS_CONTENT_COMMAND_H

#include "content/files.h"

/* The command succeeds, and what it prints ends so. `content_folder` may be NULL. Skips in a build without
 * the tools. */
#define assert_described(path, content_folder, ending) check_described(HERE, path, content_folder, ending)
void check_described(place place, const char *path, const char *content_folder, const char *ending);

#endif

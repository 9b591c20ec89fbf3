#include "support/folder.h"

#include <ftw.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static char folder[] = P_tmpdir "/xenna-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_folder(void) { nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

const char *test_folder(void) {
    static bool is_made;
    if (!is_made && (!mkdtemp(folder) || atexit(remove_folder))) {
        perror(folder);
        exit(EXIT_FAILURE);
    }
    is_made = true;
    return folder;
}

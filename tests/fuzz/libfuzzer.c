/* libFuzzer's way in: xenna-fuzz --target=NAME [its own options] FOLDER... */
#include "fuzz/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fuzz_target *target;

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's signature */
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    static const char option[] = "--target=";
    for (int i = 1; i < *argc; i++)
        if (!strncmp((*argv)[i], option, strlen(option))) target = find_target((*argv)[i] + strlen(option));
    if (!target) {
        fputs("give --target=NAME, with the name of a folder in tests/fuzz/inputs\n", stderr);
        exit(2);
    }
    return setenv("XN_THREADS", "1", 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { RUNS_A_RIG = 2000 };
    static unsigned runs;
    run_target(target, data, size);
    if (++runs % RUNS_A_RIG == 0) check_for_leaks();
    return 0;
}

#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc == 3) return run_tests_on(argv[1], argv[2]);
    fprintf(stderr, "usage: %s RENDERER FILTER\n", argv[0]);
    return EXIT_FAILURE;
}

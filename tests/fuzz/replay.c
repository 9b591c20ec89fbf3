/* Runs a target on files, with no libFuzzer: test-fuzz-replay TARGET FILE... */
#include "base/file.h"
#include "fuzz/target.h"

#include <stdio.h>

enum { EXIT_SKIPPED = 77 };

int main(int argc, char **argv) {
    if (argc < 3) return 2;
    fuzz_target *target = find_target(argv[1]);
    if (!target) {
        printf("skipped: this build lacks what the target %s needs\n", argv[1]);
        return EXIT_SKIPPED;
    }
    xn_context context;
    xn_context_init(&context, NULL, NULL);
    for (int i = 2; i < argc; i++) {
        uint8_t *data;
        size_t size;
        fprintf(stderr, "%s\n", argv[i]);
        if (xn_read_file(&context, argv[i], &data, &size) != XN_OK) return 1;
        run_target(target, data, size);
        xn_release(&context, data);
        check_for_leaks();
    }
    return 0;
}

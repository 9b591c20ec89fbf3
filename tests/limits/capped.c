#include "limits/capped.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

/* A sanitizer's shadow memory would not fit, and its checks take time. */
enum { MEMORY_CAP = 256 << 20, SECONDS_CAP = IS_SANITIZED ? 100 : 10 };

static void set_cap(int resource, rlim_t most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit)) abort();
    limit.rlim_cur = most;
    if (setrlimit(resource, &limit)) abort();
}

void renew_time_cap(void) { set_cap(RLIMIT_CPU, (rlim_t)(clock() / CLOCKS_PER_SEC) + SECONDS_CAP); }

file text_of(const piece *pieces) {
    file text = {0};
    for (; pieces->text; pieces++)
        for (int round = 0; round < pieces->count; round++)
            for (const char *at = pieces->text; *at; at++) {
                char number[16];
                if (*at == '$' || *at == '^')
                    put(&text, number, (size_t)snprintf(number, sizeof number, "%d", round + (*at == '^')));
                else
                    put(&text, at, 1);
            }
    put_byte(&text, 0);
    text.size--;
    return text;
}

int main(int argc, char **argv) {
    /* Each thread's stack would count. */
    if (setenv("XN_THREADS", "1", 1)) return 1;
    if (IS_SANITIZED)
        puts("skipped: the cap on memory, under a sanitizer");
    else
        set_cap(RLIMIT_DATA, MEMORY_CAP);
    return run_tests_on("software", argc > 1 ? argv[1] : NULL);
}

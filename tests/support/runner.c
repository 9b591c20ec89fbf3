#include "support/runner.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct block {
    struct block *next;
    bool holds_path;
    max_align_t data[];
} block;

static struct {
    jmp_buf way_out;
    outcome outcome;
    block *blocks;
    char label[256];
} running;

__attribute__((noreturn)) static void leave(outcome outcome) {
    running.outcome = outcome;
    longjmp(running.way_out, 1);
}

outcome run_guarded(void (*body)(const void *argument), const void *argument, void (*clean_up)(void)) {
    running.outcome = OUTCOME_PASSED;
    running.label[0] = '\0';
    if (!setjmp(running.way_out)) body(argument);
    clean_up();
    while (running.blocks) {
        block *next = running.blocks->next;
        if (running.blocks->holds_path) remove((const char *)running.blocks->data);
        free(running.blocks);
        running.blocks = next;
    }
    return running.outcome;
}

void fail_at(place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%s:%d: error: ", place.file, place.line);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    if (running.label[0]) printf("in the case: %s\n", running.label);
    leave(OUTCOME_FAILED);
}

void skip_because(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("skipped: the renderer ", stdout);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    leave(OUTCOME_SKIPPED);
}

void in_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(running.label, sizeof running.label, format, arguments);
    va_end(arguments);
}

void *scratch(size_t size) {
    block *added = calloc(1, sizeof *added + size);
    if (!added) fail_at(HERE, "no memory for %zu bytes", size);
    added->next = running.blocks;
    running.blocks = added;
    return added->data;
}

const char *scratch_file(const char *name, const void *data, size_t size) {
    size_t capacity = strlen(name) + 32;
    char *path = scratch(capacity);
    snprintf(path, capacity, "scratch-%d-%s", (int)getpid(), name);
    running.blocks->holds_path = true;
    FILE *file = fopen(path, "wb");
    if (!file) fail_at(HERE, "cannot make %s", path);
    bool written = fwrite(data, 1, size, file) == size;
    if (fclose(file) || !written) fail_at(HERE, "cannot write %s", path);
    return path;
}

void check_integers(place place, int64_t a, int64_t b, bool equal) {
    if ((a == b) != equal)
        fail_at(place, "%lld (%#llx) %s %lld (%#llx)", (long long)a, (unsigned long long)a,
                equal ? "is not" : "must not be", (long long)b, (unsigned long long)b);
}

void check_range(place place, double value, double low, double high) {
    if (!(value >= low && value <= high)) fail_at(place, "%.9g is not from %.9g to %.9g", value, low, high);
}

void check_strings(place place, const char *a, const char *b, bool equal) {
    if (!a || !b) fail_at(place, "a string is NULL");
    if (!strcmp(a, b) != equal) fail_at(place, "\"%s\" %s \"%s\"", a, equal ? "is not" : "must not be", b);
}

void check_memory(place place, const void *a, const void *b, size_t size) {
    const uint8_t *left = a, *right = b;
    for (size_t i = 0; i < size; i++)
        if (left[i] != right[i])
            fail_at(place, "byte %zu of %zu is %#04x, not %#04x", i, size, left[i], right[i]);
}

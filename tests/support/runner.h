/* Running a test's body until it fails or skips, and the plain assertions. It needs only libc, so the suite
 * builds wherever the library does. */
#ifndef SUPPORT_RUNNER_H
#define SUPPORT_RUNNER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

#ifdef __MINGW32__
#define TAKES_FORMAT(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#else
#define TAKES_FORMAT(at) __attribute__((format(printf, at, (at) + 1)))
#endif

typedef struct place {
    const char *file;
    int line;
} place;
#define HERE ((place){__FILE__, __LINE__})

typedef enum outcome { OUTCOME_PASSED, OUTCOME_SKIPPED, OUTCOME_FAILED, OUTCOME_COUNT } outcome;

/* Runs `body`, and then frees its scratch memory and files. `clean_up` runs between the two. */
outcome run_guarded(void (*body)(const void *argument), const void *argument, void (*clean_up)(void));

__attribute__((noreturn)) TAKES_FORMAT(2) void fail_at(place place, const char *format, ...);

/* The reason follows "the renderer", as in "has no readback". */
__attribute__((noreturn)) TAKES_FORMAT(1) void skip_because(const char *format, ...);

/* Says which case of a loop is running. Failures print it. */
TAKES_FORMAT(1) void in_case(const char *format, ...);

/* Zeroed memory that lasts until the test ends. */
void *scratch(size_t size);

/* Writes a file in the working folder, which is removed when the test ends, and gives its path. That ends
 * with `name`, and is the same for the same name. */
const char *scratch_file(const char *name, const void *data, size_t size);

#define assert_true(condition) ((condition) ? (void)0 : fail_at(HERE, "this is false: %s", #condition))
#define assert_false(condition) ((condition) ? fail_at(HERE, "this is true: %s", #condition) : (void)0)
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) check_integers(HERE, (int64_t)(a), (int64_t)(b), true)
#define assert_int_not_equal(a, b) check_integers(HERE, (int64_t)(a), (int64_t)(b), false)
#define assert_in_range(value, low, high) check_range(HERE, (double)(value), (double)(low), (double)(high))
#define assert_float_equal(a, b, tolerance) assert_in_range(a, (b) - (tolerance), (b) + (tolerance))
#define assert_string_equal(a, b) check_strings(HERE, a, b, true)
#define assert_string_not_equal(a, b) check_strings(HERE, a, b, false)
#define assert_memory_equal(a, b, size) check_memory(HERE, a, b, size)

void check_integers(place place, int64_t a, int64_t b, bool equal);
void check_range(place place, double value, double low, double high);
void check_strings(place place, const char *a, const char *b, bool equal);
void check_memory(place place, const void *a, const void *b, size_t size);

#endif

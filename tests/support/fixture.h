/* Tests that register themselves and each get a fresh device.
 *
 *     TEST(a_clear_fills_the_back_buffer) {
 *         xn_clear(device, RED);
 *         assert_all(screen(), RED);
 *     }
 *
 * A test fails if the library logs an error that no assertion expected, so calls need no checking one
 * by one. It also fails if any memory is left once the device is destroyed. */
#ifndef SUPPORT_FIXTURE_H
#define SUPPORT_FIXTURE_H

#include <xenna/registry.h>
#include <xenna/xenna.h>

#include "support/effects.h"
#include "support/runner.h"
#include "support/watch.h"

enum { SIDE = 32 }; /* of the back buffer, unless the test asks for a size */

typedef struct test_case {
    const char *name;
    place place;
    void (*body)(xn_device *device, xn_sprite_batch *batch);
    xn_device_desc desc;
    struct test_case *next;
    bool failed;
} test_case;

/* The body sees `device`, cleared to opaque black, and `batch`. The further arguments are designated
 * initializers of its xn_device_desc. */
#define TEST_WITH(name, ...)                                                                                 \
    static void name(xn_device *device, xn_sprite_batch *batch);                                             \
    __attribute__((constructor)) static void register_##name(void) {                                         \
        static test_case test = {#name, {__FILE__, __LINE__}, name, {__VA_ARGS__}, NULL, false};             \
        register_test(&test);                                                                                \
    }                                                                                                        \
    static void name(__attribute__((unused)) xn_device *device,                                              \
                     __attribute__((unused)) xn_sprite_batch *batch)

#define TEST(name) TEST_WITH(name, .width = 0)

/* With a Depth24Stencil8 back buffer; skipped by a renderer that has none. */
#define TEST_WITH_DEPTH(name) TEST_WITH(name, .depth_format = XN_DEPTH_FORMAT_24_STENCIL_8)

void register_test(test_case *test);

enum { EXIT_SKIPPED = 77 };

/* Runs the tests whose "file/name" holds `filter`, or all for NULL, and gives the exit status. */
int run_tests_on(const char *renderer, const char *filter);

/* EXIT_SUCCESS if the renderer starts. Otherwise says why, and gives EXIT_SKIPPED, or EXIT_FAILURE
 * under CI=true. */
int check_renderer_starts(const char *renderer);

/* ---- The running test ---- */

xn_device *test_device(void);
const xn_renderer_desc *test_renderer(void);
watch *test_watch(void);

/* For calls that take no device, so that their errors and leaks count too. */
const xn_hooks *test_hooks(void);

/* A further device, destroyed with the test. It has the test's renderer and size unless `desc` says. */
xn_device *another_device(xn_device_desc desc);

/* Destroys the test's devices, its batch with them, and makes one that takes the first one's place. */
xn_device *replace_test_device(xn_device_desc desc);

/* ---- Skipping ---- */

bool has_readback(void);
bool has_targets(void);

/* Whether the profile restricts the capability, with a note that holds the words. */
bool is_restricted(xn_capability capability, const char *words);

void require_capability(xn_capability capability);
void require_in_shaders(const char *feature); /* as the profile names it, such as "flat varyings" */
void require_readback(void);
void require_targets(void);

/* ---- Results ---- */

#define assert_ok(...) check_ok(HERE, (__VA_ARGS__))

/* The call returns `result` and logs exactly one error, which has that result and holds `words`, in
 * any letter case. */
#define assert_fails(call, result, words) check_fails(HERE, (call), result, words)

/* The same for a call that returns a handle, which must be zero. */
#define assert_not_made(call, result, words) check_not_made(HERE, (call).id, result, words)

/* The same for an error that was just logged. */
#define assert_logged(result, words) check_logged(HERE, result, words)

void check_ok(place place, xn_result result);
void check_fails(place place, xn_result returned, xn_result expected, const char *words);
void check_not_made(place place, uint64_t id, xn_result expected, const char *words);
void check_logged(place place, xn_result expected, const char *words);

#endif

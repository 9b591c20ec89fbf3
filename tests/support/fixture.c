#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_DEVICES = 8, NAME_SIZE = 192 };

static test_case *registered;
static const char *renderer_name;

static struct running_test {
    watch watch;
    xn_hooks hooks;
    xn_device *devices[MAX_DEVICES];
    int device_count;
} running;

xn_device *test_device(void) { return running.devices[0]; }
const xn_renderer_desc *test_renderer(void) { return xn_renderer_find(renderer_name); }
watch *test_watch(void) { return &running.watch; }
const xn_hooks *test_hooks(void) { return &running.hooks; }

bool has_readback(void) {
    return test_renderer()->category != XN_CATEGORY_DIAGNOSTIC && test_renderer()->functions->read_buffer;
}

bool has_targets(void) { return xn_device_supports_format(test_device(), XN_FORMAT_COLOR, XN_USE_TARGET); }

bool is_restricted(xn_capability capability, const char *words) {
    xn_feature_info info = xn_device_get_profile(test_device())->features[capability];
    return info.support == XN_RESTRICTED && strstr(info.note, words);
}

void require_in_shaders(const char *feature) {
    if (is_restricted(XN_CAP_CUSTOM_EFFECTS, feature)) skip_because("says that it has no %s", feature);
}

void require_capability(xn_capability capability) {
    if (!xn_device_supports(test_device(), capability))
        skip_because("does not claim %s", xn_capability_name(capability));
}

void require_readback(void) {
    if (!has_readback()) skip_because("has no readback");
}

void require_targets(void) {
    if (!has_targets()) skip_because("has no render targets");
}

static bool holds_in_any_case(const char *text, const char *words) {
    while (strncasecmp(text, words, strlen(words)) != 0)
        if (!*text++) return false;
    return true;
}

void check_ok(place place, xn_result result) {
    const watch *watch = &running.watch;
    if (watch->errors)
        fail_at(place, "an unexpected error was logged: %s (%s)", watch->message,
                xn_result_name(watch->result));
    if (result != XN_OK) fail_at(place, "the call gave %s and logged nothing", xn_result_name(result));
}

void check_logged(place place, xn_result expected, const char *words) {
    watch *watch = &running.watch;
    if (!watch->errors) fail_at(place, "expected %s, but no error was logged", xn_result_name(expected));
    if (watch->errors > 1 || watch->result != expected || !holds_in_any_case(watch->message, words))
        fail_at(place, "expected one %s that holds \"%s\", but got %d, starting with: %s (%s)",
                xn_result_name(expected), words, watch->errors, watch->message,
                xn_result_name(watch->result));
    watch->errors = 0;
}

void check_fails(place place, xn_result returned, xn_result expected, const char *words) {
    check_logged(place, expected, words);
    if (returned != expected)
        fail_at(place, "the call logged %s but returned %s", xn_result_name(expected),
                xn_result_name(returned));
}

void check_not_made(place place, uint64_t id, xn_result expected, const char *words) {
    check_logged(place, expected, words);
    if (id) fail_at(place, "the call failed but returned a handle");
}

xn_device *another_device(xn_device_desc desc) {
    assert_true(running.device_count < MAX_DEVICES);
    if (!desc.width) desc.width = desc.height = SIDE;
    if (!desc.renderer && !desc.custom_renderer) desc.renderer = renderer_name;
    desc.hooks = running.hooks;
    xn_device *device = xn_device_create(&desc);
    if (!device) fail_at(HERE, "no device: %s", running.watch.message);
    return running.devices[running.device_count++] = device;
}

static void destroy_devices(void) {
    while (running.device_count) xn_device_destroy(running.devices[--running.device_count]);
}

xn_device *replace_test_device(xn_device_desc desc) {
    destroy_devices();
    return another_device(desc);
}

static void run_one(const void *argument) {
    const test_case *test = argument;
    running = (struct running_test){.hooks = watch_hooks(&running.watch)};
    xn_device *device = another_device(test->desc);
    if (xn_device_get_presentation(device).depth_format != test->desc.depth_format)
        skip_because("lacks the depth format");
    xn_clear(device, (xn_color){0, 0, 0, 255});
    test->body(device, xn_sprite_batch_create(device));
    in_case("%s", "");
    /* Drawing is deferred, and its errors with it. */
    for (int i = 0; i < running.device_count; i++)
        check_ok(test->place, xn_device_finish(running.devices[i]));
    destroy_devices();
    check_ok(test->place, XN_OK);
    if (running.watch.live) fail_at(test->place, "%ld blocks of memory leaked", (long)running.watch.live);
}

static bool comes_before(const test_case *a, const test_case *b) {
    int order = strcmp(a->place.file, b->place.file);
    return order ? order < 0 : a->place.line < b->place.line;
}

void register_test(test_case *test) {
    test_case **link = &registered;
    while (*link && comes_before(*link, test)) link = &(*link)->next;
    test->next = *link;
    *link = test;
}

static void write_full_name(const test_case *test, char name[NAME_SIZE]) {
    const char *slash = strrchr(test->place.file, '/');
    const char *file = slash ? slash + 1 : test->place.file;
    snprintf(name, NAME_SIZE, "%.*s/%s", (int)strcspn(file, "."), file, test->name);
}

int check_renderer_starts(const char *renderer) {
    xn_device *device = xn_device_create(&(xn_device_desc){.width = 1, .height = 1, .renderer = renderer});
    if (device) {
        printf("%s: %s\n", renderer, xn_device_get_info(device).adapter);
        xn_device_destroy(device);
        return EXIT_SUCCESS;
    }
    const char *ci = getenv("CI");
    bool required = !xn_renderer_find(renderer) || (ci && strcmp(ci, "true") == 0);
    printf("%s: %s cannot start\n", required ? "failed" : "skipped", renderer);
    return required ? EXIT_FAILURE : EXIT_SKIPPED;
}

int run_tests_on(const char *renderer, const char *filter) {
    int status = check_renderer_starts(renderer);
    if (status != EXIT_SUCCESS) return status;
    renderer_name = xn_renderer_choose(renderer, NULL)->name; /* it may be a plug-in's path */

    static const char *const marks[OUTCOME_COUNT] = {"      OK", " SKIPPED", " FAILED "};
    int counts[OUTCOME_COUNT] = {0};
    char name[NAME_SIZE];
    for (test_case *test = registered; test; test = test->next) {
        write_full_name(test, name);
        if (filter && !strstr(name, filter)) continue;
        printf("[ RUN      ] %s\n", name);
        fflush(stdout); /* so that a crash shows where it was */
        outcome ending = run_guarded(run_one, test, destroy_devices);
        printf("[ %s ] %s\n", marks[ending], name);
        counts[ending]++;
        test->failed = ending == OUTCOME_FAILED;
    }
    for (const test_case *test = registered; test; test = test->next) {
        write_full_name(test, name);
        if (test->failed) printf("failed: %s\n", name);
    }
    printf("%s: %d passed, %d skipped, %d failed\n", renderer_name, counts[OUTCOME_PASSED],
           counts[OUTCOME_SKIPPED], counts[OUTCOME_FAILED]);
    bool any_matched = counts[OUTCOME_PASSED] + counts[OUTCOME_SKIPPED] > 0;
    return any_matched && !counts[OUTCOME_FAILED] ? EXIT_SUCCESS : EXIT_FAILURE;
}

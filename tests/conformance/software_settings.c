/* The environment variables of the software renderer. */
#include "support/fixture.h"
#include "support/platform.h"

#include <string.h>

/* The caller destroys it. */
static xn_device *create_with(const char *name, const char *value) {
    if (strcmp(test_renderer()->name, "software") != 0) skip_because("has no such setting");
    const char *before = swap_variable(name, value);
    xn_device *made = xn_device_create(&(xn_device_desc){.renderer = "software", .hooks = *test_hooks()});
    swap_variable(name, before);
    return made;
}

TEST(the_environment_chooses_the_kernels_and_the_threads) {
    const char *const cases[][3] = {{"XN_SIMD", "portable", "portable"}, {"XN_THREADS", "3", "3 threads"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        if (i) require_threads();
        xn_device *made = create_with(cases[i][0], cases[i][1]);
        assert_non_null(strstr(xn_device_get_info(made).adapter, cases[i][2]));
        xn_device_destroy(made);
    }
}

TEST(a_bad_instruction_set_or_thread_count_is_named) {
    assert_null(create_with("XN_SIMD", "mmx"));
    assert_logged(XN_NOT_SUPPORTED, "XN_SIMD is 'mmx'");
    const char *const counts[] = {"0", "65", "-1", "two", "2x"};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        assert_null(create_with("XN_THREADS", counts[i]));
        assert_logged(XN_INVALID_ARGUMENT, "from 1 to 64");
    }
}

/* The registry, the descriptors, and how a device picks its renderer. */
#include <stdlib.h>
#include <string.h>

#include "support/picture.h"
#include "support/platform.h"

TEST(every_descriptor_is_complete_and_found_by_name) {
    assert_true(xn_renderer_count() >= 1);
    for (int i = 0; i < xn_renderer_count(); i++) {
        const xn_renderer_desc *desc = xn_renderer_at(i);
        in_case("%s", desc->name);
        assert_ptr_equal(xn_renderer_find(desc->name), desc);
        assert_int_equal(desc->interface_version, XN_RENDERER_INTERFACE);
        assert_in_range(desc->id, 1, desc == test_renderer() ? UINT32_MAX : 999); /* that may be a plug-in */
        assert_true(strlen(desc->summary) > 0);
        assert_in_range(desc->window_kind, XN_WINDOW_NONE, XN_WINDOW_NATIVE);
        assert_in_range(desc->maturity, XN_MATURITY_PRODUCTION, XN_MATURITY_DEPRECATED);
        assert_in_range(desc->category, XN_CATEGORY_NATIVE, XN_CATEGORY_DIAGNOSTIC);
        assert_true(desc->create && desc->functions);
        for (int other = 0; other < i; other++) assert_int_not_equal(xn_renderer_at(other)->id, desc->id);
    }
}

TEST(the_registry_has_nothing_for_an_unknown_name_or_index) {
    assert_null(xn_renderer_find("no-such-renderer"));
    assert_null(xn_renderer_find(""));
    assert_null(xn_renderer_find(NULL));
    assert_null(xn_renderer_at(-1));
    assert_null(xn_renderer_at(xn_renderer_count()));
}

TEST(a_renderer_that_starts_probes_as_available) {
    const xn_renderer_desc *desc = test_renderer();
    assert_true(!desc->probe || desc->probe().available);
    assert_ptr_equal(xn_renderer_choose(desc->name, test_hooks()), desc);
    assert_string_equal(xn_device_get_info(device).renderer, desc->name);
}

TEST(three_renderers_need_no_window_or_display) {
    const char *names[] = {"stub", "headless", "software"};
    int built = 0;
    for (int i = 0; i < COUNT_OF(names); i++) {
        const xn_renderer_desc *desc = xn_renderer_find(names[i]);
        if (!desc) continue;
        built++;
        in_case("%s", names[i]);
        assert_false(desc->needs_window || desc->needs_video);
        assert_int_equal(desc->category, i < 2 ? XN_CATEGORY_DIAGNOSTIC : XN_CATEGORY_SOFTWARE);
    }
    if (!built) skip_because("was built without them");
}

TEST(an_unknown_renderer_is_an_error_that_names_it) {
    assert_null(xn_device_create(&(xn_device_desc){.renderer = "glide", .hooks = *test_hooks()}));
    assert_logged(XN_INVALID_ARGUMENT, "glide");
}

static const xn_renderer_desc *choose_under(const char *variable, const char *name) {
    const char *before = swap_variable("XN_RENDERER", variable);
    const xn_renderer_desc *chosen = xn_renderer_choose(name, test_hooks());
    swap_variable("XN_RENDERER", before);
    return chosen;
}

TEST(the_environment_decides_only_when_no_renderer_is_named) {
    assert_ptr_equal(choose_under(test_renderer()->name, NULL), test_renderer());
    assert_ptr_equal(choose_under("glide", test_renderer()->name), test_renderer());
    assert_null(choose_under("glide", NULL));
    assert_logged(XN_INVALID_ARGUMENT, "glide");
}

TEST(the_default_is_never_a_diagnostic_renderer_or_an_emulated_gpu) {
    if (!xn_renderer_find("software")) skip_because("was built without the software renderer");
    const xn_renderer_desc *chosen = choose_under(NULL, NULL);
    assert_int_not_equal(chosen->category, XN_CATEGORY_DIAGNOSTIC);
    assert_false(chosen->probe && chosen->probe().emulated);
}

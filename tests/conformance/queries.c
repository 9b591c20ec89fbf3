/* Occlusion queries. */
#include "brush.h"

static xn_query open_query(void) {
    require_capability(XN_CAP_OCCLUSION_QUERY);
    xn_query query = xn_query_create(test_device());
    assert_ok(xn_query_begin(test_device(), query));
    return query;
}

static void assert_count(xn_query query, uint64_t expected) {
    uint64_t count = UINT64_MAX;
    xn_result result = xn_query_pixel_count(test_device(), query, &count);
    if (!has_readback() && result != XN_OK) {
        assert_fails(result, XN_NOT_SUPPORTED, "xn_query_pixel_count");
        return;
    }
    assert_ok(result);
    assert_true(xn_query_is_complete(test_device(), query));
    if (has_readback()) assert_int_equal(count, expected);
}

TEST(queries_are_refused_where_they_are_not_claimed) {
    if (xn_device_supports(device, XN_CAP_OCCLUSION_QUERY)) skip_because("claims OcclusionQuery");
    assert_not_made(xn_query_create(device), XN_NOT_SUPPORTED, "OcclusionQuery");
}

TEST_BRUSHES_WITH_DEPTH(a_query_counts_the_pixels_that_pass_between_its_calls) {
    paint_at_depth(brush, RECT(0, 0, 4, SIDE), RED, 0.25f);
    xn_query query = open_query();
    paint_at_depth(brush, RECT(0, 0, 10, 10), GREEN, 0.75f);
    paint_at_depth(brush, RECT(0, 0, 10, 5), BLUE, 0.5f);
    paint_at_depth(brush, RECT(0, 0, 10, 5), WHITE, 0.6f);
    assert_false(xn_query_is_complete(device, query));
    xn_query_end(device, query);
    paint(brush, EVERYWHERE, RED);
    assert_count(query, 60 + 30);
}

TEST_BRUSHES(a_query_counts_invisible_pixels_but_not_scissored_ones) {
    xn_blend_state invisible = XN_BLEND_OPAQUE;
    invisible.write_channels[0] = 0;
    xn_set_blend_state(device, &invisible);
    xn_set_scissor(device, RECT(3, 3, 5, 7));
    enable_scissor_test();
    xn_query query = open_query();
    paint(brush, EVERYWHERE, RED);
    xn_query_end(device, query);
    assert_count(query, 35);
}

TEST_BRUSHES(a_query_spans_clears_targets_and_frames) {
    require_targets();
    xn_query query = open_query();
    paint(brush, RECT(0, 0, 1, 1), RED);
    xn_clear(device, BLUE);
    paint(brush, RECT(0, 0, 2, 1), RED);
    xn_set_target(device, xn_target_create(device, &(xn_target_desc){.width = 2, .height = 2}));
    paint(brush, EVERYWHERE, RED);
    xn_set_target(device, XN_BACK_BUFFER);
    xn_present(device);
    paint(brush, RECT(0, 0, 8, 1), RED);
    xn_query_end(device, query);
    assert_count(query, 15);
}

TEST_BRUSHES(a_query_starts_from_zero_each_time) {
    xn_query query = open_query();
    paint(brush, EVERYWHERE, RED);
    xn_query_end(device, query);
    xn_query_begin(device, query);
    paint(brush, RECT(0, 0, 3, 3), RED);
    xn_query_end(device, query);
    xn_query empty = open_query();
    xn_query_end(device, empty);
    assert_count(query, 9);
    assert_count(empty, 0);
}

TEST(query_calls_out_of_order_are_refused) {
    xn_query open = open_query(), unused = xn_query_create(device);
    uint64_t count;
    assert_fails(xn_query_begin(device, open), XN_INVALID_OPERATION, "xn_query_begin");
    assert_fails(xn_query_begin(device, unused), XN_INVALID_OPERATION, "xn_query_begin");
    assert_fails(xn_query_end(device, unused), XN_INVALID_OPERATION, "xn_query_end");
    assert_fails(xn_query_pixel_count(device, open, &count), XN_INVALID_OPERATION, "xn_query_pixel_count");
    assert_fails(xn_query_pixel_count(device, unused, &count), XN_INVALID_OPERATION, "xn_query_pixel_count");
    assert_ok(xn_query_end(device, open));
    xn_query_destroy(device, open);
    assert_fails(xn_query_begin(device, open), XN_DISPOSED, "query");
}

TEST(one_pass_holds_thousands_of_queries) {
    enum { COUNT = 4200 };
    brush sprites = sprite_brush(batch);
    xn_query *queries = scratch(COUNT * sizeof *queries);
    for (int i = 0; i < COUNT; i++) {
        queries[i] = open_query();
        paint(&sprites, RECT(0, i % SIDE, 1 + i % 7, 1), RED);
        xn_query_end(device, queries[i]);
    }
    for (int i = 0; i < COUNT; i += 13) assert_count(queries[i], (uint64_t)(1 + i % 7));
    assert_area(screen(), RECT(0, 0, 7, SIDE), RED);
}

/* The loop's timing, on a clock that the tests set. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "game/clock.h"

static const int64_t ms = XN_SECOND / 1000;

static int run_frame(xn_clock *clock, int64_t now) {
    int updates = 0;
    xn_clock_begin_frame(clock, now, false);
    while (xn_clock_next_update(clock)) updates++;
    return updates;
}

static void a_fixed_step_carries_the_remainder_over(void **state) {
    (void)state;
    xn_clock clock = {.step = 10 * ms};
    assert_int_equal(run_frame(&clock, 5000 * ms), 1);
    assert_int_equal(xn_clock_next_due(&clock, 0), 5010 * ms);
    assert_int_equal(run_frame(&clock, 5027 * ms), 2);
    assert_true(xn_clock_read(&clock).running_slowly);
    assert_int_equal(xn_clock_next_due(&clock, 0), 5030 * ms);
    assert_int_equal(run_frame(&clock, 5030 * ms), 1);
    assert_false(xn_clock_read(&clock).running_slowly);
    assert_float_equal(xn_clock_read(&clock).total, 0.04, 1e-6);
}

static void each_update_sees_its_step_and_drawing_sees_their_sum(void **state) {
    (void)state;
    xn_clock clock = {.step = 10 * ms};
    run_frame(&clock, 0);
    xn_clock_begin_frame(&clock, 30 * ms, false);
    for (int update = 0; update < 3; update++) {
        assert_true(xn_clock_next_update(&clock));
        assert_float_equal(xn_clock_read(&clock).elapsed, 0.01, 1e-6);
        assert_float_equal(xn_clock_read(&clock).total, (0.02 + 0.01 * update), 1e-6);
    }
    assert_false(xn_clock_next_update(&clock));
    assert_float_equal(xn_clock_read(&clock).elapsed, 0.03, 1e-6);
}

static void a_stall_is_caught_up_on_for_half_a_second_only(void **state) {
    (void)state;
    xn_clock clock = {.step = 10 * ms};
    run_frame(&clock, 0);
    assert_int_equal(run_frame(&clock, 60000 * ms), 50);
    assert_int_equal(run_frame(&clock, 60010 * ms), 1);

    xn_clock slow = {.step = 2000 * ms};
    run_frame(&slow, 0);
    assert_int_equal(run_frame(&slow, 2000 * ms), 1);
}

static void a_variable_step_is_one_update_of_the_time_that_passed(void **state) {
    (void)state;
    xn_clock clock = {.step = 10 * ms, .variable = true};
    run_frame(&clock, 0);
    assert_int_equal(xn_clock_next_due(&clock, 7 * ms), 7 * ms);
    assert_int_equal(run_frame(&clock, 37 * ms), 1);
    assert_float_equal(xn_clock_read(&clock).elapsed, 0.037, 1e-6);
    assert_int_equal(run_frame(&clock, 9000 * ms), 1);
    assert_float_equal(xn_clock_read(&clock).elapsed, 0.5, 1e-6);
}

static void the_frame_rate_follows_the_real_clock(void **state) {
    (void)state;
    xn_clock clock = {.step = 10 * ms};
    int64_t now = 0;
    for (int frame = 0; frame < 3; frame++) run_frame(&clock, now += 20 * ms);
    assert_float_equal(xn_clock_read(&clock).frames_per_second, 50, 0.01);
    for (int frame = 0; frame < 30; frame++) run_frame(&clock, now += 40 * ms);
    assert_float_equal(xn_clock_read(&clock).frames_per_second, 25, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fixed_step_carries_the_remainder_over),
        cmocka_unit_test(each_update_sees_its_step_and_drawing_sees_their_sum),
        cmocka_unit_test(a_stall_is_caught_up_on_for_half_a_second_only),
        cmocka_unit_test(a_variable_step_is_one_update_of_the_time_that_passed),
        cmocka_unit_test(the_frame_rate_follows_the_real_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/time.h"

#include <errno.h>
#include <time.h>

static int64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * XN_SECOND + now.tv_nsec;
}

int64_t xn_now(void) { return read_clock(CLOCK_MONOTONIC); }
int64_t xn_coarse_now(void) { return read_clock(CLOCK_MONOTONIC_COARSE); }

void xn_sleep_until(int64_t time) {
    struct timespec until = {(time_t)(time / XN_SECOND), (long)(time % XN_SECOND)};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) continue;
}

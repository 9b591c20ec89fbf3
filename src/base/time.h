/* A clock that never goes back, in nanoseconds. */
#ifndef XN_BASE_TIME_H
#define XN_BASE_TIME_H

#include <stdint.h>

enum { XN_SECOND = 1000000000 };

int64_t xn_now(void);

/* For checks on a hot path: it costs less, and may be some milliseconds behind. It has its own origin. */
int64_t xn_coarse_now(void);

/* A browser wakes the program at a refresh of the display, which may be a few milliseconds early. */
void xn_sleep_until(int64_t time);

#endif

/* Turns real time into frames and updates. Times are nanoseconds, and the caller reads the clock. */
#ifndef XN_GAME_CLOCK_H
#define XN_GAME_CLOCK_H

#include "base/time.h"

#include <xenna/game.h>

typedef struct xn_clock {
    int64_t step;
    bool variable;

    uint64_t frame;
    int64_t frame_start, owed; /* `owed` is real time that no update has covered yet */
    int64_t total, update_length;
    int updates, updates_begun;
    bool updating;

    int64_t rate_start;
    int rate_frames;
    bool rate_settled;
    float rate;
} xn_clock;

/* When the next frame has an update to run. `shortest_frame` paces a variable step. */
int64_t xn_clock_next_due(const xn_clock *clock, int64_t shortest_frame);

/* With `one_step`, the frame takes exactly one step, whatever time has passed. */
void xn_clock_begin_frame(xn_clock *clock, int64_t now, bool one_step);

bool xn_clock_next_update(xn_clock *clock);
xn_game_time xn_clock_read(const xn_clock *clock);

#endif

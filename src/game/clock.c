#include "game/clock.h"

#include "base/common.h"

enum { CATCH_UP_LIMIT = XN_SECOND / 2, RATE_WINDOW = XN_SECOND / 2 };

int64_t xn_clock_next_due(const xn_clock *clock, int64_t shortest_frame) {
    if (!clock->frame) return 0;
    return clock->frame_start + (clock->variable ? shortest_frame : clock->step - clock->owed);
}

/* Until the first window is full, the rate is that of the frames so far. */
static void measure_rate(xn_clock *clock, int64_t now) {
    int64_t span = now - clock->rate_start;
    clock->rate_frames++;
    if (span <= 0 || (span < RATE_WINDOW && clock->rate_settled)) return;
    clock->rate = (float)((double)clock->rate_frames * XN_SECOND / (double)span);
    if (span < RATE_WINDOW) return;
    clock->rate_settled = true;
    clock->rate_start = now;
    clock->rate_frames = 0;
}

void xn_clock_begin_frame(xn_clock *clock, int64_t now, bool one_step) {
    bool first = clock->frame++ == 0; /* so loading is not caught up on */
    if (first)
        clock->rate_start = now;
    else
        measure_rate(clock, now);

    int64_t passed = first || one_step ? clock->step : now - clock->frame_start;
    int64_t owed = XN_MIN(clock->owed + passed, XN_MAX(clock->step, CATCH_UP_LIMIT));
    clock->frame_start = now;
    clock->update_length = clock->variable ? owed : clock->step;
    clock->updates = clock->variable ? 1 : (int)(owed / clock->step);
    clock->owed = owed - clock->updates * clock->update_length;
    clock->total += clock->updates * clock->update_length;
    clock->updates_begun = 0;
    clock->updating = false;
}

bool xn_clock_next_update(xn_clock *clock) {
    clock->updating = clock->updates_begun < clock->updates;
    clock->updates_begun += clock->updating;
    return clock->updating;
}

xn_game_time xn_clock_read(const xn_clock *clock) {
    int covered = clock->updating ? 1 : clock->updates;
    int to_come = clock->updating ? clock->updates - clock->updates_begun : 0;
    return (xn_game_time){.elapsed = (float)((double)(covered * clock->update_length) / XN_SECOND),
                          .total = (double)(clock->total - to_come * clock->update_length) / XN_SECOND,
                          .frame = clock->frame,
                          .running_slowly = clock->updates > 1,
                          .frames_per_second = clock->rate};
}

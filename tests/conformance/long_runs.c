/* The process's memory, the driver's included, over many frames that create and destroy resources. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "errands.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/param.h>

typedef struct footprint {
    long heap, resident; /* in KiB */
} footprint;

/* Pages of files come and go with the machine's load, so only the anonymous ones count. */
static footprint measure(void) {
    malloc_trim(0);
    char status[4096] = "";
    FILE *file = fopen("/proc/self/status", "r");
    assert_true(file && fread(status, 1, sizeof status - 1, file) && !fclose(file));
    const char *anonymous = strstr(status, "RssAnon:");
    assert_non_null(anonymous);
    struct mallinfo2 heap = mallinfo2();
    return (footprint){(long)((heap.uordblks + heap.hblkhd) / 1024),
                       strtol(strchr(anonymous, ':') + 1, NULL, 10)};
}

/* The errands take turns. A costly one sits most of its turns out, and a texture comes and goes instead. */
static void play_frames(world *w, long first, long end) {
    int count = errand_count();
    for (long frame = first; frame < end; frame++) {
        const errand *errand = errand_at((int)(frame % count));
        if (frame / count % errand->cost)
            xn_texture_destroy(w->device, new_texture(w));
        else
            errand->run(w);
        assert_ok(xn_present(w->device));
    }
}

typedef struct span {
    footprint least, most;
} span;

static span play_quarter(world *w, long quarter, long frames) {
    enum { SAMPLES = 10 };
    span seen = {{LONG_MAX, LONG_MAX}, {0, 0}};
    for (long sample = quarter * SAMPLES; sample < (quarter + 1) * SAMPLES; sample++) {
        play_frames(w, frames * sample / 4 / SAMPLES, frames * (sample + 1) / 4 / SAMPLES);
        assert_ok(xn_device_finish(w->device));
        footprint now = measure();
        seen = (span){{MIN(seen.least.heap, now.heap), MIN(seen.least.resident, now.resident)},
                      {MAX(seen.most.heap, now.heap), MAX(seen.most.resident, now.resident)}};
    }
    printf("quarter %ld: %ld to %ld KiB of heap, %ld to %ld KiB resident\n", quarter + 1, seen.least.heap,
           seen.most.heap, seen.least.resident, seen.most.resident);
    return seen;
}

/* A driver's caches fill and empty, so the last quarter must come down to the second's peak. */
TEST(frames_that_create_and_destroy_resources_keep_memory_flat) {
    enum { HEAP_ALLOWANCE = 256, RESIDENT_ALLOWANCE = 1024 };
    const char *setting = getenv("XN_TEST_FRAMES");
    if (!setting) skip_because("runs this apart, with XN_TEST_FRAMES set");
    const supplies *supplies = make_supplies();
    xn_device *own = xn_device_create(&(xn_device_desc){
        .width = SIDE, .height = SIDE, .custom_renderer = test_renderer(), .hooks.log = ignore_message});
    world w = {own, xn_sprite_batch_create(own), supplies, .random = 1};
    span quarters[4];
    for (int i = 0; i < 4; i++) quarters[i] = play_quarter(&w, i, strtol(setting, NULL, 10));
    xn_device_destroy(own);
    assert_true(quarters[3].least.heap <= quarters[1].most.heap + HEAP_ALLOWANCE);
    assert_true(quarters[3].least.resident <= quarters[1].most.resident + RESIDENT_ALLOWANCE);
}
#endif

/* The process's memory, the driver's included, over many frames that create and destroy resources. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "errands.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <unistd.h>

typedef struct footprint {
    long heap, resident; /* in KiB */
} footprint;

static footprint measure(void) {
    char sizes[128] = "", *second;
    malloc_trim(0);
    FILE *file = fopen("/proc/self/statm", "r");
    assert_true(file && fgets(sizes, sizeof sizes, file) && !fclose(file) && strtol(sizes, &second, 10));
    struct mallinfo2 heap = mallinfo2();
    return (footprint){(long)((heap.uordblks + heap.hblkhd) / 1024),
                       strtol(second, NULL, 10) * getpagesize() / 1024};
}

static void ignore(void *user, const xn_message *message) { (void)user, (void)message; }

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

/* A driver's caches fill and empty, so each quarter of the run is judged by its least. */
static footprint play_quarter(world *w, long quarter, long frames) {
    enum { SAMPLES = 10 };
    footprint least = {LONG_MAX, LONG_MAX};
    for (long sample = quarter * SAMPLES; sample < (quarter + 1) * SAMPLES; sample++) {
        play_frames(w, frames * sample / 4 / SAMPLES, frames * (sample + 1) / 4 / SAMPLES);
        assert_ok(xn_device_finish(w->device));
        footprint now = measure();
        if (now.heap < least.heap) least.heap = now.heap;
        if (now.resident < least.resident) least.resident = now.resident;
    }
    printf("quarter %ld: %ld KiB of heap, %ld KiB resident\n", quarter + 1, least.heap, least.resident);
    return least;
}

TEST(frames_that_create_and_destroy_resources_keep_memory_flat) {
    enum { HEAP_ALLOWANCE = 512, RESIDENT_ALLOWANCE = 4096 };
    const char *setting = getenv("XN_TEST_FRAMES");
    if (!setting) skip_because("runs this apart, with XN_TEST_FRAMES set");
    const supplies *supplies = make_supplies();
    xn_device *own = xn_device_create(&(xn_device_desc){
        .width = SIDE, .height = SIDE, .custom_renderer = test_renderer(), .hooks.log = ignore});
    world w = {own, xn_sprite_batch_create(own), supplies, .random = 1};
    footprint quarters[4];
    for (int i = 0; i < 4; i++) quarters[i] = play_quarter(&w, i, strtol(setting, NULL, 10));
    xn_device_destroy(own);
    assert_true(quarters[3].heap <= quarters[1].heap + HEAP_ALLOWANCE);
    assert_true(quarters[3].resident <= quarters[1].resident + RESIDENT_ALLOWANCE);
}
#endif

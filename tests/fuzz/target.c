#include "fuzz/target.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The inputs have some kilobytes. */
enum { HUGE_ALLOCATION = 48 << 20, RIG_SIDE = 8 };

static struct {
    xn_context context;
    rig rigs[2];
    atomic_long live_blocks;
    int errors;
    bool allows_huge;
} state;

fuzz_target *find_target(const char *name) {
    static const struct {
        const char *name;
        fuzz_target *run;
    } targets[] = {{"xnb", fuzz_xnb},
                   {"dds", fuzz_dds},
                   {"image", fuzz_image},
                   {"asset-name", fuzz_asset_name},
                   {"effect-file", fuzz_effect_file},
                   {"spirv", fuzz_spirv},
                   {"text", fuzz_text},
                   {"script", fuzz_script},
#if HAS_IMPORT
                   {"model", fuzz_model},
#endif
#if HAS_SHADER_COMPILER
                   {"fx", fuzz_fx},
#endif
#if HAS_MOJOSHADER
                   {"d3d9", fuzz_d3d9}
#endif
    };
    for (size_t i = 0; i < XN_COUNT_OF(targets); i++)
        if (!strcmp(targets[i].name, name)) return targets[i].run;
    return NULL;
}

void report_finding(const char *what) {
    fprintf(stderr, "finding: expected %s\n", what);
    abort();
}

static void count_error(void *user, const xn_message *message) {
    (void)user;
    state.errors += message->level == XN_LOG_ERROR;
    if (getenv("XN_FUZZ_LOG")) fprintf(stderr, "%s\n", message->text);
}

static void *allocate(void *user, size_t size, size_t alignment) {
    (void)user;
    if (size > HUGE_ALLOCATION / 8 && state.allows_huge) return NULL;
    EXPECT(size <= HUGE_ALLOCATION);
    state.live_blocks++;
    return aligned_alloc(alignment, size);
}

static void release(void *user, void *memory) {
    (void)user;
    state.live_blocks--;
    free(memory);
}

static const xn_hooks hooks = {count_error, allocate, release, NULL};

xn_context *fuzz_context(void) { return &state.context; }

void allow_huge_allocations(void) { state.allows_huge = true; }

bool worked(bool succeeded) {
    EXPECT(succeeded || state.errors);
    state.errors = 0;
    return succeeded;
}

static rig start_rig(rig *kept, const char *renderer) {
    if (kept->device) return *kept;
    kept->device = xn_device_create(&(xn_device_desc){.width = RIG_SIDE,
                                                      .height = RIG_SIDE,
                                                      .depth_format = XN_DEPTH_FORMAT_24_STENCIL_8,
                                                      .renderer = renderer,
                                                      .hooks = hooks});
    EXPECT(kept->device);
    kept->batch = xn_sprite_batch_create(kept->device);
    return *kept;
}

rig headless_rig(void) { return start_rig(&state.rigs[0], "headless"); }
rig software_rig(void) { return start_rig(&state.rigs[1], "software"); }

void check_for_leaks(void) {
    for (size_t i = 0; i < XN_COUNT_OF(state.rigs); i++) {
        xn_device_destroy(state.rigs[i].device);
        state.rigs[i] = (rig){0};
    }
    EXPECT(!state.live_blocks);
}

char *as_text(const uint8_t *data, size_t size) {
    char *text = calloc(size + 1, 1);
    EXPECT(text);
    return memcpy(text, data, size);
}

void run_target(fuzz_target *target, const uint8_t *data, size_t size) {
    xn_context_init(&state.context, &hooks, NULL);
    state.errors = 0;
    state.allows_huge = false;
    uint8_t *copy = malloc(size + !size);
    EXPECT(copy);
    target(memcpy(copy, data, size), size);
    free(copy);
}

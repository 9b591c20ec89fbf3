/* Short uses of each part of the API, which between them make every call that takes a device or one of its
 * objects. Each makes what it needs, uses it and destroys it, and goes on past any failure. */
#ifndef CONFORMANCE_ERRANDS_H
#define CONFORMANCE_ERRANDS_H

#include "support/picture.h"

/* Made once for a test, before any errand. */
typedef struct supplies {
    xn_compiled_effect effect, kernel;
    const char *effect_path, *image_path, *output_path;
} supplies;

typedef struct world {
    xn_device *device;
    xn_sprite_batch *batch;
    const supplies *supplies;
    bool is_careless;        /* now and then, calls are left out and arguments are wrong */
    bool finishes_each_call; /* or else work is put off as usual */
    bool has_broken;         /* finishing failed */
    uint32_t random;
    uint64_t seen; /* a hash of every result and of all that was read */
} world;

/* For a new context, after which Mesa's memory settles at another level, up to a few megabytes either way. */
enum { ONCE_IN_A_LONG_RUN = INT32_MAX };

typedef struct errand {
    const char *name;
    void (*run)(world *w);
    int cost; /* roughly, beside the usual 1: more if it makes shaders, files or a new context */
} errand;

/* Each list ends with a NULL name. */
extern const errand device_errands[], drawing_errands[];
int errand_count(void);
const errand *errand_at(int index);

const supplies *make_supplies(void);

/* The log of a device whose calls are meant to fail. */
static inline void ignore_message(void *user, const xn_message *message) { (void)user, (void)message; }

/* Whether a new device costs no driver's start, nor its compiling of every shader. */
static inline bool starts_quickly(void) {
    return test_renderer()->category == XN_CATEGORY_SOFTWARE ||
           test_renderer()->category == XN_CATEGORY_DIAGNOSTIC;
}

int below(world *w, int count);
static inline bool one_in(world *w, int count) { return !below(w, count); }
static inline bool slips(world *w) { return w->is_careless && one_in(w, 25); }

void see(world *w, uint64_t value);
void see_bytes(world *w, const void *bytes, size_t size);

/* Sees a call's result, unless it slips and leaves the call out. */
#define CALL(...) (slips(w) ? (void)0 : after_call(w, (uint64_t)(__VA_ARGS__)))
void after_call(world *w, uint64_t result);

/* Each gives its argument, or on a slip a wrong one. `fewer` suits the length of the caller's array. */
int number(world *w, int right);
int fewer(world *w, int right);
float real(world *w, float right);
xn_texture texture_or_other(world *w, xn_texture right);

/* 4x4, with mips. */
xn_texture new_texture(world *w);

#endif

#include "support/watch.h"

#include <stdio.h>
#include <string.h>

#include "support/platform.h"

static void capture(void *user, const xn_message *message) {
    watch *watch = user;
    if (message->level != XN_LOG_ERROR || watch->errors++ > 0) return;
    watch->result = message->result;
    snprintf(watch->message, sizeof watch->message, "%s", message->text);
}

static void *allocate(void *user, size_t size, size_t alignment) {
    watch *watch = user;
    if (++watch->total == watch->fail_at) return NULL;
    void *memory = allocate_aligned(size, alignment);
    if (!memory) return NULL;
    /* Fresh memory is mostly zero, which would hide a missing initialisation. */
    enum { POISONED = 16384 };
    memset(memory, 0xA5, size < POISONED ? size : POISONED);
    watch->live++;
    return memory;
}

static void release(void *user, void *memory) {
    watch *watch = user;
    if (memory) watch->live--;
    release_aligned(memory);
}

xn_hooks watch_hooks(watch *watch) { return (xn_hooks){capture, allocate, release, watch}; }

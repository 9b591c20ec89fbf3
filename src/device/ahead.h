/* Drawing ahead: draws that are made before they are due, and taken back if anything could tell.
 *
 * A program that waits for each frame leaves the GPU idle while it fills a deferred batch. If the target
 * has only been cleared, the batch may draw as it goes, since clearing again undoes that. Any call but
 * the owner's own takes the draws back before it starts. */
#ifndef XN_DEVICE_AHEAD_H
#define XN_DEVICE_AHEAD_H

#include "device/draw/program.h"
#include "device/textures/textures.h"

typedef struct xn_ahead {
    const void *owner; /* of draws that can be taken back; NULL if there are none, and while it draws */
    /* As they were before those draws. */
    xn_states states;
    xn_program *program;
    uint32_t ignored_inputs;
    xn_pending_clear clear;
    xn_device_stats stats;
} xn_ahead;

/* Whether drawing colour ahead is both worth it and possible now. */
bool xn_ahead_is_possible(const xn_device *device);

/* Notes what the draws will change. Either of the next two ends it. */
void xn_ahead_begin(xn_device *device);
void xn_ahead_keep(xn_device *device);
void xn_ahead_take_back(xn_device *device);

#endif

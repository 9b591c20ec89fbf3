/* Records passes and what goes between them, and submits them to the renderer. */
#ifndef XN_DEVICE_COMMAND_LIST_H
#define XN_DEVICE_COMMAND_LIST_H

#include "base/arena.h"
#include "base/array.h"
#include "device/resource.h"
#include <xenna/renderer.h>

typedef struct xn_texture_object xn_texture_object;

typedef struct xn_command_list {
    XN_ARRAY(xn_command) commands;
    /* The open pass is kept apart, so that what it does not depend on can still go before it. */
    XN_ARRAY(xn_command) pass;
    xn_arena payloads;
    uint64_t serial; /* of the submission being recorded */
    uint64_t completed;
    uint64_t awaited;     /* the latest that was waited for, which unlike `completed` is not up to timing */
    uint64_t serial_base; /* the last that went to an earlier context, since a renderer counts from 1 */
    uint64_t pass_number; /* of the open pass, or else of the next */
    size_t held_bytes;    /* memory that only submitting gives back */
    /* The program waited for the GPU and has not presented since, so no earlier frame keeps the GPU busy. */
    bool is_waited_for;
    size_t portion; /* while that holds, the number of commands at which to submit early */
    void *open_query;
    xn_result deferred_error;
    char deferred_message[XN_MESSAGE_SIZE];
} xn_command_list;

/* Adds a command between passes. If the open pass uses `written`, that pass is ended first. */
xn_result xn_record(xn_device *device, xn_resource *written, const xn_command *command);

/* Opens a pass on the bound target, unless one is open. */
xn_result xn_open_pass(xn_device *device);
xn_result xn_close_pass(xn_device *device);

/* Records a pass that only carries out a face's pending clear. */
xn_result xn_record_clear(xn_device *device, xn_texture_object *target, int face);

/* Hands what is recorded to the renderer. An error in running it is kept for xn_take_deferred_error. */
xn_result xn_submit(xn_device *device);

/* The same without waiting, to give an idle GPU something to do. */
xn_result xn_submit_early(xn_device *device);

/* Submits if the list holds much, so that memory stays bounded in a program that never presents. Call
 * it only where no stream memory is held but through a taken block. */
xn_result xn_submit_if_full(xn_device *device);

/* Both submit the resource's latest use, or a program that polls would never see its end. The second waits
 * for it, and returns any error from running it. */
bool xn_is_complete(xn_device *device, const xn_resource *resource);
xn_result xn_await(xn_device *device, const xn_resource *resource);

/* Submits, waits for everything, and returns any error from running it. */
xn_result xn_finish(xn_device *device);

xn_result xn_take_deferred_error(xn_device *device);

/* Drops what was not submitted, and waits for the rest. The first leaves the list ready for a new
 * renderer. */
void xn_command_list_abandon(xn_device *device);
void xn_command_list_free(xn_device *device);

#endif

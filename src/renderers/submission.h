/* The walk over a submission. */
#ifndef XN_RENDERERS_SUBMISSION_H
#define XN_RENDERERS_SUBMISSION_H

#include "base/common.h"
#include <xenna/renderer.h>

/* Gives the first failure, or a lost device. What fails is left out, with its pass if it begins one. The rest
 * still runs, so that no resource is left without its contents. */
XN_INLINE xn_result xn_run_commands(void *state, const xn_submission *submission,
                                    xn_result (*run)(void *state, const xn_command *command)) {
    const xn_command *commands = submission->commands;
    xn_result failure = XN_OK;
    for (size_t i = 0, count = submission->command_count; i < count; i++) {
        xn_result result = run(state, &commands[i]);
        if (!XN_UNLIKELY(result != XN_OK)) continue;
        if (failure == XN_OK || result == XN_DEVICE_LOST) failure = result;
        if (commands[i].kind == XN_COMMAND_BEGIN_PASS)
            while (commands[i].kind != XN_COMMAND_END_PASS) i++;
    }
    return failure;
}

#endif

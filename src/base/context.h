/* The user's hooks together with the call in progress: how code reports errors and gets memory. */
#ifndef XN_BASE_CONTEXT_H
#define XN_BASE_CONTEXT_H

#include "base/common.h"

enum { XN_MESSAGE_SIZE = 4096 };

typedef struct xn_context {
    xn_hooks hooks;   /* every callback is set */
    const char *call; /* the public function that messages name, or NULL */
    xn_result last_error;
    char last_message[XN_MESSAGE_SIZE];
} xn_context;

/* `hooks` may be NULL, or have NULL fields. */
void xn_context_init(xn_context *context, const xn_hooks *hooks, const char *call);

/* Hooks that report and allocate through `context`, for handing to code that takes hooks. */
xn_hooks xn_context_hooks(xn_context *context);

__attribute__((cold)) XN_PRINTF(3, 4) void xn_report(xn_context *context, xn_result result,
                                                     const char *format, ...);

/* Logs "call: text" as an error and evaluates to `result`, which is a constant. A macro, so that the
 * compiler sees that the result is not XN_OK. */
#define XN_FAIL(context, result, ...) (xn_report(context, result, __VA_ARGS__), result)

#define XN_INFO(context, ...) xn_report(context, XN_OK, __VA_ARGS__)

/* Fails with XN_INVALID_ARGUMENT, naming the argument, if it is NULL. */
#define XN_REQUIRE(context, argument)                                                                        \
    do {                                                                                                     \
        if (XN_UNLIKELY(!(argument))) return XN_FAIL(context, XN_INVALID_ARGUMENT, "%s is NULL", #argument); \
    } while (0)

#endif

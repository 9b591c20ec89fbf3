#include "base/context.h"

#include "base/system.h"

#include <stdarg.h>
#include <stdio.h>

const char *xn_result_name(xn_result result) {
    static const char *const names[] = {"Ok",           "InvalidArgument", "InvalidOperation",
                                        "NotSupported", "Disposed",        "DeviceLost",
                                        "BadData",      "OutOfMemory",     "IoError"};
    return (size_t)result < XN_COUNT_OF(names) ? names[result] : "Unknown";
}

static void log_to_stderr(void *user, const xn_message *message) {
    (void)user;
    if (message->level == XN_LOG_ERROR)
        fprintf(stderr, "xenna: %s (%s)\n", message->text, xn_result_name(message->result));
}

void xn_context_init(xn_context *context, const xn_hooks *hooks, const char *call) {
    context->hooks = hooks ? *hooks : (xn_hooks){0};
    if (!context->hooks.log) context->hooks.log = log_to_stderr;
    if (!context->hooks.allocate || !context->hooks.release) {
        context->hooks.allocate = xn_system_allocate;
        context->hooks.release = xn_system_release;
    }
    context->call = call;
    context->last_error = XN_OK;
    context->last_message[0] = '\0';
}

void xn_report(xn_context *context, xn_result result, const char *format, ...) {
    char text[XN_MESSAGE_SIZE];
    int prefix = context->call ? snprintf(text, sizeof text, "%s: ", context->call) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + prefix, sizeof text - (size_t)prefix, format, arguments);
    va_end(arguments);
    if (result != XN_OK) {
        context->last_error = result;
        snprintf(context->last_message, sizeof context->last_message, "%s", text);
    }
    context->hooks.log(context->hooks.user,
                       &(xn_message){result == XN_OK ? XN_LOG_INFO : XN_LOG_ERROR, result, text});
}

static void forward_log(void *user, const xn_message *message) {
    xn_report(user, message->result, "%s", message->text);
}

static void *forward_allocate(void *user, size_t size, size_t alignment) {
    const xn_hooks *hooks = &((xn_context *)user)->hooks;
    return hooks->allocate(hooks->user, size, alignment);
}

static void forward_release(void *user, void *memory) {
    const xn_hooks *hooks = &((xn_context *)user)->hooks;
    hooks->release(hooks->user, memory);
}

xn_hooks xn_context_hooks(xn_context *context) {
    return (xn_hooks){forward_log, forward_allocate, forward_release, context};
}

/* A cheap identity for the running thread. */
#ifndef XN_BASE_THIS_THREAD_H
#define XN_BASE_THIS_THREAD_H

#include "base/common.h"

#ifdef _WIN64
/* The thread's environment block. MinGW's thread-local variables cost a call. */
static inline const void *xn_this_thread(void) {
    const void *block;
    __asm__("movq %%gs:0x30, %0" : "=r"(block));
    return block;
}
#else
extern _Thread_local char xn_thread_marker __attribute__((tls_model("initial-exec"), visibility("hidden")));

static inline const void *xn_this_thread(void) { return &xn_thread_marker; }
#endif

#endif

/* Runs numbered jobs on the calling thread and on workers, which sleep when there are none. */
#ifndef XN_BASE_THREAD_POOL_H
#define XN_BASE_THREAD_POOL_H

#include "base/memory.h"

enum { XN_MAX_THREADS = 64 };

typedef struct xn_thread_pool xn_thread_pool;

/* `thread` is below the pool's thread count, and is 0 on the calling thread. */
typedef void xn_job(void *user, uint32_t index, int thread);

/* `threads` counts the caller. The context must outlive the pool. */
xn_result xn_thread_pool_create(xn_context *context, int threads, xn_thread_pool **created);
void xn_thread_pool_destroy(xn_thread_pool *pool);

/* Wakes the workers for jobs that are about to come. */
void xn_thread_pool_rouse(xn_thread_pool *pool);

/* Runs jobs 0 to count - 1 in the standard float mode, and returns when all are done. Each thread starts on
 * the same run of neighbouring jobs every time, so what they touch stays in its cache from frame to frame. */
void xn_parallel_for(xn_thread_pool *pool, uint32_t count, xn_job *job, void *user);

#endif

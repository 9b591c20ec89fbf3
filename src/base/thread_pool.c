#include "base/thread_pool.h"

#include "base/float_mode.h"
#include "base/time.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

/* Waking a thread takes longer than the gaps between the phases of a frame, so it spins that long. */
enum { SPIN_NANOSECONDS = 300000 };

typedef struct worker {
    xn_thread_pool *pool;
    pthread_t thread;
    int number;
} worker;

/* The jobs that a thread has left: the first in the low half, and the one after the last in the high. */
typedef struct share {
    _Alignas(XN_CACHE_LINE) _Atomic uint64_t jobs;
} share;

struct xn_thread_pool {
    xn_context *context;
    int worker_count;
    worker workers[XN_MAX_THREADS];
    pthread_mutex_t lock;
    pthread_cond_t work_posted, work_done;
    atomic_int sleeping_workers, sleeping_callers;

    /* A worker reads `job` and `user` only once it holds a job, so one that comes late does no harm. */
    _Alignas(XN_CACHE_LINE) atomic_uint postings;
    atomic_bool stopping;
    int threads;
    xn_job *job;
    void *user;
    _Alignas(XN_CACHE_LINE) atomic_uint unfinished;
    share shares[XN_MAX_THREADS];
};

static void await(xn_thread_pool *pool, bool (*ready)(xn_thread_pool *, unsigned), unsigned seen,
                  pthread_cond_t *signal, atomic_int *sleepers) {
    for (int64_t until = xn_now() + SPIN_NANOSECONDS; xn_now() < until; sched_yield())
        if (ready(pool, seen)) return;
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(sleepers, 1);
    while (!ready(pool, seen)) pthread_cond_wait(signal, &pool->lock);
    atomic_fetch_sub(sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void wake(xn_thread_pool *pool, pthread_cond_t *signal, atomic_int *sleepers) {
    if (!atomic_load(sleepers)) return;
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(signal);
}

static bool has_news(xn_thread_pool *pool, unsigned seen) {
    return atomic_load(&pool->postings) != seen || atomic_load(&pool->stopping);
}
static bool has_left(xn_thread_pool *pool, unsigned jobs) { return atomic_load(&pool->unfinished) == jobs; }

/* The owner takes from the front, and others from the back. */
static bool claim(share *from, bool is_own, uint32_t *index) {
    uint64_t jobs = atomic_load(&from->jobs);
    for (uint32_t first, end; (first = (uint32_t)jobs) < (end = (uint32_t)(jobs >> 32));) {
        *index = is_own ? first : end - 1;
        if (atomic_compare_exchange_weak(&from->jobs, &jobs, is_own ? jobs + 1 : jobs - ((uint64_t)1 << 32)))
            return true;
    }
    return false;
}

static void run_jobs(xn_thread_pool *pool, int thread) {
    unsigned finished = 0;
    uint32_t index;
    for (int step = 0; step < pool->threads; step++)
        for (; claim(&pool->shares[(thread + step) % pool->threads], !step, &index); finished++)
            pool->job(pool->user, index, thread);
    if (finished && atomic_fetch_sub(&pool->unfinished, finished) == finished)
        wake(pool, &pool->work_done, &pool->sleeping_callers);
}

static void *work(void *argument) {
    const worker *self = argument;
    xn_thread_pool *pool = self->pool;
    xn_set_float_mode(XN_STANDARD_FLOAT_MODE);
    for (unsigned seen = 0; !atomic_load(&pool->stopping);) {
        await(pool, has_news, seen, &pool->work_posted, &pool->sleeping_workers);
        seen = atomic_load(&pool->postings);
        run_jobs(pool, self->number);
    }
    return NULL;
}

xn_result xn_thread_pool_create(xn_context *context, int threads, xn_thread_pool **created) {
    xn_thread_pool *pool = xn_allocate_zeroed(context, sizeof *pool);
    if (!pool) return XN_OUT_OF_MEMORY;
    pool->context = context;
    pool->threads = threads;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_posted, NULL);
    pthread_cond_init(&pool->work_done, NULL);
    for (; pool->worker_count < threads - 1; pool->worker_count++) {
        worker *next = &pool->workers[pool->worker_count];
        *next = (worker){.pool = pool, .number = pool->worker_count + 1};
        if (pthread_create(&next->thread, NULL, work, next)) {
            xn_thread_pool_destroy(pool);
            return XN_FAIL(context, XN_OUT_OF_MEMORY, "cannot start %d threads", threads);
        }
    }
    *created = pool;
    return XN_OK;
}

void xn_thread_pool_destroy(xn_thread_pool *pool) {
    if (!pool) return;
    atomic_store(&pool->stopping, true);
    wake(pool, &pool->work_posted, &pool->sleeping_workers);
    for (int i = 0; i < pool->worker_count; i++) pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->work_done);
    pthread_cond_destroy(&pool->work_posted);
    pthread_mutex_destroy(&pool->lock);
    xn_release(pool->context, pool);
}

void xn_thread_pool_rouse(xn_thread_pool *pool) {
    atomic_fetch_add(&pool->postings, 1);
    wake(pool, &pool->work_posted, &pool->sleeping_workers);
}

void xn_parallel_for(xn_thread_pool *pool, uint32_t count, xn_job *job, void *user) {
    xn_float_mode callers = xn_enter_standard_float_mode();
    if (count < 2 || !pool->worker_count) {
        for (uint32_t i = 0; i < count; i++) job(user, i, 0);
    } else {
        pool->job = job;
        pool->user = user;
        atomic_store(&pool->unfinished, count);
        uint64_t threads = (uint64_t)pool->threads;
        for (uint64_t thread = 0, first = 0, end; thread < threads; thread++, first = end) {
            end = (count * (thread + 1) + threads - 1) / threads;
            atomic_store_explicit(&pool->shares[thread].jobs, end << 32 | first, memory_order_release);
        }
        xn_thread_pool_rouse(pool);
        run_jobs(pool, 0);
        await(pool, has_left, 0, &pool->work_done, &pool->sleeping_callers);
    }
    xn_leave_standard_float_mode(callers);
}

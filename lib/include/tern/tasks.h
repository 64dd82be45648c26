/** @file
 * The task manager: a pool of worker threads, for background jobs and parallel loops.
 *
 * Call these from the thread that made the pool. An allocator that jobs or parallel components use
 * must be safe to call from several threads, as the C library's is. In a build without threads
 * the same calls work: the caller runs each loop, and one job in each tern_tasks_poll(). */
#ifndef TERN_TASKS_H
#define TERN_TASKS_H

#include <tern/allocator.h>
#include <tern/error.h>

TERN_BEGIN_DECLS

/** A pool of worker threads. */
typedef struct tern_tasks tern_tasks;

/** The most threads that a pool may use. */
#define TERN_MAX_THREADS 64

/** Options for tern_tasks_create(). */
typedef struct tern_tasks_desc {
    unsigned threads; /**< Threads that share a loop, the caller among them. Default: one a core. */
    tern_allocator allocator; /**< For the pool and its queue. */
    TERN_RESERVED;            /**< Zero. */
} tern_tasks_desc;

/** Work to do in the background. */
typedef struct tern_job {
    void (*work)(void *user); /**< Runs on a worker. It must not touch a world. */
    void (*done)(void *user); /**< Optional. Runs afterwards, inside tern_tasks_poll(). */
    void *user;               /**< Passed to both. */
    TERN_RESERVED;            /**< Zero. */
} tern_job;

/** Starts a pool, which the caller destroys. `desc` may be NULL. Returns NULL on failure. */
TERN_API tern_tasks *tern_tasks_create(const tern_tasks_desc *desc, tern_error *error);

/** Finishes every job, as tern_tasks_wait() does, then stops the pool. NULL is allowed. */
TERN_API void tern_tasks_destroy(tern_tasks *tasks);

/** How many threads share a loop. 1 for NULL. */
TERN_API unsigned tern_tasks_threads(const tern_tasks *tasks);

/** Queues a copy of `job`. Jobs start in order. Fails without `work`, or without memory. */
TERN_API tern_status tern_tasks_submit(tern_tasks *tasks, const tern_job *job, tern_error *error);

/** Calls `done` for the jobs that have finished, and returns how many have yet to. */
TERN_API size_t tern_tasks_poll(tern_tasks *tasks);

/** Blocks until every job, and its `done`, has run. */
TERN_API void tern_tasks_wait(tern_tasks *tasks);

/** Calls `body` once for each index below `count`, in no set order, and returns when all are done.
 * `thread` is below tern_tasks_threads(), and no two calls run at once with the same one. With a
 * NULL pool, or inside another loop, the caller does all the work as thread 0. */
TERN_API void tern_tasks_for(tern_tasks *tasks, size_t count,
                             void (*body)(void *user, size_t index, unsigned thread), void *user);

TERN_END_DECLS
#endif

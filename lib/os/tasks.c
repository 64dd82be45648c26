/* The task manager. Workers share one monitor, and take either a part of the one open parallel loop
 * or the next background job. In a build without threads there are no workers: the caller runs
 * every loop, and one job at each poll. */
#include "os/os.h"

#include <stdatomic.h>
#include <tern/tasks.h>

typedef struct queued_job {
    tern_job job;
    struct queued_job *next;
} queued_job;

typedef struct queue {
    queued_job *first;
    queued_job *last;
} queue;

typedef struct loop {
    void (*body)(void *user, size_t index, unsigned thread);
    void *user;
    size_t count;
    atomic_size_t next;
    unsigned helpers; /* Workers inside it. */
} loop;

typedef struct worker {
    tern_tasks *tasks;
    tn_thread handle;
    unsigned thread;
} worker;

struct tern_tasks {
    tern_allocator allocator;
    unsigned threads;
    unsigned worker_count;
    worker workers[TERN_MAX_THREADS];
    size_t unfinished;

    tn_monitor monitor; /* Guards all that follows. */
    queue waiting;
    queue finished;
    loop *loop;
    bool stopping;
};

static void push(queue *jobs, queued_job *added)
{
    added->next = NULL;
    *(jobs->first ? &jobs->last->next : &jobs->first) = added;
    jobs->last = added;
}

static queued_job *pop(queue *jobs)
{
    queued_job *first = jobs->first;
    if (first)
        jobs->first = first->next;
    return first;
}

static void share_loop(loop *shared, unsigned thread)
{
    for (size_t index; (index = atomic_fetch_add(&shared->next, 1)) < shared->count;)
        shared->body(shared->user, index, thread);
}

/* These two are called with the monitor held, and return whether they found something to do. */

static bool help_with_loop(tern_tasks *tasks, unsigned thread)
{
    loop *shared = tasks->loop;
    if (!shared || thread >= tasks->threads || atomic_load(&shared->next) >= shared->count)
        return false;
    shared->helpers++;
    tn_monitor_unlock(&tasks->monitor);
    share_loop(shared, thread);
    tn_monitor_lock(&tasks->monitor);
    shared->helpers--;
    return true;
}

static bool do_job(tern_tasks *tasks)
{
    queued_job *next = pop(&tasks->waiting);
    if (!next)
        return false;
    tn_monitor_unlock(&tasks->monitor);
    next->job.work(next->job.user);
    tn_monitor_lock(&tasks->monitor);
    push(&tasks->finished, next);
    return true;
}

static void *work(void *argument)
{
    const worker *self = argument;
    tern_tasks *tasks = self->tasks;
    tn_monitor_lock(&tasks->monitor);
    while (!tasks->stopping) {
        if (help_with_loop(tasks, self->thread) || do_job(tasks))
            tn_monitor_wake_all(&tasks->monitor);
        else
            tn_monitor_wait(&tasks->monitor);
    }
    tn_monitor_unlock(&tasks->monitor);
    return NULL;
}

static bool start_workers(tern_tasks *tasks, unsigned threads)
{
    unsigned cores = tn_thread_cores();
    tasks->threads = !cores                     ? 1
                     : threads                  ? threads
                     : cores < TERN_MAX_THREADS ? cores
                                                : TERN_MAX_THREADS;
    /* Background jobs need a worker even if loops use none. */
    unsigned wanted = tasks->threads > 1 ? tasks->threads - 1 : cores > 0;
    for (; tasks->worker_count < wanted; tasks->worker_count++) {
        worker *added = &tasks->workers[tasks->worker_count];
        *added = (worker){.tasks = tasks, .thread = tasks->worker_count + 1};
        if (!tn_thread_start(&added->handle, work, added))
            return false;
    }
    return true;
}

tern_tasks *tern_tasks_create(const tern_tasks_desc *desc, tern_error *error)
{
    tern_tasks_desc options = desc ? *desc : (tern_tasks_desc){0};
    if (options.threads > TERN_MAX_THREADS) {
        tern_error_set(error, TERN_ERROR_ARGUMENT, "%u threads is more than the limit of %d",
                       options.threads, TERN_MAX_THREADS);
        return NULL;
    }
    tern_tasks *tasks = tern_allocate(&options.allocator, sizeof *tasks);
    if (!tasks) {
        tern_error_set(error, TERN_ERROR_MEMORY, "out of memory for the task manager");
        return NULL;
    }
    tasks->allocator = options.allocator;
    tn_monitor_init(&tasks->monitor);
    if (!start_workers(tasks, options.threads)) {
        tern_tasks_destroy(tasks);
        tern_error_set(error, TERN_ERROR_UNAVAILABLE, "the system would not start another thread");
        return NULL;
    }
    return tasks;
}

void tern_tasks_destroy(tern_tasks *tasks)
{
    if (!tasks)
        return;
    tern_tasks_wait(tasks);
    tn_monitor_lock(&tasks->monitor);
    tasks->stopping = true;
    tn_monitor_wake_all(&tasks->monitor);
    tn_monitor_unlock(&tasks->monitor);
    for (unsigned i = 0; i < tasks->worker_count; i++)
        tn_thread_join(&tasks->workers[i].handle);

    tn_monitor_destroy(&tasks->monitor);
    tern_allocator allocator = tasks->allocator;
    tern_free(&allocator, tasks, sizeof *tasks);
}

unsigned tern_tasks_threads(const tern_tasks *tasks)
{
    return tasks ? tasks->threads : 1;
}

tern_status tern_tasks_submit(tern_tasks *tasks, const tern_job *job, tern_error *error)
{
    if (!tasks || !job || !job->work)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "a job needs a task manager and a work function");
    queued_job *added = tern_allocate(&tasks->allocator, sizeof *added);
    if (!added)
        return tern_error_set(error, TERN_ERROR_MEMORY, "out of memory for a job");
    added->job = *job;
    tasks->unfinished++;
    tn_monitor_lock(&tasks->monitor);
    push(&tasks->waiting, added);
    tn_monitor_wake_all(&tasks->monitor);
    tn_monitor_unlock(&tasks->monitor);
    return TERN_OK;
}

size_t tern_tasks_poll(tern_tasks *tasks)
{
    if (tasks && !tasks->worker_count)
        do_job(tasks);
    while (tasks && tasks->unfinished) {
        tn_monitor_lock(&tasks->monitor);
        queued_job *finished = pop(&tasks->finished);
        tn_monitor_unlock(&tasks->monitor);
        if (!finished)
            return tasks->unfinished;
        tasks->unfinished--;
        if (finished->job.done)
            finished->job.done(finished->job.user);
        tern_free(&tasks->allocator, finished, sizeof *finished);
    }
    return 0;
}

void tern_tasks_wait(tern_tasks *tasks)
{
    while (tern_tasks_poll(tasks)) {
        tn_monitor_lock(&tasks->monitor);
        while (tasks->worker_count && !tasks->finished.first)
            tn_monitor_wait(&tasks->monitor);
        tn_monitor_unlock(&tasks->monitor);
    }
}

/* Offers a loop to the workers, unless they have one. */
static bool open_loop(tern_tasks *tasks, loop *offered)
{
    tn_monitor_lock(&tasks->monitor);
    bool opened = !tasks->loop;
    if (opened) {
        tasks->loop = offered;
        tn_monitor_wake_all(&tasks->monitor);
    }
    tn_monitor_unlock(&tasks->monitor);
    return opened;
}

static void close_loop(tern_tasks *tasks)
{
    tn_monitor_lock(&tasks->monitor);
    while (tasks->loop->helpers)
        tn_monitor_wait(&tasks->monitor);
    tasks->loop = NULL;
    tn_monitor_unlock(&tasks->monitor);
}

void tern_tasks_for(tern_tasks *tasks, size_t count,
                    void (*body)(void *user, size_t index, unsigned thread), void *user)
{
    if (!body)
        return;
    loop shared = {.body = body, .user = user, .count = count};
    bool helped = count > 1 && tern_tasks_threads(tasks) > 1 && open_loop(tasks, &shared);
    share_loop(&shared, 0);
    if (helped)
        close_loop(tasks);
}

#include <pthread.h>
#include <stdatomic.h>
#include <tern/tasks.h>
#include <unistd.h>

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
    pthread_t handle;
    unsigned thread;
} worker;

struct tern_tasks {
    tern_allocator allocator;
    unsigned threads;
    unsigned worker_count;
    worker workers[TERN_MAX_THREADS];
    size_t unfinished;

    pthread_mutex_t mutex; /* Guards all that follows. */
    pthread_cond_t has_work;
    pthread_cond_t has_result;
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

/* These two are called with the mutex held, and return whether they found something to do. */

static bool help_with_loop(tern_tasks *tasks, unsigned thread)
{
    loop *shared = tasks->loop;
    if (!shared || thread >= tasks->threads || atomic_load(&shared->next) >= shared->count)
        return false;
    shared->helpers++;
    pthread_mutex_unlock(&tasks->mutex);
    share_loop(shared, thread);
    pthread_mutex_lock(&tasks->mutex);
    shared->helpers--;
    return true;
}

static bool do_job(tern_tasks *tasks)
{
    queued_job *next = pop(&tasks->waiting);
    if (!next)
        return false;
    pthread_mutex_unlock(&tasks->mutex);
    next->job.work(next->job.user);
    pthread_mutex_lock(&tasks->mutex);
    push(&tasks->finished, next);
    return true;
}

static void *work(void *argument)
{
    const worker *self = argument;
    tern_tasks *tasks = self->tasks;
    pthread_mutex_lock(&tasks->mutex);
    while (!tasks->stopping) {
        if (help_with_loop(tasks, self->thread) || do_job(tasks))
            pthread_cond_broadcast(&tasks->has_result);
        else
            pthread_cond_wait(&tasks->has_work, &tasks->mutex);
    }
    pthread_mutex_unlock(&tasks->mutex);
    return NULL;
}

static unsigned count_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    if (cores < 1)
        return 1;
    return cores < TERN_MAX_THREADS ? (unsigned)cores : TERN_MAX_THREADS;
}

static bool start_workers(tern_tasks *tasks)
{
    /* Background jobs need a worker even if loops use none. */
    unsigned wanted = tasks->threads > 1 ? tasks->threads - 1 : 1;
    for (; tasks->worker_count < wanted; tasks->worker_count++) {
        worker *added = &tasks->workers[tasks->worker_count];
        *added = (worker){.tasks = tasks, .thread = tasks->worker_count + 1};
        if (pthread_create(&added->handle, NULL, work, added) != 0)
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
    *tasks = (tern_tasks){
        .allocator = options.allocator,
        .threads = options.threads ? options.threads : count_cores(),
        .mutex = PTHREAD_MUTEX_INITIALIZER,
        .has_work = PTHREAD_COND_INITIALIZER,
        .has_result = PTHREAD_COND_INITIALIZER,
    };
    if (!start_workers(tasks)) {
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
    pthread_mutex_lock(&tasks->mutex);
    tasks->stopping = true;
    pthread_cond_broadcast(&tasks->has_work);
    pthread_mutex_unlock(&tasks->mutex);
    for (unsigned i = 0; i < tasks->worker_count; i++)
        pthread_join(tasks->workers[i].handle, NULL);

    pthread_cond_destroy(&tasks->has_result);
    pthread_cond_destroy(&tasks->has_work);
    pthread_mutex_destroy(&tasks->mutex);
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
    pthread_mutex_lock(&tasks->mutex);
    push(&tasks->waiting, added);
    pthread_cond_signal(&tasks->has_work);
    pthread_mutex_unlock(&tasks->mutex);
    return TERN_OK;
}

size_t tern_tasks_poll(tern_tasks *tasks)
{
    while (tasks && tasks->unfinished) {
        pthread_mutex_lock(&tasks->mutex);
        queued_job *finished = pop(&tasks->finished);
        pthread_mutex_unlock(&tasks->mutex);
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
        pthread_mutex_lock(&tasks->mutex);
        while (!tasks->finished.first)
            pthread_cond_wait(&tasks->has_result, &tasks->mutex);
        pthread_mutex_unlock(&tasks->mutex);
    }
}

/* Offers a loop to the workers, unless they have one. */
static bool open_loop(tern_tasks *tasks, loop *offered)
{
    pthread_mutex_lock(&tasks->mutex);
    bool opened = !tasks->loop;
    if (opened) {
        tasks->loop = offered;
        pthread_cond_broadcast(&tasks->has_work);
    }
    pthread_mutex_unlock(&tasks->mutex);
    return opened;
}

static void close_loop(tern_tasks *tasks)
{
    pthread_mutex_lock(&tasks->mutex);
    while (tasks->loop->helpers)
        pthread_cond_wait(&tasks->has_result, &tasks->mutex);
    tasks->loop = NULL;
    pthread_mutex_unlock(&tasks->mutex);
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

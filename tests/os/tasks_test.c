#include "config.h"
#include "support/allocator.h"
#include "support/platform.h"
#include "support/test.h"
#include <stdatomic.h>
#include <tern/tasks.h>

enum {
    ITEMS = 5000
};

typedef struct tally {
    tern_tasks *tasks;
    int visits[ITEMS];
    atomic_int inner;
    atomic_uint highest_thread;
} tally;

static void count_inner(void *user, size_t index, unsigned thread)
{
    (void)index;
    atomic_fetch_add(&((tally *)user)->inner, thread == 0);
}

static void visit(void *user, size_t index, unsigned thread)
{
    tally *counts = user;
    counts->visits[index]++;
    if (thread > counts->highest_thread)
        counts->highest_thread = thread;
    tern_tasks_for(counts->tasks, 2, count_inner, counts);
}

TEST_LOOP(a_loop_visits_each_index_once_and_may_nest, 4)
{
    tally counts = {.tasks =
                        tern_tasks_create(&(tern_tasks_desc){.threads = (unsigned)_i + 1}, NULL)};
    tern_tasks_for(counts.tasks, ITEMS, visit, &counts);
    for (int i = 0; i < ITEMS; i++)
        if (counts.visits[i] != 1)
            ck_abort_msg("index %d was visited %d times", i, counts.visits[i]);
    ck_assert_int_eq(counts.inner, 2 * ITEMS);
    ck_assert_uint_le(counts.highest_thread, (unsigned)_i);
    tern_tasks_destroy(counts.tasks);
}

typedef struct errand {
    uintptr_t worked_on;
    uintptr_t finished_on;
    int finishes;
} errand;

static void work(void *user)
{
    ((errand *)user)->worked_on = test_thread();
}

static void finish(void *user)
{
    errand *done = user;
    done->finished_on = test_thread();
    done->finishes++;
}

TEST_LOOP(jobs_work_in_the_background_and_finish_on_the_caller, 3)
{
    errand errands[50] = {0};
    tern_tasks *tasks = tern_tasks_create(&(tern_tasks_desc){.threads = (unsigned)_i}, NULL);
    for (size_t i = 0; i < TERN_COUNT(errands); i++)
        ck_assert_int_eq(tern_tasks_submit(tasks, &(tern_job){work, finish, &errands[i]}, NULL),
                         TERN_OK);
    tern_tasks_destroy(tasks);
    for (size_t i = 0; i < TERN_COUNT(errands); i++) {
        ck_assert_int_eq(errands[i].finishes, 1);
        ck_assert_int_eq(errands[i].worked_on != test_thread(), TERN_HAVE_THREADS);
        ck_assert(errands[i].finished_on == test_thread());
    }
}

TEST(bad_requests_are_refused)
{
    tern_error error;
    test_allocator memory;
    test_allocator_init(&memory);
    ck_assert_ptr_null(tern_tasks_create(&(tern_tasks_desc){.threads = 1000}, &error));
    assert_contains(error.message, "limit of 64");
    test_allocator_fail_after(&memory, 0);
    ck_assert_ptr_null(
        tern_tasks_create(&(tern_tasks_desc){.allocator = memory.allocator}, &error));

    tern_tasks *tasks =
        tern_tasks_create(&(tern_tasks_desc){.allocator = memory.allocator}, &error);
    ck_assert_int_eq(tern_tasks_submit(tasks, &(tern_job){0}, &error), TERN_ERROR_ARGUMENT);
    test_allocator_fail_after(&memory, 0);
    ck_assert_int_eq(tern_tasks_submit(tasks, &(tern_job){.work = work}, &error),
                     TERN_ERROR_MEMORY);
    ck_assert_uint_eq(tern_tasks_poll(tasks), 0);
    tern_tasks_destroy(tasks);
    ck_assert_uint_eq(memory.live_blocks, 0);
}

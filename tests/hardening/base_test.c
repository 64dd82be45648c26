#include "sweep.h"

TEST_FIXTURE(sweep_open, sweep_close)

static void do_nothing(void *user)
{
    (void)user;
}

static void do_nothing_at(void *user, size_t index, unsigned thread)
{
    (void)user, (void)index, (void)thread;
}

static void drop_line(void *user, tern_log_level level, const char *line)
{
    (void)user, (void)level, (void)line;
}

TEST(memory_and_errors_take_bad_arguments)
{
    FINDS(tern_version());
    FINDS(tern_allocate(NULL, SIZE_MAX) == NULL);
    SURVIVES(tern_free(NULL, OPTIONAL(tern_allocate(NULL, 8)), 8));
    SURVIVES(tern_error_set(ERROR, CHOICE(TERN_ERROR_IO), OPTIONAL("%s"), "text"));
    SURVIVES(
        tern_log_write(OPTIONAL(&(tern_log){OPTIONAL(drop_line)}), CHOICE(0), OPTIONAL("%d"), 1));
    SURVIVES(tern_log_stderr(NULL, CHOICE(TERN_LOG_INFO), OPTIONAL("a test of the log")));
}

TEST(mathematics_takes_any_number)
{
    tern_random dice = {1};
    SURVIVES(tern_sin(NUMBER(1)));
    SURVIVES(tern_cos(NUMBER(1)));
    SURVIVES(tern_tan(NUMBER(1)));
    SURVIVES(tern_atan2(NUMBER(1), NUMBER(1)));
    SURVIVES(tern_asin(NUMBER(1)));
    SURVIVES(tern_acos(NUMBER(1)));
    SURVIVES(tern_exp(NUMBER(1)));
    SURVIVES(tern_ln(NUMBER(1)));
    SURVIVES(tern_quat_normalize(ROTATION));
    SURVIVES(tern_quat_axis_angle(VECTOR, NUMBER(1)));
    SURVIVES(tern_quat_euler(VECTOR));
    SURVIVES(tern_quat_look(VECTOR, VECTOR));
    SURVIVES(tern_quat_between(VECTOR, VECTOR));
    SURVIVES(tern_quat_from_axes(VECTOR, VECTOR, VECTOR));
    SURVIVES(tern_quat_slerp(ROTATION, ROTATION, NUMBER(0.5F)));
    FINDS(tern_random_next(NEEDED(&dice)));
    SURVIVES(tern_random_below(NEEDED(&dice), ANY_COUNT(6)));
    SURVIVES(tern_random_range(NEEDED(&dice), NUMBER(0), NUMBER(1)));
    SURVIVES(tern_random_normal(NEEDED(&dice)));
}

TEST(tasks_refuse_bad_arguments)
{
    tern_tasks *tasks = tern_tasks_create(&(tern_tasks_desc){.threads = 2}, NULL);
    MAKES(tern_tasks_create(OPTIONAL(&(tern_tasks_desc){COUNT(2)}), ERROR), tern_tasks_destroy);
    SURVIVES(tern_tasks_destroy(OPTIONAL(tern_tasks_create(NULL, NULL))));
    FINDS(tern_tasks_threads(OPTIONAL(tasks)));
    FAILS(tern_tasks_submit(NEEDED(tasks), NEEDED(&(tern_job){NEEDED(do_nothing)}), ERROR));
    SURVIVES(tern_tasks_poll(NEEDED(tasks)));
    SURVIVES(tern_tasks_wait(NEEDED(tasks)));
    SURVIVES(tern_tasks_for(OPTIONAL(tasks), 4, NEEDED(do_nothing_at), NULL));
    tern_tasks_destroy(tasks);
}

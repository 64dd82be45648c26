/* The worker pool as an app system. */
#include "app/app.h"

typedef struct {
    tern_tasks *pool;
} TaskManager;

static tern_status start_pool(tern_app *app, void *system)
{
    TaskManager *manager = system;
    tern_error error;
    manager->pool = app->options.world.tasks;
    if (!manager->pool)
        manager->pool =
            tern_tasks_create(&(tern_tasks_desc){.allocator = *tn_app_allocator(app)}, &error);
    return manager->pool ? TERN_OK : tern_app_fail(app, error.status, "%s", error.message);
}

static void finish_jobs(tern_app *app, void *system)
{
    (void)app;
    tern_tasks_poll(((TaskManager *)system)->pool);
}

static void stop_pool(tern_app *app, void *system)
{
    TaskManager *manager = system;
    tern_tasks_wait(manager->pool);
    if (manager->pool != app->options.world.tasks)
        tern_tasks_destroy(manager->pool);
}

static const tern_app_system_def TaskManager_def = {
    .name = "tasks",
    .size = sizeof(TaskManager),
    .startup = start_pool,
    .begin_frame = finish_jobs,
    .shutdown = stop_pool,
};

tern_tasks *tern_app_tasks(tern_app *app)
{
    TaskManager *manager = TERN_APP_SYSTEM(app, TaskManager);
    return manager ? manager->pool : NULL;
}

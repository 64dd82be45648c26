/* App systems: started when first asked for, and stopped in reverse. */
#include "app/app.h"

/* Far above any real system, and far below where sizes overflow. */
static const size_t max_system_bytes = (size_t)1 << 30;

static void free_system(tern_app *app, tn_app_system *system)
{
    tern_free(tn_app_allocator(app), system, sizeof *system + system->def->size);
}

void *tern_app_system_find(const tern_app *app, const tern_app_system_def *def)
{
    for (tn_app_system *system = app ? app->first_system : NULL; system; system = system->later)
        if (system->def == def)
            return system->value;
    return NULL;
}

static tern_status check_startable(tern_app *app, const tern_app_system_def *def)
{
    if (!def || !def->name || def->size > max_system_bytes)
        return tern_app_fail(app, TERN_ERROR_ARGUMENT,
                             "an app system needs a def with a name and a size below 1 GB");
    for (const tn_starting *starting = app->starting; starting; starting = starting->outer)
        if (starting->def == def)
            return tern_app_fail(app, TERN_ERROR_STATE, "app system \"%s\" needs itself to start",
                                 def->name);
    return TERN_OK;
}

static tern_status start(tern_app *app, tn_app_system *system)
{
    tn_starting starting = {.def = system->def, .outer = app->starting};
    app->starting = &starting;
    tern_status status = system->def->startup ? system->def->startup(app, system->value) : TERN_OK;
    app->starting = starting.outer;
    return status;
}

void *tern_app_system(tern_app *app, const tern_app_system_def *def)
{
    void *found = tern_app_system_find(app, def);
    if (found || !app || check_startable(app, def))
        return found;
    tn_app_system *system = tern_allocate(tn_app_allocator(app), sizeof *system + def->size);
    if (!system) {
        tern_app_fail(app, TERN_ERROR_MEMORY, "no memory for app system \"%s\"", def->name);
        return NULL;
    }
    system->def = def;
    if (start(app, system)) {
        free_system(app, system);
        return NULL;
    }
    /* Listed only now, after those that its startup asked for, so that they outlive it. */
    system->earlier = app->last_system;
    *(app->last_system ? &app->last_system->later : &app->first_system) = system;
    app->last_system = system;
    return system->value;
}

size_t tern_app_systems(const tern_app *app, const tern_app_system_def **found, size_t capacity)
{
    size_t count = 0;
    for (tn_app_system *system = app ? app->first_system : NULL; system; system = system->later) {
        if (found && count < capacity)
            found[count] = system->def;
        count++;
    }
    return count;
}

void tn_app_systems_begin_frame(tern_app *app)
{
    for (tn_app_system *system = app->first_system; system; system = system->later)
        if (system->def->begin_frame)
            system->def->begin_frame(app, system->value);
}

void tn_app_systems_end_frame(tern_app *app)
{
    for (tn_app_system *system = app->last_system; system; system = system->earlier)
        if (system->def->end_frame)
            system->def->end_frame(app, system->value);
}

void tn_app_systems_close(tern_app *app)
{
    while (app->last_system) {
        tn_app_system *system = app->last_system;
        app->last_system = system->earlier;
        *(system->earlier ? &system->earlier->later : &app->first_system) = NULL;
        if (system->def->shutdown)
            system->def->shutdown(app, system->value);
        free_system(app, system);
    }
}

/* The worker pool is one of them. */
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

void tn_app_finish_jobs(tern_app *app)
{
    const TaskManager *manager = tern_app_system_find(app, &TaskManager_def);
    if (manager)
        tern_tasks_wait(manager->pool);
}

tern_tasks *tern_app_tasks(tern_app *app)
{
    TaskManager *manager = TERN_APP_SYSTEM(app, TaskManager);
    return manager ? manager->pool : NULL;
}

#include "fixture.h"

#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

test_allocator example_memory;

static tern_app *app;
static char missing_packages[4 * TERN_ERROR_SIZE];

static void forbid_errors(void *user, tern_log_level level, const char *message)
{
    (void)user;
    size_t used = strlen(missing_packages);
    if (strstr(message, "-dev"))
        snprintf(missing_packages + used, sizeof missing_packages - used, "%s", message);
    else if (level == TERN_LOG_ERROR)
        ck_abort_msg("the example logged: %s", message);
}

void example_start(const tern_program *program)
{
    /* Or else an installed copy of the scenes would be found first. */
    setenv("TERN_DATA_PATH", TERN_SOURCE_DIR, 1);
    test_allocator_init(&example_memory);
    tern_app_desc desc = program->app;
    desc.world.allocator = example_memory.allocator;
    desc.world.log = (tern_log){forbid_errors};
    app = tern_app_create(&desc, NULL);
    ck_assert_int_eq(tern_app_push(app, program->state, program->data), TERN_OK);
    example_run(1);
}

void example_stop(void)
{
    tern_app_destroy(app);
    ck_assert_uint_eq(example_memory.live_blocks, 0);
}

void example_run(int ticks)
{
    for (int i = 0; i < ticks; i++)
        if (tern_app_tick(app) != TERN_OK)
            ck_abort_msg("a tick failed: %s", tern_app_error(app)->message);
}

void example_hold(const char *key, bool down)
{
    if (tern_app_send_event(app, &(tern_event){.source = key, .value = down}) != TERN_OK)
        ck_abort_msg("there is no key \"%s\"", key);
}

void example_tap(const char *key)
{
    example_hold(key, true);
    example_run(1);
    example_hold(key, false);
}

bool example_lacks(const char *package)
{
    return strstr(missing_packages, package) != NULL;
}

tern_state *example_state(void)
{
    return tern_app_state(app, 0);
}

tern_world *example_world(void)
{
    return example_state()->world;
}

tern_entity example_find(const char *path)
{
    tern_entity entity = tern_entity_find(example_world(), TERN_NO_ENTITY, path);
    if (TERN_IS_NULL(entity))
        ck_abort_msg("there is no entity \"%s\"", path);
    return entity;
}

tern_vec3 example_position(const char *path)
{
    return tern_entity_position(example_world(), example_find(path));
}

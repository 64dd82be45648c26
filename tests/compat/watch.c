/* A library to preload into tern-squash, which prints what the game gets from its files: each
 * setting, and the hash of a loaded match then and after each tick. It knows only Tern's public
 * calls, and so suits the game of any release. */
#define _GNU_SOURCE
#include "compat/values.h"

#include <dlfcn.h>
#include <tern/save.h>
#include <tern/settings.h>
#include <tern/world.h>

/* Tern's own version of a function that this file replaces. */
#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

static tern_world *loaded;

tern_status tern_settings_load(const char *path, const tern_settings_def *def, void *value,
                               tern_error *error)
{
    tern_status status = REAL(tern_settings_load)(path, def, value, error);
    if (!status)
        print_value(NULL, "settings", &def->type, value);
    return status;
}

tern_status tern_world_load(tern_world *world, const char *path)
{
    tern_status status = REAL(tern_world_load)(world, path);
    if (!status) {
        loaded = world;
        print_hash(world);
    }
    return status;
}

tern_status tern_world_tick(tern_world *world)
{
    tern_status status = REAL(tern_world_tick)(world);
    if (world == loaded)
        print_hash(world);
    return status;
}

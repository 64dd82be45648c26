#include "core/world.h"

typedef struct service {
    _Alignas(max_align_t) tn_dependent dependent;
    const tern_service_def *def;
} service;

/* The service stays in the list while its destructor runs, in case that asks for it. */
static void end_service(tern_world *world, tn_dependent *dependent)
{
    service *ended = (service *)(void *)dependent;
    if (ended->def->destroy)
        ended->def->destroy(world, ended + 1);
    tn_dependent_unlink(&world->services, dependent);
    tern_free(&world->options.allocator, ended, sizeof *ended + ended->def->size);
}

static void *add_service(tern_world *world, const tern_service_def *def)
{
    if (world->ending_services) {
        tern_world_fail(world, TERN_ERROR_STATE, "no service can begin as the world ends");
        return NULL;
    }
    service *added = def->size < PTRDIFF_MAX
                         ? tern_allocate(&world->options.allocator, sizeof *added + def->size)
                         : NULL;
    if (!added) {
        tern_world_fail(world, TERN_ERROR_MEMORY, "out of memory for the service \"%s\"",
                        def->name ? def->name : "");
        return NULL;
    }
    *added = (service){{world->services, end_service}, def};
    world->services = &added->dependent;
    return added + 1;
}

void *tern_world_service(tern_world *world, const tern_service_def *def)
{
    /* A hook may need one, to give back what a value holds. */
    if (!world || (world->lock != TN_IN_HOOK && tn_require_changeable(world, "use a service")))
        return NULL;
    if (!def) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "the service's def is NULL");
        return NULL;
    }
    for (tn_dependent *known = world->services; known; known = known->next) {
        service *candidate = (service *)(void *)known;
        if (candidate->def == def)
            return candidate + 1;
    }
    return add_service(world, def);
}

#include "core/service.h"

void tn_services_end(tern_world *world)
{

    for (tn_service *ended; (ended = world->services);) {
        /* It can still be found while its destructor runs, in case that asks for it. */
        if (ended->def->destroy)
            ended->def->destroy(world, ended + 1);
        world->services = ended->older;
        *tn_service_bucket(world, ended->def) = ended->next_in_bucket;
        tern_free(&world->options.allocator, ended, sizeof *ended + ended->def->size);
    }
}

static void *add_service(tern_world *world, const tern_service_def *def)
{
    if (world->ending_services) {
        tern_world_fail(world, TERN_ERROR_STATE, "no service can begin as the world ends");
        return NULL;
    }
    tn_service *added = def->size < PTRDIFF_MAX
                            ? tern_allocate(&world->options.allocator, sizeof *added + def->size)
                            : NULL;
    if (!added) {
        tern_world_fail(world, TERN_ERROR_MEMORY, "out of memory for the service \"%s\"",
                        def->name ? def->name : "");
        return NULL;
    }
    *added = (tn_service){def, *tn_service_bucket(world, def), world->services};
    world->services = *tn_service_bucket(world, def) = added;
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
    void *known = tn_service_find(world, def);
    return known ? known : add_service(world, def);
}

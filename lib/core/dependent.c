#include "core/dependent.h"

#include "core/world.h"

void *tn_dependent_create(tern_world *world, size_t size, tn_dependent_end *end)
{
    tn_dependent *made = tn_world_allocate(world, size);
    if (!made)
        return NULL;
    *made = (tn_dependent){world->dependents, &world->dependents, world, end, size};
    if (made->next)
        made->next->link = &made->next;
    return world->dependents = made;
}

void tn_dependent_destroy(tn_dependent *dependent)
{
    *dependent->link = dependent->next;
    if (dependent->next)
        dependent->next->link = dependent->link;
    if (dependent->end)
        dependent->end(dependent);
    tern_free(&dependent->world->options.allocator, dependent, dependent->size);
}

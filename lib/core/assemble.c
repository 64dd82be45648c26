/* Spawning a tree of entities all or nothing. */
#include "core/entity.h"

#include <tern/entity.h>

/* Leaves go first. */
static void unspawn_tree(tern_world *world, uint32_t root, uint32_t serial)
{
    for (uint32_t slot = root, leaf = 0; leaf != root;) {
        while (tn_node_of(world, slot)->first_child)
            slot = tn_node_of(world, slot)->first_child;
        leaf = slot;
        slot = tn_node_of(world, leaf)->parent;
        tn_unspawn(world, leaf, serial);
    }
}

tern_entity tern_assemble(tern_world *world, const tern_spawn_desc *desc, tern_assembler *fill,
                          const void *plan)
{
    if (!world || !fill) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "the function to assemble with is NULL");
        return TERN_NO_ENTITY;
    }
    const uint32_t serial = world->state.serial, page_count = world->state.slots.page_count;
    tern_entity root = tern_spawn_with(world, desc);
    if (TERN_IS_NULL(root) || fill(world, root, plan))
        return root;
    if (tn_alive(world, root)) {
        unspawn_tree(world, root.slot, serial);
        tn_slots_take_back_pages(world, page_count);
    }
    return TERN_NO_ENTITY;
}

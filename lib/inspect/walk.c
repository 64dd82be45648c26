#include "inspect/walk.h"

#include <tern/tree.h>

static tern_entity next_root(tern_world *world, tern_entity after)
{
    do
        after = tern_entity_next(world, after);
    while (!TERN_IS_NULL(after) && !TERN_IS_NULL(tern_entity_parent(world, after)));
    return after;
}

tn_walk tn_walk_begin(tern_world *world, tern_entity root)
{
    bool whole_world = TERN_IS_NULL(root);
    return (tn_walk){world, whole_world, whole_world ? next_root(world, root) : root};
}

void tn_walk_next(tn_walk *walk, bool descend)
{
    if (descend && tern_entity_child_count(walk->world, walk->entity) > 0) {
        walk->entity = tern_entity_first_child(walk->world, walk->entity);
        walk->depth++;
        return;
    }
    for (; walk->depth > 0; walk->depth--) {
        tern_entity sibling = tern_entity_next_sibling(walk->world, walk->entity);
        if (!TERN_IS_NULL(sibling)) {
            walk->entity = sibling;
            return;
        }
        walk->entity = tern_entity_parent(walk->world, walk->entity);
    }
    walk->entity = walk->whole_world ? next_root(walk->world, walk->entity) : TERN_NO_ENTITY;
}

#include "inspect/tree_cursor.h"

#include <tern/tree.h>

static tern_entity next_root(tern_world *world, tern_entity after)
{
    do
        after = tern_entity_next(world, after);
    while (!TERN_IS_NULL(after) && !TERN_IS_NULL(tern_entity_parent(world, after)));
    return after;
}

tn_tree_cursor tn_tree_cursor_begin(tern_world *world, tern_entity root)
{
    bool whole_world = TERN_IS_NULL(root);
    return (tn_tree_cursor){world, whole_world, whole_world ? next_root(world, root) : root};
}

void tn_tree_cursor_next(tn_tree_cursor *cursor, bool descend)
{
    if (descend && tern_entity_child_count(cursor->world, cursor->entity) > 0) {
        cursor->entity = tern_entity_first_child(cursor->world, cursor->entity);
        cursor->depth++;
        return;
    }
    for (; cursor->depth > 0; cursor->depth--) {
        tern_entity sibling = tern_entity_next_sibling(cursor->world, cursor->entity);
        if (!TERN_IS_NULL(sibling)) {
            cursor->entity = sibling;
            return;
        }
        cursor->entity = tern_entity_parent(cursor->world, cursor->entity);
    }
    cursor->entity =
        cursor->whole_world ? next_root(cursor->world, cursor->entity) : TERN_NO_ENTITY;
}

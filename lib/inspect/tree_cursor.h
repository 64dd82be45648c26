/* A walk over the tree, parents first, that knows its depth and can pass over a subtree. */
#ifndef TN_INSPECT_TREE_CURSOR_H
#define TN_INSPECT_TREE_CURSOR_H

#include <tern/entity.h>

typedef struct tn_tree_cursor {
    tern_world *world;
    bool whole_world;
    tern_entity entity; /* Null at the end. */
    size_t depth;
} tn_tree_cursor;

/* Begins at `root`, or for null at the first of the world's roots. */
tn_tree_cursor tn_tree_cursor_begin(tern_world *world, tern_entity root);

/* Moves on: into the entity's children if `descend`, and otherwise past them. */
void tn_tree_cursor_next(tn_tree_cursor *cursor, bool descend);

#endif

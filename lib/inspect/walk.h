/* A walk over the tree, parents first, that knows its depth and can pass over a subtree. */
#ifndef TN_INSPECT_WALK_H
#define TN_INSPECT_WALK_H

#include <tern/entity.h>

typedef struct tn_walk {
    tern_world *world;
    bool whole_world;
    tern_entity entity; /* Null at the end. */
    size_t depth;
} tn_walk;

/* Begins at `root`, or for null at the first of the world's roots. */
tn_walk tn_walk_begin(tern_world *world, tern_entity root);

/* Moves on: into the entity's children if `descend`, and otherwise past them. */
void tn_walk_next(tn_walk *walk, bool descend);

#endif

/* Writing the moves of a tick into Matrices, which are relative to parents that may move too. */
#ifndef TN_PHYSICS_PLACEMENT_H
#define TN_PHYSICS_PLACEMENT_H

#include "core/scratch.h"

#include <tern/matrix.h>

/* In world space. Without a parent, `end` is its new position. With one, only the difference
 * counts. */
typedef struct tn_move {
    tern_entity entity;
    tern_vec3 start, end;
    tern_vec3 spin;
    tern_quat turn;   /* Instead of the spin, unless it is all zeros. */
    bool independent; /* Its parent's move is not added to its own. */
} tn_move;

/* One that waits for its ancestors'. */
typedef struct tn_child_move {
    tn_move move;
    uint64_t order; /* Its depth, then its place among the others. */
    tern_transform parent_before;
} tn_child_move;

typedef struct tn_placement {
    TN_ARRAY(tn_move) roots;
    TN_ARRAY(tn_child_move) children;
} tn_placement;

/* False without memory. */
bool tn_placement_add(tern_world *world, tn_placement *placement, const tn_move *move);
/* Makes the moves. */
void tn_placement_apply(tern_world *world, tn_placement *placement);

#endif

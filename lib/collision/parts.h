/* Shapes of any kind, meshes too, as the convex parts that they are made of. */
#ifndef TN_COLLISION_PARTS_H
#define TN_COLLISION_PARTS_H

#include "collision/box_tree.h"
#include "collision/gap.h"

/* The pairs of convex parts that may come within a margin during a sweep, in no useful order. A
 * convex shape is its own one part, and so is the ground that a height field has over a shape. */
typedef struct tn_part_pairs {
    tn_sweep sweep;     /* Of the present pair. */
    tern_vec3 a_center; /* From the centre of all of a to that of its part. */
    uint64_t rank;      /* Unique to the pair. */
    float until;        /* Lower this to pass over what cannot meet before that time. */

    const tn_sweep *whole;
    float margin;
    uint32_t a_index, b_index;
    tn_shape a_part, b_part;
    bool has_a, finished;
    tn_box_cast b_search;
} tn_part_pairs;

void tn_part_pairs_begin(tn_part_pairs *pairs, const tn_sweep *sweep, float margin);
bool tn_part_pairs_next(tn_part_pairs *pairs);

/* Whether a normal, out of the present pair's triangle, is at an edge or a corner that its
 * neighbours hide. Nothing can really touch the mesh that way there. */
bool tn_is_hidden_edge(const tn_part_pairs *pairs, tern_vec3 normal);

/* The number of a mesh's parts, and one of them with the way from the mesh's centre to its own. */
uint32_t tn_part_count(const tn_shape *shape);
tern_vec3 tn_part_of(const tn_shape *shape, uint32_t index, tn_shape *part);

/* sweep.c */

/* Whether the gap between two shapes is at most `distance`. `offset` is a's centre less b's. */
bool tn_is_within(const tn_shape *a, const tn_shape *b, tern_vec3 offset, float distance);

/* Finds when they first touch or overlap. */
bool tn_first_touch(const tn_sweep *sweep, tn_touch *touch);

/* Finds when b first gets in a's way: see tn_convex_blocks(). */
bool tn_first_block(const tn_sweep *sweep, float dt, tn_touch *touch);

#endif

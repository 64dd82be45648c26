/* The broad phase: a tree of bounds over boxes that are sorted along a Hilbert curve. It is built
 * afresh in linear time, and only ever leaves out what is too far away to matter. */
#ifndef TN_COLLISION_BOX_TREE_H
#define TN_COLLISION_BOX_TREE_H

#include "collision/shape.h"
#include "core/scratch.h"

enum {
    TN_TREE_FAN = 8,     /* Children of a node. */
    TN_TREE_LEVELS = 11, /* Enough for 2^32 boxes. */
};

/* The bounds of a node's children, laid out so that all are tested at once. */
typedef struct tn_box_node {
    float low[3][TN_TREE_FAN];
    float high[3][TN_TREE_FAN];
} tn_box_node;

typedef struct tn_box_tree {
    TN_ARRAY(tn_box) boxes; /* Filled by the caller before a build. */
    TN_ARRAY(uint64_t)
    leaves; /* In curve order: a code in the high half, a box's index in the low. */
    TN_ARRAY(uint64_t) spare;
    TN_ARRAY(uint32_t) places;    /* Each box's place among the leaves. */
    TN_ARRAY(uint32_t) unbounded; /* Planes, which would lead every search down their branch. */
    TN_ARRAY(tn_box_node) nodes;
    size_t level_starts[TN_TREE_LEVELS];
    int top_level;
} tn_box_tree;

/* A search for the boxes that meet a box, or that a box meets as it travels. */
typedef struct tn_box_query {
    const tn_box_tree *tree;
    tn_box bounds;
    const tn_box *start;
    tern_vec3 travel;
    int level;
    size_t node;
    size_t unbounded_seen;
    unsigned pending[TN_TREE_LEVELS];
} tn_box_query;

/* False without memory. */
bool tn_box_tree_build(tern_world *world, tn_box_tree *tree);
void tn_box_tree_release(tern_world *world, tn_box_tree *tree);

/* Grows one box of a built tree to take in `more`. */
void tn_box_tree_grow(tn_box_tree *tree, size_t index, tn_box more);

void tn_box_tree_search(tn_box_query *query, const tn_box_tree *tree, tn_box bounds);

/* `start` must last as long as the query. */
void tn_box_tree_search_along(tn_box_query *query, const tn_box_tree *tree, const tn_box *start,
                              tern_vec3 travel);

/* Gives the index of the next box found, in no useful order. */
bool tn_box_tree_next(tn_box_query *query, uint32_t *index);

#endif

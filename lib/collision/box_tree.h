/* A tree of bounds over boxes that are sorted along a Hilbert curve: the broad phase, and the index
 * of a mesh. It is built in linear time, and only ever leaves out what is too far away to matter.
 */
#ifndef TN_COLLISION_BOX_TREE_H
#define TN_COLLISION_BOX_TREE_H

#include "base/lanes.h"
#include "collision/shape.h"
#include "core/scratch.h"

enum {
    TN_TREE_FAN = 8,     /* Children of a node. */
    TN_TREE_LEVELS = 11, /* Enough for 2^32 boxes. */
};

/* The bounds of a node's children, laid out so that all are tested at once. */
typedef struct tn_box_node {
    float sides[2][3][TN_TREE_FAN]; /* The low and the high, along each axis. */
} tn_box_node;

typedef struct tn_box_tree {
    TN_ARRAY(tn_box) boxes; /* Filled by the caller before a build. */
    /* In curve order: a code in the high half, a box's index in the low. */
    TN_ARRAY(uint64_t) leaves;
    TN_ARRAY(uint64_t) spare;
    TN_ARRAY(uint32_t) places;    /* Each box's place among the leaves. */
    TN_ARRAY(uint32_t) unbounded; /* Planes, which would lead every search down their branch. */
    TN_ARRAY(tn_box_node) nodes;
    size_t level_starts[TN_TREE_LEVELS];
    int top_level;
} tn_box_tree;

/* A search for the boxes that meet a box. */
typedef struct tn_box_query {
    const tn_box_tree *tree;
    tn_box bounds;
    int level;
    size_t node;
    size_t unbounded_seen;
    unsigned pending[TN_TREE_LEVELS];
} tn_box_query;

/* A search for the boxes that a box meets as it travels, roughly the nearest first. */
typedef struct tn_box_cast {
    const tn_box_tree *tree;
    bool backwards[3];
    tn_float4 leading[3], trailing[3]; /* The box's two sides along each axis. */
    tn_float4 rate[3];                 /* The share of the way for each metre. */
    size_t unbounded_seen;
    int count; /* Zero when there is no more to find. */
    struct tn_cast_entry {
        uint32_t entry;
        int level; /* Of the node, or -1 for a leaf. */
        float share;
    } stack[TN_TREE_LEVELS * TN_TREE_FAN];
} tn_box_cast;

/* False without memory. One that was never built is empty. */
bool tn_box_tree_build(tern_world *world, tn_box_tree *tree);
/* Frees what only changing it needs. */
void tn_box_tree_seal(tern_world *world, tn_box_tree *tree);
void tn_box_tree_release(tern_world *world, tn_box_tree *tree);

/* Replaces one box of a built tree. Those above it grow to fit, and never shrink. */
void tn_box_tree_set(tn_box_tree *tree, size_t index, tn_box box);

void tn_box_tree_search(tn_box_query *query, const tn_box_tree *tree, tn_box bounds);
/* Gives the index of the next box found, in no useful order. */
bool tn_box_tree_next(tn_box_query *query, uint32_t *index);

void tn_box_cast_begin(tn_box_cast *cast, const tn_box_tree *tree, tn_box start, tern_vec3 travel);
/* Gives the next box that is met within a share of the way, from 0 to 1, which may only fall. */
bool tn_box_cast_next(tn_box_cast *cast, float share, uint32_t *index);

static inline const tn_box_node *tn_box_node_at(const tn_box_tree *tree, int level, size_t index)
{
    return &tree->nodes.items[tree->level_starts[level] + index];
}

#endif

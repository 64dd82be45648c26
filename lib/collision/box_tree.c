/* Building and searching the broad phase's tree.
 *
 * A build gives each box a code along a Hilbert curve and radix-sorts by it. Each run of eight
 * boxes then becomes a node, each run of eight nodes a node of the next level, and so on. A
 * node's children follow from its index, so there are no pointers, and a query needs only a mask
 * of unvisited children for each level. Planes have no useful bounds, and are kept in a list. */
#include "collision/box_tree.h"

#include "base/radix.h"

#include <float.h>

enum {
    CELL_BITS = 10, /* Along each axis of the curve, and in each pass of the sort. */
    CELLS = 1 << CELL_BITS,
    FEW_BOXES = 64, /* Not worth sorting. */
};

/* The curve covers this many mean deviations each way, so that an outlier cannot squeeze the rest
 * into one cell. */
#define CURVE_DEVIATIONS 4.0f

static const tn_box empty_box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

static bool is_unbounded(tn_box box)
{
    return !tn_in_range(tern_vec3_subtract(box.high, box.low));
}

/* Twice the middle, or the origin for the bounds of a plane. */
static tern_vec3 place_of(tn_box box)
{
    return is_unbounded(box) ? tern_vec3_make(0, 0, 0) : tern_vec3_add(box.low, box.high);
}

static uint32_t cell_of(float coordinate)
{
    return (uint32_t)tern_clamp(coordinate + CELLS / 2.0f, 0, CELLS - 1);
}

/* Puts two zeros after each bit. */
static uint32_t spread(uint32_t bits)
{
    bits = (bits | bits << 16) & 0x030000ffu;
    bits = (bits | bits << 8) & 0x0300f00fu;
    bits = (bits | bits << 4) & 0x030c30c3u;
    return (bits | bits << 2) & 0x09249249u;
}

/* Turns the bits below `bit` to face the way that the curve enters their cube: mirrors them in x
 * if the coordinate has that bit, or else swaps them with x's. */
static void orient(uint32_t *x, uint32_t *coordinate, int bit)
{
    uint32_t below = (1u << bit) - 1;
    uint32_t mirror = below & -(*coordinate >> bit & 1);
    uint32_t swap = (*x ^ *coordinate) & (below ^ mirror);
    *x ^= mirror ^ swap;
    *coordinate ^= swap;
}

/* A cell's place along a Hilbert curve, by Skilling's method. Unlike a Z-order curve it never
 * jumps, so any run of leaves has tight bounds. */
static uint32_t curve_code(tern_vec3 at)
{
    uint32_t x = cell_of(at.x), y = cell_of(at.y), z = cell_of(at.z);
    for (int bit = CELL_BITS - 1; bit > 0; bit--) {
        orient(&x, &x, bit);
        orient(&x, &y, bit);
        orient(&x, &z, bit);
    }
    uint32_t code = spread(x) << 2 | spread(y) << 1 | spread(z);
    for (int shift = 1; shift < 3 * CELL_BITS; shift *= 2)
        code ^= code >> shift;
    return code;
}

static void assign_codes(tn_box_tree *tree)
{
    const tn_box *boxes = tree->boxes.items;
    size_t count = tree->boxes.count;
    tern_vec3 mean = {0};
    for (size_t i = 0; i < count; i++)
        mean = tern_vec3_add(mean, place_of(boxes[i]));
    mean = tern_vec3_scale(mean, 1 / (float)count);
    float deviations = 1;
    for (size_t i = 0; i < count; i++) {
        tern_vec3 off = tern_vec3_subtract(place_of(boxes[i]), mean);
        deviations += tern_max(fabsf(off.x), tern_max(fabsf(off.y), fabsf(off.z)));
    }
    float scale = CELLS / (2 * CURVE_DEVIATIONS) * (float)count / deviations;
    for (size_t i = 0; i < count; i++) {
        tern_vec3 at = tern_vec3_scale(tern_vec3_subtract(place_of(boxes[i]), mean), scale);
        tree->spare.items[i] = (uint64_t)curve_code(at) << 32 | i;
    }
}

static void order_leaves(tn_box_tree *tree)
{
    size_t count = tree->boxes.count;
    if (count <= FEW_BOXES) {
        for (size_t i = 0; i < count; i++)
            tree->leaves.items[i] = i;
        return;
    }
    assign_codes(tree);
    tn_radix_pass(tree->leaves.items, tree->spare.items, count, 32, CELL_BITS);
    tn_radix_pass(tree->spare.items, tree->leaves.items, count, 32 + CELL_BITS, CELL_BITS);
    tn_radix_pass(tree->leaves.items, tree->spare.items, count, 32 + 2 * CELL_BITS, CELL_BITS);
}

static tn_box child_box(const tn_box_node *node, size_t child)
{
    return (tn_box){{node->low[0][child], node->low[1][child], node->low[2][child]},
                    {node->high[0][child], node->high[1][child], node->high[2][child]}};
}

static void set_child_box(tn_box_node *node, size_t child, tn_box box)
{
    node->low[0][child] = box.low.x;
    node->low[1][child] = box.low.y;
    node->low[2][child] = box.low.z;
    node->high[0][child] = box.high.x;
    node->high[1][child] = box.high.y;
    node->high[2][child] = box.high.z;
}

static tn_box_node *node_at(const tn_box_tree *tree, int level, size_t index)
{
    return &tree->nodes.items[tree->level_starts[level] + index];
}

/* The bounds of one of the things that a level holds: a leaf, or a node of the level below. */
static tn_box entry_box(const tn_box_tree *tree, int level, size_t entry)
{
    if (level == 0) {
        tn_box box = tree->boxes.items[(uint32_t)tree->leaves.items[entry]];
        return is_unbounded(box) ? empty_box : box;
    }
    tn_box all = empty_box;
    for (size_t child = 0; child < TN_TREE_FAN; child++)
        all = tn_box_join(all, child_box(node_at(tree, level - 1, entry), child));
    return all;
}

static void build_levels(tn_box_tree *tree)
{
    size_t entries = tree->boxes.count;
    for (int level = 0;; level++) {
        size_t nodes = entries > TN_TREE_FAN ? (entries + TN_TREE_FAN - 1) / TN_TREE_FAN : 1;
        for (size_t i = 0; i < nodes * TN_TREE_FAN; i++)
            set_child_box(node_at(tree, level, i / TN_TREE_FAN), i % TN_TREE_FAN,
                          i < entries ? entry_box(tree, level, i) : empty_box);
        if (nodes == 1) {
            tree->top_level = level;
            return;
        }
        tree->level_starts[level + 1] = tree->level_starts[level] + nodes;
        entries = nodes;
    }
}

bool tn_box_tree_build(tern_world *world, tn_box_tree *tree)
{
    size_t count = tree->boxes.count;
    if (!TN_RESERVE(world, tree->leaves, count) || !TN_RESERVE(world, tree->spare, count) ||
        !TN_RESERVE(world, tree->places, count) ||
        !TN_RESERVE(world, tree->nodes, count / (TN_TREE_FAN - 1) + TN_TREE_LEVELS))
        return false;
    order_leaves(tree);
    tree->unbounded.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tree->places.items[(uint32_t)tree->leaves.items[i]] = i;
        if (!is_unbounded(tree->boxes.items[i]))
            continue;
        if (!TN_RESERVE(world, tree->unbounded, tree->unbounded.count + 1))
            return false;
        tree->unbounded.items[tree->unbounded.count++] = i;
    }
    build_levels(tree);
    return true;
}

void tn_box_tree_release(tern_world *world, tn_box_tree *tree)
{
    TN_RELEASE(world, tree->boxes);
    TN_RELEASE(world, tree->leaves);
    TN_RELEASE(world, tree->spare);
    TN_RELEASE(world, tree->places);
    TN_RELEASE(world, tree->unbounded);
    TN_RELEASE(world, tree->nodes);
}

void tn_box_tree_grow(tn_box_tree *tree, size_t index, tn_box more)
{
    tree->boxes.items[index] = tn_box_join(tree->boxes.items[index], more);
    size_t entry = tree->places.items[index];
    for (int level = 0; level <= tree->top_level; level++, entry /= TN_TREE_FAN) {
        tn_box_node *node = node_at(tree, level, entry / TN_TREE_FAN);
        size_t child = entry % TN_TREE_FAN;
        set_child_box(node, child, tn_box_join(child_box(node, child), more));
    }
}

/* Narrows the part of a sweep that is spent between `near` and `far` along one axis. */
static void clip_span(float near, float far, float travel, float span[2])
{
    if (travel == 0)
        return;
    span[0] = tern_max(span[0], (travel > 0 ? near : far) / travel);
    span[1] = tern_min(span[1], (travel > 0 ? far : near) / travel);
}

static bool is_on_the_way(const tn_box_query *query, tn_box box)
{
    tern_vec3 near = tern_vec3_subtract(box.low, query->start->high);
    tern_vec3 far = tern_vec3_subtract(box.high, query->start->low);
    float span[2] = {0, 1};
    clip_span(near.x, far.x, query->travel.x, span);
    clip_span(near.y, far.y, query->travel.y, span);
    clip_span(near.z, far.z, query->travel.z, span);
    return span[0] <= span[1];
}

/* A bit for each child of the query's node that it must look at. The first loop has no branches, so
 * that it vectorises. */
static unsigned children_met(const tn_box_query *query)
{
    static const unsigned bits[TN_TREE_FAN] = {1, 2, 4, 8, 16, 32, 64, 128};
    const tn_box_node *node = node_at(query->tree, query->level, query->node);
    tn_box box = query->bounds;
    unsigned met = 0;
    for (int i = 0; i < TN_TREE_FAN; i++) {
        int meets = (node->low[0][i] <= box.high.x) & (node->high[0][i] >= box.low.x) &
                    (node->low[1][i] <= box.high.y) & (node->high[1][i] >= box.low.y) &
                    (node->low[2][i] <= box.high.z) & (node->high[2][i] >= box.low.z);
        met |= bits[i] & (unsigned)-meets;
    }
    for (size_t i = 0; query->start && i < TN_TREE_FAN; i++)
        if ((met & bits[i]) && !is_on_the_way(query, child_box(node, i)))
            met &= ~bits[i];
    return met;
}

static void begin_query(tn_box_query *query, const tn_box_tree *tree)
{
    query->tree = tree;
    query->level = tree->top_level;
    query->node = 0;
    query->unbounded_seen = 0;
    query->pending[query->level] = children_met(query);
}

void tn_box_tree_search(tn_box_query *query, const tn_box_tree *tree, tn_box bounds)
{
    query->bounds = bounds;
    query->start = NULL;
    begin_query(query, tree);
}

void tn_box_tree_search_along(tn_box_query *query, const tn_box_tree *tree, const tn_box *start,
                              tern_vec3 travel)
{
    tn_box end = {tern_vec3_add(start->low, travel), tern_vec3_add(start->high, travel)};
    query->bounds = tn_box_join(*start, end);
    query->start = start;
    query->travel = travel;
    begin_query(query, tree);
}

static bool next_unbounded(tn_box_query *query, uint32_t *index)
{
    tn_box a = query->bounds;
    while (query->unbounded_seen < query->tree->unbounded.count) {
        *index = query->tree->unbounded.items[query->unbounded_seen++];
        tn_box b = query->tree->boxes.items[*index];
        if (a.low.x <= b.high.x && a.high.x >= b.low.x && a.low.y <= b.high.y &&
            a.high.y >= b.low.y && a.low.z <= b.high.z && a.high.z >= b.low.z)
            return true;
    }
    return false;
}

bool tn_box_tree_next(tn_box_query *query, uint32_t *index)
{
    while (query->level <= query->tree->top_level) {
        unsigned pending = query->pending[query->level];
        if (pending == 0) {
            query->level++;
            query->node /= TN_TREE_FAN;
            continue;
        }
        query->pending[query->level] = pending & (pending - 1);
        size_t entry = query->node * TN_TREE_FAN + (size_t)__builtin_ctz(pending);
        if (query->level == 0) {
            *index = (uint32_t)query->tree->leaves.items[entry];
            return true;
        }
        query->level--;
        query->node = entry;
        query->pending[query->level] = children_met(query);
    }
    return next_unbounded(query, index);
}

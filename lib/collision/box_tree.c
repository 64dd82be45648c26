/* Building and changing a tree of boxes.
 *
 * A build gives each box a code along a Hilbert curve and radix-sorts by it. Each run of eight
 * boxes then becomes a node, each run of eight nodes a node of the next level, and so on. A
 * node's children follow from its index, so there are no pointers. Planes have no useful bounds,
 * and are kept in a list. */
#include "collision/box_tree.h"

#include "base/radix.h"

enum {
    CELL_BITS = 10, /* Along each axis of the curve, and in each pass of the sort. */
    CELLS = 1 << CELL_BITS,
    FEW_BOXES = 64, /* Not worth sorting. */
};

#define NO_PLACE UINT32_MAX

/* The curve covers this many mean deviations each way, so that an outlier cannot squeeze the rest
 * into one cell. */
#define CURVE_DEVIATIONS 4.0f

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
    return (tn_box){{node->sides[0][0][child], node->sides[0][1][child], node->sides[0][2][child]},
                    {node->sides[1][0][child], node->sides[1][1][child], node->sides[1][2][child]}};
}

static void set_child_box(tn_box_node *node, size_t child, tn_box box)
{
    node->sides[0][0][child] = box.low.x;
    node->sides[0][1][child] = box.low.y;
    node->sides[0][2][child] = box.low.z;
    node->sides[1][0][child] = box.high.x;
    node->sides[1][1][child] = box.high.y;
    node->sides[1][2][child] = box.high.z;
}

static tn_box_node *node_at(tn_box_tree *tree, int level, size_t index)
{
    return &tree->nodes.items[tree->level_starts[level] + index];
}

/* The bounds of one of the things that a level holds: a leaf, or a node of the level below. */
static tn_box entry_box(const tn_box_tree *tree, int level, size_t entry)
{
    if (level == 0) {
        tn_box box = tree->boxes.items[(uint32_t)tree->leaves.items[entry]];
        return is_unbounded(box) ? TN_EMPTY_BOX : box;
    }
    tn_box all = TN_EMPTY_BOX;
    for (size_t child = 0; child < TN_TREE_FAN; child++)
        all = tn_box_join(all, child_box(tn_box_node_at(tree, level - 1, entry), child));
    return all;
}

static void build_levels(tn_box_tree *tree)
{
    size_t entries = tree->boxes.count;
    for (int level = 0;; level++) {
        size_t nodes = entries > TN_TREE_FAN ? (entries + TN_TREE_FAN - 1) / TN_TREE_FAN : 1;
        for (size_t i = 0; i < nodes * TN_TREE_FAN; i++)
            set_child_box(node_at(tree, level, i / TN_TREE_FAN), i % TN_TREE_FAN,
                          i < entries ? entry_box(tree, level, i) : TN_EMPTY_BOX);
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
        const uint32_t index = (uint32_t)tree->leaves.items[i];
        const bool unbounded = is_unbounded(tree->boxes.items[index]);
        tree->places.items[index] = unbounded ? NO_PLACE : i;
        if (!unbounded)
            continue;
        if (!TN_RESERVE(world, tree->unbounded, tree->unbounded.count + 1))
            return false;
        tree->unbounded.items[tree->unbounded.count++] = index;
    }
    build_levels(tree);
    tree->nodes.count = tree->level_starts[tree->top_level] + 1;
    return true;
}

void tn_box_tree_seal(tern_world *world, tn_box_tree *tree)
{
    if (tree->unbounded.count == 0)
        TN_CLEAR(world, tree->boxes);
    TN_CLEAR(world, tree->spare);
    TN_CLEAR(world, tree->places);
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

void tn_box_tree_set(tn_box_tree *tree, size_t index, tn_box box)
{
    const size_t place = tree->places.items[index];
    tree->boxes.items[index] = box;
    if (place == NO_PLACE)
        return;
    set_child_box(node_at(tree, 0, place / TN_TREE_FAN), place % TN_TREE_FAN, box);
    size_t entry = place / TN_TREE_FAN;
    for (int level = 1; level <= tree->top_level; level++, entry /= TN_TREE_FAN) {
        tn_box_node *node = node_at(tree, level, entry / TN_TREE_FAN);
        size_t child = entry % TN_TREE_FAN;
        set_child_box(node, child, tn_box_join(child_box(node, child), box));
    }
}

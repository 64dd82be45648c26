/* The tree, by slot. No walk recurses, so depth costs no stack. */
#ifndef TN_CORE_TREE_H
#define TN_CORE_TREE_H

#include "core/slot_access.h"

/* A slot's node, to write. Its page must have nodes. */
static inline tn_node *tn_node_edit(tern_world *world, uint32_t slot)
{
    return &tn_slot_page_of(world, slot)->nodes[slot % TN_PAGE_SLOTS];
}

/* Makes a root the last child of `parent`. Both have nodes. It leaves `active` alone. */
void tn_tree_link(tern_world *world, uint32_t slot, uint32_t parent);
void tn_tree_unlink(tern_world *world, uint32_t slot);

/* The slot after `slot` in `root`'s subtree, parents first, or 0. */
uint32_t tn_tree_next(const tern_world *world, uint32_t root, uint32_t slot);
/* The same, passing over the descendants of `slot`. */
uint32_t tn_tree_skip(const tern_world *world, uint32_t root, uint32_t slot);

/* Brings `active` up to date in a subtree whose root was moved, enabled or disabled. */
void tn_tree_refresh(tern_world *world, uint32_t root);

#endif

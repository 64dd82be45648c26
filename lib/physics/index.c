#include "physics/index.h"

#include "physics/shape_cache.h"

enum {
    SPARE_NOTES = 64
};

bool tn_space_reserve(tern_space *space, uint32_t slot_limit, size_t more)
{
    tern_world *world = space->world;
    const size_t most = space->proxies.count + more;
    return TN_RESERVE(world, space->places, slot_limit) &&
           TN_RESERVE(world, space->proxies, most) && TN_RESERVE(world, space->sources, most) &&
           TN_RESERVE(world, space->parents, most) && TN_RESERVE(world, space->entries, most) &&
           TN_RESERVE(world, space->vacant, most) && TN_RESERVE(world, space->recent, most) &&
           TN_RESERVE(world, space->moving, most);
}

void tn_space_note_change(tern_space *space, const tn_proxy *proxy)
{
    if (!space->notes_changes || space->sleeper_count == 0 || space->all_changed)
        return;
    const tern_allocator *allocator = &tern_world_options(space->world)->allocator;
    tn_box *box = space->changed_boxes.count < 4 * space->proxies.count + SPARE_NOTES
                      ? TN_ARRAY_PUSH(allocator, space->changed_boxes)
                      : NULL;
    if (box)
        *box = tn_proxy_bounds(proxy);
    tern_entity *sleeper =
        box && proxy->carrier.asleep ? TN_ARRAY_PUSH(allocator, space->changed_sleepers) : NULL;
    if (sleeper)
        *sleeper = proxy->carrier.entity;
    space->all_changed = !box || (proxy->carrier.asleep && !sleeper);
}

static void take_out(tern_space *space, uint32_t place)
{
    const tn_proxy *proxy = &space->proxies.items[place];
    tn_entry *entry = &space->entries.items[place];
    if (entry->standing == TN_SETTLED) {
        tn_box_tree_set(&space->settled.tree, entry->leaf, TN_EMPTY_BOX);
        space->settled_count--;
    }
    space->trigger_count -= proxy->trigger;
    space->sleeper_count -= proxy->carrier.asleep;
    tn_space_page *page = &space->pages.items[proxy->entity.slot / 64];
    page->triggers &= ~tn_bit(proxy->entity.slot);
    page->sleepers &= ~tn_bit(proxy->entity.slot);
}

uint32_t tn_space_put(tern_space *space, const tn_proxy *proxy)
{
    const uint32_t slot = proxy->entity.slot;
    tn_space_page *page = &space->pages.items[slot / 64];
    if (tn_has_bit(page->held, slot))
        take_out(space, space->places.items[slot]);
    else if (space->vacant.count > 0)
        space->places.items[slot] = space->vacant.items[--space->vacant.count];
    else
        space->places.items[slot] = (uint32_t)space->proxies.count++;
    const uint32_t place = space->places.items[slot];
    space->proxies.items[place] = *proxy;
    space->trigger_count += proxy->trigger;
    space->sleeper_count += proxy->carrier.asleep;
    page->held |= tn_bit(slot);
    page->triggers |= proxy->trigger ? tn_bit(slot) : 0;
    page->sleepers |= proxy->carrier.asleep ? tn_bit(slot) : 0;

    tn_entry *entry = &space->entries.items[place];
    const bool rests = TERN_IS_NULL(proxy->carrier.entity) || proxy->carrier.asleep;
    if (entry->standing != TN_MOVING)
        space->sources.items[place].generation = 0;
    entry->standing = rests ? TN_RECENT : TN_MOVING;
    if (!rests) {
        space->moving.items[space->moving.count++] = place;
    } else if (!entry->listed) {
        entry->listed = true;
        space->recent.items[space->recent.count++] = place;
    }
    return place;
}

void tn_space_remove(tern_space *space, uint32_t slot)
{
    const uint32_t place = tn_place_of_slot(space, slot);
    if (place == TN_NO_PLACE)
        return;
    tn_entry *entry = &space->entries.items[place];
    tn_space_note_change(space, &space->proxies.items[place]);
    take_out(space, place);
    if (entry->shape)
        entry->shape->users--;
    *entry = (tn_entry){.listed = entry->listed};
    space->pages.items[slot / 64].held &= ~tn_bit(slot);
    space->vacant.items[space->vacant.count++] = place;
}

static void drop_stale_recent(tern_space *space)
{
    size_t kept = 0;
    for (size_t i = 0; i < space->recent.count; i++) {
        tn_entry *entry = &space->entries.items[space->recent.items[i]];
        entry->listed = entry->standing == TN_RECENT;
        if (entry->listed)
            space->recent.items[kept++] = space->recent.items[i];
    }
    space->recent.count = kept;
}

static void add_leaf(tern_space *space, tn_proxy_tree *to, uint32_t place)
{
    space->entries.items[place].leaf = (uint32_t)to->places.count;
    to->places.items[to->places.count++] = place;
    to->tree.boxes.count = to->places.count;
}

static bool reserve_leaves(tern_world *world, tn_proxy_tree *tree, size_t count)
{
    tree->places.count = tree->tree.boxes.count = 0;
    return TN_RESERVE(world, tree->places, count) && TN_RESERVE(world, tree->tree.boxes, count);
}

/* Builds the settled tree of all that rest. Without memory they are all left as recent. */
static bool settle(tern_space *space)
{
    tn_proxy_tree *settled = &space->settled;
    space->recent.count = space->settled_count = space->waste = settled->tree.nodes.count = 0;
    settled->tree.unbounded.count = 0;
    for (uint32_t place = 0; place < space->proxies.count; place++) {
        tn_entry *entry = &space->entries.items[place];
        if (entry->standing < TN_RECENT)
            continue;
        entry->standing = TN_RECENT;
        entry->listed = true;
        space->recent.items[space->recent.count++] = place;
    }
    if (!reserve_leaves(space->world, settled, space->recent.count))
        return false;
    for (size_t i = 0; i < space->recent.count; i++) {
        settled->tree.boxes.items[i] =
            tn_proxy_bounds(&space->proxies.items[space->recent.items[i]]);
        add_leaf(space, settled, space->recent.items[i]);
    }
    if (!tn_box_tree_build(space->world, &settled->tree))
        return false;
    for (size_t i = 0; i < space->recent.count; i++)
        space->entries.items[space->recent.items[i]].standing = TN_SETTLED;
    space->settled_count = space->recent.count;
    drop_stale_recent(space);
    return true;
}

/* The settled tree is built again once leaving proxies out of it has cost as much as that would, or
 * most of it is empty. So one static collider that moves on every tick costs little more than its
 * own box. */
bool tn_space_index(tern_space *space)
{
    drop_stale_recent(space);
    space->waste += space->recent.count;
    if ((space->waste > 2 * space->settled_count ||
         space->settled.places.count > 2 * space->settled_count) &&
        !settle(space))
        return false;
    tn_proxy_tree *loose = &space->loose;
    if (!reserve_leaves(space->world, loose, space->moving.count + space->recent.count))
        return false;
    for (size_t i = 0; i < space->moving.count; i++)
        add_leaf(space, loose, space->moving.items[i]);
    for (size_t i = 0; i < space->recent.count; i++) {
        loose->tree.boxes.items[loose->places.count] =
            tn_proxy_bounds(&space->proxies.items[space->recent.items[i]]);
        add_leaf(space, loose, space->recent.items[i]);
    }
    return space->indexed = tn_box_tree_build(space->world, &loose->tree);
}

bool tn_space_update(tern_world *world, tern_space *space)
{
    if (!tn_space_refresh(world, space))
        return false;
    for (size_t i = 0; i < space->moving.count; i++)
        space->loose.tree.boxes.items[i] =
            tn_proxy_bounds(&space->proxies.items[space->moving.items[i]]);
    return tn_space_index(space);
}

void tn_space_release(tern_world *world, void *service)
{
    tern_space *space = service;
    TN_RELEASE(world, space->proxies);
    TN_RELEASE(world, space->sources);
    TN_RELEASE(world, space->parents);
    TN_RELEASE(world, space->entries);
    TN_RELEASE(world, space->vacant);
    TN_RELEASE(world, space->places);
    TN_RELEASE(world, space->pages);
    TN_RELEASE(world, space->moving);
    TN_RELEASE(world, space->recent);
    TN_RELEASE(world, space->changed_boxes);
    TN_RELEASE(world, space->changed_sleepers);
    TN_RELEASE(world, space->loose.places);
    TN_RELEASE(world, space->settled.places);
    tn_box_tree_release(world, &space->loose.tree);
    tn_box_tree_release(world, &space->settled.tree);
}

tn_box tn_space_box(const tern_space *space, uint32_t place)
{
    const tn_entry *entry = &space->entries.items[place];
    const tn_proxy_tree *in = entry->standing == TN_SETTLED ? &space->settled : &space->loose;
    return in->tree.boxes.items[entry->leaf];
}

void tn_space_set_box(tern_space *space, uint32_t place, tn_box box)
{
    const tn_entry *entry = &space->entries.items[place];
    tn_proxy_tree *in = entry->standing == TN_SETTLED ? &space->settled : &space->loose;
    tn_box_tree_set(&in->tree, entry->leaf, box);
    /* A sleeper's box is its own again at the next refresh, even if that follows a restore. */
    if (entry->standing != TN_MOVING)
        space->sources.items[place].generation = 0;
}

void tn_space_grow_box(tern_space *space, uint32_t place, tn_box more)
{
    const tn_box box = tn_space_box(space, place), joined = tn_box_join(box, more);
    if (memcmp(&box, &joined, sizeof box) != 0)
        tn_space_set_box(space, place, joined);
}

tn_space_query *tn_space_search(tn_space_query *query, const tern_space *space, tn_box bounds)
{
    query->space = space;
    query->in = &space->loose;
    tn_box_tree_search(&query->query, &space->loose.tree, bounds);
    return query;
}

bool tn_space_next(tn_space_query *query, uint32_t *place)
{
    uint32_t leaf;
    while (!tn_box_tree_next(&query->query, &leaf)) {
        if (query->in == &query->space->settled)
            return false;
        query->in = &query->space->settled;
        tn_box_tree_search(&query->query, &query->in->tree, query->query.bounds);
    }
    *place = query->in->places.items[leaf];
    return true;
}

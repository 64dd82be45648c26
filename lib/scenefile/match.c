/* Which entities and parts of an edited scene are those that the world has already. */
#include "scenefile/plan.h"

#include <string.h>
#include <tern/entity.h>
#include <tern/tree.h>

/* Files the living children of an old entry's entity by name, in the new plan's memory. */
static bool list_living_children(tn_plan *plan, const tn_entry *parent)
{
    static const char listed[] = "/";
    tern_world *world = plan->world;
    tn_text_reader *reader = &plan->reader;
    if (tn_reader_recall(reader, parent, listed))
        return true;
    bool roots = TERN_IS_NULL(parent->entity);
    tern_entity child = roots ? tern_entity_next(world, TERN_NO_ENTITY)
                              : tern_entity_first_child(world, parent->entity);
    for (; !TERN_IS_NULL(child);
         child = roots ? tern_entity_next(world, child) : tern_entity_next_sibling(world, child)) {
        const char *name = tern_entity_name(world, child);
        if (tern_entity_parent(world, child).slot != parent->entity.slot ||
            tn_reader_recall(reader, parent, name))
            continue;
        tern_entity *kept = tn_reader_copy(reader, &child, sizeof child);
        name = kept ? tn_reader_copy(reader, name, strlen(name)) : NULL;
        if (!name || !tn_reader_remember(reader, parent, name, kept))
            return false;
    }
    return tn_reader_remember(reader, parent, listed, plan);
}

static bool is_still_there(tern_world *world, const tn_entry *entry)
{
    return tn_alive(world, entry->entity) &&
           !strcmp(tern_entity_name(world, entry->entity), entry->name);
}

/* A handle follows an entity that the game has moved. After a load from a save that another run
 * made, only its name can find it. */
static bool locate(tn_plan *plan, tn_entry *entry)
{
    entry->gone = !is_still_there(plan->world, entry);
    if (!entry->gone || entry->parent->gone || entry->ambiguous || !*entry->name)
        return true;
    if (!list_living_children(plan, entry->parent))
        return false;
    const tern_entity *found = tn_reader_recall(&plan->reader, entry->parent, entry->name);
    if (found) {
        entry->entity = *found;
        entry->gone = false;
    }
    return true;
}

static void locate_root(tern_world *world, tn_entry *root)
{
    root->gone = !TERN_IS_NULL(root->entity) && !is_still_there(world, root);
    if (!root->gone || !*root->name)
        return;
    tern_entity found = tern_entity_find(world, TERN_NO_ENTITY, root->name);
    root->gone = TERN_IS_NULL(found);
    root->entity = root->gone ? root->entity : found;
}

static void pair(tn_entry *entry, tn_entry *old)
{
    entry->match = old;
    entry->entity = old->entity;
    entry->gone = old->gone;
    old->match = entry;
    TN_EACH_PART (entry, part) {
        tn_part *match = tn_part_find(old, part->sort, part->name);
        if (match && match->type == part->type && match->priority == part->priority) {
            part->match = match;
            match->match = part;
        }
    }
}

/* Siblings of one name pair up in order, when the first of them is reached. */
static void pair_namesakes(const tn_plan *old, tn_entry *first)
{
    tn_entry *match = tn_entry_child(old, first->parent->match, first->name);
    for (tn_entry *entry = first; entry && match; entry = entry->next_namesake) {
        pair(entry, match);
        match = match->next_namesake;
    }
}

bool tn_plans_match(tn_plan *plan, tn_plan *old)
{
    locate_root(plan->world, &old->root);
    TN_EACH_ENTRY (old, entry) {
        entry->match = NULL;
        TN_EACH_PART (entry, part)
            part->match = NULL;
        if (entry->parent && !locate(plan, entry))
            return false;
    }
    pair(&plan->root, &old->root);
    TN_EACH_ENTRY (plan, entry) {
        if (entry->last_namesake && entry->parent->match)
            pair_namesakes(old, entry);
        if (!entry->match)
            entry->gone = entry->parent->gone;
    }
    return true;
}

/* Finding a scene's entities in a world that does not say which they are: one from a save of 1.0,
 * or from a run that did not watch the scene.
 *
 * It goes by names and parents, and among namesakes by how much each is still as the text says. An
 * entity that is plainly the game's own is passed over. */
#include "core/value.h"
#include "scenefile/align.h"
#include "scenefile/plan.h"

#include <tern/entity.h>
#include <tern/tree.h>

/* The value that an entity has for a part, or NULL. */
static const void *value_on(tern_world *world, tern_entity entity, const tn_part *part)
{
    if (part->sort == TN_DATA)
        return tern_get(world, entity, (const tern_data_def *)part->type);
    for (tn_value_record held = {0}; tn_next_component(world, entity.slot, &held);)
        if (held.type == part->type && !(held.flags & TN_LIFE_DETACHED) &&
            !strcmp(*held.name ? held.name : held.type->name, part->name))
            return held.value;
    return NULL;
}

static size_t likeness(void *world, const void *entry, const void *entity)
{
    size_t count = 0;
    TN_EACH_PART ((const tn_entry *)entry, part) {
        const char *live = value_on(world, *(const tern_entity *)entity, part);
        TERN_EACH_FIELD (part->type, field)
            count += live && part->value &&
                     tn_members_equal(field, live + field->offset,
                                      (const char *)part->value + field->offset);
        count += live != NULL;
    }
    return count;
}

/* The game may have taken some parts off. With no name to go by, that would be too much doubt. */
static void adopt(void *world, void *found_entry, void *found_entity)
{
    tn_entry *entry = found_entry;
    const tern_entity *entity = found_entity;
    size_t present = 0, missing = 0;
    TN_EACH_PART (entry, part)
        ++*(value_on(world, *entity, part) ? &present : &missing);
    if (!missing || (present && *entry->name))
        entry->entity = *entity;
}

/* Candidates are filed under the first entry with their name, by a key that no child's can be. */
static const char candidates_key[] = "/";

static bool offer(tn_plan *plan, const tn_entry *parent, tern_entity entity)
{
    tn_text_reader *memory = &plan->reader;
    const tn_entry *first = tn_entry_child(plan, parent, tern_entity_name(plan->world, entity));
    /* What a pool or a prefab spawned has a kind of its own. */
    if (!first ||
        tn_page_record_of(plan->world, entity.slot / TN_PAGE_SLOTS).kind != TN_KIND_DEFAULT)
        return true;
    tn_things *candidates = tn_reader_recall(memory, first, candidates_key);
    if (!candidates && !((candidates = TN_NEW(memory, tn_things)) &&
                         tn_reader_remember(memory, first, candidates_key, candidates)))
        return false;
    tern_entity *kept = tn_reader_copy(memory, &entity, sizeof entity);
    return kept && tn_things_add(memory, candidates, kept);
}

static bool offer_children(tn_plan *plan, const tn_entry *parent)
{
    tern_world *world = plan->world;
    if (!TERN_IS_NULL(parent->entity)) {
        TERN_EACH_CHILD (world, parent->entity, child)
            if (!offer(plan, parent, child))
                return false;
    } else if (parent == &plan->root) {
        TERN_EACH_ENTITY (world, entity)
            if (TERN_IS_NULL(tern_entity_parent(world, entity)) && !offer(plan, parent, entity))
                return false;
    }
    return true;
}

static bool adopt_namesakes(tn_plan *plan, tn_entry *first)
{
    const tn_things *candidates = tn_reader_recall(&plan->reader, first, candidates_key);
    if (!candidates)
        return true;
    tn_things entries = {0};
    for (tn_entry *entry = first; entry; entry = entry->next_namesake)
        if (!tn_things_add(&plan->reader, &entries, entry))
            return false;
    return tn_align(&plan->reader, entries, *candidates,
                    &(tn_aligner){likeness, adopt, plan->world});
}

bool tn_plan_adopt(tn_plan *plan)
{
    TN_EACH_ENTRY (plan, entry) {
        if (!adopt_namesakes(plan, entry) || !offer_children(plan, entry))
            return false;
        entry->gone = entry->parent && TERN_IS_NULL(entry->entity);
    }
    return true;
}

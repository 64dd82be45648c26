/* Prefabs at run time. They are ordinary entities, so snapshots and saves hold them too. */
#include "base/spelling.h"
#include "scenefile/plan.h"

#include <string.h>
#include <tern/entity.h>
#include <tern/tree.h>

tern_entity tern_prefab_find(tern_world *world, const char *name)
{
    if (!world || !name) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "the name of a prefab is NULL");
        return TERN_NO_ENTITY;
    }
    tn_spelling spelling = {.typed = name};
    uint32_t group_name = tn_name_find(world, TN_PREFAB_GROUP, strlen(TN_PREFAB_GROUP));
    /* Only disabled entities can be groups, and the masks pass over the rest 64 at a time. */
    for (uint32_t page = 0; group_name && page < world->state.slots.page_count; page++) {
        const tn_slot_page *slots = &world->state.slots.pages[page];
        TN_EACH_BIT (slots->disabled & slots->alive, bit) {
            uint32_t slot = page * TN_PAGE_SLOTS + (uint32_t)bit;
            if (tn_name_of(world, slot) != group_name)
                continue;
            TERN_EACH_CHILD (world, tn_entity_at(world, slot), prefab)
                if (!strcmp(tern_entity_name(world, prefab), name))
                    return prefab;
            TERN_EACH_CHILD (world, tn_entity_at(world, slot), prefab)
                tn_spelling_offer(&spelling, tern_entity_name(world, prefab));
        }
    }
    tern_world_fail(world, TERN_ERROR_NOT_FOUND, "there is no prefab \"%.80s\"%s", name,
                    tn_spelling_hint(&spelling));
    return TERN_NO_ENTITY;
}

tern_entity tern_prefab_spawn(tern_world *world, const char *name, tern_entity parent)
{
    tern_entity prefab = tern_prefab_find(world, name);
    if (TERN_IS_NULL(prefab))
        return TERN_NO_ENTITY;
    return tern_spawn_with(world,
                           &(tern_spawn_desc){.parent = parent, .kind = name, .prototype = prefab});
}

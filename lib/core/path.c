/* Finding an entity by its name or its path. */
#include "core/tree.h"
#include <string.h>
#include <tern/entity.h>
#include <tern/tree.h>

enum {
    MOST_PATH_NAMES = 256
};

typedef struct parsed_path {
    uint32_t names[MOST_PATH_NAMES];
    size_t count;
    bool anchored; /* It began with '/'. */
} parsed_path;

/* False if no entity can have this path. */
static bool parse(tern_world *world, const char *text, parsed_path *parsed)
{
    parsed->anchored = *text == '/';
    parsed->count = 0;
    for (text += parsed->anchored; parsed->count < MOST_PATH_NAMES; text++) {
        size_t length = strcspn(text, "/");
        if (!(parsed->names[parsed->count++] = tn_name_find(world, text, length)))
            return false;
        text += length;
        if (!*text)
            return true;
    }
    tern_world_fail(world, TERN_ERROR_LIMIT, "a path may have at most %d names", MOST_PATH_NAMES);
    return false;
}

/* Matches from the last name upwards, so siblings with one name need no backtracking. */
static bool ends_path(const tern_world *world, const parsed_path *wanted, uint32_t root,
                      uint32_t slot)
{
    for (size_t i = wanted->count; i-- > 0; slot = tn_node_of(world, slot)->parent)
        if (slot == root || tn_name_of(world, slot) != wanted->names[i])
            return false;
    return !wanted->anchored || slot == root;
}

tern_entity tern_entity_find(tern_world *world, tern_entity root, const char *path)
{
    parsed_path wanted;
    if (!world || (!TERN_IS_NULL(root) && !tn_require_readable(world, root)))
        return TERN_NO_ENTITY;
    if (!path) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "the path to find is NULL");
        return TERN_NO_ENTITY;
    }
    if (!parse(world, path, &wanted))
        return TERN_NO_ENTITY;

    if (TERN_IS_NULL(root)) {
        TERN_EACH_ENTITY (world, entity)
            if (ends_path(world, &wanted, 0, entity.slot))
                return entity;
        return TERN_NO_ENTITY;
    }
    uint32_t slot = root.slot;
    while (slot && !ends_path(world, &wanted, root.slot, slot))
        slot = tn_tree_next(world, root.slot, slot);
    return tn_entity_at(world, slot);
}

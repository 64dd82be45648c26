/* Finding an entity by its name or its path. */
#include "core/path.h"
#include "base/hash.h"
#include "core/tree.h"
#include <string.h>
#include <tern/entity.h>
#include <tern/tree.h>

enum {
    MOST_PATH_NAMES = 256,
    /* An index costs about as much as this many searches. */
    SEARCHES_BEFORE_INDEX = 16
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

/* The first entity for each path of one length: open addressing, at most half full. */
typedef struct tn_path_table {
    struct tn_path_table *next;
    size_t name_count;
    bool anchored;
    size_t size;
    uint32_t slots[];
} tn_path_table;

static size_t table_bytes(size_t size)
{
    return sizeof(tn_path_table) + size * sizeof(uint32_t);
}

/* The entry for a path, or the empty one where it belongs. */
static uint32_t *entry_for(const tern_world *world, tn_path_table *table, const parsed_path *path)
{
    size_t at =
        (size_t)(tn_hash_bytes(0, path->names, path->count * sizeof *path->names) % table->size);
    while (table->slots[at] && !ends_path(world, path, 0, table->slots[at]))
        at = (at + 1) % table->size;
    return &table->slots[at];
}

/* Fills in the names of a path that ends at `slot`. False if it has no path of that form. */
static bool name_path(const tern_world *world, uint32_t slot, parsed_path *path)
{
    for (size_t i = path->count; i-- > 0; slot = tn_node_of(world, slot)->parent)
        if (!slot || !(path->names[i] = tn_name_of(world, slot)))
            return false;
    return !path->anchored || !slot;
}

static tn_path_table *table_for(tern_world *world, tn_path_index *index, const parsed_path *like)
{
    for (tn_path_table *table = index->tables; table; table = table->next)
        if (table->name_count == like->count && table->anchored == like->anchored)
            return table;
    size_t size = 2 * tern_entity_count(world) + 1;
    tn_path_table *table = tern_allocate(&world->options.allocator, table_bytes(size));
    if (!table)
        return NULL;
    *table = (tn_path_table){index->tables, like->count, like->anchored, size};
    parsed_path path = *like;
    TERN_EACH_ENTITY (world, entity) {
        uint32_t *entry =
            name_path(world, entity.slot, &path) ? entry_for(world, table, &path) : NULL;
        if (entry && !*entry)
            *entry = entity.slot;
    }
    return index->tables = table;
}

tern_entity tn_path_find(tern_world *world, tn_path_index *index, const char *path)
{
    parsed_path wanted;
    bool indexed =
        index && index->searches++ >= SEARCHES_BEFORE_INDEX && parse(world, path, &wanted);
    tn_path_table *table = indexed ? table_for(world, index, &wanted) : NULL;
    tern_entity found =
        table ? tn_entity_in(world, *entry_for(world, table, &wanted)) : TERN_NO_ENTITY;
    return TERN_IS_NULL(found) ? tern_entity_find(world, TERN_NO_ENTITY, path) : found;
}

void tn_path_index_free(tern_world *world, tn_path_index *index)
{
    for (tn_path_table *table; (table = index->tables);) {
        index->tables = table->next;
        tern_free(&world->options.allocator, table, table_bytes(table->size));
    }
}

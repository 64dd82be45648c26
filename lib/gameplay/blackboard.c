#include "base/text.h"
#include <string.h>
#include <tern/blackboard.h>
#include <tern/entity.h>
#include <tern/world.h>

static tern_blackboard_entry *find(const tern_blackboard *board, const char *name)
{
    tern_blackboard_entry *entries = board ? board->entries.items : NULL;
    for (uint32_t i = 0; entries && name && i < board->entries.count; i++)
        if (strncmp(entries[i].name, name, TERN_NAME_SIZE) == 0)
            return &entries[i];
    return NULL;
}

static const tern_blackboard_entry *read_entry(tern_world *world, tern_entity entity,
                                               const char *name, tern_blackboard_kind kind)
{
    const tern_blackboard_entry *entry = find(TERN_GET(world, entity, tern_blackboard), name);
    return entry && entry->kind == kind ? entry : NULL;
}

static bool copy_text(char to[TERN_NAME_SIZE], const char *text)
{
    size_t length = text ? tn_text_length(text, TERN_NAME_SIZE) : TERN_NAME_SIZE;
    if (length < TERN_NAME_SIZE)
        memcpy(to, text, length + 1);
    return length < TERN_NAME_SIZE;
}

static tern_status refuse(tern_world *world, const char *cause)
{
    return tern_world_fail(world, TERN_ERROR_ARGUMENT, "cannot write to the blackboard: %s", cause);
}

static tern_status write_entry(tern_world *world, tern_entity entity, const char *name,
                               tern_blackboard_entry entry)
{
    if (!copy_text(entry.name, name) || entry.name[0] == '\0')
        return refuse(world, "a name must have 1 to 63 bytes");
    if (!isfinite(entry.number) || !tern_vec3_is_finite(entry.vector))
        return refuse(world, "the value is not finite");
    if (!TERN_GET(world, entity, tern_blackboard))
        return TERN_SET(world, entity, tern_blackboard, .entries = {&entry, 1})
                   ? TERN_OK
                   : tern_world_error(world)->status;
    tern_blackboard *board = TERN_EDIT(world, entity, tern_blackboard);
    tern_blackboard_entry *kept = find(board, name);
    if (board && !kept)
        kept = tern_list_push(world, &board->entries, sizeof entry);
    if (!kept)
        return tern_world_error(world)->status;
    *kept = entry;
    return TERN_OK;
}

tern_status tern_blackboard_set_number(tern_world *world, tern_entity entity, const char *name,
                                       double number)
{
    return write_entry(world, entity, name,
                       (tern_blackboard_entry){.kind = TERN_BLACKBOARD_NUMBER, .number = number});
}

tern_status tern_blackboard_set_vector(tern_world *world, tern_entity entity, const char *name,
                                       tern_vec3 vector)
{
    return write_entry(world, entity, name,
                       (tern_blackboard_entry){.kind = TERN_BLACKBOARD_VECTOR, .vector = vector});
}

tern_status tern_blackboard_set_entity(tern_world *world, tern_entity entity, const char *name,
                                       tern_entity other)
{
    return write_entry(world, entity, name,
                       (tern_blackboard_entry){.kind = TERN_BLACKBOARD_ENTITY, .entity = other});
}

tern_status tern_blackboard_set_text(tern_world *world, tern_entity entity, const char *name,
                                     const char *text)
{
    tern_blackboard_entry entry = {.kind = TERN_BLACKBOARD_TEXT};
    if (!copy_text(entry.text, text))
        return refuse(world, "the text is NULL, or has more than 63 bytes");
    return write_entry(world, entity, name, entry);
}

double tern_blackboard_number(tern_world *world, tern_entity entity, const char *name,
                              double fallback)
{
    const tern_blackboard_entry *entry = read_entry(world, entity, name, TERN_BLACKBOARD_NUMBER);
    return entry ? entry->number : fallback;
}

tern_vec3 tern_blackboard_vector(tern_world *world, tern_entity entity, const char *name,
                                 tern_vec3 fallback)
{
    const tern_blackboard_entry *entry = read_entry(world, entity, name, TERN_BLACKBOARD_VECTOR);
    return entry ? entry->vector : fallback;
}

tern_entity tern_blackboard_entity(tern_world *world, tern_entity entity, const char *name)
{
    const tern_blackboard_entry *entry = read_entry(world, entity, name, TERN_BLACKBOARD_ENTITY);
    return entry ? entry->entity : TERN_NO_ENTITY;
}

const char *tern_blackboard_text(tern_world *world, tern_entity entity, const char *name)
{
    const tern_blackboard_entry *entry = read_entry(world, entity, name, TERN_BLACKBOARD_TEXT);
    return entry ? entry->text : NULL;
}

tern_status tern_blackboard_remove(tern_world *world, tern_entity entity, const char *name)
{
    tern_blackboard_entry *entry = find(TERN_GET(world, entity, tern_blackboard), name);
    if (!tern_entity_alive(world, entity))
        return tern_world_error(world)->status;
    if (!entry)
        return tern_world_fail(world, TERN_ERROR_NOT_FOUND,
                               "the blackboard has no value named \"%s\"", name ? name : "");
    tern_blackboard *board = TERN_EDIT(world, entity, tern_blackboard);
    if (!board)
        return tern_world_error(world)->status;
    const tern_blackboard_entry *last =
        (tern_blackboard_entry *)board->entries.items + --board->entries.count;
    memmove(entry, entry + 1, (size_t)(last - entry) * sizeof *entry);
    return TERN_OK;
}

static const tern_type entry_type = TERN_LAYOUT(
    tern_blackboard_entry, "blackboard_entry", TERN_FIELD(tern_blackboard_entry, name),
    TERN_FIELD(tern_blackboard_entry, kind,
               .names = TERN_NAMES("number", "vector", "entity", "text")),
    TERN_FIELD(tern_blackboard_entry, number), TERN_FIELD(tern_blackboard_entry, vector),
    TERN_FIELD(tern_blackboard_entry, entity), TERN_FIELD(tern_blackboard_entry, text));

const tern_data_def tern_blackboard_def = {
    TERN_TYPE(tern_blackboard, "blackboard", TERN_LIST(tern_blackboard, entries, &entry_type)),
};

#include "yaml/reference.h"

#include "base/spelling.h"
#include "core/component.h"

#include <string.h>
#include <tern/entity.h>

static tn_referent target_of_datum(tern_world *world, const tern_field *field, tern_data data)
{
    if (!tern_data_alive(world, data))
        return (tn_referent){0};
    const tern_data_def *def = tern_data_describe(world, data).def;
    tn_referent target = {tn_entity_at(world, data.slot), field->type ? NULL : def->type.name};
    bool at_home = tn_slot_alive(world, data.slot) &&
                   tern_data_equal(tern_data_find(world, target.entity, def), data);
    if (!at_home && !tern_data_holders(world, data, &target.entity, 1))
        target.entity = TERN_NO_ENTITY;
    return target;
}

tn_referent tn_referent_of(tern_world *world, const tern_field *field, const void *handle)
{
    if (field->kind == TERN_FIELD_DATA)
        return target_of_datum(world, field, *(const tern_data *)handle);
    if (field->kind == TERN_FIELD_ENTITY && tn_alive(world, *(const tern_entity *)handle))
        return (tn_referent){*(const tern_entity *)handle, NULL};
    if (field->kind != TERN_FIELD_COMPONENT)
        return (tn_referent){0};
    const tern_component *component = handle;
    const tn_column *lane = tn_component_lane(world, *component);
    if (!lane)
        return (tn_referent){0};
    return (tn_referent){tn_entity_at(world, component->slot),
                         tn_component_name(world, lane, component->slot)};
}

bool tn_reference_split(tn_text_reader *reader, const tern_field *field, const char *text,
                        const char **path, const char **member)
{
    *path = text;
    *member = NULL;
    if (field->kind == TERN_FIELD_ENTITY || (field->kind == TERN_FIELD_DATA && field->type))
        return true;
    const char *slash = strrchr(text, '/');
    *member = slash ? slash + 1 : text;
    *path = slash ? tn_reader_copy(reader, text, (size_t)(slash - text)) : ".";
    return *path;
}

static bool find_component(tn_text_reader *reader, tern_world *world, const tn_yaml *node,
                           tn_referent target, tern_component *component)
{
    *component = tern_component_named(world, target.entity, target.member);
    if (!TERN_IS_NULL(*component))
        return true;
    tn_spelling spelling = {.typed = target.member};
    uint32_t slot = target.entity.slot;
    for (tn_column *lane = tn_first_component(world, slot); lane;
         lane = tn_next_column(world, lane, slot))
        if (tn_component_live(lane, slot))
            tn_spelling_offer(&spelling, tn_component_name(world, lane, slot));
    return tn_yaml_fail(reader, node, "\"%s\" has no component \"%.80s\"%s",
                        tern_entity_name(world, target.entity), target.member,
                        tn_spelling_hint(&spelling));
}

static bool find_datum(tn_text_reader *reader, tern_world *world, const tn_yaml *node,
                       tern_entity entity, const char *type_name, tern_data *data)
{
    const void *def = tn_catalog_find(tn_catalog_of(world, TN_DATA), type_name);
    *data = def ? tern_data_find(world, entity, def) : (tern_data){0};
    return !TERN_IS_NULL(*data) || tn_yaml_fail(reader, node, "\"%s\" has no datum \"%.80s\"",
                                                tern_entity_name(world, entity), type_name);
}

bool tn_referent_handle(tn_text_reader *reader, tern_world *world, const tern_field *field,
                        const tn_yaml *node, tn_referent target, void *handle)
{
    if (field->kind == TERN_FIELD_COMPONENT)
        return find_component(reader, world, node, target, handle);
    if (field->kind == TERN_FIELD_DATA)
        return find_datum(reader, world, node, target.entity,
                          field->type ? field->type->name : target.member, handle);
    *(tern_entity *)handle = target.entity;
    return true;
}

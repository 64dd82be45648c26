/* An object's custom properties, as fields of its entity's data and components. */
#include "base/text.h"
#include "core/value.h"
#include "os/os.h"
#include "tile/map.h"

#include <tern/field_text.h>
#include <tern/reflect.h>

/* A datum or a component. */
typedef struct holder {
    const char *name;
    const tern_type *type;
    const tern_data_def *data; /* NULL for a component. */
    void *value;
} holder;

typedef TN_ARRAY(holder) holders;

/* A field, which may be within structs. */
typedef struct destination {
    holder in;
    const tern_field *field;
    size_t offset; /* Of the struct that has it. */
} destination;

bool tn_set_own(tern_world *world, tern_entity entity, const tern_data_def *def, const void *value)
{
    const tern_data held = tern_data_find(world, entity, def);
    if (TERN_IS_NULL(held) || held.slot == entity.slot)
        return tern_set_exact(world, entity, def, value);
    const tern_data own = tern_data_create_exact(world, def, value);
    if (TERN_IS_NULL(own))
        return false;
    const bool shared = !tern_share(world, entity, own);
    tern_data_release(world, own);
    return shared;
}

static bool list_holders(tern_world *world, tern_entity entity, holders *all)
{
    TN_ARRAY(tern_data_info) data = {.count = tern_entity_data(world, entity, NULL, 0)};
    tern_component_info components[TERN_MAX_COMPONENTS];
    const size_t count = tern_entity_components(world, entity, components, TERN_MAX_COMPONENTS);
    const bool room =
        TN_RESERVE(world, data, data.count) && TN_RESERVE(world, *all, data.count + count);
    if (room)
        tern_entity_data(world, entity, data.items, data.count);
    for (size_t i = 0; room && i < data.count; i++) {
        const tern_data_def *def = data.items[i].def;
        all->items[all->count++] = (holder){def->type.name, &def->type, def, data.items[i].value};
    }
    for (size_t i = 0; room && i < count; i++)
        all->items[all->count++] =
            (holder){components[i].name, &components[i].def->type, NULL, components[i].state};
    TN_RELEASE(world, data);
    return room;
}

/* What follows `name` and a dot at the start of `path`, or NULL. */
static const char *after(const char *path, const char *name)
{
    const size_t length = strlen(name);
    return !strncmp(path, name, length) && path[length] == '.' ? path + length + 1 : NULL;
}

static bool descend(const tern_type *type, const char *path, destination *to)
{
    TERN_EACH_FIELD (type, field) {
        const char *rest = after(path, field->name);
        if (!strcmp(field->name, path)) {
            to->field = field;
            return true;
        }
        if (rest && field->kind == TERN_FIELD_STRUCT && field->count == 1) {
            to->offset += field->offset;
            return descend(field->type, rest, to);
        }
    }
    return false;
}

/* Gives up to two of the fields that a name could mean. A map's own component must be named. */
static size_t search(const holders *all, const char *name, destination found[2])
{
    size_t count = 0;
    for (size_t i = 0; i < all->count && count < 2; i++) {
        const holder *each = &all->items[i];
        const char *rest = after(name, each->name);
        found[count] = (destination){*each};
        if (rest || each->type != &tern_map_object_def.type)
            count += descend(each->type, rest ? rest : name, &found[count]);
    }
    return count;
}

static void report_unknown(tern_world *world, const holders *all, const char *name)
{
    const char *dot = strchr(name, '.');
    char head[TERN_NAME_SIZE];
    (void)snprintf(head, sizeof head, "%.*s", (int)strcspn(name, "."), name);
    tn_spelling spelling = {.typed = head};
    for (size_t i = 0; i < all->count; i++) {
        const holder *each = &all->items[i];
        const char *rest = after(name, each->name);
        if (rest)
            spelling = (tn_spelling){.typed = rest};
        else if (dot)
            tn_spelling_offer(&spelling, each->name);
        TERN_EACH_FIELD (each->type, field)
            if (rest || (!dot && each->type != &tern_map_object_def.type))
                tn_spelling_offer(&spelling, field->name);
        if (rest) {
            tern_world_fail(world, TERN_ERROR_NOT_FOUND, "%s has no field \"%.80s\"%s", each->name,
                            rest, tn_spelling_hint(&spelling));
            return;
        }
    }
    tern_world_fail(world, TERN_ERROR_NOT_FOUND, "the entity has no %s \"%s\"%s",
                    dot ? "datum or component" : "field", head, tn_spelling_hint(&spelling));
}

/* A file is named as the map is, so that it is found in the same way. */
static bool write_text(const tn_map *map, const tern_field *field, char *member,
                       const tern_map_property *property)
{
    const bool beside = property->kind == TERN_PROPERTY_FILE && property->text[0] &&
                        !tn_path_is_absolute(property->text);
    tn_text text = tn_text_into(memset(member, 0, field->size), field->size);
    tn_text_add(&text, "%.*s%s", beside ? (int)tn_folder_length(map->state->file) : 0,
                map->state->file, property->text);
    return text.length < text.capacity ||
           !tern_world_fail(map->world, TERN_ERROR_LIMIT, "it is longer than %zu bytes",
                            field->size - 1);
}

static bool write_field(const tn_map *map, const tern_field *field, char *owner,
                        const tern_map_property *property, tern_entity target)
{
    tern_error error;
    if (property->kind == TERN_PROPERTY_OBJECT && field->kind == TERN_FIELD_ENTITY &&
        field->count == 1) {
        memcpy(owner + field->offset, &target, sizeof target);
        return true;
    }
    if (property->kind == TERN_PROPERTY_OBJECT)
        return !tern_world_fail(map->world, TERN_ERROR_FORMAT,
                                "it names an object, and the field does not hold an entity");
    if (field->kind == TERN_FIELD_TEXT && field->count == 1)
        return write_text(map, field, owner + field->offset, property);
    return !property->text[0] ||
           !tern_field_parse(map->world, field, owner, property->text, &error) ||
           !tern_world_fail(map->world, error.status, "%s", error.message);
}

static bool store(const tn_map *map, tern_entity entity, const destination *to,
                  const tern_map_property *property, tern_entity target)
{
    tern_world *world = map->world;
    const tern_type *type = to->in.type;
    char *draft = tn_world_allocate(world, type->size);
    if (!draft)
        return false;
    memcpy(draft, to->in.value, type->size);
    bool good = write_field(map, to->field, draft + to->offset, property, target);
    if (good && to->in.data)
        good = tn_set_own(world, entity, to->in.data, draft);
    else if (good && (good = !tn_value_check(world, type, draft)))
        memcpy(to->in.value, draft, type->size);
    tern_free(&tern_world_options(world)->allocator, draft, type->size);
    return good;
}

bool tn_map_apply_property(const tn_map *map, tern_entity entity, const tern_map_property *property,
                           tern_entity target, bool optional)
{
    tern_world *world = map->world;
    holders all = {0};
    destination found[2];
    if (!list_holders(world, entity, &all))
        return false;
    const size_t count = search(&all, property->name, found);
    if (count == 2)
        tern_world_fail(world, TERN_ERROR_DUPLICATE,
                        "both %s and %s have that field; write \"%s.%s\" or \"%s.%s\"",
                        found[0].in.name, found[1].in.name, found[0].in.name, property->name,
                        found[1].in.name, property->name);
    else if (!count && !optional)
        report_unknown(world, &all, property->name);
    TN_RELEASE(world, all);
    return count == 1 ? store(map, entity, found, property, target) : !count && optional;
}

#include "sequence/field_path.h"

#include "base/spelling.h"
#include "core/component.h"

/* Whether a path begins with a name. If so, moves past that and its dot. */
static bool take_name(const char **rest, const char *name)
{
    const char *at = *rest;
    while (*name && *at == *name)
        at++, name++;
    if (*name || (*at && (*at != '.' || !at[1])))
        return false;
    *rest = at + (*at == '.');
    return true;
}

typedef struct name_text {
    char text[TERN_NAME_SIZE];
} name_text;

static name_text first_name(const char *rest)
{
    name_text name = {0};
    const size_t length = strcspn(rest, ".");
    memcpy(name.text, rest, length < sizeof name.text ? length : sizeof name.text - 1);
    return name;
}

static bool fail_type(tern_world *world, const char *text, tern_error *error)
{
    const name_text name = first_name(text);
    tn_spelling spelling = {.typed = name.text};
    for (tn_sort_of_type sort = TN_DATA; sort <= TN_COMPONENT; sort++)
        for (const tern_type *const *type = tn_catalog_of(world, sort); *type; type++)
            tn_spelling_offer(&spelling, (*type)->name);
    if (spelling.nearest && spelling.distance > 0)
        return !tern_error_set(error, TERN_ERROR_NOT_FOUND, "unknown type \"%s\"%s", name.text,
                               tn_spelling_hint(&spelling));
    return !tern_error_set(error, TERN_ERROR_NOT_FOUND,
                           "expected a type and its field, such as matrix.position, not \"%.80s\"",
                           text);
}

static bool fail_field(const tern_type *type, const char *rest, tern_error *error)
{
    const name_text name = first_name(rest);
    tn_spelling spelling = {.typed = name.text};
    TERN_EACH_FIELD (type, field)
        if (!field->transient)
            tn_spelling_offer(&spelling, field->name);
    if (!*rest)
        return !tern_error_set(error, TERN_ERROR_NOT_FOUND, "name a field of %s, after a dot%s",
                               type->name, tn_spelling_hint(&spelling));
    return !tern_error_set(error, TERN_ERROR_NOT_FOUND, "%s has no field \"%.80s\"%s", type->name,
                           spelling.nearest && !spelling.distance ? rest : name.text,
                           tn_spelling_hint(&spelling));
}

/* An old save may use a field's former name. */
static const tern_field *take_field(const tern_type *type, const char **rest)
{
    TERN_EACH_FIELD (type, field)
        if (!field->transient && take_name(rest, field->name))
            return field;
    TERN_EACH_FIELD (type, field)
        if (field->formerly && take_name(rest, field->formerly))
            return field;
    return NULL;
}

const tern_field *tn_field_named(const tern_type *type, const char *name)
{
    const tern_field *current = tern_type_field(type, name);
    TERN_EACH_FIELD (type, field)
        if (!current && field->formerly && !strcmp(field->formerly, name))
            return field;
    return current;
}

const char *tn_part_letters(const tern_field *field)
{
    if (field->count > 1)
        return "";
    if (field->kind == TERN_FIELD_COLOR)
        return "rgba";
    return field->kind == TERN_FIELD_VEC3 ? "xyz" : field->kind == TERN_FIELD_VEC2 ? "xy" : "";
}

static bool parse_parts(const char *rest, tn_field_path *path, tern_error *error)
{
    const tern_field *field = path->field;
    path->has_parts = *rest;
    if (!*rest) {
        for (; field->count == 1 && path->part_count < tn_kind_floats(field->kind);
             path->part_count++)
            path->parts[path->part_count] = path->part_count;
        return true;
    }
    const char *letters = tn_part_letters(field), *later = letters;
    for (const char *letter = rest; *letter; letter++) {
        if (!(later = strchr(later, *letter)))
            return !tern_error_set(error, TERN_ERROR_NOT_FOUND, "%s.%s has no part \"%.80s\"%s%s",
                                   path->type->name, field->name, rest,
                                   *letters ? "; its parts are, in order, " : "", letters);
        path->parts[path->part_count++] = (uint8_t)(later++ - letters);
    }
    return true;
}

/* Parses what follows the name of `path->type`. */
static bool parse_field(const char *rest, tn_field_path *path, tern_error *error)
{
    const tern_type *holder = path->type;
    do {
        if (!(path->field = take_field(holder, &rest)))
            return fail_field(holder, rest, error);
        path->offset += path->field->offset;
        holder = path->field->type;
    } while (*rest && path->field->kind == TERN_FIELD_STRUCT && path->field->count == 1);
    return parse_parts(rest, path, error);
}

bool tn_field_path_parse(tern_world *world, const char *text, tn_field_path *path,
                         tern_error *error)
{
    for (tn_sort_of_type sort = TN_DATA; sort <= TN_COMPONENT; sort++)
        for (const tern_type *const *type = tn_catalog_of(world, sort); *type; type++)
            if (take_name(&text, (*type)->name)) {
                *path = (tn_field_path){*type, sort};
                return parse_field(text, path, error);
            }
    return fail_type(world, text, error);
}

/* A tween does this in each tick, so it searches the entity's few types and not the world's. */
bool tn_field_path_find(tern_world *world, tern_entity entity, const char *text,
                        tn_field_path *path, tern_error *error)
{
    const uint32_t slot = entity.slot;
    const char *rest = text;
    for (const tn_column *column = tn_first_data(world, slot); column;
         column = tn_next_column(world, column, slot), rest = text) {
        char *value = take_name(&rest, column->layout.type->name)
                          ? tern_edit(world, entity, column->data_def)
                          : NULL;
        if (value) {
            *path = (tn_field_path){column->layout.type, TN_DATA, .value = value};
            return parse_field(rest, path, error);
        }
    }
    for (const tn_column *lane = tn_first_component(world, slot); lane;
         lane = tn_next_column(world, lane, slot))
        if (tn_component_live(lane, slot) && take_name(&rest, lane->layout.type->name)) {
            *path =
                (tn_field_path){lane->layout.type, TN_COMPONENT, .value = tn_value_of(lane, slot),
                                .component = tn_component_handle(lane, slot)};
            return parse_field(rest, path, error);
        }
    return tn_field_path_parse(world, text, path, error) &&
           !tern_error_set(error, TERN_ERROR_NOT_FOUND, "%s has no %s",
                           tn_label_of(world, slot).text, path->type->name);
}

tern_status tn_field_path_unshare(tern_world *world, tern_entity entity, tn_field_path *path)
{
    const tern_data_def *def = (const tern_data_def *)path->type;
    if (path->sort != TN_DATA || !def->shared)
        return TERN_OK;
    const tern_data borrowed = tern_data_find(world, entity, def);
    const tn_cell *hold = tn_cell_of(tn_column_for(world, def), entity.slot);
    const size_t own_references = (size_t)hold->users + (hold->added != TN_NOT_ADDED);
    if (borrowed.slot == entity.slot || tern_data_references(world, borrowed) == own_references)
        return TERN_OK;
    const tern_data own = tern_data_create_exact(world, def, path->value);
    if (TERN_IS_NULL(own))
        return tern_world_error(world)->status;
    const tern_status status = tern_share(world, entity, own);
    (void)tern_data_release(world, own);
    path->value = tern_edit(world, entity, def);
    return status;
}

tern_field tn_field_path_field(const tn_field_path *path)
{
    static const tern_field_kind kinds[TN_MOST_PARTS] = {TERN_FIELD_FLOAT, TERN_FIELD_VEC2,
                                                         TERN_FIELD_VEC3, TERN_FIELD_COLOR};
    tern_field field = *path->field;
    field.offset = 0;
    if (path->has_parts) {
        field.kind = kinds[path->part_count - 1];
        field.size = path->part_count * sizeof(float);
    }
    return field;
}

static bool is_double(const tern_field *field)
{
    return field->kind == TERN_FIELD_FLOAT && field->size == sizeof(double);
}

void tn_field_path_read(const tn_field_path *path, float *parts)
{
    const void *member = path->value + path->offset;
    for (size_t i = 0; i < path->part_count; i++)
        parts[i] = is_double(path->field) ? (float)*(const double *)member
                                          : ((const float *)member)[path->parts[i]];
}

void tn_field_path_write(const tn_field_path *path, const float *parts)
{
    void *member = path->value + path->offset;
    if (is_double(path->field))
        *(double *)member = (double)parts[0];
    else
        for (size_t i = 0; i < path->part_count; i++)
            ((float *)member)[path->parts[i]] = parts[i];
}

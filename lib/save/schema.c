/* Reading a save's field tables, and matching them to the game's. */
#include "save/load.h"

#include <string.h>
#include <tern/input.h>
#include <tern/pool.h>

/* Pools and input bring types that a game never names, so it need not register them. */
static const tern_type *find_type(const tern_world *world, tn_sort_of_type sort, const char *name)
{
    const tn_saved_type built_in[] = {
        {TN_DATA, &tern_pool_def.type},
        {TN_DATA, &tern_controller_def.type},
        {TN_MESSAGE, &tern_controls_def.type},
        {TN_SYSTEM, &tern_input_system_def.type},
    };
    const tern_type *type = tn_catalog_find(tn_catalog_of(world, sort), name);
    for (size_t i = 0; !type && i < TERN_COUNT(built_in); i++)
        if (built_in[i].sort == sort && strcmp(built_in[i].type->name, name) == 0)
            type = built_in[i].type;
    return type;
}

/* Reads a table, in which `level` structs are already open, onto the end of the schema's fields. */
static tern_status read_fields(tern_world *world, tn_reader *in, tn_schema *schema, int level)
{
    for (uint32_t left = tn_read_count(in); left && !in->failed; left--) {
        uint32_t at = (uint32_t)schema->fields.count++;
        if (!TN_RESERVE(world, schema->fields, at + 1))
            return TERN_ERROR_MEMORY;
        tn_saved_field *saved = memset(&schema->fields.items[at], 0, sizeof *saved);
        tn_read_name(in, saved->name, sizeof saved->name);
        saved->kind = (tern_field_kind)tn_read_number(in, TERN_FIELD_LIST);
        saved->is_double = tn_read_number(in, saved->kind == TERN_FIELD_FLOAT);
        saved->count = (uint32_t)tn_read_number(in, TERN_MAX_VALUE_SIZE);
        bool nests = saved->kind == TERN_FIELD_STRUCT || saved->kind == TERN_FIELD_LIST;
        if (saved->kind < TERN_FIELD_BOOL || !saved->count || (nests && level == TERN_MAX_NESTING))
            in->failed = true;
        else if (nests && read_fields(world, in, schema, level + 1))
            return TERN_ERROR_MEMORY;
        schema->fields.items[at].inner = schema->fields.count - at - 1;
    }
    return TERN_OK;
}

static tn_saved_field *find_field(tn_schema *schema, uint32_t first, uint32_t end, const char *name)
{
    for (uint32_t at = first; name && at < end; at += 1 + schema->fields.items[at].inner)
        if (!schema->fields.items[at].field && strcmp(schema->fields.items[at].name, name) == 0)
            return &schema->fields.items[at];
    return NULL;
}

static bool is_whole_number(tern_field_kind kind)
{
    return kind == TERN_FIELD_BOOL || kind == TERN_FIELD_INT || kind == TERN_FIELD_UINT;
}

/* Gives each of a type's fields the saved one with its name, or else with its former name, unless
 * that is the name of another field now. */
static tern_status match_fields(tn_schema *schema, uint32_t first, uint32_t end,
                                const tern_type *type, tern_error *error)
{
    TERN_EACH_FIELD (type, field) {
        tn_saved_field *saved = find_field(schema, first, end, field->name);
        if (!saved && field->formerly && !tern_type_field(type, field->formerly))
            saved = find_field(schema, first, end, field->formerly);
        if (!saved || field->transient)
            continue;
        if (saved->kind != field->kind &&
            !(is_whole_number(saved->kind) && is_whole_number(field->kind)))
            return tern_error_set(error, TERN_ERROR_VERSION,
                                  "the field %s of \"%s\" holds another kind of value than it did",
                                  field->name, type->name);
        saved->field = field;
        uint32_t inner = (uint32_t)(saved - schema->fields.items) + 1;
        if (saved->inner && match_fields(schema, inner, inner + saved->inner, field->type, error))
            return error->status;
    }
    return TERN_OK;
}

static tern_status read_type(tern_world *world, tn_reader *in, tn_schema *schema,
                             tn_saved_type *saved, tern_error *error)
{
    char name[TERN_NAME_SIZE];
    saved->sort = (tn_sort_of_type)tn_read_number(in, TN_SORTS - 1);
    tn_read_name(in, name, sizeof name);
    saved->trailer = (tn_trailer)tn_read_number(in, TN_CONTENT_NUMBER);
    saved->first_field = schema->fields.count;
    if (read_fields(world, in, schema, 0))
        return tern_error_set(error, TERN_ERROR_MEMORY, "out of memory");
    saved->end_field = schema->fields.count;
    if (in->failed)
        return TERN_ERROR_FORMAT;

    saved->type = find_type(world, saved->sort, name);
    if (!saved->type)
        return tern_error_set(error, TERN_ERROR_NOT_FOUND,
                              "it uses the %s type \"%s\", which is not registered",
                              tn_sort_noun(saved->sort), name);
    return match_fields(schema, saved->first_field, saved->end_field, saved->type, error);
}

tern_status tn_schema_read(tern_world *world, tn_reader *in, tn_schema *schema, tern_error *error)
{
    schema->types.count = tn_read_count(in);
    if (!TN_RESERVE(world, schema->types, schema->types.count))
        return tern_error_set(error, TERN_ERROR_MEMORY, "out of memory");
    tern_status status = TERN_OK;
    for (uint32_t i = 0; i < schema->types.count && !status; i++)
        status = read_type(world, in, schema, &schema->types.items[i], error);
    return status;
}

void tn_schema_free(tern_world *world, tn_schema *schema)
{
    TN_RELEASE(world, schema->types);
    TN_RELEASE(world, schema->fields);
}

#include "yaml/field_text.h"
#include "core/slot_access.h"
#include "yaml/reference.h"
#include "yaml/value_read.h"
#include "yaml/value_write.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tern/entity.h>
#include <tern/field_text.h>
#include <tern/tree.h>

enum {
    PATH_SIZE = 512
};

typedef struct formatting {
    tern_world *world;
    tn_path_index *paths;
} formatting;

/* The shortest end of an entity's path that finds it, or else its slot, as "#12". */
static void describe_entity(const formatting *in, tern_entity entity, char path[PATH_SIZE])
{
    tern_world *world = in->world;
    char longer[PATH_SIZE];
    path[0] = '\0';
    for (tern_entity at = entity; !TERN_IS_NULL(at); at = tern_entity_parent(world, at)) {
        const char *name = tern_entity_name(world, at);
        if (!*name ||
            snprintf(longer, PATH_SIZE, "%s%s%s", name, *path ? "/" : "", path) >= PATH_SIZE)
            break;
        memcpy(path, longer, PATH_SIZE);
        if (tern_entity_equal(tn_path_find(world, in->paths, path), entity))
            return;
    }
    snprintf(path, PATH_SIZE, "#%u", entity.slot);
}

static void write_handle(tn_yaml_writer *writer, const tern_field *field, const void *handle)
{
    const formatting *in = writer->user;
    tern_world *world = in->world;
    tn_referent target = world ? tn_referent_of(world, field, handle) : (tn_referent){0};
    if (TERN_IS_NULL(target.entity)) {
        tern_entity any_kind;
        memcpy(&any_kind, handle, sizeof any_kind);
        bool gone =
            world && field->kind != TERN_FIELD_TIMER && !target.member &&
            !(field->kind == TERN_FIELD_DATA && tern_data_alive(world, *(const tern_data *)handle));
        tn_text_add(&writer->text, "#%u%s", any_kind.slot, gone ? " (gone)" : "");
        return;
    }
    char path[PATH_SIZE], text[PATH_SIZE + TERN_NAME_SIZE];
    describe_entity(in, target.entity, path);
    snprintf(text, sizeof text, "%s%s%s", path, target.member ? "/" : "",
             target.member ? target.member : "");
    tn_write_text(writer, text, sizeof text);
}

size_t tn_field_format(tern_world *world, tn_path_index *paths, const tern_field *field,
                       const void *value, tn_text text)
{
    tn_yaml_writer writer = {text, write_handle, &(formatting){world, paths}};
    if (field && value)
        tn_write_field(&writer, field, (const char *)value + field->offset, NULL);
    return writer.text.length;
}

size_t tern_field_format(tern_world *world, const tern_field *field, const void *value, char *text,
                         size_t capacity)
{
    return tn_field_format(world, NULL, field, value, tn_text_into(text, capacity));
}

typedef struct editing {
    tn_text_reader reader;
    tern_world *world;
} editing;

static tern_entity find_entity(tern_world *world, const char *path)
{
    tern_entity entity = tern_entity_find(world, TERN_NO_ENTITY, path);
    if (!TERN_IS_NULL(entity) || *path != '#')
        return entity;
    char *end;
    unsigned long slot = strtoul(path + 1, &end, 10);
    bool alive = !*end && slot <= UINT32_MAX && tn_slot_alive(world, (uint32_t)slot);
    return alive ? tn_entity_at(world, (uint32_t)slot) : TERN_NO_ENTITY;
}

static bool read_handle(void *user, const tern_field *field, const tn_yaml *name, void *handle)
{
    editing *edit = user;
    const char *path;
    tn_referent target;
    if (!tn_reference_split(&edit->reader, field, name->text, &path, &target.member))
        return false;
    target.entity = find_entity(edit->world, path);
    if (TERN_IS_NULL(target.entity))
        return tn_yaml_fail(&edit->reader, name, "there is no entity \"%.80s\"", path);
    return tn_referent_handle(&edit->reader, edit->world, field, name, target, handle);
}

static bool has_parts(const tern_field *field)
{
    return field->count > 1 || (field->kind >= TERN_FIELD_VEC2 && field->kind <= TERN_FIELD_COLOR);
}

/* In a text box, a lone value needs no quotes, and a vector no brackets. */
static const tn_yaml *parse_typed(tn_text_reader *reader, const tern_field *field, const char *text)
{
    bool is_text = field->kind == TERN_FIELD_TEXT && field->count == 1;
    text += is_text ? 0 : strspn(text, " ");
    size_t length = strlen(text);
    while (!is_text && length && text[length - 1] == ' ')
        length--;
    tn_source source = {0};
    if (*text && strchr(is_text ? "\"" : "\"'[{", *text))
        return tn_source_copy(reader, &source, text, length) ? tn_yaml_parse(reader, &source)
                                                             : NULL;
    if (has_parts(field) && strchr(text, ',') && !strchr(text, '(')) {
        if (!(source.text = tn_reader_allocate(reader, length + sizeof "[]")))
            return NULL;
        source.size =
            (size_t)snprintf(source.text, length + sizeof "[]", "[%.*s]", (int)length, text);
        return tn_yaml_parse(reader, &source);
    }
    tn_yaml *node = TN_NEW(reader, tn_yaml);
    if (!node || !(node->text = tn_reader_copy(reader, text, length)))
        return NULL;
    node->kind = !is_text && !strcmp(node->text, "null") ? TN_NULL : TN_SCALAR;
    return node;
}

tern_status tern_field_parse(tern_world *world, const tern_field *field, void *value,
                             const char *text, tern_error *error)
{
    if (!field || !value || !text)
        return tern_error_set(error, TERN_ERROR_ARGUMENT,
                              "parsing needs a field, a value and text");
    editing edit = {.world = world};
    if (world)
        edit.reader.allocator = world->options.allocator;
    tn_value_reader with = {&edit.reader, world ? read_handle : NULL, &edit, .world = world};
    char *member = (char *)value + field->offset;
    size_t size = field->size * field->count;

    const tn_yaml *node = parse_typed(&edit.reader, field, text);
    void *copy = node ? tn_reader_copy(&edit.reader, member, size) : NULL;
    bool done = copy && tn_read_field(&with, field, node, copy);
    if (done)
        memcpy(member, copy, size);
    return tn_reader_finish(&edit.reader, done, error);
}

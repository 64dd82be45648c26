/* Custom properties, as one flat list in the order of their names. */
#include "base/sort.h"
#include "base/text.h"
#include "tiled/tiled.h"
#include "yaml/value_read.h"

#include <stdio.h>

enum {
    NAME_SIZE = 256
};

typedef struct entry {
    tern_map_property property;
    size_t order; /* Of two with one name, the later counts. */
} entry;

typedef struct gathering {
    tn_tiled *in;
    TN_ARRAY(entry) entries;
} gathering;

static void add(gathering *all, tern_map_property property)
{
    entry *added = TN_ARRAY_PUSH(all->in->allocator, all->entries);
    if (added)
        *added = (entry){property, all->entries.count};
    else
        tn_tiled_no_memory(all->in);
}

static void add_text(gathering *all, const char *name, tern_map_property_kind kind,
                     const char *text, double number)
{
    const char *kept_name = tn_tiled_keep_text(all->in, name);
    add(all, (tern_map_property){kept_name, tn_tiled_keep_text(all->in, text), number, kind});
}

static void add_flag(gathering *all, const char *name, bool flag)
{
    add_text(all, name, TERN_PROPERTY_BOOL, flag ? "true" : "false", flag);
}

static void add_number(gathering *all, const char *name, tern_map_property_kind kind, double number)
{
    add_text(all, name, kind, tn_number_exact(number, false).text, number);
}

static bool join_names(tn_tiled *in, char name[NAME_SIZE], const char *outer, const char *own,
                       int depth)
{
    if (depth > TN_TILED_DEPTH)
        return tn_tiled_too_many(in, "classes inside each other", TN_TILED_DEPTH);
    return snprintf(name, NAME_SIZE, "%s%s%s", outer, *outer ? "." : "", own) < NAME_SIZE ||
           tn_tiled_too_many(in, "bytes in the name of a property", NAME_SIZE - 1);
}

/* JSON gives the members of a class as bare values, without their types. */
static void add_bare(gathering *all, const char *name, json_t *value, int depth)
{
    char inner[NAME_SIZE];
    const char *key;
    json_t *member;
    if (json_is_boolean(value))
        add_flag(all, name, json_is_true(value));
    else if (json_is_number(value))
        add_number(all, name, TERN_PROPERTY_NUMBER, json_number_value(value));
    else if (json_is_string(value))
        add_text(all, name, TERN_PROPERTY_TEXT, json_string_value(value), 0);
    json_object_foreach(value, key, member)
    {
        if (tn_tiled_good(all->in) && join_names(all->in, inner, name, key, depth + 1))
            add_bare(all, inner, member, depth + 1);
    }
}

static void add_typed(gathering *all, const char *name, const json_t *source, const char *type)
{
    tn_tiled *in = all->in;
    json_t *value = json_object_get(source, "value");
    const bool is_object = !strcmp(type, "object");
    double number;
    if (!strcmp(type, "bool")) {
        add_flag(all, name, tn_tiled_flag(in, source, "value", false));
    } else if (is_object) {
        number = (double)tn_tiled_whole(in, source, "value", 0, INT32_MAX, 0);
        add_number(all, name, TERN_PROPERTY_OBJECT, number);
    } else if (!strcmp(type, "int") || !strcmp(type, "float")) {
        if (!tn_tiled_as_number(value, &number) && value)
            tn_tiled_fail(in, source, "the property \"%.80s\" must be a number", name);
        add_number(all, name, TERN_PROPERTY_NUMBER, number);
    } else if (!strcmp(type, "color")) {
        char text[sizeof "#rrggbbaa"] = "";
        uint32_t code = 0;
        if (tn_tiled_color_code(in, source, "value", &code))
            (void)snprintf(text, sizeof text, "#%08x", (unsigned)(code << 8 | code >> 24));
        add_text(all, name, TERN_PROPERTY_COLOR, text, 0);
    } else if (!strcmp(type, "file")) {
        const char *file = tn_tiled_text(in, source, "value");
        tern_file_path path;
        tn_tiled_join(in, *file ? in->file.name : "", file, &path);
        add_text(all, name, TERN_PROPERTY_FILE, path.text, 0);
    } else if (!*type || !strcmp(type, "string")) {
        add_text(all, name, TERN_PROPERTY_TEXT, tn_tiled_text(in, source, "value"), 0);
    }
}

static void add_list(gathering *all, const json_t *owner, const char *outer, int depth)
{
    tn_tiled *in = all->in;
    const json_t *list = tn_tiled_array(in, owner, "properties");
    for (size_t i = 0; tn_tiled_good(in) && i < json_array_size(list); i++) {
        const json_t *source = json_array_get(list, i);
        const char *type = tn_tiled_text(in, source, "type");
        json_t *value = json_object_get(source, "value");
        char name[NAME_SIZE];
        if (!join_names(in, name, outer, tn_tiled_text(in, source, "name"), depth))
            return;
        if (strcmp(type, "class") != 0)
            add_typed(all, name, source, type);
        else if (json_is_object(value))
            add_bare(all, name, value, depth);
        else
            add_list(all, source, name, depth + 1);
    }
}

static bool comes_before(const void *a, const void *b)
{
    const entry *first = a, *second = b;
    const int order = strcmp(first->property.name, second->property.name);
    return order ? order < 0 : first->order < second->order;
}

tern_map_properties tn_tiled_properties(tn_tiled *in, const json_t *owner,
                                        tern_map_properties inherited)
{
    if (!json_object_get(owner, "properties"))
        return inherited;
    gathering all = {in};
    for (size_t i = 0; i < inherited.count; i++)
        add(&all, inherited.items[i]);
    add_list(&all, owner, "", 0);
    const entry *entries = all.entries.items;
    const size_t count = all.entries.count;
    tern_map_property *items = tn_tiled_keep(in, count, sizeof *items);
    tern_map_properties properties = {items};
    if (items && count)
        tn_sort(all.entries.items, count, sizeof(entry), comes_before);
    for (size_t i = 0; items && i < count; i++)
        if (i + 1 == count || strcmp(entries[i].property.name, entries[i + 1].property.name) != 0)
            items[properties.count++] = entries[i].property;
    TN_ARRAY_FREE(in->allocator, all.entries);
    return properties;
}

tn_solidity tn_tiled_solidity(tn_tiled *in, tern_map_properties properties, tn_solidity fallback)
{
    const tern_map_property *solid = tn_map_property_find(properties, "solid");
    if (!solid)
        return fallback;
    if (!strcmp(solid->text, "true") || !strcmp(solid->text, "1"))
        return TN_SOLID_YES;
    if (strcmp(solid->text, "false") != 0 && strcmp(solid->text, "0") != 0)
        tn_tiled_fail(in, NULL, "the property \"solid\" must be true or false, not \"%.40s\"",
                      solid->text);
    return TN_SOLID_NO;
}

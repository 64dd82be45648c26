/* The tree of a plan's entities, with prefabs expanded. The recursions are bounded by
 * TERN_MAX_SCENE_DEPTH. */
#include "base/spelling.h"
#include "scenefile/plan.h"
#include "yaml/value_read.h"

#include <string.h>

static bool read_entity(tn_plan *plan, tn_entry *entry, const tn_yaml *body);

tn_entry *tn_entry_next(const tn_entry *entry)
{
    if (entry->first_child)
        return entry->first_child;
    while (entry && !entry->next)
        entry = entry->parent;
    return entry ? entry->next : NULL;
}

tn_entry *tn_entry_child(const tn_plan *plan, const tn_entry *parent, const char *name)
{
    return tn_reader_recall(&plan->reader, parent, name);
}

static bool link_entry(tn_plan *plan, tn_entry *entry)
{
    tn_entry *parent = entry->parent, *namesake = tn_entry_child(plan, parent, entry->name);
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = entry;
    parent->last_child = entry;
    if (!namesake) {
        entry->last_namesake = entry;
        return tn_reader_remember(&plan->reader, parent, entry->name, entry);
    }
    namesake->ambiguous = entry->ambiguous = true;
    namesake->last_namesake->next_namesake = entry;
    namesake->last_namesake = entry;
    return true;
}

static bool check_room(tn_plan *plan, const tn_entry *parent, const tn_yaml *place)
{
    if (plan->entry_count++ == TERN_MAX_SCENE_ENTITIES)
        return tn_yaml_exceeds(&plan->reader, place, TERN_MAX_SCENE_ENTITIES, "entities");
    return parent->depth < TERN_MAX_SCENE_DEPTH ||
           tn_yaml_exceeds(&plan->reader, place, TERN_MAX_SCENE_DEPTH, "levels of entities");
}

static tn_entry *add_entry(tn_plan *plan, tn_entry *parent, const char *name, const tn_yaml *place)
{
    tn_entry *entry = check_room(plan, parent, place) ? TN_NEW(&plan->reader, tn_entry) : NULL;
    if (!entry)
        return NULL;
    *entry = (tn_entry){
        .name = name, .place = place, .body = place, .parent = parent, .depth = parent->depth + 1};
    return link_entry(plan, entry) ? entry : NULL;
}

static bool inherit(tn_plan *plan, tn_entry *entry, const tn_entry *prefab, const tn_yaml *place)
{
    entry->disabled = prefab->disabled;
    if (!tn_parts_inherit(plan, entry, prefab))
        return false;
    for (const tn_entry *original = prefab->first_child; original; original = original->next) {
        tn_entry *child = add_entry(plan, entry, original->name, place);
        if (!child || !inherit(plan, child, original, place))
            return false;
        child->body = original->body;
        child->inherited = true;
    }
    return true;
}

/* A prefab is read when first needed, so it may be defined after its use. Until then its `place`
 * is its body. */
static bool read_prefab(tn_plan *plan, tn_entry *prefab, const tn_yaml *asked_at)
{
    if (prefab->progress == TN_UNDER_WAY)
        return tn_yaml_fail(&plan->reader, asked_at, "a cycle: the prefab \"%s\" is made of itself",
                            prefab->name);
    if (prefab->progress == TN_DONE)
        return true;
    prefab->progress = TN_UNDER_WAY;
    bool read = read_entity(plan, prefab, prefab->place);
    prefab->progress = TN_DONE;
    return read;
}

static bool instantiate(tn_plan *plan, tn_entry *entry, const tn_yaml *name)
{
    if (name->kind != TN_SCALAR)
        return tn_yaml_expected(&plan->reader, name, "the name of a prefab");
    if (entry->parts || entry->first_child)
        return tn_yaml_fail(&plan->reader, name, "\"%s\" already comes from its parent's prefab",
                            entry->name);
    tn_entry *prefab = tn_entry_child(plan, plan->prefabs, name->text);
    if (prefab)
        return read_prefab(plan, prefab, name) && inherit(plan, entry, prefab, name);
    tn_spelling spelling = {.typed = name->text};
    for (const tn_entry *each = plan->prefabs->first_child; each; each = each->next)
        tn_spelling_offer(&spelling, each->name);
    return tn_yaml_fail(&plan->reader, name, "there is no prefab \"%.80s\"%s", name->text,
                        tn_spelling_hint(&spelling));
}

static bool check_name(tn_text_reader *reader, const tn_yaml *name)
{
    if (name->kind != TN_SCALAR)
        return tn_yaml_expected(reader, name, "a name");
    if (strlen(name->text) >= TERN_NAME_SIZE)
        return tn_yaml_fail(reader, name, "a name has up to %d bytes, and this has %zu",
                            TERN_NAME_SIZE - 1, strlen(name->text));
    return !strchr(name->text, '/') || tn_yaml_fail(reader, name, "a name cannot hold a /");
}

static bool fail_twice(tn_text_reader *reader, const tn_yaml *name, const tn_entry *first)
{
    const tn_yaml *place = first->place->key ? first->place->key : first->place;
    return tn_yaml_fail(reader, name, "\"%s\" is defined already, at %s:%u", name->text,
                        place->file, place->line);
}

static bool read_id(tn_plan *plan, tn_entry *entry, const tn_yaml *id)
{
    if (!check_name(&plan->reader, id))
        return false;
    const tn_entry *first = tn_reader_recall(&plan->reader, &plan->ids, id->text);
    return first ? fail_twice(&plan->reader, id, first)
                 : tn_reader_remember(&plan->reader, &plan->ids, id->text, entry);
}

/* The entry that an item of `entities`, `children` or a group describes: a new one, or one that
 * came from a prefab. */
static tn_entry *entry_for(tn_plan *plan, tn_entry *parent, const tn_yaml *body)
{
    const tn_yaml *name = body->key ? body->key : tn_yaml_at(body, "name");
    if (name && !check_name(&plan->reader, name))
        return NULL;
    tn_entry *entry = name ? tn_entry_child(plan, parent, name->text) : NULL;
    if (entry && entry->inherited) {
        entry->inherited = false;
        entry->place = entry->body = body;
        return entry;
    }
    if (entry && body->key) {
        fail_twice(&plan->reader, name, entry);
        return NULL;
    }
    return add_entry(plan, parent, name ? name->text : "", body);
}

static bool read_children(tn_plan *plan, tn_entry *parent, const tn_yaml *children)
{
    if (children->kind == TN_SCALAR)
        return tn_yaml_expected(&plan->reader, children, "entities, by name or in a list");
    TN_EACH_YAML (children, body) {
        tn_entry *child = entry_for(plan, parent, body);
        if (!child || !read_entity(plan, child, body))
            return false;
    }
    return true;
}

static bool read_key(tn_plan *plan, tn_entry *entry, const tn_yaml *body, const tn_yaml *value)
{
    const char *key = value->key->text;
    if (!strcmp(key, "prefab") || !strcmp(key, "without"))
        return true;
    if (!strcmp(key, "name"))
        return !body->key ||
               tn_yaml_fail(&plan->reader, value->key,
                            "\"name\" is for entities in a list; this one's is its key");
    if (!strcmp(key, "id"))
        return read_id(plan, entry, value);
    if (!strcmp(key, "children"))
        return read_children(plan, entry, value);
    if (strcmp(key, "enabled") != 0)
        return tn_part_read(plan, entry, value);
    bool enabled = true;
    bool read = tn_read_bool(&plan->reader, value, &enabled);
    entry->disabled = !enabled;
    return read;
}

static bool read_entity(tn_plan *plan, tn_entry *entry, const tn_yaml *body)
{
    if (body->kind != TN_MAPPING && body->kind != TN_NULL)
        return tn_yaml_expected(&plan->reader, body, "an entity, as {type: {field: value}}");
    if (plan->nesting++ == TERN_MAX_SCENE_DEPTH)
        return tn_yaml_exceeds(&plan->reader, body, TERN_MAX_SCENE_DEPTH,
                               "levels of entities and prefabs");
    const tn_yaml *prefab = tn_yaml_at(body, "prefab"), *without = tn_yaml_at(body, "without");
    if ((prefab && !instantiate(plan, entry, prefab)) ||
        (without && !tn_parts_leave_out(plan, entry, without)))
        return false;
    TN_EACH_YAML (body, value)
        if (!read_key(plan, entry, body, value))
            return false;
    plan->nesting--;
    return true;
}

/* A section that must be a mapping. One that is absent has no items. */
static const tn_yaml *section_of(tn_plan *plan, const tn_plan_file *file, const char *name)
{
    static const tn_yaml absent;
    const tn_yaml *section = tn_yaml_at(file->root, name);
    if (!section || section->kind == TN_NULL || section->kind == TN_MAPPING)
        return section ? section : &absent;
    tn_yaml_expected(&plan->reader, section, "lines of the form \"name: ...\"");
    return NULL;
}

/* Makes a group with an entry, as yet empty, for each name in that section of each file. */
static tn_entry *declare_group(tn_plan *plan, const char *name)
{
    tn_entry *group = TN_NEW(&plan->reader, tn_entry);
    if (!group)
        return NULL;
    *group = (tn_entry){.name = name, .parent = &plan->root, .depth = 1, .disabled = true};
    for (const tn_plan_file *file = plan->first_finished; file; file = file->next_finished) {
        const tn_yaml *section = section_of(plan, file, name);
        if (!section)
            return NULL;
        TN_EACH_YAML (section, body) {
            group->place = section;
            if (!entry_for(plan, group, body))
                return NULL;
        }
    }
    return group;
}

static bool read_group(tn_plan *plan, const tn_entry *group)
{
    for (tn_entry *member = group->first_child; member; member = member->next)
        if (!read_prefab(plan, member, member->place))
            return false;
    return true;
}

static bool read_sections(tn_plan *plan, const tn_plan_file *file)
{
    const tn_yaml *systems = section_of(plan, file, "systems");
    if (!systems)
        return false;
    TN_EACH_YAML (systems, system)
        if (!tn_part_read(plan, &plan->root, system))
            return false;
    const tn_yaml *entities = tn_yaml_at(file->root, "entities");
    return !entities || read_children(plan, &plan->root, entities);
}

bool tn_plan_build(tn_plan *plan)
{
    plan->root.name = "";
    plan->root.place = plan->last_finished->root;
    if (!tn_plan_list_types(plan) || !(plan->shared = declare_group(plan, TN_SHARED_GROUP)) ||
        !(plan->prefabs = declare_group(plan, TN_PREFAB_GROUP)) ||
        !read_group(plan, plan->shared) || !read_group(plan, plan->prefabs))
        return false;
    for (const tn_plan_file *file = plan->first_finished; file; file = file->next_finished)
        if (!read_sections(plan, file))
            return false;
    /* The groups come last, so that a search by name finds an instance before its prefab. */
    return (!plan->shared->first_child || link_entry(plan, plan->shared)) &&
           (!plan->prefabs->first_child || link_entry(plan, plan->prefabs));
}

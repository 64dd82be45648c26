/* The data, components and systems in a plan, and their values. */
#include "base/spelling.h"
#include "scenefile/plan.h"
#include "yaml/value_read.h"

#include <string.h>

_Static_assert(sizeof(const tn_reference *) <= sizeof(tern_entity), "a handle holds a pointer");

bool tn_plan_list_types(tn_plan *plan)
{
    for (tn_sort_of_type sort = TN_DATA; sort < TN_SORTS; sort++)
        for (const tern_type *const *type = tn_catalog_of(plan->world, sort); *type; type++)
            if (!tn_reader_remember(&plan->reader, &plan->types[sort], (*type)->name,
                                    (void *)*type))
                return false;
    return true;
}

static const tern_type *type_named(const tn_plan *plan, tn_sort_of_type sort, const char *name)
{
    return tn_reader_recall(&plan->reader, &plan->types[sort], name);
}

static void offer_types(tn_spelling *spelling, const tn_plan *plan, tn_sort_of_type sort)
{
    for (const tern_type *const *type = tn_catalog_of(plan->world, sort); *type; type++)
        tn_spelling_offer(spelling, (*type)->name);
}

/* A field where a type should be has probably lost its indentation. */
static const tn_part *part_with_field(const tn_entry *owner, const char *name)
{
    TN_EACH_PART (owner, part)
        if (tern_type_field(part->type, name))
            return part;
    return NULL;
}

static bool fail_type(tn_plan *plan, const tn_entry *owner, const tn_yaml *key, const char *name)
{
    tn_text_reader *reader = &plan->reader;
    tn_spelling spelling = {.typed = name};
    const tn_part *holder = part_with_field(owner, name);
    if (holder)
        return tn_yaml_fail(reader, key, "\"%s\" is a field of %s; indent it under that", name,
                            holder->type->name);
    if (owner == &plan->root) {
        offer_types(&spelling, plan, TN_SYSTEM);
        return tn_yaml_fail(reader, key, "unknown system \"%.80s\"%s", name,
                            tn_spelling_hint(&spelling));
    }
    if (type_named(plan, TN_SYSTEM, name))
        return tn_yaml_fail(reader, key, "%s is a system, and belongs under \"systems\"", name);
    offer_types(&spelling, plan, TN_DATA);
    offer_types(&spelling, plan, TN_COMPONENT);
    tn_spelling_offer_all(&spelling, TN_ENTITY_KEYS);
    if (spelling.nearest && !strcmp(spelling.nearest, name))
        return tn_yaml_fail(reader, key, "%s is not that sort of type; only components take \"as\"",
                            name);
    return tn_yaml_fail(reader, key, "unknown type \"%.80s\"%s", name, tn_spelling_hint(&spelling));
}

static bool skip_prefix(const char **text, const char *prefix)
{
    bool found = !strncmp(*text, prefix, strlen(prefix));
    *text += found ? strlen(prefix) : 0;
    return found;
}

/* Fills in a part's sort, type and name from `[data.|component.]TYPE[ as NAME]`. */
static bool identify(tn_plan *plan, const tn_yaml *key, tn_part *part)
{
    const char *name = key->text;
    if (part->owner == &plan->root) {
        part->sort = TN_SYSTEM;
        part->name = name;
        part->type = type_named(plan, TN_SYSTEM, name);
        return part->type || fail_type(plan, part->owner, key, name);
    }
    bool only_data = skip_prefix(&name, "data.");
    bool only_component = !only_data && skip_prefix(&name, "component.");
    const char *as = strstr(name, " as ");
    if (as && !(name = tn_reader_copy(&plan->reader, name, (size_t)(as - name))))
        return false;
    const tern_type *data = only_component || as ? NULL : type_named(plan, TN_DATA, name);
    const tern_type *component = only_data ? NULL : type_named(plan, TN_COMPONENT, name);
    if (data && component)
        return tn_yaml_fail(&plan->reader, key, "%s is two types; write data.%s or component.%s",
                            name, name, name);
    part->sort = data ? TN_DATA : TN_COMPONENT;
    part->type = data ? data : component;
    part->name = as ? as + strlen(" as ") : name;
    if (!data && component)
        part->priority = ((const tern_component_def *)component)->priority;
    return part->type || fail_type(plan, part->owner, key, name);
}

static tn_part **link_to(tn_entry *owner, tn_sort_of_type sort, const char *name, int *passed)
{
    tn_part **link = &owner->parts;
    for (*passed = 0; *link && ((*link)->sort != sort || strcmp((*link)->name, name) != 0);
         link = &(*link)->next)
        *passed += (*link)->sort == sort;
    return link;
}

tn_part *tn_part_find(const tn_entry *owner, tn_sort_of_type sort, const char *name)
{
    TN_EACH_PART (owner, part)
        if (part->sort == sort && !strcmp(part->name, name))
            return part;
    return NULL;
}

static bool read_priority(tn_plan *plan, tn_part *part, const tn_yaml *node)
{
    static const tern_field field = {.kind = TERN_FIELD_INT, .size = sizeof(int)};
    part->priority_node = tn_yaml_at(node, "component.priority");
    if (!part->priority_node && !tern_type_field(part->type, "priority"))
        part->priority_node = tn_yaml_at(node, "priority");
    return !part->priority_node ||
           tn_read_integer(&plan->reader, part->priority_node, &field, &part->priority);
}

/* Makes `part` take the place of `earlier`, which has its name. */
static bool override(tn_plan *plan, tn_part *part, tn_part *earlier)
{
    if (earlier->type != part->type)
        return tn_yaml_fail(&plan->reader, part->place, "\"%s\" is already the name of a %s",
                            part->name, earlier->type->name);
    /* Systems may be given in several files, and all else only once on each entity. */
    bool inherited = earlier->base && earlier->place == earlier->base->place;
    if (!inherited && part->sort != TN_SYSTEM)
        return tn_yaml_fail(&plan->reader, part->place, "\"%s\" is given already, on line %u",
                            part->name, earlier->place->line);
    part->next = earlier->next;
    part->base = earlier;
    part->priority = earlier->priority;
    return true;
}

bool tn_part_read(tn_plan *plan, tn_entry *owner, const tn_yaml *node)
{
    tn_part *part = TN_NEW(&plan->reader, tn_part);
    if (!part)
        return false;
    *part = (tn_part){.owner = owner, .place = node->key};
    if (!identify(plan, node->key, part)) /* Old text may name a type that has since gone. */
        return plan->is_old && plan->reader.error.status != TERN_ERROR_MEMORY;
    int others;
    tn_part **link = link_to(owner, part->sort, part->name, &others);
    if (part->sort == TN_COMPONENT && others == TERN_MAX_COMPONENTS)
        return tn_yaml_exceeds(&plan->reader, node->key, TERN_MAX_COMPONENTS, "components");
    if (*link && !override(plan, part, *link))
        return false;
    *link = part;

    if (part->sort == TN_DATA && node->kind == TN_SCALAR)
        return (part->share = tn_reference_make(plan, owner, NULL, node));
    if (node->kind != TN_NULL && (node->kind != TN_MAPPING || node->count))
        part->fields = node;
    else if (part->base)
        part->share = part->base->share;
    return part->sort != TN_COMPONENT || read_priority(plan, part, node);
}

bool tn_parts_inherit(tn_plan *plan, tn_entry *owner, const tn_entry *prefab)
{
    tn_part **link = &owner->parts;
    TN_EACH_PART (prefab, base) {
        if (!(*link = TN_NEW(&plan->reader, tn_part)))
            return false;
        **link = (tn_part){.owner = owner,
                           .type = base->type,
                           .name = base->name,
                           .sort = base->sort,
                           .priority = base->priority,
                           .place = base->place,
                           .base = base,
                           .share = base->share};
        link = &(*link)->next;
    }
    return true;
}

static bool leave_out(tn_plan *plan, tn_entry *owner, const tn_yaml *name)
{
    if (name->kind != TN_SCALAR)
        return tn_yaml_expected(&plan->reader, name, "the name of a datum or a component");
    tn_spelling spelling = {.typed = name->text};
    for (tn_part **link = &owner->parts; *link; link = &(*link)->next) {
        if (!strcmp((*link)->name, name->text)) {
            *link = (*link)->next;
            return true;
        }
        tn_spelling_offer(&spelling, (*link)->name);
    }
    return tn_yaml_fail(&plan->reader, name, "there is no \"%.80s\" from a prefab to leave out%s",
                        name->text, tn_spelling_hint(&spelling));
}

bool tn_parts_leave_out(tn_plan *plan, tn_entry *owner, const tn_yaml *names)
{
    if (names->kind != TN_SEQUENCE)
        return leave_out(plan, owner, names);
    TN_EACH_YAML (names, name)
        if (!leave_out(plan, owner, name))
            return false;
    return true;
}

const void *tn_plan_defaults(tn_plan *plan, const tern_type *type)
{
    void *value = tn_reader_recall(&plan->reader, type, "");
    if (value)
        return value;
    if (!(value = tn_reader_allocate(&plan->reader, type->size)))
        return NULL;
    tern_type_defaults(type, value);
    return tn_reader_remember(&plan->reader, type, "", value) ? value : NULL;
}

typedef struct writing_on {
    tn_plan *plan;
    const tn_entry *owner;
} writing_on;

static bool read_reference(void *user, const tern_field *field, const tn_yaml *name, void *handle)
{
    const writing_on *on = user;
    const tn_reference *reference = tn_reference_make(on->plan, on->owner, field, name);
    memcpy(handle, &reference, sizeof reference);
    return reference;
}

static bool evaluate(tn_plan *plan, tn_part *part);

static bool evaluate_share(tn_plan *plan, tn_part *part)
{
    tn_entry *holder;
    tern_entity outside;
    if (!tn_reference_follow(plan, part->owner, part->share, &holder, &outside))
        return false;
    if (!holder)
        return true;
    tn_part *source = tn_part_find(holder, TN_DATA, part->name);
    if (!source)
        return tn_yaml_fail(&plan->reader, part->share->node, "\"%s\" lists no %s to share",
                            holder->name, part->name);
    if (!evaluate(plan, source))
        return false;
    part->source = source->source ? source->source : source;
    part->value = source->value;
    return true;
}

static bool evaluate_fields(tn_plan *plan, tn_part *part)
{
    tn_part *base = part->base;
    if (base && !evaluate(plan, base))
        return false;
    if (base && !base->value)
        return tn_yaml_fail(
            &plan->reader, part->place,
            "%s is shared from outside the scene, so its fields cannot be overridden", part->name);
    if (!(part->value = base ? base->value : tn_plan_defaults(plan, part->type)))
        return false;
    if (!part->fields) {
        if (base && part->sort == TN_DATA && ((const tern_data_def *)part->type)->shared)
            part->source = base->source ? base->source : base;
        return true;
    }
    void *value = tn_reader_copy(&plan->reader, part->value, part->type->size);
    writing_on on = {plan, part->owner};
    /* Old text may name a field that reloaded code has since dropped. */
    tn_value_reader with = {
        &plan->reader,       read_reference, &on, .lists = true, .skip_unknown = plan->is_old,
        .world = plan->world};
    part->value = value;
    return value && tn_read_struct(&with, part->type, part->fields, part->priority_node, value);
}

static bool evaluate(tn_plan *plan, tn_part *part)
{
    if (part->progress == TN_DONE)
        return true;
    if (part->progress == TN_UNDER_WAY)
        return tn_yaml_fail(&plan->reader, part->place, "a cycle: this %s is shared from itself",
                            part->name);
    /* Each level of prefabs can put two parts in the chain. */
    if (plan->nesting++ == 2 * TERN_MAX_SCENE_DEPTH)
        return tn_yaml_exceeds(&plan->reader, part->place, 2 * TERN_MAX_SCENE_DEPTH,
                               "links in a chain of sharing");
    part->progress = TN_UNDER_WAY;
    bool done = part->share ? evaluate_share(plan, part) : evaluate_fields(plan, part);
    part->progress = TN_DONE;
    plan->nesting--;
    return done;
}

bool tn_plan_evaluate(tn_plan *plan)
{
    TN_EACH_ENTRY (plan, entry)
        TN_EACH_PART (entry, part)
            if (!evaluate(plan, part))
                return false;
    return true;
}

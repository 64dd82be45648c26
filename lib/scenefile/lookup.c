/* What the names in a scene refer to. */
#include "base/spelling.h"
#include "scenefile/plan.h"
#include "yaml/reference.h"

#include <stdio.h>
#include <string.h>
#include <tern/tree.h>

/* One name of a path. It has room for a byte too many, so that a name too long matches nothing. */
typedef struct step {
    char name[TERN_NAME_SIZE + 1];
    const char *rest; /* NULL after the last. */
} step;

static step first_step(const char *path)
{
    step first;
    size_t length = strcspn(path, "/");
    snprintf(first.name, sizeof first.name, "%.*s",
             (int)(length < TERN_NAME_SIZE ? length : TERN_NAME_SIZE), path);
    first.rest = path[length] ? path + length + 1 : NULL;
    return first;
}

const tn_reference *tn_reference_make(tn_plan *plan, const tn_entry *owner, const tern_field *field,
                                      const tn_yaml *node)
{
    tn_reference *reference = TN_NEW(&plan->reader, tn_reference);
    if (!reference)
        return NULL;
    *reference = (tn_reference){.node = node, .path = node->text};
    if (field &&
        !tn_reference_split(&plan->reader, field, node->text, &reference->path, &reference->member))
        return NULL;

    /* A datum is often named for what uses it: `floor: {material: floor}`. */
    step first = first_step(reference->path);
    bool wants_data = !field || field->kind == TERN_FIELD_DATA;
    if (wants_data && !first.rest && tn_entry_child(plan, plan->shared, first.name)) {
        reference->in_shared = true;
        return reference;
    }
    const tn_entry *top = owner;
    while (top && top->parent != plan->prefabs)
        top = top->parent;
    if (top && !strcmp(top->name, first.name)) {
        reference->anchored = true;
        reference->up = owner->depth - top->depth;
        reference->path = first.rest;
    }
    return reference;
}

static bool is_in_group(const tn_plan *plan, const tn_entry *entry)
{
    while (entry && entry != plan->shared && entry != plan->prefabs)
        entry = entry->parent;
    return entry;
}

/* Files each entity by name, and the root for a name that several have. */
static bool list_anywhere(tn_plan *plan)
{
    TN_EACH_ENTRY (plan, entry) {
        if (!*entry->name || is_in_group(plan, entry))
            continue;
        bool taken = tn_reader_recall(&plan->reader, &plan->anywhere, entry->name);
        if (!tn_reader_remember(&plan->reader, &plan->anywhere, entry->name,
                                taken ? &plan->root : entry))
            return false;
    }
    return plan->anywhere_listed = true;
}

static bool fail_ambiguous(tn_plan *plan, const tn_reference *reference, const char *name)
{
    return tn_yaml_fail(&plan->reader, reference->node,
                        "several entities are called \"%s\"; use a path, or give one an id", name);
}

/* Where a path's first name leads. `*found` may be NULL. */
static bool find_first(tn_plan *plan, tn_entry *owner, const tn_reference *reference,
                       const char *name, tn_entry **found)
{
    *found = tn_reader_recall(&plan->reader, &plan->ids, name);
    if (*found)
        return true;
    for (const tn_entry *scope = owner; scope && !*found; scope = scope->parent)
        if (scope != plan->prefabs)
            *found = tn_entry_child(plan, scope, name);
    *found = *found ? *found : tn_entry_child(plan, plan->shared, name);
    *found = *found ? *found : tn_entry_child(plan, plan->prefabs, name);
    if (*found)
        return !(*found)->ambiguous || fail_ambiguous(plan, reference, name);
    if (!plan->anywhere_listed && !list_anywhere(plan))
        return false;
    *found = tn_reader_recall(&plan->reader, &plan->anywhere, name);
    return *found != &plan->root || fail_ambiguous(plan, reference, name);
}

/* Moves `*at` along a path, which may be NULL, and leaves it NULL if that leads nowhere. */
static bool walk(tn_plan *plan, const tn_reference *reference, const char *path, tn_entry **at)
{
    while (*at && path) {
        step next = first_step(path);
        path = next.rest;
        if (!strcmp(next.name, "..")) {
            *at = (*at)->parent;
        } else if (strcmp(next.name, ".") != 0) {
            *at = *next.name ? tn_entry_child(plan, *at, next.name) : NULL;
            if (*at && (*at)->ambiguous)
                return fail_ambiguous(plan, reference, next.name);
        }
    }
    return true;
}

static bool find_entry(tn_plan *plan, tn_entry *owner, const tn_reference *reference, tn_entry **at)
{
    const char *path = reference->path;
    *at = owner;
    if (reference->in_shared) {
        *at = tn_entry_child(plan, plan->shared, path);
        return true;
    }
    if (reference->anchored) {
        for (int i = 0; *at && i < reference->up; i++)
            *at = (*at)->parent;
        return walk(plan, reference, path, at);
    }
    step first = first_step(path);
    if (!strcmp(first.name, ".") || !strcmp(first.name, ".."))
        return walk(plan, reference, path, at);
    if (!*first.name)
        *at = first.rest ? &plan->root : NULL;
    else if (!find_first(plan, owner, reference, first.name, at))
        return false;
    return walk(plan, reference, first.rest, at);
}

static bool fail_to_find(tn_plan *plan, const tn_reference *reference)
{
    /* The first byte of the combining accents. */
    if (strchr(reference->node->text, '\xcc'))
        return tn_yaml_fail(
            &plan->reader, reference->node,
            "nothing is called \"%.80s\"; its accents are separate characters here, "
            "so copy the name from where it is defined",
            reference->node->text);
    const char *path = reference->path ? reference->path : "";
    const char *slash = strrchr(path, '/');
    tn_spelling spelling = {.typed = slash ? slash + 1 : path, .crowded = true};
    TN_EACH_ENTRY (plan, entry)
        if (strcmp(entry->name, spelling.typed) != 0)
            tn_spelling_offer(&spelling, entry->name);
    return tn_yaml_fail(&plan->reader, reference->node, "nothing is called \"%.80s\"%s",
                        reference->node->text, tn_spelling_hint(&spelling));
}

bool tn_reference_follow(tn_plan *plan, tn_entry *owner, const tn_reference *reference,
                         tn_entry **entry, tern_entity *outside)
{
    *outside = TERN_NO_ENTITY;
    if (!find_entry(plan, owner, reference, entry))
        return false;
    if (*entry)
        return true;
    if (!reference->anchored && *reference->path)
        *outside = tn_path_find(plan->world, &plan->outside, reference->path);
    return !TERN_IS_NULL(*outside) || plan->is_old || fail_to_find(plan, reference);
}

typedef struct resolver {
    tn_plan *plan;
    tn_text_reader *memory;
    tn_part *part;
    bool final;
} resolver;

static bool resolve_handle(resolver *r, const tern_field *field, void *handle)
{
    const tn_reference *reference;
    memcpy(&reference, handle, sizeof reference);
    if (!reference)
        return true;
    memset(handle, 0, field->size);
    tn_entry *entry;
    tn_referent target = {.member = reference->member};
    if (!tn_reference_follow(r->plan, r->part->owner, reference, &entry, &target.entity))
        return false;
    if (entry)
        target.entity = entry->entity;
    if (field->kind != TERN_FIELD_ENTITY) {
        r->part->provisional = true;
        if (!tn_alive(r->plan->world, target.entity))
            return true;
    }
    return tn_referent_handle(&r->plan->reader, r->plan->world, field, reference->node, target,
                              handle) ||
           !r->final;
}

static void *resolved_copy(resolver *r, const tern_type *type, const void *values, size_t count);

static bool resolve_struct(resolver *r, const tern_type *type, char *value);

static bool resolve_element(resolver *r, const tern_field *field, void *element)
{
    tern_list *list = element;
    switch (field->kind) {
    case TERN_FIELD_STRUCT:
        return resolve_struct(r, field->type, element);
    case TERN_FIELD_LIST:
        return !list->count ||
               (list->items = resolved_copy(r, field->type, list->items, list->count));
    case TERN_FIELD_ENTITY:
    case TERN_FIELD_COMPONENT:
    case TERN_FIELD_DATA:
        return resolve_handle(r, field, element);
    default:
        return true;
    }
}

/* The recursion is bounded by TERN_MAX_NESTING. */
static bool resolve_struct(resolver *r, const tern_type *type, char *value)
{
    TERN_EACH_FIELD (type, field)
        for (size_t i = 0; i < field->count; i++)
            if (!resolve_element(r, field, value + field->offset + i * field->size))
                return false;
    return true;
}

static void *resolved_copy(resolver *r, const tern_type *type, const void *values, size_t count)
{
    char *copy = tn_reader_copy(r->memory, values, count * type->size);
    for (size_t i = 0; copy && i < count; i++)
        if (!resolve_struct(r, type, copy + i * type->size))
            return NULL;
    return copy;
}

bool tn_part_resolve(tn_plan *plan, tn_text_reader *reader, tn_part *part, bool final)
{
    const tn_layout *layout = tn_part_layout(plan, part);
    resolver r = {plan, reader, part, final};
    if (!layout)
        return false;
    part->resolved =
        layout->has_handles ? resolved_copy(&r, part->type, part->value, 1) : part->value;
    return part->resolved;
}

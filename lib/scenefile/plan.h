/* A plan: what a scene's files ask for, with includes read, prefabs expanded and values parsed.
 *
 * Making one leaves the world alone. Applying one turns the world from what an earlier plan made
 * into what this one asks for, so a first load is only a reload from nothing. */
#ifndef TN_SCENEFILE_PLAN_H
#define TN_SCENEFILE_PLAN_H

#include "base/codec.h"
#include "core/path.h"
#include "core/slot_access.h"
#include "os/os.h"
#include "yaml/tree.h"

#include <tern/scene_file.h>

#define TN_SHARED_GROUP "shared"
#define TN_PREFAB_GROUP "prefabs"

/* The keys of an entity that name no type. */
#define TN_ENTITY_KEYS TERN_NAMES("name", "id", "prefab", "without", "enabled", "children")

typedef struct tn_entry tn_entry;

/* A name that is looked up anew for each instance. In a plan's values, the bytes of each handle
 * hold a pointer to one of these, or NULL. */
typedef struct tn_reference {
    const tn_yaml *node;
    const char *path;
    const char *member;
    bool in_shared; /* The path is the name of a member of `shared`. */
    bool anchored;  /* The path begins `up` levels above the entity, at the root of its prefab. */
    int up;
} tn_reference;

typedef enum tn_progress {
    TN_NOT_BEGUN,
    TN_UNDER_WAY,
    TN_DONE
} tn_progress;

/* A datum or a component of an entity, or a system. */
typedef struct tn_part {
    struct tn_part *next;
    tn_entry *owner;
    const tern_type *type; /* Also the address of its def. */
    const char *name;
    tn_sort_of_type sort;
    int priority;
    const tn_yaml *place;         /* Where errors about it point. */
    struct tn_part *base;         /* The part that it overrides. */
    const tn_yaml *fields;        /* Its own, if it has any. */
    const tn_yaml *priority_node; /* Among them, but no field. */
    const tn_reference *share;    /* Instead of fields. */

    tn_progress progress;
    const void *value;      /* NULL if it shares a datum from outside the scene. */
    struct tn_part *source; /* The part whose datum it shares, or NULL. */

    /* While a plan is being applied: */
    struct tn_part *match; /* The same part in the other plan. */
    const void *resolved;  /* The value, with handles. */
    bool provisional;      /* It refers to components or data, which may not all be there yet. */
    bool added_system;
    bool patched;
    void *replaced; /* In a first load, the state that a system had, in case it must go back. */
    tern_data shared;
} tn_part;

/* An entity. */
struct tn_entry {
    const char *name;
    const tn_yaml *place;
    const tn_yaml *body; /* Its own text, or its prefab's. NULL for the root and the groups. */
    tn_entry *parent, *first_child, *last_child, *next;
    tn_entry *next_namesake, *last_namesake; /* Later siblings of the same name. */
    tn_part *parts;
    int depth;
    tn_progress progress;
    bool disabled;
    bool inherited; /* Copied from a prefab, and yet to be overridden. */
    bool ambiguous; /* A sibling has its name. */

    tern_entity entity;
    /* While a plan is being applied: */
    tn_entry *match;
    tn_entry *spawned_before;
    bool gone; /* The game has destroyed it. */
};

typedef struct tn_plan_file {
    struct tn_plan_file *next;
    struct tn_plan_file *next_finished; /* Each after those that it includes. */
    const char *path;
    tn_stamp stamp;
    const tn_yaml *root;
    bool finished;
} tn_plan_file;

typedef struct tn_plan {
    tn_text_reader reader;
    tern_world *world;
    tn_plan_file *files, *first_finished, *last_finished;
    size_t file_count, text_size, entry_count;
    int nesting; /* Of the recursion that is building it. */
    /* The root stands for the entity that the scene is loaded under, and its parts are systems. */
    tn_entry root;
    tn_entry *shared, *prefabs;
    /* Their addresses are scopes for the reader's names. */
    char types[TN_SORTS], ids, anywhere;
    bool anywhere_listed;
    tn_path_index outside;

    /* The text of its files, from which it can be made again. Kept if `watched`. */
    tern_bytes sources;
    bool watched;
    bool is_old; /* It was applied once, so what it names outside itself may have gone. */

    /* While it is being applied: */
    bool first_load;
    tn_entry *last_spawned;
    bool changed;       /* The world is not as it was. */
    tern_error ignored; /* Why an edit in it can have no effect, if there is one. */
} tn_plan;

/* plan.c: NULL after reporting the error. */
tn_plan *tn_plan_create(tern_world *world);
void tn_plan_destroy(tn_plan *plan);
/* Reads, builds and evaluates a plan, as tn_plan_read() or tn_plan_read_sources() would begin. */
bool tn_plan_prepare(tn_plan *plan, const char *path, const char *text, size_t size);
bool tn_plan_prepare_again(tn_plan *plan, const char *path, tn_reader sources);
/* These two set the plan's error, and return false. The first takes over the world's last error, as
 * one about `place`. */
bool tn_plan_blame(tn_plan *plan, const tn_yaml *place);
bool tn_plan_out_of_memory(tn_plan *plan);
/* Makes the plan's error the world's. */
tern_status tn_plan_report(const tn_plan *plan);

/* files.c: reads and parses a file with its includes, or `text` if `path` is NULL. */
bool tn_plan_read(tn_plan *plan, const char *path, const char *text, size_t size);
/* The same, from the `sources` of an earlier plan. */
bool tn_plan_read_sources(tn_plan *plan, const char *path, tn_reader sources);
/* Whether any of those files is no longer as it was read. */
bool tn_plan_is_outdated(const tn_plan *plan);

/* entries.c: makes the entries and their parts from the files. */
bool tn_plan_build(tn_plan *plan);
/* The entry after this one, parents first, or NULL. */
tn_entry *tn_entry_next(const tn_entry *entry);
tn_entry *tn_entry_child(const tn_plan *plan, const tn_entry *parent, const char *name);

#define TN_EACH_ENTRY(plan, entry) \
    for (tn_entry *entry = &(plan)->root; entry; entry = tn_entry_next(entry))
#define TN_EACH_PART(entry, part) for (tn_part *part = (entry)->parts; part; part = part->next)

/* parts.c */
bool tn_plan_list_types(tn_plan *plan);
/* Adds or overrides the datum, component or system that an entry of a mapping names. */
bool tn_part_read(tn_plan *plan, tn_entry *owner, const tn_yaml *node);
bool tn_parts_inherit(tn_plan *plan, tn_entry *owner, const tn_entry *prefab);
bool tn_parts_leave_out(tn_plan *plan, tn_entry *owner, const tn_yaml *names);
tn_part *tn_part_find(const tn_entry *owner, tn_sort_of_type sort, const char *name);
/* Gives every part its value or its source. */
bool tn_plan_evaluate(tn_plan *plan);
const void *tn_plan_defaults(tn_plan *plan, const tern_type *type);

/* lookup.c: a reference written on `owner`, for a field or else (NULL) to share a datum. */
const tn_reference *tn_reference_make(tn_plan *plan, const tn_entry *owner, const tern_field *field,
                                      const tn_yaml *node);
/* Gives the entry that a reference names, or else NULL and an entity from outside the scene. */
bool tn_reference_follow(tn_plan *plan, tn_entry *owner, const tn_reference *reference,
                         tn_entry **entry, tern_entity *outside);
/* Sets a part's `resolved`, in the memory of `reader`. Unless `final`, components and data that
 * are not there yet are null. */
bool tn_part_resolve(tn_plan *plan, tn_text_reader *reader, tn_part *part, bool final);

/* match.c: pairs the entries and parts of two plans, and hands on the old one's entities. */
bool tn_plans_match(tn_plan *plan, tn_plan *old);
/* Whether the text of an entry, but for its children, differs from that of its match. */
bool tn_entry_was_edited(const tn_entry *entry);

/* adopt.c: looks for a plan's entities, under its root's, in a world that does not say which they
 * are. */
bool tn_plan_adopt(tn_plan *plan);

/* apply.c: `old` may be NULL. On failure the world is half changed. */
bool tn_plan_apply(tn_plan *plan, tn_plan *old);
/* Then does what runs the game's code, and so could not have been undone. */
void tn_plan_finish(tn_plan *plan, tn_plan *old);
/* Or else leaves the systems as they were before a first load. */
void tn_plan_withdraw_systems(tn_plan *plan);

/* transaction.c: applies a plan all or nothing, and notes it under `name` unless that is NULL. With
 * an `old` plan, the world must be idle. */
bool tn_plan_commit(tn_plan *plan, tn_plan *old, const char *name);

/* What the world knows of a part's type, which a restore may have made it forget. */
const tn_layout *tn_part_layout(tn_plan *plan, const tn_part *part);

#endif

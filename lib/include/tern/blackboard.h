/** @file
 * The blackboard: named values on an entity, for components that share no header.
 *
 *     tern_blackboard_set_number(world, guard, "alarm", 1);
 *     if (tern_blackboard_number(world, guard, "alarm", 0) > 0) ...
 *
 * A setter gives the entity a blackboard if it has none, and replaces a value of any kind. It
 * fails, changing nothing, for a stale handle, a name that is empty or too long, a value that is
 * not finite, and where tern_edit() does. A getter gives its fallback if there is no value of that
 * name and kind, which is no error. Each looks through the entries one by one. */
#ifndef TERN_BLACKBOARD_H
#define TERN_BLACKBOARD_H

#include <tern/data.h>

TERN_BEGIN_DECLS

/** What a blackboard entry holds. */
typedef enum tern_blackboard_kind {
    TERN_BLACKBOARD_NUMBER, /**< `number`. */
    TERN_BLACKBOARD_VECTOR, /**< `vector`. */
    TERN_BLACKBOARD_ENTITY, /**< `entity`. */
    TERN_BLACKBOARD_TEXT,   /**< `text`. */
} tern_blackboard_kind;

/** One named value. */
typedef struct tern_blackboard_entry {
    char name[TERN_NAME_SIZE]; /**< Unique on its blackboard. */
    tern_blackboard_kind kind; /**< Which member below counts. */
    double number;             /**< A number. */
    tern_vec3 vector;          /**< A point or a direction. */
    tern_entity entity;        /**< An entity, which may be null or stale. */
    char text[TERN_NAME_SIZE]; /**< A short text. */
} tern_blackboard_entry;

/** The datum that holds named values. Share it to give a squad one memory. */
typedef struct tern_blackboard {
    tern_list entries; /**< Of tern_blackboard_entry, oldest first. */
} tern_blackboard;

/** Describes tern_blackboard, as "blackboard". */
TERN_API extern const tern_data_def tern_blackboard_def;

/** Writes a number. */
TERN_API tern_status tern_blackboard_set_number(tern_world *world, tern_entity entity,
                                                const char *name, double number);

/** Writes a vector. */
TERN_API tern_status tern_blackboard_set_vector(tern_world *world, tern_entity entity,
                                                const char *name, tern_vec3 vector);

/** Writes an entity's handle. */
TERN_API tern_status tern_blackboard_set_entity(tern_world *world, tern_entity entity,
                                                const char *name, tern_entity other);

/** Writes a copy of a text of less than TERN_NAME_SIZE bytes. */
TERN_API tern_status tern_blackboard_set_text(tern_world *world, tern_entity entity,
                                              const char *name, const char *text);

/** Reads a number. */
TERN_API double tern_blackboard_number(tern_world *world, tern_entity entity, const char *name,
                                       double fallback);

/** Reads a vector. */
TERN_API tern_vec3 tern_blackboard_vector(tern_world *world, tern_entity entity, const char *name,
                                          tern_vec3 fallback);

/** Reads an entity's handle. The fallback is null. */
TERN_API tern_entity tern_blackboard_entity(tern_world *world, tern_entity entity,
                                            const char *name);

/** Reads a text, which the blackboard owns until it is next changed. The fallback is NULL. */
TERN_API const char *tern_blackboard_text(tern_world *world, tern_entity entity, const char *name);

/** Removes a value. Fails with TERN_ERROR_NOT_FOUND if there is none. */
TERN_API tern_status tern_blackboard_remove(tern_world *world, tern_entity entity,
                                            const char *name);

TERN_END_DECLS
#endif

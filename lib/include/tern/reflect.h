/** @file
 * Looking inside a world, for tools: what an entity holds, and what happens in a tick.
 *
 * The functions that list things write up to `capacity` of them, and return how many there are. */
#ifndef TERN_REFLECT_H
#define TERN_REFLECT_H

#include <tern/component.h>
#include <tern/system.h>

TERN_BEGIN_DECLS

/** One component of an entity. */
typedef struct tern_component_info {
    tern_component handle;         /**< Its handle. */
    const tern_component_def *def; /**< Its type. */
    const char *name;              /**< Its name, which the world owns. */
    int priority;                  /**< The priority that it runs at. */
    bool started;                  /**< Whether its startup has run. */
    void *state;                   /**< Its state. */
    TERN_RESERVED;                 /**< Zero. */
} tern_component_info;

/** One datum. */
typedef struct tern_data_info {
    tern_data handle;         /**< Its handle. */
    const tern_data_def *def; /**< Its type. */
    size_t references;        /**< All references to it. */
    size_t retains;           /**< Those that tern_data_release() would drop. */
    bool added;               /**< For an entity: set or shared there, not merely needed. */
    void *value;              /**< Its value. */
    TERN_RESERVED;            /**< Zero. */
} tern_data_info;

/** Lists an entity's components in run order. There are at most TERN_MAX_COMPONENTS. */
TERN_API size_t tern_entity_components(tern_world *world, tern_entity entity,
                                       tern_component_info *found, size_t capacity);

/** Lists an entity's data in the order of their types' names. */
TERN_API size_t tern_entity_data(tern_world *world, tern_entity entity, tern_data_info *found,
                                 size_t capacity);

/** Describes a datum. All zeros, with an error, for a stale handle. */
TERN_API tern_data_info tern_data_describe(tern_world *world, tern_data data);

/** Lists the living entities that have a datum, in slot order. */
TERN_API size_t tern_data_holders(tern_world *world, tern_data data, tern_entity *found,
                                  size_t capacity);

/** Lists the systems that were added, in run order. */
TERN_API size_t tern_world_systems(const tern_world *world, const tern_system_def **found,
                                   size_t capacity);

/** Watches a world. Each callback is optional, and must not change the world. */
typedef struct tern_observer {
    /** A message is being sent, by a component or system of the type `from`, or NULL. */
    void (*sent)(void *user, const tern_message *message, const tern_type *from);
    /** A system, or a batch of components, is about to run. */
    void (*begin)(void *user, const tern_type *type);
    /** It has run. */
    void (*end)(void *user, const tern_type *type);
    void *user;    /**< Passed to each. */
    TERN_RESERVED; /**< Zero. */
} tern_observer;

/** Sets the world's one observer to a copy of `observer`, or to none for NULL. */
TERN_API void tern_world_set_observer(tern_world *world, const tern_observer *observer);

TERN_END_DECLS
#endif

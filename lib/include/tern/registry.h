/** @file
 * The types that a world knows.
 *
 * Using a type registers it. Register ahead to fix the order of components that have the same
 * priority, and so that scene files and saves can find types by name. */
#ifndef TERN_REGISTRY_H
#define TERN_REGISTRY_H

#include <tern/component.h>
#include <tern/system.h>

TERN_BEGIN_DECLS

/** A set of types. Each list is optional, and ends with NULL. */
typedef struct tern_types {
    const tern_data_def *const *data;            /**< TERN_DATA_DEFS(). */
    const tern_component_def *const *components; /**< TERN_COMPONENT_DEFS(). */
    const tern_message_def *const *messages;     /**< TERN_MESSAGE_DEFS(). */
    const tern_system_def *const *systems;       /**< TERN_SYSTEM_DEFS(). They are not added. */
    TERN_RESERVED;                               /**< Zero. */
} tern_types;

/** The most sets of types that an application or a tool takes. */
#define TERN_MAX_TYPE_SETS 8

/** A list for tern_types::data. */
#define TERN_DATA_DEFS(...) ((const tern_data_def *const[]){__VA_ARGS__, NULL})
/** A list for tern_types::components. */
#define TERN_COMPONENT_DEFS(...) ((const tern_component_def *const[]){__VA_ARGS__, NULL})
/** A list for tern_types::messages. */
#define TERN_MESSAGE_DEFS(...) ((const tern_message_def *const[]){__VA_ARGS__, NULL})
/** A list for tern_types::systems. */
#define TERN_SYSTEM_DEFS(...) ((const tern_system_def *const[]){__VA_ARGS__, NULL})

/** Registers types, and those that they need or listen for. Known ones are passed over. Stops at
 * the first whose def is wrong, or whose name another def has: but see tern_type::gives_way. */
TERN_API tern_status tern_world_register(tern_world *world, const tern_types *types);

/** Every type that the world knows, in the order of registration. No list is NULL. The world owns
 * them, and they last until it next registers a type. No restore or load forgets one. */
TERN_API tern_types tern_world_types(const tern_world *world);

/** The type of data with this name, or NULL with TERN_ERROR_NOT_FOUND. */
TERN_API const tern_data_def *tern_data_def_named(tern_world *world, const char *name);

/** The type of component with this name, or NULL with TERN_ERROR_NOT_FOUND. */
TERN_API const tern_component_def *tern_component_def_named(tern_world *world, const char *name);

/** The type of message with this name, or NULL with TERN_ERROR_NOT_FOUND. */
TERN_API const tern_message_def *tern_message_def_named(tern_world *world, const char *name);

/** The type of system with this name, or NULL with TERN_ERROR_NOT_FOUND. */
TERN_API const tern_system_def *tern_system_def_named(tern_world *world, const char *name);

TERN_END_DECLS
#endif

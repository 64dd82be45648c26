/** @file
 * Handles: how a program names the things in a world.
 *
 * A handle is a small value to copy freely, and all zeros is null. One that is stale, or from
 * another world, gives TERN_ERROR_HANDLE and never reaches another object. Generations start at a
 * different number in each world, so let no game logic depend on one. Slots are deterministic. */
#ifndef TERN_HANDLE_H
#define TERN_HANDLE_H

#include <tern/api.h>

TERN_BEGIN_DECLS

/** Entities, and everything that they hold. */
typedef struct tern_world tern_world;

/** An entity: a container of components and data. */
typedef struct tern_entity {
    uint32_t slot;       /**< Its place in the world, reused after it has gone. 0 is null. */
    uint32_t generation; /**< Tells it from others that have had the slot. */
} tern_entity;

/** One logic component on one entity. */
typedef struct tern_component {
    uint32_t slot;       /**< Its entity's slot. 0 is null. */
    uint32_t generation; /**< Tells it from every other component. */
} tern_component;

/** One datum, however many entities share it. */
typedef struct tern_data {
    uint32_t slot;       /**< Where it is stored. 0 is null. */
    uint32_t generation; /**< Tells it from every other datum. */
} tern_data;

/** A delayed message that has yet to be sent. */
typedef struct tern_timer {
    uint32_t slot;       /**< Its place among the timers. 0 is null. */
    uint32_t generation; /**< Tells it from others that have had the slot. */
} tern_timer;

/** Whether a handle of any kind is null. One that is not may still be stale. */
#define TERN_IS_NULL(handle) ((handle).slot == 0)

#ifdef __cplusplus
#define TERN_NO_ENTITY (tern_entity{0, 0})
#else
/** The null entity. */
#define TERN_NO_ENTITY ((tern_entity){0, 0})
#endif

/** Whether two handles name the same entity. */
static inline bool tern_entity_equal(tern_entity a, tern_entity b)
{
    return a.slot == b.slot && a.generation == b.generation;
}

/** Whether two handles name the same component. */
static inline bool tern_component_equal(tern_component a, tern_component b)
{
    return a.slot == b.slot && a.generation == b.generation;
}

/** Whether two handles name the same datum. */
static inline bool tern_data_equal(tern_data a, tern_data b)
{
    return a.slot == b.slot && a.generation == b.generation;
}

TERN_END_DECLS
#endif

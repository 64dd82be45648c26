/** @file
 * Changing many entities in one call.
 *
 *     tern_entity sparks[1000];
 *     tern_spawn_many(world, NULL, sparks, 1000);
 *     TERN_SET_MANY(world, sparks, 1000, Position, positions);
 *     TERN_SET_ALL(world, sparks, 1000, Velocity, .y = 3);
 *
 * Each call leaves the world as a loop of single calls would, and is legal wherever they are. It
 * checks every entity and value first, so one that fails has changed nothing. It is fastest when
 * the entities are in the order in which they were spawned. */
#ifndef TERN_BULK_H
#define TERN_BULK_H

#include <tern/data.h>
#include <tern/entity.h>
#include <tern/message.h>

TERN_BEGIN_DECLS

/** A value for each of some entities. */
typedef struct tern_values {
    const void *first; /**< The first entity's. NULL gives them all the defaults. */
    size_t stride;     /**< Bytes from each value to the next. Zero gives them all the first. */
    bool exact;        /**< Takes them as they are: their zeros get no defaults. */
    TERN_RESERVED;     /**< Zero. */
} tern_values;

/** Makes `count` entities as tern_spawn_with() would, and writes their handles to `entities`. Both
 * `desc` and `entities` may be NULL. After a failure, the handles there name nothing. */
TERN_API tern_status tern_spawn_many(tern_world *world, const tern_spawn_desc *desc,
                                     tern_entity *entities, size_t count);

/** Destroys each entity and its subtree. All must be alive, but one may be listed twice, or be
 * below another. */
TERN_API tern_status tern_destroy_many(tern_world *world, const tern_entity *entities,
                                       size_t count);

/** Gives each entity a datum, as tern_set() does. NULL `values` gives the defaults. */
TERN_API tern_status tern_set_many(tern_world *world, const tern_entity *entities, size_t count,
                                   const tern_data_def *def, const tern_values *values);

/** Removes each entity's datum, as tern_remove() does. All must have one, but an entity may be
 * listed twice. */
TERN_API tern_status tern_remove_many(tern_world *world, const tern_entity *entities, size_t count,
                                      const tern_data_def *def);

/** Sends each entity a message, in order, as tern_send() does. All must be alive and enabled. NULL
 * `payloads` gives the defaults. A parallel component's are checked when they are sent, one by one.
 */
TERN_API tern_status tern_send_many(tern_world *world, const tern_entity *receivers, size_t count,
                                    const tern_message_def *def, const tern_values *payloads);

/** tern_set_many() from an array of `T`. */
#define TERN_SET_MANY(world, entities, count, T, array) \
    tern_set_many(world, entities, count, &T##_def, TERN_VALUES_(T, array))
/** tern_set_many() with one initialiser for all. */
#define TERN_SET_ALL(world, entities, count, T, ...) \
    tern_set_many(world, entities, count, &T##_def,  \
                  TERN_VALUE_(tern_values, TERN_VALUE_(T, __VA_ARGS__)))
/** tern_send_many() from an array of `T`. */
#define TERN_SEND_MANY(world, receivers, count, T, array) \
    tern_send_many(world, receivers, count, &T##_def, TERN_VALUES_(T, array))
/** tern_send_many() with one initialiser for all. */
#define TERN_SEND_ALL(world, receivers, count, T, ...) \
    tern_send_many(world, receivers, count, &T##_def,  \
                   TERN_VALUE_(tern_values, TERN_VALUE_(T, __VA_ARGS__)))

/** @cond */
#define TERN_VALUES_(T, array) TERN_VALUE_(tern_values, 1 ? (array) : (const T *)0, sizeof(T))
/** @endcond */

TERN_END_DECLS
#endif

/** @file
 * Entities: containers of components and data, and nothing more. */
#ifndef TERN_ENTITY_H
#define TERN_ENTITY_H

#include <tern/error.h>
#include <tern/handle.h>

TERN_BEGIN_DECLS

/** Options for tern_spawn_with(). */
typedef struct tern_spawn_desc {
    const char *name;   /**< Optional: up to 63 bytes with no '/'. It need not be unique. */
    tern_entity parent; /**< Optional. The entity becomes its last child. */
    /** Optional. Entities of one kind are stored together, which makes their queries and batches
     * fast. It changes nothing else. */
    const char *kind;
    /** Optional: an entity to copy, with its subtree, data and components. Data that it has from
     * outside the subtree, or whose type is tern_data_def::shared, is shared; the rest is copied.
     * Handles that point within the subtree point within the copy. The copy is enabled even if the
     * original is not, has its name and kind unless given others, and its components start afresh.
     */
    tern_entity prototype;
    TERN_RESERVED; /**< Zero. */
} tern_spawn_desc;

/** Makes an empty entity with no parent. `name` may be NULL. Returns null on failure. */
TERN_API tern_entity tern_spawn(tern_world *world, const char *name) TERN_HOT_;

/** Makes an entity as `desc` says. Returns null on failure. */
TERN_API tern_entity tern_spawn_with(tern_world *world, const tern_spawn_desc *desc) TERN_HOT_;

/** Gives a new entity its data, components and descendants, and says whether that all worked. It
 * must change nothing else, and keep no handle if it fails. */
typedef bool tern_assembler(tern_world *world, tern_entity root, const void *plan);

/** Spawns as tern_spawn_with() does, and calls `fill` with `plan`. If that fails, the entity and
 * its descendants are taken back, so that the world hashes as it did, and the result is null. */
TERN_API tern_entity tern_assemble(tern_world *world, const tern_spawn_desc *desc,
                                   tern_assembler *fill, const void *plan);

/** Destroys an entity and its subtree. They are dead at once, and are shut down and reclaimed in
 * the next sweep. Legal at any time. Fails for a stale handle. */
TERN_API tern_status tern_destroy(tern_world *world, tern_entity entity) TERN_HOT_;

/** Whether the handle names a living entity of this world. Never an error. */
TERN_API bool tern_entity_alive(const tern_world *world, tern_entity entity);

/** The entity's name, or "" if it has none or the handle is stale. The world owns the text, which
 * lasts until the entity is renamed or reclaimed. */
TERN_API const char *tern_entity_name(tern_world *world, tern_entity entity);

/** Renames an entity. NULL or "" leaves it with no name. Fails for a bad name or handle. */
TERN_API tern_status tern_entity_set_name(tern_world *world, tern_entity entity, const char *name);

/** How many entities are alive. */
TERN_API size_t tern_entity_count(const tern_world *world);

/** The living entity in the next slot after `entity`'s, enabled or not, or null after the last.
 * Null gives the first. */
TERN_API tern_entity tern_entity_next(const tern_world *world, tern_entity entity);

/** Loops over every living entity in slot order. The body may destroy any of them. */
#define TERN_EACH_ENTITY(world, entity)                                                       \
    for (tern_entity entity = tern_entity_next(world, TERN_NO_ENTITY); !TERN_IS_NULL(entity); \
         entity = tern_entity_next(world, entity))

TERN_END_DECLS
#endif

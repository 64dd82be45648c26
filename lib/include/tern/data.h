/** @file
 * Data components: plain data, shared by reference count.
 *
 * An entity has at most one datum of a type. A datum is referred to by each entity that it was set
 * on or shared with, by each component that needs it, and by each tern_data_retain(). Its
 * destructor runs when the last of those goes. Until then, pointers to it stay valid. */
#ifndef TERN_DATA_H
#define TERN_DATA_H

#include <tern/shortcut.h>
#include <tern/type.h>

TERN_BEGIN_DECLS

/** Describes a type of data. A world registers it when it is first used. */
typedef struct tern_data_def {
    tern_type type; /**< Written with TERN_TYPE(). */
    bool shared; /**< Copies of an entity share this datum, as with a Mesh, and do not copy it. */
    /** NULL gives its defaults even if they fail its `check`, for the caller to fill in. */
    TERN_ADDED(bool, starts_incomplete);
    TERN_RESERVED_AFTER(1); /**< Zero. */
} tern_data_def;

/** Gives an entity a datum with a copy of `value`, or the defaults for NULL, and a reference to
 * it. If it has one already, that is overwritten, for all who share it. Returns the datum, or NULL
 * on failure. The defaults must pass the type's `check`, unless it `starts_incomplete`. */
TERN_API void *tern_set(tern_world *world, tern_entity entity, const tern_data_def *def,
                        const void *value) TERN_HOT_;

/** As tern_set(), but zeros stay zeros: for a value that was copied or computed. */
TERN_API void *tern_set_exact(tern_world *world, tern_entity entity, const tern_data_def *def,
                              const void *value);

/** An entity's datum, to read. NULL if it has none, which is no error, or if the handle is stale.
 * Shutdown hooks may also read entities that are being swept. */
TERN_API const void *tern_get(tern_world *world, tern_entity entity,
                              const tern_data_def *def) TERN_HOT_;

/** As tern_get(), to write. Refused in the render phase and in parallel components. */
TERN_API void *tern_edit(tern_world *world, tern_entity entity, const tern_data_def *def) TERN_HOT_;

/** Drops the reference that tern_set() or tern_share() gave an entity. It keeps the datum for as
 * long as one of its components needs it. Fails with TERN_ERROR_NOT_FOUND if there was none. */
TERN_API tern_status tern_remove(tern_world *world, tern_entity entity,
                                 const tern_data_def *def) TERN_HOT_;

/** Gives an entity a reference to `data`. It replaces any other of its type, for the entity's
 * components too. Fails with TERN_ERROR_DUPLICATE if the datum would then have two owners. */
TERN_API tern_status tern_share(tern_world *world, tern_entity entity, tern_data data);

/** The handle of an entity's datum. Null if it has none, which is no error. */
TERN_API tern_data tern_data_find(tern_world *world, tern_entity entity, const tern_data_def *def);

/** Makes a datum that belongs to no entity, from `value` or the defaults, with one reference for
 * the caller to release. Returns null on failure. */
TERN_API tern_data tern_data_create(tern_world *world, const tern_data_def *def, const void *value);

/** As tern_data_create(), but zeros stay zeros. */
TERN_API tern_data tern_data_create_exact(tern_world *world, const tern_data_def *def,
                                          const void *value);

/** Takes a reference, for the caller to release. Fails for a stale handle. */
TERN_API tern_status tern_data_retain(tern_world *world, tern_data data);

/** Drops a reference from tern_data_create() or tern_data_retain(). One too many fails with
 * TERN_ERROR_STATE, so it cannot take the datum from an entity. */
TERN_API tern_status tern_data_release(tern_world *world, tern_data data);

/** Whether the handle names a datum of this world. Never an error. */
TERN_API bool tern_data_alive(const tern_world *world, tern_data data);

/** How many references a datum has. Those of destroyed entities and detached components count
 * until the sweep. Zero for a stale handle. */
TERN_API size_t tern_data_references(tern_world *world, tern_data data);

/** A datum, to read. NULL if the handle is stale or `def` is not its type. */
TERN_API const void *tern_data_get(tern_world *world, tern_data data, const tern_data_def *def);

/** As tern_data_get(), to write. Refused where tern_edit() is. */
TERN_API void *tern_data_edit(tern_world *world, tern_data data, const tern_data_def *def);

/** tern_set() from an initialiser: `TERN_SET(world, ball, Health, .points = 3)`. Gives a `T *`. */
#define TERN_SET(world, entity, T, ...) \
    ((T *)tern_set(world, entity, &T##_def, TERN_VALUE_(T, __VA_ARGS__)))
/** tern_set_exact() from an initialiser, so what that leaves out is zero. Gives a `T *`. */
#define TERN_SET_EXACT(world, entity, T, ...) \
    ((T *)tern_set_exact(world, entity, &T##_def, TERN_VALUE_(T, __VA_ARGS__)))
/** tern_get(), as a `const T *`. */
#define TERN_GET(world, entity, T) ((const T *)tern_get_(world, entity, &T##_def))
/** tern_edit(), as a `T *`. */
#define TERN_EDIT(world, entity, T) ((T *)tern_edit(world, entity, &T##_def))
/** tern_data_create() from an initialiser. */
#define TERN_DATA_CREATE(world, T, ...) \
    tern_data_create(world, &T##_def, TERN_VALUE_(T, __VA_ARGS__))
/** tern_data_get(), as a `const T *`. */
#define TERN_DATA_GET(world, data, T) ((const T *)tern_data_get(world, data, &T##_def))
/** tern_data_edit(), as a `T *`. */
#define TERN_DATA_EDIT(world, data, T) ((T *)tern_data_edit(world, data, &T##_def))

/** @cond */
static inline const void *tern_get_(tern_world *world, tern_entity entity, const tern_data_def *def)
{
    const tern_shortcuts_ *all = (const tern_shortcuts_ *)(const void *)world;
    if (TERN_LIKELY_(all && entity.generation & 1)) {
        const tern_shortcut_ *own = &all->by_hash[tern_shortcut_hash_(def)];
        const size_t page = entity.slot / 64, row = entity.slot % 64;
        if (TERN_LIKELY_(own->def == def && entity.slot < own->slot_limit &&
                         all->generations[entity.slot] == entity.generation &&
                         own->pages[page].ready >> row & 1))
            return own->pages[page].values + row * def->type.size;
    }
    return tern_get(world, entity, def);
}
/** @endcond */

TERN_END_DECLS
#endif

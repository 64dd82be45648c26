/** @file
 * Save files: a whole world, in a form that outlives the process and the game's struct layouts.
 *
 *     if (tern_pressed(controls, QUICK_SAVE)) tern_world_save(world, "quick.save");
 *     if (tern_pressed(controls, QUICK_LOAD)) tern_world_load(world, "quick.save");
 *
 * A loaded world runs on exactly as the saved one would have. Types and fields are matched by
 * name, so fields may since have been added, removed, reordered, widened or renamed. */
#ifndef TERN_SAVE_H
#define TERN_SAVE_H

#include <tern/bytes.h>
#include <tern/handle.h>

TERN_BEGIN_DECLS

/** The most bytes in a save or a replay. */
#define TERN_MAX_SAVE_SIZE ((size_t)1 << 30)

/** Sweeps the world and writes it to a file, as tern_file_write() does. Fails, keeping the old
 * file, inside a callback, or for a value that could not be loaded again: one whose type has a size
 * and neither fields nor `encode`, or one that tern_set() would refuse, such as NaN. */
TERN_API tern_status tern_world_save(tern_world *world, const char *path);

/** As tern_world_save(), replacing the contents of `bytes`, which are empty after a failure. */
TERN_API tern_status tern_world_save_bytes(tern_world *world, tern_bytes *bytes);

/** Replaces all that is in the world, systems too, with a save. Register the save's types first.
 * As in a restore, destructors run, and no shutdown or repeated startup does. All pointers into the
 * world are then stale. If this world made the save, handles from before it work again. The
 * picture is the old one until the next tick: under a pause screen, call tern_world_redraw().
 * A model or a picture that is missing or has changed is reported to the world, and is no failure.
 *
 * Fails, changing nothing, inside a callback, with TERN_ERROR_NOT_FOUND for a missing file or an
 * unknown type, TERN_ERROR_FORMAT for a damaged file, or TERN_ERROR_VERSION for a later format,
 * another tick rate or a type that has changed too much. */
TERN_API tern_status tern_world_load(tern_world *world, const char *path);

/** As tern_world_load(), from memory. */
TERN_API tern_status tern_world_load_bytes(tern_world *world, const void *data, size_t size);

TERN_END_DECLS
#endif

/** @file
 * Finding a game's data files, wherever it was started from. */
#ifndef TERN_FILES_H
#define TERN_FILES_H

#include <tern/error.h>
#include <tern/file_path.h>
#include <tern/handle.h>

TERN_BEGIN_DECLS

/** Finds the file `name`. Unless that is absolute, it tries in turn: the folders of the scene files
 * loaded into `world` (which may be NULL), the latest first; the current folder; the folder in the
 * environment's `TERN_DATA_PATH`; the running program's folder; `tern-data` in that folder;
 * Tern's installed data folder; and last the scene folders that a loaded save names. Fails with
 * TERN_ERROR_NOT_FOUND and the paths tried. */
TERN_API tern_status tern_file_find(tern_world *world, const char *name, tern_file_path *found,
                                    tern_error *error);

TERN_END_DECLS
#endif

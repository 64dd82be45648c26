/* Where files are looked for, and how one is named so that another process finds it again.
 *
 * A location is a path from whichever data folder holds it, and also the whole path. The first
 * finds it after the game's folder has moved, and the second when it was in no data folder at all.
 */
#ifndef TN_ASSET_SEARCH_PATH_H
#define TN_ASSET_SEARCH_PATH_H

#include "base/codec.h"

#include <tern/files.h>

/* Puts a file's folder at the head of the world's list. False without memory. */
bool tn_data_folders_add(tern_world *world, const char *file);

/* `path` is resolved: see tn_path_resolve(). */
void tn_location_write(tn_writer *out, const char *path);
/* Says whether the place exists. If not, `found` is where it was. `beside` is the path of the file
 * that is being read, or NULL: what moved along with that is found too. */
bool tn_location_read(tn_reader *in, const char *beside, tern_file_path *found);

/* From here on, a world's files are found only in its scenes' folders and the game's data folders.
 * Fails without memory. */
tern_status tn_data_folders_confine(tern_world *world);
bool tn_data_folders_confined(tern_world *world);
/* tn_location_read() for such a world: the longest end of the path that is in those. */
bool tn_location_read_confined(tern_world *world, tn_reader *in, tern_file_path *found);

/* The folders of a world's scene files. Reading adds them to its list, unless it is NULL. */
void tn_data_folders_write(tern_world *world, tn_writer *out);
bool tn_data_folders_read(tern_world *world, tn_reader *in, const char *beside);

#endif

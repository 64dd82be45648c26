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

/* The folders of a world's scene files. Reading adds them to its list, unless it is NULL. */
void tn_data_folders_write(tern_world *world, tn_writer *out);
bool tn_data_folders_read(tern_world *world, tn_reader *in, const char *beside);

#endif

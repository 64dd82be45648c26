/* The folders in which tern_file_find() looks first. */
#ifndef TN_ASSET_SEARCH_PATH_H
#define TN_ASSET_SEARCH_PATH_H

#include <tern/files.h>

/* Puts a file's folder at the head of the world's list. False without memory. */
bool tn_data_folders_add(tern_world *world, const char *file);

#endif

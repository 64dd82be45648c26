/* The folders in which tern_file_find() looks first. */
#ifndef TN_STORE_DATA_FOLDERS_H
#define TN_STORE_DATA_FOLDERS_H

#include <tern/files.h>

/* Puts a file's folder at the head of the world's list. False without memory. */
bool tn_data_folders_add(tern_world *world, const char *file);

/* The length of the part of a path that names its folder, with the last slash. */
size_t tn_folder_length(const char *path);

#endif

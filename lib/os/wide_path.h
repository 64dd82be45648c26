/* Between Tern's paths and those of Windows, which are UTF-16. */
#ifndef TN_OS_WIDE_PATH_H
#define TN_OS_WIDE_PATH_H

#include <stdbool.h>
#include <tern/file_path.h>
#include <windows.h>

typedef struct tn_wide_path {
    wchar_t text[TERN_PATH_SIZE];
} tn_wide_path;

/* These fail as Windows' own functions do, with the cause in GetLastError(). */

/* A path from the root, in the form that has no limit of MAX_PATH. */
bool tn_path_widen(const char *path, tn_wide_path *wide);
/* A path as a user would write it, with '/'. */
bool tn_path_narrow(const tn_wide_path *wide, tern_file_path *path);
/* The same for a folder, with its last slash. */
bool tn_folder_narrow(const tn_wide_path *wide, tern_file_path *folder);

/* Takes the length that Windows returned on filling a tn_wide_path, and says whether it did. */
bool tn_wide_path_filled(DWORD length);

#endif

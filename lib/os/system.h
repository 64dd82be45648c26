/* What the system knows: the time, chance, and where things are kept. */
#ifndef TN_OS_SYSTEM_H
#define TN_OS_SYSTEM_H

#include <tern/api.h>
#include <tern/file_path.h>

/* Seconds on a clock that never goes back. */
double tn_clock_seconds(void);
/* Fills up to 256 bytes that nobody can guess, and says whether it could. */
bool tn_entropy(void *bytes, size_t size);
/* Each gives a folder with its last slash, or false if there is none. */
bool tn_program_folder(tern_file_path *folder);
bool tn_config_folder(tern_file_path *folder);

#endif

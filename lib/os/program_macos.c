/* Where the program is, on macOS. */
#include "os/os.h"

#include <limits.h>
#include <mach-o/dyld.h>
#include <stdlib.h>

_Static_assert(PATH_MAX <= TERN_PATH_SIZE, "realpath() has room");

bool tn_program_folder(tern_file_path *folder)
{
    tern_file_path started; /* It may be a link. */
    uint32_t size = sizeof started.text;
    if (_NSGetExecutablePath(started.text, &size) != 0 || !realpath(started.text, folder->text))
        return false;
    folder->text[tn_folder_length(folder->text)] = '\0';
    return true;
}

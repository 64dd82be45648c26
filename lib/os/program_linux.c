/* Where the program is, on Linux and wherever else /proc tells. */
#include "os/os.h"

#include <unistd.h>

bool tn_program_folder(tern_file_path *folder)
{
    ssize_t length = readlink("/proc/self/exe", folder->text, sizeof folder->text - 1);
    folder->text[length > 0 ? length : 0] = '\0';
    folder->text[tn_folder_length(folder->text)] = '\0';
    return length > 0;
}

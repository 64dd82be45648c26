/* Where the program is, on FreeBSD. */
#include "os/os.h"

#include <sys/types.h> /* The next header needs it first. */

#include <sys/sysctl.h>

enum {
    THIS_PROCESS = -1
};

bool tn_program_folder(tern_file_path *folder)
{
    const int question[] = {CTL_KERN, KERN_PROC, KERN_PROC_PATHNAME, THIS_PROCESS};
    size_t size = sizeof folder->text;
    if (sysctl(question, TERN_COUNT(question), folder->text, &size, NULL, 0) != 0 || !size)
        return false;
    folder->text[tn_folder_length(folder->text)] = '\0';
    return true;
}

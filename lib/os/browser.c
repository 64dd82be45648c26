/* Where a browser differs from the POSIX that Emscripten otherwise gives. */
#include "os/os.h"
#include "os/posix.h"

#include <emscripten/emscripten.h>

/* Gives the browser its turn, even for no time. That needs Asyncify, which finds the functions to
 * suspend by following direct calls from here. */
void tn_sleep(double seconds)
{
    emscripten_sleep(seconds > 0 ? (unsigned)(seconds * 1e3) : 0);
}

/* Files are in memory, and the page stores them. Under Asyncify, fsync() would suspend the game in
 * the middle of a frame. */
int tn_descriptor_flush(int descriptor)
{
    (void)descriptor;
    return 0;
}

bool tn_program_folder(tern_file_path *folder)
{
    *folder = (tern_file_path){"/"};
    return true;
}

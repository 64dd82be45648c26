/* The calls that block, on POSIX. A browser has its own. */
#include "os/os.h"
#include "os/posix.h"

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

void tn_sleep(double seconds)
{
    if (seconds > 0)
        nanosleep(
            &(struct timespec){(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)},
            NULL);
}

int tn_descriptor_flush(int descriptor)
{
#ifdef F_FULLFSYNC /* On macOS, fsync() goes only as far as the drive's own cache. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0)
        return 0;
#endif
    /* Pipes and devices have nothing to flush, and say so with one of these. */
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

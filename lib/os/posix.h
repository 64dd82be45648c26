/* What differs among the systems that share file_posix.c. */
#ifndef TN_OS_POSIX_H
#define TN_OS_POSIX_H

/* Waits until what was written is on the disk. Returns 0 or an errno. */
int tn_descriptor_flush(int descriptor);

#endif

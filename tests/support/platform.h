/* What tests need of the platform, beyond ISO C. The build chooses the source file. */
#ifndef TESTS_SUPPORT_PLATFORM_H
#define TESTS_SUPPORT_PLATFORM_H

#include <stdint.h>

/* A fixture: runs a test in a new, empty folder, and removes that and all in it afterwards. The
 * folder's name has spaces and letters from outside Latin. */
void enter_empty_folder(void);
void leave_empty_folder(void);

/* That folder's path from the root, with '/'. */
const char *test_folder(void);
/* How many files and folders it holds. */
int count_files(void);

void test_make_folder(const char *path);

/* Sets an environment variable, or with NULL removes it. */
void test_set_variable(const char *name, const char *value);

/* A number that no other running thread has. */
uintptr_t test_thread(void);

/* Lets other processes, and the network, get on. */
void test_nap(int milliseconds);

#endif

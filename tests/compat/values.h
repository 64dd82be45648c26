/* Prints values, so that two runs can be compared line by line. */
#ifndef TESTS_COMPAT_VALUES_H
#define TESTS_COMPAT_VALUES_H

#include <tern/type.h>

/* Prints a line of "PATH.FIELD = TEXT" for each field, and for each field of a struct within it.
 * `world` may be NULL if the value holds no handles. */
void print_value(tern_world *world, const char *path, const tern_type *type, const void *value);

/* Prints a line with the world's tick and its hash. */
void print_hash(tern_world *world);

#endif

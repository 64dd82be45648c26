/* A world's types as a reference for whoever writes scene files. */
#ifndef TN_INSPECT_TYPE_LIST_H
#define TN_INSPECT_TYPE_LIST_H

#include <stdio.h>
#include <tern/handle.h>

/* Prints the types whose names contain `filter`, with their fields and defaults. False, after
 * reporting it, if there is none or no memory. */
bool tn_type_list_print(tern_world *world, const char *filter, FILE *file);

#endif

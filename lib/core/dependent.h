/* Things that a user makes for a world and that must not outlive it: snapshots, rings, recorders.
 */
#ifndef TN_CORE_DEPENDENT_H
#define TN_CORE_DEPENDENT_H

#include <tern/world.h>

typedef struct tn_dependent tn_dependent;

/* Frees what a dependent holds, but for other dependents: an ending world frees those itself. */
typedef void tn_dependent_end(tn_dependent *dependent);

/* The first member of each. */
struct tn_dependent {
    tn_dependent *next, **link;
    tern_world *world;
    tn_dependent_end *end; /* Optional. */
    size_t size;
};

/* Zeroed memory that begins with a tn_dependent. NULL after reporting the error. */
void *tn_dependent_create(tern_world *world, size_t size, tn_dependent_end *end);
void tn_dependent_destroy(tn_dependent *dependent);

#endif

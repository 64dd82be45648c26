/* A world's types of any sort, for code that finds them by name. */
#ifndef TN_CORE_CATALOG_H
#define TN_CORE_CATALOG_H

#include "core/layout.h"

#include <tern/registry.h>

typedef enum tn_sort_of_type {
    TN_DATA,
    TN_COMPONENT,
    TN_MESSAGE,
    TN_SYSTEM,
    TN_SORTS
} tn_sort_of_type;

/* Such as "component". */
const char *tn_sort_noun(tn_sort_of_type sort);

/* The types of a sort in the order of registration, then NULL. Each is also its def's address. */
const tern_type *const *tn_catalog_of(const tern_world *world, tn_sort_of_type sort);
/* Likewise, the components whose order among those of equal priority is settled, in that order. */
const tern_type *const *tn_components_by_rank(const tern_world *world);
/* The type with a name in such a list, or NULL. */
const tern_type *tn_catalog_find(const tern_type *const *types, const char *name);
/* Registers a type if it is new. NULL after reporting the error. */
const tn_layout *tn_register(tern_world *world, tn_sort_of_type sort, const tern_type *type);

/* A number for each registered type, below the limit, until the next is registered. */
size_t tn_type_index(const tern_world *world, const tern_type *type);
size_t tn_type_index_limit(const tern_world *world);

#endif

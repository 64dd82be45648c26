/* Working arrays that are no part of a world's state: base/array.h, with the world's allocator and
 * reporting to it. */
#ifndef TN_CORE_SCRATCH_H
#define TN_CORE_SCRATCH_H

#include "base/array.h"

#include <tern/type.h>
#include <tern/world.h>

/* Makes room for `wanted` items. False, with an error in the world, without memory. */
#define TN_RESERVE(world, array, wanted) \
    ((wanted) <= (array).capacity ||     \
     tn_scratch_grow(world, &(array).items, &(array).capacity, sizeof *(array).items, wanted))

/* A pointer to a new last item, which is not cleared, or NULL without memory. */
#define TN_APPEND(world, array) \
    (TN_RESERVE(world, array, (array).count + 1) ? &(array).items[(array).count++] : NULL)

#define TN_RELEASE(world, array) TN_ARRAY_FREE(&tern_world_options(world)->allocator, array)

/* TN_RELEASE() for an array that lives on, empty. */
#define TN_CLEAR(world, array) (TN_RELEASE(world, array), memset(&(array), 0, sizeof(array)))

bool tn_scratch_grow(tern_world *world, void *address, size_t *capacity, size_t item_size,
                     size_t wanted);

/* Makes room for `wanted` items in a list of the world's, and leaves its count alone. */
bool tn_list_reserve(tern_world *world, tern_list *list, size_t wanted, size_t item_size);

/* tern_allocate() from the world's allocator. NULL after reporting the error. */
void *tn_world_allocate(tern_world *world, size_t size);

#endif

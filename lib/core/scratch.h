/* Working arrays that are no part of a world's state: base/array.h, with the world's allocator and
 * reporting to it. */
#ifndef TN_CORE_SCRATCH_H
#define TN_CORE_SCRATCH_H

#include "base/array.h"

#include <tern/world.h>

/* Makes room for `wanted` items. False, with an error in the world, without memory. */
#define TN_RESERVE(world, array, wanted) \
    ((wanted) <= (array).capacity ||     \
     tn_scratch_grow(world, &(array).items, &(array).capacity, sizeof *(array).items, wanted))

/* A pointer to a new last item, which is not cleared, or NULL without memory. */
#define TN_APPEND(world, array) \
    (TN_RESERVE(world, array, (array).count + 1) ? &(array).items[(array).count++] : NULL)

#define TN_RELEASE(world, array) TN_ARRAY_FREE(&tern_world_options(world)->allocator, array)

bool tn_scratch_grow(tern_world *world, void *address, size_t *capacity, size_t item_size,
                     size_t wanted);

/* tern_allocate() from the world's allocator. NULL after reporting the error. */
void *tn_world_allocate(tern_world *world, size_t size);

#endif

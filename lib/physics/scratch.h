/* Physics' working arrays: those of scene/array.h, in a world's memory and reporting to it. */
#ifndef TN_PHYSICS_SCRATCH_H
#define TN_PHYSICS_SCRATCH_H

#include "scene/array.h"
#include <tern/world.h>

/* Makes room for `wanted` items. False, with an error in the world, without memory. */
#define TN_RESERVE(world, array, wanted) \
    ((wanted) <= (array).capacity ||     \
     tn_scratch_grow(world, &(array).items, &(array).capacity, sizeof *(array).items, wanted))

/* A pointer to a new last item, which is not cleared, or NULL without memory. */
#define TN_APPEND(world, array) \
    (TN_RESERVE(world, array, (array).count + 1) ? &(array).items[(array).count++] : NULL)

#define TN_RELEASE(world, array) TN_ARRAY_FREE(&tern_world_options(world)->allocator, array)

/* tn_array_grow, to a power of two, so that a count that wavers does not allocate again. */
bool tn_scratch_grow(tern_world *world, void *address, size_t *capacity, size_t item_size,
                     size_t wanted);

#endif

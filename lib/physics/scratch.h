/* Working arrays that keep their memory from tick to tick. */
#ifndef TN_PHYSICS_SCRATCH_H
#define TN_PHYSICS_SCRATCH_H

#include <tern/world.h>

#define TN_SCRATCH(T)    \
    struct {             \
        T *items;        \
        size_t count;    \
        size_t capacity; \
    }

/* Makes room for `wanted` items. False, with an error in the world, without memory. */
#define TN_RESERVE(world, array, wanted)                                                           \
    ((wanted) <= (array).capacity ||                                                               \
     ((array).items =                                                                              \
          tn_scratch_grow(world, (array).items, &(array).capacity, wanted, sizeof *(array).items), \
      (wanted) <= (array).capacity))

/* A pointer to a new last item, which is not cleared, or NULL without memory. */
#define TN_APPEND(world, array) \
    (TN_RESERVE(world, array, (array).count + 1) ? &(array).items[(array).count++] : NULL)

#define TN_RELEASE(world, array)                                    \
    tern_free(&tern_world_options(world)->allocator, (array).items, \
              (array).capacity * sizeof *(array).items)

/* Returns the items at their new place, or at their old one with `capacity` as it was. */
void *tn_scratch_grow(tern_world *world, void *items, size_t *capacity, size_t wanted, size_t size);

#endif

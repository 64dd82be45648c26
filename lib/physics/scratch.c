#include "physics/scratch.h"

enum {
    FIRST_CAPACITY = 16
};

bool tn_scratch_grow(tern_world *world, void *address, size_t *capacity, size_t item_size,
                     size_t wanted)
{
    size_t grown = FIRST_CAPACITY;
    while (grown < wanted)
        grown *= 2;
    if (tn_array_grow(&tern_world_options(world)->allocator, address, capacity, item_size, grown))
        return true;
    tern_world_fail(world, TERN_ERROR_MEMORY, "physics: out of memory for %zu items", wanted);
    return false;
}

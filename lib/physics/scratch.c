#include "physics/scratch.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 16
};

void *tn_scratch_grow(tern_world *world, void *items, size_t *capacity, size_t wanted, size_t size)
{
    const tern_allocator *allocator = &tern_world_options(world)->allocator;
    size_t grown = FIRST_CAPACITY;
    while (grown < wanted)
        grown *= 2;
    void *moved = tern_allocate(allocator, grown * size);
    if (!moved) {
        tern_world_fail(world, TERN_ERROR_MEMORY, "physics: out of memory for %zu items", wanted);
        return items;
    }
    if (items)
        memcpy(moved, items, *capacity * size);
    tern_free(allocator, items, *capacity * size);
    *capacity = grown;
    return moved;
}

#include "base/array.h"

/* A power of two with room to spare, so that a count that wavers does not allocate again. */
enum {
    SPARE_SHARE = 16,
    FEWEST_ITEMS = 16,
    SPARE_BYTES = 1024
};

bool tn_array_grow(const tern_allocator *allocator, void *address, size_t *capacity,
                   size_t item_size, size_t wanted)
{
    if (wanted > SIZE_MAX / 4 / item_size)
        return false;
    size_t grown = FEWEST_ITEMS;
    while (grown < wanted + wanted / SPARE_SHARE + SPARE_BYTES / item_size)
        grown *= 2;
    void *old_items, *new_items = tern_allocate(allocator, grown * item_size);
    if (!new_items)
        return false;
    memcpy(&old_items, address, sizeof old_items);
    if (old_items)
        memcpy(new_items, old_items, *capacity * item_size);
    tern_free(allocator, old_items, *capacity * item_size);
    memcpy(address, &new_items, sizeof new_items);
    *capacity = grown;
    return true;
}

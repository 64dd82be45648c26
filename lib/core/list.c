#include "core/world.h"
#include <string.h>

void *tern_list_push(tern_world *world, tern_list *list, size_t item_size)
{
    const uint32_t first_capacity = 4;
    const uint32_t most_items = (uint32_t)1 << 30;
    if (tn_require_changeable(world, "grow a list"))
        return NULL;
    if (!list || item_size == 0 || item_size > TERN_MAX_VALUE_SIZE ||
        list->count > list->capacity) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT,
                        "a list must be stored in the world, and its items must have 1 to %d bytes",
                        TERN_MAX_VALUE_SIZE);
        return NULL;
    }
    if (list->count >= most_items) {
        tern_world_fail(world, TERN_ERROR_LIMIT, "a list has reached the limit of %u items",
                        most_items);
        return NULL;
    }
    if (list->count == list->capacity) {
        uint32_t capacity = list->capacity ? 2 * list->capacity : first_capacity;
        void *items = tn_heap_enlarge(world, list->items, capacity * item_size);
        if (!items)
            return NULL;
        list->items = items;
        list->capacity = capacity;
    }
    return memset((char *)list->items + list->count++ * item_size, 0, item_size);
}

bool tn_list_reserve(tern_world *world, tern_list *list, size_t wanted, size_t item_size)
{
    const uint32_t count = list->count;
    bool grown = true;
    while (grown && list->capacity < wanted) {
        list->count = list->capacity;
        grown = tern_list_push(world, list, item_size);
    }
    list->count = count;
    return grown;
}

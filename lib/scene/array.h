/* A growing array for working memory. It keeps that when emptied, so a steady frame allocates
 * nothing. It is all inline because lib/gl, which is in another library, uses it too. */
#ifndef TN_ARRAY_H
#define TN_ARRAY_H

#include <string.h>
#include <tern/allocator.h>

/* The members of an array of `T`, which is empty when zero. */
#define TN_ARRAY(T)      \
    struct {             \
        T *items;        \
        size_t count;    \
        size_t capacity; \
    }

/* Makes room for `wanted` items in all, and says whether it could. New room is zeroed. */
#define TN_ARRAY_RESERVE(allocator, array, wanted) \
    ((wanted) <= (array).capacity ||               \
     tn_array_grow(allocator, &(array).items, &(array).capacity, sizeof *(array).items, wanted))

/* Adds an item for the caller to fill, or gives NULL without memory. */
#define TN_ARRAY_PUSH(allocator, array) \
    (TN_ARRAY_RESERVE(allocator, array, (array).count + 1) ? &(array).items[(array).count++] : NULL)

#define TN_ARRAY_FREE(allocator, array) \
    tern_free(allocator, (array).items, (array).capacity * sizeof *(array).items)

/* `address` is that of the pointer to the items, whatever their type. */
static inline bool tn_array_grow(const tern_allocator *allocator, void *address, size_t *capacity,
                                 size_t item_size, size_t wanted)
{
    size_t grown = wanted > *capacity * 2 ? wanted : *capacity * 2;
    void *old_items = NULL;
    void *new_items = tern_allocate(allocator, grown * item_size);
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

#endif

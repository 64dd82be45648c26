/* The one growing array, for memory that is no part of a world's state. It keeps its memory when
 * emptied, so a steady frame allocates nothing. */
#ifndef TN_BASE_ARRAY_H
#define TN_BASE_ARRAY_H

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
bool tn_array_grow(const tern_allocator *allocator, void *address, size_t *capacity,
                   size_t item_size, size_t wanted);

#endif

#include <stdlib.h>
#include <string.h>
#include <tern/allocator.h>

static bool is_custom(const tern_allocator *allocator)
{
    return allocator && allocator->allocate;
}

void *tern_allocate(const tern_allocator *allocator, size_t size)
{
    if (size > PTRDIFF_MAX)
        return NULL;
    if (!is_custom(allocator))
        return calloc(1, size ? size : 1);
    void *block = allocator->allocate(allocator->user, size);
    return block ? memset(block, 0, size) : NULL;
}

void tern_free(const tern_allocator *allocator, void *block, size_t size)
{
    if (!is_custom(allocator))
        free(block);
    else if (block && allocator->free)
        allocator->free(allocator->user, block, size);
}

/** @file
 * Where memory comes from. */
#ifndef TERN_ALLOCATOR_H
#define TERN_ALLOCATOR_H

#include <tern/api.h>

TERN_BEGIN_DECLS

/** A source of memory. When zero it is the C library's. */
typedef struct tern_allocator {
    /** Returns `size` bytes, aligned as `malloc` would, or NULL. */
    void *(*allocate)(void *user, size_t size);
    /** Takes back a block, with the size that it was asked for. Never given NULL. */
    void (*free)(void *user, void *block, size_t size);
    void *user; /**< Passed to both. */
} tern_allocator;

/** Returns `size` zeroed bytes for the caller to tern_free(), or NULL. A NULL `allocator` is the C
 * library's. */
TERN_API void *tern_allocate(const tern_allocator *allocator, size_t size);

/** Returns a block of `size` bytes, which may be NULL, to the allocator that it came from. */
TERN_API void tern_free(const tern_allocator *allocator, void *block, size_t size);

TERN_END_DECLS
#endif

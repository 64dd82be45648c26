/* The world's own memory.
 *
 * All of a world's state is in tn_state or in blocks from this heap. A snapshot copies the blocks
 * and pins them, so that a restore can put the same bytes back at the same addresses. */
#ifndef TN_HEAP_H
#define TN_HEAP_H

#include <tern/world.h>

typedef struct tn_block {
    _Alignas(max_align_t) struct tn_block *next;
    struct tn_block *previous;
    size_t size;   /* Bytes after this header. */
    uint32_t pins; /* Snapshots that hold it. */
    bool live;     /* In the world's list. */
} tn_block;

/* Zeroed memory, or NULL after reporting the error. */
void *tn_heap_allocate(tern_world *world, size_t size);
void tn_heap_free(tern_world *world, void *memory);

/* A block of `size` bytes that starts with the contents of `memory`, which may be NULL and is
 * freed. On failure it returns NULL and `memory` stays. A block that is big enough is kept. */
void *tn_heap_enlarge(tern_world *world, void *memory, size_t size);

/* tn_heap_enlarge for an array that is to hold `count` items, with room to spare if it grows. */
void *tn_heap_reserve(tern_world *world, void *items, size_t count, size_t item_size);

void tn_block_link(tern_world *world, tn_block *block);
/* Takes a block out of the world, and frees it unless it is pinned. */
void tn_block_unlink(tern_world *world, tn_block *block);
void tn_block_unpin(tern_world *world, tn_block *block);

/* Working memory that is no part of the world's state, and only grows. */
typedef struct tn_scratch {
    void *bytes;
    size_t size;
} tn_scratch;

/* Makes `scratch` hold at least `size` bytes, keeping its contents. */
tern_status tn_scratch_reserve(tern_world *world, tn_scratch *scratch, size_t size);
void tn_scratch_free(tern_world *world, tn_scratch *scratch);

#endif

#include "core/world.h"
#include <string.h>

static tn_block *block_of(void *memory)
{
    return (tn_block *)memory - 1;
}

static void *allocate(tern_world *world, size_t header, size_t size)
{
    void *memory =
        size <= SIZE_MAX - header ? tern_allocate(&world->options.allocator, header + size) : NULL;
    if (!memory)
        tern_world_fail(world, TERN_ERROR_MEMORY, "out of memory: could not allocate %zu bytes",
                        size);
    return memory;
}

static void free_if_unused(tern_world *world, tn_block *block)
{
    if (!block->live && !block->pins)
        tern_free(&world->options.allocator, block, sizeof *block + block->size);
}

void tn_block_link(tern_world *world, tn_block *block)
{
    block->live = true;
    block->previous = NULL;
    block->next = world->blocks;
    if (block->next)
        block->next->previous = block;
    world->blocks = block;
}

void tn_block_unlink(tern_world *world, tn_block *block)
{
    *(block->previous ? &block->previous->next : &world->blocks) = block->next;
    if (block->next)
        block->next->previous = block->previous;
    block->live = false;
    free_if_unused(world, block);
}

void tn_block_unpin(tern_world *world, tn_block *block)
{
    block->pins--;
    free_if_unused(world, block);
}

void *tn_heap_allocate(tern_world *world, size_t size)
{
    tn_block *block = allocate(world, sizeof *block, size);
    if (!block)
        return NULL;
    block->size = size;
    tn_block_link(world, block);
    return block + 1;
}

void tn_heap_free(tern_world *world, void *memory)
{
    if (memory)
        tn_block_unlink(world, block_of(memory));
}

void *tn_heap_enlarge(tern_world *world, void *memory, size_t size)
{
    if (memory && block_of(memory)->size >= size)
        return memory;
    void *larger = tn_heap_allocate(world, size);
    if (larger && memory) {
        memcpy(larger, memory, block_of(memory)->size);
        tn_heap_free(world, memory);
    }
    return larger;
}

void *tn_heap_reserve(tern_world *world, void *items, size_t count, size_t item_size)
{
    if (items && block_of(items)->size >= count * item_size)
        return items;
    /* Growing by a quarter is still linear in all, and wastes little of each snapshot. */
    return tn_heap_enlarge(world, items, (count + count / 4 + 4) * item_size);
}

tern_status tn_scratch_reserve(tern_world *world, tn_scratch *scratch, size_t size)
{
    if (size <= scratch->size)
        return TERN_OK;
    /* Room to spare, so that a tick that is only a little busier than any before need not grow it.
     */
    const size_t spare_bytes = 1024;
    if (size < SIZE_MAX / 2)
        size += size / 16 + spare_bytes;
    if (size < 2 * scratch->size)
        size = 2 * scratch->size;
    void *larger = allocate(world, 0, size);
    if (!larger)
        return TERN_ERROR_MEMORY;
    if (scratch->bytes)
        memcpy(larger, scratch->bytes, scratch->size);
    tn_scratch_free(world, scratch);
    *scratch = (tn_scratch){larger, size};
    return TERN_OK;
}

void tn_scratch_free(tern_world *world, tn_scratch *scratch)
{
    tern_free(&world->options.allocator, scratch->bytes, scratch->size);
    *scratch = (tn_scratch){0};
}

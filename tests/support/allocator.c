#include "support/allocator.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

enum {
    RUBBISH = 0xA5,
    MAX_RUBBISH_BYTES = 1 << 20
};

/* Stands before each block, so that the size given to free can be checked. */
typedef union block_header {
    size_t size;
    max_align_t alignment;
} block_header;

static void *counted_allocate(void *user, size_t size)
{
    test_allocator *counter = user;
    bool refused = ++counter->allocations == counter->failing_request;
    block_header *header = NULL;
    if (!refused && size < PTRDIFF_MAX - sizeof *header)
        header = malloc(sizeof *header + size);
    if (!header) {
        counter->failures++;
        return NULL;
    }
    header->size = size;
    counter->live_blocks++;
    counter->live_bytes += size;
    return memset(header + 1, RUBBISH, size < MAX_RUBBISH_BYTES ? size : MAX_RUBBISH_BYTES);
}

static void counted_free(void *user, void *block, size_t size)
{
    test_allocator *counter = user;
    block_header *header = (block_header *)block - 1;
    if (header->size != size)
        ck_abort_msg("a block of %zu bytes was freed as one of %zu", header->size, size);
    counter->live_blocks--;
    counter->live_bytes -= size;
    free(header);
}

void test_allocator_init(test_allocator *counter)
{
    *counter = (test_allocator){.allocator = {counted_allocate, counted_free, counter}};
}

void test_allocator_fail_after(test_allocator *counter, size_t successes)
{
    counter->failing_request = counter->allocations + successes + 1;
}

void test_allocator_never_fail(test_allocator *counter)
{
    counter->failing_request = 0;
}

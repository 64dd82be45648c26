/* An allocator that counts, and fails on request. Safe to use from several threads. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <tern/allocator.h>

typedef struct test_allocator {
    tern_allocator allocator;   /**< What to hand to Tern. */
    _Atomic size_t allocations; /**< Requests so far, failed ones included. */
    _Atomic size_t failures;    /**< Requests that were refused. */
    _Atomic size_t live_blocks; /**< Blocks not yet freed. */
    _Atomic size_t live_bytes;  /**< Bytes in those. */
    size_t failing_request;     /**< The request to refuse, counting from 1. 0 is none. */
} test_allocator;

/** Starts the counts at zero. The struct must not move afterwards. Its blocks come filled with
 * rubbish, and freeing one with the wrong size fails the test. */
void test_allocator_init(test_allocator *counter);

/** Lets `successes` more requests through, and refuses the one after. */
void test_allocator_fail_after(test_allocator *counter, size_t successes);

/** Takes back a failure that has not happened yet. */
void test_allocator_never_fail(test_allocator *counter);

#endif

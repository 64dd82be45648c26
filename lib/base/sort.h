/* Sorting that never allocates, which qsort may. */
#ifndef TN_BASE_SORT_H
#define TN_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Sorts in place, in O(n log n), or O(n) if already sorted. It is not stable, so `before` should
 * order every pair. */
void tn_sort(void *items, size_t count, size_t size, bool (*before)(const void *a, const void *b));

/* The `before` for an array of uint64_t. */
bool tn_is_lower_key(const void *a, const void *b);

/* Sinks an item to its place in a binary heap whose top comes last in the order. */
void tn_sift_down(void *items, size_t count, size_t size, size_t at,
                  bool (*before)(const void *a, const void *b));

#endif

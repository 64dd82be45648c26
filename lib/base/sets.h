/* Disjoint sets of the numbers below a count. Each has a parent, which at first is itself. */
#ifndef TN_BASE_SETS_H
#define TN_BASE_SETS_H

#include <stdint.h>

/* The lowest member of a number's set. */
static inline uint32_t tn_set_of(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

static inline void tn_sets_join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = tn_set_of(parents, a);
    b = tn_set_of(parents, b);
    parents[a > b ? a : b] = a < b ? a : b;
}

#endif

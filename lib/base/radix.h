/* One pass of a radix sort, for hot paths that order many things by a number. */
#ifndef TN_BASE_RADIX_H
#define TN_BASE_RADIX_H

#include <stdint.h>
#include <string.h>

#define TN_MAX_RADIX_BITS 10

/* Copies keys, stably sorted by the `bits` bits from `shift` up. Callers keep an index in a key's
 * low half, and make a pass for each digit of its high half, lowest first. */
static inline void tn_radix_pass(uint64_t *to, const uint64_t *from, size_t count, int shift,
                                 int bits)
{
    uint32_t starts[(1 << TN_MAX_RADIX_BITS) + 1];
    size_t mask = ((size_t)1 << bits) - 1;
    memset(starts, 0, (mask + 2) * sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[(from[i] >> shift & mask) + 1]++;
    for (size_t digit = 1; digit <= mask; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[from[i] >> shift & mask]++] = from[i];
}

#endif

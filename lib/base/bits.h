/* Masks of 64 bits, and hints for the hot paths that use them. */
#ifndef TN_BASE_BITS_H
#define TN_BASE_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TN_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define TN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Keeps a rare path out of the function that calls it, which then needs no stack frame. */
#define TN_OUT_OF_LINE __attribute__((noinline))

/* For a function that is written once and compiled for each of its callers' constant arguments. */
#define TN_ALWAYS_INLINE inline __attribute__((always_inline))

#define TN_CACHE_LINE ((size_t)64)

/* Asks for the memory `offset` bytes after `start`, which need not exist, to be brought near. */
static TN_ALWAYS_INLINE void tn_prefetch(const void *start, size_t offset)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the end of the object. */
    __builtin_prefetch((const void *)((uintptr_t)start + offset));
}

/* The bit that stands for `index` in its word. */
static inline uint64_t tn_bit(uint32_t index)
{
    return (uint64_t)1 << (index % 64);
}

static inline bool tn_has_bit(uint64_t mask, uint32_t index)
{
    return (mask >> (index % 64)) & 1;
}

/* The bit for `index` and all those above it. */
static inline uint64_t tn_bits_from(uint32_t index)
{
    return UINT64_MAX << (index % 64);
}

/* The index of the lowest set bit, or 64 if there is none. */
static inline uint32_t tn_lowest_bit(uint64_t mask)
{
    return mask ? (uint32_t)__builtin_ctzll(mask) : 64;
}

/* The index of the highest set bit, of which there must be one. */
static inline uint32_t tn_highest_bit(uint64_t mask)
{
    return 63 - (uint32_t)__builtin_clzll(mask);
}

static inline uint32_t tn_count_bits(uint64_t mask)
{
    /* Where there is no instruction for it, the builtin is a call. */
    mask -= mask >> 1 & 0x5555555555555555U;
    mask = (mask & 0x3333333333333333U) + (mask >> 2 & 0x3333333333333333U);
    return (uint32_t)(((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
}

/* Loops over the set bits of a copy of `mask`, lowest first. */
#define TN_EACH_BIT(mask, index)                                      \
    for (uint64_t index##_left = (mask), index;                       \
         index##_left && (index = tn_lowest_bit(index##_left), true); \
         index##_left &= index##_left - 1)

/* The first set bit at or after `from` in an array of `count` bits, or `count`. */
static inline uint32_t tn_next_bit(const uint64_t *words, uint32_t count, uint32_t from)
{
    for (; from < count; from = (from | 63) + 1) {
        uint64_t word = words[from / 64] & tn_bits_from(from);
        if (word)
            return from / 64 * 64 + tn_lowest_bit(word);
    }
    return count;
}

#endif

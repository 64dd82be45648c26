/** @file
 * A seeded generator that gives the same numbers on every platform.
 *
 * C leaves the order of a call's arguments and of an initialiser's members open, and compilers
 * differ: draw one number per statement. Given NULL, each function returns zero. */
#ifndef TERN_RANDOM_H
#define TERN_RANDOM_H

#include <tern/api.h>

TERN_BEGIN_DECLS

/** A generator (SplitMix64). Any state is a good seed: `tern_random dice = {42};`. */
typedef struct tern_random {
    uint64_t state; /**< The seed, then how far it has run. */
} tern_random;

/** The next 64 random bits. */
TERN_API uint64_t tern_random_next(tern_random *random);

/** A whole number from 0 up to, but not including, `bound`. Zero if `bound` is. */
TERN_API uint32_t tern_random_below(tern_random *random, uint32_t bound);

/** A number spread evenly from `low` to `high`. */
TERN_API float tern_random_range(tern_random *random, float low, float high);

/** A number from the normal distribution with mean 0 and standard deviation 1. */
TERN_API float tern_random_normal(tern_random *random);

TERN_END_DECLS
#endif

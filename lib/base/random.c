#include <tern/math.h>
#include <tern/random.h>

uint64_t tern_random_next(tern_random *random)
{
    if (!random)
        return 0;
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

uint32_t tern_random_below(tern_random *random, uint32_t bound)
{
    /* With 64 bits to divide, the bias is under one part in 2^32. */
    uint64_t bits = tern_random_next(random);
    return bound ? (uint32_t)(bits % bound) : 0;
}

/* From 0 up to 1, in the 24 bits that a float holds exactly. */
static float fraction(tern_random *random)
{
    return (float)(tern_random_next(random) >> 40) * 0x1p-24F;
}

float tern_random_range(tern_random *random, float low, float high)
{
    return random ? tern_lerp(low, high, fraction(random)) : 0;
}

float tern_random_normal(tern_random *random)
{
    float radius = tern_sqrt(-2 * tern_ln(1 - fraction(random)));
    return radius * tern_cos(2 * TERN_PI * fraction(random));
}

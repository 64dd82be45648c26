/* Easings. Each family has one curve for the start of a move, and the other two are made from it.
 */
#include <tern/tween.h>

enum {
    FAMILY_SIZE = TERN_EASE_IN_CUBIC - TERN_EASE_IN_QUAD
};

/* Doubles ten times on its way from 0 to 1. */
static float grow(float t)
{
    const float ln_1024 = 6.931472F;
    return (tern_exp(ln_1024 * t) - 1) / 1023;
}

/* Half a parabola, after three hops that each take twice as long as the one before. */
static float bounce(float t)
{
    const float beats = 11; /* Hops of 1, 2 and 4, and half of one of 8. */
    float since = t * beats, length = 1;
    while (since > length) {
        since -= length;
        length *= 2;
    }
    return since * (length - since) / 16;
}

static float ease_in(tern_easing family, float t)
{
    const float tenth_back = 1.70158F; /* Puts the cubic's lowest point at -0.1. */
    const float swings = 3;
    switch (family) {
    case TERN_EASE_IN_QUAD:
        return t * t;
    case TERN_EASE_IN_CUBIC:
        return t * t * t;
    case TERN_EASE_IN_SINE:
        return 1 - tern_cos(t * (TERN_PI / 2));
    case TERN_EASE_IN_EXPO:
        return grow(t);
    case TERN_EASE_IN_BACK:
        return t * t * (t + tenth_back * (t - 1));
    case TERN_EASE_IN_ELASTIC:
        return grow(t) * tern_cos((1 - t) * (swings * 2 * TERN_PI));
    default:
        return bounce(t);
    }
}

float tern_ease(tern_easing easing, float t)
{
    if (!(t > 0 && t < 1))
        return t >= 1 ? 1 : 0;
    if (easing == TERN_EASE_SMOOTH)
        return t * t * (3 - 2 * t);
    if (easing < TERN_EASE_IN_QUAD || easing > TERN_EASE_IN_OUT_BOUNCE)
        return t;
    const unsigned member = (easing - TERN_EASE_IN_QUAD) % FAMILY_SIZE;
    const tern_easing family = easing - member;
    if (easing == family)
        return ease_in(family, t);
    if (member == TERN_EASE_OUT_QUAD - TERN_EASE_IN_QUAD)
        return 1 - ease_in(family, 1 - t);
    return t < 0.5F ? ease_in(family, 2 * t) / 2 : 1 - ease_in(family, 2 - 2 * t) / 2;
}

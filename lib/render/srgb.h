/* From the sRGB colours that people write to the linear ones that light adds up in. */
#ifndef TN_RENDER_SRGB_H
#define TN_RENDER_SRGB_H

#include <tern/math.h>

/* The curve is a least-squares fit, within a fifth of one 8-bit step, and far cheaper than pow. */
static inline float tn_linear(float part)
{
    const float straight_below = 0.04045F;
    const float straight_slope = 12.92F;
    if (!(part > straight_below))
        return tern_max(part, 0) / straight_slope;
    if (part >= 1)
        return 1;
    return 0.0011689F +
           part * (0.0257701F + part * (0.5745527F + part * (0.5010703F + part * -0.1025787F)));
}

static inline tern_vec3 tn_linear_rgb(tern_color color)
{
    return tern_vec3_make(tn_linear(color.r), tn_linear(color.g), tn_linear(color.b));
}

static inline void tn_linear_rgba(tern_color color, float linear[4])
{
    linear[0] = tn_linear(color.r);
    linear[1] = tn_linear(color.g);
    linear[2] = tn_linear(color.b);
    linear[3] = tern_clamp(color.a, 0, 1);
}

#endif

/* From the sRGB colours that people write to the linear ones that light adds up in. */
#ifndef TN_RENDER_SRGB_H
#define TN_RENDER_SRGB_H

#include "transform/transform.h"

/* The curve is a least-squares fit, within a fifth of one 8-bit step, and far cheaper than pow. */
static inline tn_float4 tn_linear_lanes(tern_color color)
{
    const float straight_below = 0.04045F;
    const float straight_slope = 12.92F;
    const tn_float4 part = {color.r, color.g, color.b, color.a}, one = {1, 1, 1, 1};
    const tn_float4 curve =
        0.0011689F +
        part * (0.0257701F + part * (0.5745527F + part * (0.5010703F + part * -0.1025787F)));
    const tn_mask4 lit = part > 0, curved = part > straight_below, full = part >= 1;
    return (tn_float4)(((tn_mask4)(part / straight_slope) & lit & ~curved) |
                       ((tn_mask4)curve & curved & ~full) | ((tn_mask4)one & full));
}

static inline tern_vec3 tn_linear_rgb(tern_color color)
{
    const tn_float4 linear = tn_linear_lanes(color);
    return tern_vec3_make(linear[0], linear[1], linear[2]);
}

static inline void tn_linear_rgba(tern_color color, float linear[4])
{
    tn_float4 lanes = tn_linear_lanes(color);
    lanes[3] = tern_clamp(color.a, 0, 1);
    memcpy(linear, &lanes, sizeof lanes);
}

#endif

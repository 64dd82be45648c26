/* Four floats that are worked on at once. Each lane gets the bits that a lone float would. */
#ifndef TN_BASE_LANES_H
#define TN_BASE_LANES_H

#include "base/bits.h"

#include <string.h>

enum {
    TN_LANES = 4
};

/* No more aligned than what an allocator gives. */
typedef float tn_float4 __attribute__((vector_size(16), aligned(_Alignof(max_align_t))));
typedef int32_t tn_mask4 __attribute__((vector_size(16), aligned(_Alignof(max_align_t))));

static TN_ALWAYS_INLINE tn_float4 tn_splat(float value)
{
    return (tn_float4){value, value, value, value};
}

static TN_ALWAYS_INLINE tn_float4 tn_load4(const float *floats)
{
    tn_float4 lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

static TN_ALWAYS_INLINE tn_float4 tn_lanes(tn_float4 v, int a, int b, int c, int d)
{
    return (tn_float4){v[a], v[b], v[c], v[d]};
}

/* Four lanes of two vectors. Those of the second are numbered from 4. */
#ifdef __clang__
#define TN_MIX(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define TN_MIX(a, b, ...) __builtin_shuffle(a, b, (tn_mask4){__VA_ARGS__})
#endif

static TN_ALWAYS_INLINE tn_float4 tn_select(tn_mask4 mask, tn_float4 yes, tn_float4 no)
{
    return (tn_float4)(((tn_mask4)yes & mask) | ((tn_mask4)no & ~mask));
}

/* Whether every lane of a comparison is true. */
static inline bool tn_all_lanes(tn_mask4 mask)
{
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return (halves[0] & halves[1]) == UINT64_MAX;
}

/* Compilers do not find these instructions by themselves. */
#ifdef __SSE__
#define TN_MIN4(a, b) __builtin_ia32_minps(a, b)
#define TN_MAX4(a, b) __builtin_ia32_maxps(a, b)
#define TN_SQRT4(a) __builtin_ia32_sqrtps(a)
#define TN_LANE_BITS(m) __builtin_ia32_movmskps((tn_float4)(m))
#else
#define TN_MIN4(a, b) tn_select((a) < (b), a, b)
#define TN_MAX4(a, b) tn_select((a) > (b), a, b)
#define TN_SQRT4(a)                                                                         \
    ((tn_float4){__builtin_sqrtf((a)[0]), __builtin_sqrtf((a)[1]), __builtin_sqrtf((a)[2]), \
                 __builtin_sqrtf((a)[3])})
#define TN_LANE_BITS(m) (((m)[0] & 1) | ((m)[1] & 2) | ((m)[2] & 4) | ((m)[3] & 8))
#endif

static TN_ALWAYS_INLINE tn_float4 tn_min4(tn_float4 a, tn_float4 b)
{
    return TN_MIN4(a, b);
}

static TN_ALWAYS_INLINE tn_float4 tn_max4(tn_float4 a, tn_float4 b)
{
    return TN_MAX4(a, b);
}

static TN_ALWAYS_INLINE tn_float4 tn_sqrt4(tn_float4 a)
{
    return TN_SQRT4(a);
}

/* A bit for each true lane of a comparison. */
static TN_ALWAYS_INLINE unsigned tn_lane_bits(tn_mask4 mask)
{
    return (unsigned)TN_LANE_BITS(mask);
}

/* Four vectors, one in each lane. */
typedef struct tn_vec3x4 {
    tn_float4 x, y, z;
} tn_vec3x4;

static TN_ALWAYS_INLINE tn_float4 tn_dot4(tn_vec3x4 a, tn_vec3x4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static TN_ALWAYS_INLINE tn_vec3x4 tn_add_scaled4(tn_vec3x4 a, tn_vec3x4 b, tn_float4 factor)
{
    return (tn_vec3x4){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static TN_ALWAYS_INLINE tn_vec3x4 tn_subtract4(tn_vec3x4 a, tn_vec3x4 b)
{
    return (tn_vec3x4){a.x - b.x, a.y - b.y, a.z - b.z};
}

static TN_ALWAYS_INLINE tn_vec3x4 tn_scale4(tn_vec3x4 v, tn_float4 factor)
{
    return (tn_vec3x4){v.x * factor, v.y * factor, v.z * factor};
}

static TN_ALWAYS_INLINE tn_vec3x4 tn_cross4(tn_vec3x4 a, tn_vec3x4 b)
{
    return (tn_vec3x4){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif

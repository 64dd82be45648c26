/* How the volume of shapes is spread, which gives a body its centre of mass and its inertia. */
#ifndef TN_COLLISION_MASS_H
#define TN_COLLISION_MASS_H

#include "collision/shape.h"

/* A symmetric matrix, as its columns. */
typedef struct tn_matrix3 {
    tern_vec3 x, y, z;
} tn_matrix3;

/* Integrals over some solids, about one origin. Those of several solids add up. */
typedef struct tn_mass {
    float volume;
    tern_vec3 moment;  /* Of position. */
    tn_matrix3 spread; /* Of position times its transpose. */
} tn_mass;

/* Adds a sphere, a capsule, a box, a hull or a mesh of hulls, whose centre is at `center`. */
void tn_mass_add(tn_mass *mass, const tn_shape *shape, tern_vec3 center);

/* The inertia tensor of a kilogram that is spread so, about its own centre. */
tn_matrix3 tn_mass_inertia(const tn_mass *mass);

/* All zeros if there is none. */
tn_matrix3 tn_matrix3_inverse(tn_matrix3 m);

static inline tern_vec3 tn_matrix3_times(const tn_matrix3 *m, tern_vec3 v)
{
    return tern_vec3_add_scaled(tern_vec3_add_scaled(tern_vec3_scale(m->x, v.x), m->y, v.y), m->z,
                                v.z);
}

static inline tn_matrix3 tn_matrix3_scale(tn_matrix3 m, float factor)
{
    return (tn_matrix3){tern_vec3_scale(m.x, factor), tern_vec3_scale(m.y, factor),
                        tern_vec3_scale(m.z, factor)};
}

/* Adds `v` times its transpose, times a weight. */
static inline void tn_matrix3_add_outer(tn_matrix3 *m, tern_vec3 v, float weight)
{
    m->x = tern_vec3_add_scaled(m->x, v, v.x * weight);
    m->y = tern_vec3_add_scaled(m->y, v, v.y * weight);
    m->z = tern_vec3_add_scaled(m->z, v, v.z * weight);
}

#endif

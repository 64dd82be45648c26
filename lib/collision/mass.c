#include "collision/mass.h"

#include "collision/mesh_shape.h"

static void add_volume(tn_mass *mass, float volume, tern_vec3 center)
{
    mass->volume += volume;
    mass->moment = tern_vec3_add_scaled(mass->moment, center, volume);
    tn_matrix3_add_outer(&mass->spread, center, volume);
}

/* A cylinder and two half balls. A sphere's cylinder has no height. */
static void add_round(tn_mass *mass, const tn_shape *shape, tern_vec3 center)
{
    const float r = shape->radius, h = shape->half[1];
    const float ball = 4 * TERN_PI / 3 * r * r * r, cylinder = 2 * TERN_PI * r * r * h;
    const float across = (ball / 5 + cylinder / 4) * r * r;
    const float along = ball * (r * r / 5 + 3 * r * h / 4 + h * h) + cylinder * h * h / 3;
    add_volume(mass, ball + cylinder, center);
    mass->spread.x.x += across;
    mass->spread.y.y += across;
    mass->spread.z.z += across;
    if (h > 0)
        tn_matrix3_add_outer(&mass->spread, shape->axes[1], along - across);
}

static void add_box(tn_mass *mass, const tn_shape *shape, tern_vec3 center)
{
    const float volume = 8 * shape->half[0] * shape->half[1] * shape->half[2];
    add_volume(mass, volume, center);
    for (int i = 0; i < 3; i++)
        tn_matrix3_add_outer(&mass->spread, shape->axes[i],
                             volume * shape->half[i] * shape->half[i] / 3);
}

/* A matrix M takes a spread S to M S M', and scales volumes by its determinant. */
static void add_hull(tn_mass *mass, const tn_hull *hull, tern_transform m, tern_vec3 center)
{
    const float volume = hull->volume * fabsf(tern_vec3_dot(m.x, tern_vec3_cross(m.y, m.z)));
    const tern_vec3 rows[3] = {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
    tern_vec3 *columns[3] = {&mass->spread.x, &mass->spread.y, &mass->spread.z};
    add_volume(mass, volume, center);
    for (int i = 0; i < 3; i++)
        *columns[i] = tern_vec3_add_scaled(
            *columns[i], tern_transform_direction(m, tn_matrix3_times(&hull->spread, rows[i])),
            volume);
}

void tn_mass_add(tn_mass *mass, const tn_shape *shape, tern_vec3 center)
{
    const tern_transform matrix = tn_shape_matrix(shape);
    if (shape->kind == TN_BOX) {
        add_box(mass, shape, center);
    } else if (shape->kind == TN_HULL) {
        add_hull(mass, shape->hull, matrix, center);
    } else if (shape->kind == TN_MESH) {
        for (size_t i = 0; i < shape->mesh->hulls.count; i++) {
            const tn_hull *hull = &shape->mesh->hulls.items[i];
            add_hull(mass, hull, matrix,
                     tern_vec3_add(center, tern_transform_direction(matrix, hull->center)));
        }
    } else {
        add_round(mass, shape, center);
    }
}

tn_matrix3 tn_mass_inertia(const tn_mass *mass)
{
    tn_matrix3 s = tn_matrix3_scale(mass->spread, -1 / mass->volume);
    tn_matrix3_add_outer(&s, tern_vec3_scale(mass->moment, 1 / mass->volume), 1);
    const tern_vec3 diagonal = {s.x.x, s.y.y, s.z.z};
    s.x.x = -diagonal.y - diagonal.z;
    s.y.y = -diagonal.x - diagonal.z;
    s.z.z = -diagonal.x - diagonal.y;
    return s;
}

tn_matrix3 tn_matrix3_inverse(tn_matrix3 m)
{
    /* Scaled first, so that the determinant neither overflows nor vanishes. */
    const float scale = 1 / (m.x.x + m.y.y + m.z.z);
    m = tn_matrix3_scale(m, scale);
    const tn_matrix3 cofactors = {tern_vec3_cross(m.y, m.z), tern_vec3_cross(m.z, m.x),
                                  tern_vec3_cross(m.x, m.y)};
    const float factor = scale / tern_vec3_dot(m.x, cofactors.x);
    return factor > 0 && isfinite(factor) ? tn_matrix3_scale(cofactors, factor) : (tn_matrix3){0};
}

/* Turning a closed surface of triangles into a tn_hull. Neighbours that lie in one plane become one
 * face, so that a barrel stands on its whole lid and not on a sliver of it. */
#include "collision/hull.h"

/* A vertex is in a face's plane if it is off it by less than this share of the hull's size. */
#define FLAT_SHARE 1e-4f
/* And a triangle is part of the face if its corners are, and it faces roughly the same way. */
#define SAME_WAY_COSINE 0.9f

enum {
    NO_FACE = -1
};

typedef struct surface {
    const tn_hull_draft *draft;
    tern_vec3 areas[TN_HULL_FACES]; /* Twice each triangle's, along its normal. */
    int faces[TN_HULL_FACES];       /* The face that each is part of. */
    uint8_t owners[TN_HULL_VERTICES][TN_HULL_VERTICES];
} surface;

/* Sums the tetrahedra from the origin to each triangle. */
static tn_mass measure(const tn_hull *hull, const tn_hull_draft *draft)
{
    tn_mass sum = {0};
    for (int i = 0; i < draft->triangle_count; i++) {
        const uint8_t *corners = draft->triangles[i];
        const tern_vec3 a = hull->vertices[corners[0]], b = hull->vertices[corners[1]],
                        c = hull->vertices[corners[2]];
        const tern_vec3 terms[] = {a, b, c, tern_vec3_add(tern_vec3_add(a, b), c)};
        float volume = tern_vec3_dot(a, tern_vec3_cross(b, c)) / 6;
        sum.volume += volume;
        sum.moment = tern_vec3_add_scaled(sum.moment, terms[3], volume / 4);
        for (size_t j = 0; j < TERN_COUNT(terms); j++)
            tn_matrix3_add_outer(&sum.spread, terms[j], volume / 20);
    }
    return sum;
}

static void center_on(tn_hull *hull, const tn_hull_draft *draft, tern_vec3 center)
{
    hull->center = center;
    for (int i = 0; i < draft->vertex_count; i++)
        hull->vertices[i] = tern_vec3_subtract(draft->vertices[i], center);
}

static void find_mass(tn_hull *hull, const tn_hull_draft *draft)
{
    center_on(hull, draft, draft->vertices[0]);
    tn_mass mass = measure(hull, draft);
    if (mass.volume > 0)
        center_on(hull, draft, tern_vec3_add_scaled(hull->center, mass.moment, 1 / mass.volume));
    mass = measure(hull, draft);
    hull->volume = mass.volume;
    hull->spread = tn_matrix3_scale(mass.spread, mass.volume > 0 ? 1 / mass.volume : 0);
}

static int largest_free_triangle(const surface *all)
{
    int best = NO_FACE;
    for (int i = 0; i < all->draft->triangle_count; i++)
        if (all->faces[i] == NO_FACE &&
            (best == NO_FACE ||
             tn_length_squared(all->areas[i]) > tn_length_squared(all->areas[best])))
            best = i;
    return best;
}

/* Gives a face every free triangle that lies in the plane of `seed`, and marks their vertices. */
static tern_vec3 collect_face(const tn_hull *hull, surface *all, int seed, float tolerance,
                              bool *members)
{
    const tern_vec3 normal = tern_vec3_normalize(all->areas[seed]);
    const float level = tern_vec3_dot(normal, hull->vertices[all->draft->triangles[seed][0]]);
    tern_vec3 area = {0};
    for (int i = 0; i < all->draft->triangle_count; i++) {
        const uint8_t *corners = all->draft->triangles[i];
        bool joins =
            all->faces[i] == NO_FACE && tern_vec3_dot(all->areas[i], normal) >=
                                            SAME_WAY_COSINE * tern_vec3_length(all->areas[i]);
        for (int j = 0; j < 3; j++)
            joins &= fabsf(tern_vec3_dot(normal, hull->vertices[corners[j]]) - level) <= tolerance;
        if (!joins && i != seed)
            continue;
        all->faces[i] = hull->face_count;
        area = tern_vec3_add(area, all->areas[i]);
        members[corners[0]] = members[corners[1]] = members[corners[2]] = true;
    }
    return tern_vec3_normalize(area);
}

/* Lists a face's vertices by their angle about their middle. */
static void order_corners(tn_hull *hull, tn_hull_face *face, const bool *members)
{
    uint8_t *corners = &hull->corners[face->first];
    tern_vec3 middle = {0};
    for (int i = 0; i < hull->vertex_count; i++) {
        if (members[i]) {
            corners[face->count++] = (uint8_t)i;
            middle = tern_vec3_add(middle, hull->vertices[i]);
        }
    }
    middle = tern_vec3_scale(middle, 1.0f / face->count);
    const tern_vec3 u = tn_perpendicular(face->normal), v = tern_vec3_cross(face->normal, u);
    float angles[TN_HULL_VERTICES];
    for (int i = 0; i < face->count; i++) {
        const uint8_t corner = corners[i];
        tern_vec3 out = tern_vec3_subtract(hull->vertices[corner], middle);
        angles[corner] = tern_atan2(tern_vec3_dot(out, v), tern_vec3_dot(out, u));
        int at = i;
        for (; at > 0 && angles[corners[at - 1]] > angles[corner]; at--)
            corners[at] = corners[at - 1];
        corners[at] = corner;
    }
}

static void find_faces(tn_hull *hull, surface *all)
{
    float size = 0;
    for (int i = 0; i < hull->vertex_count; i++)
        size = tern_max(size, tern_vec3_length(hull->vertices[i]));
    uint16_t used = 0;
    for (int seed; (seed = largest_free_triangle(all)) != NO_FACE; hull->face_count++) {
        bool members[TN_HULL_VERTICES] = {false};
        tn_hull_face *face = &hull->faces[hull->face_count];
        *face = (tn_hull_face){collect_face(hull, all, seed, FLAT_SHARE * size, members), used, 0};
        order_corners(hull, face, members);
        used += face->count;
    }
}

static void find_edges(tn_hull *hull, const surface *all)
{
    for (int i = 0; i < all->draft->triangle_count; i++) {
        const uint8_t *own = all->draft->triangles[i];
        for (int j = 0; j < 3; j++) {
            const uint8_t from = own[j], to = own[(j + 1) % 3], beyond = all->owners[to][from];
            const uint8_t *other = all->draft->triangles[beyond];
            const uint8_t wing = (uint8_t)(other[0] + other[1] + other[2] - from - to);
            if (from < to && all->faces[i] != all->faces[beyond])
                hull->edges[hull->edge_count++] =
                    (tn_hull_edge){{from, to}, {own[(j + 2) % 3], wing}};
        }
    }
}

void tn_hull_finish(tn_hull *hull, const tn_hull_draft *draft)
{
    hull->vertex_count = draft->vertex_count;
    hull->face_count = hull->edge_count = 0;
    find_mass(hull, draft);
    surface all = {.draft = draft};
    for (int i = 0; i < draft->triangle_count; i++) {
        const uint8_t *corners = draft->triangles[i];
        const tern_vec3 first = hull->vertices[corners[0]];
        all.areas[i] = tern_vec3_cross(tern_vec3_subtract(hull->vertices[corners[1]], first),
                                       tern_vec3_subtract(hull->vertices[corners[2]], first));
        all.faces[i] = NO_FACE;
        for (int j = 0; j < 3; j++)
            all.owners[corners[j]][corners[(j + 1) % 3]] = (uint8_t)i;
    }
    find_faces(hull, &all);
    find_edges(hull, &all);
}

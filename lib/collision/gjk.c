/* The distance between two convex polytopes, by Gilbert, Johnson and Keerthi's method (1988).
 *
 * It is that from the origin to the set of all their differences, a - b. A simplex of up to four
 * such points closes in on it. The work is in doubles, since a gap of 0.1 mm between shapes that
 * are metres wide must still give a good normal. */
#include "collision/polytope.h"

#include <float.h>

enum {
    MAX_STEPS = 64
};

#define OVERLAP_METERS 1e-6
#define CONVERGED_SHARE 1e-10

typedef struct point {
    double x, y, z;
} point;

typedef struct corner {
    point at;
    int on_a, on_b;
    double weight;
} corner;

/* The fewest corners whose weighted sum is the nearest point so far. */
typedef struct simplex {
    int count;
    corner corners[3];
    point nearest;
    double squared;
} simplex;

static point widen(tern_vec3 v)
{
    return (point){v.x, v.y, v.z};
}

static point plus(point a, point b, double factor)
{
    return (point){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static double dot(point a, point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static point cross(point a, point b)
{
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static int support(const tn_polytope *polytope, point direction, double sign)
{
    int best = 0;
    double furthest = -DBL_MAX;
    for (int i = 0; i < polytope->form->vertex_count; i++) {
        double along = sign * dot(widen(polytope->vertices[i]), direction);
        best = along > furthest ? i : best;
        furthest = along > furthest ? along : furthest;
    }
    return best;
}

static void offer(simplex *best, const corner *corners, int count)
{
    point nearest = {0};
    for (int i = 0; i < count; i++)
        nearest = plus(nearest, corners[i].at, corners[i].weight);
    if (!(dot(nearest, nearest) < best->squared))
        return;
    best->count = count;
    best->nearest = nearest;
    best->squared = dot(nearest, nearest);
    memcpy(best->corners, corners, (size_t)count * sizeof *corners);
}

static void offer_segment(simplex *best, corner a, corner b)
{
    const point along = plus(b.at, a.at, -1);
    const double part = -dot(a.at, along), whole = dot(along, along);
    if (part <= 0 || part >= whole)
        return;
    b.weight = part / whole;
    a.weight = 1 - b.weight;
    offer(best, (corner[]){a, b}, 2);
}

static void offer_triangle(simplex *best, corner a, corner b, corner c)
{
    const point normal = cross(plus(b.at, a.at, -1), plus(c.at, a.at, -1));
    corner corners[] = {a, b, c};
    double whole = 0;
    for (int i = 0; i < 3; i++) {
        corners[i].weight = dot(normal, cross(corners[(i + 1) % 3].at, corners[(i + 2) % 3].at));
        if (corners[i].weight <= 0)
            return;
        whole += corners[i].weight;
    }
    for (int i = 0; i < 3; i++)
        corners[i].weight /= whole;
    offer(best, corners, 3);
}

/* Whether the origin is within the tetrahedron of a triangle and one more point. */
static bool encloses_origin(const corner *base, point apex)
{
    const double below = dot(base[0].at, cross(base[1].at, base[2].at));
    for (int i = 0; i < 3; i++)
        if (!(dot(apex, cross(base[i].at, base[(i + 1) % 3].at)) * below < 0))
            return false;
    return true;
}

/* The nearest point can only have moved to a part of the simplex that has the new corner. */
static simplex add_corner(const simplex *old, corner added)
{
    simplex best = *old;
    offer(&best, &added, 1);
    for (int i = 0; i < old->count; i++) {
        offer_segment(&best, added, old->corners[i]);
        for (int j = 0; j < i; j++)
            offer_triangle(&best, added, old->corners[i], old->corners[j]);
    }
    return best;
}

static corner corner_of(const tn_polytope *a, const tn_polytope *b, int on_a, int on_b)
{
    return (corner){plus(widen(a->vertices[on_a]), widen(b->vertices[on_b]), -1), on_a, on_b, 1};
}

bool tn_gap_if_apart(const tn_polytope *a, const tn_polytope *b, tn_gap *gap)
{
    const corner first = corner_of(a, b, 0, 0);
    simplex best = {1, {first}, first.at, dot(first.at, first.at)};
    for (int step = 0; step < MAX_STEPS && best.squared > OVERLAP_METERS * OVERLAP_METERS; step++) {
        const corner next =
            corner_of(a, b, support(a, best.nearest, -1), support(b, best.nearest, 1));
        const double reach = dot(next.at, best.nearest);
        if (best.squared - reach <= CONVERGED_SHARE * best.squared)
            break;
        if (best.count == 3 && encloses_origin(best.corners, next.at))
            return false;
        const simplex nearer = add_corner(&best, next);
        if (!(nearer.squared < best.squared)) {
            if (reach <= 0) /* It is stuck, with no plane between the two. */
                return false;
            break;
        }
        best = nearer;
    }
    if (!(best.squared > OVERLAP_METERS * OVERLAP_METERS))
        return false;
    point on_a = {0};
    for (int i = 0; i < best.count; i++)
        on_a = plus(on_a, widen(a->vertices[best.corners[i].on_a]), best.corners[i].weight);
    const double distance = sqrt(best.squared);
    const point normal = plus((point){0}, best.nearest, 1 / distance);
    *gap = (tn_gap){(float)distance,
                    {(float)normal.x, (float)normal.y, (float)normal.z},
                    {(float)on_a.x, (float)on_a.y, (float)on_a.z}};
    return true;
}

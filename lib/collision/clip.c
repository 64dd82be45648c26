/* The manifold of two convex shapes (Gregorius, "Robust Contact Creation for Physics Simulations",
 * 2015). Each shape offers the face, or the capsule its segment, that best faces the other. The one
 * that faces it more squarely is the reference, and the other is cut to fit within its sides. */
#include "collision/manifold.h"
#include "collision/polytope.h"

/* The cosine from which a normal is a face's own, and that below which a face is no use. */
#define SQUARE_COSINE 0.999999f
#define LEAST_COSINE 0.5f
/* The cosine from which two capsules lie side by side. */
#define PARALLEL_COSINE 0.99f

/* The first point of four is the furthest one way, unless another is deeper by this share of the
 * distance between them. Depth alone would choose a new one each tick, by rounding. */
#define LEAD_SHARE 0.01f

enum {
    MAX_CORNERS = 2 * TN_HULL_VERTICES + 1
};

typedef struct polygon {
    int count;
    tern_vec3 normal;
    float cosine; /* With the direction that was asked for. Zero for a segment. */
    tern_vec3 corners[MAX_CORNERS];
} polygon;

static void box_face(const tn_shape *box, tern_vec3 center, tern_vec3 direction, polygon *face)
{
    int axis = 0;
    float along = 0;
    for (int i = 0; i < 3; i++) {
        const float cosine = tern_vec3_dot(box->axes[i], direction);
        axis = fabsf(cosine) > fabsf(along) ? i : axis;
        along = axis == i ? cosine : along;
    }
    face->count = 4;
    face->cosine = fabsf(along);
    face->normal = tern_vec3_scale(box->axes[axis], copysignf(1, along));
    const int next = (axis + 1) % 3, last = (axis + 2) % 3;
    const tern_vec3 middle = tern_vec3_add_scaled(center, face->normal, box->half[axis]);
    const tern_vec3 u = tern_vec3_scale(box->axes[next], box->half[next]);
    const tern_vec3 v = tern_vec3_scale(box->axes[last], box->half[last]);
    face->corners[0] = tern_vec3_add(middle, tern_vec3_add(u, v));
    face->corners[1] = tern_vec3_add(middle, tern_vec3_subtract(v, u));
    face->corners[2] = tern_vec3_subtract(middle, tern_vec3_add(u, v));
    face->corners[3] = tern_vec3_add(middle, tern_vec3_subtract(u, v));
}

/* Of the faces at the furthest vertex in a direction, the one that faces it best. */
static void leading_face(const tn_shape *shape, tern_vec3 center, tern_vec3 direction,
                         polygon *face)
{
    if (shape->kind == TN_BOX) {
        box_face(shape, center, direction, face);
        return;
    }
    tn_polytope polytope;
    tn_polytope_make(&polytope, shape, center);
    const tn_hull *form = polytope.form;
    const int tip = tn_polytope_support(&polytope, direction);
    const tn_hull_face *best = NULL;
    face->cosine = 0;
    for (int i = 0; i < form->face_count; i++) {
        if (!memchr(&form->corners[form->faces[i].first], tip, form->faces[i].count))
            continue;
        const tern_vec3 normal = tn_polytope_normal(&polytope, i);
        if (!best || tern_vec3_dot(normal, direction) > face->cosine) {
            best = &form->faces[i];
            face->normal = normal;
            face->cosine = tern_vec3_dot(normal, direction);
        }
    }
    face->count = best ? best->count : form->vertex_count;
    for (int i = 0; i < face->count; i++)
        face->corners[i] = tern_vec3_add_scaled(
            polytope.vertices[best ? form->corners[best->first + i] : i], direction, shape->radius);
}

/* Keeps the part of a polygon or a segment that is behind a plane through `point`. */
static int cut(const tern_vec3 *from, int count, tern_vec3 point, tern_vec3 outward, tern_vec3 *to)
{
    int kept = 0;
    tern_vec3 previous = from[count - 1];
    float before = tern_vec3_dot(tern_vec3_subtract(previous, point), outward);
    for (int i = 0; i < count && kept + 2 <= MAX_CORNERS; i++) {
        const float beyond = tern_vec3_dot(tern_vec3_subtract(from[i], point), outward);
        if ((before > 0) != (beyond > 0) && (count > 2 || i > 0))
            to[kept++] = tern_vec3_lerp(previous, from[i], before / (before - beyond));
        if (!(beyond > 0))
            to[kept++] = from[i];
        previous = from[i];
        before = beyond;
    }
    return kept;
}

/* Cuts `incident` to the sides of a face, or to the ends of a segment, as seen along `normal`. The
 * result is in `incident` or in `spare`. */
static const tern_vec3 *cut_to_sides(const polygon *reference, tern_vec3 normal, polygon *incident,
                                     tern_vec3 *spare)
{
    const tern_vec3 *corners = reference->corners;
    const int count = reference->count;
    tern_vec3 area = {0};
    for (int i = 2; i < count; i++)
        area = tern_vec3_add(area, tern_vec3_cross(tern_vec3_subtract(corners[i - 1], corners[0]),
                                                   tern_vec3_subtract(corners[i], corners[0])));
    const tern_vec3 axis = tern_vec3_dot(area, normal) < 0 ? tn_vec3_negate(normal) : normal;
    tern_vec3 *buffers[2] = {incident->corners, spare};
    int side = 0;
    for (; side < count && incident->count > 0; side++) {
        const tern_vec3 edge =
            tern_vec3_subtract(corners[side], corners[(side ? side : count) - 1]);
        incident->count = cut(buffers[side & 1], incident->count, corners[side],
                              count > 2 ? tern_vec3_cross(edge, axis) : edge, buffers[~side & 1]);
    }
    return buffers[side & 1];
}

static int clip_faces(polygon faces[2], const tn_gap *gap, float margin, tn_contact_point *points)
{
    const bool on_a = faces[0].cosine > faces[1].cosine;
    polygon *reference = &faces[!on_a], *incident = &faces[on_a];
    if (reference->count == 2 && incident->count == 2) {
        const tern_vec3 u =
            tern_vec3_normalize(tern_vec3_subtract(faces[0].corners[1], faces[0].corners[0]));
        const tern_vec3 v =
            tern_vec3_normalize(tern_vec3_subtract(faces[1].corners[1], faces[1].corners[0]));
        if (fabsf(tern_vec3_dot(u, v)) < PARALLEL_COSINE)
            return 0;
        reference->normal = tern_vec3_normalize(tn_across(gap->normal, v));
        reference->cosine =
            tern_min(tern_vec3_dot(reference->normal, gap->normal), PARALLEL_COSINE);
    }
    if (reference->cosine < LEAST_COSINE)
        return 0;
    tern_vec3 spare[MAX_CORNERS];
    const tern_vec3 *corners = cut_to_sides(reference, gap->normal, incident, spare);
    const float stretch = 1 / fabsf(tern_vec3_dot(reference->normal, gap->normal));
    int count = 0;
    for (int i = 0; i < incident->count; i++) {
        const float separation =
            stretch *
            tern_vec3_dot(tern_vec3_subtract(corners[i], reference->corners[0]), reference->normal);
        if (separation <= margin)
            points[count++] = (tn_contact_point){
                on_a ? tern_vec3_add_scaled(corners[i], gap->normal, separation) : corners[i],
                tern_max(separation, gap->distance)};
    }
    return count;
}

static int points_on_plane(const tn_shape *a, tern_vec3 offset, tern_vec3 normal, float margin,
                           tn_contact_point *points)
{
    tn_polytope polytope;
    tn_polytope_make(&polytope, a, tern_vec3_scale(normal, -a->radius));
    const float height = tern_vec3_dot(offset, normal);
    int count = 0;
    for (int i = 0; i < polytope.form->vertex_count; i++) {
        const float separation = height + tern_vec3_dot(polytope.vertices[i], normal);
        if (separation <= margin)
            points[count++] = (tn_contact_point){polytope.vertices[i], separation};
    }
    return count;
}

static bool is_ball(const tn_shape *shape)
{
    return shape->kind <= TN_CAPSULE && shape->half[1] == 0;
}

void tn_clip_manifold(const tn_shape *a, const tn_shape *b, tern_vec3 offset, const tn_gap *gap,
                      float margin, tn_manifold *manifold)
{
    manifold->normal = gap->normal;
    if (is_ball(a) || is_ball(b)) {
        manifold->count = 1;
        manifold->points[0] = (tn_contact_point){gap->point, gap->distance};
        return;
    }
    tn_contact_point points[MAX_CORNERS + 1];
    if (b->kind == TN_PLANE) {
        tn_manifold_reduce(manifold, points,
                           points_on_plane(a, offset, gap->normal, margin, points));
        return;
    }
    polygon faces[2];
    leading_face(a, tern_vec3_make(0, 0, 0), tn_vec3_negate(gap->normal), &faces[0]);
    leading_face(b, tn_vec3_negate(offset), gap->normal, &faces[1]);
    int count = clip_faces(faces, gap, margin, points);
    /* Where edges meet, the faces may miss the very point that is nearest. */
    bool missed = tern_max(faces[0].cosine, faces[1].cosine) < SQUARE_COSINE;
    for (int i = 0; i < count && missed; i++)
        missed = points[i].separation > gap->distance + TN_TOUCH_METERS;
    if (missed)
        points[count++] = (tn_contact_point){gap->point, gap->distance};
    tn_manifold_reduce(manifold, points, count);
}

/* The point that is furthest in a direction from `from`, if that is more than `least`. */
static void keep_furthest(tn_manifold *manifold, const tn_contact_point *points, int count,
                          tern_vec3 direction, float least)
{
    const tn_contact_point *best = NULL;
    for (int i = 0; i < count; i++) {
        const float along =
            tern_vec3_dot(tern_vec3_subtract(points[i].at, manifold->points[0].at), direction);
        best = along > least ? &points[i] : best;
        least = tern_max(along, least);
    }
    if (best)
        manifold->points[manifold->count++] = *best;
}

/* It takes the place of the shallowest, if there is no room and none that was kept is as deep. */
static void keep_deepest(tn_manifold *manifold, const tn_contact_point *points, int count)
{
    const tn_contact_point *deepest = points;
    for (int i = 1; i < count; i++)
        deepest = points[i].separation < deepest->separation ? &points[i] : deepest;
    tn_contact_point *shallowest = manifold->points;
    for (int i = 0; i < manifold->count; i++) {
        if (manifold->points[i].separation <= deepest->separation + TN_TOUCH_METERS)
            return;
        shallowest = manifold->points[i].separation > shallowest->separation ? &manifold->points[i]
                                                                             : shallowest;
    }
    *(manifold->count < TN_MANIFOLD_POINTS ? &manifold->points[manifold->count++] : shallowest) =
        *deepest;
}

bool tn_manifold_has(const tn_manifold *manifold, tern_vec3 at)
{
    for (int i = 0; i < manifold->count; i++)
        if (tn_length_squared(tern_vec3_subtract(manifold->points[i].at, at)) <=
            TN_SAME_POINT_METERS * TN_SAME_POINT_METERS)
            return true;
    return false;
}

void tn_manifold_reduce(tn_manifold *manifold, const tn_contact_point *points, int count)
{
    static const tern_vec3 lead = {0.8f * LEAD_SHARE, 0.33f * LEAD_SHARE, 0.5f * LEAD_SHARE};
    manifold->count = 0;
    for (int i = 0; i < count && count <= TN_MANIFOLD_POINTS; i++)
        if (!tn_manifold_has(manifold, points[i].at))
            manifold->points[manifold->count++] = points[i];
    if (count <= TN_MANIFOLD_POINTS)
        return;
    manifold->count = 1;
    const tn_contact_point *first = points, *second = points;
    for (const tn_contact_point *point = points + 1; point < points + count; point++)
        if (tern_vec3_dot(tern_vec3_subtract(point->at, first->at), lead) >
            point->separation - first->separation)
            first = point;
    float length = 0;
    for (const tn_contact_point *point = points; point < points + count; point++) {
        const float squared = tn_length_squared(tern_vec3_subtract(point->at, first->at));
        second = squared > length ? point : second;
        length = tern_max(squared, length);
    }
    manifold->points[0] = *first;
    length = tern_sqrt(length);
    if (length <= TN_SAME_POINT_METERS)
        return;
    manifold->points[manifold->count++] = *second;
    const tern_vec3 side =
        tern_vec3_cross(manifold->normal, tern_vec3_subtract(second->at, first->at));
    keep_furthest(manifold, points, count, side, TN_SAME_POINT_METERS * length);
    keep_furthest(manifold, points, count, tn_vec3_negate(side), TN_SAME_POINT_METERS * length);
    keep_deepest(manifold, points, count);
}

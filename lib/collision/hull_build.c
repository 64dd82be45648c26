/* Wrapping points in triangles, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996).
 *
 * It starts from a tetrahedron, and adds the point that stands out furthest until none does or the
 * hull is full. Points are snapped to a grid on which "which side of this triangle?" is exact in
 * 64-bit integers, so that rounding can never leave a hole or a fold. */
#include "collision/hull.h"

#include <stdlib.h>

enum {
    GRID_CELLS = 1 << 19, /* Along the longest side. A triple product then fits in 61 bits. */
    FLAT_CELLS = 32,      /* A point that stands out by less is on the surface. */
    INSIDE = -1
};

typedef struct exact {
    int64_t x, y, z;
} exact;

typedef struct triangle {
    uint8_t corners[3];
    bool alive;
    exact normal;
    float length; /* Of the normal. */
} triangle;

typedef struct builder {
    tn_hull_point *points; /* Those that are outside. */
    size_t count;
    int vertex_count;
    tn_hull_point vertices[TN_HULL_VERTICES];
    triangle triangles[TN_HULL_FACES];
    uint8_t owners[TN_HULL_VERTICES][TN_HULL_VERTICES]; /* The triangle of each directed edge. */
} builder;

static exact between(const tn_hull_point *from, const tn_hull_point *to)
{
    return (exact){to->cell[0] - from->cell[0], to->cell[1] - from->cell[1],
                   to->cell[2] - from->cell[2]};
}

static exact cross(exact a, exact b)
{
    return (exact){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static int64_t dot(exact a, exact b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static float length(exact v)
{
    return tern_vec3_length(tern_vec3_make((float)v.x, (float)v.y, (float)v.z));
}

static bool snap_to_grid(tn_hull_point *points, size_t count)
{
    tn_box box = {points[0].at, points[0].at};
    for (size_t i = 1; i < count; i++)
        box = tn_box_join(box, (tn_box){points[i].at, points[i].at});
    tern_vec3 size = tern_vec3_subtract(box.high, box.low);
    float scale = GRID_CELLS / tern_max(size.x, tern_max(size.y, size.z));
    for (size_t i = 0; i < count && isfinite(scale); i++) {
        tern_vec3 cell = tern_vec3_scale(tern_vec3_subtract(points[i].at, box.low), scale);
        points[i].cell[0] = (int32_t)(cell.x + 0.5f);
        points[i].cell[1] = (int32_t)(cell.y + 0.5f);
        points[i].cell[2] = (int32_t)(cell.z + 0.5f);
    }
    return isfinite(scale);
}

/* How far a point is from the point, line or plane through the first `known` vertices. */
static float distance_from(const builder *hull, int known, const tn_hull_point *point)
{
    exact offset = between(&hull->vertices[0], point);
    if (known == 1)
        return length(offset);
    exact line = between(&hull->vertices[0], &hull->vertices[1]);
    if (known == 2)
        return length(cross(line, offset)) / length(line);
    exact normal = cross(line, between(&hull->vertices[0], &hull->vertices[2]));
    return (float)llabs(dot(normal, offset)) / length(normal);
}

static bool pick_furthest(builder *hull, int known, int vertex)
{
    float best = FLAT_CELLS;
    const tn_hull_point *found = NULL;
    for (size_t i = 0; i < hull->count; i++) {
        float distance = distance_from(hull, known, &hull->points[i]);
        if (distance > best) {
            best = distance;
            found = &hull->points[i];
        }
    }
    if (found)
        hull->vertices[vertex] = *found;
    return found;
}

static int64_t side_of(const builder *hull, const triangle *face, const tn_hull_point *point)
{
    return dot(face->normal, between(&hull->vertices[face->corners[0]], point));
}

static int add_triangle(builder *hull, uint8_t a, uint8_t b, uint8_t c)
{
    uint8_t index = 0;
    while (hull->triangles[index].alive)
        index++;
    exact normal = cross(between(&hull->vertices[a], &hull->vertices[b]),
                         between(&hull->vertices[a], &hull->vertices[c]));
    hull->triangles[index] = (triangle){{a, b, c}, true, normal, length(normal)};
    hull->owners[a][b] = hull->owners[b][c] = hull->owners[c][a] = index;
    return index;
}

/* Finds a new triangle for each point whose own has gone, and drops those that are inside. */
static void assign_points(builder *hull, const bool *gone, const int *added, int added_count)
{
    size_t kept = 0;
    for (size_t i = 0; i < hull->count; i++) {
        tn_hull_point point = hull->points[i];
        if (!gone || gone[point.outside]) {
            point.outside = INSIDE;
            point.height = 0;
            for (int j = 0; j < added_count; j++) {
                const triangle *face = &hull->triangles[added[j]];
                float height = (float)side_of(hull, face, &point) / face->length;
                if (height > point.height) {
                    point.outside = added[j];
                    point.height = height;
                }
            }
        }
        if (point.outside != INSIDE)
            hull->points[kept++] = point;
    }
    hull->count = kept;
}

static bool begin_with_tetrahedron(builder *hull)
{
    hull->vertices[0] = hull->points[0];
    if (!pick_furthest(hull, 1, 0) || !pick_furthest(hull, 1, 1) || !pick_furthest(hull, 2, 2) ||
        !pick_furthest(hull, 3, 3))
        return false;
    hull->vertex_count = 4;
    exact normal = cross(between(&hull->vertices[0], &hull->vertices[1]),
                         between(&hull->vertices[0], &hull->vertices[2]));
    bool flipped = dot(normal, between(&hull->vertices[0], &hull->vertices[3])) > 0;
    const uint8_t b = flipped ? 2 : 1, c = flipped ? 1 : 2;
    const uint8_t faces[4][3] = {{0, b, c}, {b, 0, 3}, {c, b, 3}, {0, c, 3}};
    int added[4];
    for (int i = 0; i < 4; i++)
        added[i] = add_triangle(hull, faces[i][0], faces[i][1], faces[i][2]);
    assign_points(hull, NULL, added, 4);
    return true;
}

/* Replaces the triangles that a point can see with a cone from it to their outline. */
static void add_vertex(builder *hull, tn_hull_point point)
{
    bool seen[TN_HULL_FACES];
    for (int i = 0; i < TN_HULL_FACES; i++)
        seen[i] = hull->triangles[i].alive && side_of(hull, &hull->triangles[i], &point) > 0;
    uint8_t horizon[TN_HULL_VERTICES][2];
    int count = 0;
    for (int i = 0; i < TN_HULL_FACES; i++) {
        for (int edge = 0; seen[i] && edge < 3; edge++) {
            const uint8_t *corners = hull->triangles[i].corners;
            if (!seen[hull->owners[corners[(edge + 1) % 3]][corners[edge]]]) {
                horizon[count][0] = corners[edge];
                horizon[count++][1] = corners[(edge + 1) % 3];
            }
        }
        hull->triangles[i].alive &= !seen[i];
    }
    const uint8_t apex = (uint8_t)hull->vertex_count++;
    hull->vertices[apex] = point;
    int added[TN_HULL_VERTICES];
    for (int i = 0; i < count; i++)
        added[i] = add_triangle(hull, horizon[i][0], horizon[i][1], apex);
    assign_points(hull, seen, added, count);
}

static const tn_hull_point *highest_point(const builder *hull)
{
    const tn_hull_point *best = NULL;
    for (size_t i = 0; i < hull->count; i++)
        if (hull->points[i].height > (best ? best->height : FLAT_CELLS))
            best = &hull->points[i];
    return best;
}

/* A later vertex may have buried an earlier one, so they are numbered afresh. */
static void write_draft(const builder *hull, tn_hull_draft *draft)
{
    int numbers[TN_HULL_VERTICES] = {0};
    draft->vertex_count = draft->triangle_count = 0;
    for (const triangle *face = hull->triangles; face < hull->triangles + TN_HULL_FACES; face++) {
        for (int i = 0; face->alive && i < 3; i++) {
            int *number = &numbers[face->corners[i]];
            if (!*number) {
                draft->vertices[draft->vertex_count] = hull->vertices[face->corners[i]].at;
                *number = ++draft->vertex_count;
            }
            draft->triangles[draft->triangle_count][i] = (uint8_t)(*number - 1);
        }
        draft->triangle_count += face->alive;
    }
}

bool tn_hull_build(tn_hull *hull, tn_hull_point *points, size_t count)
{
    builder wrapping = {.points = points, .count = count};
    if (count < 4 || !snap_to_grid(points, count) || !begin_with_tetrahedron(&wrapping))
        return false;
    for (const tn_hull_point *next;
         wrapping.vertex_count < TN_HULL_VERTICES && (next = highest_point(&wrapping));)
        add_vertex(&wrapping, *next);
    tn_hull_draft draft;
    write_draft(&wrapping, &draft);
    tn_hull_finish(hull, &draft);
    return hull->volume > 0;
}

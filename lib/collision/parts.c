#include "collision/parts.h"

#include "collision/mesh_shape.h"
#include "collision/triangle.h"

/* The sine of the angle by which a neighbour must rise into a normal's way to hide it. */
#define HIDING_SINE 1e-3f

uint32_t tn_part_count(const tn_shape *shape)
{
    if (shape->kind != TN_MESH)
        return 1;
    return (uint32_t)(shape->mesh->hulls.count + shape->mesh->triangles.count);
}

tern_vec3 tn_part_of(const tn_shape *shape, uint32_t index, tn_shape *part)
{
    *part = *shape;
    if (shape->kind != TN_MESH)
        return tern_vec3_make(0, 0, 0);
    const tn_mesh_shape *mesh = shape->mesh;
    const tern_transform matrix = tn_shape_matrix(shape);
    if (mesh->hulls.count > 0) {
        part->kind = TN_HULL;
        part->hull = &mesh->hulls.items[index];
        return tern_transform_direction(matrix, part->hull->center);
    }
    part->kind = TN_TRIANGLE;
    for (int i = 0; i < 3; i++)
        part->axes[i] = tern_transform_direction(
            matrix, mesh->vertices.items[mesh->triangles.items[index].corners[i]]);
    part->normal =
        tern_vec3_normalize(tern_vec3_cross(tern_vec3_subtract(part->axes[1], part->axes[0]),
                                            tern_vec3_subtract(part->axes[2], part->axes[0])));
    return tern_vec3_make(0, 0, 0);
}

void tn_part_pairs_begin(tn_part_pairs *pairs, const tn_sweep *sweep, float margin)
{
    pairs->whole = sweep;
    pairs->sweep = (tn_sweep){&pairs->a_part, &pairs->b_part, .velocity = sweep->velocity,
                              .duration = sweep->duration};
    pairs->until = sweep->duration;
    pairs->margin = margin;
    pairs->a_index = 0;
    pairs->has_a = pairs->finished = false;
}

/* The triangle of a height field that is over a point, in the mesh's own space. */
static bool find_ground_over(const tn_mesh_shape *mesh, tern_vec3 point, uint32_t *found)
{
    static const tn_shape dot = {.kind = TN_SPHERE};
    const tn_shape unmoved = {TN_MESH, .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .mesh = mesh};
    const tern_vec3 top = {point.x, mesh->bounds.high.y, point.z};
    tn_shape triangle;
    const tn_sweep upwards = {&dot, &triangle, point, TERN_UP, TN_MAX_MAGNITUDE};
    *found = UINT32_MAX;
    tn_box_query query;
    tn_box_tree_search(&query, &mesh->tree, (tn_box){point, top});
    for (uint32_t index; top.y > point.y && tn_box_tree_next(&query, &index);) {
        tn_touch touch;
        tn_part_of(&unmoved, index, &triangle);
        if (index < *found && tn_ray_meets_triangle(&upwards, &touch) && touch.time > 0)
            *found = index;
    }
    return *found != UINT32_MAX;
}

/* Makes b's part the solid behind one triangle of a height field. */
static void use_ground(tn_part_pairs *pairs, tern_vec3 offset)
{
    const tn_shape *field = pairs->whole->b;
    tn_shape triangle;
    tn_part_of(field, pairs->b_index, &triangle);
    const tern_vec3 normal = triangle.normal;
    pairs->b_part = (tn_shape){.kind = TN_PLANE};
    pairs->b_part.axes[1] =
        tern_vec3_dot(normal, field->axes[1]) < 0 ? tn_vec3_negate(normal) : normal;
    pairs->sweep.offset = tern_vec3_subtract(offset, triangle.axes[0]);
}

/* Takes up the next part of a. Returns whether that alone gives a pair, or else begins a search. */
static bool begin_part(tn_part_pairs *pairs)
{
    const tn_sweep *whole = pairs->whole;
    pairs->a_center = tn_part_of(whole->a, pairs->a_index, &pairs->a_part);
    const tern_vec3 offset = tern_vec3_add(whole->offset, pairs->a_center);
    pairs->b_index = 0;
    if (whole->b->kind != TN_MESH) {
        pairs->b_part = *whole->b;
        pairs->sweep.offset = offset;
        return true;
    }
    const tn_mesh_shape *mesh = whole->b->mesh;
    const tern_transform inverse = tern_transform_inverse(tn_shape_matrix(whole->b));
    if (mesh->fit == TERN_FIT_HEIGHT_FIELD && pairs->a_part.kind != TN_TRIANGLE &&
        pairs->a_part.kind != TN_PLANE &&
        find_ground_over(mesh, tern_transform_direction(inverse, offset), &pairs->b_index)) {
        use_ground(pairs, offset);
        return true;
    }
    const tn_box bounds =
        tn_box_widen(tn_shape_bounds(&pairs->a_part, offset, offset), pairs->margin);
    tn_box_cast_begin(
        &pairs->b_search, &mesh->tree,
        pairs->a_part.kind == TN_PLANE ? mesh->bounds : tn_box_transform(bounds, &inverse),
        tern_transform_direction(inverse, tern_vec3_scale(whole->velocity, whole->duration)));
    pairs->has_a = true;
    return false;
}

/* Whether a stays clear of the plane of the present triangle, which is quicker to tell than a gap.
 */
static bool stays_off_plane(const tn_part_pairs *pairs)
{
    const tn_sweep *sweep = &pairs->sweep;
    if (sweep->b->kind != TN_TRIANGLE || sweep->a->kind > TN_BOX)
        return false;
    const tern_vec3 normal = sweep->b->normal;
    const float clear = tn_primitive_reach(sweep->a, normal) + pairs->margin + 2 * TN_TOUCH_METERS;
    const float start = tern_vec3_dot(tern_vec3_subtract(sweep->offset, sweep->b->axes[0]), normal);
    const float end = start + tern_vec3_dot(sweep->velocity, normal) * sweep->duration;
    return tern_min(start, end) > clear || tern_max(start, end) < -clear;
}

static bool next_part_of_b(tn_part_pairs *pairs)
{
    const tn_sweep *whole = pairs->whole;
    const float share = pairs->until < whole->duration ? pairs->until / whole->duration : 1;
    pairs->sweep.duration = pairs->until;
    while (tn_box_cast_next(&pairs->b_search, share, &pairs->b_index)) {
        const tern_vec3 center = tn_part_of(whole->b, pairs->b_index, &pairs->b_part);
        pairs->sweep.offset =
            tern_vec3_subtract(tern_vec3_add(whole->offset, pairs->a_center), center);
        if (!stays_off_plane(pairs))
            return true;
    }
    return false;
}

bool tn_part_pairs_next(tn_part_pairs *pairs)
{
    while (!pairs->finished) {
        const bool found = pairs->has_a ? next_part_of_b(pairs) : begin_part(pairs);
        pairs->rank = (uint64_t)pairs->a_index << 32 | pairs->b_index;
        if (found && pairs->has_a)
            return true;
        if (found || pairs->b_search.count == 0) {
            pairs->has_a = false;
            pairs->finished = ++pairs->a_index == tn_part_count(pairs->whole->a);
        }
        if (found)
            return true;
    }
    return false;
}

/* The sine of the angle by which one point is further than another along a normal. */
static float rise(tern_vec3 from, tern_vec3 to, tern_vec3 normal)
{
    return tern_vec3_dot(tern_vec3_normalize(tern_vec3_subtract(to, from)), normal);
}

bool tn_is_hidden_edge(const tn_part_pairs *pairs, tern_vec3 normal)
{
    const tn_shape *triangle = &pairs->b_part;
    if (triangle->kind != TN_TRIANGLE)
        return false;
    int top = 0;
    for (int i = 1; i < 3; i++)
        if (tern_vec3_dot(tern_vec3_subtract(triangle->axes[i], triangle->axes[top]), normal) > 0)
            top = i;
    const int next = (top + 1) % 3, last = (top + 2) % 3;
    const tern_vec3 tip = triangle->axes[top];
    const bool level[2] = {rise(tip, triangle->axes[next], normal) > -HIDING_SINE,
                           rise(tip, triangle->axes[last], normal) > -HIDING_SINE};
    if (level[0] && level[1])
        return false;

    const tn_mesh_shape *mesh = pairs->whole->b->mesh;
    const tern_transform matrix = tn_shape_matrix(pairs->whole->b);
    const uint32_t *corners = mesh->triangles.items[pairs->b_index].corners;
    const uint32_t edge_end = corners[level[0] ? next : level[1] ? last : top];
    TN_EACH_IN_FAN (mesh, corners[top], index) {
        const tn_mesh_triangle *other = &mesh->triangles.items[*index];
        for (int i = 0; i < 3 && tn_triangle_has(other, edge_end); i++) {
            const tern_vec3 beyond = mesh->vertices.items[other->corners[i]];
            if (rise(tip, tern_transform_direction(matrix, beyond), normal) > HIDING_SINE)
                return true;
        }
    }
    return false;
}

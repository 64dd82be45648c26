/* Drawing in one call. */
#include "base/floats.h"
#include "core/value.h"
#include "core/world.h"
#include "render/queue.h"
#include "render/srgb.h"
#include "transform/transform.h"
#include <tern/draw.h>

#define CIRCLE_LINES 32
#define ARROW_HEAD 0.15F /* Of the arrow's length. */

/* Lines that are being added as one shape. */
typedef struct line_writer {
    tn_render_queue *queue;
    float color[4];
} line_writer;

/* Makes room for a whole shape, or reports why it cannot be drawn. */
static bool begin_shape(tern_world *world, line_writer *out, bool finite, size_t lines,
                        tern_color color)
{
    tn_render_queue *queue = out->queue = tn_queue_of(world);
    if (!queue)
        return false;
    size_t ends = queue->line_ends.count + 2 * lines;
    tn_linear_rgba(tn_color_or_white(color), out->color);
    if (!finite || !TN_FINITE(color))
        return !tern_world_fail(world, TERN_ERROR_ARGUMENT, "a shape to draw is not finite");
    if (ends / 2 > TERN_MAX_DRAWN)
        return !tern_world_fail(world, TERN_ERROR_LIMIT, "a picture has at most %d lines",
                                TERN_MAX_DRAWN);
    return TN_RESERVE(queue->world, queue->line_ends, ends);
}

static void line(const line_writer *out, tern_vec3 from, tern_vec3 to)
{
    tern_line_end *ends = &out->queue->line_ends.items[out->queue->line_ends.count];
    out->queue->line_ends.count += 2;
    ends[0].position = from;
    ends[1].position = to;
    memcpy(ends[0].color, out->color, sizeof out->color);
    memcpy(ends[1].color, out->color, sizeof out->color);
}

/* Part of the circle through `center + x` and `center + y`, from the first of those. */
static void arc(const line_writer *out, tern_vec3 center, tern_vec3 x, tern_vec3 y, int lines)
{
    tern_vec3 from = tern_vec3_add(center, x);
    for (int i = 1; i <= lines; i++) {
        float angle = 2 * TERN_PI * (float)i / CIRCLE_LINES;
        tern_vec3 to = tern_vec3_add_scaled(tern_vec3_add_scaled(center, x, tern_cos(angle)), y,
                                            tern_sin(angle));
        line(out, from, to);
        from = to;
    }
}

/* Axes of one length, with z against `direction`. */
static tern_transform axes_about(tern_vec3 direction, float length)
{
    tern_transform axes = tn_transform_facing(tern_vec3_make(0, 0, 0), direction);
    return tn_transform_scaled(axes, tern_vec3_make(length, length, length));
}

void tern_draw_line(tern_world *world, tern_vec3 from, tern_vec3 to, tern_color color)
{
    line_writer out;
    if (begin_shape(world, &out, TN_FINITE(from) && TN_FINITE(to), 1, color))
        line(&out, from, to);
}

void tern_draw_arrow(tern_world *world, tern_vec3 from, tern_vec3 to, tern_color color)
{
    static const tern_vec3 barbs[] = {{0.4F, 0, 1}, {-0.4F, 0, 1}, {0, 0.4F, 1}, {0, -0.4F, 1}};
    line_writer out;
    if (!begin_shape(world, &out, TN_FINITE(from) && TN_FINITE(to), 1 + TERN_COUNT(barbs), color))
        return;
    tern_transform head =
        axes_about(tern_vec3_subtract(to, from), ARROW_HEAD * tern_vec3_distance(from, to));
    head.position = to;
    line(&out, from, to);
    for (size_t i = 0; i < TERN_COUNT(barbs); i++)
        line(&out, to, tern_transform_point(head, barbs[i]));
}

void tern_draw_circle(tern_world *world, tern_vec3 center, tern_vec3 axis, float radius,
                      tern_color color)
{
    line_writer out;
    bool finite = TN_FINITE(center) && TN_FINITE(axis) && isfinite(radius);
    if (!begin_shape(world, &out, finite, CIRCLE_LINES, color))
        return;
    tern_transform axes = axes_about(axis, radius);
    arc(&out, center, axes.x, axes.y, CIRCLE_LINES);
}

void tern_draw_sphere(tern_world *world, tern_vec3 center, float radius, tern_color color)
{
    line_writer out;
    if (!begin_shape(world, &out, TN_FINITE(center) && isfinite(radius), 3 * CIRCLE_LINES, color))
        return;
    tern_transform axes = axes_about(TERN_FORWARD, radius);
    arc(&out, center, axes.x, axes.y, CIRCLE_LINES);
    arc(&out, center, axes.y, axes.z, CIRCLE_LINES);
    arc(&out, center, axes.z, axes.x, CIRCLE_LINES);
}

void tern_draw_capsule(tern_world *world, tern_vec3 from, tern_vec3 to, float radius,
                       tern_color color)
{
    line_writer out;
    bool finite = TN_FINITE(from) && TN_FINITE(to) && isfinite(radius);
    if (!begin_shape(world, &out, finite, 4 * CIRCLE_LINES + 4, color))
        return;
    tern_transform axes = axes_about(tern_vec3_subtract(to, from), radius);
    const tern_vec3 sides[] = {axes.x, axes.y};
    for (size_t i = 0; i < TERN_COUNT(sides); i++) {
        line(&out, tern_vec3_add(from, sides[i]), tern_vec3_add(to, sides[i]));
        line(&out, tern_vec3_subtract(from, sides[i]), tern_vec3_subtract(to, sides[i]));
        arc(&out, from, sides[i], axes.z, CIRCLE_LINES / 2);
        arc(&out, to, sides[i], tern_vec3_scale(axes.z, -1), CIRCLE_LINES / 2);
    }
    arc(&out, from, axes.x, axes.y, CIRCLE_LINES);
    arc(&out, to, axes.x, axes.y, CIRCLE_LINES);
}

/* A corner of a box 1 m across. Each bit of `corner` is an axis. */
static tern_vec3 corner_of(tern_transform box, int corner)
{
    tern_vec3 local = {corner & 1 ? 0.5F : -0.5F, corner & 2 ? 0.5F : -0.5F,
                       corner & 4 ? 0.5F : -0.5F};
    return tern_transform_point(box, local);
}

void tern_draw_box(tern_world *world, tern_transform space, tern_vec3 size, tern_color color)
{
    const int corners = 8;
    const size_t edges = 12;
    line_writer out;
    tern_transform box = tn_transform_scaled(space, size);
    if (!begin_shape(world, &out, TN_FINITE(box), edges, color))
        return;
    for (int corner = 0; corner < corners; corner++)
        for (int axis = 1; axis < corners; axis *= 2)
            if (!(corner & axis))
                line(&out, corner_of(box, corner), corner_of(box, corner | axis));
}

void tern_draw_axes(tern_world *world, tern_transform space, float length)
{
    static const uint32_t colors[] = {0xff4040, 0x40e040, 0x4080ff};
    const tern_vec3 axes[] = {space.x, space.y, space.z};
    line_writer out;
    if (!begin_shape(world, &out, TN_FINITE(space) && isfinite(length), TERN_COUNT(axes),
                     (tern_color){0}))
        return;
    for (size_t i = 0; i < TERN_COUNT(axes); i++) {
        tn_linear_rgba(tern_color_hex(colors[i]), out.color);
        line(&out, space.position,
             tern_vec3_add_scaled(space.position, tern_vec3_normalize(axes[i]), length));
    }
}

void tern_draw_mesh(tern_world *world, const tern_draw_desc *desc)
{
    static const tern_draw_desc defaults;
    desc = desc ? desc : &defaults;
    tn_render_queue *queue = tn_queue_of(world);
    tern_matrix matrix = desc->matrix;
    tern_material material = desc->material;
    if (!queue || tn_value_complete(world, &tern_matrix_def.type, &matrix) ||
        tn_value_complete(world, &tern_material_def.type, &material) ||
        (!TERN_IS_NULL(desc->entity) && !tn_require_readable(world, desc->entity)))
        return;

    if ((unsigned)desc->shape > TERN_MESH_QUAD) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT, "%u is not a mesh's shape",
                        (unsigned)desc->shape);
        return;
    }

    tn_drawable drawable = {.shape = desc->shape,
                            .size = matrix.scale,
                            .geometry = desc->geometry,
                            .image = desc->image,
                            .material = &material,
                            .layers = tn_layers_of(world, desc->entity)};
    matrix.scale = tern_vec3_make(1, 1, 1);
    tern_transform local = tern_matrix_to_transform(matrix);
    tn_motion motion = {local, local};
    if (!TERN_IS_NULL(desc->entity)) {
        motion = tn_motion_of(world, desc->entity);
        motion.before = tern_transform_multiply(motion.before, local);
        motion.now = tern_transform_multiply(motion.now, local);
    }
    tn_queue_add(queue, &drawable, &motion);
}

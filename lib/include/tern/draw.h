/** @file
 * Drawing in one call: debug lines and shapes, and meshes for your own render components.
 *
 * What is drawn in a tick, in any phase, shows until the next tick. What is drawn between ticks
 * shows in the next frame. If a tick comes first, as after a state's `update`, it shows with that
 * tick, unless something is drawn between later ticks before the frame. A call with values that are
 * not finite, past TERN_MAX_DRAWN, or in a parallel component reports an error and draws nothing.
 */
#ifndef TERN_DRAW_H
#define TERN_DRAW_H

#include <tern/material.h>
#include <tern/matrix.h>
#include <tern/mesh.h>
#include <tern/texture.h>

TERN_BEGIN_DECLS

/** The most lines, and the most meshes and sprites, in one picture. */
#define TERN_MAX_DRAWN (1 << 22)

/** A line, one pixel wide, that shows through everything. */
TERN_API void tern_draw_line(tern_world *world, tern_vec3 from, tern_vec3 to, tern_color color);

/** A line with a head at `to`. */
TERN_API void tern_draw_arrow(tern_world *world, tern_vec3 from, tern_vec3 to, tern_color color);

/** A circle about `axis`. */
TERN_API void tern_draw_circle(tern_world *world, tern_vec3 center, tern_vec3 axis, float radius,
                               tern_color color);

/** A sphere's outline. */
TERN_API void tern_draw_sphere(tern_world *world, tern_vec3 center, float radius, tern_color color);

/** The outline of a capsule whose caps have these centres. */
TERN_API void tern_draw_capsule(tern_world *world, tern_vec3 from, tern_vec3 to, float radius,
                                tern_color color);

/** The edges of a box of this full size, centred in `space`. */
TERN_API void tern_draw_box(tern_world *world, tern_transform space, tern_vec3 size,
                            tern_color color);

/** The axes of a space, such as tern_entity_transform(): x red, y green and z blue. */
TERN_API void tern_draw_axes(tern_world *world, tern_transform space, float length);

/** What tern_draw_mesh() draws. Every member is optional. */
typedef struct tern_draw_desc {
    /** Whose space `matrix` is in: it then moves smoothly with that entity. Default: the world's.
     */
    tern_entity entity;
    tern_matrix matrix;      /**< Where it is. */
    tern_mesh_shape shape;   /**< The primitive, 1 m each way before the Matrix scales it. */
    tern_geometry *geometry; /**< Instead of a primitive. */
    tern_material material;  /**< Its look. */
    tern_image *image;       /**< Its texture. */
    TERN_RESERVED;           /**< Zero. */
} tern_draw_desc;

/** A solid mesh with no entity of its own, batched with all others. */
TERN_API void tern_draw_mesh(tern_world *world, const tern_draw_desc *desc);

TERN_END_DECLS
#endif

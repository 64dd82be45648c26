/** @file
 * Colliders: the shapes that bodies hit, triggers notice and queries find. */
#ifndef TERN_COLLIDER_H
#define TERN_COLLIDER_H

#include <tern/data.h>

TERN_BEGIN_DECLS

/** A mask that has every layer. */
#define TERN_ALL_LAYERS UINT32_MAX

/** The shape of a collider, and which of its members give the size. */
typedef enum tern_shape {
    TERN_SHAPE_SPHERE,  /**< `radius`. */
    TERN_SHAPE_CAPSULE, /**< `radius` and `height`, along the local y axis. */
    TERN_SHAPE_BOX,     /**< `size`. */
    TERN_SHAPE_PLANE,   /**< Everything behind an endless plane that faces along `normal`. */
} tern_shape;

/** The datum that gives an entity a shape, which is placed, turned and scaled by its world matrix.
 * Without a tern_body it is static. A shape with no size is refused.
 *
 * Two colliders meet only if each one's `mask` has a bit of the other's `layers`. For one that
 * meets nothing, give tern_set_exact() a `mask` of zero. */
typedef struct tern_collider {
    tern_shape shape;  /**< Default: a sphere. */
    float radius;      /**< Of a sphere or a capsule. */
    float height;      /**< Of a capsule, from tip to tip: at least twice its radius. */
    tern_vec3 size;    /**< Of a box, from face to face. */
    tern_vec3 normal;  /**< Of a plane, at any length. Default: up. */
    tern_vec3 offset;  /**< Its centre, from the entity's origin. */
    uint32_t layers;   /**< The layers that it is on, a bit each. Default: 1. */
    uint32_t mask;     /**< The layers that it meets. Default: all. */
    bool trigger;      /**< It stops nothing, and sends tern_trigger_enter and tern_trigger_exit. */
    float restitution; /**< From 0, dead, to 1, perfectly bouncy. A contact uses the larger. */
    float friction;    /**< Coulomb's coefficient. A contact uses the larger. */
    uint32_t surface;  /**< Any number of yours, handed back in contacts and hits. */
} tern_collider;

/** Describes tern_collider, as "collider". */
TERN_API extern const tern_data_def tern_collider_def;

/** Describes "fixed", a datum with no value. It promises that an entity's collider, its Mesh and
 * its place in the world do not change, so physics stops looking for changes and it costs nothing.
 * The promise begins a tick after it is made. To move the entity, remove this first.
 *
 * Destroying and disabling it, restores, loads, live reload and the inspector all work as usual. A
 * broken promise is noticed some ticks later, and reported as an error. */
TERN_API extern const tern_data_def tern_fixed_def;

/** Outlines every enabled collider and joint, as tern_draw_line() does, where physics takes it to
 * be: grey if it is static, green if it moves, blue if it sleeps, yellow if it is a trigger, and
 * pink if it is a joint. */
TERN_API void tern_draw_colliders(tern_world *world);

TERN_END_DECLS
#endif

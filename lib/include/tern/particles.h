/** @file
 * Particles: sparks, smoke and dust, drawn as soft discs.
 *
 * They are effects, and no part of the state: they draw on their own generator, touch nothing, and
 * outlive the entity that made them. */
#ifndef TERN_PARTICLES_H
#define TERN_PARTICLES_H

#include <tern/component.h>

TERN_BEGIN_DECLS

/** The most particles alive in a world. More are dropped. */
#define TERN_MAX_PARTICLES 65536

/** The render component that gives off particles from its entity. */
typedef struct tern_particles {
    float rate;           /**< Particles a second. */
    uint32_t burst;       /**< Particles at once, when it starts. */
    float life;           /**< Seconds that each lasts at most. Default: 1. */
    tern_vec3 velocity;   /**< Metres a second that all start with, in the entity's space. */
    float spread;         /**< The most that each adds in a random direction. Default: 2 m/s. */
    tern_vec3 gravity;    /**< Their acceleration, in the world. */
    float drag;           /**< How fast they lose speed, per second. */
    float size;           /**< Their diameter at first. Default: 0.1 m. */
    float growth;         /**< What it gains by the end, as a share: -1 shrinks to nothing. */
    tern_color color;     /**< Their colour at first. Default: white. */
    tern_color end_color; /**< Their colour at the end. Default: `color`, faded out. */
    bool glow;            /**< They add light, as fire does, and hide nothing. */
    TERN_RESERVED;        /**< Zero. */
} tern_particles;

/** Describes tern_particles, as "particles". It reads a Matrix. */
TERN_API extern const tern_component_def tern_particles_def;

/** Gives off `particles->burst` particles at a point in the world, with no entity. Fails for values
 * that are not finite, in a parallel component, or without memory. */
TERN_API tern_status tern_particles_burst(tern_world *world, tern_vec3 position,
                                          const tern_particles *particles);

TERN_END_DECLS
#endif

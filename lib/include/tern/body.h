/** @file
 * Bodies: entities that physics moves. */
#ifndef TERN_BODY_H
#define TERN_BODY_H

#include <tern/data.h>
#include <tern/message.h>

TERN_BEGIN_DECLS

/** How a body moves. */
typedef enum tern_motion {
    /** It falls, bounces, slides and rolls, and trades momentum with other dynamic bodies. */
    TERN_MOTION_DYNAMIC,
    /** It keeps its velocity whatever is in the way, and pushes dynamic bodies and characters. */
    TERN_MOTION_KINEMATIC,
    /** It falls, walks as `walk` says, slides along walls and never bounces. It pushes dynamic
     * bodies by their mass, and other characters block it. */
    TERN_MOTION_CHARACTER,
    /** It stays where it is, as if it had no body. */
    TERN_MOTION_STATIC,
} tern_motion;

/** The datum that lets physics move an entity's tern_matrix. With no tern_collider it hits nothing.
 * Its vectors are in world space. Write any member at any time, and write the matrix to teleport.
 */
typedef struct tern_body {
    tern_motion motion;  /**< Default: dynamic. */
    tern_vec3 velocity;  /**< Metres a second. Physics writes it back after each tick. */
    tern_vec3 spin;      /**< Radians a second, about its direction. Friction spins a sphere. */
    float mass;          /**< Kilograms. Default: 1. */
    float gravity_scale; /**< Default: 1. TERN_ZERO makes it weightless. */
    float drag;          /**< Per metre: it slows by drag times its speed squared. */
    float spin_drag;     /**< Per second: it loses this much of its spin, so a roll ends. */
    float inertia;       /**< Of a sphere, over m r^2: 2/3 if hollow. Default: 0.4, solid. */

    tern_vec3 walk;     /**< The velocity that a character tries to have, over its ground. */
    float acceleration; /**< How fast it gets there, in metres a second squared. Zero: at once. */
    float air_acceleration; /**< The same while it is falling. Zero: it cannot steer. */
    float max_slope;        /**< The steepest ground, in radians. Default: 50 degrees. */

    bool grounded;           /**< Written by physics: it ended the tick resting on ground. */
    tern_entity ground;      /**< Written by physics: what it rests on, or null. */
    tern_vec3 ground_normal; /**< Written by physics: which way that faces. */
} tern_body;

/** Describes tern_body, as "body". */
TERN_API extern const tern_data_def tern_body_def;

/** The datum that tells a character how to climb and push. One without it has the defaults. */
typedef struct tern_character {
    float step_height; /**< The tallest step that it walks up or down. */
    float strength;    /**< The newtons that it pushes with. Default: its weight on Earth. */
    TERN_RESERVED;     /**< Zero. */
} tern_character;

/** Describes tern_character, as "character". */
TERN_API extern const tern_data_def tern_character_def;

/** A message that kicks a dynamic body or a character, at the start of the next physics step. */
typedef struct tern_impulse {
    tern_vec3 momentum; /**< Newton seconds: the change in velocity times the mass. */
} tern_impulse;

/** Describes tern_impulse, as "impulse". */
TERN_API extern const tern_message_def tern_impulse_def;

TERN_END_DECLS
#endif

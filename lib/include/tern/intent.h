/** @file
 * Stock components for getting about on the ground: those that decide, and those that act.
 *
 * They meet only in a tern_intent, so any that decides (a pad, a chase, your own AI) drives any
 * that acts. "2D" is the plane of x and z, where up on a stick is forward (-z). */
#ifndef TERN_INTENT_H
#define TERN_INTENT_H

#include <tern/component.h>

TERN_BEGIN_DECLS

/** The datum that says what an entity is trying to do. */
typedef struct tern_intent {
    tern_vec3 move; /**< Which way to go. A length of 1 is full speed. */
    tern_vec3 aim;  /**< Which way to face. Zero: the way that it is going. */
    bool fire;      /**< Whether to shoot. */
} tern_intent;

/** Describes tern_intent, as "intent". */
TERN_API extern const tern_data_def tern_intent_def;

/** The component that fills the intent from a player's tern_controls. It gives the entity a
 * tern_controller, for player 0, if it has none. */
typedef struct tern_twin_stick {
    int first_axis;        /**< Move x and y, then aim x and y, are this axis and the next three. */
    int fire_action;       /**< The action that fires while it is held. */
    bool fire_when_aiming; /**< Pushing the aim stick fires too. */
} tern_twin_stick;

/** Describes tern_twin_stick, as "twin_stick", at priority 100. It owns the intent. */
TERN_API extern const tern_component_def tern_twin_stick_def;

/** The component that heads for another entity, and stands still if that is gone or disabled. */
typedef struct tern_chase {
    tern_entity target; /**< Whom to chase. */
    float distance;     /**< It stops this near. */
} tern_chase;

/** Describes tern_chase, as "chase", at priority 100. It owns the intent. */
TERN_API extern const tern_component_def tern_chase_def;

/** The component that heads away from another entity, and stands still if that is gone or disabled.
 */
typedef struct tern_flee {
    tern_entity target; /**< Whom to flee. */
    float distance;     /**< It stops this far off. Zero: never. */
} tern_flee;

/** Describes tern_flee, as "flee", at priority 100. It owns the intent. */
TERN_API extern const tern_component_def tern_flee_def;

/** The component that turns the intent into a character's `walk`, or into the level part of any
 * other tern_body's velocity. Give the entity its body: the default one is dynamic, and falls. */
typedef struct tern_move_2d {
    float speed;        /**< Metres a second at full tilt. Default: 5. */
    float acceleration; /**< Metres a second squared. Zero: at once. */
    tern_vec3 velocity; /**< Kept by the component: what it is asking for now. */
} tern_move_2d;

/** Describes tern_move_2d, as "move_2d", at priority 200. */
TERN_API extern const tern_component_def tern_move_2d_def;

/** The same for a game that is played in the plane of x and y with no gravity, as on an upright
 * tile map. It follows the x and y of the intent. */
typedef tern_move_2d tern_move_upright;

/** Describes tern_move_upright, as "move_upright", at priority 200. */
TERN_API extern const tern_component_def tern_move_upright_def;

/** The component that turns an entity about y, to point its forward (-z) as the intent says. */
typedef struct tern_aim_2d {
    float turn_rate; /**< Radians a second. Zero: at once. */
} tern_aim_2d;

/** Describes tern_aim_2d, as "aim_2d", at priority 200. */
TERN_API extern const tern_component_def tern_aim_2d_def;

TERN_END_DECLS
#endif

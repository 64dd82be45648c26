/** @file
 * Rigid bodies, which tumble, stack and sleep, and the joints between them.
 *
 *     TERN_SET(world, door, tern_collider, .shape = TERN_SHAPE_BOX, .size = {1, 2, 0.05f});
 *     TERN_SET(world, door, tern_body, .mass = 20);
 *     tern_set(world, door, &tern_rigid_body_def, NULL);
 *     TERN_SET(world, door, tern_body_joint, .kind = TERN_JOINT_HINGE, .anchor = {-0.5f, 0, 0},
 *              .turn = {.min = 0, .max = TERN_DEGREES(110)});
 */
#ifndef TERN_RIGID_BODY_H
#define TERN_RIGID_BODY_H

#include <tern/data.h>
#include <tern/message.h>

TERN_BEGIN_DECLS

/** The most that tern_rigid_body::substeps may be. */
#define TERN_MAX_SUBSTEPS 64

/** The datum that makes a dynamic tern_body rigid. Physics adds any tern_body or Matrix that it
 * lacks.
 *
 * It cannot be shared, and nor can a joint. Its shape is its own collider and those below it in the
 * tree that have no body of their own. Its mass is spread evenly through them, and
 * tern_body::velocity is that of the centre of that mass.
 */
typedef struct tern_rigid_body {
    tern_vec3 center_offset; /**< Shifts the centre of mass, in the entity's own space. */
    bool no_rotation;        /**< It keeps the way that it faces. */
    bool never_sleeps;       /**< It stays awake, and so does all that it touches. */
    /** The steps that a tick is cut into, for it and all that it touches. More make tall stacks and
     * heavy loads stiffer. Default: 4, or 8 with a joint or a character. */
    uint32_t substeps;
    /** Written by physics: it has come to rest, and costs almost nothing. Whatever could move it
     * wakes it, and so does clearing this. */
    bool asleep;
    /** @cond */
    float still_seconds;
    uint64_t surroundings;
    uint64_t joints;
    tern_vec3 impulse;
    tern_vec3 impulse_moment;
    tern_list contacts;
    /** @endcond */
    TERN_RESERVED; /**< Zero. */
} tern_rigid_body;

/** Describes tern_rigid_body, as "rigid_body". */
TERN_API extern const tern_data_def tern_rigid_body_def;

/** Pushes a rigid body at a point in the world, which spins it too, in the next physics step.
 * `momentum` is in newton seconds: for a steady force, call it each tick with the force times the
 * tick's length. Fails for an entity with no tern_rigid_body, for values that are not finite or are
 * beyond 1e9, and where tern_edit() does. */
TERN_API tern_status tern_rigid_body_add_impulse(tern_world *world, tern_entity entity,
                                                 tern_vec3 momentum, tern_vec3 point);

/** How a joint lets its two sides move. */
typedef enum tern_body_joint_kind {
    TERN_JOINT_BALL,     /**< They turn any way about the anchor, as a shoulder does. */
    TERN_JOINT_HINGE,    /**< They turn about the axis, as a door or a wheel does. */
    TERN_JOINT_SLIDER,   /**< They slide along the axis, as a piston does. */
    TERN_JOINT_DISTANCE, /**< Two anchors keep their distance: a rod, a rope or a spring. */
    TERN_JOINT_WELD,     /**< They move as one. A spring in `turn` lets them bend. */
    /** A wheel spins about the axis, and slides along the up of the other side, which is its car.
     * `turn` is its motor or brake, and `slide` its suspension. */
    TERN_JOINT_WHEEL,
} tern_body_joint_kind;

/** The limits, spring and motor of one way in which a joint moves. For turning its units are
 * radians and newton metres, and for sliding they are metres and newtons. */
typedef struct tern_body_joint_freedom {
    float min;       /**< The lower limit. */
    float max;       /**< The upper limit. If the two are equal, there are none. */
    float rest;      /**< Where the spring pulls it to. */
    float stiffness; /**< The spring's force for each unit away from `rest`. */
    float damping;   /**< The force against its motion, for each unit a second. */
    float speed;     /**< What the motor drives it at, in units a second. */
    float strength;  /**< The most force of the motor. With no `speed`, that is friction. */
    float position;  /**< Written by physics: where it is. */
} tern_body_joint_freedom;

/** The datum that joins a body to another, or to the world. The body is the entity's own, or else
 * the nearest above it: so a body with several joints has a child for each. One of the two must be
 * rigid, and a side that is not is never moved by the joint.
 *
 * A joint takes hold of its sides where they are at its first physics step, and its angle and its
 * slide count from there. With no `other` it is fixed to the body's parent if that is static, and
 * else to the world. It takes hold again if `kind`, `other`, an anchor or the axis changes. */
typedef struct tern_body_joint {
    tern_body_joint_kind kind; /**< Default: a ball joint. */
    tern_entity other;         /**< The other side. Default: the world. */
    tern_vec3 anchor;          /**< Where the joint is, in this entity's space. */
    tern_vec3 axis;            /**< In this entity's space, at any length. Default: up. */
    tern_vec3 other_anchor;    /**< A distance joint's far end, in the space of `other`. */
    /** About the axis. A ball joint's spring and motor also act about the other two axes. */
    tern_body_joint_freedom turn;
    /** Along a slider's axis, up a wheel's suspension, or between a distance joint's anchors. For
     * that, a `rest` of zero is the length that it began with, and with no limits, spring or motor
     * it is a rod of that length. */
    tern_body_joint_freedom slide;
    float swing;        /**< How far a ball joint's axis may tilt, in radians. Default: any way. */
    float steer;        /**< How far a wheel is turned to the left, in radians. */
    bool collide;       /**< The two sides also hit each other. */
    float break_force;  /**< It breaks if it has to hold more newtons. Default: never. */
    float break_torque; /**< Likewise, in newton metres. */
    bool broken;        /**< It holds nothing. Clear this, and it takes hold again. */
    tern_vec3 force;    /**< Written by physics: what it does to this side, in newtons. */
    tern_vec3 torque;   /**< Written by physics: likewise, about the anchor. */
    /** @cond */
    struct tern_body_joint_hold_ {
        uint64_t settings;
        tern_entity bodies[2];
        tern_vec3 anchors[2];
        tern_quat frames[2];
        float length;
        float forces[15];
    } hold;
    /** @endcond */
    TERN_RESERVED; /**< Zero. */
} tern_body_joint;

/** Describes tern_body_joint, as "joint". */
TERN_API extern const tern_data_def tern_body_joint_def;

/** The message that a joint's entity gets when the joint breaks. One whose `other` was destroyed
 * breaks too, with an error. */
typedef struct tern_body_joint_broken {
    tern_entity joint; /**< The entity with the tern_body_joint. */
    tern_vec3 force;   /**< What it had to hold. */
    tern_vec3 torque;  /**< Likewise. */
} tern_body_joint_broken;

/** Describes tern_body_joint_broken, as "joint_broken". */
TERN_API extern const tern_message_def tern_body_joint_broken_def;

TERN_END_DECLS
#endif

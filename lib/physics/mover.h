/* A body in the course of one tick. Its path is a chain of straight segments, with a contact at
 * each joint, and it only ever moves along a segment that was swept. */
#ifndef TN_PHYSICS_MOVER_H
#define TN_PHYSICS_MOVER_H

#include "collision/parts.h"
#include "physics/index.h"

enum {
    TN_MAX_SUPPORTS = 6,
    TN_MAX_TICK_CONTACTS = 32, /* After this many, a body waits where it is for the next tick. */
    TN_CROWD_NEIGHBOURS = 16,  /* A body with fewer near it is in no crowd. */
};

/* A swept body that closes on a rigid one faster than this, in metres a second, is given to the
 * rigid-body solver. */
#define TN_MEETING_SPEED 0.02f

/* A surface that a body presses on: its velocity along `normal` must be at least `speed`. */
typedef struct tn_support {
    tern_vec3 normal;
    float speed;
    float push;         /* Added to `speed` for its position only, to undo an overlap. */
    tern_vec3 velocity; /* The surface's own. */
    float friction;
    tern_entity entity;
    bool yields; /* It is a rigid body's, which gives way in its own step if it must. */
} tn_support;

/* How a point is taken along by what it rests on, or is a child of. */
typedef struct tn_carriage {
    tern_vec3 velocity; /* The mean over the tick. */
    tern_vec3 spin;
} tn_carriage;

/* What a character has besides. */
typedef struct tn_walker {
    float step_height;
    tern_vec3 start;
    tern_vec3 stride; /* The level velocity that it wants, over its ground. */
    tern_vec3 effort; /* The velocity that its strength can give it against a load. */
    tern_entity ground;
    tn_carriage platform; /* That of `ground`. */
    bool met_wall;
} tn_walker;

typedef struct tn_mover {
    const tn_proxy *proxy; /* NULL for a body with no collider. */
    tern_vec3 origin;      /* Where this segment starts, */
    float time;            /* and when. */
    tern_vec3 chord;       /* The mean velocity along it. */
    bool stopped; /* It is wedged or out of contacts, so it holds still and gives no way. */
    bool was_grounded;
    bool driven;    /* The rigid-body solver has moved it, and here it is kinematic. */
    bool squeezed;  /* Rigid bodies have wedged it, so they only stand in its way. */
    bool buried;    /* It has met a body that it is deep in. */
    bool crowded;   /* It drifts out of a crowd, and meets no body that gives way. */
    tern_body body; /* As it is at the start of the segment. */
    tern_vec3 end_velocity;
    tern_vec3 end_spin;
    int contacts;
    int support_count;
    union {
        /* If it is kinematic: what its ancestors add to its velocity, and how its shape turns,
         * which the sweep leaves until the end. `lever` is from the pivot to the shape's centre. */
        struct {
            tern_vec3 carried, turning, lever;
        };
        tn_walker walker;
    };
    tn_support supports[TN_MAX_SUPPORTS];
} tn_mover;

/* The proxies, and the mover of each by its place: NULL if it stands still. In look-ahead `movers`
 * itself is NULL. */
typedef struct tn_scene {
    const tern_space *space;
    tn_mover *const *movers;
} tn_scene;

/* The first thing in a mover's way. */
typedef struct tn_obstacle {
    uint32_t place; /* Of its proxy. */
    tn_touch touch; /* Timed from the start of the tick. */
} tn_obstacle;

/* body.c. Each gives NULL, or what is wrong. */

const char *tn_body_fault(const tern_body *body);
const char *tn_character_fault(const tern_character *character);

/* mover.c */

/* Sets a mover at the start of the tick, with its first segment planned. */
void tn_mover_begin(tn_mover *mover, tn_scene scene, const tn_proxy *proxy, const tern_body *body,
                    tern_vec3 origin);
/* Plans a segment from the mover's time to the end of the tick, along its supports. */
void tn_mover_plan(tn_mover *mover, const tern_space *space);
void tn_mover_advance(tn_mover *mover, const tern_space *space, float time);
void tn_mover_stop(tn_mover *mover);
/* Takes it to the end of the tick. */
void tn_mover_finish(tn_mover *mover, const tern_space *space);
/* Bounds of its shape over the rest of this segment. */
tn_box tn_mover_bounds(const tn_mover *mover, const tern_space *space);
/* A rotation after a tick of spin. */
tern_quat tn_spin_rotation(tern_quat rotation, tern_vec3 spin, float dt);

/* support.c */

/* Adds a surface to press on. A mover that has too many stops. */
void tn_mover_support(tn_mover *mover, const tern_space *space, tn_support support);
/* Makes the least change to a velocity that keeps it out of every support. False if none does. */
bool tn_mover_constrain(const tn_mover *mover, const tern_space *space, bool push,
                        tern_vec3 *velocity);
/* Against gravity, or +y without any. */
tern_vec3 tn_space_up(const tern_space *space);
bool tn_is_ground(const tern_body *body, tern_vec3 up, tern_vec3 normal);

/* carriage.c */

/* How a kinematic or a rigid body, and the kinematic ones above it, move a point. Zero for any
 * other `carrier`, or for none. */
tn_carriage tn_carriage_of(const tern_space *space, tern_entity carrier, tern_vec3 point);
/* The same for what a character stands on, which may be stale. */
tn_carriage tn_ground_carriage(tn_scene scene, tern_entity ground, tern_vec3 point);
/* Fills in what a kinematic mover has besides. */
void tn_mover_attach(tn_mover *mover, const tern_space *space);

/* The datum that a character has while its ground moves in a way that could pass for a jump. */
typedef struct tn_ride {
    tern_vec3 velocity; /* The ground's, in the last tick. */
} tn_ride;

extern const tern_data_def tn_ride_def;

/* character.c */

/* Turns a character's `walk` into its velocity for this tick. */
void tn_character_steer(tn_mover *mover, tn_scene scene);
/* After tn_mover_finish(): takes a character up a step, or sets it down again if the ground fell
 * away only as fast as a slope or a stair does. */
void tn_character_settle(tn_mover *mover, tn_scene scene);
/* Gives a settled character its tn_ride, or takes that away. False without memory. */
bool tn_character_keep_ride(const tn_mover *mover, tn_scene scene);

/* stairs.c */

/* Where a character can stand. */
typedef struct tn_footing {
    tern_vec3 origin;
    tern_vec3 normal;
    tern_entity ground;
    float height; /* Of the point that it stands on. */
    bool on_edge; /* It would slide off there, if it could not climb. */
} tn_footing;

/* Finds the ground within `drop` below a finished character's origin. */
bool tn_find_footing(const tn_mover *mover, tn_scene scene, float drop, tn_footing *footing);
/* Finds where it would get to by going up, along and down, if that is better than where it is. */
bool tn_climb(const tn_mover *mover, tn_scene scene, tn_footing *footing, tern_vec3 *stride);

/* obstacle.c */

/* Finds what a mover first runs into, from `now` to the end of the tick. If `crowded` is not NULL,
 * it may find instead that the mover is in a crowd. */
bool tn_find_obstacle(const tn_mover *mover, tn_scene scene, float now, tn_obstacle *obstacle,
                      bool *crowded);
/* Finds what a finished mover would first meet if it moved by `travel`, which takes a time of 1. */
bool tn_probe(const tn_mover *mover, tn_scene scene, tern_vec3 travel, tn_obstacle *obstacle);
/* Where a proxy's centre is at the end of the tick, and its shape there. */
tern_vec3 tn_final_pose(tn_scene scene, uint32_t place, tn_shape *shape);
/* Whether `mover` changes course when it meets `other`, which is NULL if static. */
bool tn_gives_way(const tn_mover *mover, const tn_mover *other);

/* crowd.c */

/* Whether so many bodies are deep in a proxy that resolving each would take too long. */
bool tn_is_crowded(const tern_space *space, const tn_proxy *proxy);
/* How deep one body must be in a proxy to count. */
float tn_crowd_depth(const tn_proxy *proxy);
/* The velocity, different for each, at which such a body drifts clear. */
tern_vec3 tn_crowd_drift(tern_entity entity);

/* contact.c */

/* Resolves a contact and plans new segments. Fills one tern_contact as each side sees it, and
 * returns whether it was a hit, and not just resting or sliding. */
bool tn_collide(tn_mover *mover, tn_mover *other, tn_scene scene, const tn_obstacle *obstacle,
                tern_contact contacts[2]);
/* What two colliders give, after the material hook has seen it as each side that is `dynamic`. */
tern_bounce tn_choose_bounce(const tern_space *space, const tn_proxy *const proxies[2],
                             const tern_contact contacts[2], const bool dynamic[2]);

/* friction.c */

/* A body where it touches something. With no inverse mass, nothing moves it. */
typedef struct tn_contact_body {
    tern_vec3 velocity;
    tern_vec3 spin;
    tern_vec3 arm; /* From its centre to the contact, if it is a sphere, or else zero. */
    float inverse_mass;
    float inertia;
} tn_contact_body;

/* `normal` points at the mover. */
tn_contact_body tn_mover_contact_body(const tn_mover *mover, tern_vec3 normal);
/* Takes out the slip between two bodies, with an impulse of at most `limit`. */
void tn_apply_friction(tn_contact_body *a, tn_contact_body *b, tern_vec3 normal, float limit);

static inline tern_vec3 tn_mover_origin_at(const tn_mover *mover, float time)
{
    return tern_vec3_add_scaled(mover->origin, mover->chord, time - mover->time);
}

/* A mover's chord as another finds it. A rigid body's turn is swept as the straight move that it
 * gives to whatever is beside the other. */
static inline tern_vec3 tn_chord_beside(const tn_mover *mover, const tn_mover *other)
{
    if (!mover->driven)
        return mover->chord;
    const tern_vec3 arm =
        tern_vec3_subtract(tn_proxy_center(other->proxy), tn_proxy_center(mover->proxy));
    return mover->proxy->shape.kind == TN_SPHERE
               ? mover->chord
               : tern_vec3_add(mover->chord, tern_vec3_cross(mover->turning, arm));
}

static inline tn_mover *tn_mover_at(tn_scene scene, uint32_t place)
{
    return scene.movers ? scene.movers[place] : NULL;
}

/* Whether a kinematic mover's shape is turned at the end of the tick. */
static inline bool tn_mover_turns(const tn_mover *mover)
{
    return mover && mover->body.motion == TERN_MOTION_KINEMATIC &&
           tn_length_squared(mover->turning) > 0;
}

#endif

/* A body in the course of one tick. Its path is a chain of straight segments, with a contact at
 * each joint, and it only ever moves along a segment that was swept. */
#ifndef TN_PHYSICS_MOVER_H
#define TN_PHYSICS_MOVER_H

#include "collision/gap.h"
#include "physics/capture.h"

enum {
    TN_MAX_SUPPORTS = 6,
    TN_MAX_TICK_CONTACTS = 32, /* After this many, a body waits where it is for the next tick. */
};

/* A surface that a body presses on: its velocity along `normal` must be at least `speed`. */
typedef struct tn_support {
    tern_vec3 normal;
    float speed;
    float push;         /* Added to `speed` for its position only, to undo an overlap. */
    tern_vec3 velocity; /* The surface's own. */
    float friction;
    tern_entity entity;
} tn_support;

typedef struct tn_mover {
    const tn_proxy *proxy; /* NULL for a body with no collider. */
    tern_vec3 origin;      /* Where this segment starts, */
    float time;            /* and when. */
    tern_vec3 chord;       /* The mean velocity along it. */
    bool stopped; /* It is wedged or out of contacts, so it holds still and gives no way. */
    bool was_grounded;
    tern_body body; /* As it is at the start of the segment. */
    tern_vec3 end_velocity;
    tern_vec3 end_spin;
    int contacts;
    int support_count;
    tn_support supports[TN_MAX_SUPPORTS];
} tn_mover;

/* The first thing in a mover's way. */
typedef struct tn_obstacle {
    uint32_t index; /* Of its proxy. */
    tn_touch touch; /* Timed from the start of the tick. */
} tn_obstacle;

/* body.c */

/* NULL, or what is wrong with a body. */
const char *tn_body_fault(const tern_body *body);

/* mover.c */

/* Sets a mover at the start of the tick, with its first segment planned. */
void tn_mover_begin(tn_mover *mover, const tern_space *space, const tn_proxy *proxy,
                    const tern_body *body, tern_vec3 origin);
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

/* character.c */

/* Turns a character's `walk` into its velocity for this tick. */
void tn_character_steer(tn_mover *mover, const tern_space *space);
/* Sets a finished character down again if the ground fell away only as fast as a slope does. */
void tn_character_follow_ground(tn_mover *mover, const tern_space *space, tn_mover *const *movers);

/* obstacle.c. `movers` has an entry for each proxy, NULL if it is static. When `movers` itself is
 * NULL, every other proxy is. */

/* Finds what a mover first runs into, from `now` to the end of the tick. */
bool tn_find_obstacle(const tn_mover *mover, const tern_space *space, tn_mover *const *movers,
                      float now, tn_obstacle *obstacle);
/* Finds what a finished mover would first land on if it moved by `drop`, which takes a time of 1.
 */
bool tn_find_below(const tn_mover *mover, const tern_space *space, tn_mover *const *movers,
                   tern_vec3 drop, tn_obstacle *obstacle);
/* Whether `mover` changes course when it meets `other`, which is NULL if static. */
bool tn_gives_way(const tn_mover *mover, const tn_mover *other);

/* contact.c */

/* Resolves a contact and plans new segments. Fills one tern_contact as each side sees it, and
 * returns whether it was a hit, and not just resting or sliding. */
bool tn_collide(tn_mover *mover, tn_mover *other, const tern_space *space,
                const tn_obstacle *obstacle, tern_contact contacts[2]);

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

/* `v` without its part along a unit vector. */
static inline tern_vec3 tn_across(tern_vec3 v, tern_vec3 unit)
{
    return tern_vec3_add_scaled(v, unit, -tern_vec3_dot(v, unit));
}

#endif

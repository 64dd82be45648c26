/* Where an agent can stand among the parts that are looked at, and where it can walk from there. */
#ifndef TN_NAVIGATION_FOOTING_H
#define TN_NAVIGATION_FOOTING_H

#include "navigation/scenery.h"

/* An agent at rest. */
typedef struct tn_stance {
    tn_floor floor; /* Under its centre. */
    float feet;     /* The height of its lowest point, which a slope or a step may lift. */
} tn_stance;

/* How it may be moved to find room. */
typedef struct tn_leeway {
    float reach;   /* The furthest, along x and along z. */
    float comfort; /* What it would like to have between it and a wall. */
    bool insists;  /* If it is not pushed to a free place, it tries from the edges of its reach. */
} tn_leeway;

/* It heeds walls that are further off than its comfort, or two would push it to and fro. */
#define TN_SIGHT_IN_COMFORTS 1.5f

/* How far from a point these functions look, besides any leeway. */
static inline float tn_stance_margin(const tn_agent *agent)
{
    return agent->radius + 2 * tn_floor_slack(agent);
}

/* Stands the agent on a floor, clear of walls and of drops. Unless it walks on the ground, the
 * floor is any point at its level. */
bool tn_stand(const tn_scenery *scenery, tn_floor floor, tn_leeway leeway, tn_stance *stance);

/* The floor at a point that is within `rise` of that point's height. */
bool tn_floor_near(const tn_scenery *scenery, tern_vec3 point, float rise, tn_floor *floor);

/* Whether it can walk straight between two stances, which are a few cells apart at most. */
bool tn_can_pass(const tn_scenery *scenery, const tn_stance *a, const tn_stance *b);

#endif

/* A walker as path finding sees it: a capsule that stands on end, and what it can climb.
 *
 * All the geometry of path finding is in the agent's frame, in which it walks along x and z, and y
 * is up. That is the world's frame, but for a quarter turn if it walks upright. */
#ifndef TN_NAVIGATION_AGENT_H
#define TN_NAVIGATION_AGENT_H

#include "physics/proxy.h"

#include <tern/navigation.h>
#include <tern/space.h>

typedef struct tn_agent {
    tern_walk_plane plane;
    float radius, height;
    float climb;      /* The tallest edge that it gets over. */
    float min_normal; /* The y of the normal of the steepest floor, */
    float max_rise;   /* and how far that rises in a metre. */
    float cell;       /* Metres between the places of its grid: a power of two near its radius. */
    float feet;       /* How far it reaches below the centre of its collider. */
    float level;      /* The height of its feet, unless it walks on the ground. */
    tern_vec3 offset; /* From its origin to the centre of its collider, in the world. */
    uint32_t layers, mask;
    tern_entity self;
} tn_agent;

/* NULL, or what is wrong with a desc's numbers. */
const char *tn_route_desc_fault(const tern_route_desc *desc);

/* Its plane is left automatic if that depends on whether there is a floor, and its level is not
 * set. */
tn_agent tn_agent_of(const tern_space *space, const tern_route_desc *desc);

/* How far from its centre another entity's collider stops an agent's, or zero if it does not. */
float tn_agent_standoff(const tern_space *space, const tn_agent *agent, tern_entity other);

/* Of all that decides its grid. */
uint64_t tn_agent_digest(const tn_agent *agent);

/* Whether it goes by floors, or may yet, and not along one level. */
static inline bool tn_agent_climbs(const tn_agent *agent)
{
    return agent->plane == TERN_WALK_GROUND || agent->plane == TERN_WALK_AUTOMATIC;
}

static inline tern_vec3 tn_to_frame(const tn_agent *agent, tern_vec3 v)
{
    return agent->plane == TERN_WALK_UPRIGHT ? tern_vec3_make(v.x, v.z, 0 - v.y) : v;
}

static inline tern_vec3 tn_from_frame(const tn_agent *agent, tern_vec3 v)
{
    return agent->plane == TERN_WALK_UPRIGHT ? tern_vec3_make(v.x, 0 - v.z, v.y) : v;
}

/* The distance between two points of a frame, as seen from above. */
static inline float tn_run_between(tern_vec3 a, tern_vec3 b)
{
    return tern_vec2_length(tern_vec2_make(a.x - b.x, a.z - b.z));
}

#endif

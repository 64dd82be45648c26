/* Whether an opponent is in the way of a shot. */
#ifndef SQUASH_OBSTRUCTION_H
#define SQUASH_OBSTRUCTION_H

#include "sim/ground.h"
#include "sim/state.h"

#define ABOUT_TO_HIT 0.15f /* Seconds before contact at which a player holds their shot. */

static inline bool obstructs_swing(tern_vec3 opponent, tern_vec3 ball)
{
    return ground_distance(opponent, ball) < 0.45f;
}

static inline bool obstructs_front_wall(tern_vec3 opponent, tern_vec3 ball)
{
    return opponent.z < ball.z && fabsf(opponent.x - ball.x) < PLAYER_RADIUS;
}

/* How much someone at `spot` is in the way of an opponent's swing, shot and run. */
static inline float hindrance(tern_vec3 spot, tern_vec3 opponent, const Chance *theirs)
{
    tern_vec3 straight_ahead = tern_vec3_make(theirs->ball.x, 0, 0);
    return 3 * ramp(ground_distance(spot, theirs->ball), 1.4f, 0.6f) +
           3 * ramp(ground_distance_to_way(spot, theirs->ball, straight_ahead), 1.1f, 0.4f) +
           2 * ramp(ground_distance_to_way(spot, opponent, theirs->stance), 0.8f, 0.3f);
}

#endif

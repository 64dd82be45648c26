/* Whether an opponent is in the way of a shot. */
#ifndef SQUASH_OBSTRUCTION_H
#define SQUASH_OBSTRUCTION_H

#include "sim/ground.h"

#define ABOUT_TO_HIT 0.15f /* Seconds before contact at which a player holds their shot. */

static inline bool obstructs_swing(tern_vec3 opponent, tern_vec3 ball)
{
    return ground_distance(opponent, ball) < 0.45f;
}

static inline bool obstructs_front_wall(tern_vec3 opponent, tern_vec3 ball)
{
    return opponent.z < ball.z && fabsf(opponent.x - ball.x) < PLAYER_RADIUS;
}

#endif

#include "sim/interference.h"

#include <tern/matrix.h>

#define TOUCHING (2 * PLAYER_RADIUS + 0.05f)
#define HEAD_ON 0.5f /* The cosine of the widest angle that is not a mere brush. */

bool interference_applies(const tern_step *step)
{
    if (TERN_READ(step, Chance)->open && TERN_READ(step, Swing)->phase != SWING_FOLLOW)
        return true;
    TERN_WRITE(step, Athlete)->blocked = 0;
    return false;
}

bool interference_notice(const tern_step *step, tern_entity opponent, bool *was_reachable)
{
    Athlete *athlete = TERN_WRITE(step, Athlete);
    const Chance *chance = TERN_READ(step, Chance);
    tern_vec3 feet = TERN_READ(step, tern_matrix)->position;
    tern_vec3 to_opponent =
        ground_between(feet, TERN_GET(step->world, opponent, tern_matrix)->position);
    if (athlete->blocked == 0)
        *was_reachable = chance->reachable;
    if (tern_vec3_length(to_opponent) > TOUCHING)
        return false;
    tern_vec3 heading = tern_vec3_normalize(ground_between(feet, chance->stance));
    if (tern_vec3_dot(tern_vec3_normalize(to_opponent), heading) > HEAD_ON)
        athlete->blocked += step->dt;
    return true;
}

Appeal interference_facts(const tern_step *step, tern_entity opponent, bool was_reachable)
{
    const Athlete *athlete = TERN_READ(step, Athlete);
    const Chance *chance = TERN_READ(step, Chance);
    tern_vec3 theirs = TERN_GET(step->world, opponent, tern_matrix)->position;
    bool at_ball = chance->reachable && chance->seconds < 2 * ABOUT_TO_HIT;
    return (Appeal){.side = athlete->side,
                    .could_return = chance->reachable || was_reachable,
                    .blocked = athlete->blocked,
                    .in_swing = at_ball && obstructs_swing(theirs, chance->ball),
                    .in_line = at_ball && obstructs_front_wall(theirs, chance->ball)};
}

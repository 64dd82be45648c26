/* On a player: notices interference, and puts it to the referee when the player asks for a let. */
#include "sim/assist.h"
#include "sim/obstruction.h"
#include "sim/rules.h"
#include "sim/tuning.h"

#include <tern/matrix.h>

#define TOUCHING (2 * PLAYER_RADIUS + 0.05f)
#define HEAD_ON 0.5f /* The cosine of the widest angle that is not a mere brush. */
#define MOVING 0.5f  /* Metres a second. */

/* Since the ball became theirs. */
typedef struct Appeals {
    bool was_reachable; /* When the opponent first got in the way. */
    bool opponent_moved;
} Appeals;

static void notice(Appeals *appeals, const tern_step *step, tern_entity opponent)
{
    Athlete *athlete = TERN_WRITE(step, Athlete);
    const Chance *chance = TERN_READ(step, Chance);
    tern_vec3 feet = TERN_READ(step, tern_matrix)->position;
    tern_vec3 to_opponent =
        ground_between(feet, TERN_GET(step->world, opponent, tern_matrix)->position);
    if (athlete->blocked == 0)
        appeals->was_reachable = chance->reachable;
    if (tern_vec3_length(to_opponent) > TOUCHING)
        return;
    tern_vec3 heading = tern_vec3_normalize(ground_between(feet, chance->stance));
    if (tern_vec3_dot(tern_vec3_normalize(to_opponent), heading) > HEAD_ON)
        athlete->blocked += step->dt;
    if (tern_vec3_length(TERN_GET(step->world, opponent, Intent)->run) *
            TERN_READ(step, Tuning)->player.top_speed >
        MOVING)
        appeals->opponent_moved = true;
}

static Appeal facts(const Appeals *appeals, const tern_step *step, tern_entity opponent)
{
    const Athlete *athlete = TERN_READ(step, Athlete);
    const Chance *chance = TERN_READ(step, Chance);
    tern_vec3 theirs = TERN_GET(step->world, opponent, tern_matrix)->position;
    bool at_ball = chance->reachable && chance->seconds < 2 * ABOUT_TO_HIT;
    return (Appeal){.side = athlete->side,
                    .could_return = chance->reachable || appeals->was_reachable,
                    .blocked = athlete->blocked,
                    .in_swing = at_ball && obstructs_swing(theirs, chance->ball),
                    .in_line = at_ball && obstructs_front_wall(theirs, chance->ball),
                    .idle = !appeals->opponent_moved};
}

/* The assist never stops a rally that the player can go on with, unless that wins it. */
static bool worth_asking(const Appeal *appeal, const Chance *chance)
{
    Call call = rule_on_appeal(appeal).call;
    if (chance->reachable)
        return chance->seconds < ABOUT_TO_HIT && (appeal->in_swing || appeal->in_line);
    return call != CALL_NO_LET;
}

static void appeals_update(const tern_step *step, void *state)
{
    Appeals *appeals = state;
    Athlete *athlete = TERN_WRITE(step, Athlete);
    const Chance *chance = TERN_READ(step, Chance);
    if (!chance->open || TERN_READ(step, Swing)->phase == SWING_FOLLOW) {
        *appeals = (Appeals){0};
        athlete->blocked = 0;
        return;
    }
    tern_entity opponent = TERN_READ(step, Cast)->players[other_side(athlete->side)];
    notice(appeals, step, opponent);

    Appeal appeal = facts(appeals, step, opponent);
    bool assisted = move_help(TERN_READ(step, Setup), athlete->side)->watchful;
    if (tern_pressed(tern_step_controls(step), ACTION_APPEAL) ||
        (assisted && worth_asking(&appeal, chance)))
        tern_broadcast(step->world, &Appeal_def, &appeal);
}

const tern_component_def Appeals_def = {
    TERN_TYPE(Appeals, "appeals", TERN_FIELD(Appeals, was_reachable),
              TERN_FIELD(Appeals, opponent_moved)),
    .priority = PRIORITY_BODY,
    .needs = {TERN_WRITES(Athlete), TERN_READS(Chance), TERN_READS(Swing), TERN_READS(tern_matrix),
              TERN_READS(Cast), TERN_READS(Setup), TERN_READS(Tuning)},
    .listens = {&tern_controls_def},
    .update = appeals_update,
};

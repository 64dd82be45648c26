/* On a player: notices interference. Any movement by the opponent counts as an effort to clear. */
#include "sim/interference.h"
#include "sim/rules1/rules1.h"

#include <tern/matrix.h>

#define MOVING 0.5f /* Metres a second. */

/* Since the ball became theirs. */
typedef struct Appeals {
    bool was_reachable; /* When the opponent first got in the way. */
    bool opponent_moved;
} Appeals;

/* The assist never stops a rally that the player can go on with, unless that wins it. */
static bool worth_asking(const Appeal *appeal, const Chance *chance)
{
    if (chance->reachable)
        return chance->seconds < ABOUT_TO_HIT && (appeal->in_swing || appeal->in_line);
    return rule_on_appeal(appeal).call != CALL_NO_LET;
}

static void appeals_update(const tern_step *step, void *state)
{
    Appeals *appeals = state;
    if (!interference_applies(step)) {
        *appeals = (Appeals){0};
        return;
    }
    int side = TERN_READ(step, Athlete)->side;
    tern_entity opponent = TERN_READ(step, Cast)->players[other_side(side)];
    float pace = tern_vec3_length(TERN_GET(step->world, opponent, Intent)->run);
    if (interference_notice(step, opponent, &appeals->was_reachable) &&
        pace * TERN_READ(step, Tuning)->player.top_speed > MOVING)
        appeals->opponent_moved = true;

    Appeal appeal = interference_facts(step, opponent, appeals->was_reachable);
    appeal.idle = !appeals->opponent_moved;
    if (tern_pressed(tern_step_controls(step), ACTION_APPEAL) ||
        (assist_is_watchful(TERN_READ(step, Setup), side) &&
         worth_asking(&appeal, TERN_READ(step, Chance))))
        tern_broadcast(step->world, &Appeal_def, &appeal);
}

const tern_component_def Appeals1_def = {
    TERN_TYPE(Appeals, "appeals", TERN_FIELD(Appeals, was_reachable),
              TERN_FIELD(Appeals, opponent_moved)),
    .priority = PRIORITY_BODY,
    .needs = {TERN_WRITES(Athlete), TERN_READS(Chance), TERN_READS(Swing), TERN_READS(tern_matrix),
              TERN_READS(Cast), TERN_READS(Setup), TERN_READS(Tuning)},
    .listens = {&tern_controls_def},
    .update = appeals_update,
};

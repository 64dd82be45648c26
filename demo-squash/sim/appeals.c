/* On a player: notices interference, and puts it to the referee when the player asks for a let. */
#include "sim/craft.h"
#include "sim/interference.h"
#include "sim/plan.h"

#include <tern/matrix.h>

#define GRACE 0.3f     /* Seconds after a shot in which its striker need not yet move. */
#define IN_PLACE 0.4f  /* Metres from a spot that is out of the way. */
#define HURRYING 0.25f /* Of top speed. */

/* Since the ball became theirs. */
typedef struct Appeals {
    bool was_reachable; /* When the opponent first got in the way. */
    float seconds;
    float clearing; /* Seconds, after the grace, in which the opponent tried to clear. */
} Appeals;

static bool heads_for(tern_world *world, tern_entity player, tern_vec3 spot)
{
    tern_vec3 way = tern_vec3_normalize(ground_between(tern_entity_position(world, player), spot));
    return tern_vec3_dot(TERN_GET(world, player, Intent)->run, way) > HURRYING;
}

/* What counts is to be at a spot that is out of the way, or to head for it or back to the T. */
static bool is_clearing(tern_world *world, tern_entity opponent)
{
    tern_vec3 feet = tern_entity_position(world, opponent);
    tern_vec3 spot = TERN_GET(world, opponent, Chance)->stance;
    return ground_distance(feet, spot) < IN_PLACE || heads_for(world, opponent, spot) ||
           (ground_distance(feet, THE_T) > IN_PLACE && heads_for(world, opponent, THE_T));
}

/* Nobody stops a rally that they can go on with, unless that wins it. */
static bool worth_asking(const Appeal *appeal, const Chance *chance)
{
    Ruling ruling = rule_on_appeal(appeal);
    if (!chance->reachable)
        return ruling.call != CALL_NO_LET;
    return ruling.cause == CAUSE_NO_EFFORT ||
           (ruling.call == CALL_STROKE && chance->seconds < ABOUT_TO_HIT);
}

static void appeals_update(const tern_step *step, void *state)
{
    Appeals *appeals = state;
    Grievance *grievance = TERN_WRITE(step, Grievance);
    if (!interference_applies(step)) {
        *appeals = (Appeals){0};
        grievance->worth_asking = false;
        return;
    }
    int side = TERN_READ(step, Athlete)->side;
    tern_entity opponent = TERN_READ(step, Cast)->players[other_side(side)];
    interference_notice(step, opponent, &appeals->was_reachable);
    appeals->seconds += step->dt;
    if (appeals->seconds > GRACE && is_clearing(step->world, opponent))
        appeals->clearing += step->dt;

    Appeal appeal = interference_facts(step, opponent, appeals->was_reachable);
    appeal.idle =
        appeals->clearing < TERN_READ(step, Craft)->effort_to_clear * (appeals->seconds - GRACE);
    grievance->worth_asking = worth_asking(&appeal, TERN_READ(step, Chance));
    if (tern_pressed(tern_step_controls(step), ACTION_APPEAL) ||
        (grievance->worth_asking && assist_is_watchful(TERN_READ(step, Setup), side)))
        tern_broadcast(step->world, &Appeal_def, &appeal);
}

const tern_data_def Grievance_def = {
    TERN_TYPE(Grievance, "grievance", TERN_FIELD(Grievance, worth_asking)),
};

const tern_component_def Appeals_def = {
    TERN_TYPE(Appeals, "appeals_2", TERN_FIELD(Appeals, was_reachable),
              TERN_FIELD(Appeals, seconds), TERN_FIELD(Appeals, clearing)),
    .priority = PRIORITY_BODY,
    .needs = {TERN_OWNS(Grievance), TERN_WRITES(Athlete), TERN_READS(Chance), TERN_READS(Swing),
              TERN_READS(tern_matrix), TERN_READS(Cast), TERN_READS(Setup), TERN_READS(Craft)},
    .listens = {&tern_controls_def},
    .update = appeals_update,
};

/* On the referee, in practice: moves the target, counts the hits and watches the clock. */
#include "sim/ground.h"
#include "sim/parts.h"

enum {
    TARGET_POINTS = 100,
    RETURN_POINTS = 10,
    BEST_MULTIPLIER = 5,
    STREAK_PER_MULTIPLE = 3
};

typedef struct Drill {
    uint32_t target;
    bool awaiting_bounce; /* Of the player's own shot. */
} Drill;

/* Where a good length, a drop and a lob land. */
static const Target targets[] = {
    {{2.2f, 0, 6.3f}, 1},     {{-2.2f, 0, 6.3f}, 1}, {{2.3f, 0, 1.3f}, 0.9f},
    {{-2.3f, 0, 1.3f}, 0.9f}, {{2.2f, 0, 8.2f}, 1},  {{-2.2f, 0, 8.2f}, 1},
};

static void drill_startup(const tern_step *step, void *state)
{
    (void)state;
    *TERN_WRITE(step, Target) = targets[0];
}

static void score_return(Drill *drill, const tern_step *step, tern_vec3 landing)
{
    Practice *practice = TERN_WRITE(step, Practice);
    Target *target = TERN_WRITE(step, Target);
    if (++practice->streak > practice->best_streak)
        practice->best_streak = practice->streak;
    practice->points += RETURN_POINTS;
    if (landing.y > 2 * BALL_RADIUS || ground_distance(landing, target->centre) > target->radius)
        return;

    int multiplier = 1 + practice->streak / STREAK_PER_MULTIPLE;
    practice->points +=
        TARGET_POINTS * (multiplier < BEST_MULTIPLIER ? multiplier : BEST_MULTIPLIER);
    practice->hits++;
    drill->target += 1 + tern_random_below(tern_world_random(step->world), TERN_COUNT(targets) - 1);
    *target = targets[drill->target % TERN_COUNT(targets)];
    tern_broadcast(step->world, &Success_def, NULL);
}

/* A shot counts when it lands, or when the player volleys it. */
static void follow_ball(Drill *drill, const tern_step *step)
{
    const Rally *rally = TERN_READ(step, Rally);
    TERN_EACH_MESSAGE (step, Shot, shot) {
        if (drill->awaiting_bounce)
            score_return(drill, step, shot->from);
        drill->awaiting_bounce = true;
    }
    TERN_EACH_MESSAGE (step, Ruling, ruling) {
        drill->awaiting_bounce = false;
        /* A shot too good to get back oneself does not end a streak. */
        if (ruling->cause != CAUSE_SECOND_BOUNCE || rally->shots == 0)
            TERN_WRITE(step, Practice)->streak = 0;
    }
    TERN_EACH_MESSAGE (step, Bounce, bounce) {
        if (drill->awaiting_bounce && bounce->surface == SURFACE_FLOOR) {
            score_return(drill, step, bounce->position);
            drill->awaiting_bounce = false;
        }
    }
}

static void drill_update(const tern_step *step, void *state)
{
    Rally *rally = TERN_WRITE(step, Rally);
    Practice *practice = TERN_WRITE(step, Practice);
    follow_ball(state, step);
    practice->seconds_left = tern_max(practice->seconds_left - step->dt, 0);
    if (practice->seconds_left == 0 && rally->phase != PHASE_OVER)
        rally_enter(rally, PHASE_OVER);
    else if (rally->phase == PHASE_CALLED && rally->seconds > FEED_PAUSE)
        tern_send(step->world, step->entity, &FeedRequest_def, NULL);
}

const tern_component_def Drill_def = {
    TERN_TYPE(Drill, "drill", TERN_FIELD(Drill, target), TERN_FIELD(Drill, awaiting_bounce)),
    .priority = PRIORITY_SCHEDULE,
    .needs = {TERN_OWNS(Practice), TERN_OWNS(Target), TERN_WRITES(Rally)},
    .listens = {&Shot_def, &Bounce_def, &Ruling_def},
    .startup = drill_startup,
    .update = drill_update,
};

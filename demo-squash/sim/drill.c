/* On the referee, in practice: moves the target, counts the hits and watches the clock. */
#include "sim/drill.h"

#include "sim/ground.h"
#include "sim/parts.h"

enum {
    TARGET_POINTS = 100,
    RETURN_POINTS = 10,
    BEST_MULTIPLIER = 5,
    STREAK_PER_MULTIPLE = 3
};

static void score_return(Drill *drill, const tern_step *step, const Course *course,
                         tern_vec3 landing)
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
    uint32_t count = course_target_count(course);
    drill->target += 1 + tern_random_below(tern_world_random(step->world), count - 1);
    *target = course->targets[drill->target % count];
    tern_broadcast(step->world, &Success_def, NULL);
}

/* A shot counts when it lands, or when the player volleys it. */
static void follow_ball(Drill *drill, const tern_step *step, const Course *course)
{
    const Rally *rally = TERN_READ(step, Rally);
    TERN_EACH_MESSAGE (step, Shot, shot) {
        if (drill->awaiting_bounce)
            score_return(drill, step, course, shot->from);
        drill->awaiting_bounce = shot->volley || !course->volleys_only;
    }
    TERN_EACH_MESSAGE (step, Ruling, ruling) {
        drill->awaiting_bounce = false;
        /* A shot too good to get back oneself does not end a streak. */
        if (ruling->cause != CAUSE_SECOND_BOUNCE || rally->shots == 0)
            TERN_WRITE(step, Practice)->streak = 0;
    }
    TERN_EACH_MESSAGE (step, Bounce, bounce) {
        if (drill->awaiting_bounce && bounce->surface == SURFACE_FLOOR) {
            score_return(drill, step, course, bounce->position);
            drill->awaiting_bounce = false;
        }
    }
}

void drill_run(Drill *drill, const tern_step *step, const Course *course)
{
    Rally *rally = TERN_WRITE(step, Rally);
    Practice *practice = TERN_WRITE(step, Practice);
    follow_ball(drill, step, course);
    practice->seconds_left = tern_max(practice->seconds_left - step->dt, 0);
    if (practice->seconds_left == 0 && rally->phase != PHASE_OVER)
        rally_enter(rally, PHASE_OVER);
    else if (rally->phase == PHASE_CALLED && rally->seconds > FEED_PAUSE)
        tern_send(step->world, step->entity, &FeedRequest_def, NULL);
}

static void drill_startup(const tern_step *step, void *state)
{
    (void)state;
    const Course *course = TERN_READ(step, Course);
    *TERN_WRITE(step, Target) = course->targets[0];
    TERN_WRITE(step, Practice)->seconds_left = course->seconds;
}

/* In a drill that is fed, each ball is played once. */
static void drill_update(const tern_step *step, void *state)
{
    const Course *course = TERN_READ(step, Course);
    Rally *rally = TERN_WRITE(step, Rally);
    drill_run(state, step, course);
    if (course->fed)
        rally_stop_at_landing(rally);
}

const tern_component_def Drill_def = {
    TERN_TYPE(Drill, "drill_2", TERN_FIELD(Drill, target), TERN_FIELD(Drill, awaiting_bounce)),
    .priority = PRIORITY_SCHEDULE,
    .needs = {TERN_OWNS(Practice), TERN_OWNS(Target), TERN_WRITES(Rally), TERN_READS(Course)},
    .listens = {&Shot_def, &Bounce_def, &Ruling_def},
    .startup = drill_startup,
    .update = drill_update,
};

/* On the referee, in the tutorial: sets up each lesson, and sees when it has been learned. */
#include "sim/ground.h"
#include "sim/parts.h"

#include <tern/matrix.h>

#define SOME_POWER 0.4f

typedef struct Coach {
    bool on_task; /* The shot in the air is the one that was asked for. */
} Coach;

static const int goals[TOPIC_COUNT + 1] = {
    [TOPIC_MOVE] = 3, [TOPIC_SERVE] = 1, [TOPIC_RETURN] = 3, [TOPIC_TIMING] = 2,
    [TOPIC_AIM] = 2,  [TOPIC_DROP] = 1,  [TOPIC_LOB] = 1,
};

static const Target waypoints[] = {
    {{-1.8f, 0, 3.5f}, 0.7f}, {{1.8f, 0, 3.5f}, 0.7f}, {{0, 0, COURT_SHORT_LINE + 0.4f}, 0.7f}};

static bool is_on_task(Topic topic, const Shot *shot)
{
    switch (topic) {
    case TOPIC_TIMING:
        return fabsf(shot->timing) <= CLEAN_WINDOW && shot->power >= SOME_POWER;
    case TOPIC_AIM:
        return shot->kind == SHOT_CROSS;
    case TOPIC_DROP:
        return shot->kind == SHOT_DROP;
    case TOPIC_LOB:
        return shot->kind == SHOT_LOB;
    default:
        return true;
    }
}

static void make_progress(const tern_step *step)
{
    Lesson *lesson = TERN_WRITE(step, Lesson);
    tern_broadcast(step->world, &Success_def, NULL);
    if (++lesson->done >= goals[lesson->topic]) {
        lesson->topic++;
        lesson->done = 0;
    }
}

/* Each ball is played once: the coach stops the rally when the shot has landed. */
static void follow_ball(Coach *coach, const tern_step *step)
{
    Rally *rally = TERN_WRITE(step, Rally);
    TERN_EACH_MESSAGE (step, Shot, shot)
        coach->on_task = is_on_task(TERN_READ(step, Lesson)->topic, shot);
    if (rally_stop_at_landing(rally) && coach->on_task)
        make_progress(step);
}

static void next_ball(const tern_step *step, Topic topic)
{
    Rally *rally = TERN_WRITE(step, Rally);
    rally->next = 0;
    if (topic == TOPIC_SERVE)
        rally_enter(rally, PHASE_SERVE);
    else if (topic == TOPIC_COUNT)
        rally_enter(rally, PHASE_OVER);
    else if (topic != TOPIC_MOVE)
        tern_send(step->world, step->entity, &FeedRequest_def, NULL);
}

static void coach_update(const tern_step *step, void *state)
{
    Lesson *lesson = TERN_WRITE(step, Lesson);
    Target *target = TERN_WRITE(step, Target);
    const Rally *rally = TERN_READ(step, Rally);
    tern_vec3 feet = tern_entity_position(step->world, TERN_READ(step, Cast)->players[0]);
    if (ground_distance(feet, target->centre) < target->radius)
        make_progress(step);
    follow_ball(state, step);
    if (rally->phase == PHASE_CALLED && rally->seconds > FEED_PAUSE)
        next_ball(step, lesson->topic);

    lesson->goal = goals[lesson->topic];
    *target = lesson->topic == TOPIC_MOVE ? waypoints[lesson->done] : (Target){0};
}

const tern_component_def Coach_def = {
    TERN_TYPE(Coach, "coach", TERN_FIELD(Coach, on_task)),
    .priority = PRIORITY_SCHEDULE,
    .needs = {TERN_OWNS(Lesson), TERN_OWNS(Target), TERN_WRITES(Rally), TERN_READS(Cast)},
    .listens = {&Shot_def},
    .update = coach_update,
};

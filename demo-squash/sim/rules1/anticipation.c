/* On a player: picks where to play a ball that is theirs. */
#include "sim/anticipation.h"
#include "sim/ground.h"
#include "sim/rules1/rules1.h"

/* How hard the ball is to play at a point, even for one who is there in good time. */
static float awkwardness(const Forecast *forecast, int point, float dt)
{
    tern_vec3 ball = forecast->points[point];
    float speed = forecast_speed(forecast, point, dt);
    float seconds_left = (float)(forecast->count - 1 - point) * dt;
    return 0.5f * ramp(ball.y, 0.4f, 0) + 0.5f * ramp(ball.y, 1.2f, 2.6f) +
           0.4f * ramp(COURT_HALF_WIDTH - fabsf(ball.x), 0.3f, 0) +
           0.6f * ramp(COURT_LENGTH - ball.z, 0.8f, 0) + 0.6f * ramp(speed, 7, 18) +
           0.4f * ramp(seconds_left, 0.15f, 0);
}

static float appraise(const Runner *runner, const Approach *approach)
{
    float stretch = 0.8f * ramp(approach->gap, COMFORTABLE, runner->physique->lunge_reach);
    float hurry = 0.35f * ramp(approach->gap, -0.5f, COMFORTABLE);
    float effort = 0.04f * approach->distance + 0.1f * approach->seconds;
    return awkwardness(approach->forecast, approach->point, approach->dt) + stretch + hurry +
           effort;
}

Runner runner_1(tern_world *world, tern_entity player)
{
    Runner runner = runner_of(world, player);
    runner.appraise = appraise;
    return runner;
}

static Runner self(const tern_step *step)
{
    return runner_1(step->world, step->entity);
}

static void anticipation_update(const tern_step *step, void *state)
{
    anticipate(state, step, self);
}

const tern_component_def Anticipation1_def = {
    TERN_TYPE(Anticipation, "anticipation", TERN_FIELD(Anticipation, forecast_tick),
              TERN_FIELD(Anticipation, point, .initial = {NOBODY})),
    .priority = PRIORITY_READING,
    .needs = {TERN_WRITES(Chance), TERN_READS(Forecast), TERN_READS(Rally), TERN_READS(Athlete)},
    .update = anticipation_update,
};

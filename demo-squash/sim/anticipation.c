/* On a player: reads the forecast, and picks where to play a ball that is theirs. */
#include "sim/anticipation.h"

#include "sim/ground.h"

#define COMMITTED 0.25f /* Seconds before contact, after which only a lost cause is given up. */
#define LATEST 0.1f     /* Seconds after it, for which a late swing can still connect. */
#define WORTH_CHANGING 0.3f

enum {
    RETHINK_TICKS = 5
};

/* Between the ball and the middle of the court, or on the nearer side of a ball that is there. */
static tern_vec3 stance_for(tern_vec3 ball, tern_vec3 feet)
{
    bool central = fabsf(ball.x) < COURT_HALF_WIDTH - RACKET_ROOM - PLAYER_RADIUS;
    float side = central ? side_of(feet.x - ball.x) : -side_of(ball.x);
    float behind = tern_clamp((feet.z - ball.z) / 4, -0.2f, 0.45f);
    return ground_within_walls(tern_vec3_make(ball.x + side * RACKET_ROOM, 0, ball.z + behind));
}

/* Changing one's mind spoils the timing, so it takes a clearly better opening. */
static Opening reconsider(const Runner *runner, const Forecast *forecast, int now, int point,
                          float dt)
{
    Opening held = runner_opening(runner, forecast, now, point, dt);
    float seconds = (float)(point - now) * dt;
    bool gone = seconds < -LATEST ||
                (seconds <= 0 && !runner_opening(runner, forecast, now, now, dt).reachable);
    bool settled = held.reachable && (seconds < COMMITTED || now % RETHINK_TICKS != 0);
    if (settled && !gone)
        return held;
    Opening best = runner_best_opening(runner, forecast, now, dt);
    bool better = gone || best.cost < held.cost - WORTH_CHANGING || best.reachable > held.reachable;
    return better && best.point != NOBODY ? best : held;
}

void anticipate(Anticipation *anticipation, const tern_step *step, Appraiser *appraiser)
{
    Chance *chance = TERN_WRITE(step, Chance);
    const Rally *rally = TERN_READ(step, Rally);
    const Forecast *forecast = TERN_READ(step, Forecast);
    int now = forecast_now(forecast, step);

    chance->open = false;
    if (rally->phase != PHASE_RALLY || rally->next != TERN_READ(step, Athlete)->side ||
        now >= forecast->count)
        return;

    Runner runner = appraiser(step);
    bool fresh = anticipation->forecast_tick != forecast->tick || anticipation->point == NOBODY;
    Opening opening = fresh ? runner_best_opening(&runner, forecast, now, step->dt)
                            : reconsider(&runner, forecast, now, anticipation->point, step->dt);
    *anticipation = (Anticipation){forecast->tick, opening.point};
    if (opening.point == NOBODY)
        return;

    tern_vec3 ball = forecast->points[opening.point];
    *chance = (Chance){.open = true,
                       .reachable = opening.reachable,
                       .volley = opening.point < forecast->bounce_at,
                       .ball = ball,
                       .stance = stance_for(ball, runner.position),
                       .seconds = (float)(opening.point - now) * step->dt};
}

static Runner self(const tern_step *step)
{
    Runner runner = runner_appraising(step->world, step->entity);
    runner.eager = tern_held(tern_step_controls(step), ACTION_EARLY);
    return runner;
}

static void anticipation_update(const tern_step *step, void *state)
{
    anticipate(state, step, self);
}

const tern_component_def Anticipation_def = {
    TERN_TYPE(Anticipation, "anticipation_2", TERN_FIELD(Anticipation, forecast_tick),
              TERN_FIELD(Anticipation, point, .initial = {NOBODY})),
    .priority = PRIORITY_READING,
    .needs = {TERN_WRITES(Chance), TERN_READS(Forecast), TERN_READS(Rally), TERN_READS(Athlete)},
    .listens = {&tern_controls_def},
    .update = anticipation_update,
};

/* On a bot: chooses the next shot. A few come to mind, as its style and its position suggest. It
 * forecasts each, and takes the one that leaves the opponent worst off. */
#include "sim/ground.h"
#include "sim/plan.h"
#include "sim/rules1/rules1.h"

#define DECIDE_SECONDS 0.65f /* Before contact. */
#define OPPONENT_REACTION 0.2f
#define FAVOUR 0.2f /* How much a bot overrates the shots that it likes. */
#define HOPELESS (-10.0f)

/* Attack from the front when there is time, and lift the ball when there is none. */
static Idea next_idea(const tern_step *step, float trouble)
{
    const Taste *taste = TERN_READ(step, Taste);
    tern_vec3 ball = TERN_READ(step, Chance)->ball;
    float forward = ramp(ball.z, 8, 3);
    float attack = tern_lerp(0.15f, 2, forward) * (1 - 0.7f * trouble);
    float lift = 0.5f + 3 * trouble * forward;
    float angle = ramp(fabsf(ball.x), 1, 2) * ramp(ball.z, 3, 5);
    const Idea ideas[] = {
        {STROKE_DRIVE, false, taste->drive, 1},
        {STROKE_DRIVE, true, taste->cross, 1},
        {STROKE_DROP, false, taste->drop, attack * 0.8f},
        {STROKE_DROP, true, taste->drop, attack * 0.2f},
        {STROKE_LOB, false, taste->lob, lift * 0.4f},
        {STROKE_LOB, true, taste->lob, lift * 0.6f},
        {STROKE_BOAST, true, taste->boast, angle},
        {STROKE_KILL, false, taste->kill, attack * ramp(ball.y, 0.1f, 0.4f)},
    };
    return plan_pick(ideas, TERN_COUNT(ideas), tern_world_random(step->world));
}

static Plan plan_for(const tern_step *step, Idea idea)
{
    const Skill *skill = TERN_READ(step, Skill);
    float side = side_of(TERN_READ(step, Chance)->ball.x) * (idea.across ? -1.0f : 1.0f);
    float power = skill->power * tern_random_range(tern_world_random(step->world), 0.5f, 1);
    return (Plan){true, idea.stroke, idea.stroke == STROKE_DROP ? 0 : power,
                  side * skill->ambition};
}

/* How much the opponent would struggle with a shot, from about where they will be waiting. */
static float pressure(const tern_step *step, const Forecast *shot, tern_entity opponent)
{
    Runner rival = runner_1(step->world, opponent);
    tern_vec3 waiting = TERN_GET(step->world, opponent, Chance)->stance;
    rival.position = tern_vec3_lerp(rival.position, waiting, 0.7f);
    rival.velocity = (tern_vec3){0};
    Opening reply =
        runner_best_opening(&rival, shot, (int)(OPPONENT_REACTION / step->dt), step->dt);
    tern_vec3 met = reply.point == NOBODY ? waiting : shot->points[reply.point];
    return tern_min(reply.cost, 2) -
           plan_danger(shot, TERN_READ(step, Chance)->stance, waiting, met);
}

static float promise(const tern_step *step, const Plan *plan, tern_entity opponent)
{
    /* Of the tin. A lob's is negative, for the time that it buys. */
    static const float risks[STROKE_COUNT] = {
        [STROKE_DROP] = 0.15f, [STROKE_LOB] = -0.4f, [STROKE_BOAST] = 0.1f, [STROKE_KILL] = 0.05f};
    tern_entity ball = TERN_READ(step, Cast)->ball;
    Attempt attempt = {.stroke = plan->stroke,
                       .from = TERN_READ(step, Chance)->ball,
                       .power = plan->power,
                       .aim = plan->aim,
                       .quality = 1};
    tern_vec3 velocity =
        attempt_velocity_1(&attempt, TERN_READ(step, Tuning), TERN_GET(step->world, ball, Ball));
    Forecast shot;
    forecast_flight(&shot, step, ball, attempt.from, velocity, false);
    if (!shot.good)
        return HOPELESS;
    return TERN_IS_NULL(opponent) ? 0 : pressure(step, &shot, opponent) - risks[plan->stroke];
}

static Plan choose_shot(const tern_step *step)
{
    const Chance *chance = TERN_READ(step, Chance);
    int side = TERN_READ(step, Athlete)->side;
    tern_entity opponent = TERN_READ(step, Cast)->players[other_side(side)];
    Runner self = runner_1(step->world, step->entity);
    float trouble = ramp(ground_distance(self.position, chance->stance), 1.5f, 3.5f);

    /* The straight drive is what it falls back on when every idea is a bad one. */
    Plan best = plan_for(step, (Idea){STROKE_DRIVE, false, 1, 1});
    float most = -0.5f;
    for (int i = 0; i < TERN_READ(step, Skill)->options; i++) {
        Idea idea = next_idea(step, trouble);
        Plan plan = plan_for(step, idea);
        float value =
            promise(step, &plan, opponent) + FAVOUR * tern_ln(1 + tern_max(idea.liking, 0));
        if (value > most) {
            most = value;
            best = plan;
        }
    }
    return best;
}

static Plan choose_serve(const tern_step *step)
{
    const Taste *taste = TERN_READ(step, Taste);
    const Idea serves[] = {{STROKE_DRIVE, true, taste->cross, 1},
                           {STROKE_LOB, true, taste->lob, 4}};
    return plan_for(step, plan_pick(serves, TERN_COUNT(serves), tern_world_random(step->world)));
}

static void tactics_update(const tern_step *step, void *state)
{
    (void)state;
    plan_update(step, DECIDE_SECONDS, choose_serve, choose_shot);
}

const tern_component_def Tactics1_def = PLANNER_DEF("tactics", tactics_update);

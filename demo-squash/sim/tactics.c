/* On a bot: chooses the next shot. A few come to mind, as its style and its position suggest. It
 * forecasts each as well as it expects to hit it, and weighs the opponent's trouble against the
 * risk of an error and its own way back to the T. */
#include "sim/control.h"
#include "sim/ground.h"
#include "sim/plan.h"
#include "sim/runner.h"

#define DECIDE_SECONDS 0.55f /* Before contact. */
#define OPPONENT_REACTION 0.25f
#define FAVOUR 0.15f /* How much a bot overrates the shots that it likes. */
#define WINNER 2.0f  /* What a ball out of reach is worth, and what an error costs. */
#define HOPELESS (-10.0f)

/* What a bot expects as it meets the ball. */
typedef struct Outlook {
    const tern_step *step;
    const Chance *chance;
    float quality;
    tern_entity opponent;
} Outlook;

static Outlook outlook_of(const tern_step *step)
{
    const Chance *chance = TERN_READ(step, Chance);
    const Forecast *forecast = TERN_GET(step->world, step->entity, Forecast);
    Runner self = runner_appraising(step->world, step->entity);
    self.top_speed *= TERN_READ(step, Skill)->effort;
    int now = forecast_now(forecast, step), point = now + (int)(chance->seconds / step->dt + 0.5f);
    Approach approach = runner_approach(&self, forecast, now, point, step->dt);
    Posture posture = runner_posture(&self, &approach);
    posture.timing = TERN_READ(step, Skill)->timing_error;
    posture.stamina = TERN_READ(step, Athlete)->stamina;
    return (Outlook){step, chance, quality_of(&posture, &self.craft->flaws).value,
                     TERN_READ(step, Cast)->players[other_side(TERN_READ(step, Athlete)->side)]};
}

/* Attack a loose ball, and lift a hard one. */
static Idea next_idea(const Outlook *outlook)
{
    const Taste *taste = TERN_READ(outlook->step, Taste);
    tern_vec3 ball = outlook->chance->ball;
    float trouble = ramp(outlook->quality, 0.8f, 0.35f);
    float attack = tern_lerp(0.2f, 2.5f, ramp(ball.z, 8, 3.5f)) * (1 - 0.6f * trouble);
    float lift = 0.5f + 4 * trouble;
    const Idea ideas[] = {
        {STROKE_DRIVE, false, taste->drive, 1},
        {STROKE_DRIVE, true, taste->cross, 1},
        {STROKE_DROP, false, taste->drop, attack * 0.7f},
        {STROKE_DROP, true, taste->drop, attack * 0.3f},
        {STROKE_LOB, false, taste->lob, lift * 0.5f},
        {STROKE_LOB, true, taste->lob, lift * 0.5f},
        {STROKE_BOAST, true, taste->boast, ramp(fabsf(ball.x), 1, 2) * ramp(ball.z, 2, 4)},
        {STROKE_KILL, false, taste->kill, attack * ramp(ball.y, 0.1f, 0.4f)},
    };
    return plan_pick(ideas, TERN_COUNT(ideas), tern_world_random(outlook->step->world));
}

static Plan plan_for(const Outlook *outlook, Idea idea)
{
    const Skill *skill = TERN_READ(outlook->step, Skill);
    float share = tern_random_range(tern_world_random(outlook->step->world), 0.7f, 1);
    float side = side_of(outlook->chance->ball.x) * (idea.across ? -1.0f : 1.0f);
    float aim = side * tern_lerp(AIM_DEAD_ZONE + 0.05f, 1, skill->ambition);
    return (Plan){true, idea.stroke, idea.stroke == STROKE_DROP ? 0 : share * skill->power, aim};
}

/* The chance that a shot strays into the tin or over the out line. */
static float risk(const Forecast *shot, float spread)
{
    tern_vec3 wall = shot->points[shot->front_at];
    float margin = tern_min(wall.y - COURT_TIN_TOP, COURT_FRONT_OUT - wall.y);
    float stray = spread * tern_vec3_distance(shot->points[0], wall);
    float nearness = ramp(margin, 2.4f * stray + BALL_RADIUS, 0);
    return nearness * nearness / 2;
}

/* The opponent as the bot sees them, carried on to the moment of contact. */
static Runner rival_of(const Outlook *outlook)
{
    Runner rival = runner_appraising(outlook->step->world, outlook->opponent);
    rival.position = ground_within_walls(
        tern_vec3_add_scaled(rival.position, rival.velocity, outlook->chance->seconds * 0.7f));
    rival.velocity = (tern_vec3){0};
    rival.opponent = NULL;
    return rival;
}

static float pressure(const Outlook *outlook, const Forecast *shot)
{
    float dt = outlook->step->dt;
    Runner rival = rival_of(outlook);
    Opening reply = runner_best_opening(&rival, shot, (int)(OPPONENT_REACTION / dt), dt);
    tern_vec3 feet = outlook->chance->stance;
    tern_vec3 met = reply.point == NOBODY ? rival.position : shot->points[reply.point];
    float danger = plan_danger(shot, feet, rival.position, met);
    if (!reply.reachable)
        return tern_min(WINNER, reply.cost / 2) - danger;

    /* An easy ball is punished from the front, or when the bot is not yet back on the T. */
    float way_back = ground_distance(feet, THE_T) / rival.top_speed + FOLLOW_SECONDS;
    float exposure =
        0.5f * ramp(met.z, 7, 3) + ramp(way_back - (float)reply.point * dt, -0.4f, 0.4f);
    return reply.cost - exposure * ramp(reply.cost, 1.5f, 0.3f) - danger;
}

static float promise(const Outlook *outlook, const Plan *plan)
{
    const tern_step *step = outlook->step;
    tern_entity ball = TERN_READ(step, Cast)->ball;
    Attempt attempt = {plan->stroke, false,     outlook->chance->ball,
                       plan->power,  plan->aim, outlook->quality};
    Launch launch = control_launch(attempt, &TERN_GET(step->world, step->entity, Craft)->control,
                                   TERN_READ(step, Tuning), TERN_GET(step->world, ball, Ball));
    Forecast shot;
    forecast_flight(&shot, step, ball, attempt.from, launch.velocity, false);
    if (!shot.good || shot.front_at >= shot.count)
        return HOPELESS;
    float prudence = TERN_GET(step->world, step->entity, Wits)->prudence;
    float value = TERN_IS_NULL(outlook->opponent) ? 0 : pressure(outlook, &shot);
    return value - prudence * WINNER * risk(&shot, launch.spread);
}

static Plan choose_shot(const tern_step *step)
{
    Outlook outlook = outlook_of(step);
    /* The straight drive is what it falls back on when every idea is a bad one. */
    Plan best = plan_for(&outlook, (Idea){STROKE_DRIVE, false});
    float most = -1.5f;
    for (int left = TERN_READ(step, Skill)->options; left > 0; left--) {
        Idea idea = next_idea(&outlook);
        Plan plan = plan_for(&outlook, idea);
        float value = promise(&outlook, &plan) + FAVOUR * tern_ln(1 + tern_max(idea.liking, 0));
        if (value > most) {
            most = value;
            best = plan;
        }
    }
    return best;
}

/* Mostly wide, to meet the side wall, and now and then at the body. Its box is not yet settled, so
 * the aim here is for the right one, and the hands turn it round in the left. */
static Plan choose_serve(const tern_step *step)
{
    const Taste *taste = TERN_READ(step, Taste);
    const Skill *skill = TERN_READ(step, Skill);
    const Idea serves[] = {{STROKE_DRIVE, true, taste->cross, 1},
                           {STROKE_DRIVE, false, taste->kill, 1},
                           {STROKE_LOB, true, taste->lob, 3}};
    Idea idea = plan_pick(serves, TERN_COUNT(serves), tern_world_random(step->world));
    return (Plan){true, idea.stroke, skill->power,
                  idea.across ? -skill->ambition : skill->ambition};
}

static void tactics_update(const tern_step *step, void *state)
{
    (void)state;
    plan_update(step, DECIDE_SECONDS, choose_serve, choose_shot);
}

const tern_component_def Tactics_def = PLANNER_DEF("tactics_2", tactics_update);

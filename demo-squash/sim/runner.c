#include "sim/runner.h"

#include "sim/ground.h"

#include <tern/matrix.h>

#define TIRED_SPEED 0.78f /* Of top speed, with no stamina left. */
#define OUT_OF_REACH 3.0f /* A cost above that of any ball that can be reached. */
#define ARRIVED 0.06f     /* Metres from a goal. */
#define BERTH (2 * PLAYER_RADIUS + 0.15f)

/* How far a runner gets in a direction, speeding up from their present velocity. */
static float range(const Runner *runner, tern_vec3 direction, float seconds)
{
    float speed = tern_min(tern_vec3_dot(runner->velocity, direction), runner->top_speed);
    float acceleration = runner->physique->acceleration;
    float speeding_up = tern_min((runner->top_speed - speed) / acceleration, seconds);
    return (speed + acceleration * speeding_up / 2) * speeding_up +
           runner->top_speed * (seconds - speeding_up);
}

/* How much the opponent is in the swing or in the line of fire. Given time, they will have moved.
 */
static float crowding(const Runner *runner, tern_vec3 ball, float seconds)
{
    if (!runner->opponent)
        return 0;
    float from_line = ground_distance_to_way(*runner->opponent, ball, tern_vec3_make(ball.x, 0, 0));
    return 0.9f * ramp(from_line, 1.1f, 0.5f) * ramp(seconds, 0.9f, 0.4f);
}

Approach runner_approach(const Runner *runner, const Forecast *forecast, int now, int point,
                         float dt)
{
    tern_vec3 way = ground_between(runner->position, forecast->points[point]);
    float distance = tern_vec3_length(way), seconds = (float)(point - now) * dt;
    float covered = range(runner, tern_vec3_normalize(way), tern_max(seconds, 0));
    return (Approach){forecast, point, dt, seconds, distance, distance - covered};
}

Opening runner_opening(const Runner *runner, const Forecast *forecast, int now, int point, float dt)
{
    Approach approach = runner_approach(runner, forecast, now, point, dt);
    float reach = runner->physique->lunge_reach;
    if (approach.gap > reach)
        return (Opening){point, OUT_OF_REACH + approach.gap - reach, false};
    float cost = runner->appraise(runner, &approach) +
                 crowding(runner, forecast->points[point], approach.seconds);
    return (Opening){point, cost, true};
}

Posture runner_posture(const Runner *runner, const Approach *approach)
{
    tern_vec3 ball = approach->forecast->points[approach->point];
    tern_vec3 back = tern_vec3_normalize(ground_between(ball, runner->position));
    float top_speed = runner->physique->top_speed;
    return (Posture){.feet = tern_vec3_add_scaled(ball, back, tern_max(approach->gap, RACKET_ROOM)),
                     .ball = ball,
                     .ball_speed =
                         forecast_speed(approach->forecast, approach->point, approach->dt),
                     .running_speed = top_speed * ramp(approach->gap, 0, COMFORTABLE) *
                                      ramp(approach->distance, COMFORTABLE, 3 * COMFORTABLE),
                     .top_speed = top_speed,
                     .stamina = 1};
}

/* What the shot would lose in quality, and then a liking for a ball that is near and soon. */
static float appraise(const Runner *runner, const Approach *approach)
{
    const Preference *preference = &runner->craft->preference;
    Posture posture = runner_posture(runner, approach);
    float seconds_left = (float)(approach->forecast->count - 1 - approach->point) * approach->dt;
    bool volley = approach->point < approach->forecast->bounce_at;
    float cost = 1.5f * (1 - quality_of(&posture, &runner->craft->flaws).value) +
                 0.2f * ramp(approach->gap, -0.5f, COMFORTABLE) + 0.04f * approach->distance +
                 0.3f * ramp(seconds_left, 0.15f, 0);
    if (runner->eager)
        return cost + preference->eager_haste * approach->seconds -
               (volley ? preference->volley : 0);
    return cost + preference->haste * approach->seconds + (volley ? preference->volley : 0);
}

Runner runner_of(tern_world *world, tern_entity player)
{
    const Physique *physique = &TERN_GET(world, player, Tuning)->player;
    const Athlete *athlete = TERN_GET(world, player, Athlete);
    float freshness = tern_lerp(TIRED_SPEED, 1, ramp(athlete->stamina, 0, 0.6f));
    tern_entity opponent = TERN_GET(world, player, Cast)->players[other_side(athlete->side)];
    return (Runner){physique, TERN_GET(world, player, tern_matrix)->position, athlete->velocity,
                    physique->top_speed * freshness,
                    TERN_IS_NULL(opponent) ? NULL
                                           : &TERN_GET(world, opponent, tern_matrix)->position};
}

Runner runner_appraising(tern_world *world, tern_entity player)
{
    Runner runner = runner_of(world, player);
    runner.appraise = appraise;
    runner.craft = TERN_GET(world, player, Craft);
    return runner;
}

Opening runner_best_opening(const Runner *runner, const Forecast *forecast, int now, float dt)
{
    Opening best = {NOBODY, 2 * OUT_OF_REACH, false};
    int first = now < forecast->front_at ? forecast->front_at : now + 1;
    for (int point = forecast->count - 1; point >= first; point -= 2) {
        if (forecast->points[point].y > runner->physique->overhead_reach)
            continue;
        Opening opening = runner_opening(runner, forecast, now, point, dt);
        if (best.point == NOBODY || opening.cost < best.cost)
            best = opening;
    }
    return best;
}

/* A point beside the obstacle, on the side that is nearer and has room. */
static tern_vec3 detour(tern_vec3 from, tern_vec3 goal, tern_vec3 obstacle)
{
    tern_vec3 ahead = tern_vec3_normalize(ground_between(from, obstacle));
    tern_vec3 aside = tern_vec3_make(-ahead.z, 0, ahead.x);
    float berth = BERTH * side_of(tern_vec3_dot(ground_between(from, goal), aside));
    tern_vec3 beside = tern_vec3_add_scaled(obstacle, aside, berth);
    bool room = ground_distance(beside, ground_within_walls(beside)) < ARRIVED;
    return room ? beside : tern_vec3_add_scaled(obstacle, aside, -berth);
}

static bool in_the_way(tern_vec3 obstacle, tern_vec3 from, tern_vec3 goal)
{
    bool ahead = tern_vec3_dot(ground_between(from, obstacle), ground_between(from, goal)) > 0;
    return ahead && ground_distance(from, obstacle) < ground_distance(from, goal) &&
           ground_distance_to_way(obstacle, from, goal) < BERTH;
}

tern_vec3 runner_steer(const Runner *runner, tern_vec3 goal, float pace)
{
    float distance = ground_distance(runner->position, goal);
    if (distance < ARRIVED)
        return (tern_vec3){0};
    if (runner->opponent && in_the_way(*runner->opponent, runner->position, goal))
        goal = detour(runner->position, goal, *runner->opponent);
    float stoppable = tern_sqrt(1.5f * runner->physique->acceleration * (distance - ARRIVED));
    return tern_vec3_scale(tern_vec3_normalize(ground_between(runner->position, goal)),
                           tern_min(stoppable / runner->top_speed, pace));
}

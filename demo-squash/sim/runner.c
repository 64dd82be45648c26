#include "sim/runner.h"

#include "sim/ground.h"

#include <tern/matrix.h>

#define TIRED_SPEED 0.78f /* Of top speed, with no stamina left. */
#define COMFORTABLE 1.0f  /* Metres from the ball. */
#define OUT_OF_REACH 3.0f /* A cost above that of any ball that can be reached. */
#define ARRIVED 0.06f     /* Metres from a goal. */
#define BERTH (2 * PLAYER_RADIUS + 0.15f)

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

/* How far a runner gets in a direction, speeding up from their present velocity. */
static float range(const Runner *runner, tern_vec3 direction, float seconds)
{
    float speed = tern_min(tern_vec3_dot(runner->velocity, direction), runner->top_speed);
    float acceleration = runner->physique->acceleration;
    float speeding_up = tern_min((runner->top_speed - speed) / acceleration, seconds);
    return (speed + acceleration * speeding_up / 2) * speeding_up +
           runner->top_speed * (seconds - speeding_up);
}

/* How hard the ball is to play at a point, even for one who is there in good time. */
static float awkwardness(const Forecast *forecast, int point, float dt)
{
    tern_vec3 ball = forecast->points[point];
    float speed = point > 0 ? tern_vec3_distance(ball, forecast->points[point - 1]) / dt : 0;
    float seconds_left = (float)(forecast->count - 1 - point) * dt;
    return 0.5f * ramp(ball.y, 0.4f, 0) + 0.5f * ramp(ball.y, 1.2f, 2.6f) +
           0.4f * ramp(COURT_HALF_WIDTH - fabsf(ball.x), 0.3f, 0) +
           0.6f * ramp(COURT_LENGTH - ball.z, 0.8f, 0) + 0.6f * ramp(speed, 7, 18) +
           0.4f * ramp(seconds_left, 0.15f, 0);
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

Opening runner_opening(const Runner *runner, const Forecast *forecast, int now, int point, float dt)
{
    const Physique *physique = runner->physique;
    tern_vec3 way = ground_between(runner->position, forecast->points[point]);
    float distance = tern_vec3_length(way), seconds = (float)(point - now) * dt;
    float covered = range(runner, tern_vec3_normalize(way), tern_max(seconds, 0));
    float gap = distance - covered;
    if (gap > physique->lunge_reach)
        return (Opening){point, OUT_OF_REACH + gap - physique->lunge_reach, false};

    float stretch = 0.8f * ramp(gap, COMFORTABLE, physique->lunge_reach);
    float hurry = 0.35f * ramp(gap, -0.5f, COMFORTABLE);
    float effort = 0.04f * distance + 0.1f * seconds;
    float cost = awkwardness(forecast, point, dt) + stretch + hurry + effort +
                 crowding(runner, forecast->points[point], seconds);
    return (Opening){point, cost, true};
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

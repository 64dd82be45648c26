/* On a player: picks where to wait after a shot. That is their Home, unless it is in the way of
 * the ball, of the opponent, or of the opponent's shot. */
#include "sim/clearing.h"

#include "sim/forecast.h"
#include "sim/obstruction.h"

#include <tern/matrix.h>

#define GANGWAY 1.0f /* Metres either side of the opponent's run to the ball. */

enum {
    RETHINK_TICKS = 8
};

static const tern_vec2 around_home[] = {{0, 0},        {-0.7f, 0},    {0.7f, 0},     {0, 0.9f},
                                        {-0.8f, 0.9f}, {0.8f, 0.9f},  {-1.4f, 0.3f}, {1.4f, 0.3f},
                                        {0, -0.8f},    {-1.4f, 1.3f}, {1.4f, 1.3f}};

/* One who has played from the front goes back in an arc, so as not to meet the opponent head on. */
static tern_vec3 by_way_of(tern_vec3 spot, tern_vec3 feet, tern_vec3 opponent, tern_vec3 their_goal)
{
    tern_vec3 run = tern_vec3_normalize(ground_between(opponent, their_goal));
    float ahead = tern_vec3_dot(ground_between(opponent, feet), run);
    if (ahead < 0 || ground_distance_to_way(feet, opponent, their_goal) > GANGWAY)
        return spot;
    tern_vec3 aside = tern_vec3_make(-run.z, 0, run.x);
    float offset = tern_vec3_dot(ground_between(opponent, feet), aside);
    float to_middle = -side_of(their_goal.x) * aside.x;
    tern_vec3 clear =
        tern_vec3_add_scaled(feet, aside, side_of(offset + to_middle / 3) * GANGWAY - offset);
    return ground_within_walls(
        tern_vec3_add_scaled(clear, tern_vec3_normalize(ground_between(feet, spot)), GANGWAY / 2));
}

static tern_vec3 best_spot(const tern_step *step, tern_entity opponent, tern_vec3 home)
{
    const Forecast *forecast = TERN_READ(step, Forecast);
    const Chance *theirs = TERN_GET(step->world, opponent, Chance);
    tern_vec3 their_feet = tern_entity_position(step->world, opponent);
    tern_vec3 feet = TERN_READ(step, tern_matrix)->position;
    int now = forecast_now(forecast, step), met = now + (int)(theirs->seconds / step->dt) + 2;
    int first = now > forecast->front_at ? now : forecast->front_at;

    tern_vec3 best = home;
    float least = INFINITY;
    for (size_t i = 0; theirs->open && i < TERN_COUNT(around_home); i++) {
        tern_vec3 spot = tern_vec3_add(home, tern_vec3_make(around_home[i].x, 0, around_home[i].y));
        float cost = 0.6f * ground_distance(spot, home) + 0.25f * ground_distance(spot, feet) +
                     hindrance(spot, their_feet, theirs);
        if (cost < least)
            cost += 4 * ramp(forecast_nearest(forecast, first, met, spot), 0.7f, 0.3f);
        if (cost < least) {
            least = cost;
            best = spot;
        }
    }
    return theirs->open ? by_way_of(best, feet, their_feet, theirs->stance) : best;
}

void clearing_choose(const tern_step *step, tern_vec3 home)
{
    const Rally *rally = TERN_READ(step, Rally);
    int side = TERN_READ(step, Athlete)->side;
    bool due = forecast_now(TERN_READ(step, Forecast), step) % RETHINK_TICKS == 1;
    if (due && rally->phase == PHASE_RALLY && rally->next != side)
        TERN_WRITE(step, Chance)->stance =
            best_spot(step, TERN_READ(step, Cast)->players[other_side(side)], home);
}

static void clearing_update(const tern_step *step, void *state)
{
    (void)state;
    clearing_choose(step, tern_vec3_add(THE_T, TERN_READ(step, Home)->from_the_t));
}

const tern_data_def Home_def = {TERN_TYPE(Home, "home", TERN_FIELD(Home, from_the_t))};

const tern_component_def Clearing_def = {
    TERN_TAG("clearing_2"),
    .priority = PRIORITY_READING + 1,
    .needs = {TERN_WRITES(Chance), TERN_READS(Forecast), TERN_READS(Rally), TERN_READS(Athlete),
              TERN_READS(tern_matrix), TERN_READS(Cast), TERN_READS(Home)},
    .update = clearing_update,
};

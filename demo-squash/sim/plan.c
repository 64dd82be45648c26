#include "sim/plan.h"

#include "sim/ground.h"

const tern_data_def Plan_def = {
    TERN_TYPE(Plan, "plan", TERN_FIELD(Plan, made), TERN_FIELD(Plan, stroke),
              TERN_FIELD(Plan, power), TERN_FIELD(Plan, aim)),
};

Idea plan_pick(const Idea *ideas, size_t count, tern_random *random)
{
    float total = 0;
    for (size_t i = 0; i < count; i++)
        total += ideas[i].liking * ideas[i].fit;
    float mark = tern_random_range(random, 0, total);
    for (size_t i = 0; i < count; i++) {
        mark -= ideas[i].liking * ideas[i].fit;
        if (mark < 0)
            return ideas[i];
    }
    return ideas[0];
}

float plan_danger(const Forecast *shot, tern_vec3 feet, tern_vec3 opponent, tern_vec3 reply)
{
    float hits_them = ramp(forecast_nearest(shot, 0, shot->front_at, opponent), 0.7f, 0.4f);
    float comes_back = ramp(forecast_nearest(shot, shot->front_at, shot->count, feet), 0.6f, 0.3f);
    float blocks_them = ramp(ground_distance_to_way(feet, opponent, reply), 0.8f, 0.3f);
    return 4 * hits_them + 0.5f * comes_back + 0.6f * blocks_them;
}

void plan_update(const tern_step *step, float seconds, Chooser *choose_serve, Chooser *choose_shot)
{
    Plan *plan = TERN_WRITE(step, Plan);
    const Chance *chance = TERN_READ(step, Chance);
    const Rally *rally = TERN_READ(step, Rally);
    bool serving = rally->phase == PHASE_SERVE && rally->next == TERN_READ(step, Athlete)->side;
    if (tern_step_received(step, &Shot_def) || !(serving || chance->open))
        plan->made = false;
    else if (!plan->made && serving)
        *plan = choose_serve(step);
    else if (!plan->made && chance->seconds < seconds)
        *plan = choose_shot(step);
}

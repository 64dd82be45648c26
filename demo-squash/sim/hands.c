#include "sim/hands.h"

#include "sim/ground.h"

#include <tern/matrix.h>

#define SERVE_PAUSE 0.6f /* Seconds. */
#define LATE_SHARE 0.6f
#define RECOVERING 0.85f /* Of its effort, on the way back to the T. */

void hands_notice(Hands *hands, const tern_step *step, float slowness)
{
    const Skill *skill = TERN_READ(step, Skill);
    tern_random *random = tern_world_random(step->world);
    hands->unaware = slowness * skill->reaction + skill->hesitation * tern_random_normal(random);
    hands->timing = skill->timing_error * tern_random_normal(random);
    if (hands->timing > 0) /* Early is the safer way to be wrong, and it knows that. */
        hands->timing *= LATE_SHARE;
    hands->swung = false;
}

void hands_move(Hands *hands, const tern_step *step, const Runner *runner, tern_vec3 stance)
{
    const Chance *chance = TERN_READ(step, Chance);
    Phase phase = TERN_READ(step, Rally)->phase;
    if (!chance->open || hands->unaware <= 0)
        hands->goal = stance;
    float effort = TERN_READ(step, Skill)->effort * (chance->open ? 1 : RECOVERING);
    bool in_play = phase == PHASE_SERVE || phase == PHASE_RALLY;
    tern_vec3 run = runner_steer(runner, hands->goal, in_play ? effort : 0);
    tern_controls_set_axis(&hands->controls, AXIS_MOVE_X, run.x);
    tern_controls_set_axis(&hands->controls, AXIS_MOVE_Y, -run.z);
}

static bool holds_to_serve(const Hands *hands, const tern_step *step, const Plan *plan)
{
    const Swing *swing = TERN_READ(step, Swing);
    if (swing->phase != SWING_READY)
        return swing->phase == SWING_BACK && swing->power < plan->power;
    return TERN_READ(step, Rally)->seconds > SERVE_PAUSE &&
           ground_distance(TERN_READ(step, tern_matrix)->position, hands->goal) < PLAYER_RADIUS;
}

static bool holds_to_return(Hands *hands, const tern_step *step, const Plan *plan)
{
    float charge = plan->power * TERN_READ(step, Tuning)->player.charge_seconds;
    float until_release = TERN_READ(step, Chance)->seconds - SWING_SECONDS + hands->timing;
    if (hands->swung)
        return TERN_READ(step, Swing)->phase == SWING_BACK && until_release > 0;
    hands->swung = hands->unaware <= 0 && until_release <= charge + step->dt;
    return hands->swung;
}

void hands_swing(Hands *hands, const tern_step *step)
{
    const Plan *plan = TERN_READ(step, Plan);
    bool serving = TERN_READ(step, Rally)->phase == PHASE_SERVE;
    bool holds = plan->made &&
                 (serving ? holds_to_serve(hands, step, plan) : holds_to_return(hands, step, plan));
    for (Stroke stroke = 0; stroke < STROKE_COUNT; stroke++)
        tern_controls_hold(&hands->controls, ACTION_DRIVE + (int)stroke,
                           holds && stroke == plan->stroke);
    tern_controls_set_axis(&hands->controls, AXIS_AIM, plan->aim);
}

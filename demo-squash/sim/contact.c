#include "sim/contact.h"

#include <tern/matrix.h>

static ShotKind kind_of(const Attempt *attempt, bool volley)
{
    static const ShotKind kinds[STROKE_COUNT] = {SHOT_DRIVE, SHOT_DROP, SHOT_LOB, SHOT_BOAST,
                                                 SHOT_KILL};
    if (attempt->serve)
        return SHOT_SERVE;
    if (attempt->stroke != STROKE_DRIVE)
        return kinds[attempt->stroke];
    if (volley)
        return SHOT_VOLLEY;
    return attempt_crosses(attempt) ? SHOT_CROSS : SHOT_DRIVE;
}

static tern_vec3 stray(tern_vec3 velocity, float angle, tern_random *random)
{
    float error = angle * tern_vec3_length(velocity);
    velocity.x += error * tern_random_normal(random);
    velocity.y += error * tern_random_normal(random);
    velocity.z += error * tern_random_normal(random);
    return velocity;
}

Posture contact_posture(const tern_step *step, const Strike *strike, const AimHelp *help)
{
    const Athlete *athlete = TERN_READ(step, Athlete);
    return (Posture){.timing = TERN_READ(step, Swing)->timing,
                     .feet = TERN_READ(step, tern_matrix)->position,
                     .ball = strike->ball,
                     .ball_speed = strike->ball_speed,
                     .running_speed = tern_vec3_length(athlete->velocity),
                     .top_speed = TERN_READ(step, Tuning)->player.top_speed,
                     .stamina = athlete->stamina,
                     .forgiveness = help->forgiveness};
}

Attempt contact_attempt(const tern_step *step, const Strike *strike, Quality quality)
{
    const Swing *swing = TERN_READ(step, Swing);
    return (Attempt){.stroke = swing->stroke,
                     .serve = TERN_READ(step, Rally)->phase == PHASE_SERVE,
                     .from = strike->ball,
                     .power = swing->power,
                     .aim = swing->aim,
                     .quality = quality.value};
}

void contact_shoot(const tern_step *step, const Attempt *attempt, Verdict verdict,
                   tern_vec3 velocity, float spread)
{
    const Swing *swing = TERN_READ(step, Swing);
    bool volley = !attempt->serve && TERN_READ(step, Rally)->bounces == 0;
    TERN_BROADCAST(step->world, Shot, .side = TERN_READ(step, Athlete)->side,
                   .kind = kind_of(attempt, volley), .verdict = verdict, .volley = volley,
                   .backhand = swing->backhand, .quality = attempt->quality, .power = swing->power,
                   .timing = swing->timing, .from = attempt->from,
                   .velocity = stray(velocity, spread, tern_world_random(step->world)),
                   .feet = TERN_READ(step, tern_matrix)->position);
}

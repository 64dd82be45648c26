#include "sim/control.h"

#include "sim/ground.h"

static bool goes_short(const Attempt *attempt)
{
    return !attempt->serve && (attempt->stroke == STROKE_DROP || attempt->stroke == STROKE_KILL ||
                               attempt->stroke == STROKE_BOAST);
}

/* Towards the receiver's wall it meets that wall, and away from it goes at their body. */
static float serve_width(const Attempt *attempt, const Control *control, const Tuning *tuning)
{
    const Recipe *recipe = attempt_recipe(attempt, tuning);
    float outwards = -attempt->aim * side_of(attempt->from.x);
    float wide = recipe == &tuning->lob_serve ? control->wide_lob_serve : control->wide_serve;
    return tern_lerp(recipe->width, outwards > 0 ? wide : control->body_serve, fabsf(outwards));
}

/* A tight line must be asked for, and only a good hit finds it. */
static float rally_width(const Attempt *attempt, const Control *control, const Recipe *recipe)
{
    float asked = attempt->stroke == STROKE_BOAST ? 1 : ramp(fabsf(attempt->aim), AIM_DEAD_ZONE, 1);
    return recipe->width * tern_lerp(control->safe_line, 1, asked) *
           tern_lerp(control->loosest, 1, attempt->quality);
}

Launch control_launch(Attempt attempt, const Control *control, const Tuning *tuning,
                      const Ball *ball)
{
    const Recipe *recipe = attempt_recipe(&attempt, tuning);
    float side = side_of(attempt.from.x) * (attempt_crosses(&attempt) ? -1.0f : 1.0f);
    float flaw = 1 - attempt.quality;
    Placement placement = {
        side * (attempt.serve ? serve_width(&attempt, control, tuning)
                              : rally_width(&attempt, control, recipe)),
        tern_lerp(recipe->shortest, recipe->deepest, attempt.power),
        tern_lerp(recipe->slowest, recipe->fastest, attempt.power) *
            tern_lerp(1, control->slowest, flaw),
    };
    float spread =
        recipe->spread * (1 + (control->wildness + control->mishit * flaw * flaw) * flaw);

    /* A poor shot is drawn to the middle of the court: a deep one falls short, and a short one
     * sits up. */
    attempt.caution += control->lift * flaw;
    if (goes_short(&attempt)) {
        placement.depth /= tern_lerp(1, control->slowest, flaw);
        spread *= 1 + flaw_at(control->going_short, attempt.from.z);
    } else {
        placement.depth *= tern_lerp(1, control->shortest, flaw);
    }
    return (Launch){attempt_velocity(&attempt, placement, tuning, ball), spread};
}

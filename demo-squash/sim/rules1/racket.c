/* On a player: turns the moment of contact into a shot. */
#include "sim/contact.h"
#include "sim/ground.h"
#include "sim/rules1/rules1.h"

#include <tern/matrix.h>

#define LIFT 0.5f /* Metres higher that a player in the worst trouble aims. */

/* With no direction held, a shot goes straight and tight. A stick held part way goes looser. */
static float target_x(const Attempt *attempt, const Recipe *recipe)
{
    float side = side_of(attempt->from.x) * (attempt_crosses(attempt) ? -1.0f : 1.0f);
    float held = fabsf(attempt->aim);
    float tightness = held > AIM_DEAD_ZONE ? tern_lerp(0.4f, 1, held) : 1;
    if (attempt->stroke == STROKE_DRIVE) /* A tap is a push, which sits up off the wall. */
        tightness *= tern_lerp(0.75f, 1, ramp(attempt->power, 0, 0.5f));
    return side * recipe->width * tightness * tern_lerp(0.6f, 1, attempt->quality);
}

tern_vec3 attempt_velocity_1(const Attempt *attempt, const Tuning *tuning, const Ball *ball)
{
    const Recipe *recipe = attempt_recipe(attempt, tuning);
    float depth = tern_lerp(recipe->shortest, recipe->deepest, attempt->power);
    float speed = tern_lerp(recipe->slowest, recipe->fastest, attempt->power);
    Placement placement = {target_x(attempt, recipe), depth * tern_lerp(0.6f, 1, attempt->quality),
                           speed * tern_lerp(0.65f, 1, attempt->quality)};
    return attempt_velocity(attempt, placement, tuning, ball);
}

static Flaws flaws_of(const Physique *physique)
{
    return (Flaws){
        .timing = {0, CLEAN_WINDOW, 0.08f},
        .mistiming = {CLEAN_WINDOW, 0.25f, 0.6f},
        .wide = {physique->reach - 0.15f, physique->lunge_reach, 0.55f},
        .high = {1.7f, physique->overhead_reach, 0.35f},
        .low = {0.15f, 0, 0.2f},
        .behind = {0, 1, 0},
        .body = {0.55f, 0.15f, 0.45f},
        .side_wall = {0.18f, 0, 0.35f},
        .back_wall = {0.5f, 0, 0.45f},
        .pace = {10, 20, 0.35f},
        .running = {0.55f, 1, 0.2f},
        .tired = {0.5f, 0, 0.35f},
    };
}

/* How many times further than a perfect shot one of this quality strays. */
static float wildness(float quality)
{
    float flaw = 1 - quality;
    return 1 + 2.5f * flaw + 10 * flaw * flaw;
}

static void play(const tern_step *step, const Strike *strike)
{
    const Tuning *tuning = TERN_READ(step, Tuning);
    const AimHelp *help = aim_help_1(TERN_READ(step, Setup), TERN_READ(step, Athlete)->side);
    const Ball *ball = TERN_GET(step->world, TERN_READ(step, Cast)->ball, Ball);
    Posture posture = contact_posture(step, strike, help);
    Flaws flaws = flaws_of(&tuning->player);
    Quality quality = quality_of(&posture, &flaws);
    Attempt attempt = contact_attempt(step, strike, quality);
    attempt.caution = help->caution + LIFT * (1 - quality.value);
    float spread = attempt_recipe(&attempt, tuning)->spread * wildness(quality.value) *
                   (1 - help->forgiveness);
    contact_shoot(step, &attempt, quality.verdict, attempt_velocity_1(&attempt, tuning, ball),
                  spread);
}

static void racket_update(const tern_step *step, void *state)
{
    (void)state;
    TERN_EACH_MESSAGE (step, Strike, strike)
        play(step, strike);
}

const tern_component_def Racket1_def = {
    TERN_TAG("racket"),
    .priority = PRIORITY_BODY,
    .needs = {TERN_READS(Swing), TERN_READS(Athlete), TERN_READS(tern_matrix), TERN_READS(Rally),
              TERN_READS(Tuning), TERN_READS(Setup), TERN_READS(Cast)},
    .listens = {&Strike_def},
    .update = racket_update,
};

/* On a player: turns the moment of contact into a shot, as good as the player's posture was. */
#include "sim/contact.h"
#include "sim/control.h"

#include <tern/matrix.h>

static void racket_update(const tern_step *step, void *state)
{
    (void)state;
    TERN_EACH_MESSAGE (step, Strike, strike) {
        const Craft *craft = TERN_READ(step, Craft);
        const AimHelp *help = aim_help(step->world, step->entity);
        Posture posture = contact_posture(step, strike, help);
        Quality quality = quality_of(&posture, &craft->flaws);
        Attempt attempt = contact_attempt(step, strike, quality);
        attempt.caution = help->caution;
        Launch launch = control_launch(attempt, &craft->control, TERN_READ(step, Tuning),
                                       TERN_GET(step->world, TERN_READ(step, Cast)->ball, Ball));
        contact_shoot(step, &attempt, quality.verdict, launch.velocity, launch.spread);
    }
}

const tern_component_def Racket_def = {
    TERN_TAG("racket_2"),
    .priority = PRIORITY_BODY,
    .needs = {TERN_READS(Craft), TERN_READS(Swing), TERN_READS(Athlete), TERN_READS(tern_matrix),
              TERN_READS(Rally), TERN_READS(Tuning), TERN_READS(Cast)},
    .listens = {&Strike_def},
    .update = racket_update,
};

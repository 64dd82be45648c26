/* On a player: the arm, the feet and where to wait, with the fixed assists of rules 1. */
#include "sim/arm.h"
#include "sim/clearing.h"
#include "sim/footwork.h"
#include "sim/ground.h"
#include "sim/rules1/rules1.h"

#include <tern/matrix.h>

static void arm_update(const tern_step *step, void *state)
{
    (void)state;
    const Setup *setup = TERN_READ(step, Setup);
    int side = TERN_READ(step, Athlete)->side;
    arm_swing(step, aim_help_1(setup, side), move_help_1(setup, side), 0);
}

const tern_component_def Arm1_def = {
    TERN_TAG("arm"),
    .priority = PRIORITY_SWING,
    .needs = {TERN_OWNS(Swing), TERN_READS(Chance), TERN_READS(Athlete), TERN_READS(tern_matrix),
              TERN_READS(Rally), TERN_READS(Tuning), TERN_READS(Setup), TERN_READS(Cast)},
    .listens = {&tern_controls_def},
    .update = arm_update,
};

static void footwork_update(const tern_step *step, void *state)
{
    (void)state;
    footwork_run(step, move_help_1(TERN_READ(step, Setup), TERN_READ(step, Athlete)->side));
}

const tern_component_def Footwork1_def = {
    TERN_TAG("footwork"),
    .priority = PRIORITY_FOOTWORK,
    .needs = {TERN_OWNS(Intent), TERN_READS(Chance), TERN_READS(Swing), TERN_READS(Athlete),
              TERN_READS(Rally), TERN_READS(Forecast), TERN_READS(Setup), TERN_READS(tern_matrix)},
    .listens = {&tern_controls_def},
    .update = footwork_update,
};

static void clearing_update(const tern_step *step, void *state)
{
    (void)state;
    clearing_choose(step, THE_T);
}

const tern_component_def Clearing1_def = {
    TERN_TAG("clearing"),
    .priority = PRIORITY_READING + 1,
    .needs = {TERN_WRITES(Chance), TERN_READS(Forecast), TERN_READS(Rally), TERN_READS(Athlete),
              TERN_READS(tern_matrix), TERN_READS(Cast)},
    .update = clearing_update,
};

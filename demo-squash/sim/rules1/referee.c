/* On the referee: the one drill of rules 1, and statistics in which it has errors. */
#include "sim/drill.h"
#include "sim/rules1/rules1.h"
#include "sim/statistician.h"

static const Course course = {.targets = {
                                  {{2.2f, 0, 6.3f}, 1},
                                  {{-2.2f, 0, 6.3f}, 1},
                                  {{2.3f, 0, 1.3f}, 0.9f},
                                  {{-2.3f, 0, 1.3f}, 0.9f},
                                  {{2.2f, 0, 8.2f}, 1},
                                  {{-2.2f, 0, 8.2f}, 1},
                              }};

static void drill_startup(const tern_step *step, void *state)
{
    (void)state;
    *TERN_WRITE(step, Target) = course.targets[0];
}

static void drill_update(const tern_step *step, void *state)
{
    drill_run(state, step, &course);
}

const tern_component_def Drill1_def = {
    TERN_TYPE(Drill, "drill", TERN_FIELD(Drill, target), TERN_FIELD(Drill, awaiting_bounce)),
    .priority = PRIORITY_SCHEDULE,
    .needs = {TERN_OWNS(Practice), TERN_OWNS(Target), TERN_WRITES(Rally)},
    .listens = {&Shot_def, &Bounce_def, &Ruling_def},
    .startup = drill_startup,
    .update = drill_update,
};

const tern_component_def Statistician1_def = {
    TERN_TYPE(Statistician, "statistician", STATISTICIAN_FIELDS),
    .priority = PRIORITY_RECORDS,
    .needs = {TERN_OWNS(Statistics), TERN_READS(Rally), TERN_READS(Cast)},
    .listens = {&Shot_def, &Bounce_def, &Ruling_def},
    .update = statistician_note,
};

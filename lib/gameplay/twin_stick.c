#include <tern/input.h>
#include <tern/intent.h>

enum {
    MOVE_STICK = 0,
    AIM_STICK = 2,
    AXES_USED = 4
};

static tern_vec3 stick(const tern_controls *controls, int x_axis)
{
    return tern_vec3_make(tern_axis(controls, x_axis), 0, -tern_axis(controls, x_axis + 1));
}

static void update(const tern_step *step, void *state)
{
    const tern_twin_stick *sticks = state;
    const tern_controls *controls = tern_step_controls(step);
    tern_intent *intent = TERN_WRITE(step, tern_intent);
    intent->move = stick(controls, sticks->first_axis + MOVE_STICK);
    intent->aim = stick(controls, sticks->first_axis + AIM_STICK);
    /* A tap that began and ended between two ticks was pressed, but is not held. */
    intent->fire = tern_held(controls, sticks->fire_action) ||
                   tern_pressed(controls, sticks->fire_action) ||
                   (sticks->fire_when_aiming && tern_vec3_length(intent->aim) > 0);
}

static const char *check(const void *value)
{
    const tern_twin_stick *sticks = value;
    if (sticks->first_axis < 0 || sticks->first_axis > TERN_MAX_AXES - AXES_USED)
        return "first_axis must leave room for four axes below TERN_MAX_AXES";
    if (sticks->fire_action < 0 || sticks->fire_action >= TERN_MAX_ACTIONS)
        return "fire_action must be from 0 to below TERN_MAX_ACTIONS";
    return NULL;
}

const tern_component_def tern_twin_stick_def = {
    TERN_TYPE(tern_twin_stick, "twin_stick", TERN_FIELD(tern_twin_stick, first_axis),
              TERN_FIELD(tern_twin_stick, fire_action),
              TERN_FIELD(tern_twin_stick, fire_when_aiming)),
    .type.hooks = &(const tern_hooks){.check = check},
    .priority = 100,
    .needs = {TERN_READS(tern_controller), TERN_OWNS(tern_intent)},
    .listens = {&tern_controls_def},
    .update = update,
};

/* Reading and writing one player's controls. */
#include "input/source.h"

static uint32_t action_bit(int action)
{
    return action >= 0 && action < TERN_MAX_ACTIONS ? UINT32_C(1) << action : 0;
}

static bool is_axis(int axis)
{
    return axis >= 0 && axis < TERN_MAX_AXES;
}

/* The most negative int16_t is one step past -1, and a file may hold it. */
static float from_stored(int16_t stored)
{
    return tern_max((float)stored / TERN_AXIS_FULL, -1);
}

bool tern_held(const tern_controls *controls, int action)
{
    return controls && (controls->held & action_bit(action));
}

bool tern_pressed(const tern_controls *controls, int action)
{
    return controls && (controls->pressed & action_bit(action));
}

bool tern_released(const tern_controls *controls, int action)
{
    return controls && (controls->released & action_bit(action));
}

float tern_axis(const tern_controls *controls, int axis)
{
    return controls && is_axis(axis) ? from_stored(controls->axes[axis]) : 0;
}

tern_vec2 tern_pointer(const tern_controls *controls)
{
    if (!controls)
        return tern_vec2_make(0, 0);
    return tern_vec2_make(from_stored(controls->pointer[0]), from_stored(controls->pointer[1]));
}

void tern_controls_advance(tern_controls *controls)
{
    if (controls)
        controls->pressed = controls->released = 0;
}

void tern_controls_hold(tern_controls *controls, int action, bool down)
{
    if (!controls || tern_held(controls, action) == down)
        return;
    uint32_t bit = action_bit(action);
    controls->held ^= bit;
    if (down)
        controls->pressed |= bit;
    else
        controls->released |= bit;
}

int16_t tn_input_quantise(float value)
{
    if (isnan(value))
        return 0;
    return (int16_t)roundf(tern_clamp(value, -1, 1) * TERN_AXIS_FULL);
}

void tern_controls_set_axis(tern_controls *controls, int axis, float value)
{
    if (controls && is_axis(axis))
        controls->axes[axis] = tn_input_quantise(value);
}

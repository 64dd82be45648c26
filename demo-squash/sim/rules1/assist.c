#include "sim/rules1/rules1.h"

const MoveHelp *move_help_1(const Setup *setup, int side)
{
    static const MoveHelp helps[ASSIST_COUNT] = {
        [ASSIST_LIGHT] = {.steering = 0.5f, .carry = 0.5f},
        [ASSIST_NORMAL] = {.steering = 0.85f, .drift = 0.5f, .carry = 0.8f, .clear = 0.85f},
        [ASSIST_FULL] = {.steering = 1, .drift = 1, .carry = 1, .clear = 1},
    };
    return &helps[setup->sides[side].move_assist];
}

const AimHelp *aim_help_1(const Setup *setup, int side)
{
    static const AimHelp helps[ASSIST_COUNT] = {
        [ASSIST_LIGHT] = {.forgiveness = 0.15f, .caution = 0.04f, .automatic = true},
        [ASSIST_NORMAL] = {.forgiveness = 0.35f,
                           .caution = 0.1f,
                           .patience = 0.3f,
                           .automatic = true},
        [ASSIST_FULL] = {.forgiveness = 0.7f, .caution = 0.15f, .patience = 1, .automatic = true},
    };
    return &helps[setup->sides[side].aim_assist];
}

/* Who wins a rally, and why. */
#include "sim/rules.h"

static const Ruling play_on = {CALL_NONE, CAUSE_NONE, NOBODY};

const tern_message_def Appeal_def = {
    TERN_TYPE(Appeal, "appeal", TERN_FIELD(Appeal, side), TERN_FIELD(Appeal, could_return),
              TERN_FIELD(Appeal, blocked), TERN_FIELD(Appeal, in_swing),
              TERN_FIELD(Appeal, in_line), TERN_FIELD(Appeal, idle)),
};

static Ruling against(int side, Call call, Cause cause)
{
    return (Ruling){call, cause, other_side(side)};
}

Ruling rule_on_shot(const Rally *rally, const Score *score, const Shot *shot)
{
    if (shot->side != rally->next)
        return against(shot->side, CALL_NOT_UP, CAUSE_DOUBLE_HIT);
    if (shot->kind == SHOT_SERVE && !court_in_box(shot->feet, score->left_box))
        return against(shot->side, CALL_FAULT, CAUSE_FOOT_FAULT);
    return play_on;
}

static Ruling on_the_way_to_the_front(int striker, bool serve, const Bounce *bounce)
{
    if (bounce->surface == SURFACE_TIN)
        return against(striker, CALL_DOWN, CAUSE_TIN);
    if (bounce->surface == SURFACE_FLOOR)
        return against(striker, CALL_DOWN, CAUSE_FLOOR_FIRST);
    if (serve && bounce->surface != SURFACE_FRONT)
        return against(striker, CALL_FAULT, CAUSE_SERVE_WALL_FIRST);
    if (serve && bounce->position.y - BALL_RADIUS <= COURT_SERVICE_LINE_TOP)
        return against(striker, CALL_FAULT, CAUSE_SERVE_LOW);
    return play_on;
}

Ruling rule_on_bounce(const Rally *rally, const Score *score, bool serve, const Bounce *bounce)
{
    if (court_is_out(bounce->surface, bounce->position))
        return against(rally->striker, CALL_OUT, CAUSE_OUT);
    if (!rally->reached_front)
        return on_the_way_to_the_front(rally->striker, serve, bounce);
    if (bounce->surface != SURFACE_FLOOR)
        return play_on;
    if (rally->bounces > 0)
        return against(rally->next, CALL_NOT_UP, CAUSE_SECOND_BOUNCE);
    if (serve && !court_in_quarter(bounce->position, !score->left_box))
        return against(rally->striker, CALL_FAULT, CAUSE_SERVE_QUARTER);
    return play_on;
}

Ruling rule_on_touch(const Rally *rally, const Forecast *forecast, int side)
{
    if (rally->reached_front || side == rally->striker)
        return against(side, CALL_NOT_UP, CAUSE_TOUCHED);
    if (!forecast->good)
        return against(rally->striker, CALL_DOWN, CAUSE_HIT_NOT_GOOD);
    if (forecast->direct)
        return against(side, CALL_STROKE, CAUSE_HIT_DIRECT);
    return (Ruling){CALL_LET, CAUSE_HIT_INDIRECT, NOBODY};
}

Ruling rule_on_appeal(const Appeal *appeal)
{
    int opponent = other_side(appeal->side);
    if (!appeal->could_return)
        return against(appeal->side, CALL_NO_LET, CAUSE_NO_RETURN);
    if (appeal->in_swing)
        return against(opponent, CALL_STROKE, CAUSE_SWING_PREVENTED);
    if (appeal->in_line)
        return against(opponent, CALL_STROKE, CAUSE_FRONT_WALL_BLOCKED);
    if (appeal->blocked < MINIMAL_INTERFERENCE)
        return against(appeal->side, CALL_NO_LET, CAUSE_MINIMAL);
    if (appeal->idle)
        return against(opponent, CALL_STROKE, CAUSE_NO_EFFORT);
    return (Ruling){CALL_LET, CAUSE_PATH_BLOCKED, NOBODY};
}

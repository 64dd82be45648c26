/* On the referee: follows a rally through the messages of the ball and the players, and ends it. */
#include "sim/rules.h"

typedef struct Referee {
    bool serve; /* The last shot was one. */
} Referee;

static void begin_turn(Rally *rally, int striker, int next)
{
    if (rally->phase != PHASE_RALLY) {
        rally_enter(rally, PHASE_RALLY);
        rally->shots = 0;
    }
    rally->striker = striker;
    rally->next = next;
    rally->reached_front = false;
    rally->bounces = 0;
}

static Ruling see_shot(const tern_step *step, Referee *referee, const Shot *shot)
{
    Rally *rally = TERN_WRITE(step, Rally);
    Ruling ruling = rule_on_shot(rally, TERN_READ(step, Score), shot);
    bool alone = TERN_READ(step, Setup)->mode != MODE_MATCH;
    begin_turn(rally, shot->side, alone ? shot->side : other_side(shot->side));
    rally->shots++;
    referee->serve = shot->kind == SHOT_SERVE;
    return ruling;
}

static Ruling see_bounce(const tern_step *step, const Referee *referee, const Bounce *bounce)
{
    Rally *rally = TERN_WRITE(step, Rally);
    Ruling ruling = rule_on_bounce(rally, TERN_READ(step, Score), referee->serve, bounce);
    rally->reached_front |= bounce->surface == SURFACE_FRONT;
    rally->bounces += bounce->surface == SURFACE_FLOOR;
    return ruling;
}

static Ruling see(const tern_step *step, Referee *referee, const tern_message *message)
{
    const Rally *rally = TERN_READ(step, Rally);
    if (message->def == &Shot_def)
        return see_shot(step, referee, message->payload);
    if (rally->phase != PHASE_RALLY)
        return (Ruling){CALL_NONE};
    if (message->def == &Bounce_def)
        return see_bounce(step, referee, message->payload);
    if (message->def == &Appeal_def)
        return rule_on_appeal(message->payload);
    const Touch *touch = message->payload;
    return rule_on_touch(rally, TERN_READ(step, Forecast), touch->side);
}

static void referee_update(const tern_step *step, void *state)
{
    Referee *referee = state;
    Rally *rally = TERN_WRITE(step, Rally);
    rally->seconds += step->dt;
    for (size_t i = 0; i < step->inbox_count; i++) {
        if (step->inbox[i].def == &Feed_def) {
            begin_turn(rally, 0, 0);
            rally->reached_front = true;
            referee->serve = false;
            continue;
        }
        Ruling ruling = see(step, referee, &step->inbox[i]);
        if (ruling.call != CALL_NONE) {
            rally->ruling = ruling;
            rally_enter(rally, PHASE_CALLED);
            tern_broadcast(step->world, &Ruling_def, &ruling);
            return;
        }
    }
}

const tern_component_def Referee_def = {
    TERN_TYPE(Referee, "referee", TERN_FIELD(Referee, serve)),
    .priority = PRIORITY_REFEREE,
    .needs = {TERN_WRITES(Rally), TERN_READS(Score), TERN_READS(Forecast), TERN_READS(Setup)},
    .listens = {&Shot_def, &Feed_def, &Bounce_def, &Touch_def, &Appeal_def},
    .update = referee_update,
};

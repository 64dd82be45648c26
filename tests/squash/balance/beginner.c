#include "beginner.h"

#include "sim/ground.h"

#define NEAR_ENOUGH 0.8f
#define WORST_TIMING 0.1f

enum {
    SERVE_TICKS = 60
};

static float key_towards(float distance)
{
    return fabsf(distance) > NEAR_ENOUGH ? side_of(distance) : 0;
}

void keys_push(tern_controls *controls, float right, float forward)
{
    tern_controls_set_axis(controls, AXIS_MOVE_X, right);
    tern_controls_set_axis(controls, AXIS_MOVE_Y, forward);
    tern_controls_set_axis(controls, AXIS_AIM, right);
}

void beginner_play(Beginner *beginner, const MatchState *now, tern_controls *controls)
{
    const PlayerState *self = &now->players[0];
    const Chance *chance = self->chance;
    Glance *slot = &beginner->seen[beginner->ticks++ % BEGINNER_REACTION_TICKS];
    Glance seen = *slot;
    *slot = (Glance){chance->open, chance->open ? chance->ball : THE_T};

    bool rally = now->rally->phase == PHASE_RALLY;
    tern_vec3 way = rally ? ground_between(self->position, seen.goal) : (tern_vec3){0};
    keys_push(controls, key_towards(way.x), -key_towards(way.z));

    if (!seen.my_ball) {
        beginner->pressed = false;
        beginner->error = tern_random_range(&beginner->random, -WORST_TIMING, WORST_TIMING);
    }
    bool serve = now->rally->phase == PHASE_SERVE && beginner->ticks % SERVE_TICKS == 0;
    bool due = seen.my_ball && chance->open && !beginner->pressed &&
               chance->seconds <= SWING_SECONDS - beginner->error;
    beginner->pressed |= due;
    tern_controls_hold(controls, beginner->key, serve || due);
    tern_controls_hold(controls, beginner->key, false);
}

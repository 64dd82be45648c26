#include "beginner.h"

#include "sim/ground.h"

#define NEAR_ENOUGH 0.8f
#define WORST_TIMING 0.1f

static float key_towards(float distance)
{
    return fabsf(distance) > NEAR_ENOUGH ? side_of(distance) : 0;
}

void beginner_play(Beginner *beginner)
{
    const PlayerState *self = &arena.now.players[0];
    const Chance *chance = self->chance;
    Glance *slot = &beginner->seen[beginner->ticks++ % BEGINNER_REACTION_TICKS];
    Glance seen = *slot;
    *slot = (Glance){chance->open, chance->open ? chance->ball : THE_T};

    bool rally = arena.now.rally->phase == PHASE_RALLY;
    tern_vec3 way = rally ? ground_between(self->position, seen.goal) : (tern_vec3){0};
    arena_push(0, key_towards(way.x), -key_towards(way.z));

    if (!seen.my_ball) {
        beginner->pressed = false;
        beginner->error = tern_random_range(&beginner->random, -WORST_TIMING, WORST_TIMING);
    }
    bool serve = arena.now.rally->phase == PHASE_SERVE && beginner->ticks % SECOND == 0;
    bool due = seen.my_ball && chance->open && !beginner->pressed &&
               chance->seconds <= SWING_SECONDS - beginner->error;
    beginner->pressed |= due;
    arena_hold(0, beginner->key, serve || due);
    arena_hold(0, beginner->key, false);
}

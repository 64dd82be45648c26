#include "pilot.h"

#include "beginner.h"
#include "sim/ground.h"

#define TIMING_ERROR 0.05f /* Seconds: the standard deviation. */
#define CHARGE_SECONDS 0.45f
#define AIMING_SECONDS 0.3f /* Before contact, from when the direction keys aim. */
#define LAST_CHANGE 0.2f    /* Seconds before contact, after which the shot is settled. */
#define BRAKING 0.2f        /* Seconds that a player looks ahead, to stop in the right place. */
#define OUT_OF_POSITION 3.0f
#define NEAR_THE_T 0.35f
#define NEAR_THE_BALL 0.9f

enum {
    MASH_TICKS = 10,
    SERVE_TICKS = 120
};

static Sight look(Pilot *pilot, const MatchState *now)
{
    const PlayerState *self = &now->players[0], *opponent = &now->players[1];
    Sight *slot = &pilot->seen[pilot->ticks++ % PILOT_REACTION_TICKS], seen = *slot;
    *slot = (Sight){self->chance->open, .marker = self->chance->ball, now->target->centre};
    if (opponent->chance) {
        slot->their_ball = opponent->chance->open;
        slot->marker = slot->their_ball ? opponent->chance->ball : slot->marker;
        slot->opponent = opponent->position;
        slot->opponent_velocity = opponent->athlete->velocity;
    }
    return seen;
}

static float key_towards(float distance, float speed, float near_enough)
{
    distance -= speed * BRAKING;
    return fabsf(distance) > near_enough ? side_of(distance) : 0;
}

static void run_to(tern_controls *controls, const PlayerState *self, tern_vec3 goal,
                   float near_enough)
{
    tern_vec3 way = ground_between(self->position, goal), velocity = self->athlete->velocity;
    keys_push(controls, key_towards(way.x, velocity.x, near_enough),
              -key_towards(way.z, velocity.z, near_enough));
}

static void move(const Pilot *pilot, const Sight *seen, const PlayerState *self,
                 tern_controls *controls)
{
    const Chance *chance = self->chance;
    if (pilot->script->gait == GAIT_STILL)
        return;
    if (seen->my_ball && chance->open && pilot->swinging && chance->seconds < AIMING_SECONDS) {
        const float ways[LINE_COUNT] = {[LINE_TIGHT] = 1, [LINE_ACROSS] = -1};
        keys_push(controls, ways[pilot->choice.line] * side_of(chance->ball.x), 0);
    } else if (seen->my_ball && chance->open) {
        run_to(controls, self, seen->marker, NEAR_THE_BALL);
    } else if (pilot->script->gait == GAIT_BLOCK && seen->their_ball) {
        run_to(controls, self, tern_vec3_lerp(seen->opponent, seen->marker, 0.5f), NEAR_THE_T);
    } else {
        run_to(controls, self, THE_T, NEAR_THE_T);
    }
}

static void await_next_ball(Pilot *pilot)
{
    pilot->error = TIMING_ERROR * tern_random_normal(&pilot->random);
    pilot->dice = tern_random_range(&pilot->random, 0, 1);
    pilot->eager = tern_random_range(&pilot->random, 0, 1) < pilot->script->eagerness;
    pilot->swinging = pilot->swung = false;
}

/* Returns whether the key of the choice is down. */
static bool swing(Pilot *pilot, const Sight *seen, const PlayerState *self)
{
    const Script *script = pilot->script;
    float until_release = self->chance->seconds - SWING_SECONDS + pilot->error;
    if (!pilot->swinging || (self->chance->seconds > LAST_CHANGE && !pilot->swung))
        pilot->choice = script->choose ? script->choose(pilot, seen, self) : script->only;
    if (pilot->swinging) {
        pilot->swung |= until_release <= 0;
        return !pilot->swung;
    }
    pilot->swinging = until_release <= tern_max(pilot->choice.power * CHARGE_SECONDS, 0.03f);
    return pilot->swinging;
}

/* A hard serve at the side wall, or a high one from one who lobs. */
static bool serve(Pilot *pilot, const PlayerState *self, tern_controls *controls)
{
    bool down = pilot->ticks % SERVE_TICKS < SERVE_TICKS / 4;
    pilot->choice.stroke = pilot->script->only.stroke == STROKE_LOB ? STROKE_LOB : STROKE_DRIVE;
    if (pilot->script->gait != GAIT_STILL && self->swing->phase == SWING_FORWARD)
        keys_push(controls, -side_of(self->position.x), 0);
    return down;
}

void pilot_play(Pilot *pilot, const MatchState *now, tern_controls *controls)
{
    const PlayerState *self = &now->players[0];
    Sight seen = look(pilot, now);
    bool my_ball = seen.my_ball && self->chance->open, down = false;
    if (!self->chance->open || self->swing->phase == SWING_FOLLOW)
        await_next_ball(pilot);
    if (pilot->script->pounces && my_ball && !pilot->swinging)
        pilot->eager = ground_distance(seen.opponent, THE_T) > OUT_OF_POSITION;
    keys_push(controls, 0, 0);
    if (pilot->script->mashes)
        down = pilot->ticks % MASH_TICKS == 0;
    else if (now->rally->phase == PHASE_SERVE && now->rally->next == 0)
        down = serve(pilot, self, controls);
    else if (my_ball)
        down = swing(pilot, &seen, self);
    if (now->rally->phase == PHASE_RALLY)
        move(pilot, &seen, self, controls);
    for (Stroke stroke = 0; stroke < STROKE_COUNT; stroke++)
        tern_controls_hold(controls, ACTION_DRIVE + (int)stroke,
                           down && stroke == pilot->choice.stroke);
    tern_controls_hold(controls, ACTION_EARLY, pilot->eager);
}

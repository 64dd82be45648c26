/* One match for a test to stage things in. Each test runs in a process of its own. */
#ifndef TESTS_SQUASH_ARENA_H
#define TESTS_SQUASH_ARENA_H

#include "config.h"
#include "squash/balance/beginner.h"
#include "support/test.h"

#define STOCK_FILES TERN_SOURCE_DIR "/demo-squash/data"

enum {
    SECOND = 60
}; /* Ticks. */

typedef struct Arena {
    Match *match;
    tern_world *world;
    MatchState now;
    tern_input input; /* For the next tick. */
} Arena;

extern Arena arena;

Setup two_people(Assist assists);
Setup two_bots(Level first, Level second, uint64_t seed);

/* Replaces the arena's match with a new one, or with one made elsewhere. */
void arena_open(Setup setup);
void arena_adopt(Match *match);
void arena_close(void);

void arena_run(int ticks);
void arena_hold(int side, Action action, bool down);
void arena_push(int side, float right, float forward);
void arena_let_play(Beginner *beginner);
void arena_stand(int side, float x, float z);

/* Puts the ball in play as if `side` had hit it, on the turn that is theirs. */
void arena_hit(int side, ShotKind kind, tern_vec3 from, tern_vec3 velocity);

/* Runs until the next event of a kind, which must come within two minutes. */
Event arena_await(EventKind kind);
Bounce arena_await_bounce(SurfaceKind surface);

#endif

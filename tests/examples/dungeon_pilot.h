/* Plays the dungeon example for both players. It reads the world, and only presses keys. */
#ifndef TESTS_EXAMPLES_DUNGEON_PILOT_H
#define TESTS_EXAMPLES_DUNGEON_PILOT_H

#include "../../examples/dungeon/dungeon.h"

enum {
    KEYS_A_PLAYER = 5
};

typedef struct {
    tern_app *app;
    bool down[PLAYERS][KEYS_A_PLAYER];
    char script[1 << 16]; /* All that it has pressed, as --keys takes it. */
    size_t length;
} Pilot;

void pilot_press(Pilot *pilot, const char *key, bool down);

/* Lets go of the keys that it is steering with. */
void pilot_let_go(Pilot *pilot);

/* Chooses the keys for the next tick of the play state: to the key, the door and the crown, and
 * fighting whatever comes near. */
void pilot_steer(Pilot *pilot);

#endif

/* A dungeon for two. All of the play is in one world, which hears only the players' controls. */
#ifndef DUNGEON_H
#define DUNGEON_H

#include <tern/sdl.h>

enum {
    PLAYERS = 2
};
enum {
    MOVE_X,
    MOVE_Y
}; /* Axes: rightwards, and down. */
enum {
    SWING,
    PAUSE
}; /* Actions. */

typedef enum {
    PLAYING,
    WON,
    LOST
} Outcome;

/* How the game stands. The entity "party" has it, and the scene's sequences set its fields. */
typedef struct {
    tern_entity heroes[PLAYERS];
    bool has_key;
    Outcome outcome;
    uint64_t ticks; /* Played before that was decided. */
} Quest;

typedef struct {
    int gold;
} Purse;

extern const tern_data_def Quest_def, Purse_def;
extern const tern_types dungeon_types;
extern const tern_program dungeon_program;

Quest *quest_of(tern_world *world);
bool is_standing(tern_world *world, tern_entity figure);

#endif

/* What the rules and the screens of Breakout share. */
#ifndef BREAKOUT_H
#define BREAKOUT_H

#include <tern/tern.h>

enum {
    SERVE,
    PAUSE,
    SAVE,
    LOAD,
    QUIT
}; /* Actions. */
enum {
    STEER
}; /* Axes. */

typedef enum {
    SERVING,
    PLAYING,
    WON,
    LOST
} Stage;

/* The state of the system that runs a game. */
typedef struct {
    tern_entity paddle;
    tern_entity balls;  /* The parent of those in play. */
    tern_entity bricks; /* The parent of those that stand. */
    int lives;
    int points;
    Stage stage;
} Umpire;

extern const tern_system_def Umpire_def;
extern const tern_types breakout_types;
extern const tern_program breakout_program;

#endif

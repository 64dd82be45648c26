/* A twin-stick shooter. The ship, the bullets and the spawner are stock parts, put together in
 * level.yaml. */
#ifndef SHOOTER_SHOOTER_H
#define SHOOTER_SHOOTER_H

#include <tern/sdl.h>

/* The actions and the axes. "twin_stick" reads the first action and four axes. */
enum {
    FIRE,
    CONFIRM,
    PAUSE,
    LEAVE,
    REWIND,
    QUICK_SAVE,
    QUICK_LOAD
};
enum {
    MOVE_X,
    MOVE_Y,
    AIM_X,
    AIM_Y
};

/* The system that keeps the score. Its state is the world's, so it rewinds and saves too. */
typedef struct {
    tern_entity ship, gate, blasts;
    float urgency; /* What the gate's rate gains each second. */
    uint32_t score;
    float since_loss; /* Seconds since the ship died. */
} Referee;

/* rules.c */
extern const tern_system_def Referee_def;
tern_status level_load(tern_world *world);
bool level_is_over(tern_world *world);

/* art.c */
tern_status art_paint_sprites(tern_world *world);
tern_status art_define_sounds(tern_app *app);

/* play.c */
extern const tern_state_def play_state;

/* screens.c */
extern const tern_state_def menu_state, pause_state, game_over_state;
extern const tern_program shooter_program;

#endif

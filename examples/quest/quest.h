/* What the rules and the screens of Quest share. */
#ifndef QUEST_H
#define QUEST_H

#include <tern/sdl.h>

#define QUEST_FOLDER "examples/quest/"

/* Actions. The player can rebind those before PAUSE. */
enum {
    FORWARD,
    LEFT,
    BACK,
    RIGHT,
    JUMP,
    ATTACK,
    USE,
    DRINK,
    PAUSE
};
/* Axes. */
enum {
    MOVE_X,
    MOVE_Y,
    MOUSE_X,
    MOUSE_Y,
    STICK_X,
    STICK_Y
};

#define WALLS 1 /* The layer, as in the scene files. */

typedef enum {
    NOTHING,
    KEY,
    EMBER,
    POTION,
    GEM,
    ITEMS
} Item;
extern const char *const item_names[];

/* What goes with the hero from level to level. */
typedef struct {
    char name[24];
    int items[ITEMS];
} Pack;

/* The player's component. A level's sequences tell the story by setting its fields. */
typedef struct {
    Pack pack, arrived_with;
    char level[TERN_NAME_SIZE], next_level[TERN_NAME_SIZE]; /* Scene files. */
    char place[32], goal[96], carry_clip[TERN_CLIP_NAME_SIZE];
    bool held; /* By a cutscene. */
    bool won;
    tern_entity eye, near, carried;
    tern_vec2 look_speed; /* From the options. */
    float yaw, pitch, boom, eye_height;
} Hero;

/* Something to use when it is near. A rigid body is picked up, and anything else is sent "used". */
typedef struct {
    char hint[64];
    Item needs;
    char lacking[64]; /* The hint without that. */
} Usable;

extern const tern_component_def Hero_def, Fighter_def;
extern const tern_data_def Usable_def;
extern const tern_types quest_types;

/* The hero of a level, or NULL. */
Hero *hero_of(tern_world *world);

typedef struct {
    char key[24], pad[24];
} Control;

typedef struct {
    char name[sizeof(Pack){0}.name];
    float volume, mouse_speed;
    bool invert;
    Control controls[PAUSE];
} Options;

/* The application's system for all that belongs to the player and not to a game. */
typedef struct {
    Options options;
    bool on_pad; /* A gamepad was used last. */
    tern_error trouble;
    tern_event_handler watcher;
} Profile;

extern const tern_app_system_def Profile_def;
extern const char *const action_names[];

/* Puts the options into effect, and writes their file. */
void profile_keep(tern_app *app);
void profile_rebind(tern_app *app, int action, const char *source);

/* What to press for an action, on the device that was used last. */
const char *profile_source(tern_app *app, int action);

#define SLOTS 3 /* They count from 1. */
tern_status slot_save(tern_app *app, int slot, tern_world *world, tern_error *error);
tern_status slot_load(tern_app *app, int slot, tern_world *world, tern_error *error);

/* The data of play_state: a slot to load, or else a level and what to take into it. */
typedef struct {
    int slot;
    char level[TERN_NAME_SIZE];
    Pack pack;
} Start;

/* Leaves every state for the start of a level. */
void play_level(tern_app *app, const char *level, const Pack *pack);

extern const tern_state_def play_state, pause_state, ending_state;
extern const tern_program quest_program;

#endif

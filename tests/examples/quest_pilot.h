/* Plays quest with no window. The pilot reads the world to decide, and acts only by events. */
#ifndef TESTS_EXAMPLES_QUEST_PILOT_H
#define TESTS_EXAMPLES_QUEST_PILOT_H

#include "../../examples/quest/quest.h"
#include "support/test.h"

enum {
    MOST_FRAMES = 6000
};

typedef struct {
    int frame; /* Those before it. */
    const char *source;
    float value;
} Sent;

/* All that happened in a run. */
typedef struct {
    Sent sent[4 * MOST_FRAMES];
    int sent_count, frames;
    uint64_t digests[MOST_FRAMES]; /* Of the top state's world, after each frame. */
    int saved_at[SLOTS + 1];       /* The frames before play went on from each slot. */
    int rumbles;
    float shortest_boom;
} Flight;

typedef struct {
    tern_app *app;
    Flight *flight; /* For the caller to free. */
    bool on_pad;
    bool saves; /* To slot 1 in the first fight, and to slot 2 in the cutscene. */
} Pilot;

extern Pilot pilot;

/* Starts the program with a new flight. Anything that it logs fails the test. */
void pilot_start(tern_program program);
void pilot_finish(void);

void pilot_send(const char *source, float value);
void pilot_wait(int frames);
void pilot_tap(const char *source);

/* Moves a menu's focus to a row, and chooses it. */
void pilot_choose(const char *label);
void pilot_save(int slot);

const char *pilot_screen(void);
tern_world *pilot_world(void);
const Hero *pilot_hero(void);
tern_entity pilot_find(const char *name);
tern_vec3 pilot_position(const char *name);

/* Walks straight there, and stops. */
void pilot_walk(float x, float z);
/* Jumps towards a point, and lands. */
void pilot_hop(float x, float z);
void pilot_face(float x, float z);
/* Until nobody of that name is left. */
void pilot_fight(const char *name);

/* From the title to the ending. */
void pilot_play_through(void);

#endif

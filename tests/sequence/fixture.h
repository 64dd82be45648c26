/* A world for each test, with a stand-in for whatever makes entities walk. */
#ifndef TESTS_SEQUENCE_FIXTURE_H
#define TESTS_SEQUENCE_FIXTURE_H

#include "support/allocator.h"
#include "support/test.h"

#include <tern/tern.h>

enum {
    SECOND = 60 /* Ticks. */
};

extern tern_world *world;
extern test_allocator memory;
extern int errors_logged, warnings_logged;

/* "rang" */
typedef struct Rang {
    int times;
    tern_entity ringer;
    char tune[16];
} Rang;
extern const tern_message_def Rang_def;

/* "tally": a game's own datum. */
typedef struct Tally {
    int count;
    float level;
    double exact;
    tern_vec2 spot;
    tern_entity friend;
    char label[16];
} Tally;
extern const tern_data_def Tally_def;

/* "legs": answers tern_go_to by walking straight at 1 m/s. There is no way to a point below 0. */
typedef struct Legs {
    bool walking;
    tern_entity sender;
    tern_vec3 point;
    float distance;
} Legs;
extern const tern_component_def Legs_def;

/* "ear": adds the `times` of each Rang to its Tally's count, and keeps the last. */
typedef struct Ear {
    Rang last;
    int sequences_ended, tweens_ended;
} Ear;
extern const tern_component_def Ear_def;

tern_world *create_world(void);
void open_world(void);
void close_world(void);

void run(int ticks);
/* Loads a scene, from what follows its version. */
tern_status try_scene(const char *text);
void load_scene(const char *text);
/* What tern_scene_text() gives, until the next call. */
const char *scene_text(void);

tern_entity named(const char *path);
tern_vec3 position_of(const char *path);
int count_of(const char *path);
/* "" if it is silent. */
const char *speech_of(const char *path);
const char *last_error(void);

#endif

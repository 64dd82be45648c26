/* The numbers in tuning.yaml, which explains each. */
#ifndef SQUASH_TUNING_H
#define SQUASH_TUNING_H

#include "sim/state.h"

/* How a stroke is played. */
typedef struct Recipe {
    float slowest, fastest;
    float shortest, deepest;
    float lowest, highest;
    float width;
    float spread;
} Recipe;

typedef struct Rubber {
    float cold_restitution, warm_restitution;
    float softening;
    float liveliness[GRADE_COUNT];
    float nick_size;
} Rubber;

typedef struct Physique {
    float top_speed, acceleration;
    float reach, lunge_reach, overhead_reach;
    float endurance, recovery;
    float charge_seconds, buffer_seconds;
} Physique;

typedef struct Tuning {
    Rubber ball;
    Physique player;
    Recipe drive, drop, lob, boast, kill, hard_serve, lob_serve;
} Tuning;

/* A bot's level. */
typedef struct Skill {
    float reaction, hesitation;
    float timing_error;
    float effort;
    float power, ambition;
    int options;
} Skill;

/* A bot's style. */
typedef struct Taste {
    float drive, cross, drop, lob, boast, kill;
} Taste;

extern const tern_data_def Tuning_def, Skill_def, Taste_def;

#endif

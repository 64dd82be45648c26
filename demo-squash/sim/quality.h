/* How timing, position and balance make a shot good or poor. */
#ifndef SQUASH_QUALITY_H
#define SQUASH_QUALITY_H

#include "sim/tuning.h"

/* A player at the moment of contact. */
typedef struct Posture {
    float timing; /* As in Shot. */
    tern_vec3 feet, ball;
    float ball_speed, running_speed;
    float stamina;
    float forgiveness; /* The share of poor timing that the aim assist lets pass. */
} Posture;

typedef struct Quality {
    float value; /* 0 to 1. */
    Verdict verdict;
} Quality;

Quality quality_of(const Posture *posture, const Physique *physique);

#endif

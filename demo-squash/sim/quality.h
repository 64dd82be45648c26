/* How timing, position and balance make a shot good or poor. */
#ifndef SQUASH_QUALITY_H
#define SQUASH_QUALITY_H

#include "sim/tuning.h"

/* A player at the moment of contact. */
typedef struct Posture {
    float timing; /* As in Shot. */
    tern_vec3 feet, ball;
    float ball_speed, running_speed;
    float top_speed;
    float stamina;
    float forgiveness; /* The share of poor timing that the aim assist lets pass. */
} Posture;

/* Takes nothing from a shot at `from`, and a share `most` of its quality at `to` and beyond. */
typedef struct Flaw {
    float from, to, most;
} Flaw;

/* tuning.yaml says what each is measured in. */
typedef struct Flaws {
    Flaw timing, mistiming;
    Flaw wide, high, low, behind;
    Flaw body, side_wall, back_wall, pace;
    Flaw running, tired;
} Flaws;

typedef struct Quality {
    float value; /* 0 to 1. */
    Verdict verdict;
} Quality;

float flaw_at(Flaw flaw, float value);

Quality quality_of(const Posture *posture, const Flaws *flaws);

#endif

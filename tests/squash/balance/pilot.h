/* A scripted player on side 0, at a keyboard. They see the marker and the opponent a quarter of a
 * second late, and let go of a key about 50 ms from the moment that the ring shows. */
#ifndef TESTS_SQUASH_PILOT_H
#define TESTS_SQUASH_PILOT_H

#include "sim/match.h"

enum {
    PILOT_REACTION_TICKS = 15,
    MIX_ZONES = 2 /* The front of the court, and the back. */
};

/* What is on the screen. */
typedef struct Sight {
    bool my_ball, their_ball;
    tern_vec3 marker; /* Where the ball will be played, by whoever's it is. */
    tern_vec3 target; /* In practice. */
    tern_vec3 opponent, opponent_velocity;
} Sight;

typedef enum Line {
    LINE_SAFE, /* No direction is held. */
    LINE_TIGHT,
    LINE_ACROSS,
    LINE_COUNT
} Line;

typedef struct Choice {
    Stroke stroke;
    Line line;
    float power;
} Choice;

/* Odds for each shot, which depend on where the ball is and never on where the opponent is. */
typedef struct Mix {
    struct MixZone {
        float odds[STROKE_COUNT][LINE_COUNT];
        float power;
    } zones[MIX_ZONES];
    float eagerness; /* The share of balls that are taken early. */
} Mix;

typedef enum Gait {
    GAIT_RUN,   /* To the ball, and back to the T. */
    GAIT_STILL, /* Never touches a direction key. */
    GAIT_BLOCK, /* To the ball, and then into the opponent's way. */
} Gait;

typedef struct Pilot Pilot;

typedef struct Script {
    const char *name;
    /* Asked on each tick of the backswing, so the choice can follow what is seen. */
    Choice (*choose)(const Pilot *pilot, const Sight *sight, const PlayerState *self);
    Choice only; /* For one who always plays the same shot. */
    Gait gait;
    bool mashes;     /* Taps the key all the time, and never times it. */
    float eagerness; /* As in Mix. */
    bool pounces;    /* Takes the ball early when the opponent is far from the T. */
    const Mix *mix;
} Script;

struct Pilot {
    const Script *script;
    tern_random random;
    Sight seen[PILOT_REACTION_TICKS];
    unsigned ticks;
    /* For this ball. */
    float error; /* Seconds late. */
    float dice;  /* From 0 to 1, for a script that mixes its shots. */
    bool eager, swinging, swung;
    Choice choice;
};

/* Sets the controls for the next tick. */
void pilot_play(Pilot *pilot, const MatchState *now, tern_controls *controls);

#endif

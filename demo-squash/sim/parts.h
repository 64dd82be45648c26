/* The components of a match, the order in which they run, and what only they share. */
#ifndef SQUASH_PARTS_H
#define SQUASH_PARTS_H

#include "sim/actions.h"
#include "sim/state.h"

#include <tern/input.h>

/* One tick, after input and physics: see what happened, decide, act, and take notes. */
enum Priority {
    PRIORITY_IMPACTS = 100,
    PRIORITY_REFEREE = 200,
    PRIORITY_SCORER = 210,
    PRIORITY_SCHEDULE = 220,
    PRIORITY_READING = 300,
    PRIORITY_TACTICS = 400,
    PRIORITY_BOT = 410,
    PRIORITY_SWING = 500,
    PRIORITY_FOOTWORK = 510,
    PRIORITY_BODY = 520,
    PRIORITY_LAUNCHER = 600,
    PRIORITY_FORECASTER = 610,
    PRIORITY_RECORDS = 700,
};

#define FEED_PAUSE 1.2f /* Seconds from the end of a rally alone to the next ball. */

enum Layer {
    LAYER_COURT = 1,
    LAYER_BALL = 2,
    LAYER_PLAYER = 4,
    LAYER_TORSO = 8
};

/* Who is on court. */
typedef struct Cast {
    tern_entity ball;
    tern_entity players[SIDES];
} Cast;

/* Where a player means to run: a level vector, of length 1 for top speed. */
typedef struct Intent {
    tern_vec3 run;
} Intent;

/* From a player's swing to their racket: it has met the ball. */
typedef struct Strike {
    tern_vec3 ball;
    float ball_speed;
} Strike;

/* From a player, who swung at nothing. */
typedef struct Miss {
    int side;
} Miss;

/* From the ball, which has hit a player. */
typedef struct Touch {
    int side;
} Touch;

/* From the server, who has walked over to the other box. */
typedef struct BoxChoice {
    bool left;
} BoxChoice;

/* From the feeder: a ball to practise on, as if it had just come off the front wall. */
typedef struct Feed {
    tern_vec3 from, velocity;
} Feed;

extern const tern_data_def Cast_def, Intent_def;
extern const tern_message_def Strike_def, Miss_def, Touch_def, BoxChoice_def, Feed_def;
extern const tern_message_def Success_def;     /* A target was hit, or a step of a lesson done. */
extern const tern_message_def FeedRequest_def; /* To the feeder. */

/* On the ball. */
extern const tern_component_def Impacts_def, Launcher_def, Warmth_def, Forecaster_def;
/* On a player. */
extern const tern_component_def Anticipation_def, Clearing_def, Lineup_def, Arm_def, Footwork_def,
    Legs_def, Racket_def, Appeals_def;
/* On a bot, as well. */
extern const tern_component_def Reader_def, Tactics_def, Bot_def;
/* On the referee. */
extern const tern_component_def Referee_def, Scorer_def, Timekeeper_def, Statistician_def,
    Chronicler_def, Feeder_def, Drill_def, Coach_def;

static inline int other_side(int side)
{
    return 1 - side;
}

static inline void rally_enter(Rally *rally, Phase phase)
{
    rally->phase = phase;
    rally->seconds = 0;
}

/* For one who plays each ball once: it is not theirs again, and the rally ends when it lands.
 * Returns whether that is now. */
static inline bool rally_stop_at_landing(Rally *rally)
{
    if (rally->phase != PHASE_RALLY || rally->shots == 0)
        return false;
    rally->next = other_side(rally->striker);
    if (rally->bounces == 0)
        return false;
    rally->ruling = (Ruling){CALL_NONE, CAUSE_NONE, NOBODY};
    rally_enter(rally, PHASE_CALLED);
    return true;
}

#endif

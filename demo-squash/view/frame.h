/* All that is seen and heard of one tick of a match. It is a plain copy, so the view cannot change
 * the match, and a slow-motion replay is only these shown again. */
#ifndef SQUASH_VIEW_FRAME_H
#define SQUASH_VIEW_FRAME_H

#include "sim/match.h"
#include "view/look.h"

enum {
    FRAME_EVENTS = 6
};

typedef struct PlayerFrame {
    bool present, person;
    tern_vec3 position;
    Athlete athlete;
    Swing swing;
    Chance chance;
    Look look;
    float heard_speed; /* Metres a second, for the sound of their shoes. */
} PlayerFrame;

/* What the ball has just done, for the poses and the trail. Online it may be only a guess. */
typedef struct Glimpse {
    bool hit, bounced;
    Shot shot;
    tern_vec3 bounce;
} Glimpse;

typedef struct Frame {
    Paint paint; /* With the shirts that the players wear. */
    Rally rally;
    Target target;
    int server;
    bool match_ball; /* One rally may end the match. */
    tern_vec3 ball, ball_velocity;
    PlayerFrame players[SIDES];
    Glimpse glimpse;
    int event_count;
    Event events[FRAME_EVENTS]; /* Each is certain, and is in one frame only. */
} Frame;

extern const tern_data_def Frame_def;

/* The match as it stands, with the events after the first `*seen`, which then counts them all.
 * A person who plays no other has the look `own`, unless that is NULL. */
Frame frame_capture(const Match *match, const Look *own, uint32_t *seen);

/* Gives the players of a captured frame other looks, and shirts that can be told apart. */
void frame_dress(Frame *frame, const Match *match, const Look looks[SIDES]);

/* The frame's first event of a kind, or NULL. */
const Event *frame_event(const Frame *frame, EventKind kind);

/* Whether a ball in play has just died in the nick. */
bool frame_has_nick(const Frame *frame);

/* How much the crowd liked the last rally, from 0 to 1: a great one. They like a winner, and like
 * it more after many shots. */
float frame_acclaim(const Frame *frame);

#endif

/* All that is seen and heard of one tick of a match. It is a plain copy, so the view cannot change
 * the match, and a slow-motion replay is only these shown again. */
#ifndef SQUASH_VIEW_FRAME_H
#define SQUASH_VIEW_FRAME_H

#include "sim/match.h"

enum {
    FRAME_EVENTS = 6
};

typedef struct PlayerFrame {
    bool present, person;
    tern_vec3 position;
    Athlete athlete;
    Swing swing;
    Chance chance;
} PlayerFrame;

typedef struct Frame {
    Paint paint;
    Rally rally;
    Target target;
    int server;
    tern_vec3 ball, ball_velocity;
    PlayerFrame players[SIDES];
    int event_count;
    Event events[FRAME_EVENTS];
} Frame;

extern const tern_data_def Frame_def;

/* The match as it stands, with the events after the first `*seen`, which then counts them all. */
Frame frame_capture(const Match *match, uint32_t *seen);

/* The frame's first event of a kind, or NULL. */
const Event *frame_event(const Frame *frame, EventKind kind);

#endif

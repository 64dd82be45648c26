/* The frames of an online match, whose last few ticks are guesses that may be run again. */
#ifndef SQUASH_VIEW_PRESENTER_H
#define SQUASH_VIEW_PRESENTER_H

#include "view/frame.h"

enum {
    PRESENTER_TICKS = 128 /* That it keeps: more than a session ever guesses. */
};

/* What the last run of one tick gave. */
typedef struct Moment {
    Rally rally;
    Score score;
    tern_vec3 ball, feet[SIDES];
    float speeds[SIDES];
    uint32_t held[SIDES]; /* Each player's actions. */
    uint32_t journal_count;
    int event_count;
    Event events[FRAME_EVENTS];
} Moment;

/* Something that is drawn sliding to where a correction has put it. */
typedef struct Glide {
    tern_vec3 place;  /* In the world, at the last frame. */
    tern_vec3 offset; /* From there to where it was drawn. */
    float speed;
} Glide;

typedef struct Presenter {
    const Match *match;
    int side; /* This player's, or NOBODY. */
    tern_tick_hooks hooks;
    Moment moments[PRESENTER_TICKS];
    /* These count the world's ticks. */
    uint64_t shown;        /* That the last frame had run. */
    uint64_t told;         /* Confirmed, and with all their events given out. */
    uint64_t bounces_told; /* With their bounces given out, which may be sooner. */
    uint32_t events_glimpsed;
    Glide ball, players[SIDES];
    uint32_t wind_up_ticks; /* For which a shot key is still on its way to the world. */
    Stroke wind_up;
} Presenter;

/* Follows a match from where it stands. Call it again whenever its world is replaced. `presenter`
 * is all zeros at first, and must not move. Fails with the world's error. */
tern_status presenter_begin(Presenter *presenter, const Match *match, int side);

/* NULL, and one that has not begun, are allowed. */
void presenter_end(Presenter *presenter);

/* Tells it of this player's controls, which reach the world after `delay` ticks. */
void presenter_feel(Presenter *presenter, const tern_controls *controls, uint32_t delay);

/* The next frame. Call it once for each tick of the clock. */
Frame presenter_frame(Presenter *presenter, uint32_t delay);

/* The confirmed tick that the last frame told of. */
const Moment *presenter_told(const Presenter *presenter);

#endif

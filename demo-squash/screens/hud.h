/* What is written over a match. */
#ifndef SQUASH_SCREENS_HUD_H
#define SQUASH_SCREENS_HUD_H

#include "screens/theme.h"
#include "screens/venue.h"

#define BOARD_WIDTH 276.0f /* Of the scoreboard, which is at the top left. */

/* The scoreboard and the referee's call, or what stands for them in practice and the tutorial. */
void hud_draw_score(tern_canvas *canvas, const Venue *venue);

/* Parts of that. */
void hud_draw_call(tern_canvas *canvas, const MatchState *state, const Paint *paint);
void hud_draw_lesson(tern_canvas *canvas, const Lesson *lesson, const Game *game);

/* Online: the ping, and who is being waited for. */
void hud_draw_connection(tern_canvas *canvas, const Venue *venue);

/* Says the score in the window's title. */
void hud_caption_score(const Venue *venue);

/* The players' keys, and the one that is wanted now. */
void hud_draw_keys(tern_canvas *canvas, const Venue *venue, bool can_replay);

/* How to play, on a card beside the sidebar. */
void hud_draw_guide(tern_canvas *canvas, const Venue *venue);

/* What each person is told about their own shots. */
typedef struct Feedback {
    struct Remark {
        Shot shot;
        bool missed;
        float seconds_left;
    } remarks[SIDES];
    tern_vec3 nick; /* Where the ball last died in one. */
    float nick_seconds;
} Feedback;

void feedback_update(Feedback *feedback, const Frame *frame, float dt);

/* Beside each person: their power and aim as they swing, and then why the shot was good or poor. */
void feedback_draw(const Feedback *feedback, tern_canvas *canvas, const Venue *venue);

#endif

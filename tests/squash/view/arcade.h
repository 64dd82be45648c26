/* The whole game with no window, in a home of its own, for tests to play. */
#ifndef TESTS_SQUASH_ARCADE_H
#define TESTS_SQUASH_ARCADE_H

#include "screens/screens.h"
#include "support/test.h"

enum {
    SECOND = 60
}; /* ticks */

typedef struct Arcade {
    char home[64];
    Options options;
    tern_app *app;
} Arcade;

extern Arcade arcade;

/* For TEST_FIXTURE(). */
void arcade_set_up(void);
void arcade_tear_down(void);

/* Starts the game with `arcade.options`, after closing it if it was running. */
void arcade_launch(void);

/* The path of a file in the game's config folder. It lasts until the next call. */
const char *arcade_file(const char *name);
void arcade_write(const char *name, const char *text);
/* The start of that file, which lasts until the next call. */
const char *arcade_read(const char *name);

/* Puts a file from tests/squash there. */
void arcade_install(const char *fixture, const char *name);

void arcade_run(int ticks);
void arcade_hold(const char *source, bool down);
void arcade_press(const char *source);

/* Moves the top menu's cursor to a row, by keys. */
void arcade_point_at(const char *label);
/* And presses Enter. */
void arcade_choose(const char *label);

const char *arcade_screen(void);
Game *arcade_game(void);

/* That of the play or playback screen at the bottom of the stack. */
Venue *arcade_venue(void);
MatchState arcade_match(void);
uint64_t arcade_hash(void);

/* Ends the match at once, with this winner, and shows its results. */
void arcade_concede_to(int winner);

/* Presses `key` again and again until the results are shown. */
void arcade_play_out(const char *key);

/* All the ASCII text that the visible screens draw, with no spaces. It lasts until the next call.
 */
const char *arcade_text(void);
/* The same, on a screen of this many pixels. */
const char *arcade_text_at(int width, int height);

#endif

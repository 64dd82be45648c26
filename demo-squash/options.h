/* The command line. */
#ifndef SQUASH_OPTIONS_H
#define SQUASH_OPTIONS_H

#include "sim/setup.h"

typedef struct Options {
    Setup setup;     /* The defaults, with whatever the flags changed. */
    bool seed_given; /* Otherwise a match in a window should take a seed from the clock. */
    bool skip_menu;  /* --bots, --play, --record or --replay: go straight to the court. */
    bool headless, json;
    int matches;
    int frames;             /* Quit after this many, if not zero. */
    const char *screenshot; /* Of the last frame. */
    const char *record;     /* For match_record(). */
    const char *replay;     /* For match_replay(). */
    const char *data;       /* The folder of court.yaml and tuning.yaml. */
} Options;

/* Reads the flags. On failure `error` says which was wrong. */
tern_status options_parse(Options *options, int count, char **arguments, tern_error *error);

/* Plays in a window, prints any error, and returns the exit status. */
int play_in_window(const Options *options);

#endif

/* The command line. */
#ifndef SQUASH_OPTIONS_H
#define SQUASH_OPTIONS_H

#include "sim/setup.h"

#include <tern/program.h>

typedef struct Options {
    tern_program program; /* Its name, and Tern's own flags, such as --frames and --size. */
    Setup setup;          /* The defaults, with whatever the flags changed. */
    bool seed_given;      /* Otherwise a match in a window should take a seed from the clock. */
    bool skip_menu;       /* --bots, --play, --record or --replay: go straight to the court. */
    tern_online online;   /* --host, --join and the flags that go with them. */
    bool autopilot;
    bool json;
    uint64_t matches;
    const char *record; /* For match_record(). */
    const char *replay; /* For match_replay(). */
    const char *data;   /* The folder of court.yaml and tuning.yaml. */
} Options;

static inline bool options_are_online(const Options *options)
{
    const tern_transport_desc *where = &options->online.where;
    return where->host || where->join || where->relay;
}

/* Reads the flags. Returns false, having printed help or a complaint, to exit with `*status`. */
bool options_parse(Options *options, int count, char **arguments, int *status);

/* Plays in a window, prints any error, and returns the exit status. */
int play_in_window(const Options *options);

#endif

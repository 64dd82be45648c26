/* The strategies that the game is balanced against. */
#ifndef TESTS_SQUASH_SCRIPTS_H
#define TESTS_SQUASH_SCRIPTS_H

#include "pilot.h"

enum {
    SINGLE_SHOT_SCRIPTS = 6,
    SCRIPT_COUNT = 10
};

/* Those that play a single shot come first. */
extern const Script scripts[SCRIPT_COUNT];

/* NULL if there is none of that name. */
const Script *script_named(const char *name);

/* A script that draws its shots from `mix`, which must outlive it. */
Script script_mixing(const Mix *mix);

#endif

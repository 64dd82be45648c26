/* What the player has achieved, in records.yaml in the user's config folder. */
#ifndef SQUASH_SCREENS_RECORDS_H
#define SQUASH_SCREENS_RECORDS_H

#include "screens/draw.h"
#include "sim/match.h"

#include <tern/settings.h>

typedef struct Rivalry {
    int won, lost;
} Rivalry;

typedef struct Best {
    int points, medals;
} Best;

typedef struct Records {
    int rating, best_rating;
    int won, lost; /* Matches against bots. */
    int trophies;
    int longest_rally;
    float fastest; /* Metres a second. */
    Rivalry rivals[LADDER_RUNGS];
    Best drills[DRILL_COUNT];
    Draw tournament;
} Records;

extern const tern_settings_def Records_def;

/* A bot's rating, which never changes. */
int rating_of(const Entrant *bot);

/* Takes in a finished match of the player against a bot, and returns the change in their rating. */
int records_note_match(Records *records, const MatchState *state);

/* Takes in a finished drill, and returns whether it was their best. */
bool records_note_drill(Records *records, const MatchState *state);

#endif

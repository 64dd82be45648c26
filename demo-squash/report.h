/* Figures over any number of matches, in a fixed amount of memory. */
#ifndef SQUASH_REPORT_H
#define SQUASH_REPORT_H

#include "sim/match.h"

#include <stdio.h>

enum {
    RALLY_LENGTHS = 1024
}; /* A longer rally counts as the longest of these. */

typedef struct Report {
    uint64_t matches, matches_won[SIDES], games_won[SIDES];
    uint64_t rallies, rallies_of_length[RALLY_LENGTHS], rally_shots;
    uint64_t calls[CALL_COUNT], shots[SHOT_COUNT];
    uint64_t winners, unforced_errors, escapes;
    uint64_t shot_gaps;
    double shot_gap_total, seconds;
    uint64_t hash;    /* Of the last match's final state. */
    int rallies_seen; /* In the match that is being played. */
} Report;

void report_begin_match(Report *report, const MatchState *state);
void report_tick(Report *report, const MatchState *state, float dt);
void report_end_match(Report *report, const Match *match);

void report_print_json(const Report *report, FILE *out);
void report_print_text(const Report *report, FILE *out);

#endif

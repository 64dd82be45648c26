/* A match: a world built from a Setup, and the files that go with it. */
#ifndef SQUASH_MATCH_H
#define SQUASH_MATCH_H

#include "sim/actions.h"
#include "sim/craft.h"

#include <tern/input.h>

typedef struct Match Match;

typedef struct PlayerState {
    tern_entity entity; /* Null, as is the rest, for side 1 outside MODE_MATCH. */
    tern_vec3 position;
    const Athlete *athlete;
    const Swing *swing;
    const Chance *chance;
} PlayerState;

/* A match as it stands between ticks. The pointers last until the next tick. */
typedef struct MatchState {
    const Setup *setup;
    const Tuning *tuning;
    const Paint *paint;
    const Rally *rally;
    const Score *score;
    const Statistics *statistics;
    const Journal *journal;
    const Target *target;
    const Practice *practice; /* NULL outside MODE_PRACTICE. */
    const Course *course;     /* Likewise, and under rules 1. */
    const Lesson *lesson;     /* NULL outside MODE_TUTORIAL. */
    const Ball *ball;
    tern_vec3 ball_position, ball_velocity;
    PlayerState players[SIDES];
} MatchState;

/* Each of these returns a match for the caller to destroy, or NULL and `error`. */

/* Begins a match on the court.yaml and tuning.yaml in the folder `data`: the stock ones for NULL.
 */
Match *match_create(const Setup *setup, const char *data, tern_error *error);

/* Carries on from a file that match_save() wrote. */
Match *match_resume(const char *path, tern_error *error);

/* Plays back a file that match_record() wrote. Its ticks ignore their input. */
Match *match_replay(const char *path, tern_error *error);

/* Begins the match again in the same world, as match_create() would. Fails with that world's error.
 */
tern_status match_renew(Match *match, const Setup *setup, const char *data);

/* Finds the match in a world that another machine has filled. Fails with the world's error unless
 * it holds one of two sides, and the match must not be read after that. */
tern_status match_adopt(Match *match);

/* NULL is allowed. */
void match_destroy(Match *match);

/* Runs one tick of 1/60 s. `input` may be NULL. Fails if a recording cannot be written, or a replay
 * has diverged or was cut short. */
tern_status match_tick(Match *match, const tern_input *input, tern_error *error);

/* Whether the phase is PHASE_OVER or, for a replay, whether it has reached its end. */
bool match_finished(const Match *match);

/* A replay's length in ticks, how many it has played, and a jump to another. Zero for any other
 * match, which cannot seek. */
uint64_t match_replay_length(const Match *match);
uint64_t match_replay_position(const Match *match);
tern_status match_seek(Match *match, uint64_t tick, tern_error *error);

MatchState match_state(const Match *match);

/* What a recording or an online session calls the match's rules. */
const char *match_rules(const Match *match);

/* For the inspector, and for snapshots. The match owns it. */
tern_world *match_world(const Match *match);

/* Writes the match as it stands, keeping the old file if that fails. */
tern_status match_save(const Match *match, const char *path, tern_error *error);

/* Records from now until match_stop_recording(), or until the match is destroyed. */
tern_status match_record(Match *match, const char *path, tern_error *error);
tern_status match_stop_recording(Match *match, tern_error *error);

/* Runs each tick from here on again, as --check-determinism does. A difference fails a later tick,
 * or else the stop. */
tern_status match_check(Match *match, tern_error *error);
tern_status match_stop_checking(Match *match, tern_error *error);

/* Changes a side's assists. Refused in a recording, in a replay and online. */
tern_status match_set_assists(Match *match, int side, Assist move, Assist aim, tern_error *error);

/* Takes in any changes to the match's .yaml files: call it now and then. A broken edit gives an
 * error and changes nothing. It does nothing in a recording, a replay or a resumed match. */
tern_status match_reload(Match *match, tern_error *error);

#endif

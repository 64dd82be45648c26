#include "trial.h"

#include "beginner.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_GAME = 60 * 60 * 60 /* Ticks. */
};

static void give_up(const char *cause)
{
    fprintf(stderr, "balance: %s\n", cause);
    exit(EXIT_FAILURE);
}

static void note_event(Result *result, const Event *event, Shot *last, const MatchState *now)
{
    if (event->kind == EVENT_RULING && event->ruling.cause == CAUSE_SECOND_BOUNCE)
        result->winners[last->kind]++;
    if (event->kind != EVENT_SHOT)
        return;
    if (event->shot.kind == SHOT_SERVE) {
        result->boxes_chosen[now->score->left_box] += now->score->may_choose_box;
    } else if (last->kind == SHOT_SERVE) {
        result->serves_volleyed += event->shot.volley;
    }
    *last = event->shot;
}

static void play_game(const Trial *trial, uint64_t seed, Result *result)
{
    tern_error error;
    Setup setup = trial->setup;
    setup.seed = seed;
    setup.games = 1;
    Match *match = match_create(&setup, trial->data, &error);
    if (!match)
        give_up(error.message);

    Pilot pilot = {trial->script, {~seed}};
    Beginner beginner = {.random = {~seed}};
    tern_input input = {0};
    Shot last = {0};
    MatchState now = match_state(match);
    for (uint32_t ticks = 0, seen = 0; now.score->winner == NOBODY; ticks++) {
        if (trial->script)
            pilot_play(&pilot, &now, &input.players[0]);
        else if (!setup.sides[0].bot)
            beginner_play(&beginner, &now, &input.players[0]);
        if (match_tick(match, &input, &error))
            give_up(error.message);
        if (ticks > LONGEST_GAME)
            give_up("a game never ended");
        tern_controls_advance(&input.players[0]);
        now = match_state(match);
        for (; seen != now.journal->count; seen++)
            note_event(result, &now.journal->events[seen % JOURNAL_SIZE], &last, &now);
    }
    for (int side = 0; side < SIDES; side++)
        result->points[side] += now.score->points[side];
    result->games[now.score->winner]++;
    result->rallies += now.statistics->rallies;
    result->shots += now.statistics->shots;
    match_destroy(match);
}

Trial trial_against(const char *data, const Script *script, Entrant opponent, uint64_t seed,
                    int points)
{
    Trial trial = {data, setup_default(), script, points};
    trial.setup.seed = seed;
    trial.setup.sides[1] = opponent;
    return trial;
}

void trial_play_on(const Trial *trial, Result *result)
{
    tern_random seeds = {trial->setup.seed};
    for (int game = 0; game < result->games[0] + result->games[1]; game++)
        tern_random_next(&seeds);
    for (int end = result_points(result) + trial->points; result_points(result) < end;)
        play_game(trial, tern_random_next(&seeds), result);
}

Result trial_run(const Trial *trial)
{
    Result result = {0};
    trial_play_on(trial, &result);
    return result;
}

int result_points(const Result *result)
{
    return result->points[0] + result->points[1];
}

float result_share(const Result *result)
{
    return 100 * (float)result->points[0] / (float)result_points(result);
}

#include "headless.h"

#include "report.h"

#include <inttypes.h>
#include <stdlib.h>

#define ENDLESS_SECONDS 1200.0f /* A rally or a break this long has gone wrong. */

static tern_status play_out(Match *match, const Options *options, Report *report, tern_error *error)
{
    uint64_t limit = options->program.ticks ? options->program.ticks : UINT64_MAX;
    MatchState state = match_state(match);
    report_begin_match(report, &state);
    for (uint64_t tick = 0; tick < limit && !match_finished(match); tick++) {
        tern_status status = match_tick(match, NULL, error);
        if (status)
            return status;
        state = match_state(match);
        report_tick(report, &state, tern_world_dt(match_world(match)));
        if (!options->replay && state.rally->seconds > ENDLESS_SECONDS)
            return tern_error_set(error, TERN_ERROR_LIMIT, "play never ended with seed %" PRIu64,
                                  state.setup->seed);
    }
    report_end_match(report, match);
    return match_stop_recording(match, error);
}

static tern_status play_one(const Options *options, uint64_t seed, Report *report,
                            tern_error *error)
{
    Setup setup = options->setup;
    setup.seed = seed;
    Match *match = options->replay ? match_replay(options->replay, error)
                                   : match_create(&setup, options->data, error);
    if (!match)
        return error->status;
    tern_status status = options->record ? match_record(match, options->record, error) : TERN_OK;
    if (!status && options->program.check_determinism)
        status = match_check(match, error);
    if (!status)
        status = play_out(match, options, report, error);
    if (!status)
        status = match_stop_checking(match, error);
    match_destroy(match);
    return status;
}

int play_headless(const Options *options)
{
    Report report = {0};
    tern_error error = {0};
    /* The first match has the seed that was given, so it is the one that a window would show. */
    uint64_t seed = options->setup.seed;
    tern_random later_seeds = {seed};
    for (uint64_t i = 0; i < options->matches; i++) {
        if (play_one(options, seed, &report, &error)) {
            fprintf(stderr, "%s: %s\n", options->program.name, error.message);
            return EXIT_FAILURE;
        }
        seed = tern_random_next(&later_seeds);
    }

    if (options->json)
        report_print_json(&report, stdout);
    else
        report_print_text(&report, stdout);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s: the report could not be written\n", options->program.name);
    return EXIT_FAILURE;
}

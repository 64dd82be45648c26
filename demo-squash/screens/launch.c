/* From the command line to the first screen. */
#include "screens/screens.h"

#include <stdio.h>
#include <stdlib.h>
#include <tern/window.h>

static Match *create_match(Game *game, tern_error *error)
{
    const Options *options = game->options;
    Setup setup = game_prepare(game, options->setup);
    if (!options->seed_given)
        setup.seed = tern_random_next(&game->seeds);
    Match *match = match_create(&setup, options->data, error);
    if (match && options->record && match_record(match, options->record, error)) {
        match_destroy(match);
        return NULL;
    }
    return match;
}

static tern_status go_online(tern_state *state, const Options *options)
{
    tern_error error;
    Game *game = game_of(state);
    SessionDesc desc = session_desc_of(options, &game->settings);
    if (!options->seed_given)
        desc.setup.seed = tern_random_next(&game->seeds);
    if (online_play_begin(state, &options->online.where, &desc, &error))
        return tern_app_fail(state->app, error.status, "%s", error.message);
    return TERN_OK;
}

static tern_status launch_enter(tern_state *state)
{
    tern_error error;
    const Options *options = *(const Options **)state->data;
    tern_status status = game_start(state->app, options);
    if (status)
        return status;
    if (options_are_online(options))
        return go_online(state, options);
    if (!options->skip_menu)
        return tern_app_replace(state->app, &title_screen, NULL);

    Match *match = options->replay ? match_replay(options->replay, &error)
                                   : create_match(game_of(state), &error);
    if (!match)
        return tern_app_fail(state->app, error.status, "%s", error.message);
    if (options->replay)
        playback_show_recording(state, match);
    else
        play_show(state, match, false);
    return TERN_OK;
}

const tern_state_def launch_screen = {"launch", sizeof(const Options *), .enter = launch_enter};

/* A viewer may leave early, and yet success is to mean that all of a recording is good. */
static int check_recording(const Options *options)
{
    tern_error error = {TERN_OK};
    Match *recording = match_replay(options->replay, &error);
    while (!error.status && !match_finished(recording))
        match_tick(recording, NULL, &error);
    match_destroy(recording);
    if (error.status)
        fprintf(stderr, "%s: %s\n", options->program.name, error.message);
    return error.status ? EXIT_FAILURE : EXIT_SUCCESS;
}

int play_in_window(const Options *options)
{
    tern_program program = options->program;
    program.title = "Tern Squash";
    program.state = &launch_screen;
    program.data = &options;
    int status = tern_program_run(&program);
    return status == EXIT_SUCCESS && options->replay ? check_recording(options) : status;
}

/* One side of an online match with no window. Its keys are --keys, or an autopilot's. */
#include "headless.h"

#include "screens/keys.h"
#include "screens/session.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <tern/hash.h>

typedef struct Seat {
    const Options *options;
    Match *match;
    Session *session;
} Seat;

static tern_status seat_enter(tern_state *state)
{
    tern_error error;
    Seat *seat = *(Seat **)state->data;
    const Options *options = seat->options;
    Settings settings;
    tern_type_defaults(&Settings_def.type, &settings);
    SessionDesc desc = session_desc_of(options, &settings);
    if (!keys_bind(tern_app_bindings(state->app), &settings, false, &error))
        seat->match = match_create(&options->setup, options->data, &error);
    tern_transport *transport =
        seat->match ? tern_transport_open(&options->online.where, &error) : NULL;
    seat->session = transport ? session_create(seat->match, transport, &desc, &error) : NULL;
    if (seat->session)
        return tern_state_set_net(state, session_net(seat->session));
    return tern_app_fail(state->app, error.status, "%s", error.message);
}

static tern_status seat_tick(tern_state *state)
{
    Seat *seat = *(Seat **)state->data;
    session_update(seat->session);
    session_announce(seat->session, seat->options->online.where.relay);
    if (tern_net_describe(session_net(seat->session)).phase == TERN_NET_ENDED)
        tern_app_quit(state->app);
    return TERN_OK;
}

static void print_report(const Seat *seat)
{
    tern_net_info info = tern_net_describe(session_net(seat->session));
    MatchState state = match_state(seat->match);
    const int *points = state.score->points, *games = state.score->games;
    if (!seat->options->json) {
        printf("%s against %s: games %d-%d, points %d-%d, after %" PRIu64 " ticks and %" PRIu64
               " rollbacks.\n",
               state.setup->sides[0].name, state.setup->sides[1].name, games[0], games[1],
               points[0], points[1], info.confirmed, info.rollbacks);
        return;
    }
    printf("{\n  \"side\": %d,\n  \"ticks\": %" PRIu64 ",\n", info.player, info.confirmed);
    printf("  \"games_won\": [%d, %d],\n  \"points\": [%d, %d],\n", games[0], games[1], points[0],
           points[1]);
    printf("  \"rallies\": %d,\n  \"shots\": %d,\n", state.statistics->rallies,
           state.statistics->shots);
    printf("  \"rollbacks\": %" PRIu64 ",\n  \"stalls\": %" PRIu64 ",\n", info.rollbacks,
           info.stalls);
    printf("  \"hash\": \"%016" PRIx64 "\"\n}\n", tern_world_hash(match_world(seat->match)));
}

/* Returns what went wrong, or NULL. */
static const char *conclude(const Seat *seat)
{
    const tern_error *error = session_error(seat->session);
    if (!session_ran_its_course(seat->session))
        return error->status ? error->message : "the match was cut short";
    /* A recording that fails does not stop a match, and is only reported to its world. */
    error = tern_world_error(match_world(seat->match));
    if (seat->options->record && error->status == TERN_ERROR_IO)
        return error->message;
    print_report(seat);
    return fflush(stdout) == 0 && !ferror(stdout) ? NULL : "the report could not be written";
}

int play_headless_online(const Options *options)
{
    static const tern_state_def seat_def = {"online", sizeof(Seat *), .enter = seat_enter,
                                            .tick = seat_tick};
    Seat seat = {options}, *data = &seat;
    tern_program program = options->program;
    program.state = &seat_def;
    program.data = &data;
    int status = tern_program_run_on(&program, NULL);
    const char *complaint = status == EXIT_SUCCESS ? conclude(&seat) : NULL;
    if (complaint)
        fprintf(stderr, "%s: %s\n", program.name, complaint);
    session_destroy(seat.session);
    match_destroy(seat.match);
    return complaint ? EXIT_FAILURE : status;
}

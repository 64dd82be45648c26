#include "arena.h"

#include "sim/parts.h"

Arena arena;
static uint32_t events_read;

Setup two_people(Assist assists)
{
    Setup setup = {.games = 1, .sides = {entrant_person("Ann"), entrant_person("Bo")}};
    for (int side = 0; side < SIDES; side++)
        setup.sides[side].move_assist = setup.sides[side].aim_assist = assists;
    return setup;
}

Setup two_bots(Level first, Level second, uint64_t seed)
{
    return (Setup){
        .seed = seed,
        .games = 1,
        .sides = {entrant_bot(first, STYLE_ALLROUNDER), entrant_bot(second, STYLE_ALLROUNDER)}};
}

void arena_adopt(Match *match)
{
    ck_assert_ptr_nonnull(match);
    arena_close();
    arena = (Arena){.match = match, .world = match_world(match), .now = match_state(match)};
    events_read = arena.now.journal->count;
}

void arena_open(Setup setup)
{
    tern_error error;
    Match *match = match_create(&setup, STOCK_FILES, &error);
    ck_assert_msg(match, "%s", error.message);
    arena_adopt(match);
}

void arena_close(void)
{
    match_destroy(arena.match);
    arena = (Arena){0};
}

void arena_run(int ticks)
{
    tern_error error;
    for (int i = 0; i < ticks; i++) {
        if (match_tick(arena.match, &arena.input, &error))
            ck_abort_msg("%s", error.message);
        for (int side = 0; side < SIDES; side++)
            tern_controls_advance(&arena.input.players[side]);
    }
    if (tern_world_error(arena.world)->status)
        ck_abort_msg("%s", tern_world_error(arena.world)->message);
    arena.now = match_state(arena.match);
}

void arena_hold(int side, Action action, bool down)
{
    tern_controls_hold(&arena.input.players[side], action, down);
}

void arena_push(int side, float right, float forward)
{
    keys_push(&arena.input.players[side], right, forward);
}

void arena_let_play(Beginner *beginner)
{
    beginner_play(beginner, &arena.now, &arena.input.players[0]);
}

void arena_stand(int side, float x, float z)
{
    TERN_EDIT(arena.world, arena.now.players[side].entity, tern_matrix)->position =
        tern_vec3_make(x, 0, z);
    arena.now = match_state(arena.match);
}

void arena_hit(int side, ShotKind kind, tern_vec3 from, tern_vec3 velocity)
{
    TERN_EDIT(arena.world, arena.now.players[side].entity, Rally)->next = side;
    TERN_BROADCAST(arena.world, Shot, .side = side, .kind = kind, .from = from,
                   .velocity = velocity, .feet = arena.now.players[side].position);
    arena_run(1);
    events_read = arena.now.journal->count;
}

Event arena_await(EventKind kind)
{
    for (int tick = 0; tick < 120 * SECOND; tick++) {
        const Journal *journal = arena.now.journal;
        if (journal->count - events_read > JOURNAL_SIZE)
            events_read = journal->count - JOURNAL_SIZE;
        while (events_read < journal->count) {
            Event event = journal->events[events_read++ % JOURNAL_SIZE];
            if (event.kind == kind)
                return event;
        }
        arena_run(1);
    }
    ck_abort_msg("no event of kind %d came", (int)kind);
    return (Event){0};
}

Bounce arena_await_bounce(SurfaceKind surface)
{
    Bounce bounce;
    do
        bounce = arena_await(EVENT_BOUNCE).bounce;
    while (bounce.surface != surface);
    return bounce;
}

#include "sim/match.h"

#include "sim/cast.h"
#include "sim/parts.h"

#include <stdio.h>
#include <stdlib.h>
#include <tern/body.h>
#include <tern/files.h>
#include <tern/matrix.h>
#include <tern/replay.h>
#include <tern/save.h>
#include <tern/scene_file.h>

/* What a replay calls each set of rules, from the first. Add one whenever the same input would play
 * out differently. The tuning is part of the world, and so travels in the replay. */
static const char *const rules_names[] = {"squash 1", "squash 2"};

#define STOCK_DATA "demo-squash/data"

struct Match {
    tern_world *world;
    tern_entity referee, court;
    tern_recorder *recorder;
    tern_checker *checker;
    tern_replay *replay;
    tern_error logged; /* The world's last error since this was cleared. */
};

static void note_error(void *user, tern_log_level level, const char *line)
{
    Match *match = user;
    if (level == TERN_LOG_ERROR)
        tern_error_set(&match->logged, TERN_ERROR_FORMAT, "%s", line);
}

/* Passes on the cause of a call to the world, if it failed. */
static tern_status explain(const Match *match, tern_status status, tern_error *error)
{
    if (status && error)
        *error = *tern_world_error(match->world);
    return status;
}

static Match *begin(uint64_t seed, tern_error *error)
{
    Match *match = calloc(1, sizeof *match);
    if (!match) {
        tern_error_set(error, TERN_ERROR_MEMORY, "no memory for a match");
        return NULL;
    }
    match->world =
        tern_world_create(&(tern_world_desc){.seed = seed, .log = {note_error, match}}, error);
    if (match->world && !explain(match, cast_register(match->world), error))
        return match;
    match_destroy(match);
    return NULL;
}

static bool has_all(tern_world *world, tern_entity entity, const tern_data_def *const *defs)
{
    for (; *defs; defs++)
        if (!tern_entity_alive(world, entity) || !tern_get(world, entity, *defs))
            return false;
    return true;
}

static tern_status find_cast(Match *match)
{
    tern_world *world = match->world;
    match->referee = tern_entity_find(world, TERN_NO_ENTITY, "/referee");
    match->court = tern_entity_find(world, TERN_NO_ENTITY, "/court");

    if (!has_all(world, match->referee, TERN_DATA_DEFS(&Setup_def, &Cast_def, &Rally_def)))
        return tern_world_fail(world, TERN_ERROR_FORMAT, "this is not a squash match");
    if (!has_all(world, match->court, TERN_DATA_DEFS(&Paint_def)))
        return tern_world_fail(world, TERN_ERROR_FORMAT, "there is no \"court\" with a paint");
    return TERN_OK;
}

/* Returns the match if its world was filled, and otherwise destroys it. */
static Match *finish(Match *match, tern_status filled, tern_error *error)
{
    if (!explain(match, filled ? filled : find_cast(match), error))
        return match;
    match_destroy(match);
    return NULL;
}

static tern_status load(tern_world *world, const char *folder, const char *name)
{
    char path[TERN_PATH_SIZE];
    if (snprintf(path, sizeof path, "%s/%s", folder ? folder : STOCK_DATA, name) >=
        (int)sizeof path)
        return tern_world_fail(world, TERN_ERROR_LIMIT, "the data folder's path is too long");
    return tern_scene_load(world, path, &(tern_scene_desc){.watch = true});
}

Match *match_create(const Setup *setup, const char *data, tern_error *error)
{
    Match *match = begin(setup->seed, error);
    if (!match)
        return NULL;
    bool failed = load(match->world, data, "court.yaml") ||
                  load(match->world, data, "tuning.yaml") || cast_spawn(match->world, setup);
    return finish(match, failed ? tern_world_error(match->world)->status : TERN_OK, error);
}

Match *match_resume(const char *path, tern_error *error)
{
    Match *match = begin(0, error);
    return match ? finish(match, tern_world_load(match->world, path), error) : NULL;
}

tern_status match_renew(Match *match, const Setup *setup, const char *data)
{
    tern_error error = {TERN_OK};
    tern_bytes save = {0};
    Match *fresh = match_create(setup, data, &error);
    if (fresh && !explain(fresh, tern_world_save_bytes(fresh->world, &save), &error))
        explain(match, tern_world_load_bytes(match->world, save.data, save.size), &error);
    tern_bytes_free(&save);
    match_destroy(fresh);
    return error.status ? tern_world_fail(match->world, error.status, "%s", error.message)
                        : find_cast(match);
}

static bool is_side(int side)
{
    return side >= 0 && side < SIDES;
}

static bool has_two_sides(const Match *match)
{
    tern_world *world = match->world;
    const Cast *cast = TERN_GET(world, match->referee, Cast);
    const tern_data_def *const *player = TERN_DATA_DEFS(&Athlete_def, &Swing_def, &Chance_def);
    if (!has_all(
            world, match->referee,
            TERN_DATA_DEFS(&Score_def, &Statistics_def, &Journal_def, &Target_def, &Tuning_def)) ||
        !has_all(world, cast->ball, TERN_DATA_DEFS(&Ball_def, &tern_body_def)) ||
        !has_all(world, cast->players[0], player) || !has_all(world, cast->players[1], player))
        return false;
    MatchState state = match_state(match);
    const int sides[] = {state.rally->striker, state.rally->next, state.rally->ruling.winner,
                         state.score->winner};
    for (size_t i = 0; i < TERN_COUNT(sides); i++)
        if (sides[i] != NOBODY && !is_side(sides[i]))
            return false;
    return state.setup->mode == MODE_MATCH && is_side(state.score->server);
}

tern_status match_adopt(Match *match)
{
    tern_status status = find_cast(match);
    if (status || has_two_sides(match))
        return status;
    return tern_world_fail(match->world, TERN_ERROR_FORMAT, "this is not a match of two sides");
}

static Match *replay_under(const char *rules, const char *path, tern_error *error)
{
    Match *match = begin(0, error);
    if (!match)
        return NULL;
    match->replay = tern_replay_open(match->world, path, rules);
    return finish(match, match->replay ? TERN_OK : tern_world_error(match->world)->status, error);
}

Match *match_replay(const char *path, tern_error *error)
{
    tern_error cause = {TERN_ERROR_VERSION};
    Match *match = NULL;
    for (size_t i = 0; !match && cause.status == TERN_ERROR_VERSION && i < TERN_COUNT(rules_names);
         i++)
        match = replay_under(rules_names[i], path, &cause);
    if (!match && error)
        *error = cause;
    return match;
}

void match_destroy(Match *match)
{
    if (!match)
        return;
    match_stop_recording(match, NULL);
    tern_world_destroy(match->world);
    free(match);
}

tern_status match_tick(Match *match, const tern_input *input, tern_error *error)
{
    if (match->replay)
        return match_finished(match) ? TERN_OK
                                     : explain(match, tern_replay_tick(match->replay), error);
    if (match->recorder)
        return explain(match, tern_recorder_tick(match->recorder, input), error);
    tern_status status = tern_input_feed(match->world, input);
    return explain(match, status ? status : tern_world_tick(match->world), error);
}

bool match_finished(const Match *match)
{
    if (match->replay)
        return tern_replay_describe(match->replay).finished;
    return TERN_GET(match->world, match->referee, Rally)->phase == PHASE_OVER;
}

uint64_t match_replay_length(const Match *match)
{
    return tern_replay_describe(match->replay).length;
}

uint64_t match_replay_position(const Match *match)
{
    return tern_replay_describe(match->replay).tick;
}

tern_status match_seek(Match *match, uint64_t tick, tern_error *error)
{
    if (!match->replay)
        return tern_error_set(error, TERN_ERROR_STATE, "only a replay can seek");
    return explain(match, tern_replay_seek(match->replay, tick), error);
}

static PlayerState player_state(tern_world *world, tern_entity player)
{
    if (TERN_IS_NULL(player))
        return (PlayerState){0};
    return (PlayerState){.entity = player,
                         .position = tern_entity_position(world, player),
                         .athlete = TERN_GET(world, player, Athlete),
                         .swing = TERN_GET(world, player, Swing),
                         .chance = TERN_GET(world, player, Chance)};
}

MatchState match_state(const Match *match)
{
    static const Paint unpainted; /* If an edit to the running game's file took it away. */
    tern_world *world = match->world;
    tern_entity referee = match->referee;
    const Cast *cast = TERN_GET(world, referee, Cast);
    bool painted = has_all(world, match->court, TERN_DATA_DEFS(&Paint_def));
    return (MatchState){
        .setup = TERN_GET(world, referee, Setup),
        .tuning = TERN_GET(world, referee, Tuning),
        .paint = painted ? TERN_GET(world, match->court, Paint) : &unpainted,
        .rally = TERN_GET(world, referee, Rally),
        .score = TERN_GET(world, referee, Score),
        .statistics = TERN_GET(world, referee, Statistics),
        .journal = TERN_GET(world, referee, Journal),
        .target = TERN_GET(world, referee, Target),
        .practice = TERN_GET(world, referee, Practice),
        .course = TERN_GET(world, referee, Course),
        .lesson = TERN_GET(world, referee, Lesson),
        .ball = TERN_GET(world, cast->ball, Ball),
        .ball_position = tern_entity_position(world, cast->ball),
        .ball_velocity = TERN_GET(world, cast->ball, tern_body)->velocity,
        .players = {player_state(world, cast->players[0]), player_state(world, cast->players[1])},
    };
}

const char *match_rules(const Match *match)
{
    return rules_names[cast_rules(match->world) - 1];
}

tern_world *match_world(const Match *match)
{
    return match->world;
}

tern_status match_save(const Match *match, const char *path, tern_error *error)
{
    return explain(match, tern_world_save(match->world, path), error);
}

/* Then nothing but input may change the world. */
static bool is_on_tape(const Match *match)
{
    return match->recorder || match->replay || tern_world_net(match->world);
}

tern_status match_record(Match *match, const char *path, tern_error *error)
{
    if (is_on_tape(match))
        return tern_error_set(error, TERN_ERROR_STATE, "this match is a recording already");
    match->recorder = tern_recorder_create(match->world, path,
                                           &(tern_recorder_desc){.rules = match_rules(match)});
    return explain(match, match->recorder ? TERN_OK : tern_world_error(match->world)->status,
                   error);
}

tern_status match_stop_recording(Match *match, tern_error *error)
{
    tern_recorder *recorder = match->recorder;
    match->recorder = NULL;
    return recorder ? explain(match, tern_recorder_finish(recorder), error) : TERN_OK;
}

tern_status match_set_assists(Match *match, int side, Assist move, Assist aim, tern_error *error)
{
    if (side < 0 || side >= SIDES || move >= ASSIST_COUNT || aim >= ASSIST_COUNT)
        return tern_error_set(error, TERN_ERROR_ARGUMENT, "there is no such side or assist");
    if (is_on_tape(match))
        return tern_error_set(error, TERN_ERROR_STATE,
                              "assists cannot change in a recording, or online");
    Entrant *entrant = &TERN_EDIT(match->world, match->referee, Setup)->sides[side];
    entrant->move_assist = move;
    entrant->aim_assist = aim;
    return TERN_OK;
}

tern_status match_reload(Match *match, tern_error *error)
{
    match->logged.status = TERN_OK;
    if (!is_on_tape(match))
        tern_scene_poll(match->world);
    return explain(match, match->logged.status, error);
}

tern_status match_check(Match *match, tern_error *error)
{
    match->checker = tern_checker_create(match->world);
    return explain(match, match->checker ? TERN_OK : tern_world_error(match->world)->status, error);
}

tern_status match_stop_checking(Match *match, tern_error *error)
{
    tern_checker *checker = match->checker;
    match->checker = NULL;
    return checker ? explain(match, tern_checker_finish(checker), error) : TERN_OK;
}

#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_OBJECT_BYTES = 1 << 24
};

live_game game;

static void walk(const tern_step *step, void *state)
{
    Walker *walker = state;
    walker->steps++;
    TERN_WRITE(step, tern_matrix)->position.x += walker->speed * step->dt;
}

const tern_component_def Walker_def = {
    TERN_TYPE(Walker, "walker", TERN_FIELD(Walker, speed), TERN_FIELD(Walker, steps),
              TERN_FIELD(Walker, leader)),
    .needs = {TERN_WRITES(tern_matrix)},
    .update = walk,
};

static void climb(const tern_step *step, void *state)
{
    Climber *climber = state;
    climber->steps++;
    TERN_WRITE(step, tern_matrix)->position.y += (float)climber->climb;
}

const tern_component_def Climber_def = {
    TERN_TYPE(Climber, "walker", TERN_FIELD(Climber, climb, .initial = {2}),
              TERN_FIELD(Climber, leader), TERN_FIELD(Climber, steps), TERN_FIELD(Climber, speed)),
    .needs = {TERN_WRITES(tern_matrix)},
    .update = climb,
};

const tern_types walker_types = {.components = TERN_COMPONENT_DEFS(&Walker_def)};
const tern_types climber_types = {.components = TERN_COMPONENT_DEFS(&Climber_def)};

const tern_state_def idle_state = {"idle"};

void make_folder(void)
{
    game = (live_game){.folder = "/tmp/tern-live-XXXXXX"};
    test_allocator_init(&game.memory);
    ck_assert_ptr_nonnull(mkdtemp(game.folder));
    snprintf(game.object, sizeof game.object, "%s/game.so", game.folder);
}

void clean_up(void)
{
    if (game.app)
        ck_assert_int_eq(tern_program_finish(game.app), 0);
    ck_assert_uint_eq(game.memory.live_blocks, 0);
    (void)remove(game.object);
    ck_assert_int_eq(rmdir(game.folder), 0);
}

static void note_line(void *user, tern_log_level level, const char *line)
{
    (void)user;
    game.errors += level == TERN_LOG_ERROR;
    game.warnings += level == TERN_LOG_WARNING;
    game.reloads += strcmp(line, "reloaded game.so") == 0;
    if (level != TERN_LOG_INFO)
        snprintf(level == TERN_LOG_ERROR ? game.error : game.warning, TERN_ERROR_SIZE, "%s", line);
}

void start(const tern_program *program)
{
    static tern_live_code same;
    same = (tern_live_code){program};
    tern_program observed = *program;
    observed.app.world.allocator = game.memory.allocator;
    observed.app.world.log = (tern_log){note_line};
    game.app = tern_program_start(&observed, NULL);
    publish(&same);
    ck_assert_int_eq(tern_live_watch(game.app, game.object), TERN_OK);
    ck_assert_int_eq(tern_app_frame(game.app, 0), TERN_OK);
    ck_assert_msg(game.reloads == 1, "%s", game.error);
    game.world = tern_app_state(game.app, 0)->world;
}

static const tern_program *const walker_program = PROGRAM(&idle_state, &walker_types);

tern_entity start_walker(void)
{
    start(walker_program);
    tern_entity walker = tern_spawn(game.world, "walker");
    TERN_ATTACH(game.world, walker, Walker, .speed = 60, .leader = walker);
    run_ticks(10);
    return walker;
}

void run_ticks(int count)
{
    for (int i = 0; i < count; i++)
        ck_assert_msg(!tern_app_tick(game.app), "%s", game.error);
}

tern_bytes build(const tern_live_code *code)
{
    char text[TERN_PATH_SIZE];
    snprintf(text, sizeof text, "%p", (const void *)code);
    setenv("RELAYED_CODE", text, 1);
    const char *top = getenv("top_builddir");
    snprintf(text, sizeof text, "%s/tests/reload/.libs/relay.so", top ? top : ".");
    tern_bytes object = {0};
    tern_error error;
    ck_assert_msg(!tern_file_read(text, MAX_OBJECT_BYTES, &object, &error), "%s", error.message);
    return object;
}

void publish(const tern_live_code *code)
{
    /* A new size is seen however coarse the file system's clock is. */
    static size_t builds;
    tern_bytes object = build(code);
    builds++;
    memset(tern_bytes_extend(&object, builds), 0, builds);
    FILE *file = fopen(game.object, "wb");
    ck_assert_uint_eq(fwrite(object.data, object.size, 1, file), 1);
    ck_assert_int_eq(fclose(file), 0);
    tern_bytes_free(&object);
}

void wait_for_watcher(void)
{
    tern_app_set_paused(game.app, true);
    for (int frame = 0; frame < 4; frame++)
        ck_assert_int_eq(tern_app_frame(game.app, 0.25), TERN_OK);
    tern_app_set_paused(game.app, false);
}

void reload(const tern_live_code *code)
{
    const int reloads = game.reloads, errors = game.errors;
    publish(code);
    wait_for_watcher();
    ck_assert_msg(game.errors == errors, "%s", game.error);
    ck_assert_int_eq(game.reloads, reloads + 1);
}

static uint64_t hash_states(void)
{
    uint64_t hash = 0;
    const tern_state *state;
    for (size_t depth = 0; (state = tern_app_state(game.app, depth)); depth++)
        hash = hash * 31 + (tern_world_hash(state->world) ^ (uintptr_t)state->def);
    return hash;
}

void expect_refusal(const char *cause)
{
    const int reloads = game.reloads, errors = game.errors;
    const uint64_t hash = hash_states();
    wait_for_watcher();
    assert_contains(game.error, "game.so was not reloaded: ");
    assert_contains(game.error, cause);
    ck_assert_str_eq(tern_app_error(game.app)->message, game.error);
    ck_assert_int_eq(game.errors, errors + 1);
    ck_assert_int_eq(game.reloads, reloads);
    ck_assert_uint_eq(hash_states(), hash);
}

void refuse(const tern_live_code *code, const char *cause)
{
    publish(code);
    expect_refusal(cause);
}

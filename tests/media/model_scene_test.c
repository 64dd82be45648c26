/* Scenes with models, as they are edited, written, rewound, saved and recorded. */
#include "sdl/fixture.h"

#include <stdio.h>
#include <string.h>

static const char *const shapes[] = {"one", "two"};

/* It has no application, as a server's or a tool's would not. */
static tern_world *game;

static void set_up(void)
{
    create_app();
    write_text("one.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\no one\nf 1 2 3\n");
    write_text("two.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\no two\nf 1 2 3\n");
    game = create_stock_world();
}

static void tear_down(void)
{
    tern_world_destroy(game);
    destroy_app();
}

TEST_FIXTURE(set_up, tear_down)

#define assert_works(call) ck_assert_msg(!(call), "%s", tern_world_error(game)->message)

static void write_scene(const char *text)
{
    ck_assert(!tern_file_write("level.yaml", text, strlen(text), NULL));
}

static bool shows(tern_entity entity, const char *shape)
{
    return !TERN_IS_NULL(tern_entity_find(game, entity, shape));
}

TEST(an_edit_to_its_file_swaps_a_model_and_one_to_its_clip_does_not)
{
    write_scene("version: 1\nentities: {m: {model: {file: one.obj}}}");
    assert_works(tern_scene_load(game, "level.yaml", &(tern_scene_desc){.watch = true}) ||
                 tern_world_tick(game));
    write_scene("version: 1\nentities: {m: {model: {file: two.obj}}}");
    ck_assert(tern_scene_poll(game) && shows(TERN_NO_ENTITY, "two") &&
              !shows(TERN_NO_ENTITY, "one"));
    tern_entity spawned = tern_entity_find(game, TERN_NO_ENTITY, "m/model");
    write_scene("version: 1\nentities: {m: {model: {file: two.obj, clip: walk}}}");
    ck_assert(tern_scene_poll(game) && tern_entity_alive(game, spawned));
}

TEST(a_started_model_is_written_as_its_component_alone)
{
    char text[256];
    write_scene("version: 1\nentities: {m: {model: {file: one.obj}, children: {model: }}}");
    assert_works(tern_scene_load(game, "level.yaml", NULL) || tern_world_tick(game));
    ck_assert_msg(tern_scene_text(game, text, sizeof text), "%s", tern_world_error(game)->message);
    ck_assert_ptr_null(strstr(text, "spawned"));
    tern_world *copy = create_stock_world();
    ck_assert(!tern_scene_load_text(copy, text, strlen(text), NULL) && !tern_world_tick(copy));
    ck_assert_uint_eq(tern_world_hash(copy), tern_world_hash(game));
    tern_world_destroy(copy);

    TERN_ATTACH(game, tern_spawn(game, "fan"), tern_chase,
                .target = tern_entity_find(game, TERN_NO_ENTITY, "one"));
    ck_assert_uint_eq(tern_scene_text(game, text, sizeof text), 0);
    assert_contains(tern_world_error(game)->message, "a component spawns it");
}

/* The property test. Every entity at the top is called "coin", and its x says which it is: the
 * file's are below COINS, and the game's own are at COINS. The file sets y, and the game sets z. */

enum {
    COINS = 5,
    STEPS = 120
};

typedef struct coin {
    bool listed; /* In the text. */
    bool alive;
    unsigned y, z, shape;
} coin;

/* What a world should hold. */
typedef struct model {
    coin coins[COINS];
    unsigned own;
} model;

static tern_random dice;
static coin file[COINS];
static model now, at_snapshot, at_save;
static tern_snapshot *snapshot;

static unsigned roll(unsigned sides)
{
    return tern_random_below(&dice, sides);
}

/* NULL if there is none. */
static tern_matrix *matrix_of_coin(unsigned x, tern_entity *found, unsigned *count)
{
    tern_matrix *matrix = NULL;
    *count = 0;
    TERN_EACH_ENTITY (game, entity)
        if (!strcmp(tern_entity_name(game, entity), "coin") &&
            tern_entity_position(game, entity).x == (float)x) {
            matrix = TERN_EDIT(game, *found = entity, tern_matrix);
            ++*count;
        }
    return matrix;
}

static void verify(void)
{
    tern_entity entity;
    unsigned count;
    for (unsigned x = 0; x < COINS; x++) {
        const coin *expected = &now.coins[x];
        const tern_matrix *matrix = matrix_of_coin(x, &entity, &count);
        ck_assert_uint_eq(count, expected->alive);
        if (!matrix)
            continue;
        ck_assert(matrix->position.y == (float)expected->y &&
                  matrix->position.z == (float)expected->z);
        ck_assert(shows(entity, shapes[expected->shape]) &&
                  tern_entity_child_count(game, entity) == 1);
    }
    matrix_of_coin(COINS, &entity, &count);
    ck_assert_uint_eq(count, now.own);
}

static void write_coins(void)
{
    char text[COINS * 128] = "version: 1\nentities:\n";
    for (unsigned i = 0, first = roll(COINS); i < COINS; i++) {
        unsigned x = (first + i) % COINS;
        if (file[x].listed)
            snprintf(
                text + strlen(text), sizeof text - strlen(text),
                "- {name: coin, id: c%u, matrix: {position: [%u, %u, 0]}, model: {file: %s.obj}}\n",
                x, x, file[x].y, shapes[file[x].shape]);
    }
    write_scene(text);
}

/* Brings the model up to date with the file, and says whether that changes the world. */
static bool follow_file(void)
{
    bool changed = false;
    for (unsigned x = 0; x < COINS; x++) {
        const coin *before = &now.coins[x];
        coin after = file[x];
        after.alive = after.listed && (before->alive || !before->listed);
        /* The position is one field, so an edit to y sets z too. */
        after.z = before->alive && before->y == after.y ? before->z : 0;
        changed |= after.alive != before->alive ||
                   (after.alive && (after.y != before->y || after.shape != before->shape));
        now.coins[x] = after;
    }
    return changed;
}

static void edit(void)
{
    file[roll(COINS)] = (coin){.listed = roll(4) > 0, .y = roll(2)};
    file[roll(COINS)].shape = roll(2);
    write_coins();
    bool changed = tern_scene_poll(game);
    ck_assert_int_eq(changed, follow_file());
    assert_works(tern_world_tick(game));
}

static void play(void)
{
    tern_entity entity;
    unsigned count, x = roll(COINS);
    tern_matrix *matrix = matrix_of_coin(x, &entity, &count);
    if (!matrix) {
        TERN_SET(game, tern_spawn(game, "coin"), tern_matrix, .position = {COINS, 0, 0});
        now.own++;
    } else if (roll(3)) {
        matrix->position.z = (float)++now.coins[x].z;
    } else {
        assert_works(tern_destroy(game, entity));
        now.coins[x].alive = false;
    }
    assert_works(tern_world_tick(game));
}

static void take_snapshot(void)
{
    tern_snapshot_destroy(snapshot);
    ck_assert_ptr_nonnull(snapshot = tern_snapshot_create(game));
    at_snapshot = now;
}

static void go_back(void)
{
    assert_works(tern_snapshot_restore(snapshot));
    now = at_snapshot;
}

static void save(void)
{
    assert_works(tern_world_save(game, "game.save"));
    at_save = now;
}

static void load(void)
{
    assert_works(tern_world_load(game, "game.save"));
    now = at_save;
}

static void start_afresh(void)
{
    tern_world_destroy(game);
    snapshot = NULL;
    game = create_stock_world();
    assert_works(tern_scene_load(game, "level.yaml", &(tern_scene_desc){.watch_only = true}));
}

static void load_afresh(void)
{
    start_afresh();
    load();
    take_snapshot();
}

/* The game goes on from the end of the replay. */
static void record_and_replay_afresh(void)
{
    tern_recorder *recorder = tern_recorder_create(game, "game.replay", NULL);
    assert_works(tern_recorder_tick(recorder, NULL) || tern_recorder_tick(recorder, NULL) ||
                 tern_recorder_finish(recorder));
    uint64_t hash = tern_world_hash(game);
    start_afresh();
    tern_replay *replay = tern_replay_open(game, "game.replay", NULL);
    assert_works(tern_replay_tick(replay) || tern_scene_poll(game) || tern_replay_tick(replay));
    ck_assert(tern_replay_describe(replay).finished && tern_world_hash(game) == hash);
    tern_replay_destroy(replay);
    take_snapshot();
}

TEST_LOOP(edits_rewinds_saves_and_recordings_agree_with_a_model, 6)
{
    static void (*const steps[])(void) = {edit,
                                          edit,
                                          edit,
                                          edit,
                                          play,
                                          play,
                                          play,
                                          take_snapshot,
                                          go_back,
                                          save,
                                          load,
                                          load_afresh,
                                          record_and_replay_afresh};
    dice = (tern_random){(uint64_t)_i};
    now = (model){0};
    snapshot = NULL;
    for (unsigned x = 0; x < COINS; x++)
        file[x] = (coin){.listed = x % 2 == 0};
    write_coins();
    follow_file();
    assert_works(tern_scene_load(game, "level.yaml", &(tern_scene_desc){.watch = true}) ||
                 tern_world_tick(game));
    take_snapshot();
    save();
    for (int step = 0; step < STEPS; step++) {
        steps[roll(TERN_COUNT(steps))]();
        ck_assert(!tern_scene_poll(game));
        verify();
    }
}

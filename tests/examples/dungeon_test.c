/* The dungeon example, played by keys alone. */
#include "dungeon_pilot.h"

#include "config.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SECOND = 60,
    LONGEST_GAME = 90 * SECOND,
    LARGEST_SAVE = 200000
};

#define SAVE_FILE "tern-dungeon/dungeon.save"

static char folder[sizeof "/tmp/dungeon-XXXXXX"];
static tern_file_path first_folder;
static Pilot pilot;
static const char *expected_complaint;

static void enter_folder(void)
{
    ck_assert(getcwd(first_folder.text, sizeof first_folder.text));
    strcpy(folder, "/tmp/dungeon-XXXXXX");
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    setenv("XDG_CONFIG_HOME", folder, 1);
    setenv("TERN_DATA_PATH", TERN_SOURCE_DIR, 1);
    expected_complaint = NULL;
}

static void finish(void)
{
    if (pilot.app)
        ck_assert_int_eq(tern_program_finish(pilot.app), 0);
    pilot.app = NULL;
}

static void leave_folder(void)
{
    static const char *const files[] = {"pilot.run", "program.run", SAVE_FILE, "tern-dungeon"};
    finish();
    for (size_t i = 0; i < TERN_COUNT(files); i++)
        remove(files[i]);
    ck_assert(chdir(first_folder.text) == 0 && rmdir(folder) == 0);
}

TEST_FIXTURE(enter_folder, leave_folder)

static void forbid_complaints(void *user, tern_log_level level, const char *message)
{
    (void)user;
    if (level >= TERN_LOG_WARNING && !(expected_complaint && strstr(message, expected_complaint)))
        ck_abort_msg("the example logged: %s", message);
}

static void run(int ticks)
{
    for (int i = 0; i < ticks; i++)
        if (!tern_program_frame(pilot.app, 0))
            ck_abort_msg("the program ended: %s", tern_app_error(pilot.app)->message);
}

static void tap(const char *key)
{
    pilot_press(&pilot, key, true);
    pilot_press(&pilot, key, false);
    run(1);
}

static void hold(const char *key, int ticks)
{
    pilot_press(&pilot, key, true);
    run(ticks);
    pilot_press(&pilot, key, false);
}

/* Starts a new application, at its title. */
static void start(tern_program program)
{
    finish();
    program.headless = true;
    program.app.world.log = (tern_log){forbid_complaints};
    pilot = (Pilot){tern_program_start(&program, NULL)};
    ck_assert_ptr_nonnull(pilot.app);
    run(1);
}

static tern_state *top(void)
{
    return tern_app_state(pilot.app, 0);
}

static bool is_in(const char *state)
{
    return strcmp(top()->def->name, state) == 0;
}

static tern_world *begin_game(tern_program program)
{
    start(program);
    tap("enter");
    ck_assert(is_in("play"));
    run(1);
    return top()->world;
}

static void choose(const char *label)
{
    for (int i = 0; strcmp(tern_ui_focused(tern_state_ui(top())).label, label) != 0; i++) {
        ck_assert_msg(i < 8, "the menu has no \"%s\"", label);
        tap("down");
    }
    tap("enter");
}

static tern_entity find(tern_world *world, const char *path)
{
    return tern_entity_find(world, TERN_NO_ENTITY, path);
}

static tern_vec3 position_of(tern_world *world, const char *path)
{
    return tern_entity_position(world, find(world, path));
}

static float points_of(tern_world *world, const char *path)
{
    return TERN_GET(world, find(world, path), tern_hit_points)->current;
}

static void play_tick(void)
{
    ck_assert(is_in("play") && tern_world_ticks(top()->world) < LONGEST_GAME);
    pilot_steer(&pilot);
    run(1);
}

static void wait_a_tick(tern_world *world)
{
    ck_assert_uint_lt(tern_world_ticks(world), LONGEST_GAME);
    run(1);
}

static void play_until(bool (*moment)(tern_world *))
{
    while (!moment(top()->world))
        play_tick();
}

static bool is_won(tern_world *world)
{
    return quest_of(world)->outcome == WON;
}

static bool is_mid_fight(tern_world *world)
{
    tern_entity ogre = find(world, "/level/map/ogre");
    return !TERN_IS_NULL(find(world, "/knight/slash")) &&
           TERN_GET(world, ogre, tern_material)->color.g < 1;
}

static bool is_door_moving(tern_world *world)
{
    const tern_body *body = TERN_GET(world, find(world, "/level/map/door"), tern_body);
    return body && body->velocity.y > 0.5f;
}

/* Runs the example's own program with no window, and gives its exit status. */
static int run_program(const char *const *flags)
{
    const char *build = getenv("top_builddir");
    char program[2 * sizeof first_folder];
    snprintf(program, sizeof program, "%s/examples/dungeon/dungeon",
             build ? build : first_folder.text);
    const char *words[12] = {program, "--headless"};
    char *arguments[TERN_COUNT(words)];
    for (size_t i = 0; flags[i]; i++)
        words[2 + i] = flags[i];
    memcpy(arguments, words, sizeof words); /* execv() is not declared with const. */
    pid_t child = fork();
    if (child == 0) {
        execv(program, arguments);
        _exit(EXIT_FAILURE);
    }
    int status;
    ck_assert(child > 0 && waitpid(child, &status, 0) == child);
    return status;
}

static void assert_same_files(const char *first, const char *second)
{
    FILE *a = fopen(first, "rb"), *b = fopen(second, "rb");
    ck_assert(a && b);
    int byte;
    bool same;
    do
        same = (byte = fgetc(a)) == fgetc(b);
    while (same && byte != EOF);
    fclose(a);
    fclose(b);
    ck_assert(same);
}

TEST(two_players_win_and_the_run_is_deterministic_and_replays_in_a_new_process)
{
    tern_program program = dungeon_program;
    program.record = "pilot.run";
    program.check_determinism = true;
    tern_world *world = begin_game(program);
    play_until(is_won);
    run(1);
    ck_assert(is_in("ending"));
    ck_assert(TERN_IS_NULL(find(world, "/level/map/door")));
    ck_assert_int_gt(TERN_GET(world, find(world, "/knight"), Purse)->gold +
                         TERN_GET(world, find(world, "/ranger"), Purse)->gold,
                     0);
    char ticks[24];
    snprintf(ticks, sizeof ticks, "%" PRIu64, tern_app_clock(pilot.app).ticks);
    finish();

    ck_assert_int_eq(run_program(TERN_NAMES("--keys", pilot.script, "--ticks", ticks, "--record",
                                            "program.run")),
                     0);
    assert_same_files("pilot.run", "program.run");
    ck_assert_int_eq(run_program(TERN_NAMES("--replay", "program.run")), 0);
}

static void save_from_the_pause_menu(void)
{
    pilot_let_go(&pilot);
    run(1);
    tap("escape");
    ck_assert(is_in("pause"));
    choose("Save");
    choose("Resume");
    struct stat save;
    ck_assert_int_eq(stat(SAVE_FILE, &save), 0);
    ck_assert_int_lt(save.st_size, LARGEST_SAVE);
}

TEST_LOOP(a_new_application_goes_on_exactly_from_a_save, 2)
{
    static uint64_t hashes[LONGEST_GAME];
    bool (*moment)(tern_world *) = _i ? is_door_moving : is_mid_fight;
    tern_world *world = begin_game(dungeon_program);
    play_until(moment);
    save_from_the_pause_menu();
    size_t count = 0;
    for (; hashes[count++] = tern_world_hash(world), !is_won(world);)
        play_tick();
    ck_assert_uint_gt(count, SECOND);

    start(dungeon_program);
    choose("Load");
    world = top()->world;
    ck_assert(moment(world));
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            play_tick();
        ck_assert_msg(tern_world_hash(world) == hashes[i], "they differ after %zu ticks", i);
    }
    ck_assert(is_won(world));
}

TEST(a_damaged_save_leaves_the_game_as_it_was)
{
    tern_world *world = begin_game(dungeon_program);
    save_from_the_pause_menu();
    ck_assert_int_eq(truncate(SAVE_FILE, 100), 0);
    const uint64_t hash = tern_world_hash(world);
    expected_complaint = "dungeon.save";
    tap("escape");
    choose("Load");
    choose("Resume");
    ck_assert_uint_eq(tern_world_hash(top()->world), hash);
}

TEST(each_player_moves_only_their_own_hero)
{
    static const struct {
        const char *source, *hero, *other;
        tern_vec3 way;
    } moves[] = {
        {"a", "/knight", "/ranger", {-1}},
        {"right", "/ranger", "/knight", {1}},
        {"w", "/knight", "/ranger", {0, 1}},
        {"down", "/ranger", "/knight", {0, -1}},
        {"pad1:down", "/knight", "/ranger", {0, -1}},
        {"pad2:left_y", "/ranger", "/knight", {0, 1}},
    };
    tern_world *world = begin_game(dungeon_program);
    for (size_t i = 0; i < TERN_COUNT(moves); i++) {
        tern_vec3 from = position_of(world, moves[i].hero),
                  other = position_of(world, moves[i].other);
        hold(moves[i].source, 10);
        run(10);
        tern_vec3 moved = tern_vec3_subtract(position_of(world, moves[i].hero), from);
        ck_assert_msg(tern_vec3_dot(moved, moves[i].way) > 0.5f, "%s did not move",
                      moves[i].source);
        ck_assert_float_eq(tern_vec3_distance(position_of(world, moves[i].other), other), 0);
    }
}

TEST(the_door_stays_shut_without_the_key)
{
    tern_world *world = begin_game(dungeon_program);
    pilot_press(&pilot, "space", true);
    pilot_press(&pilot, "w", true);
    while (position_of(world, "/knight").y < -11.5f)
        wait_a_tick(world);
    run(SECOND / 2);
    ck_assert(!is_door_moving(world));
    assert_contains(TERN_GET(world, find(world, "/party"), tern_speech)->text, "locked");
    ck_assert_float_eq_tol(position_of(world, "/knight").y, -11.35f, 0.1f);
}

TEST(only_the_monster_that_is_struck_flashes)
{
    tern_world *world = begin_game(dungeon_program);
    int flashing = 0;
    while (!flashing) {
        play_tick();
        TERN_EACH_CHILD (world, find(world, "/level/map"), thing)
            flashing += TERN_GET(world, thing, tern_hit_points) &&
                        TERN_GET(world, thing, tern_material)->color.g < 1;
    }
    ck_assert_int_eq(flashing, 1);
}

TEST(a_monster_comes_round_a_wall_to_bite)
{
    const tern_vec3 lair = {8.5f, -3.5f, 0}, behind_wall = {7, -7.5f, 0};
    tern_world *world = begin_game(dungeon_program);
    TERN_EACH_CHILD (world, find(world, "/level/map"), thing)
        if (TERN_GET(world, thing, tern_hit_points))
            tern_entity_set_enabled(
                world, thing, tern_vec3_distance(tern_entity_position(world, thing), lair) < 1);
    TERN_EDIT(world, find(world, "/knight"), tern_matrix)->position = behind_wall;
    tern_hit wall =
        tern_space_ray(tern_world_space(world), lair, behind_wall, &(tern_filter){.mask = 1});
    ck_assert(!TERN_IS_NULL(wall.entity));
    const float unhurt = points_of(world, "/knight");
    run(5 * SECOND);
    ck_assert_float_lt(points_of(world, "/knight"), unhurt);
}

TEST(a_fallen_hero_is_helped_up_and_the_game_is_lost_when_both_are_down)
{
    tern_world *world = begin_game(dungeon_program);
    hold("w", SECOND);
    while (points_of(world, "/knight") > 0)
        wait_a_tick(world);
    ck_assert_int_eq(quest_of(world)->outcome, PLAYING);
    while (points_of(world, "/knight") == 0)
        play_tick();

    pilot_let_go(&pilot);
    pilot_press(&pilot, "w", true);
    pilot_press(&pilot, "up", true);
    while (is_in("play"))
        wait_a_tick(world);
    ck_assert_int_eq(quest_of(world)->outcome, LOST);

    tap("space");
    ck_assert(is_in("ending"));
    run(2 * SECOND);
    choose("New game");
    ck_assert_int_eq(quest_of(top()->world)->outcome, PLAYING);
}

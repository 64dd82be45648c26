#include "quest_pilot.h"

#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char home[] = "/tmp/tern-quest-XXXXXX";

static tern_file_path in_home(const char *name)
{
    tern_file_path path;
    snprintf(path.text, sizeof path.text, "%s/%s", home, name);
    return path;
}

static int run(const char *const *arguments)
{
    const pid_t child = fork();
    if (!child) {
        execvp(arguments[0], (char *const *)(uintptr_t)arguments);
        _exit(127);
    }
    int status;
    return waitpid(child, &status, 0) == child ? status : -1;
}

static void move_to(const char *user)
{
    setenv("XDG_CONFIG_HOME", in_home(user).text, 1);
}

static void make_home(void)
{
    strcpy(home, "/tmp/tern-quest-XXXXXX");
    ck_assert(mkdtemp(home));
    setenv("TERN_DATA_PATH", TERN_SOURCE_DIR, 1);
    move_to("first");
}

static void remove_home(void)
{
    free(pilot.flight);
    ck_assert_int_eq(run((const char *[]){"rm", "-r", home, NULL}), 0);
}

TEST_FIXTURE(make_home, remove_home)

/* Runs the real program with no window. */
#define QUEST(...) run((const char *[]){quest_path().text, "--headless", __VA_ARGS__, NULL})

static tern_file_path quest_path(void)
{
    tern_file_path path;
    const char *build = getenv("top_builddir");
    snprintf(path.text, sizeof path.text, "%s/examples/quest/quest", build ? build : ".");
    return path;
}

static tern_bytes contents(const char *name)
{
    tern_bytes bytes = {0};
    ck_assert(!tern_file_read(in_home(name).text, TERN_MAX_SAVE_SIZE, &bytes, NULL));
    return bytes;
}

/* The flight as a script for --keys, for the caller to free. */
static char *script_of(const Flight *flight)
{
    char *script;
    size_t size;
    FILE *text = open_memstream(&script, &size);
    for (const Sent *sent = flight->sent; sent < flight->sent + flight->sent_count; sent++)
        fprintf(text, "%d:%s=%.9g ", sent->frame + 1, sent->source, (double)sent->value);
    fclose(text);
    return script;
}

TEST(quest_is_played_to_its_end_deterministically_and_replays_in_a_new_process)
{
    const tern_file_path piloted = in_home("piloted.run"), real = in_home("real.run");
    tern_program program = quest_program;
    program.record = piloted.text;
    program.check_determinism = true;
    pilot_start(program);
    pilot_play_through();
    pilot_choose("Quit");
    pilot_finish();
    ck_assert_float_lt(pilot.flight->shortest_boom, 2);

    char *script = script_of(pilot.flight);
    ck_assert_int_eq(QUEST("--keys", script, "--ticks", "6000", "--record", real.text), 0);
    free(script);
    tern_bytes one = contents("piloted.run"), other = contents("real.run");
    ck_assert(one.size == other.size && memcmp(one.data, other.data, one.size) == 0);
    tern_bytes_free(&one);
    tern_bytes_free(&other);
    move_to("second");
    ck_assert_int_eq(QUEST("--replay", real.text), 0);
}

static void resume(const Flight *whole, int slot, const char *label, const char *file)
{
    tern_bytes save = contents(file);
    ck_assert_uint_lt(save.size, 200000);
    tern_bytes_free(&save);
    pilot_start(quest_program);
    pilot_choose("Load");
    pilot_choose(label);
    const Sent *sent = whole->sent, *end = sent + whole->sent_count;
    for (int frame = whole->saved_at[slot]; frame < whole->frames; frame++) {
        for (; sent < end && sent->frame <= frame; sent++)
            if (sent->frame == frame)
                pilot_send(sent->source, sent->value);
        pilot_wait(1);
        if (tern_world_digest(pilot_world()) != whole->digests[frame])
            ck_abort_msg("%s differs after %d frames", label, frame - whole->saved_at[slot]);
    }
    ck_assert_str_eq(pilot_screen(), "ending");
    pilot_finish();
    free(pilot.flight);
}

TEST(quest_resumes_exactly_from_saves_in_a_fight_and_in_the_cutscene)
{
    pilot_start(quest_program);
    pilot.saves = true;
    pilot_play_through();
    pilot_finish();
    Flight *whole = pilot.flight;
    ck_assert(whole->saved_at[1] > 0 && whole->saved_at[2] > whole->saved_at[1]);
    resume(whole, 2, "Slot 2", "first/tern-quest/2.save");
    resume(whole, 1, "Slot 1", "first/tern-quest/1.save");
    pilot.flight = whole;
}

TEST(quest_is_played_to_its_end_by_gamepad_which_rumbles)
{
    pilot_start(quest_program);
    pilot.on_pad = true;
    pilot_play_through();
    ck_assert_int_ge(pilot.flight->rumbles, 4 * 3 + 7);
    ck_assert_str_eq(profile_source(pilot.app, USE), "pad:b");
    pilot_finish();
}

TEST(quest_keeps_its_options_and_a_replay_needs_neither_them_nor_the_saves)
{
    pilot_start(quest_program);
    pilot_choose("Options");
    pilot_choose("Invert");
    pilot_tap("up");
    for (int i = 0; i < 4; i++)
        pilot_tap("right");
    pilot_choose("Forward");
    pilot_tap("s");
    pilot_choose("Done");
    pilot_choose("Play");
    pilot_wait(5);
    pilot_save(3);
    pilot_finish();
    free(pilot.flight);

    const tern_file_path recording = in_home("loaded.run");
    tern_program program = quest_program;
    program.record = recording.text;
    pilot_start(program);
    pilot_choose("Load");
    pilot_choose("Slot 3");
    const float pitch = pilot_hero()->pitch;
    pilot_send("mouse:move_x", 20);
    pilot_send("mouse:move_y", 20);
    pilot_send("s", 1);
    pilot_wait(20);
    ck_assert_float_eq_tol(pilot_hero()->yaw, -0.1f, 0.001f);
    ck_assert_float_eq_tol(pilot_hero()->pitch, pitch - 0.1f, 0.001f);
    ck_assert_float_lt(pilot_position("/hero").z, 8);
    ck_assert_str_eq(profile_source(pilot.app, BACK), "w");
    pilot_send("s", 0);
    pilot_save(1);
    pilot_finish();

    move_to("second");
    ck_assert_int_eq(QUEST("--replay", recording.text), 0);
    ck_assert_int_ne(access(in_home("second").text, F_OK), 0);
}

TEST(quest_starts_on_enter_with_a_usual_name_though_its_files_are_damaged)
{
    static const char *const files[] = {"options.yaml", "1.save"};
    for (int i = 0; i < 2; i++) {
        tern_file_path path;
        ck_assert(!tern_config_path("tern-quest", files[i], &path, NULL) &&
                  !tern_file_write(path.text, "version: 1\nvolume: 9", 20, NULL));
    }
    pilot_start(quest_program);
    assert_contains(TERN_APP_SYSTEM(pilot.app, Profile)->trouble.message, "the volume must be");
    pilot_tap("enter");
    pilot_send("d", 1);
    pilot_wait(15);
    ck_assert_float_gt(pilot_position("/hero").x, 0.5f);
    ck_assert_str_eq(pilot_hero()->pack.name, "Wren");
    pilot_tap("escape");
    pilot_choose("Load");
    pilot_choose("Slot 1");
    ck_assert_str_eq(pilot_screen(), "slots");
    pilot_finish();
}

TEST(quest_has_no_way_on_without_the_stack_and_the_key)
{
    pilot_start(quest_program);
    pilot_tap("enter");
    pilot_walk(-6.4f, 6);
    pilot_walk(-6.4f, 2);
    pilot_hop(-7.55f, 2);
    pilot_hop(-9, 2);
    ck_assert_float_eq_tol(pilot_position("/hero").y, 0.8f, 0.05f);

    pilot_walk(-5.5f, -2);
    pilot_walk(0, -3);
    pilot_walk(0, -12);
    while (pilot_hero()->held)
        pilot_wait(1);
    pilot_walk(0, -12);
    ck_assert(tern_entity_equal(pilot_hero()->near, pilot_find("lock")));
    pilot_tap("e");
    pilot_send("w", 1);
    pilot_wait(70);
    ck_assert_float_gt(pilot_position("/hero").z, -13);
    pilot_finish();
}

TEST(quest_goblins_go_around_a_hedge_and_a_hero_who_falls_tries_again)
{
    pilot_start(quest_program);
    pilot_tap("enter");
    pilot_walk(0, -1.5f);
    pilot_walk(0, 4);
    pilot_walk(5, 4);
    const tern_hit_points *points = TERN_GET(pilot_world(), pilot_find("/hero"), tern_hit_points);
    while (points->current > 4)
        pilot_wait(1);
    const float hurt = points->current;
    pilot_tap("q");
    ck_assert(points->current >= hurt + 4 && pilot_hero()->pack.items[POTION] == 0);
    while (strcmp(pilot_screen(), "play") == 0)
        pilot_wait(1);
    pilot_choose("Try again");
    pilot_wait(2);
    points = TERN_GET(pilot_world(), pilot_find("/hero"), tern_hit_points);
    ck_assert(points->current == 10 && pilot_position("/hero").z > 8);
    pilot_finish();
}

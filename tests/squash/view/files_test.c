/* The settings and the saved match, and what becomes of them when things go wrong. */
#include "squash/view/arcade.h"

#include "config.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <tern/hash.h>
#include <unistd.h>

TEST_FIXTURE(arcade_set_up, arcade_tear_down)

static void turn_setting(const char *label)
{
    arcade_choose("Settings");
    arcade_choose(label);
    arcade_press("escape");
}

/* Returns the hash of what was saved. */
static uint64_t play_and_save(int ticks)
{
    arcade_choose("Play");
    arcade_press("space");
    arcade_run(ticks);
    arcade_press("escape");
    uint64_t hash = arcade_hash();
    arcade_choose("Save and leave");
    return hash;
}

static uint64_t saved_hash(void)
{
    tern_error error;
    Match *match = match_resume(arcade_file("match.save"), &error);
    ck_assert_msg(match, "%s", error.message);
    uint64_t hash = tern_world_hash(match_world(match));
    match_destroy(match);
    return hash;
}

/* Makes writes past `bytes` fail, as on a full disk, or kill the process in mid-write. */
static void limit_files(rlim_t bytes, bool fatal)
{
    struct rlimit limit;
    signal(SIGXFSZ, fatal ? SIG_DFL : SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes;
    setrlimit(RLIMIT_FSIZE, &limit);
}

TEST(settings_are_kept_between_runs_and_reach_the_match)
{
    arcade_launch();
    turn_setting("Aim assist");
    arcade_launch();
    arcade_choose("Play");
    ck_assert_int_eq(arcade_match().setup->sides[0].aim_assist, ASSIST_FULL);
    arcade_press("escape");
    turn_setting("Aim assist");
    ck_assert_int_eq(arcade_match().setup->sides[0].aim_assist, ASSIST_OFF);
}

TEST(a_new_key_works_and_swaps_with_its_old_job)
{
    arcade_launch();
    arcade_choose("Settings");
    arcade_choose("Keys");
    arcade_choose("Drive");
    arcade_press("escape");
    ck_assert_str_eq(arcade_screen(), "keys");
    arcade_choose("Drive");
    arcade_press("c");

    arcade_launch();
    arcade_choose("Play");
    assert_contains(arcade_text(), "CDriveSpaceDrop");
    arcade_hold("c", true);
    arcade_run(1);
    ck_assert_int_eq(arcade_match().players[0].swing->stroke, STROKE_DRIVE);
    ck_assert_int_eq(arcade_match().players[0].swing->phase, SWING_BACK);
}

static const char *const damaged_settings[] = {
    "version: 1\nvolume: [",
    "version: 1\nvolume: 11\n",
    "version: 1\ncamera: 7\n",
    "version: 1\nlevel: -1\n",
    "version: 1\nrungs_climbed: 99\n",
    "version: 1\nplayers: [{drive: nonsense}, {}]\n",
    "version: 2\npad: {drive: start}\n",
    "version: 2\nprofile: {kit: 6}\n",
};

TEST_LOOP(damaged_settings_are_reported_and_set_aside, TERN_COUNT(damaged_settings))
{
    arcade_write("settings.yaml.damaged-1", "an earlier one");
    arcade_write("settings.yaml", damaged_settings[_i]);
    arcade_launch();
    assert_contains(arcade_text(), "Yoursettingsweredamaged");
    turn_setting("Volume");
    ck_assert_str_eq(arcade_read("settings.yaml.damaged-1"), "an earlier one");
    ck_assert_str_eq(arcade_read("settings.yaml.damaged-2"), damaged_settings[_i]);
    assert_contains(arcade_read("settings.yaml"), "volume: 9");
}

TEST(the_settings_of_the_first_release_still_open)
{
    Settings settings;
    ck_assert_int_eq(tern_settings_load(TERN_SOURCE_DIR "/tests/squash/settings-1.yaml",
                                        &Settings_def, &settings, NULL),
                     TERN_OK);
    ck_assert_int_eq(settings.camera, ANGLE_CLOSE);
    ck_assert_int_eq(settings.move_assist, ASSIST_OFF);
    ck_assert_int_eq(settings.rungs_climbed, 3);
    ck_assert_str_eq(settings_key(&settings, 0, KEY_ACTION + ACTION_DRIVE), "left_shift");
    ck_assert_str_eq(settings_key(&settings, 1, KEY_UP), "up");
}

TEST(a_key_from_the_first_release_keeps_its_one_job)
{
    arcade_install("settings-1.yaml", "settings.yaml");
    arcade_launch();
    const Game *game = arcade_game();
    ck_assert_str_eq(settings_key(&game->settings, 0, KEY_ACTION + ACTION_DRIVE), "left_shift");
    ck_assert_str_eq(settings_key(&game->settings, 0, KEY_ACTION + ACTION_EARLY), "z");
    ck_assert_int_eq(game->records.drills[DRILL_TARGETS].points, 450);
}

TEST(settings_of_version_2_reach_the_match)
{
    arcade_install("settings-2.yaml", "settings.yaml");
    arcade_launch();
    arcade_choose("Play");
    ck_assert_str_eq(arcade_match().setup->sides[0].name, "Ada");
    ck_assert(arcade_venue()->frame.players[0].look.left_handed);
    ck_assert_float_gt(arcade_venue()->frame.paint.shirts[0].g, 0.6f);
    arcade_hold("pad1:right_trigger", true);
    arcade_run(1);
    ck_assert_int_eq(arcade_match().players[0].swing->phase, SWING_BACK);
}

TEST(a_new_gamepad_button_works_and_swaps_with_its_old_job)
{
    arcade_launch();
    arcade_choose("Settings");
    arcade_choose("Keys");
    arcade_press("left");
    arcade_choose("Drive");
    arcade_press("pad1:start");
    arcade_choose("Drive");
    arcade_press("pad1:y");

    arcade_launch();
    arcade_choose("Play");
    arcade_hold("pad1:y", true);
    arcade_run(1);
    assert_contains(arcade_text(), "YDriveBDropALob");
    ck_assert_int_eq(arcade_match().players[0].swing->stroke, STROKE_DRIVE);
    ck_assert_int_eq(arcade_match().players[0].swing->phase, SWING_BACK);
}

TEST(settings_from_a_later_release_are_left_alone)
{
    arcade_write("settings.yaml", "version: 3\n");
    arcade_launch();
    turn_setting("Volume");
    ck_assert_str_eq(arcade_read("settings.yaml"), "version: 3\n");
}

TEST(a_saved_match_carries_on_where_it_was)
{
    arcade_launch();
    uint64_t hash = play_and_save(2 * SECOND);
    arcade_launch();
    arcade_point_at("Continue");
    arcade_hold("enter", true);
    arcade_run(1);
    ck_assert_uint_eq(arcade_hash(), hash);

    arcade_run(2 * SECOND);
    assert_contains(arcade_text(), "GETREADY");
    ck_assert_uint_eq(arcade_hash(), hash);
    arcade_run(SECOND);
    ck_assert_uint_ne(arcade_hash(), hash);
}

TEST(a_damaged_save_is_reported_and_kept)
{
    arcade_write("match.save", "not a match");
    arcade_launch();
    arcade_choose("Continue");
    ck_assert_str_eq(arcade_screen(), "title");
    assert_contains(arcade_text(), "couldnotbeopened");
    ck_assert_str_eq(arcade_read("match.save"), "not a match");
}

TEST(a_full_disk_keeps_the_old_files_and_the_match)
{
    arcade_launch();
    turn_setting("Volume");
    uint64_t hash = play_and_save(SECOND);
    arcade_choose("Play");
    arcade_press("escape");
    arcade_point_at("Save and leave");

    limit_files(100, false);
    arcade_press("enter");
    tern_error save_notice = arcade_game()->notice;
    arcade_game()->settings.volume = 1;
    game_store_settings(arcade_game());
    limit_files(RLIM_INFINITY, true);

    assert_contains(save_notice.message, "match could not be saved");
    assert_contains(arcade_game()->notice.message, "settings could not be kept");
    ck_assert_str_eq(arcade_screen(), "pause");
    ck_assert_uint_eq(saved_hash(), hash);
    assert_contains(arcade_read("settings.yaml"), "volume: 9");
}

TEST_LOOP(a_game_killed_as_it_saves_keeps_the_old_save, 3)
{
    int status;
    arcade_launch();
    uint64_t hash = play_and_save(SECOND);
    arcade_choose("Play");
    arcade_press("escape");
    arcade_point_at("Save and leave");
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        limit_files((rlim_t)_i * 700, true);
        arcade_press("enter");
        _exit(0);
    }
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
    ck_assert_uint_eq(saved_hash(), hash);
}

/* A file where the folder should be stops even the superuser, as a read-only home stops others. */
TEST(with_no_config_folder_the_game_plays_and_says_what_it_cannot_keep)
{
    arcade_write("plain", "");
    setenv("XDG_CONFIG_HOME", arcade_file("plain"), 1);
    arcade_launch();
    assert_contains(arcade_text(), "cannotbekept");
    turn_setting("Volume");
    ck_assert_int_eq(arcade_game()->settings.volume, 9);
    play_and_save(SECOND);
    ck_assert_str_eq(arcade_screen(), "pause");
    assert_contains(arcade_text(), "cannotbesaved");
}

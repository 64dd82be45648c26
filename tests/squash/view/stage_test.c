#include "squash/view/arcade.h"
#include "view/figure.h"

#include <stdio.h>
#include <string.h>
#include <tern/draw_list.h>

#include "config.h"

TEST_FIXTURE(arcade_set_up, arcade_tear_down)

static tern_entity prop(const char *path)
{
    const Stage *stage = &arcade_venue()->stage;
    return tern_entity_find(stage->world, stage->root, path);
}

static const tern_material *material_of(const char *path)
{
    return TERN_GET(arcade_venue()->stage.world, prop(path), tern_material);
}

static void launch_into_match(void)
{
    arcade.options.skip_menu = true;
    arcade_launch();
}

static void fail_on_warning(void *user, tern_log_level level, const char *line)
{
    (void)user;
    ck_assert_msg(level != TERN_LOG_WARNING, "%s", line);
}

TEST(no_type_leaves_a_member_out_of_its_table)
{
    launch_into_match();
    arcade_run(SECOND);
    tern_world *worlds[] = {match_world(arcade_venue()->match), arcade_venue()->stage.world};
    for (size_t i = 0; i < TERN_COUNT(worlds); i++) {
        const tern_types types = tern_world_types(worlds[i]);
        tern_world *logging = tern_world_create(&(tern_world_desc){.log = {fail_on_warning}}, NULL);
        ck_assert_int_eq(tern_world_register(logging, &types), TERN_OK);
        tern_world_destroy(logging);
    }
}

TEST(in_a_real_match_the_racket_of_either_hand_meets_the_ball_at_every_shot)
{
    int shots = 0;
    arcade.options.setup.sides[0] = entrant_bot(LEVEL_PRO, STYLE_ATTACKER);
    arcade.options.setup.sides[1] = ladder_opponent(LADDER_RUNGS - 2);
    launch_into_match();
    ck_assert(arcade_venue()->frame.players[1].look.left_handed);
    for (int tick = 0; tick < 120 * SECOND; tick++) {
        arcade_run(1);
        const Venue *venue = arcade_venue();
        const Event *hit = frame_event(&venue->frame, EVENT_SHOT);
        if (!hit)
            continue;
        tern_transform racket = tern_entity_transform(
            venue->stage.world, prop(hit->side ? "second athlete/racket" : "first athlete/racket"));
        tern_vec3 strings = tern_transform_point(racket, tern_vec3_make(0, POSE_RACKET, 0));
        ck_assert_float_lt(tern_vec3_distance(strings, venue->frame.ball), 0.03f);
        shots++;
    }
    ck_assert_int_gt(shots, 40);
    ck_assert_str_eq(tern_world_error(arcade_venue()->stage.world)->message, "");
}

static void show_for_a_second(const Frame *frame, bool aids)
{
    for (int tick = 0; tick < SECOND; tick++)
        stage_show(&arcade_venue()->stage, frame, (Direction){.aids = aids});
}

TEST(a_player_who_hides_the_ball_turns_see_through)
{
    launch_into_match();
    Frame frame = arcade_venue()->frame;
    frame.rally.phase = PHASE_RALLY;
    frame.players[0].position = tern_vec3_make(2, 0, 7);
    frame.players[1].position = tern_vec3_make(0, 0, 7);
    frame.ball = tern_vec3_make(0, 0.3f, 5);
    show_for_a_second(&frame, true);
    ck_assert_float_lt(material_of("second athlete/chest/shirt")->color.a, 0.5f);
    ck_assert_float_eq(material_of("first athlete/chest/shirt")->color.a, 1);
    show_for_a_second(&frame, false);
    ck_assert_float_eq(material_of("second athlete/chest/shirt")->color.a, 1);
}

TEST(the_marker_is_where_a_person_can_play_the_ball_and_the_shadow_below_it)
{
    launch_into_match();
    tern_world *world = arcade_venue()->stage.world;
    Frame frame = arcade_venue()->frame;
    frame.rally.phase = PHASE_RALLY;
    frame.ball = tern_vec3_make(1, 3, 2);
    frame.players[0].chance = (Chance){true, true, .ball = {-2, 0.6f, 8}, .seconds = 1};
    show_for_a_second(&frame, true);
    ck_assert(!material_of("marker")->hidden);
    ck_assert_float_lt(
        tern_vec3_distance(tern_entity_position(world, prop("marker")), (tern_vec3){-2, 0, 8}),
        0.02f);
    ck_assert_float_lt(
        tern_vec3_distance(tern_entity_position(world, prop("ball shadow")), (tern_vec3){1, 0, 2}),
        0.02f);
    show_for_a_second(&frame, false);
    ck_assert(material_of("marker")->hidden);
}

TEST(each_players_marker_has_their_colour_and_a_high_ball_has_a_halo)
{
    launch_into_match();
    for (int side = 0; side < SIDES; side++) {
        Frame frame = arcade_venue()->frame;
        frame.rally.phase = PHASE_RALLY;
        frame.ball.y = side ? 4.8f : 1;
        frame.players[1].person = true;
        frame.players[side].chance = (Chance){true, true, .seconds = 1};
        show_for_a_second(&frame, true);
        ck_assert_float_eq(material_of("marker")->color.r, frame.paint.shirts[side].r);
        ck_assert_int_eq(material_of("ball/halo")->hidden, !side);
    }
}

static uint32_t drawn_with(Finish finish)
{
    const tern_draw_list *list = tern_world_draw_list(arcade_venue()->stage.world, NULL);
    uint32_t count = 0;
    for (size_t i = 0; i < list->batch_count; i++)
        if (list->batches[i].image == arcade_game()->finishes.images[finish])
            count += list->batches[i].count;
    return count;
}

TEST(the_crowd_is_still_there_when_a_still_picture_is_drawn_again)
{
    launch_into_match();
    arcade_run(SECOND);
    uint32_t spectators = drawn_with(FINISH_TORSO);
    ck_assert_uint_gt(spectators, 20);
    tern_world_redraw(arcade_venue()->stage.world);
    ck_assert_uint_eq(drawn_with(FINISH_TORSO), spectators);
}

TEST(an_opponent_changes_a_shirt_that_is_like_the_players)
{
    const tern_color red = tern_color_hex(0xd42a3c), green = tern_color_hex(0x2f9e44);
    ck_assert_float_eq(look_shirt_against(red, green).r, red.r);
    ck_assert_float_gt(look_shirt_against(red, red).g, red.g + 0.2f);
}

/* Copies a stock file to the config folder, with `addition` written over what follows `mark`. */
static void copy_data(const char *name, const char *mark, const char *addition)
{
    static char text[16384];
    char path[1024];
    snprintf(path, sizeof path, TERN_SOURCE_DIR "/demo-squash/data/%s", name);
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    ck_assert_ptr_nonnull(strstr(text, mark));
    memcpy(strstr(text, mark) + strlen(mark), addition, strlen(addition));
    arcade_write(name, text);
}

TEST(editing_the_courts_colour_shows_in_a_running_game)
{
    char folder[256];
    strcpy(folder, arcade_file(""));
    copy_data("tuning.yaml", "", "");
    copy_data("court.yaml", "", "");
    arcade.options.data = folder;
    launch_into_match();
    ck_assert_float_gt(material_of("floor")->color.r, 0.5f);

    copy_data("court.yaml", "floor: \"#", "0000ff");
    arcade_run(SECOND);
    ck_assert_float_eq(material_of("floor")->color.r, 0);

    copy_data("court.yaml", "floor: \"#", "purple");
    arcade_run(SECOND);
    ck_assert_float_eq(material_of("floor")->color.b, 1);
    assert_contains(arcade_text(), "court.yaml:");
}

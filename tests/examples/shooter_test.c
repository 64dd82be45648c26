#include "../../examples/shooter/shooter.h"
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void start_playing(void)
{
    example_start(&shooter_program);
    ck_assert_ptr_eq(example_state()->def, &menu_state);
    example_tap("enter");
    ck_assert_ptr_eq(example_state()->def, &play_state);
}

TEST_FIXTURE(start_playing, example_stop)

static size_t in_use(const char *pool)
{
    return tern_entity_child_count(example_world(), example_find(pool));
}

static uint64_t hash(void)
{
    return tern_world_hash(example_world());
}

static tern_entity face_a_lone_enemy(void)
{
    tern_entity_set_enabled(example_world(), example_find("gate"), false);
    return tern_pool_take_at(example_world(), example_find("enemies"), tern_vec3_make(0, 0, -8));
}

static void shoot_once(void)
{
    example_tap("up");
    example_run(TICKS_A_SECOND / 3);
}

static void run_until_the_game_is_over(void)
{
    for (int i = 0; i < 60 * TICKS_A_SECOND && example_state()->def == &play_state; i++)
        example_run(1);
    ck_assert_ptr_eq(example_state()->def, &game_over_state);
}

TEST(the_ship_stops_at_the_edge_and_its_bullets_are_recycled_there)
{
    tern_entity_set_enabled(example_world(), example_find("gate"), false);
    example_hold("d", true);
    example_hold("left", true);
    example_run(3 * TICKS_A_SECOND);
    ck_assert_float_eq(example_position("ship").x, 16.8f);
    ck_assert_uint_gt(in_use("bullets"), 10);
    example_hold("left", false);
    example_run(2 * TICKS_A_SECOND);
    ck_assert_uint_eq(in_use("bullets"), 0);
}

TEST(a_wounded_enemy_swaps_chase_for_flee_and_a_dead_one_scores)
{
    tern_world *world = example_world();
    tern_entity enemy = face_a_lone_enemy();
    shoot_once();
    ck_assert(!TERN_IS_NULL(tern_component_find(world, enemy, &tern_chase_def)));
    ck_assert_float_gt(TERN_GET(world, enemy, tern_body)->velocity.z, 0);

    shoot_once();
    example_run(TICKS_A_SECOND);
    ck_assert(TERN_IS_NULL(tern_component_find(world, enemy, &tern_chase_def)));
    ck_assert_float_lt(TERN_GET(world, enemy, tern_body)->velocity.z, 0);
    ck_assert_str_eq(TERN_COMPONENT(world, enemy, tern_sprite)->playing.clip, "panic");

    shoot_once();
    example_run(5);
    ck_assert(!tern_entity_alive(world, enemy));
    ck_assert_uint_eq(TERN_SYSTEM(world, Referee)->score, 100);
    ck_assert(TERN_COMPONENT(world, example_find("blasts/blast"), tern_sound)->begun);
}

TEST(a_pause_leaves_the_game_exactly_where_it_was)
{
    example_run(2 * TICKS_A_SECOND);
    uint64_t before = hash();
    example_tap("escape");
    example_run(TICKS_A_SECOND);
    ck_assert_ptr_eq(example_state()->def, &pause_state);
    example_tap("escape");
    ck_assert_uint_eq(hash(), before);
}

TEST(an_idle_ship_is_overrun_and_the_game_can_begin_again)
{
    run_until_the_game_is_over();
    example_tap("enter");
    example_run(1);
    ck_assert_float_eq(TERN_GET(example_world(), example_find("ship"), tern_hit_points)->current,
                       5);
    run_until_the_game_is_over();
    example_tap("q");
    ck_assert_ptr_eq(example_state()->def, &menu_state);
}

TEST(holding_rewind_goes_back_three_ticks_at_a_time)
{
    example_hold("right", true);
    example_run(5 * TICKS_A_SECOND);
    uint64_t before = hash();
    example_run(3 * 50);
    example_hold("r", true);
    example_run(50);
    ck_assert_uint_eq(hash(), before);
}

TEST(rewinding_undoes_a_game_over)
{
    run_until_the_game_is_over();
    example_hold("r", true);
    example_run(2 * TICKS_A_SECOND);
    ck_assert_ptr_eq(example_state()->def, &play_state);
    example_find("ship");
}

TEST(a_quick_save_loads_in_a_later_game_and_the_load_can_be_rewound)
{
    char folder[] = "/tmp/tern-shooter-XXXXXX", path[TERN_PATH_SIZE];
    ck_assert_ptr_nonnull(mkdtemp(folder));
    setenv("XDG_CONFIG_HOME", folder, 1);
    example_run(7 * TICKS_A_SECOND);
    example_tap("f5");
    example_run(TICKS_A_SECOND);
    uint64_t after_saving = hash();

    run_until_the_game_is_over();
    example_tap("enter");
    example_run(9);
    uint64_t before_loading = hash();
    example_run(3);
    example_tap("f9");
    example_run(TICKS_A_SECOND);
    ck_assert_uint_eq(hash(), after_saving);
    example_hold("r", true);
    for (int i = 0; i < TICKS_A_SECOND && hash() != before_loading; i++)
        example_run(1);
    ck_assert_uint_eq(hash(), before_loading);

    snprintf(path, sizeof path, "%s/tern-shooter/quick.save", folder);
    for (; strlen(path) >= strlen(folder); *strrchr(path, '/') = '\0')
        ck_assert_int_eq(remove(path), 0);
}

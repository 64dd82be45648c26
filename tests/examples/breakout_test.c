#include "../../examples/breakout/breakout.h"
#include "fixture.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    LONGEST_GAME = 300 * TICKS_A_SECOND
};

static void start(void)
{
    example_start(&breakout_program);
}

TEST_FIXTURE(start, example_stop)

static const Umpire *umpire(void)
{
    return TERN_SYSTEM(example_world(), Umpire);
}

static size_t children_of(tern_entity parent)
{
    return tern_entity_child_count(example_world(), parent);
}

static float paddle_width(void)
{
    return TERN_GET(example_world(), umpire()->paddle, tern_matrix)->scale.x;
}

/* Plays for one tick by the keys, following the nearest ball. */
static void play_well(void)
{
    if (umpire()->stage == SERVING)
        example_tap("space");
    tern_world *world = example_world();
    tern_vec3 nearest = {0, 0, -INFINITY};
    TERN_EACH_CHILD (world, umpire()->balls, ball)
        if (tern_entity_position(world, ball).z > nearest.z)
            nearest = tern_entity_position(world, ball);
    float gap = nearest.x - tern_entity_position(world, umpire()->paddle).x;
    example_hold("left", gap < -0.5f);
    example_hold("right", gap > 0.5f);
    example_run(1);
}

static void drop_on_paddle(const char *capsule)
{
    tern_entity dropped = tern_prefab_spawn(example_world(), capsule, TERN_NO_ENTITY);
    tern_teleport(example_world(), dropped, tern_vec3_make(0, 0, 5));
    example_run(TICKS_A_SECOND / 2);
    ck_assert(!tern_entity_alive(example_world(), dropped));
}

TEST(following_the_ball_clears_the_wall)
{
    ck_assert_uint_eq(children_of(umpire()->bricks), 40);
    for (int tick = 0; tick < LONGEST_GAME && umpire()->stage < WON; tick++)
        play_well();
    ck_assert_int_eq(umpire()->stage, WON);
    ck_assert_int_eq(umpire()->points, 400);
}

TEST(three_lost_balls_end_the_game_and_space_starts_another)
{
    int serves = 0;
    for (int tick = 0; tick < LONGEST_GAME && umpire()->stage < WON; tick++) {
        if (umpire()->stage == SERVING) {
            example_tap("space");
            serves++;
        }
        example_run(1);
    }
    ck_assert_int_eq(umpire()->stage, LOST);
    ck_assert_int_eq(serves, 3);
    example_tap("space");
    example_run(1);
    ck_assert(umpire()->lives == 3 && umpire()->points == 0);
    ck_assert_uint_eq(children_of(umpire()->bricks), 40);
}

TEST(a_green_capsule_widens_the_paddle_for_ten_seconds)
{
    float width = paddle_width();
    drop_on_paddle("wide");
    example_run(9 * TICKS_A_SECOND);
    ck_assert_float_eq_tol(paddle_width(), 1.6f * width, 1e-4f);
    example_run(TICKS_A_SECOND);
    ck_assert_float_eq(paddle_width(), width);
}

TEST(a_pink_capsule_splits_the_ball)
{
    example_tap("space");
    drop_on_paddle("split");
    ck_assert_uint_eq(children_of(umpire()->balls), 2);
}

TEST(the_pause_screen_holds_saves_and_loads_the_game)
{
    char config[] = "/tmp/tern-breakout-XXXXXX";
    ck_assert_ptr_nonnull(mkdtemp(config));
    setenv("XDG_CONFIG_HOME", config, 1);
    tern_world *game = example_world();
    example_tap("space");
    example_run(2 * TICKS_A_SECOND);
    tern_world_sweep(game);
    uint64_t saved = tern_world_hash(game);

    example_tap("escape");
    example_tap("s");
    example_run(TICKS_A_SECOND);
    ck_assert_uint_eq(tern_world_hash(game), saved);
    example_tap("escape");
    example_run(TICKS_A_SECOND);
    ck_assert_uint_ne(tern_world_hash(game), saved);
    example_tap("escape");
    example_tap("l");
    ck_assert_uint_eq(tern_world_hash(game), saved);

    ck_assert(!chdir(config) && !unlink("tern-breakout/game.save") && !rmdir("tern-breakout") &&
              !rmdir(config));
}

#include "fixture.h"

#define main playground_main
int main(int argc, char **argv);
#include "../../examples/playground/playground.c" // NOLINT(bugprone-suspicious-include)

/* Heights in playground.yaml, in metres. */
#define TOWER_TOP 2.0f
#define HALF_A_PLAYER 0.8f

static void start(void)
{
    example_start(&program);
}

TEST_FIXTURE(start, example_stop)

static tern_vec3 feet(void)
{
    return tern_vec3_add_scaled(example_position("player"), TERN_UP, -HALF_A_PLAYER);
}

static const tern_body_joint *joint_of(const char *name)
{
    return TERN_GET(example_world(), example_find(name), tern_body_joint);
}

static bool sleeps(const char *name)
{
    return TERN_GET(example_world(), example_find(name), tern_rigid_body)->asleep;
}

/* Holds one of WASD until the player is at `goal` along that key's axis. */
static void walk(const char *key, float goal)
{
    const float sign = *key == 'd' || *key == 's' ? 1 : -1;
    const bool along_x = *key == 'a' || *key == 'd';
    example_hold(key, true);
    for (int ticks = 0; sign * (goal - (along_x ? feet().x : feet().z)) > 0; ticks++) {
        if (ticks == 5 * TICKS_A_SECOND)
            ck_abort_msg("the player is stuck at %g, %g, %g", feet().x, feet().y, feet().z);
        example_run(1);
    }
    example_hold(key, false);
    example_run(TICKS_A_SECOND / 4);
}

static void climb_the_stairs(void)
{
    walk("a", -5.4f);
    walk("w", -2.5f);
}

static void go_through_the_door(void)
{
    climb_the_stairs();
    walk("w", -5.2f);
}

TEST(the_player_walks_up_the_stairs)
{
    climb_the_stairs();
    ck_assert_float_eq_tol(feet().y, TOWER_TOP, 0.03f);
}

TEST(the_door_gives_way_within_its_limits_and_its_spring_shuts_it)
{
    climb_the_stairs();
    float widest = 0;
    example_hold("w", true);
    for (int tick = 0; tick < 3 * TICKS_A_SECOND / 4; tick++) {
        example_run(1);
        widest = tern_max(widest, joint_of("door")->turn.position);
    }
    example_hold("w", false);
    ck_assert(widest > TERN_DEGREES(60) && widest < TERN_DEGREES(102));
    example_run(6 * TICKS_A_SECOND);
    ck_assert_float_eq_tol(joint_of("door")->turn.position, 0, TERN_DEGREES(3));
}

TEST(the_bridge_sags_and_carries_the_player_across)
{
    go_through_the_door();
    float unloaded = example_position("plank_4").y;
    walk("d", -1.6f);
    ck_assert_float_lt(example_position("plank_4").y, unloaded - 0.02f);
    ck_assert_float_gt(feet().y, TOWER_TOP - 1);
    walk("d", 4.5f);
    ck_assert_float_eq_tol(feet().y, TOWER_TOP, 0.03f);
}

TEST(a_rewind_stands_a_toppled_stack_up_again)
{
    const int moments = 75;
    go_through_the_door();
    walk("d", 4.2f);
    while (tern_world_ticks(example_world()) % TICKS_A_MOMENT != 0)
        example_run(1);
    uint64_t before = tern_world_hash(example_world());
    float standing = example_position("stack/top").y;
    ck_assert_float_eq_tol(standing, TOWER_TOP + 3.5f * 0.7f, 0.03f);

    example_tap("f");
    example_run(moments * TICKS_A_MOMENT - 1);
    ck_assert_float_lt(example_position("stack/top").y, standing - 1);

    example_hold("r", true);
    example_run(moments);
    example_hold("r", false);
    ck_assert_uint_eq(tern_world_hash(example_world()), before);
    example_run(TICKS_A_SECOND);
    ck_assert_float_eq_tol(example_position("stack/top").y, standing, 0.001f);
}

/* Where a limb's joint is, in the space of the part that it hangs from. */
static tern_vec3 socket_of(const char *name)
{
    const tern_matrix *limb = TERN_GET(example_world(), example_find(name), tern_matrix);
    return tern_vec3_add(limb->position, tern_quat_rotate(limb->rotation, joint_of(name)->anchor));
}

TEST(the_ragdoll_ends_asleep_in_one_piece)
{
    const char *limbs[] = {"head",          "left_arm",          "left_arm/forearm",
                           "right_arm",     "right_arm/forearm", "left_leg",
                           "left_leg/shin", "right_leg",         "right_leg/shin"};
    enum {
        LIMBS = sizeof limbs / sizeof *limbs
    };
    tern_vec3 sockets[LIMBS];
    for (int i = 0; i < LIMBS; i++)
        sockets[i] = socket_of(limbs[i]);
    example_run(10 * TICKS_A_SECOND);
    ck_assert(sleeps("dummy"));
    ck_assert_float_lt(example_position("dummy").y, 1);
    for (int i = 0; i < LIMBS; i++) {
        ck_assert(sleeps(limbs[i]));
        ck_assert_float_lt(tern_vec3_distance(socket_of(limbs[i]), sockets[i]), 0.01f);
    }
}

TEST(the_player_jumps_from_the_ground_and_not_from_the_air)
{
    example_run(TICKS_A_SECOND / 4);
    example_tap("space");
    example_run(TICKS_A_SECOND / 2);
    ck_assert_float_gt(feet().y, 1);
    example_tap("space");
    example_run(2 * TICKS_A_SECOND / 3);
    ck_assert_float_eq_tol(feet().y, 0, 0.03f);
}

TEST(the_turntable_carries_the_player_round)
{
    walk("d", 1.6f);
    tern_vec3 boarded = feet(), hub = example_position("turntable");
    example_run(3 * TICKS_A_SECOND);
    ck_assert_float_gt(tern_vec3_distance(feet(), boarded), 1);
    ck_assert_float_eq_tol(tern_vec3_distance(feet(), hub), tern_vec3_distance(boarded, hub), 0.1f);
}

TEST(the_player_walks_up_the_hills)
{
    walk("s", 19);
    ck_assert_float_gt(feet().y, 2);
}

TEST(the_colliders_are_outlined_on_demand_and_during_a_rewind)
{
    example_run(TICKS_A_SECOND);
    ck_assert_uint_eq(tern_world_draw_list(example_world(), NULL)->line_count, 0);
    example_tap("c");
    ck_assert_uint_gt(tern_world_draw_list(example_world(), NULL)->line_count, 0);
    example_hold("r", true);
    example_run(2);
    ck_assert_uint_gt(tern_world_draw_list(example_world(), NULL)->line_count, 0);
}

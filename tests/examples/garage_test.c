#include "fixture.h"

#define main garage_main
int main(int argc, char **argv);
#include "../../examples/garage/garage.c" // NOLINT(bugprone-suspicious-include)

static void start(void)
{
    example_start(&program);
}

TEST_FIXTURE(start, example_stop)

static tern_vec3 forward_of(const char *name)
{
    return tern_transform_direction(tern_entity_transform(example_world(), example_find(name)),
                                    TERN_FORWARD);
}

static void park(void)
{
    example_tap("down");
    example_run(5 * TICKS_A_SECOND);
}

TEST(the_parked_car_rests_level_on_four_squeezed_springs)
{
    park();
    const char *wheels[] = {"front_left", "front_right", "rear_left", "rear_right"};
    /* Radius and spring, less a quarter of the weight over the stiffness. */
    float ride_height = 0.4f + 0.5f - 700 * 9.81f / 4 / 12000;
    ck_assert_float_eq_tol(example_position("chassis").y, ride_height, 0.01f);
    for (int i = 0; i < 4; i++)
        ck_assert_float_eq_tol(example_position(wheels[i]).y, 0.4f, 0.01f);
}

TEST(a_bump_lifts_a_wheel_more_than_the_chassis)
{
    example_run(TICKS_A_SECOND / 2);
    float wheel = 0, chassis = 0, ride_height = example_position("chassis").y;
    for (int tick = 0; tick < 20 * TICKS_A_SECOND; tick++) {
        example_run(1);
        wheel = tern_max(wheel, example_position("front_left").y - 0.4f);
        chassis = tern_max(chassis, example_position("chassis").y - ride_height);
    }
    ck_assert_float_gt(wheel, 0.15f);
    ck_assert(chassis > 0.02f && chassis < wheel);
}

TEST(the_driver_and_the_headlight_go_where_the_keys_take_the_car)
{
    park();
    tern_vec3 car = example_position("car"), forward = forward_of("car");
    example_hold("up", true);
    example_run(TICKS_A_SECOND / 2);
    ck_assert_float_gt(tern_vec3_dot(tern_vec3_subtract(example_position("car"), car), forward), 1);
    ck_assert_float_lt(tern_vec3_distance(example_position("driver"), example_position("car")),
                       1.5f);
    ck_assert_float_gt(tern_vec3_dot(forward_of("headlight"), forward), 0.9f);
    example_tap("h");
    ck_assert(!tern_entity_enabled(example_world(), example_find("headlight")));
}

TEST(the_turret_follows_the_car_while_the_hull_turns_the_other_way)
{
    example_run(5 * TICKS_A_SECOND);
    tern_vec3 to_car = tern_vec3_subtract(example_position("car"), example_position("tank"));
    ck_assert_float_gt(tern_vec3_dot(forward_of("turret"), tern_vec3_normalize(to_car)), 0.99f);
    ck_assert_float_lt(tern_vec3_dot(forward_of("turret"), forward_of("hull")), 0.9f);
}

TEST(the_saw_spins_as_the_platform_carries_it)
{
    tern_vec3 place = example_position("saw"), facing = forward_of("saw");
    example_run(TICKS_A_SECOND / 2);
    ck_assert_float_gt(example_position("saw").z, place.z + 1);
    ck_assert_float_eq_tol(example_position("saw").z, example_position("platform").z, 1e-4f);
    ck_assert_float_lt(tern_vec3_dot(forward_of("saw"), facing), 0);
}

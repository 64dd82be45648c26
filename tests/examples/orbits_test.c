#include "fixture.h"

#define main orbits_main
int main(int argc, char **argv);
#include "../../examples/orbits/orbits.c" // NOLINT(bugprone-suspicious-include)

static void start(void)
{
    example_start(&program);
}

TEST_FIXTURE(start, example_stop)

static float distance(const char *a, const char *b)
{
    return tern_vec3_distance(example_position(a), example_position(b));
}

TEST(the_moon_circles_the_planet_as_that_circles_the_sun)
{
    tern_vec3 planet = example_position("planet");
    float moon_to_sun = distance("moon", "sun");
    example_run(2 * TICKS_A_SECOND);
    ck_assert_float_gt(tern_vec3_distance(planet, example_position("planet")), 3);
    ck_assert_float_eq_tol(distance("planet", "sun"), 6.5f, 1e-3f);
    ck_assert_float_eq_tol(distance("moon", "planet"), 1.9f, 1e-3f);
    ck_assert_float_lt(distance("moon", "sun"), moon_to_sun - 1);
}

TEST(given_to_the_sun_the_moon_keeps_its_distance_from_it)
{
    example_run(TICKS_A_SECOND);
    tern_vec3 before = example_position("moon");
    example_tap("2");
    example_run(2 * TICKS_A_SECOND);
    ck_assert_float_eq_tol(distance("/sun/moon", "sun"), tern_vec3_length(before), 1e-3f);
    ck_assert_float_gt(tern_vec3_distance(before, example_position("moon")), 3);
}

TEST(given_to_the_world_the_moon_stays_where_it_was)
{
    example_run(TICKS_A_SECOND);
    tern_vec3 before = example_position("moon");
    example_tap("3");
    example_run(TICKS_A_SECOND);
    ck_assert_float_lt(tern_vec3_distance(before, example_position("/moon")), 1e-4f);
    example_tap("1");
    example_find("/sun/planet/moon");
}

TEST(a_key_shows_and_hides_the_axes)
{
    const Guides *guides = TERN_COMPONENT(example_world(), example_find("moon"), Guides);
    example_tap("a");
    ck_assert(guides->axes);
    example_tap("a");
    ck_assert(!guides->axes);
}

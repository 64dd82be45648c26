#include "fixture.h"

#include <string.h>

#define main creature_main
int main(int argc, char **argv);
#include "../../examples/creature/creature.c" // NOLINT(bugprone-suspicious-include)

static void start(void)
{
    example_start(&program);
}

TEST_FIXTURE(start, example_stop)

static bool plays(const char *name, const char *clip)
{
    return strcmp(TERN_GET(example_world(), example_find(name), tern_animation)->clip, clip) == 0;
}

static int ticks_until_it_plays(const char *name, const char *clip)
{
    int ticks = 0;
    for (; !plays(name, clip); ticks++) {
        if (ticks > 10 * TICKS_A_SECOND)
            ck_abort_msg("%s never plays \"%s\"", name, clip);
        example_run(1);
    }
    return ticks;
}

static float distance_to_bomb(const char *name)
{
    return tern_vec3_distance(example_position(name), example_position("bomb"));
}

TEST(the_walker_trips_the_bomb_flies_five_seconds_later_lands_and_walks_on)
{
    ticks_until_it_plays("walker", "walk");
    for (int i = 0; i < 600 && !tern_entity_enabled(example_world(), example_find("fuse")); i++)
        example_run(1);
    ck_assert_float_lt(distance_to_bomb("walker"), 1);

    /* The impulse is felt in the tick after the blast. */
    ck_assert_int_eq(ticks_until_it_plays("walker", "fly"), 5 * TICKS_A_SECOND + 1);
    example_find("bomb/blast");
    example_run(TICKS_A_SECOND / 2);
    ck_assert_float_gt(example_position("walker").y, 1.5f);

    ticks_until_it_plays("walker", "walk");
    example_run(4 * TICKS_A_SECOND);
    ck_assert_float_eq_tol(tern_vec3_length(example_position("walker")), 2, 0.2f);
}

TEST(the_other_kind_stands_until_the_fuse_is_lit_then_runs_clear)
{
    example_run(TICKS_A_SECOND);
    ck_assert(plays("runner", "stand"));
    ck_assert_float_lt(distance_to_bomb("runner"), 2);

    example_tap("space");
    ticks_until_it_plays("runner", "walk");
    const tern_skinned *look =
        TERN_COMPONENT(example_world(), example_find("runner"), tern_skinned);
    ck_assert_str_eq(look->fading.clip, "stand");
    ck_assert(look->fading_weight > 0 && look->fading_weight <= 1);

    ticks_until_it_plays("walker", "fly");
    ck_assert(plays("runner", "stand"));
    ck_assert_float_gt(distance_to_bomb("runner"), 5.5f);
}

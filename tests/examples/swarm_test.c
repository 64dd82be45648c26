#include "fixture.h"

#define main swarm_main
int main(int argc, char **argv);
#include "../../examples/swarm/flock.c" // NOLINT(bugprone-suspicious-include)
#include "../../examples/swarm/swarm.c" // NOLINT(bugprone-suspicious-include)

static void start(void)
{
    example_start(&program);
}

TEST_FIXTURE(start, example_stop)

typedef struct {
    size_t birds, moving, near_the_hawk;
    float mean_speed;
} Census;

static Census take_census(void)
{
    Census census = {0};
    tern_vec3 hawk = example_position("hawk");
    TERN_EACH_BLOCK (example_world(), block, .with = {&Velocity_def, &tern_matrix_def}) {
        for (size_t i = 0; i < block.count; i++) {
            float speed = tern_vec3_length(TERN_COLUMN(&block, Velocity)[i].value);
            tern_vec3 place = TERN_COLUMN(&block, tern_matrix)[i].position;
            census.birds++;
            census.moving += speed > 0;
            census.near_the_hawk += tern_vec3_distance(place, hawk) < 2;
            census.mean_speed += speed / BIRDS;
        }
    }
    return census;
}

TEST(a_hundred_thousand_birds_fly_avoid_the_hawk_and_bolt_when_startled)
{
    Census first = take_census();
    ck_assert_uint_eq(first.birds, 100000);
    example_run(15);
    Census calm = take_census();
    ck_assert_uint_eq(calm.moving, calm.birds);
    ck_assert_uint_lt(calm.near_the_hawk, first.near_the_hawk / 2);
    example_tap("space");
    ck_assert_float_gt(take_census().mean_speed, calm.mean_speed + 20);
}

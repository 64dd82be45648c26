/* A world on a counting allocator, and shorthand for the tests of what is drawn. */
#ifndef TESTS_SCENE_FIXTURE_H
#define TESTS_SCENE_FIXTURE_H

#include "support/allocator.h"
#include "support/test.h"
#include <tern/tern.h>

extern test_allocator memory;
extern tern_world *world;

void create_world(void);
/* Also asserts that nothing leaked. */
void destroy_world(void);

#define VEC(x, y, z) tern_vec3_make(x, y, z)
#define RIGID(...) tern_rigid_spawn(world, &(tern_rigid_desc){__VA_ARGS__})

tern_entity spawn_at(tern_entity parent, tern_matrix matrix);
void run_ticks(int count);

/* The draw list with shadows, `lag` of the way back to the tick before. Never NULL. */
const tern_draw_list *frame_at(float lag);

/* Runs a tick, and gives the frame at its end. */
const tern_draw_list *next_frame(void);

/* A triangle 1 m each way, in front of the origin. */
extern const tern_geometry_desc triangle;

#define assert_near(actual, expected)                                                           \
    do {                                                                                        \
        tern_vec3 got = (actual);                                                               \
        ck_assert_msg(tern_vec3_distance(got, expected) < 1e-3F, "%s is (%g, %g, %g)", #actual, \
                      got.x, got.y, got.z);                                                     \
    } while (0)

/* Asserts that the last error says `part`, and then forgets it. */
#define assert_error(part)                                       \
    do {                                                         \
        assert_contains(tern_world_error(world)->message, part); \
        tern_world_fail(world, TERN_ERROR_STATE, "forgotten");   \
    } while (0)

#endif

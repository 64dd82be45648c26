/* A world of release 1.0's types gives the bits that 1.0 gave. */
#include "physics/rig.h"

TEST_FIXTURE(open_world, close_world)

static tern_collider any_collider(tern_random *random)
{
    tern_collider collider = {(tern_shape)tern_random_below(random, 3)};
    collider.radius = tern_random_range(random, 0.1f, 0.4f);
    collider.height = tern_random_range(random, 0.8f, 1.4f);
    collider.size = tern_vec3_add(random_point(random, 0.2f), V(0.6f, 0.6f, 0.6f));
    collider.restitution = tern_random_range(random, 0, 1);
    collider.friction = tern_random_range(random, 0, 0.8f);
    return collider;
}

/* One has kinematic bodies and the other characters, since riding was corrected. */
TEST_LOOP(bodies_triggers_and_sweeps_hash_as_they_did, 2)
{
    static const uint64_t expected[] = {525354974143091024U, 10279981592327388355U};
    tern_random random = {7};
    add_floor();
    for (int i = 0; i < 100; i++) {
        const int row = i / 10, sort = i % 7;
        tern_collider collider = any_collider(&random);
        const tern_vec3 at = V(2.5f * (float)(i % 10), sort < 2 ? 0.3f : 2, 2.5f * (float)row);
        const tern_vec3 velocity = random_point(&random, sort == 6 ? 40 : 4),
                        spin = random_point(&random, 2);
        collider.trigger = sort == 0;
        if (sort < 2)
            turn(add_static(at, collider), spin, 40);
        else if (sort == 2 && _i)
            add_body(at, collider,
                     (tern_body){TERN_MOTION_CHARACTER, .mass = 70, .walk = velocity});
        else
            add_body(at, collider,
                     (tern_body){sort == 2 ? TERN_MOTION_KINEMATIC : TERN_MOTION_DYNAMIC, velocity,
                                 spin, (float)sort});
    }
    tern_matrix *found = tern_set(world, tern_spawn(world, NULL), &tern_matrix_def, NULL);
    for (int tick = 0; tick < 240; tick++) {
        run(1);
        const tern_collider shape = any_collider(&random);
        const tern_hit hit =
            tern_space_sweep(tern_space_capture(world), &shape, TERN_NO_ROTATION, V(12, 4, 12),
                             tern_vec3_add(random_point(&random, 12), V(12, -8, 12)), NULL);
        found->position = tern_vec3_add(found->position, tern_vec3_add(hit.point, hit.normal));
    }
    ck_assert_uint_eq(tern_world_hash(world), expected[_i]);
}

#include "physics/rig.h"

TEST_FIXTURE(open_world, close_world)

enum {
    SCENE_SIZE = 300
};
static tern_entity scene[SCENE_SIZE];

static tern_collider random_shape(tern_random *random)
{
    tern_vec3 size = tern_vec3_add(random_point(random, 0.9f), V(1, 1, 1));
    const tern_collider shapes[] = {sphere(size.x), capsule(size.x / 2, size.x + size.y),
                                    box(size.x, size.y, size.z)};
    return shapes[tern_random_below(random, 3)];
}

static void build_scene(tern_random *random)
{
    for (int i = 0; i < SCENE_SIZE; i++) {
        tern_collider shape = random_shape(random);
        scene[i] = add_static(random_point(random, 15), shape);
        tern_vec3 axis = random_direction(random);
        turn(scene[i], axis, tern_random_range(random, 0, 360));
    }
    TERN_SET(world, scene[0], tern_matrix, .position = {0, -14, 0});
    TERN_SET(world, scene[0], tern_collider, .shape = TERN_SHAPE_PLANE, .normal = {0.1f, 1, 0});
}

/* The distance from a point to a collider, worked out with none of the library's geometry. */
static float distance_to(tern_entity entity, tern_vec3 point)
{
    const tern_collider *collider = TERN_GET(world, entity, tern_collider);
    const tern_matrix *matrix = TERN_GET(world, entity, tern_matrix);
    tern_vec3 at = tern_quat_rotate(tern_quat_inverse(matrix->rotation),
                                    tern_vec3_subtract(point, matrix->position));
    if (collider->shape == TERN_SHAPE_PLANE)
        return tern_vec3_dot(at, tern_vec3_normalize(collider->normal));
    tern_vec3 half = tern_vec3_scale(collider->size, 0.5f);
    if (collider->shape == TERN_SHAPE_CAPSULE)
        half.y = collider->height / 2 - collider->radius;
    tern_vec3 beyond = V(fmaxf(fabsf(at.x) - half.x, 0), fmaxf(fabsf(at.y) - half.y, 0),
                         fmaxf(fabsf(at.z) - half.z, 0));
    return tern_vec3_length(beyond) - collider->radius;
}

/* The same from a segment, along which the distance has one minimum. */
static float distance_to_segment(tern_entity entity, tern_vec3 a, tern_vec3 b)
{
    for (int i = 0; i < 36; i++) {
        tern_vec3 first = tern_vec3_lerp(a, b, 1 / 3.0f), second = tern_vec3_lerp(a, b, 2 / 3.0f);
        if (distance_to(entity, first) < distance_to(entity, second))
            b = second;
        else
            a = first;
    }
    return distance_to(entity, a);
}

TEST_LOOP(radius_queries_agree_with_brute_force, 5)
{
    tern_random random = {(uint64_t)_i};
    build_scene(&random);
    const tern_space *space = tern_space_capture(world);
    size_t total = 0;
    for (int query = 0; query < 200; query++) {
        tern_vec3 center = random_point(&random, 16);
        float radius = tern_random_range(&random, 0.1f, 8);
        tern_entity found[SCENE_SIZE], few[3];
        size_t count = tern_space_within(space, center, radius, NULL, found, SCENE_SIZE), at = 0;
        ck_assert_uint_eq(tern_space_within(space, center, radius, NULL, few, 3), count);
        for (int i = 0; i < SCENE_SIZE; i++) {
            bool listed = at < count && tern_entity_equal(found[at], scene[i]);
            float gap = distance_to(scene[i], center) - radius;
            if (listed ? gap > 1e-4f || (at < 3 && !tern_entity_equal(few[at], scene[i]))
                       : gap < -1e-4f)
                ck_abort_msg("query %d is wrong about collider %d", query, i);
            at += listed;
        }
        ck_assert_uint_eq(at, count);
        total += count;
    }
    ck_assert_uint_gt(total, 500);
}

TEST_LOOP(rays_and_sphere_sweeps_agree_with_brute_force, 4)
{
    tern_random random = {(uint64_t)_i};
    build_scene(&random);
    const tern_space *space = tern_space_capture(world);
    int hits = 0;
    for (int query = 0; query < 60; query++) {
        tern_vec3 from = random_point(&random, 16), to = random_point(&random, 16);
        tern_collider ball = sphere(query % 2 ? 0.4f : 0);
        tern_hit hit = query % 2 ? tern_space_sweep(space, &ball, TERN_NO_ROTATION, from, to, NULL)
                                 : tern_space_ray(space, from, to, NULL);
        if (!TERN_IS_NULL(hit.entity)) {
            tern_vec3 direction = tern_vec3_normalize(tern_vec3_subtract(to, from));
            hits++;
            ck_assert_float_le(
                distance_to(hit.entity, tern_vec3_add_scaled(from, direction, hit.distance)),
                ball.radius + 2e-4f);
            if (hit.distance < 1e-3f)
                continue;
            assert_near(distance_to(hit.entity, hit.point), 0, 2e-4f);
            assert_near(distance_to(hit.entity, tern_vec3_add_scaled(hit.point, hit.normal, 0.1f)),
                        0.1f, 1e-3f);
            to = tern_vec3_add_scaled(from, direction, hit.distance - 1e-3f);
        }
        for (int i = 0; i < SCENE_SIZE; i++)
            if (distance_to_segment(scene[i], from, to) <= ball.radius)
                ck_abort_msg("query %d went through collider %d", query, i);
    }
    ck_assert(hits > 15 && hits < 60);
}

TEST_LOOP(a_swept_capsule_stops_just_touching_and_inside_nothing, 4)
{
    tern_random random = {(uint64_t)_i};
    build_scene(&random);
    const tern_space *space = tern_space_capture(world);
    tern_collider shape = capsule(0.2f, 2.4f);
    int hits = 0;
    for (int query = 0; query < 50; query++) {
        tern_vec3 from = random_point(&random, 16), to = random_point(&random, 16),
                  axis = random_direction(&random);
        tern_hit hit =
            tern_space_sweep(space, &shape, tern_quat_between(TERN_UP, axis), from, to, NULL);
        if (hit.distance == 0)
            continue;
        hits++;
        tern_vec3 at = tern_vec3_add_scaled(from, tern_vec3_normalize(tern_vec3_subtract(to, from)),
                                            hit.distance);
        for (int i = 0; i < SCENE_SIZE; i++) {
            float gap = distance_to_segment(scene[i], tern_vec3_add(at, axis),
                                            tern_vec3_subtract(at, axis)) -
                        0.2f;
            if (gap < -2e-4f || (tern_entity_equal(scene[i], hit.entity) && gap > 2e-4f))
                ck_abort_msg("query %d ended %g from collider %d", query, (double)gap, i);
        }
    }
    ck_assert_int_gt(hits, 15);
}

/* With no broad phase: every pair is tried for the next collision, in doubles. */
typedef struct reference_ball {
    double at[3], velocity[3];
} reference_ball;

enum {
    GAS_SIZE = 343
};
#define GAS_RADIUS 0.15

static double time_to_meet(const reference_ball *a, const reference_ball *b)
{
    double speed = 0, closing = 0, gap = -4 * GAS_RADIUS * GAS_RADIUS;
    for (int k = 0; k < 3; k++) {
        double apart = a->at[k] - b->at[k], rate = a->velocity[k] - b->velocity[k];
        speed += rate * rate;
        closing -= apart * rate;
        gap += apart * apart;
    }
    double root = closing * closing - speed * gap;
    return closing > 0 && root > 0 ? (closing - sqrt(root)) / speed : 1;
}

static void swap_normal_velocities(reference_ball *a, reference_ball *b)
{
    double along = 0;
    for (int k = 0; k < 3; k++)
        along += (a->at[k] - b->at[k]) * (a->velocity[k] - b->velocity[k]) /
                 (4 * GAS_RADIUS * GAS_RADIUS);
    for (int k = 0; k < 3; k++) {
        a->velocity[k] -= along * (a->at[k] - b->at[k]);
        b->velocity[k] += along * (a->at[k] - b->at[k]);
    }
}

static size_t tick_by_brute_force(reference_ball *balls)
{
    double left = DT;
    for (size_t collisions = 0;; collisions++) {
        double soonest = left;
        int first = 0, second = 0;
        for (int i = 0; i < GAS_SIZE; i++) {
            for (int j = 0; j < i; j++) {
                double time = time_to_meet(&balls[i], &balls[j]);
                if (time < soonest) {
                    soonest = time;
                    first = i;
                    second = j;
                }
            }
        }
        for (int i = 0; i < GAS_SIZE * 3; i++)
            balls[i / 3].at[i % 3] += balls[i / 3].velocity[i % 3] * soonest;
        if (first == second)
            return collisions;
        swap_normal_velocities(&balls[first], &balls[second]);
        left -= soonest;
    }
}

TEST_LOOP(a_tick_of_colliding_spheres_agrees_with_brute_force, 4)
{
    tern_random random = {(uint64_t)_i};
    tern_entity gas[GAS_SIZE];
    reference_ball reference[GAS_SIZE];
    without_gravity();
    for (int i = 0; i < GAS_SIZE; i++) {
        int row = i / 7 % 7, layer = i / 49;
        tern_vec3 at =
            tern_vec3_add(V((float)(i % 7), (float)row, (float)layer), random_point(&random, 0.3f));
        tern_vec3 velocity = random_point(&random, 45);
        gas[i] =
            add_body(at, bouncy(sphere((float)GAS_RADIUS), 1), (tern_body){.velocity = velocity});
        reference[i] = (reference_ball){{at.x, at.y, at.z}, {velocity.x, velocity.y, velocity.z}};
    }
    size_t collisions = tick_by_brute_force(reference);
    run(1);
    ck_assert_uint_gt(collisions, 15);
    ck_assert_uint_eq(message_count, 2 * collisions);
    for (int i = 0; i < GAS_SIZE; i++) {
        const double *at = reference[i].at;
        assert_at(position_of(gas[i]), V((float)at[0], (float)at[1], (float)at[2]), 0.01f);
    }
}

TEST(a_filter_picks_by_layer_trigger_and_entity)
{
    tern_entity zone = add_static(V(1, 0, 0), as_trigger(sphere(0.1f)));
    tern_entity near = add_static(V(2, 0, 0), sphere(0.1f));
    tern_entity far =
        add_static(V(3, 0, 0), (tern_collider){.radius = 0.1f, .layers = 2, .surface = 9});
    const tern_space *space = tern_space_capture(world);
    tern_vec3 from = {0}, to = {5, 0, 0};
    assert_same(tern_space_ray(space, from, to, NULL).entity, near);
    assert_same(tern_space_ray(space, from, to, &(tern_filter){.triggers = true}).entity, zone);
    assert_same(tern_space_ray(space, from, to, &(tern_filter){.ignore = near}).entity, far);
    ck_assert_uint_eq(tern_space_ray(space, from, to, &(tern_filter){.mask = 2}).surface, 9);
    tern_entity_set_enabled(world, near, false);
    assert_same(tern_space_ray(tern_space_capture(world), from, to, NULL).entity, far);
}

TEST(a_collider_takes_the_scale_of_its_matrix)
{
    tern_entity crate = add_static(V(10, 0, 0), box(1, 1, 1));
    tern_entity ramp = add_static(V(0, -5, 0), plane(1, 1, 0));
    TERN_EDIT(world, crate, tern_matrix)->scale = V(-4, 1, 1);
    TERN_EDIT(world, ramp, tern_matrix)->scale = V(-2, 1, 1);
    const tern_space *space = tern_space_capture(world);
    assert_near(tern_space_ray(space, V(0, 0, 0), V(9, 0, 0), NULL).distance, 8, 1e-4f);
    assert_at(tern_space_ray(space, V(0, 0, 0), V(0, -9, 0), NULL).normal,
              tern_vec3_normalize(V(-1, 2, 0)), 1e-5f);
    tern_collider probe = box(2, 2, 2);
    tern_quat diagonal = tern_quat_axis_angle(TERN_UP, TERN_PI / 4);
    assert_near(tern_space_sweep(space, &probe, diagonal, V(0, 0, 0), V(9, 0, 0), NULL).distance,
                8 - sqrtf(2), 1e-3f);
}

/* Seeded mazes of one-metre blocks, against a search of every cell. */
#include "navigation/levels.h"

TEST_FIXTURE(open_world, close_world)

enum {
    SIDE = 13,
    FAR = 1000,
    TRIPS = 5
};

typedef enum lie {
    ON_A_FLOOR,
    FLAT,
    UPRIGHT,
    LIES
} lie;

static bool solid[SIDE][SIDE];
static int steps[SIDE][SIDE];
static tern_transform place;

static tern_vec3 middle_of(int x, int z)
{
    return tern_transform_point(place, V((float)x, 0, (float)z));
}

static void build_maze(tern_random *random, lie how, bool turned)
{
    const tern_entity maze = add_marker(random_point(random, 3));
    const float angle = turned ? tern_random_range(random, 0, TERN_PI) : 0;
    TERN_EDIT(world, maze, tern_matrix)->rotation =
        tern_quat_multiply(tern_quat_axis_angle(TERN_RIGHT, how == UPRIGHT ? TERN_PI / 2 : 0),
                           tern_quat_axis_angle(TERN_UP, angle));
    place = tern_entity_transform(world, maze);
    if (how == ON_A_FLOOR)
        tern_entity_set_parent(world, add_floor(), maze);
    else
        without_gravity();
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++) {
            solid[z][x] = x % (SIDE - 1) == 0 || z % (SIDE - 1) == 0 ||
                          tern_random_range(random, 0, 1) < 0.33f;
            if (solid[z][x])
                tern_entity_set_parent(world, add_static(V((float)x, 0, (float)z), box(1, 2, 1)),
                                       maze);
        }
}

static void count_steps(int x, int z, int count)
{
    if (solid[z][x] || steps[z][x] <= count)
        return;
    steps[z][x] = count;
    count_steps(x + 1, z, count + 1);
    count_steps(x - 1, z, count + 1);
    count_steps(x, z + 1, count + 1);
    count_steps(x, z - 1, count + 1);
}

static void pick_cell(tern_random *random, int *x, int *z)
{
    do {
        *x = (int)tern_random_below(random, SIDE);
        *z = (int)tern_random_below(random, SIDE);
    } while (solid[*z][*x]);
}

/* Picks two open cells, and returns the steps between them, or FAR. */
static int pick_trip(tern_random *random, tern_vec3 *from, tern_vec3 *to)
{
    for (int i = 0; i < SIDE * SIDE; i++)
        steps[i / SIDE][i % SIDE] = FAR;
    int x, z;
    pick_cell(random, &x, &z);
    *from = middle_of(x, z);
    count_steps(x, z, 0);
    pick_cell(random, &x, &z);
    *to = middle_of(x, z);
    return steps[z][x];
}

static void assert_clear(tern_vec3 from, tern_route route, float radius, lie how)
{
    const tern_vec3 lift = V(0, how == ON_A_FLOOR ? 0.6f : 0, 0);
    const tern_collider ball = sphere(radius - 0.01f);
    const tern_space *space = tern_world_space(world);
    for (size_t i = 0; i < route.count; from = corners[i++])
        ck_assert(
            TERN_IS_NULL(tern_space_sweep(space, &ball, TERN_NO_ROTATION, tern_vec3_add(from, lift),
                                          tern_vec3_add(corners[i], lift), NULL)
                             .entity));
}

TEST_LOOP(a_route_is_found_where_there_is_one_and_is_short_and_clear, 24)
{
    tern_random random = {(uint64_t)_i};
    const lie how = (lie)(_i % LIES);
    build_maze(&random, how, _i % 2);
    const tern_route_desc desc = {.radius = tern_random_range(&random, 0.2f, 0.49f),
                                  .plane =
                                      how == UPRIGHT ? TERN_WALK_UPRIGHT : TERN_WALK_AUTOMATIC};
    for (int trip = 0; trip < TRIPS; trip++) {
        tern_vec3 from, to;
        const int shortest = pick_trip(&random, &from, &to);
        const tern_route route = find_route(from, to, &desc);
        ck_assert_int_eq(route.reached, shortest < FAR);
        ck_assert_uint_gt(route.count, 0);
        assert_clear(from, route, desc.radius, how);
        if (!route.reached)
            continue;
        assert_at(corners[route.count - 1], to, 1e-3f);
        ck_assert_float_le(route.length, 1.05f * (float)shortest + 0.01f);
    }
}

TEST_LOOP(a_ball_or_a_box_is_driven_through_a_maze, 12)
{
    tern_random random = {100 + (uint64_t)_i};
    const lie how = (lie)(_i % LIES);
    build_maze(&random, how, _i % 4 == 1);
    tern_vec3 from, to;
    int shortest;
    do
        shortest = pick_trip(&random, &from, &to);
    while (shortest < 8 || shortest == FAR);
    from.y += how == ON_A_FLOOR ? 0.48f : 0;
    const tern_entity walker = add_body(from, _i % 2 ? sphere(0.48f) : box(0.8f, 0.8f, 0.8f),
                                        (tern_body){TERN_MOTION_CHARACTER});
    tern_attach(world, walker, &tern_navigator_def, NULL);
    tern_attach(world, walker, how == UPRIGHT ? &tern_move_upright_def : &tern_move_2d_def, NULL);
    ck_assert(walk_to(walker, (tern_go_to){.point = to}, shortest / 5 + 2));
    assert_at(position_of(walker), V(to.x, how == ON_A_FLOOR ? from.y : to.y, to.z), 0.1f);
}

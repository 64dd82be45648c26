#include "bench/physics/scene.h"

#include <stdlib.h>

enum {
    MOST_THINGS = 60000
};

#define GRAVITY 9.81F

static float between(size_t index, float low, float high)
{
    return tern_lerp(low, high, (float)bench_scatter(index, 100001) / 100000);
}

static tern_vec3 scattered(size_t index, float radius)
{
    return tern_vec3_make(between(3 * index, -radius, radius),
                          between(3 * index + 1, -radius, radius),
                          between(3 * index + 2, -radius, radius));
}

static void add(scene *plan, scene_thing thing)
{
    if (!plan->things)
        plan->things = calloc(MOST_THINGS, sizeof thing);
    bench_require(plan->things, "out of memory");
    plan->things[plan->count++] = thing;
}

/* Six walls about the origin, or five with no lid. */
static void add_room(scene *plan, float half, size_t walls)
{
    static const tern_vec3 sides[] = {{1, 0, 0},  {-1, 0, 0}, {0, 0, 1},
                                      {0, 0, -1}, {0, -1, 0}, {0, 1, 0}};
    const float wide = 2 * half + 4;
    for (size_t i = 0; i < walls; i++)
        add(plan, (scene_thing){SCENE_STATIC,
                                tern_vec3_scale(sides[i], half + 1),
                                {sides[i].x != 0 ? 2 : wide, sides[i].y != 0 ? 2 : wide,
                                 sides[i].z != 0 ? 2 : wide}});
}

scene flying_spheres(void)
{
    scene plan = {.restitution = 1, .settling_ticks = 30};
    add_room(&plan, 30, 6);
    for (size_t i = 0; i < 10000; i++)
        add(&plan, (scene_thing){SCENE_SWEPT, scattered(i, 29), .radius = 0.25F,
                                 .velocity = scattered(10000 + i, 5)});
    return plan;
}

/* A town of 250 by 200 blocks of different heights, with balls that bounce on its roofs. */
scene static_boxes(void)
{
    scene plan = {.gravity = GRAVITY, .restitution = 0.95F, .settling_ticks = 120};
    for (size_t row = 0; row < 200; row++) {
        for (size_t column = 0; column < 250; column++) {
            const float height = between(plan.count, 1, 4);
            add(&plan, (scene_thing){SCENE_STATIC,
                                     {2 * (float)column - 249, height / 2, 2 * (float)row - 199},
                                     {2, height, 2}});
        }
    }
    for (size_t i = 0; i < 100; i++) {
        const tern_vec3 at = scattered(i, 100);
        add(&plan, (scene_thing){SCENE_SWEPT,
                                 {at.x, between(i, 5, 8), at.z},
                                 .radius = 0.25F,
                                 .velocity = scattered(100 + i, 2)});
    }
    return plan;
}

scene fixed_boxes(void)
{
    scene plan = static_boxes();
    plan.fixed = true;
    return plan;
}

/* They start above the roofs and slope gently down, so most pass over many blocks and then hit one.
 */
scene rays_among_boxes(void)
{
    scene plan = static_boxes();
    plan.count -= 100;
    plan.ray_count = 1000;
    plan.rays = calloc(plan.ray_count, sizeof *plan.rays);
    bench_require(plan.rays, "out of memory");
    for (size_t i = 0; i < plan.ray_count; i++) {
        const tern_vec3 at = scattered(i, 190), from = {at.x, between(i, 4.2F, 8), at.z};
        const float angle = between(5000 + i, 0, 2 * TERN_PI);
        const tern_vec3 along = {tern_cos(angle), between(9000 + i, -0.05F, 0), tern_sin(angle)};
        plan.rays[i] =
            (scene_ray){from, tern_vec3_add_scaled(from, tern_vec3_normalize(along), 500)};
    }
    return plan;
}

scene pyramid(void)
{
    scene plan = {.gravity = GRAVITY, .friction = 0.6F, .settling_ticks = 600};
    add(&plan, (scene_thing){SCENE_STATIC, {0, -1, 0}, {100, 2, 100}});
    for (int row = 0; row < 20; row++)
        for (int i = 0; i < 20 - row; i++)
            add(&plan, (scene_thing){SCENE_RIGID,
                                     {(float)i + (float)(row - 20) / 2, (float)row + 0.5F, 0},
                                     {1, 1, 1}});
    return plan;
}

scene pile(void)
{
    scene plan = {.gravity = GRAVITY, .friction = 0.6F, .spin_drag = 1, .settling_ticks = 900};
    add_room(&plan, 6, 5);
    for (int y = 0; y < 10; y++)
        for (int z = 0; z < 10; z++)
            for (int x = 0; x < 10; x++) {
                const tern_vec3 at = {1.15F * ((float)x - 4.5F), 1.15F * (float)y - 5.4F,
                                      1.15F * ((float)z - 4.5F)};
                add(&plan,
                    (scene_thing){SCENE_RIGID, tern_vec3_add(at, scattered(plan.count, 0.07F)),
                                  .radius = 0.5F});
            }
    return plan;
}

scene sleeping_pile(void)
{
    scene plan = pile();
    plan.sleeps = true;
    plan.settling_ticks = 2400;
    return plan;
}

/* 316 squares each way make 199,712 triangles, of half a metre. */
static tern_geometry *make_hills(void)
{
    enum {
        SIDE = 317
    };
    const float width = (SIDE - 1) / 2.0F;
    float *heights = calloc((size_t)SIDE * SIDE, sizeof *heights);
    tern_vertex *vertices = calloc((size_t)SIDE * SIDE, sizeof *vertices);
    bench_require(heights && vertices, "out of memory");
    tern_geometry *grid = tern_geometry_create_height_field(
        &(tern_height_field_desc){heights, SIDE, SIDE}, NULL, NULL);
    tern_geometry_desc desc = tern_geometry_contents(grid);
    for (size_t i = 0; i < desc.vertex_count; i++) {
        const tern_vec3 at = tern_vec3_scale(desc.vertices[i].position, width);
        vertices[i].position = tern_vec3_make(
            at.x, 1.5F * tern_sin(at.x / 5) * tern_cos(at.z / 7) + between(i, 0, 0.04F), at.z);
    }
    desc.vertices = vertices;
    tern_geometry *hills = tern_geometry_create(&desc, NULL, NULL);
    bench_require(hills, "out of memory");
    tern_geometry_release(grid);
    free(vertices);
    free(heights);
    return hills;
}

/* Each keeps to a lane of its own. */
scene people_on_hills(void)
{
    scene plan = {.gravity = GRAVITY, .ground = make_hills(), .settling_ticks = 120};
    for (size_t i = 0; i < 100; i++)
        add(&plan, (scene_thing){SCENE_PERSON,
                                 {between(i, -50, 50), 2.5F, 1.4F * (float)i - 70},
                                 .velocity = {between(100 + i, 2, 5), 0, 0}});
    return plan;
}

void scene_free(scene *plan)
{
    free(plan->things);
    free(plan->rays);
    tern_geometry_release(plan->ground);
}

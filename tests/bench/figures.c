/* Figures with no baseline: drawing, loading and memory. */
#include "bench/crowd.h"
#include <stdio.h>
#include <stdlib.h>

enum {
    MILLION = 1000000,
    SCENE_ENTITIES = 10000,
    SCENE_LINE_SIZE = 160,
    MEMORY_ENTITIES = 100000,
    SMALL_WORLD = 200
};

static tern_vec3 scattered(size_t index, float radius)
{
    tern_vec3 unit = {(float)bench_scatter(3 * index, 2001),
                      (float)bench_scatter(3 * index + 1, 2001),
                      (float)bench_scatter(3 * index + 2, 2001)};
    return tern_vec3_add_scaled(tern_vec3_make(-radius, -radius, -radius), unit, radius / 1000);
}

static void *create_boxes(size_t count)
{
    crowd *all = crowd_create(count, (tern_world_desc){0});
    tern_entity box = tern_rigid_spawn(all->world, &(tern_rigid_desc){.name = "box"});
    tern_entity_set_enabled(all->world, box, false);
    for (size_t i = 0; i < count; i++) {
        tern_entity copy = tern_spawn_with(all->world, &(tern_spawn_desc){.prototype = box});
        TERN_EDIT(all->world, copy, tern_matrix)->position = scattered(i, 50);
    }
    tern_camera_spawn(all->world, tern_vec3_make(0, 0, 200), tern_vec3_make(0, 0, 0), NULL);
    return all;
}

/* All that a frame costs before OpenGL: render components, interpolation, culling and batching. */
static void draw_frame(void *self)
{
    crowd *all = self;
    tern_world_tick(all->world);
    const tern_draw_list *list =
        tern_world_draw_list(all->world, &(tern_draw_list_desc){.lag = 0.5F});
    all->total = list->instance_count == all->count;
}

typedef struct scene_text {
    size_t size;
    size_t loaded;
    char text[];
} scene_text;

static void *create_scene(size_t count)
{
    scene_text *scene = malloc(sizeof *scene + (count + 1) * SCENE_LINE_SIZE);
    bench_require(scene, "out of memory");
    scene->size = (size_t)snprintf(scene->text, SCENE_LINE_SIZE, "version: 1\nentities:\n");
    for (size_t i = 0; i < count; i++)
        scene->size += (size_t)snprintf(scene->text + scene->size, SCENE_LINE_SIZE,
                                        "  box%zu:\n    matrix: {position: [%zu, 0.5, 2]}\n    "
                                        "material: {color: red}\n    rigid:\n",
                                        i, i);
    return scene;
}

static void load_scene(void *self)
{
    scene_text *scene = self;
    crowd *all = crowd_create(1, (tern_world_desc){0});
    tern_world_register(all->world, &tern_stock_types);
    tern_scene_load_text(all->world, scene->text, scene->size, NULL);
    scene->loaded = tern_entity_count(all->world);
    crowd_destroy(all);
}

static uint64_t loaded(void *self)
{
    return ((scene_text *)self)->loaded;
}

static void report_time(const char *name, bench_subject subject, size_t count)
{
    if (!bench_wanted(name))
        return;
    bench_time time;
    bench_measure(name, (const bench_subject *[]){&subject}, 1, count, &time);
    printf("%s\t%zu\t%.2f\t%.2f\n", name, count, time.median / 1e6, time.worst / 1e6);
}

static void *count_allocation(void *user, size_t size)
{
    *(size_t *)user += size;
    return malloc(size);
}

static void count_free(void *user, void *block, size_t size)
{
    *(size_t *)user -= size;
    free(block);
}

/* Bytes that each entity takes, over those of its own values. */
static void report_memory(const char *name, size_t count, size_t value_size,
                          void (*build)(crowd *all, size_t index))
{
    if (!bench_wanted(name))
        return;
    size_t bytes = 0;
    crowd *all =
        crowd_create(count, (tern_world_desc){.allocator = {count_allocation, count_free, &bytes}});
    for (size_t i = 0; i < count; i++)
        build(all, i);
    tern_world_tick(all->world);
    printf("%s\t%zu\t%zu\t%.1f\n", name, count, bytes,
           (double)bytes / (double)count - (double)value_size);
    crowd_destroy(all);
}

static void build_bare(crowd *all, size_t index)
{
    all->entities[index] = tern_spawn(all->world, NULL);
}

static void build_typical(crowd *all, size_t index)
{
    static const tern_component_def idle = {TERN_TAG("idle"), .needs = {TERN_READS(Position)}};
    tern_attach(all->world, crowd_spawn(all, index, NULL), &idle, NULL);
}

static void build_in_tree(crowd *all, size_t index)
{
    build_typical(all, index);
    tern_entity_set_name(all->world, all->entities[index], "node");
    if (index)
        tern_entity_set_parent(all->world, all->entities[index], all->entities[index / 4]);
}

static void build_visible(crowd *all, size_t index)
{
    tern_world_register(all->world, &tern_stock_types);
    all->entities[index] = tern_rigid_spawn(all->world, &(tern_rigid_desc){.name = "box"});
}

void bench_report_figures(void)
{
    printf("# figure\tentities\tmedian ms\tworst ms\n");
    report_time("tick", tern_behaviours_case, MILLION);
    report_time("tick_two_threads", tern_behaviours_parallel_case, MILLION);
    report_time("frame", (bench_subject){"", create_boxes, draw_frame, crowd_total, crowd_destroy},
                BENCH_ENTITIES);
    report_time("swarm", tern_swarm_case, BENCH_ENTITIES);
    report_time("scene_load", (bench_subject){"", create_scene, load_scene, loaded, free},
                SCENE_ENTITIES);

    const size_t two_data = sizeof(Position) + sizeof(Velocity);
    printf("# memory\tentities\tbytes\tbookkeeping, bytes an entity\n");
    report_memory("bare", MEMORY_ENTITIES, 0, build_bare);
    report_memory("two_data_one_component", MEMORY_ENTITIES, two_data, build_typical);
    report_memory("the_same_named_in_a_tree", MEMORY_ENTITIES, two_data, build_in_tree);
    report_memory("small_world", SMALL_WORLD,
                  sizeof(tern_matrix) + sizeof(tern_mesh) + sizeof(tern_material), build_visible);
}

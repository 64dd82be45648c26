/* What a world of models costs to save and to hash: content [MODEL]. */
#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <tern/sdl.h>
#include <time.h>

enum {
    COPIES = 1000,
    ROUNDS = 200
};

static void require(tern_world *world, bool good)
{
    if (good)
        return;
    fprintf(stderr, "content: %s\n", tern_world_error(world)->message);
    exit(EXIT_FAILURE);
}

static tern_world *create_world(void)
{
    tern_world *world = tern_world_create(NULL, NULL);
    require(world, !tern_world_register(world, &tern_stock_types) &&
                       !tern_world_register(world, &tern_sdl_types));
    return world;
}

static size_t draw_calls(tern_world *world)
{
    require(world, !tern_world_redraw(world));
    return tern_world_draw_list(world, NULL)->batch_count;
}

static void time_digest(tern_world *world, double *best)
{
    struct timespec start, end;
    (void)timespec_get(&start, TIME_UTC);
    require(world, tern_world_digest(world));
    (void)timespec_get(&end, TIME_UTC);
    double ms =
        (double)(end.tv_sec - start.tv_sec) * 1e3 + (double)(end.tv_nsec - start.tv_nsec) / 1e6;
    *best = ms < *best ? ms : *best;
}

/* Each copy has a place, a clip and a speed of its own, as in a game. */
static void spawn_copy(tern_world *world, const tern_model *model)
{
    tern_random *random = tern_world_random(world);
    tern_entity copy = tern_model_spawn(world, model, TERN_NO_ENTITY);
    require(world, !TERN_IS_NULL(copy));
    tern_matrix *matrix = TERN_EDIT(world, copy, tern_matrix);
    matrix->position.x = tern_random_range(random, -2, 2);
    matrix->position.z = tern_random_range(random, -2, 2);
    tern_rig_desc rig = tern_rig_contents(model->rig);
    if (rig.clip_count == 0)
        return;
    tern_animation *animation = TERN_EDIT(world, copy, tern_animation);
    uint32_t clip = tern_random_below(random, (uint32_t)rig.clip_count);
    require(world, !tern_animation_play(animation, rig.clips[clip].name));
    animation->speed = tern_random_range(random, 0.5f, 2);
}

int main(int argc, char **argv)
{
    tern_world *models = create_world(), *boxes = create_world(), *loaded = create_world();
    tern_error error;
    tern_model *model = tern_model_read(
        argc > 1 ? argv[1] : TERN_SOURCE_DIR "/examples/gallery/knot.glb", NULL, &error);
    require(models, model || !tern_world_fail(models, error.status, "%s", error.message));
    for (int i = 0; i < COPIES; i++)
        spawn_copy(models, model);
    while (tern_entity_count(boxes) < tern_entity_count(models))
        require(boxes, !TERN_IS_NULL(tern_rigid_spawn(boxes, &(tern_rigid_desc){0})));
    tern_bytes save = {0};
    require(boxes, !tern_world_tick(boxes));
    require(models, !tern_world_tick(models) && !tern_world_save_bytes(models, &save));
    require(loaded, !tern_world_load_bytes(loaded, save.data, save.size));

    double of_models = 1e9, of_boxes = 1e9;
    for (int round = 0; round < ROUNDS; round++) {
        time_digest(models, &of_models);
        time_digest(boxes, &of_boxes);
    }
    printf("%d copies, %zu entities\n", COPIES, (size_t)tern_entity_count(models));
    printf("save        %zu bytes a copy\n", save.size / COPIES);
    printf("draw calls  %zu, and %zu after a load\n", draw_calls(models), draw_calls(loaded));
    printf("digest      %.2f ms, %.2f times that of as many boxes\n", of_models,
           of_models / of_boxes);
    tern_bytes_free(&save);
    tern_model_destroy(model);
    tern_world_destroy(models);
    tern_world_destroy(boxes);
    tern_world_destroy(loaded);
    return EXIT_SUCCESS;
}

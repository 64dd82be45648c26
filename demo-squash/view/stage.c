#include "view/props.h"

#include <stdlib.h>

const tern_data_def Direction_def = {
    TERN_TYPE(
        Direction, "direction",
        TERN_FIELD(Direction, angle, .names = TERN_NAMES("broadcast", "close", "high", "showcase")),
        TERN_FIELD(Direction, aids), TERN_FIELD(Direction, silent),
        TERN_FIELD(Direction, distance)),
};

tern_status finishes_create(Finishes *finishes, tern_error *error)
{
    for (Finish finish = 0; finish < FINISH_COUNT; finish++) {
        uint32_t size = (uint32_t)finish_size(finish);
        uint8_t *pixels = malloc((size_t)size * size * 4);
        if (!pixels)
            return tern_error_set(error, TERN_ERROR_MEMORY, "no memory for the court's textures");
        finish_render(finish, pixels);
        finishes->images[finish] =
            tern_image_create(&(tern_image_desc){size, size, pixels}, NULL, error);
        free(pixels);
        if (!finishes->images[finish])
            return TERN_ERROR_MEMORY;
    }
    return TERN_OK;
}

void finishes_destroy(Finishes *finishes)
{
    for (Finish finish = 0; finish < FINISH_COUNT; finish++)
        tern_image_release(finishes->images[finish]);
}

tern_status stage_build(Stage *stage, tern_world *world, const Finishes *finishes)
{
    *stage = (Stage){world, finishes, tern_spawn(world, "stage")};
    tern_set(world, stage->root, &Frame_def, NULL);
    tern_set(world, stage->root, &Direction_def, NULL);
    director_spawn(stage);
    court_spawn(stage);
    hall_spawn(stage);
    crowd_spawn(stage);
    for (int side = 0; side < SIDES; side++)
        athlete_spawn(stage, side);
    ball_spawn(stage);
    markers_spawn(stage);
    foley_spawn(stage);
    return tern_world_error(world)->status;
}

tern_status stage_show(const Stage *stage, const Frame *frame, Direction direction)
{
    *TERN_EDIT(stage->world, stage->root, Frame) = *frame;
    *TERN_EDIT(stage->world, stage->root, Direction) = direction;
    return tern_world_tick(stage->world);
}

tern_vec2 stage_project(const Stage *stage, tern_vec2 screen, tern_vec3 point)
{
    tern_vec2 seen = {screen.x / 2, screen.y};
    tern_view_project(tern_camera_view(stage->world, TERN_NO_ENTITY, screen), point, &seen);
    return seen;
}

#include "render/fixture.h"

test_allocator memory;
tern_world *world;

static const tern_vertex corners[] = {{.position = {0, 0, 0}},
                                      {.position = {1, 0, 0}, .uv = {1, 0}},
                                      {.position = {0, 1, 0}, .uv = {0, 1}}};
const tern_geometry_desc triangle = {.vertices = corners, .vertex_count = TERN_COUNT(corners)};

void create_world(void)
{
    test_allocator_init(&memory);
    world = tern_world_create(&(tern_world_desc){.allocator = memory.allocator}, NULL);
    ck_assert_int_eq(tern_world_register(world, &tern_render_types), TERN_OK);
}

void destroy_world(void)
{
    tern_world_destroy(world);
    ck_assert_uint_eq(memory.live_blocks, 0);
}

tern_entity spawn_at(tern_entity parent, tern_matrix matrix)
{
    tern_entity entity = tern_spawn_with(world, &(tern_spawn_desc){.parent = parent});
    if (!tern_set(world, entity, &tern_matrix_def, &matrix))
        ck_abort_msg("%s", tern_world_error(world)->message);
    return entity;
}

void run_ticks(int count)
{
    for (int i = 0; i < count; i++)
        ck_assert_int_eq(tern_world_tick(world), TERN_OK);
}

const tern_draw_list *frame_at(float lag)
{
    const tern_draw_list *list =
        tern_world_draw_list(world, &(tern_draw_list_desc){.lag = lag, .shadow_size = 1024});
    ck_assert_msg(list, "%s", tern_world_error(world)->message);
    return list;
}

const tern_draw_list *next_frame(void)
{
    run_ticks(1);
    return frame_at(0);
}

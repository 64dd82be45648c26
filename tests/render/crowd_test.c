/* Neighbours that look alike are drawn in one loop, which must give what drawing each does. */
#include "render/fixture.h"

TEST_FIXTURE(create_world, destroy_world)

enum {
    CROWD = 600
};

typedef struct picture {
    size_t count, culled, batch_count;
    tern_instance instances[CROWD];
    uint32_t flags[CROWD];
} picture;

static float between(tern_random *dice, float reach)
{
    return tern_random_range(dice, -reach, reach);
}

static tern_quat any_rotation(tern_random *dice)
{
    const float x = between(dice, 1), y = between(dice, 1);
    return tern_quat_axis_angle(VEC(x, y, 0.3F), between(dice, 3));
}

/* One in `rarity` differs from its neighbours in some way that ends a loop. */
static void vary(tern_random *dice, tern_entity entity, tern_entity parent, uint32_t rarity)
{
    tern_matrix *matrix = TERN_EDIT(world, entity, tern_matrix);
    tern_material *material = TERN_EDIT(world, entity, tern_material);
    matrix->position.x = between(dice, 30);
    matrix->position.y = between(dice, 5);
    matrix->rotation = any_rotation(dice);
    matrix->scale.y = 2 + between(dice, 1);
    material->color.g = 0.5F + between(dice, 0.5F);
    const uint32_t way = tern_random_below(dice, 8 * rarity);
    matrix->scale.z = way == 0 ? -1 : 1;
    material->hidden = way == 1;
    material->color.a = way == 2 ? 0.5F : 1;
    material->gloss = way == 3;
    material->tiling.y = way == 4 ? 3 : 1;
    if (way == 5)
        tern_entity_set_parent(world, entity, parent);
    if (way == 6)
        TERN_SET(world, entity, tern_shader, "void shade() {}");
    if (way == 7)
        tern_share(world, entity, TERN_DATA_CREATE(world, tern_mesh, TERN_MESH_SPHERE));
}

/* Keeps the instances that are seen, in the order of drawing. */
static void draw_crowd(const tern_component_def *drawer, uint32_t rarity, bool shadows,
                       picture *drawn)
{
    tern_random dice = {rarity};
    tern_entity crowd[CROWD];
    const tern_entity prototype = tern_spawn(world, NULL);
    tern_camera_spawn(world, VEC(0, 0, 20), VEC(0, 0, 0), NULL);
    TERN_SET(world, prototype, tern_mesh, .size = {1, 2, 3});
    tern_attach(world, prototype, drawer, NULL);
    tern_entity_set_enabled(world, prototype, false);
    tern_spawn_many(world, &(tern_spawn_desc){.prototype = prototype}, crowd, CROWD);
    const tern_entity parent = spawn_at(TERN_NO_ENTITY, (tern_matrix){.scale = {1, -2, 1}});
    for (size_t i = 0; i < CROWD; i++)
        vary(&dice, crowd[i], parent, rarity);
    run_ticks(2);
    for (size_t i = 0; i < CROWD; i++) {
        tern_matrix *matrix = TERN_EDIT(world, crowd[i], tern_matrix);
        matrix->position.x += between(&dice, 4);
        if (tern_random_below(&dice, rarity) == 0)
            matrix->rotation = any_rotation(&dice);
    }
    run_ticks(1);

    const tern_draw_list *list = tern_world_draw_list(
        world, &(tern_draw_list_desc){.lag = 0.25F, .shadow_size = shadows ? 64 : 0});
    ck_assert(list && (list->caster_count > 0) == shadows);
    *drawn = (picture){.culled = list->culled, .batch_count = list->batch_count};
    for (const tern_batch *batch = list->batches; batch < list->batches + list->batch_count;
         batch++)
        for (uint32_t i = 0; i < batch->count; i++, drawn->count++) {
            drawn->instances[drawn->count] = list->instances[batch->first + i];
            drawn->flags[drawn->count] = batch->flags;
        }
}

/* A game's own component is drawn one at a time, and so is whatever casts a shadow. */
TEST_LOOP(a_crowd_is_drawn_as_each_of_its_members_would_be, 3)
{
    static const uint32_t rarities[] = {2, 20, 100000};
    static picture together, apart;
    static tern_component_def own;
    own = tern_rigid_def;
    own.type.name = "own";
    draw_crowd(&tern_rigid_def, rarities[_i], false, &together);
    destroy_world();
    create_world();
    draw_crowd(&own, rarities[_i], true, &apart);
    ck_assert(together.count > CROWD / 4 && together.culled > CROWD / 8);
    ck_assert_mem_eq(&together, &apart, sizeof together);
}

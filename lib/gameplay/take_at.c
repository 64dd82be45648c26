#include <tern/entity.h>
#include <tern/matrix.h>
#include <tern/pool.h>
#include <tern/spawner.h>
#include <tern/stock.h>
#include <tern/tree.h>
#include <tern/world.h>

/* Asked first, because running dry is part of a game, and not worth an error on every tick. */
static bool would_refuse(tern_world *world, tern_entity entity)
{
    const tern_pool *pool =
        tern_entity_alive(world, entity) ? TERN_GET(world, entity, tern_pool) : NULL;
    return pool && pool->when_full == TERN_POOL_REFUSE &&
           tern_entity_child_count(world, entity) >= pool->capacity;
}

tern_entity tern_pool_take_at(tern_world *world, tern_entity pool, tern_vec3 position)
{
    if (!tern_vec3_is_finite(position)) {
        tern_world_fail(world, TERN_ERROR_ARGUMENT,
                        "the position to take an entity at is not finite");
        return TERN_NO_ENTITY;
    }
    tern_entity entity = would_refuse(world, pool) ? TERN_NO_ENTITY : tern_pool_take(world, pool);
    if (TERN_IS_NULL(entity))
        return entity;
    if (tern_teleport(world, entity, position)) {
        tern_destroy(world, entity);
        return TERN_NO_ENTITY;
    }
    if (!TERN_IS_NULL(tern_component_find(world, entity, &tern_size_def)))
        TERN_EDIT(world, entity, tern_matrix)->scale =
            tern_size_meters(TERN_COMPONENT(world, entity, tern_size));
    return entity;
}
